"""Numbers as values have them and as words write them out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from kb.base.locale import catalog
from kb.model.game import Figure, Game, Grid, Link, Shown, Text, Wording
from kb.model.interpret import GapReached, evaluate
from kb.model.terms import Const
from kb.model.texts import terms_in
from kb.model.types import Int, List, Per

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s*]")


def lost_figures(base: Game, game: Game, name: str) -> set[int]:
    """The numbers that a value had and has no more. A table is taken row by row."""
    if name not in base.values or name not in game.values:
        return set()
    old, new = base.values[name].shown, game.values[name].shown
    anywhere = _figures(game, new)
    if not isinstance(old, Grid) or not isinstance(new, Grid):
        return _figures(base, old) - anywhere
    rows = {(low, high): _figures(game, row) for low, high, row in new.rows}
    return set().union(
        *(_figures(base, row) - rows.get((low, high), anywhere) for low, high, row in old.rows)
    )


def _figures(game: Game, shown: Shown | None) -> set[int]:
    found: set[int] = set()
    for term in terms_in([shown] if shown else []):
        kind = term.type.item if isinstance(term.type, List | Per) else term.type
        for count in game.counts if isinstance(kind, Int) else ():
            with suppress(GapReached):
                value = evaluate(term, {game.players: count})
                numbers = value if isinstance(value, tuple) else [value]
                found.update(abs(number) for number in numbers if isinstance(number, int))
    return found


def units_of(game: Game, name: str, wordings: Iterable[Wording]) -> set[str]:
    """The words that follow a constant's placeholders: the forms of its term, or else the next word."""
    found: set[str] = set()
    for text in (text for wording in wordings for text in wording.texts.values()):
        for piece, after in pairwise([*_tokens(game, text), ""]):
            if isinstance(piece, Figure) and isinstance(piece.term, Const) and piece.term.name == name:
                if piece.unit:
                    found.update(_forms(game, piece.unit, text.lang))
                elif isinstance(after, str) and len(after) > 3:  # not "of", "and" or a comma
                    found.add(after.lower())
    return found


def written(game: Game, text: Text, numbers: set[int], units: set[str] | None) -> str | None:
    """One of these numbers as the words have it, in digits or spelt out; if `units`, before one of those.

    "One" is too often an article to be sought.
    """
    spelt = catalog(text.lang, "verify")["numbers"]
    if not text.lang.startswith("en") and spelt == catalog("en", "verify")["numbers"]:
        spelt = ""
    wanted = {str(number) for number in numbers}
    wanted.update(
        form for n, forms in enumerate(spelt.split(), 2) if n in numbers for form in forms.split("/")
    )
    for word, after in pairwise([*_tokens(game, text), ""]):
        counted = units is None or (isinstance(after, str) and after.lower() in units)
        if counted and isinstance(word, str) and word.lower() in wanted:
            return word
    return None


def _tokens(game: Game, text: Text) -> Iterator[str | Shown]:
    for piece in text.pieces:
        if isinstance(piece, Link) and piece.label is None:
            yield from _forms(game, piece.target, text.lang)[:1]
        for part in (piece.label or ()) if isinstance(piece, Link) else (piece,):
            yield from _WORD.findall(part) if isinstance(part, str) else [part]


def _forms(game: Game, term: str, lang: str) -> list[str]:
    """The first word of each."""
    forms = game.glossary[term].forms.get(lang, ()) if term in game.glossary else ()
    return [word.lower() for _, form in forms for word in form.split()[:1]]
