"""Rankings in several languages and games, to one reply.

A game is not picked by a hair: those that are level all answer.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from kb.base.locale import best_language, user_language
from kb.search.ranking import MOST, Match, Ranking
from kb.search.replies import Found, Reply, Source
from kb.search.shelf import Shelf

# The share of the best game's standing from which another is level with it.
_LEVEL = 0.6
# In log-likelihood: a language this close to the likeliest is tried too, and one this far is ruled out.
_CLOSE, _FAR = 2.5, 8.0
# What a language gains by being the user's own, and for each unit of fit.
_OWN_LANGUAGE, _FIT = 0.7, 4.0


class Attempt(NamedTuple):
    """The question, read in one language against one game, to be shown in `lang`."""

    shelf: Shelf
    name: str
    read_in: str
    lang: str
    ranking: Ranking

    @property
    def unknown(self) -> int:
        """How many of the words this game does not have, as they were typed."""
        return sum(c.word.carries and not (c.known and c.typed == c.word.text) for c in self.ranking.clues)

    @property
    def standing(self) -> float:
        """A word that a game lacks says more against it than one that its best rule lacks."""
        return self.ranking.fit * 0.75**self.unknown


# The question read in one language, against each game.
Attempts = Callable[[str], list[Attempt]]


def in_chosen_language(
    lang: str, likely: Callable[[], dict[str, float]], attempts: Attempts
) -> list[Attempt]:
    """A question that has no answer in it, and is plainly in another, is read in that one."""
    tried = attempts(lang)
    if _answered(tried):
        return tried
    found = likely()
    other = max(found, key=lambda tag: found[tag])
    if found[other] > found[best_language(lang, found) or other] + _FAR and _answered(
        again := attempts(other)
    ):
        return again
    return tried


def in_likeliest_language(likely: dict[str, float], attempts: Attempts) -> list[Attempt]:
    if own := best_language(user_language() or "en", likely):
        likely = likely | {own: likely[own] + _OWN_LANGUAGE}
    ordered = sorted(likely, key=lambda lang: -likely[lang])
    behind = {lang: likely[ordered[0]] - likely[lang] for lang in ordered}
    close = {lang: attempts(lang) for lang in ordered[:2] if behind[lang] < _CLOSE}
    best = close[max(close, key=lambda lang: _FIT * max(a.ranking.fit for a in close[lang]) - behind[lang])]
    if any(clue.word.carries for attempt in best for clue in attempt.ranking.clues):
        return best
    # One language's function word may be another's game word, as "para" is money in Turkish.
    others = (attempts(lang) for lang in ordered if behind[lang] < _FAR)
    return next((tried for tried in others if _answered([a for a in tried if not a.unknown])), best)


def _answered(attempts: list[Attempt]) -> bool:
    return any(attempt.ranking.answered for attempt in attempts)


def reply(attempts: list[Attempt], variants: tuple[str, ...], favourite: str | None) -> Reply:
    ordered = sorted(attempts, key=lambda attempt: -attempt.standing)
    level = _level(ordered)
    if liked := [attempt for attempt in level if attempt.shelf.profile["id"] == favourite]:
        ordered = level = liked
    best = ordered[0]
    scored = [
        (best.ranking.confidence * a.standing / best.standing * a.ranking.share(match), a, match)
        for a in ordered
        for match in a.ranking.matches
    ]
    leading = [item for item in scored if item[1] in level and item[2] is item[1].ranking.matches[0]]
    others = sorted((item for item in scored if item not in leading), key=lambda item: -item[0])
    chosen = [_found(attempt, match, score, variants) for score, attempt, match in [*leading, *others][:MOST]]
    results = sorted(chosen, key=lambda found: -found.score)
    return Reply(best.shelf.served(best.lang), best.lang, results, chosen[: len(leading)])


def _level(ordered: list[Attempt]) -> list[Attempt]:
    """Those that answer, know the question's words as well as the best, and fit nearly as well."""
    best = ordered[0]
    if not best.ranking.answered:
        return []
    return [
        attempt
        for attempt in ordered
        if attempt.ranking.answered
        and attempt.unknown <= best.unknown
        and attempt.standing >= _LEVEL * best.standing
    ]


def _found(attempt: Attempt, match: Match, score: float, variants: tuple[str, ...]) -> Found:
    shelf, ranking, profile = attempt.shelf, attempt.ranking, attempt.shelf.profile
    served, counts, wanted = shelf.served(attempt.lang), profile["counts"], ranking.players
    players = wanted if wanted and counts and counts[0] <= wanted <= counts[1] else None
    source = Source(
        id=profile["id"],
        title=profile["titles"][served],
        name=attempt.name,
        variants=variants,
        counts=counts,
        players=players,
        unseated=wanted if counts and not players else None,
        path=os.path.join(shelf.folder, profile["files"][served]),
        clues=ranking.clues,
    )
    card = shelf.card(attempt.lang, match.rule, players)
    if attempt.read_in != attempt.lang:
        card = card._replace(lines=shelf.card(attempt.read_in, match.rule, None).lines)
    return Found(source, card, match, shelf.ranker(attempt.read_in).rows(ranking, match), score)
