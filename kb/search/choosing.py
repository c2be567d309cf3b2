"""Several games' rankings to one reply. A game is not picked by a hair: those that are level all answer."""

from __future__ import annotations

import os
from typing import NamedTuple

from kb.search.ranking import MOST, Match, Ranking
from kb.search.replies import Found, Reply, Source
from kb.search.shelf import Shelf

# The share of the best game's standing from which another is level with it.
_LEVEL = 0.6


class Attempt(NamedTuple):
    """The question, read in one language against one game, to be shown in `lang`."""

    shelf: Shelf
    name: str
    read_in: str
    lang: str
    ranking: Ranking

    @property
    def unknown(self) -> set[int]:
        """The positions, from the end, of the words that this game does not have as they were typed."""
        clues = reversed(self.ranking.clues)
        return {
            at for at, c in enumerate(clues) if c.word.carries and not (c.known and c.typed == c.word.text)
        }

    @property
    def standing(self) -> float:
        """A word that a game lacks says more against it than one that its best rule lacks."""
        return self.ranking.fit * 0.75 ** len(self.unknown)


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
        and len(attempt.unknown) <= len(best.unknown)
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
