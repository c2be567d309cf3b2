"""Questions, as programs ask them. What has been opened is kept, so only the first question is slow."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kb.api.paths import Path, names_of
from kb.base.library import Library
from kb.search.desk import Desk, Request

_desk = lru_cache(maxsize=8)(Desk)
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Hit:
    """A rule. Its `text` leads with the table row or the FAQ entry asked about, whose id is `faq`.

    Each of its `notes` has a `kind` and a `text`. `house_rules` has the id of each that touched it.
    """

    game: str
    rule: str
    title: str
    text: str
    score: float
    faq: str | None
    notes: list[dict[str, str]]
    sources: list[str]
    house_rules: list[str]


@dataclass(frozen=True)
class Answer:
    """Up to five rules, best first. If it is not `answered` they are only the nearest.

    `games` has the id of the game that answers, or of several if the question fits them equally.
    """

    answered: bool
    lang: str
    results: list[Hit]
    games: list[str]


def ask(
    question: str,
    *,
    game: Path | None = None,
    lang: str | None = None,
    players: int | None = None,
    variants: Iterable[Path] | Path = (),
    rulesets: Path | None = None,
) -> Answer:
    """The rules that answer a question. The game and the language are worked out if they are not given."""
    request = Request(None if game is None else os.fspath(game), lang, players, tuple(names_of(variants)))
    with _one_at_a_time:
        line = _desk(Library(rulesets).own).ask(question, request).as_json()
    return Answer(line["answered"], line["lang"], [Hit(**hit) for hit in line["results"]], line["games"])
