"""What a review yields. It is data: the terminal and JSON each render it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kb.base.diagnostics import Diagnostic
from kb.model.game import Game
from kb.review.targets import Target

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Witness:
    """A position: an entry's name and its input, as `ludex eval` reads them."""

    name: str
    input: Json


@dataclass(frozen=True)
class Finding:
    problem: Diagnostic
    witness: Witness | None = None


@dataclass(frozen=True)
class Difference:
    """A position whose result a house rule changes, through `rule`. The results are `ludex eval`'s lines."""

    rule: str
    witness: Witness
    before: Json
    after: Json


@dataclass(frozen=True)
class Rewording:
    """A rule's words. One that is added has none before, and one that is dropped none after."""

    rule: str
    title: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Review:
    """One target's results. `game` is None if it does not compile, and `base` is it without house rules.

    `same` names the rules whose logic was rewritten, and is proved to give the same results.
    """

    target: Target
    findings: tuple[Finding, ...]
    game: Game | None = None
    base: Game | None = None
    rewordings: tuple[Rewording, ...] = ()
    differences: tuple[Difference, ...] = ()
    same: tuple[str, ...] = ()
