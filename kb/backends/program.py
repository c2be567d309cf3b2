"""The part of a validator that is the game's own: its functions, and `GAME`, the data that describes them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from kb.backends.dialects import Dialect
from kb.backends.emit import Code, Emitter, Scope
from kb.backends.wording import Phrasebook, shape
from kb.base.locale import catalog
from kb.model.game import Clause, Entry, Field, Game
from kb.model.types import Bool, Int, List, Per, Record, Type, as_list


def program(game: Game, dialect: Dialect, languages: Sequence[str] | None = None) -> str:
    return _Program(game, dialect, languages).source()


class _Program:
    def __init__(self, game: Game, dialect: Dialect, languages: Sequence[str] | None) -> None:
        self._game = game
        self._code = Emitter(dialect, game.players)
        self._words = Phrasebook(game, languages)
        self._languages = languages or tuple(dict.fromkeys(["en", *game.languages]))

    def source(self) -> str:
        game, code = self._game, self._code
        cited = dict.fromkeys(clause.rule for entry in game.entries.values() for clause in entry.clauses)
        data = {
            "game": game.id,
            "variants": [variant.id for variant in game.variants],
            "players": [game.counts[0], game.counts[-1]] if game.counted else None,
            "choices": self._words.choices,
            "records": {name: self._fields(fields) for name, fields in game.records.items()},
            "entries": {name: self._entry(entry) for name, entry in game.entries.items()},
            "titles": {
                rule: self._words.labels(game.rules[rule].title) for rule in cited if rule in game.rules
            },
            "phrases": {lang: catalog(lang, "input") for lang in self._languages},
        }
        whole = code.dialect.assign.format(name="GAME", value=code.literal(data, 0))
        return "\n".join([*code.definitions, "", whole, ""]).replace("\n\n\n\n", "\n\n\n")

    # ---- Fields

    def _fields(self, fields: Sequence[Field]) -> list[dict[str, Any]]:
        described = []
        for field in fields:
            by_players = {str(count): self._field_at(field, count) for count in self._game.counts}
            last = by_players[str(self._game.counts[-1])]
            data = {"name": field.name, **last, "label": self._words.labels(field.label)}
            if any(other != last for other in by_players.values()):
                data["by_players"] = by_players
            if field.when:
                scope = self._code.scope([self._game.players, *(other.var for other in fields)])
                data["when"] = self._code.closure([*scope.values()], self._code.term(field.when, scope))
            described.append(_present(data))
        return described

    def _field_at(self, field: Field, count: int) -> dict[str, Any]:
        default = {"default": field.defaults[count]} if field.defaults else {}
        return {"shape": self._input_shape(field.types[count], count), **default}

    def _input_shape(self, kind: Type, count: int) -> dict[str, Any]:
        """A `per` shape says what a missing key stands for."""
        if not isinstance(kind, List | Per):
            return shape(kind)
        blank = self._blank(kind.item, count) if isinstance(kind, Per) else None
        return _present({**shape(kind), "item": self._input_shape(kind.item, count), "blank": blank})

    def _blank(self, kind: Type, count: int) -> Any:
        if isinstance(kind, Int):
            return min(max(0, kind.low), kind.high)
        if isinstance(kind, Record):
            fields = self._game.records[kind.name]
            values = {field.name: field.defaults[count] for field in fields if field.defaults}
            return values if len(values) == len(fields) else None
        if listed := as_list(kind):
            items = [self._blank(listed.item, count)] * listed.shortest
            return None if None in items else items
        return False if isinstance(kind, Bool) else None

    # ---- Entries

    def _entry(self, entry: Entry) -> dict[str, Any]:
        game, code = self._game, self._code
        table = filter(None, (entry.player, entry.others))
        scope = code.scope([game.players, *table, *(field.var for field in entry.fields)])
        clauses = [clause for clause in entry.clauses if clause.kind != "assume"]
        outcomes = [code.guarded(clause.when, clause.term, scope) for clause in clauses]
        if entry.kind in ("value", "table"):
            run = code.closure([*scope.values()], Code(code.literal(outcomes)))
            run = code.define("value", entry.name, scope, code.literal(outcomes)) if entry.fields else run
        else:
            step, mark = code.dialect.indent, code.dialect.comment
            rows = [
                f"{step * 2}{mark} {clause.rule}: {clause.kind}\n{step * 2}{outcome.text},\n"
                for clause, outcome in zip(clauses, outcomes, strict=True)
            ]
            run = code.define(entry.kind, entry.name, scope, f"[\n{''.join(rows)}{step}]")
        terms = [term for c in entry.clauses for term in (c.term, c.when, *c.figures) if term]
        varies = any(game.players in term.free for term in terms) or entry.kind == "sheet"
        return _present(
            {
                "kind": entry.kind,
                "title": self._words.labels(entry.title),
                "record": entry.record,
                "columns": [field.name for field in game.records[entry.record]] if entry.record else None,
                "by_players": varies or None,
                "fields": self._fields(entry.fields),
                "assumes": [self._clause(c, scope) for c in entry.clauses if c.kind == "assume"] or None,
                "clauses": [self._clause(clause, scope) for clause in clauses],
                "run": run,
            }
        )

    def _clause(self, clause: Clause, scope: Scope) -> dict[str, Any]:
        code, parameters = self._code, [*scope.values()]
        data: dict[str, Any] = {"kind": clause.kind, "rule": clause.rule, "key": clause.key or None}
        if clause.kind == "assume":
            data["holds"] = code.define(
                "assume", clause.rule, scope, code.guarded(clause.when, clause.term, scope).text
            )
        elif clause.term.opens or (clause.when and clause.when.opens):
            data["opens"] = True
        if clause.kind in ("add", "show", "value", "row"):
            data["shape"] = (
                {"type": "number"} if isinstance(clause.term.type, Int) else shape(clause.term.type)
            )
        data["words"] = self._words.templates(clause) or None
        if clause.figures:
            figures = [code.term(term, scope) for term in clause.figures]
            data["figures"] = code.closure(parameters, Code(code.literal(figures)))
            data["shapes"] = [shape(term.type) for term in clause.figures]
            data["gaps"] = any(term.gaps for term in clause.figures) or None
        return _present(data)


def _present(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
