"""What an unknown word was meant to be: mistyped, spelt by ear, cut short, or without its vowels.

Only words that start with the same sound are tried, which is quick enough to need no library and
lets site/assets/ranking.js do just the same.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

_ALIKE = str.maketrans("cqvzjy", "kkbsgi", "h")
_DOUBLED = re.compile(r"(.)(?=\1)")
_VOWELS = str.maketrans("", "", "aeiou")
# The likelier a slip, the lower its cost.
_BY_EAR, _UNFINISHED, _SWAPPED, _DROPPED, _NO_VOWELS, _CUT_SHORT, _MISTYPED, _UNLIKE = range(8)


@lru_cache(maxsize=20_000)
def sound(word: str) -> str:
    letters = word.replace("qu", "k").replace("ce", "se").replace("ci", "si").replace("ch", "x")
    return _DOUBLED.sub("", letters.translate(_ALIKE)) or word


def by_sound(words: Iterable[str]) -> dict[str, str]:
    """The words, in their order, under the sound that each starts with."""
    found: dict[str, list[str]] = {}
    for word in dict.fromkeys(words):
        if len(word) > 2:
            found.setdefault(sound(word[:3])[0], []).append(word)
    return {first: " ".join(listed) for first, listed in found.items()}


class Speller:
    def __init__(self, spellings: dict[str, str]) -> None:
        self._spellings = spellings
        self._sounded: dict[str, list[tuple[str, str]]] = {}

    def mend(self, typed: str, growing: bool) -> str | None:
        """The likeliest known word, if any is close. A `growing` word may not be finished yet."""
        heard = sound(typed)
        best, least = None, _UNLIKE
        for word, spoken in self._starting(heard[0]) if len(typed) > 2 else ():
            if len(spoken) >= len(heard) - 1 and (cost := _cost(typed, heard, word, spoken, growing)) < least:
                best, least = word, cost
        return best

    def _starting(self, first: str) -> list[tuple[str, str]]:
        if first not in self._sounded:
            self._sounded[first] = [(word, sound(word)) for word in self._spellings.get(first, "").split()]
        return self._sounded[first]


def _cost(typed: str, heard: str, word: str, spoken: str, growing: bool) -> int:
    if heard == spoken:
        return _BY_EAR
    starts = word.startswith(typed)
    if starts and growing:
        return _UNFINISHED
    longer = len(spoken) - len(heard)
    slipped = longer < 2 and _one_slip(heard, spoken)
    if slipped and sorted(typed) == sorted(word):
        return _SWAPPED
    if slipped and longer == 1:
        return _DROPPED
    if longer > 0 and _without_vowels(heard, spoken):
        return _NO_VOWELS
    if starts:
        return _CUT_SHORT
    return _MISTYPED if slipped and len(typed) > 5 else _UNLIKE


def _one_slip(one: str, other: str) -> bool:
    """Whether a letter is missing, added or wrong, or two are swapped."""
    at = 0
    while at < len(one) and at < len(other) and one[at] == other[at]:
        at += 1
    one, other = one[at:], other[at:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return one == other[1:] or one[1:] in (other, other[1:]) or swapped


def _without_vowels(short: str, full: str) -> bool:
    if short.translate(_VOWELS) != full.translate(_VOWELS):
        return False
    letters = iter(full)
    return all(letter in letters for letter in short)
