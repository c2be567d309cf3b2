"""A question, read against one index: each word mended if need be, weighed, and looked up.

A word gives each rule the root of its evidence there, so that a rule with many of the words beats one
with much of one word. site/assets/ranking.js mirrors this file.
"""

from __future__ import annotations

from math import sqrt
from typing import Any, NamedTuple

from kb.search.spelling import Speller
from kb.search.words import TOPIC, Reader, Word

# The index holds whole numbers, in these parts of one.
UNIT = 40
_MENDED = 0.8


class Clue(NamedTuple):
    """A word as it was `typed` and as it was read, how much it says, and its evidence for each rule."""

    typed: str
    word: Word
    weight: float
    known: bool
    evidence: dict[int, float]


class Questions:
    def __init__(self, index: dict[str, Any]) -> None:
        self._index = index
        self._postings: dict[str, list[int]] = index["postings"]
        self._reader = Reader(index["lexicon"])
        self._speller = Speller(index["spellings"])

    def clues(self, question: str) -> list[Clue]:
        typed = self._reader.without(self._index["names"], question)
        mended = [self._mended(word, growing=at == len(typed) - 1) for at, word in enumerate(typed)]
        seen: set[str] = set()
        return [self._clue(*both, seen) for both in zip(typed, self._reader.read(mended), strict=True)]

    def amounts(self, token: str) -> dict[int, int]:
        """How much of a token each rule has."""
        listed = self._postings.get(token, [])
        return dict(zip(listed[1::2], listed[2::2], strict=True))

    def _mended(self, typed: str, growing: bool) -> str:
        word = Word(typed, *self._reader.look_up(typed))
        if not word.carries or typed in self._reader.senses or self._postings.keys() & word.meanings:
            return typed
        return self._speller.mend(typed, growing) or typed

    def _clue(self, typed: str, word: Word, seen: set[str]) -> Clue:
        """A token counts once, however often the question has it."""
        sums: dict[int, float] = {}
        for token, share in (word.meanings | word.hints).items():
            if token in self._postings and token not in seen:
                seen.add(token)
                strength = self._postings[token][0]
                for rule, amount in self.amounts(token).items():
                    sums[rule] = sums.get(rule, 0) + share * (strength * amount) ** 2
        trust = 1.0 if typed == word.text else _MENDED
        evidence = {rule: trust * sqrt(total) / UNIT**2 for rule, total in sums.items()}
        strengths = [self._postings[token][0] for token in word.meanings if token in self._postings]
        known = bool(strengths) and (word.key in self._postings or word.key[0] != TOPIC)
        weight = max(strengths) if known else self._index["rarest"] if word.carries else 0
        return Clue(typed, word, weight / UNIT, known, evidence)
