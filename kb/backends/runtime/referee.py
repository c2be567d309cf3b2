"""Runs a game's entries, and folds their clauses' outcomes into verdicts, totals and ranks.

An outcome is a value, `Open`, or None where the clause does not apply.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from kb.backends.runtime.operations import Gap, Open, silent
from kb.backends.runtime.reading import (
    Refused,
    at_count,
    cut,
    fields_reader,
    quote,
    read_beside,
    read_items,
    read_number,
)
from kb.backends.runtime.wording import Speaker, label_in

MOST_PLAYERS = 100


class Referee(Speaker):
    """`judge` raises `Refused` or `Gap`; `evaluate` gives an error line instead."""

    def __init__(self, game: Mapping[str, Any], phrases: Any = None) -> None:
        super().__init__(game, phrases)
        self._ready: dict[str, Runner] = {}

    def evaluate(
        self, name: str, given: Any = None, lang: str = "en", explain: bool = False
    ) -> dict[str, Any]:
        """The result of a check, tally, score sheet or value. With `explain`, it has its reasons in words."""
        try:
            return self.judge(name, {} if given is None else given, lang, explain)
        except (Refused, Gap) as fault:
            return self.complaint(fault, lang)

    def complaint(self, fault: Refused | Gap, lang: str) -> dict[str, Any]:
        if isinstance(fault, Refused):
            return {"error": fault.message(self, lang)}
        kind, rule, name, options = fault.site
        found = options[fault.found] if options else fault.found
        return {"error": self.say(lang, "gap_" + kind, rule=rule, name=name, found=found), "rule": rule}

    def judge(self, name: str, given: Any, lang: str, explain: bool) -> dict[str, Any]:
        if not isinstance(name, str) or name not in self.game["entries"]:
            raise Refused("entry", list(self.game["entries"]), name=cut(name))
        if name not in self._ready:
            self._ready[name] = Runner(self, self.game["entries"][name])
        return self._ready[name].run(given, lang, explain)


class Runner:
    """One entry, with what can be worked out before any input."""

    def __init__(self, referee: Referee, entry: Mapping[str, Any]) -> None:
        self.referee = referee
        self.entry = entry
        self.clauses = clauses = entry["clauses"]
        self.adds = [(at, c["rule"]) for at, c in enumerate(clauses) if c["kind"] == "add"]
        self.zeros = {rule: 0 for _, rule in self.adds}
        self.ties = [at for at, c in enumerate(clauses) if c["kind"] == "tiebreak"]
        self.may_open = [
            at for at, c in enumerate(clauses) if c.get("opens") and c["kind"] not in ("show", "tiebreak")
        ]
        self.may_gap = [at for at, c in enumerate(clauses) if c.get("gaps")]
        self.readers: dict[int, Any] = {}

    def run(self, given: Any, lang: str, explain: bool) -> dict[str, Any]:
        entry = self.entry
        if type(given) is not dict and not isinstance(given, Mapping):
            keys = [
                *(["sheet"] if "record" in entry else []),
                *(f["name"] for f in entry["fields"]),
                "players",
            ]
            raise Refused("object", names=", ".join(keys[:12]), found=quote(given))
        own = dict(given)
        if "record" in entry:
            names, seats = self._read_table(own)
        else:
            names, seats = None, [self._read(own)]
        for clause in entry.get("assumes", ()):
            for arguments in seats:
                if clause["holds"](*arguments) is False:
                    figures = clause["figures"](*arguments) if "figures" in clause else ()
                    raise Refused(
                        "assume", rule=clause["rule"], why=self.referee.words(clause, figures, lang)
                    )
        lines, outcomes = [], []
        for arguments in seats[: 1 if names is None else None]:
            outcomes.append(found := entry["run"](*arguments))
            lines.append(line := self._line(found))
            if explain or self.may_gap:
                self._explain(line, found, arguments, lang, explain)
        result: dict[str, Any] = lines[0] if names is None else {"rows": self._ranked(names, lines, outcomes)}
        if explain:
            result["assumed"] = self._assumed(given, seats[0])
        return result

    # ---- Input

    def _readers(self, players: int) -> Any:
        if players not in self.readers:
            referee = self.referee
            record = referee.game["records"][self.entry["record"]] if "record" in self.entry else []
            self.readers[players] = [
                fields_reader(referee, f, players) for f in (self.entry["fields"], record)
            ]
        return self.readers[players]

    def _count(self, given: dict[str, Any]) -> int:
        low, high = self.referee.game["players"] or (1, MOST_PLAYERS)
        try:
            count = read_number(given.pop("players"), low, high)
        except Refused as refusal:
            raise refusal.at("players") from None
        return count if self.referee.game["players"] else 1

    def _read(self, given: dict[str, Any]) -> list[Any]:
        """With no count given, it is the smallest that the input fits."""
        low, high = [self._count(given)] * 2 if "players" in given else self.referee.game["players"] or (1, 1)
        while True:
            try:
                return [low, *read_beside(self._readers(low)[0], given, ["players"])]
            except Refused as refusal:
                if low == high or refusal.phrase not in ("number", "list"):
                    raise
            low += 1

    def _read_table(self, given: dict[str, Any]) -> tuple[list[Any] | None, list[list[Any]]]:
        """Each row's name, if it is a whole sheet, and each seat's arguments."""
        low, high = self.referee.game["players"]
        count = self._count(given) if "players" in given else None
        key = "sheet" if "sheet" in given else "others"
        first = [] if key == "sheet" else [given.pop("player", {})]
        rest = given.pop(key, [{}] * ((count or low) - 1))
        if not isinstance(rest, (list, tuple)):
            raise Refused("list", low=low - len(first), high=high - len(first), found=quote(rest)).at(key)
        players = len(first) + len(rest)
        if not low <= players <= high:
            raise Refused("rows", low=low, high=high, found=players).at(key)
        if count not in (None, players):
            raise Refused("players", found=count, rows=players).at("players")
        read_shared, read_row = self._readers(players)
        names = None if first else [None] * players
        if names and "name" not in self.entry["columns"]:
            rest = list(rest)
            for at, row in enumerate(rest):
                if type(row) is dict and "name" in row:
                    rest[at] = dict(row)
                    names[at] = rest[at].pop("name")
        shared = read_beside(
            read_shared, given, ["players", *(["sheet", "player", "others"] if first else [])]
        )
        place = "player"
        try:
            rows = [read_row(row) for row in first]
            place = key
            rows += read_items(read_row, rest)
        except Refused as refusal:
            raise refusal.at(place) from None
        return names, [[players, row, rows[at + 1 :] + rows[:at], *shared] for at, row in enumerate(rows)]

    def _assumed(self, given: Mapping[str, Any], arguments: list[Any]) -> dict[str, Any]:
        """The defaults that were used, for the fields that a form would show."""
        entry, referee, players = self.entry, self.referee, arguments[0]
        assumed = {"players": players} if entry.get("by_players") and "players" not in given else {}
        groups = [("", entry["fields"], given, arguments[3 if "record" in entry else 1 :])]
        if "record" in entry:
            assumed = (
                {} if "sheet" in given or "others" in given else {**assumed, "others": [{}] * (players - 1)}
            )
            if "sheet" not in given:
                record = referee.game["records"][entry["record"]]
                groups.append(("player.", record, given.get("player", {}), list(arguments[1].values())))
        for prefix, fields, named, values in groups:
            for at, field in enumerate(fields):
                if field["name"] not in named and shows(field, players, values):
                    assumed[prefix + field["name"]] = referee.encode(
                        values[at], at_count(field, players)["shape"]
                    )
        return assumed

    # ---- Results

    def _line(self, outcomes: list[Any]) -> dict[str, Any]:
        kind, clauses = self.entry["kind"], self.clauses
        unknown = silent([outcomes[at] for at in self.may_open]) if self.may_open else None
        rules = sorted(unknown.rules) if unknown else []
        if kind in ("sheet", "tally"):
            parts = self.zeros.copy()
            for at, rule in self.adds:
                if type(part := outcomes[at]) is int:
                    parts[rule] += part
            if unknown:
                known = {rule for at, rule in self.adds if type(outcomes[at]) is int}
                unsure = {rule for at, rule in self.adds if type(outcomes[at]) is Open} - known
                parts = {rule: part for rule, part in parts.items() if rule not in unsure}
            return {"value": sum(parts.values()), "parts": parts, "open": rules}
        if kind in ("check", "always"):
            failed = [
                c["rule"] for at, c in enumerate(clauses) if c["kind"] == "require" and outcomes[at] is False
            ]
            return {
                "ok": False if failed else None if rules else True,
                "broken": [*dict.fromkeys(failed)],
                "open": rules,
            }
        values = [self.referee.encode(outcomes[at], clause["shape"]) for at, clause in enumerate(clauses)]
        table = {clause["key"]: values[at] for at, clause in enumerate(clauses) if "key" in clause}
        return {"value": table or values[0], "open": rules}

    def _explain(
        self, line: dict[str, Any], outcomes: list[Any], arguments: list[Any], lang: str, wanted: bool
    ) -> None:
        """Works out the words of each clause that speaks. A gap in them counts, wanted or not."""
        referee, reasons = self.referee, []
        for at in range(len(outcomes)) if wanted else self.may_gap:
            clause, outcome = self.clauses[at], outcomes[at]
            kind = clause["kind"]
            if outcome is None or kind == "tiebreak" or (kind == "require" and outcome is not False):
                continue
            figures = clause["figures"](*arguments) if "figures" in clause else ()
            reason = {
                "kind": kind,
                "rule": clause["rule"],
                "title": label_in(referee.game["titles"].get(clause["rule"]), lang, clause["rule"]),
                "text": clause.get("key") or referee.words(clause, figures, lang),
            }
            if "shape" in clause:
                reason["value"] = referee.encode(outcome, clause["shape"])
                reason["figure"] = referee.phrase(outcome, clause["shape"], lang)
            reasons.append(reason)
        if wanted:
            line["reasons"] = reasons

    def _ranked(self, names: list[Any], rows: list[dict[str, Any]], outcomes: list[list[Any]]) -> list[Any]:
        """Level players share a rank. If the rules leave first place unsettled, its rows name the rule."""
        ties = [at for at in self.ties if outcomes[0][at] is not None]
        ranked = ties and not (self.may_open and any(row["open"] for row in rows))
        standing: list[Any] = [row["value"] for row in rows]
        if ranked and len(set(standing)) < len(rows):
            standing = break_ties(rows, [[found[at] for at in ties] for found in outcomes])
        order = sorted(standing, reverse=True)
        for at, row in enumerate(rows):
            row["rank"] = order.index(standing[at]) + 1 if ranked else None
            if names[at] is not None:
                rows[at] = {"name": names[at], **row}
        return rows


def break_ties(rows: list[dict[str, Any]], keys: list[list[Any]]) -> list[list[Any]]:
    """Each row's total, followed by as many of its keys as are needed and known."""
    standing = [[row["value"]] for row in rows]
    for step in range(len(keys[0])):
        before = [list(place) for place in standing]
        for at, place in enumerate(before):
            level = [other for other, theirs in enumerate(before) if theirs == place]
            if len(level) > 1 and len(place) == step + 1:
                unknown = silent(keys[other][step] for other in level)
                if not unknown:
                    standing[at].append(keys[at][step])
                elif place == max(before):
                    rows[at]["open"] = sorted(unknown.rules)
    return standing


def shows(field: Mapping[str, Any], players: int, values: Sequence[Any]) -> bool:
    """Whether a form shows the field, given the values of all the fields beside it."""
    try:
        return "when" not in field or field["when"](players, *values) is not False
    except Gap:
        return True
