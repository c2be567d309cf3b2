"""Text to tokens. The rules and the question go through the same steps, so they meet in the middle.

A word has senses, which its synonyms share in every language, or failing that its stem. It also has
its first three and four letters, and a pair with each of the two words before it. All that is
particular to a language is data in the lexicon. site/assets/ranking.js mirrors this file.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from math import sqrt
from typing import Any

# A token's first character says what kind it is. A stem has no mark.
GENERAL, QUESTION, TOPIC, TERM, NUMBER, FUNCTION, START, PAIR = "=!?@#.*+"
LONGEST_PHRASE = 4
# Marks a word of another language in the lexicon.
FOREIGN = "~"

_STEM_LETTERS = 5
_SHORTEST_STEM = 3
_LONGEST_ENDING = 9
_LONGEST_WORD = 40
_SPELT = {"ı": "i", "ß": "ss", "ς": "σ", "’": "'"}
_REMEMBERED = 20_000
_WORD = re.compile("[0-9]+|[^ 0-9]+")


class _Table(dict[int, str]):
    """For `str.translate`, with each character worked out when it is first met."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        self._spell = spell

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._spell(chr(code)))


_UNMARKED = _Table(lambda c: "" if unicodedata.category(c)[0] == "M" else _SPELT.get(c, c))
# Chinese and Japanese have no spaces, so each sign is a word.
_SPACED = _Table(lambda c: " " if not c.isalnum() else f" {c} " if "\u3040" <= c <= "\u9fff" else c)


def plain(text: str) -> str:
    """Lower case without accents. It differs from `kb.base.text.fold` in being what JavaScript can match."""
    return unicodedata.normalize("NFKD", text.replace("´", "'")).lower().translate(_UNMARKED)


def split(text: str) -> list[str]:
    """Runs of digits and runs of letters."""
    return _WORD.findall(text.translate(_SPACED))


class Word:
    """`meanings` are the word's senses or its stem, each with its share of the word. `key` is the chief one.

    `hints` are weaker: how it starts, and the pairs that it ends.
    """

    __slots__ = ("carries", "hints", "key", "meanings", "text")

    def __init__(self, text: str, stem: str, senses: list[str]) -> None:
        kinds = [sense[0] for sense in senses]
        self.text = text
        self.meanings = {sense: 1 / sqrt(kinds.count(sense[0])) for sense in senses}
        self.hints: dict[str, float] = {}
        function = stem[0] == FUNCTION
        if function or not senses:
            self.meanings[stem if function else stem[:_STEM_LETTERS]] = 1.0
        if not function and not text.isdecimal():
            self.hints = {START + text[:3]: 1.0, START * 2 + text[:4]: 1.0}
        chief = [sense for kind in (TERM, TOPIC, GENERAL) for sense in senses if sense[0] == kind]
        self.key = chief[0] if chief else next(iter(self.meanings))
        # Whether it says what a question is about, as "how", "the" and "3" do not.
        self.carries = self.key[0] not in (FUNCTION, QUESTION, NUMBER) and not self.key.isdecimal()


class Reader:
    """Reads one language, by a lexicon that `kb.search.lexicon` made."""

    def __init__(self, lexicon: dict[str, Any]) -> None:
        self.function = set(lexicon["function"].split())
        self.senses: dict[str, str] = lexicon["senses"]
        self.depth: int = lexicon["depth"]
        self._endings = set(lexicon["endings"].split())
        self._hardening: dict[str, str] = lexicon["hardening"]
        self._clitics: str = lexicon["clitics"]
        self._rewrites: list[list[str]] = lexicon["rewrites"]
        self._known: dict[str, tuple[str, list[str]]] = {}

    def spellings(self, text: str) -> list[str]:
        text = plain(text)
        for pattern, words in self._rewrites:
            text = re.sub(pattern, words, text)
        if self._clitics and "'" in text:
            text = re.sub("([a-z0-9])" + self._clitics, r"\1", text)
        return [word[:_LONGEST_WORD] for word in split(text)]

    def without(self, names: list[str], question: str) -> list[str]:
        """Its spellings. The game's name says nothing of which rule is wanted, unless it is all there is."""
        typed = self.spellings(question)
        text = f" {' '.join(typed)} "
        for name in names:
            text = text.replace(f" {name} ", " ")
        rest = text.split()
        return typed if self.function.issuperset(rest) else rest

    def forms(self, word: str) -> list[str]:
        """The word and what is left as its endings come off, longest first."""
        lengths = last = {len(word)}
        for _ in range(self.depth):
            cuts = ((cut, end) for end in last for cut in range(max(2, end - _LONGEST_ENDING), end))
            last = {cut for cut, end in cuts if word[cut:end] in self._endings}
            lengths = lengths | last
        return [word[:length] for length in sorted(lengths, reverse=True)]

    def bare(self, word: str) -> str:
        """The word without all that can come off it."""
        return next((form for form in reversed(self.forms(word)) if len(form) >= _SHORTEST_STEM), word)

    def look_up(self, word: str) -> tuple[str, list[str]]:
        """A word's stem and senses."""
        found = self._known.get(word)
        if found is None:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            found = self._known[word] = self._analyse(word)
        return found

    def _analyse(self, word: str) -> tuple[str, list[str]]:
        if word in self.function:
            return FUNCTION + word, self.senses.get(FUNCTION + word, "").split()
        stem = self.bare(word)
        forms = [form for form in self.forms(word) if self.depth > 1 or len(form) >= len(stem)]
        for form in forms:
            root = form if form in self.senses else form[:-1] + self._hardening.get(form[-1], form[-1])
            if root in self.senses:
                # Where endings pile up, taking off all that can come off would eat into a known root.
                return root if self.depth > 1 else stem, self.senses[root].split()
        for form in [*forms, word.removesuffix("s")]:
            if FOREIGN + form in self.senses:
                return stem, self.senses[FOREIGN + form].split()
        return stem, []

    def read(self, spellings: list[str]) -> list[Word]:
        """The sense of a phrase goes to its last word that is not a function word."""
        found = [self.look_up(spelling) for spelling in spellings]
        stems = [stem for stem, _ in found]
        senses = [own for _, own in found]
        for end in range(2, len(stems) + 1):
            for start in range(max(0, end - LONGEST_PHRASE), end - 1):
                if phrase := self.senses.get(" ".join(stems[start:end])):
                    at = max((at for at in range(start, end) if stems[at][0] != FUNCTION), default=end - 1)
                    senses[at] = list(dict.fromkeys([*phrase.split(), *senses[at]]))
        words = list(map(Word, spellings, stems, senses))
        carrying = [word for word in words if word.carries]
        for at, word in enumerate(carrying):
            for other in carrying[max(0, at - 2) : at]:
                if other.key != word.key:
                    word.hints[PAIR + min(word.key, other.key) + PAIR + max(word.key, other.key)] = 1.0
        return words
