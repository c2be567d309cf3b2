"""The numbers in a question: how many are playing, and which row of a table is meant.

site/assets/ranking.js mirrors this file.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any, NamedTuple

from kb.search.words import FUNCTION, NUMBER, TERM, Word

_NEAR = 2
_DIGITS = 9
_PLAYER = "=player"
_ONE_MORE = ("=next", "=more")


class Row(NamedTuple):
    """In a rule's tables, the row from `low` to `high`, which holds the `key` that was asked about."""

    table: int
    key: int
    low: int
    high: int


def _number(word: Word) -> tuple[int, bool] | None:
    """A word's number, and whether it is an ordinal. "Un" and "bir" are more often articles."""
    named = [token[1:] for token in word.meanings if token[0] == NUMBER]
    if word.text.isascii() and word.text.isdecimal() and len(word.text) <= _DIGITS:
        return int(word.text), any(name.endswith(".") for name in named)
    if named and FUNCTION + word.text not in word.meanings:
        return int(named[0].rstrip(".")), named[0].endswith(".")
    return None


def _numbers(words: list[Word]) -> list[tuple[int, bool] | None]:
    """Each word's number. "On beş" is 15, and other figures side by side, as in "3.5", are no number."""
    found = [_number(word) for word in words]
    numbers = list(found)
    for at, (first, second) in enumerate(pairwise(found)):
        if first and second and not first[1] and not second[1]:
            tens = not words[at].text.isdecimal() and first[0] in (10, 20) and second[0] < 10
            numbers[at : at + 2] = [None, (first[0] + second[0], False) if tens else None]
    return numbers


def player_count(words: list[Word], lexicon: dict[str, Any]) -> int | None:
    """ "With four players" names one, and "if two players tie" does not."""
    numbers = [_number(word) for word in words]
    if not any(numbers):
        return None
    spelt = (str(n[0]) if n and not n[1] else word.text for word, n in zip(words, numbers, strict=True))
    text = f" {' '.join(spelt)} "
    for pattern in lexicon["some"]:
        text = re.sub(" " + pattern.replace("#", "[0-9]+"), " - ", text)
    for pattern in lexicon["counts"]:
        if found := re.search(f" {pattern.replace('#', '([0-9]{1,3})')} ", text):
            return int(found[1])
    return None


def rows_meant(words: list[Word], tables: list[dict[str, Any]], players: int | None) -> list[Row]:
    rows = []
    meanings = {token for word in words for token in word.meanings}
    for at, table in enumerate(tables):
        keys = _keys_meant(words, table["unit"], players)
        for low, high, label in table["rows"]:
            if label:
                rows += [Row(at, low, low, high)] if meanings.issuperset(label.split()) else []
            else:
                rows += [Row(at, key, low, high) for key in keys if low <= key <= high][:1]
    return rows


def _keys_meant(words: list[Word], unit: str, players: int | None) -> list[int]:
    """The numbers beside the table's unit, or else those that count nothing else.

    A wrong row is worse than none. In "which floor needs a 3" the key is what is asked for, and in
    "I have 3, what does the next cost" it is not the one given.
    """
    meanings = {token for word in words for token in word.meanings}
    beside, loose = [], []
    for at, found in enumerate(_numbers(words)):
        if found is None or (not found[1] and not meanings.isdisjoint(_ONE_MORE)):
            continue
        number, ordinal = found
        after = _terms(words[at + 1 : at + 1 + _NEAR], unit)
        before = _terms(words[max(0, at - _NEAR) : at][::-1], unit)
        if unit in (after or before):
            beside.append(number)
        elif (ordinal and (not after or _PLAYER in after)) or not (
            after or number == players or unit in meanings
        ):
            loose.append(number)
    return beside or loose


def _terms(words: list[Word], unit: str) -> dict[str, float]:
    """The meanings of the first of these words that is a term, or of a longer term that it starts."""
    terms = [word.meanings for word in words if word.key[0] == TERM]
    return next((meanings for meanings in terms if unit in meanings), terms[0] if terms else {})
