"""Rendered words. Every figure has been worked out; only the layout is left to whoever shows them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Amount:
    """A figure with its unit. If it varies and no count was chosen, `by_players` has each count's."""

    text: str
    by_players: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Row:
    """Keys from `low` to `high`; an option's key is its position. `key` says them in words."""

    low: int
    high: int
    key: str
    amount: Amount


@dataclass(frozen=True)
class Table:
    """`heads` name the two columns, where they have units. `key_unit` and `unit` are glossary ids."""

    rows: tuple[Row, ...]
    heads: tuple[str, str]
    by_option: bool
    key_unit: str | None
    unit: str | None

    @property
    def between(self) -> str:
        """What parts its rows within a line."""
        return "; " if any(", " in row.amount.text for row in self.rows) else ", "

    @property
    def text(self) -> str:
        return self.between.join(f"{row.key}: {row.amount.text}" for row in self.rows)


@dataclass(frozen=True)
class Mention:
    """A link to a glossary term, a rule or a section; or an image, whose target is its path on disk."""

    kind: Literal["term", "rule", "image"]
    target: str
    label: tuple[str | Amount | Table, ...]


Piece = str | Amount | Table | Mention


@dataclass(frozen=True)
class Passage:
    """Its strings are Markdown: `kb.prose.markup` makes text or HTML of it.

    `lang` is the language that it is really in, and `variant` the house rule that wrote it.
    """

    lang: str
    pieces: tuple[Piece, ...]
    stale: bool = False
    variant: str | None = None


@dataclass(frozen=True)
class Remark:
    """`kind` is `corrected`, `added`, `open` or `mistake`."""

    kind: str
    words: Passage


@dataclass(frozen=True)
class Question:
    id: str
    question: Passage
    answer: Passage


@dataclass(frozen=True)
class RulePage:
    """`only` lists the player counts that it is for, if it is not for all. It `applies` at the chosen one.

    `variant` added it, if any did, and `changed_by` has every house rule that touched it.
    """

    id: str
    title: str
    section: str
    words: tuple[Passage, ...]
    remarks: tuple[Remark, ...]
    faqs: tuple[Question, ...]
    sources: tuple[str, ...]
    only: tuple[int, ...]
    applies: bool
    variant: str | None
    changed_by: tuple[str, ...]
    # The language of its words, or of its title if it has none.
    lang: str

    @property
    def lead(self) -> tuple[Passage, ...]:
        """Its words, or if it has none its `open` notes."""
        return self.words or tuple(remark.words for remark in self.remarks if remark.kind == "open")


@dataclass(frozen=True)
class SectionPage:
    """Rules before the first heading are in a section with no id and no title."""

    id: str
    title: str
    words: Passage | None
    rules: tuple[RulePage, ...]


@dataclass(frozen=True)
class TermPage:
    id: str
    name: str
    forms: tuple[str, ...]
    synonyms: tuple[str, ...]
    definition: Passage | None
