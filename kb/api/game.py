"""A loaded game, as programs use it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kb.api.paths import Path, names_of
from kb.api.results import Reason, Row, Rule, Scores, Tally, Value, Verdict
from kb.backends.validator import Validator
from kb.base.errors import InputError, checked_language
from kb.base.library import Library
from kb.model.loading import load_named
from kb.prose.markup import rule_text
from kb.prose.renderer import Renderer
from kb.sheets.choosing import choose_sheet

if TYPE_CHECKING:
    from kb.api.asking import Answer

Input = Mapping[str, Any] | None


def load(
    game: Path, variants: Iterable[Path] | Path = (), rulesets: Path | None = None, *, lang: str | None = None
) -> Game:
    """A game by id, loose name or folder, with house rules by id or path. Its words are in `lang`."""
    return Game(os.fspath(game), names_of(variants), rulesets, lang)


class Game:
    """Made by `load`. An entry's fields are given as one mapping, as keywords, or both."""

    def __init__(self, name: str, variants: list[str], rulesets: Path | None, lang: str | None) -> None:
        self._game = game = load_named(Library(rulesets), name, variants)
        self._named = (name, variants, rulesets)
        self._chosen = None if lang is None else checked_language(lang)
        self._lang = self._chosen or game.languages[0]
        self.id: str = game.id
        self.title: str = game.title.plain(self._lang)
        self.languages: tuple[str, ...] = game.languages
        self.variants: tuple[str, ...] = tuple(variant.id for variant in game.variants)

    def __repr__(self) -> str:
        return f"<Game {' with '.join([self.id, *self.variants])}>"

    @cached_property
    def _validator(self) -> Validator:
        return Validator(self._game)

    def ask(self, question: str, *, lang: str | None = None, players: int | None = None) -> Answer:
        """The rules that answer a question. With no language chosen, it is that of the question."""
        from kb.api.asking import ask

        name, variants, rulesets = self._named
        lang = lang or self._chosen
        return ask(question, game=name, lang=lang, players=players, variants=variants, rulesets=rulesets)

    def rule(self, id: str, *, lang: str | None = None, players: int | None = None) -> Rule:
        if id not in self._game.rules and any(section.id == id for section in self._game.sections):
            raise InputError("library.kind", name=id, kind="section")
        page = Renderer(self._game, self._lang if lang is None else checked_language(lang), players).rule(id)
        return Rule(page.id, page.title, rule_text(page), page.lang)

    def check(self, name: str, input: Input = None, /, **fields: Any) -> Verdict:
        line = self._run(name, ("check", "always"), input, fields)
        return Verdict(line["ok"], line["broken"], line["open"], _reasons(line), line["assumed"])

    def tally(self, name: str, input: Input = None, /, **fields: Any) -> Tally:
        """A tally, or one row of a score sheet, given as `player` and `others`."""
        line = self._run(name, ("tally", "sheet"), input, fields)
        if "rows" in line:
            raise InputError("library.kind", name=name, kind="sheet")
        return Tally(line["value"], line["parts"], line["open"], _reasons(line))

    def value(self, name: str, input: Input = None, /, **fields: Any) -> Value:
        line = self._run(name, ("value", "table"), input, fields)
        return Value(line["value"], line["open"])

    def score(self, sheet: Iterable[Mapping[str, Any]], /, tally: str | None = None, **fields: Any) -> Scores:
        """Scores a row for each player, by `final_score` or else the only sheet. `fields` are the table's."""
        listed = isinstance(sheet, Iterable) and not isinstance(sheet, str | Mapping)
        rows = [dict(row) if isinstance(row, Mapping) else row for row in sheet] if listed else sheet
        line = self._run(choose_sheet(self._game, tally).name, ("sheet",), {"sheet": rows}, fields)
        return Scores(
            [
                Row(r["value"], r["parts"], r["open"], _reasons(r), r.get("name"), r["rank"])
                for r in line["rows"]
            ]
        )

    def evaluate(self, name: str, input: Input = None, /) -> dict[str, Any]:
        """Any entry's result as `ludex eval` writes it, except that bad input and gaps raise."""
        return self._validator.evaluate(name, {} if input is None else input, self._lang)

    def _run(self, name: str, kinds: tuple[str, ...], given: Any, fields: dict[str, Any]) -> dict[str, Any]:
        if (entry := self._game.entries.get(name)) and entry.kind not in kinds:
            raise InputError("library.kind", name=name, kind=entry.kind)
        if given is None or isinstance(given, Mapping):
            given = {**(given or {}), **fields}
        return self._validator.evaluate(name, given, self._lang, explain=True)


def _reasons(line: Mapping[str, Any]) -> list[Reason]:
    return [Reason(r["kind"], r["rule"], r["title"], r["text"], r.get("value")) for r in line["reasons"]]
