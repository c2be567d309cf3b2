"""A game's words and types as the plain data that a runtime's `Speaker` reads.

The rulebook prints its figures through the same `Speaker`, so it and the referee cannot differ.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from kb.backends.runtime.wording import Speaker, amount, counted, language_in
from kb.base.locale import catalog
from kb.base.text import unescaped
from kb.model.game import Clause, Either, Figure, Game, Grid, Link, Shown, Wording
from kb.model.tables import ENDLESS
from kb.model.types import Bool, Choice, Int, List, Per, Record, Type


def shape(kind: Type) -> dict[str, Any]:
    match kind:
        case Int(low, high):
            return {"type": "number", "low": low, "high": high}
        case Bool():
            return {"type": "yes/no"}
        case Choice(name):
            return {"type": "choice", "choice": name}
        case List(item, low, high):
            return {"type": "list", "item": shape(item), "low": low, "high": high}
        case Per(item, choice):
            return {"type": "per", "item": shape(item), "choice": choice.name}
        case Record("", fields):
            return {
                "type": "record",
                "fields": [{"name": name, "shape": shape(part)} for name, part in fields],
            }
        case Record(name):
            return {"type": "record", "record": name}
    return {"type": "open"}


@cache
def _categories(lang: str) -> tuple[str, ...]:
    """The CLDR category of each number from 0 to 199."""
    from babel import Locale, UnknownLocaleError

    for tag in (lang, lang.split("-")[0]):
        try:
            return tuple(map(Locale.parse(tag, sep="-").plural_form, range(200)))
        except (UnknownLocaleError, ValueError):
            continue
    return tuple("one" if number == 1 else "other" for number in range(200))


class Phrasebook:
    """`languages` are those wanted; None means all that the game has."""

    def __init__(self, game: Game, languages: Sequence[str] | None = None) -> None:
        self._game = game
        self._languages = languages
        self.choices = {
            name: {option: self.labels(game.labels.get((name, option))) for option in choice.options}
            for name, choice in game.choices.items()
        }
        records = {
            name: [
                {"name": f.name, "shape": shape(f.var.type), "label": self.labels(f.label)} for f in fields
            ]
            for name, fields in game.records.items()
        }
        self.speaker = Speaker(
            {"choices": self.choices, "records": records}, lambda lang: catalog(lang, "input")
        )

    def _wanted(self, wording: Wording) -> list[str]:
        return [*dict.fromkeys(wording.of(lang).lang for lang in self._languages or wording.texts)]

    def labels(self, wording: Wording | None) -> dict[str, str] | None:
        return {lang: wording.plain(lang) for lang in self._wanted(wording)} if wording else None

    def unit(self, term: str | None, lang: str, in_table: bool = False) -> dict[str, Any] | None:
        """A glossary term's forms, and which numbers take each."""
        if term is None:
            return None
        by_language = self._game.glossary[term].forms
        lang = language_in(by_language, lang)
        if in_table and (numbered := self._game.glossary[term].numbered.get(lang)):
            return {"numbered": numbered}
        categories, forms = map(list, zip(*by_language[lang], strict=True))
        if not categories[0]:
            return {"forms": forms}
        places = (categories.index(c if c in categories else "other") for c in _categories(lang))
        return {"forms": forms, "pattern": "".join(map(str, places))}

    def name(self, term: str, lang: str, number: int = 1) -> str:
        """A glossary term as it is after that number."""
        return counted(number, self.unit(term, lang) or {})

    def key(self, grid: Grid, low: int, high: int, lang: str) -> str:
        """A row's key: "red", "3 cards", "0–2 cards" or "4 cards or more"."""
        if grid.choice:
            return self.speaker.option(grid.choice.name, low, lang)
        last = low if high == ENDLESS else high
        unit = self.unit(grid.key_unit, lang, in_table=True)
        closed = -ENDLESS < low < high < ENDLESS
        text = amount(last, unit, f"{low}{'–' if low >= 0 else '…'}" if closed else "")
        if high == ENDLESS:
            return self.speaker.say(lang, "or_more", low=text)
        if low == -ENDLESS:
            return self.speaker.say(lang, "up_to", high=text)
        return text

    def templates(self, clause: Clause) -> dict[str, list[Any]]:
        """A clause's words by language: plain strings, and where each of its figures goes."""
        templates = {}
        texts = clause.words.texts if clause.words else {}
        # `says` lines are matched in order, so one that is out of date may be another clause's.
        words = Wording({lang: text for lang, text in texts.items() if not text.stale})
        for lang in self._wanted(words) if texts else ():
            pieces: list[Any] = []
            for piece in self._pieces(words.of(lang).pieces, clause, lang):
                joined = isinstance(piece, str) and pieces and isinstance(pieces[-1], str)
                pieces.append(pieces.pop() + piece if joined else piece)
            templates[lang] = pieces
        return templates

    def _pieces(self, pieces: Iterable[str | Shown | Link], clause: Clause, lang: str) -> Iterator[Any]:
        for piece in pieces:
            assert not isinstance(piece, Either)
            if isinstance(piece, str):
                yield unescaped(piece)
            elif isinstance(piece, Figure):
                unit = self.unit(piece.unit, lang, piece.in_table)
                yield {"figure": clause.figures.index(piece.term), **({"unit": unit} if unit else {})}
            elif isinstance(piece, Grid):
                for at, (low, high, row) in enumerate(piece.rows):
                    yield f"{', ' if at else ''}{self.key(piece, low, high, lang)}: "
                    yield from self._pieces(["(", row, ")"] if isinstance(row, Grid) else [row], clause, lang)
            elif piece.label is None:
                yield self.name(piece.target, lang)
            else:
                yield from self._pieces(piece.label, clause, lang)
