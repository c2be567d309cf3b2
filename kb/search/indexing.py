"""A game to its index in one language: plain data, the same in the cache and in the browser.

All that does not depend on the question is worked out here, in whole numbers, so that the two rankers
have little to do and cannot round differently. The weights were fitted as docs/ask.md describes.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from kb.base.locale import best_language
from kb.model.game import Game
from kb.prose.passages import Table
from kb.search.clues import UNIT
from kb.search.documents import Document, edition
from kb.search.lexicon import SHARED, general_words, language
from kb.search.reading import Counts, Reading
from kb.search.spelling import by_sound
from kb.search.words import FOREIGN, FUNCTION, GENERAL, NUMBER, PAIR, QUESTION, START, TERM, TOPIC

# What a token counts for in each part of a rule. Only its own parts decide how common a token is.
_OWN = {"title": 0.39, "text": 0.13, "notes": 0.03, "questions": 0.065, "answers": 0.03, "asks": 0.045}
_CONTEXT = {"heading": 0.2, "neighbours": 0.012, "definitions": 0.07}
# Translations say the same in other words, and senses are the same in every language.
_TRANSLATED = {"title": 0.53, "text": 0.16, "notes": 0.15, "questions": 0.2, "asks": 0.14}
# What each kind of token counts for.
_KINDS = {TERM: 4.4, TOPIC: 3.0, GENERAL: 2.5, NUMBER: 1.7, FUNCTION: 1.0, QUESTION: 0.8, PAIR: 0.75}
_KINDS |= {START: 0.23, START * 2: 1.7}
_STEM = 6.8
# How soon more of the same token stops counting, and how much more a rare one says than a common one.
_SATURATION, _RARITY = 1.25, 0.9
# What a rule loses if a question lacks a sense that all its lines have, for each unit of strength.
_EXPECTED = 0.22
# What it loses if the question has none of the senses that go with its section.
_SECTIONS = {"setup": (0.3, "=setup =start"), "scoring": (0.55, "=end =score =worth")}
# What a rule gains from a question about a position: for having logic, figures, or being setup.
_LOGIC, _FIGURES, _SETUP = 0.4, 0.55, -0.9
_SENSES = (TERM, TOPIC, GENERAL, NUMBER, QUESTION)

# For each token its strength, then each rule that has it with the root of how much.
Postings = dict[str, list[int]]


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
        """Every list has an item for each rule, except `names` and `deeds`."""
        lang = best_language(lang, self.game.languages) or lang
        reading = self.reading(lang)
        others = [self.reading(other) for other in self.game.languages if other != lang]
        documents, postings = reading.book.documents, _postings(reading, others)
        return {
            "lexicon": reading.lexicon,
            "spellings": by_sound(_spellings(reading)),
            "names": reading.names,
            "deeds": [GENERAL + name for name in language(SHARED)["deeds"].split()],
            "postings": postings,
            "rarest": _strength("stem", 0, len(documents)),
            "taught": 2 * sum(bool(document.asks) for document in documents) > len(documents),
            "rules": [document.id for document in documents],
            "lines": ["|".join(map(" ".join, lines)) for lines in reading.lines],
            "expects": [_expects(at, [reading, *others], postings) for at in range(len(documents))],
            "positional": [self._positional(document) for document in documents],
            "faqs": [[name for name, _, _ in document.faqs] for document in documents],
            "tables": [[_table(reading, table) for table in document.tables] for document in documents],
            "only": [list(document.only) for document in documents],
        }

    def _positional(self, document: Document) -> int:
        logic, figures = bool(self.game.rules[document.id].entries), any(map(str.isdigit, document.text))
        return round(UNIT * (_LOGIC * logic + _FIGURES * figures + _SETUP * (document.section == "setup")))


def _spellings(reading: Reading) -> Iterator[str]:
    """What a mistyped word may have been meant for, likeliest first."""
    yield from (word for word, _ in reading.frequencies.most_common())
    yield from general_words(reading.book.lang)
    yield from (word for word in general_words(SHARED) if FOREIGN + word in reading.reader.senses)


def _postings(reading: Reading, others: list[Reading]) -> Postings:
    totals: dict[str, dict[int, float]] = defaultdict(dict)

    def add(counts: Counts, weight: float) -> None:
        for rule, own in enumerate(counts):
            for token, times in own.items():
                rules = totals[token]
                rules[rule] = rules.get(rule, 0) + weight * times

    for part, weight in _OWN.items():
        add(reading.parts[part], weight)
    spread = {token: len(rules) for token, rules in totals.items()}
    for part, weight in _CONTEXT.items():
        add(reading.parts[part], weight)
    for other in others:
        for part, weight in _TRANSLATED.items():
            add([_carried_over(own, spread) for own in other.parts[part]], weight / max(3, len(others)))
    count = len(reading.book.documents)
    return {
        token: [_strength(token, spread.get(token, 0), count), *_amounts(rules)]
        for token, rules in sorted(totals.items())
    }


def _carried_over(counts: dict[str, float], known: dict[str, int]) -> dict[str, float]:
    """What another language's words say in this one: their senses, and the pairs that this one has too."""
    return {t: times for t, times in counts.items() if t[0] in _SENSES or (t[0] == PAIR and t in known)}


def _strength(token: str, spread: int, rules: int) -> int:
    rarity = 1 + math.log(1 + (max(rules, 10) - spread + 0.5) / (max(spread, 1) + 0.5))
    kind = _KINDS.get(token[:2]) or _KINDS.get(token[0], _STEM)
    return round(UNIT * math.pow(rarity, _RARITY) * math.sqrt(kind))


def _amounts(rules: dict[int, float]) -> Iterator[int]:
    for rule, amount in sorted(rules.items()):
        yield rule
        yield max(1, round(UNIT * math.sqrt(amount / (1 + _SATURATION * amount))))


def _expects(rule: int, readings: list[Reading], postings: Postings) -> dict[str, int]:
    """What a rule loses when a question has none of some tokens, which have spaces between them."""
    lines = [line for reading in readings for line in reading.lines[rule]]
    having = Counter(key for line in lines for key in line if key[0] in _SENSES and key in postings)
    found = {
        key: _EXPECTED * (times / (len(lines) + 2)) ** 2 * postings[key][0] for key, times in having.items()
    }
    if section := _SECTIONS.get(readings[0].book.documents[rule].section):
        found[section[1]] = UNIT * section[0]
    return {tokens: round(loss) for tokens, loss in found.items() if loss >= 1}


def _table(reading: Reading, table: Table) -> dict[str, Any]:
    """A row that is an option's has the keys of its label."""
    labels = [" ".join(reading.keys(row.key)) if table.by_option else "" for row in table.rows]
    rows = [[row.low, row.high, label] for row, label in zip(table.rows, labels, strict=True)]
    return {"unit": TERM + (table.key_unit or ""), "rows": rows}
