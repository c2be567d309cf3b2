"""Works out placeholders, for the chosen player count or for each of several."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from kb.backends.runtime.operations import Open
from kb.backends.wording import Phrasebook, shape
from kb.base.locale import say
from kb.model.game import Either, Figure, Game, Grid, Shown
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.terms import Term
from kb.prose.passages import Amount, Row, Table

NO_ROW = "—"


def counts_in_words(counts: Sequence[int], lang: str) -> str:
    """ "2 players", "2–4 players" or "2, 4 players"."""
    unbroken = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
    numbers = f"{counts[0]}–{counts[-1]}" if unbroken else ", ".join(map(str, counts))
    return say(lang, "book.player" if numbers == "1" else "book.players", count=numbers)


class Figures:
    def __init__(self, game: Game, phrasebook: Phrasebook) -> None:
        self._game = game
        self._words = phrasebook

    def render(self, shown: Shown, counts: Sequence[int], lang: str) -> Amount | Table:
        found = {count: self._settled(shown, count) for count in counts}
        grids = {count: grid for count, grid in found.items() if isinstance(grid, Grid)}
        if grids:
            return self._table(grids, counts, lang)
        texts = {count: self._text(shown, count, lang) for count in counts}
        if isinstance(shown, Figure) and shown.term is self._game.players and len(counts) > 1:
            return Amount(f"{counts[0]}–{texts[counts[-1]]}", texts)
        return _amount(texts, lang)

    def _value(self, term: Term, count: int) -> Any:
        """A gap reads as "not known" here: `verify` is what reports it."""
        try:
            value = evaluate(term, {self._game.players: count})
        except GapReached:
            return Open()
        return Open() if isinstance(value, Unknown) else value

    def _settled(self, shown: Shown, count: int) -> Figure | Grid | None:
        while isinstance(shown, Either):
            if isinstance(position := self._value(shown.selector, count), Open):
                return None
            shown = shown.branches[position]
        return shown

    def _text(self, shown: Shown, count: int, lang: str) -> str:
        settled = self._settled(shown, count)
        if settled is None:
            return say(lang, "input.unknown")
        if isinstance(settled, Grid):
            return f"({self._table({count: settled}, [count], lang).text})"
        value, unit = self._value(settled.term, count), self._words.unit(settled.unit, lang, settled.in_table)
        return self._words.speaker.phrase(value, shape(settled.term.type), lang, unit)

    def _table(self, grids: Mapping[int, Grid], counts: Sequence[int], lang: str) -> Table:
        cells: dict[tuple[int, int], dict[int, str]] = {}
        for count, grid in grids.items():
            for low, high, shown in grid.rows:
                cell = cells.setdefault((low, high), dict.fromkeys(counts, NO_ROW))
                cell[count] = self._text(shown, count, lang)
        grid = next(iter(grids.values()))
        keys = list(cells) if grid.choice or len(cells) == len(grid.rows) else sorted(cells)
        rows = tuple(Row(*key, self._words.key(grid, *key, lang), _amount(cells[key], lang)) for key in keys)
        heads = (self._head(grid.key_unit, lang), self._head(grid.unit, lang))
        return Table(rows, heads, grid.choice is not None, grid.key_unit, grid.unit)

    def _head(self, term: str | None, lang: str) -> str:
        if term is None:
            return ""
        return self._words.name(term, lang, 1 if self._game.glossary[term].numbered.get(lang) else 2)


def _amount(texts: Mapping[int, str], lang: str) -> Amount:
    runs = [(text, list(counts)) for text, counts in groupby(texts, texts.__getitem__)]
    if len(runs) == 1:
        return Amount(runs[0][0])
    between = "; " if any(", " in text for text, _ in runs) else ", "
    return Amount(between.join(f"{text} ({counts_in_words(counts, lang)})" for text, counts in runs), texts)
