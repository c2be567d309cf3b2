"""The typed results of a game's methods. Every rule is named by its id."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Rule:
    """`text` is plain, and `lang` is the language that it is really in."""

    id: str
    title: str
    text: str
    lang: str


@dataclass(frozen=True)
class Reason:
    """What one clause has to say. `kind` is its keyword, and `value` what it adds or shows."""

    kind: str
    rule: str
    title: str
    text: str
    value: Any = None


@dataclass(frozen=True)
class Verdict:
    """`ok` is None when nothing is broken but a rule is open. Only an allowed move is true."""

    ok: bool | None
    broken: list[str]
    open: list[str]
    reasons: list[Reason]
    assumed: Mapping[str, Any]

    def __bool__(self) -> bool:
        return self.ok is True


@dataclass(frozen=True)
class Tally:
    """If a rule is `open`, `value` is only the subtotal of the known parts."""

    value: int
    parts: Mapping[str, int]
    open: list[str]
    reasons: list[Reason]


@dataclass(frozen=True)
class Row(Tally):
    """One player's tally. `rank` is None on a sheet that is unranked or open."""

    name: str | None
    rank: int | None


@dataclass(frozen=True)
class Scores:
    """The rows are in the order given."""

    rows: list[Row]


@dataclass(frozen=True)
class Value:
    """`value` is None where a rule is `open`."""

    value: Any
    open: list[str]
