"""A game to its index in one language: plain data, the same in the cache and in the browser.

All that does not depend on the question is worked out here, in whole numbers, so that the two rankers
have little to do and cannot round differently. The weights were fitted as docs/ask.md describes.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from kb.base.locale import best_language
from kb.model.game import Game
from kb.prose.passages import Table
from kb.search import words as kinds
from kb.search.clues import UNIT
from kb.search.documents import Document, Edition, edition, lines_of
from kb.search.lexicon import SHARED, general_words, language, make_lexicon
from kb.search.spelling import by_sound
from kb.search.words import Reader, Word

# What a token counts for in each part of a rule. Only its own parts decide how common a token is.
OWN_PARTS = {"title": 0.37, "text": 0.13, "notes": 0.03, "questions": 0.06, "answers": 0.025, "asks": 0.045}
CONTEXT = {"heading": 0.17, "neighbours": 0.015, "definitions": 0.06}
# Translations say the same in other words, and senses are the same in every language.
TRANSLATED = {"title": 0.5, "text": 0.15, "notes": 0.1, "questions": 0.14, "asks": 0.14}
# What each kind of token counts for.
KINDS = {
    kinds.TERM: 4.3,
    kinds.TOPIC: 3.4,
    kinds.GENERAL: 2.6,
    kinds.NUMBER: 1.2,
    kinds.FUNCTION: 0.9,
    kinds.QUESTION: 0.5,
    kinds.PAIR: 0.65,
    kinds.START: 0.22,
    kinds.START * 2: 1.8,
}
STEM = 6.5
# How far a long part is marked down against a short one, from 0 to 1.
LENGTH = 0.7
# How soon more of the same token stops counting.
SATURATION = 1.25
# How much more a rare token says than a common one.
RARITY = 0.9
_SENSES = (kinds.TERM, kinds.TOPIC, kinds.GENERAL, kinds.NUMBER, kinds.QUESTION)

# For each rule, how often it has each token.
Counts = list[dict[str, float]]


class Reading:
    """One language's edition of a game, and how to read it."""

    def __init__(self, book: Edition, mixed_in: Iterable[Edition]) -> None:
        self.book = book
        borrowed: dict[str, list[str]] = defaultdict(list)
        for other in mixed_in:
            for sense, spellings in other.terms.items():
                borrowed[sense] += spellings
        self.lexicon = make_lexicon(book.lang, book.terms, borrowed, (d.title for d in book.documents))
        self.reader = Reader(self.lexicon)

    def words(self, text: str) -> list[Word]:
        return self.reader.read(self.reader.spellings(text))

    @cached_property
    def parts(self) -> dict[str, Counts]:
        documents = self.book.documents
        texts = [_own_parts(document) for document in documents]
        found = {part: self._counted(own[part] for own in texts) for part in OWN_PARTS}
        found["heading"] = self._counted([document.heading] for document in documents)
        defined = ([self.book.definitions.get(token, "") for token in title] for title in found["title"])
        found["definitions"] = [_meanings(counts) for counts in self._counted(defined)]
        found["neighbours"] = [_meanings(found["title"][at] | found["text"][at]) for at in range(len(texts))]
        found["neighbours"] = [
            _summed(found["neighbours"][n] for n in near) for near in _neighbours(documents)
        ]
        return found

    def _counted(self, texts_by_rule: Iterable[list[str]]) -> Counts:
        """Tokens, marked down where a rule has more words in this part than is usual."""
        found: list[tuple[dict[str, float], int]] = []
        for texts in texts_by_rule:
            words = [word for text in texts if text for word in self.words(text)]
            found.append(
                (_summed(part for word in words for part in (word.meanings, word.hints)), len(words))
            )
        lengths = [length for _, length in found if length]
        usual = sum(lengths) / len(lengths) if lengths else 1
        return [
            {token: times / (1 - LENGTH + LENGTH * length / usual) for token, times in counts.items()}
            for counts, length in found
        ]

    @cached_property
    def whole_names(self) -> list[str]:
        """The game's title and id, unless one is an everyday word, as "Go" is."""
        names = [self.reader.spellings(name) for name in (self.book.title, self.book.game)]
        return [" ".join(name) for name in names if name[1:] or (name and self._is_unusual(name[0]))]

    @cached_property
    def names(self) -> list[str]:
        """What a question may call the game, longest first. A word that its rules often use is no name."""
        texts = [set(self.reader.spellings(document.text)) for document in self.book.documents]
        words = {word for name in self.whole_names for word in name.split() if self._is_unusual(word)}
        names = {
            word for word in words if not self.reader.look_up(word)[1] and sum(word in t for t in texts) < 3
        }
        return sorted(names.union(n for n in self.whole_names if " " in n), key=lambda n: (-len(n), n))

    def _is_unusual(self, word: str) -> bool:
        stem, senses = self.reader.look_up(word)
        return (
            len(word) > 2
            and word.isalpha()
            and stem[0] != kinds.FUNCTION
            and all(s[0] == kinds.TERM for s in senses)
        )

    @cached_property
    def frequencies(self) -> Counter[str]:
        """How often the book has each spelling."""
        texts = [text for d in self.book.documents for part in _own_parts(d).values() for text in part]
        texts += [self.book.title, *dict.fromkeys(d.heading for d in self.book.documents)]
        texts += self.book.definitions.values()
        texts += [words for group in self.book.terms.values() for words in group]
        return Counter(word for text in texts for word in self.reader.spellings(text) if not word.isdigit())


class Indexer:
    """Makes a game's indexes, reading each of its languages once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._edition = cache(lambda lang: edition(game, lang))
        self.reading = cache(self._reading)

    def _reading(self, lang: str) -> Reading:
        languages = self.game.languages
        mixed_in = dict.fromkeys([languages[0], best_language(SHARED, languages) or languages[0]])
        return Reading(self._edition(lang), [self._edition(other) for other in mixed_in if other != lang])

    def index(self, lang: str) -> dict[str, Any]:
        lang = best_language(lang, self.game.languages) or lang
        reading = self.reading(lang)
        documents = reading.book.documents
        return {
            "rules": [document.id for document in documents],
            "lexicon": reading.lexicon,
            "spellings": by_sound(self._spellings(reading)),
            "names": reading.names,
            "postings": self._postings(reading),
            "rarest": _strength("stem", 0, len(documents)),
            "lines": ["|".join(_keys(reading, line) for line in lines_of(d)) for d in documents],
            "faqs": [[name for name, _, _ in document.faqs] for document in documents],
            "tables": [[_table(reading, table) for table in document.tables] for document in documents],
            "only": [list(document.only) for document in documents],
            "deeds": [kinds.GENERAL + name for name in language(SHARED)["deeds"].split()],
            "taught": 2 * sum(bool(document.asks) for document in documents) > len(documents),
        }

    def _spellings(self, reading: Reading) -> Iterator[str]:
        """What a mistyped word may have been meant for, likeliest first."""
        yield from (word for word, _ in reading.frequencies.most_common())
        yield from general_words(reading.book.lang)
        yield from (word for word in general_words(SHARED) if kinds.FOREIGN + word in reading.reader.senses)

    def _postings(self, reading: Reading) -> dict[str, list[int]]:
        """For each token its strength, then each rule that has it with the root of how much."""
        totals: dict[str, dict[int, float]] = defaultdict(dict)

        def add(counts: Counts, weight: float) -> None:
            for rule, own in enumerate(counts):
                for token, times in own.items():
                    rules = totals[token]
                    rules[rule] = rules.get(rule, 0) + weight * times

        for part, weight in OWN_PARTS.items():
            add(reading.parts[part], weight)
        spread = {token: len(rules) for token, rules in totals.items()}
        for part, weight in CONTEXT.items():
            add(reading.parts[part], weight)
        others = [self.reading(other) for other in self.game.languages if other != reading.book.lang]
        for other in others:
            for part, weight in TRANSLATED.items():
                add([_senses(own, spread) for own in other.parts[part]], weight / max(3, len(others)))
        count = len(reading.book.documents)
        return {
            token: [_strength(token, spread.get(token, 0), count), *_flat(rules)]
            for token, rules in sorted(totals.items())
        }


def _own_parts(document: Document) -> dict[str, list[str]]:
    return {
        "title": [document.title],
        "text": [document.text],
        "notes": list(document.notes),
        "questions": [question for _, question, _ in document.faqs],
        "answers": [answer for _, _, answer in document.faqs],
        "asks": list(document.asks),
    }


def _neighbours(documents: tuple[Document, ...]) -> Iterator[list[int]]:
    for at, document in enumerate(documents):
        beside = (near for near in (at - 1, at + 1) if 0 <= near < len(documents))
        yield [near for near in beside if documents[near].section == document.section]


def _summed(many: Iterable[dict[str, float]]) -> dict[str, float]:
    total: dict[str, float] = {}
    for counts in many:
        for token, times in counts.items():
            total[token] = total.get(token, 0) + times
    return total


def _meanings(counts: dict[str, float]) -> dict[str, float]:
    return {t: times for t, times in counts.items() if t[0] not in (kinds.START, kinds.PAIR, kinds.FUNCTION)}


def _senses(counts: dict[str, float], known: dict[str, int]) -> dict[str, float]:
    """What carries over to another language: senses, and those pairs that it has too."""
    return {t: times for t, times in counts.items() if t[0] in _SENSES or (t[0] == kinds.PAIR and t in known)}


def _strength(token: str, spread: int, rules: int) -> int:
    rarity = (1 + math.log(1 + (max(rules, 10) - spread + 0.5) / (max(spread, 1) + 0.5))) ** RARITY
    return max(1, round(UNIT * rarity * math.sqrt(KINDS.get(token[:2]) or KINDS.get(token[0], STEM))))


def _flat(rules: dict[int, float]) -> Iterator[int]:
    for rule, amount in sorted(rules.items()):
        yield rule
        yield max(1, round(UNIT * math.sqrt(amount / (1 + SATURATION * amount))))


def _keys(reading: Reading, line: str) -> str:
    words = reading.reader.read(reading.reader.without(reading.names, line))
    return " ".join(dict.fromkeys(word.key for word in words))


def _table(reading: Reading, table: Table) -> dict[str, Any]:
    """A row that is an option's has the keys of its label."""
    rows = [[row.low, row.high, _keys(reading, row.key) if table.by_option else ""] for row in table.rows]
    return {"unit": kinds.TERM + (table.key_unit or ""), "rows": rows}
