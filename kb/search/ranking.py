"""Which rules of one index fit a question, and whether the best fits well enough to answer.

The rules with most evidence make a shortlist. Those gain by how like the question their titles and
`ask` lines are, and lose for what those lines nearly always say and the question does not.
site/assets/ranking.js mirrors this file, with its sums in the same order.
"""

from __future__ import annotations

from math import sqrt
from typing import Any, NamedTuple

from kb.search.clues import UNIT, Clue, Questions
from kb.search.doubt import Signs, confidence, word_signs
from kb.search.numbers import Row, player_count, rows_meant

MOST = 5
_SHORTLIST = 12
# Points for likeness to the title, to the closest line and to the next, and for being one of them.
_TITLE, _LINE, _NEXT_LINE, _SAME = 0.8, 3.2, 1.8, 20.0
_IDENTICAL = 0.999
# A longer question has more evidence, so what is added to it grows a little too.
_USUAL_WEIGHT = 20
# What is left to a rule that does not apply at this player count.
_OTHER_COUNT = 0.85
# The likeness from which a FAQ entry leads its rule.
_FAQ = 0.3


class Match(NamedTuple):
    """`rule` is a position in the index. `line` is that of its closest line, which is so `alike`."""

    rule: int
    points: float
    line: int
    alike: float
    faq: str | None


class Ranking(NamedTuple):
    """`players` is the count that the question names, or else the one given.

    `fit` is the best rule's points against what such a question could get, so it compares across games.
    """

    clues: list[Clue]
    matches: list[Match]
    players: int | None
    fit: float = 0.0
    confidence: float = 0.0

    @property
    def answered(self) -> bool:
        return self.confidence >= 0.5

    def share(self, match: Match) -> float:
        return match.points / self.matches[0].points


class Ranker:
    def __init__(self, index: dict[str, Any]) -> None:
        self.index = index
        self._questions = Questions(index)
        self._lines: dict[int, list[dict[str, int]]] = {}

    def rank(self, question: str, players: int | None = None) -> Ranking:
        clues = self._questions.clues(question)
        players = player_count([clue.word for clue in clues], self.index["lexicon"]) or players
        points: dict[int, float] = {}
        for clue in clues:
            for rule, evidence in clue.evidence.items():
                points[rule] = points.get(rule, 0) + evidence
        shortlist = sorted(points, key=lambda rule: (-points[rule], rule))[:_SHORTLIST]
        matches = [self._match(rule, points[rule], clues, players) for rule in shortlist]
        matches = sorted(matches, key=lambda match: -match.points)[:MOST]
        if not matches:
            return Ranking(clues, matches, players)
        signs = self._signs(clues, matches)
        lone = len(clues) == 1 and clues[0].typed == clues[0].word.text
        sure = confidence(signs, matches[0].alike > _IDENTICAL, lone)
        return Ranking(clues, matches, players, signs.fit, sure)

    def rows(self, ranking: Ranking, match: Match) -> list[Row]:
        words = [clue.word for clue in ranking.clues]
        return rows_meant(words, self.index["tables"][match.rule], ranking.players)

    def _signs(self, clues: list[Clue], matches: list[Match]) -> Signs:
        best, rarest = matches[0], self.index["rarest"] / UNIT
        said = sum(clue.weight for clue in clues if clue.word.carries) or rarest
        return Signs(
            fit=_earned(best) / sqrt(said * rarest),
            lead=max(0, 1 - _earned(matches[-1]) / _earned(best)) if matches[1:] else 0.5,
            alike=best.alike,
            **word_signs(self.index, self._questions, clues, best.rule),
        )

    def _match(self, rule: int, evidence: float, clues: list[Clue], players: int | None) -> Match:
        alike = [_likeness(line, clues) for line in self._lines_of(rule)]
        first, second, *_ = sorted([*alike[1:], 0, 0], reverse=True)
        change = _TITLE * sqrt(alike[0]) + _LINE * first * first + _NEXT_LINE * second
        change += self._leaning(rule, clues, players) / UNIT
        length = sqrt(sqrt(sum(clue.weight for clue in clues) / _USUAL_WEIGHT))
        points = max(evidence + length * change, evidence / 2)
        only, closest = self.index["only"][rule], max(alike)
        if players and only and players not in only:
            points *= _OTHER_COUNT
        points += _SAME if closest > _IDENTICAL else 0
        return Match(rule, points, alike.index(closest), closest, _faq(self.index["faqs"][rule], alike))

    def _leaning(self, rule: int, clues: list[Clue], players: int | None) -> int:
        """What a rule gains from a question about a position, less what it expects and does not find."""
        meanings = {token for clue in clues for token in clue.word.meanings}
        expects: dict[str, int] = self.index["expects"][rule]
        lost = sum(loss for tokens, loss in expects.items() if meanings.isdisjoint(tokens.split()))
        position = any(clue.word.text.isdecimal() and clue.word.text != str(players) for clue in clues)
        return (self.index["positional"][rule] if position else 0) - lost

    def _lines_of(self, rule: int) -> list[dict[str, int]]:
        """The keys of its title, its FAQ entries' questions and its `ask` lines, each with its strength."""
        if rule not in self._lines:
            lines = (line.split() for line in self.index["lines"][rule].split("|"))
            postings = self.index["postings"]
            self._lines[rule] = [{key: postings[key][0] for key in line if key in postings} for line in lines]
        return self._lines[rule]


def _faq(faqs: list[str], alike: list[float]) -> str | None:
    """The entry that is most like the question, unless the title or an `ask` line is much more so."""
    asked = alike[1 : 1 + len(faqs)]
    fits = asked and max(asked) >= max(_FAQ, alike[0], max(alike) / 2)
    return faqs[asked.index(max(asked))] if fits else None


def _earned(match: Match) -> float:
    return match.points - (_SAME if match.alike > _IDENTICAL else 0)


def _likeness(line: dict[str, int], clues: list[Clue]) -> float:
    """How much of a line the question has, times how much of the question the line has."""
    shared: set[str] = set()
    found = total = 0.0
    for clue in clues:
        total += clue.weight
        if keys := line.keys() & clue.word.meanings:
            shared |= keys
            found += clue.weight
    return sum(line[key] for key in shared) / sum(line.values()) * found / total if shared else 0
