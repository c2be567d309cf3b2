"""Whether the best rule answers the question, or is only the nearest. A confident wrong answer is worst.

It is a logistic regression on a few signs. site/assets/ranking.js mirrors this file.
"""

from __future__ import annotations

from math import exp
from typing import Any, NamedTuple

from kb.search.clues import Clue, Questions
from kb.search.words import TOPIC

# The amount of a token from which a rule deals with it.
_DEALS_WITH = 6
_ENOUGH_WORDS = 5


class Signs(NamedTuple):
    # The best rule's points, against what such a question could get.
    fit: float
    # How far ahead of the last result it is.
    lead: float
    # How like the question its closest line is.
    alike: float
    # How many of the question's words it has.
    words: float
    # The question has a figure, as one about a real position does.
    figure: float
    # The rule lacks a deed that is asked about ("sell"), or a topic ("solo"); the whole book lacks the topic.
    no_deed: float
    no_topic: float
    nowhere: float
    # The book has `ask` lines, so a question that it covers should fit closely.
    taught: float


_START = -2.55
_WEIGHTS = Signs(3.05, 2.75, 2.35, 0.48, 1.65, -1.35, -1.85, -1.5, -2.45)
# The log-odds for a question that is one of the rule's lines, and for one with no word of the book's.
_SURE, _UNSURE = 3.0, -1.0


def word_signs(index: dict[str, Any], questions: Questions, clues: list[Clue], rule: int) -> dict[str, float]:
    """The signs that come from which of the question's words a rule has."""

    def has(token: str) -> bool:
        return questions.amounts(token).get(rule, 0) >= _DEALS_WITH

    carrying = [clue for clue in clues if clue.word.carries]
    lacking = [clue.word for clue in carrying if not any(map(has, clue.word.meanings))]
    return {
        "words": min(_ENOUGH_WORDS, len(carrying) - len(lacking)),
        "figure": any(clue.word.text.isdecimal() for clue in clues),
        "no_deed": any(token in index["deeds"] for word in lacking for token in word.meanings),
        "no_topic": any(token[0] == TOPIC and not has(token) for c in carrying for token in c.word.meanings),
        "nowhere": any(clue.word.key[0] == TOPIC and not clue.known for clue in carrying),
        "taught": index["taught"],
    }


def confidence(signs: Signs, identical: bool, lone: bool) -> float:
    """A `lone` word of the book's is a look-up, not a question: many rules may share it, and any will do."""
    odds = _START + sum(weight * sign for weight, sign in zip(_WEIGHTS, signs, strict=True))
    if identical:
        odds = max(odds, _SURE)
    elif lone and signs.words and not signs.no_topic:
        odds = max(odds, 0)
    elif not signs.words:
        odds = min(odds, _UNSURE)
    return 1 / (1 + exp(-odds))
