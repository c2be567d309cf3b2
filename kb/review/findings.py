"""What a review yields. It is data: the terminal and JSON each render it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kb.base.diagnostics import Diagnostic
from kb.model.game import Clause, Entry, Game
from kb.review.targets import Target

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Witness:
    """A position: an entry's name and its input, as `ludex eval` reads them."""

    name: str
    input: Json


@dataclass(frozen=True)
class Finding:
    """It arises in `entry`, through `clauses` and the values in `names`: `blame` follows those."""

    problem: Diagnostic
    witness: Witness | None = None
    entry: Entry | None = None
    clauses: tuple[Clause, ...] = ()
    names: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Difference:
    """A position whose result a house rule changes, through `rule` or else through a field's bounds.

    The results are `ludex eval`'s lines. Where the standard game refuses only a field that it lacks,
    `without` is its line for the rest. `shown` has what the rule's `show` clauses say, before and after.
    """

    rule: str | None
    witness: Witness
    before: Json
    after: Json
    without: Json | None = None
    shown: tuple[str, str] | None = None


@dataclass(frozen=True)
class Rewording:
    """The paragraphs that differ. `id` is a rule's, or None for other words."""

    id: str | None
    title: str
    before: str
    after: str
    dropped: bool = False


@dataclass(frozen=True)
class Review:
    """One target's results. `game` is None if it does not compile, and `base` is it without house rules.

    `same` names the rules whose logic was rewritten, and is proved to give the same results. If it
    has `inherited` findings, they were reported for an earlier target and are left out.
    """

    target: Target
    findings: tuple[Finding, ...]
    game: Game | None = None
    base: Game | None = None
    rewordings: tuple[Rewording, ...] = ()
    differences: tuple[Difference, ...] = ()
    same: tuple[str, ...] = ()
    inherited: bool = False
