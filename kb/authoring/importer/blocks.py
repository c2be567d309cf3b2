"""A book's content, whether it was written in Markdown or in HTML.

Text is a flat list of styled runs, so that a number or a run-in heading can be cut off the front
of a paragraph without unbalancing any markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from kb.base.locale import say

BOLD, ITALIC, STRUCK, CODE = "**", "*", "~~", "`"
# In a run, a newline is where the author wrapped a line, and this is where a line must end.
BREAK = "\v"

Kind = Literal["paragraph", "heading", "code", "comment", "list", "item", "quote", "table", "row", "cell"]


@dataclass(frozen=True)
class Place:
    file: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Notice:
    """Something that could not be carried over as it was."""

    place: Place
    phrase: str
    details: Mapping[str, object] = field(default_factory=dict)

    def message(self, lang: str) -> str:
        return say(lang, f"authoring.{self.phrase}", **self.details)


@dataclass(frozen=True)
class Run:
    """Words in one style. An image's words are its description."""

    text: str
    styles: frozenset[str] = frozenset()
    link: str = ""
    image: str = ""


@dataclass
class Block:
    """`number` is a heading's level, or the number of an ordered list or of its item.

    `anchors` are the names by which the book can link to it. `spans` are a cell's rows and columns.
    """

    kind: Kind
    place: Place
    runs: list[Run] = field(default_factory=list)
    children: list[Block] = field(default_factory=list)
    number: int | None = None
    anchors: list[str] = field(default_factory=list)
    spans: tuple[int, int] = (1, 1)

    @property
    def text(self) -> str:
        return plain(self.runs)


@dataclass
class Question:
    runs: list[Run]
    answer: list[Block]
    place: Place
    anchors: list[str] = field(default_factory=list)


@dataclass
class Part:
    """A stretch of the book: what is under a heading, or a rule found within that.

    `name` is an id that the author gave it.
    """

    place: Place
    title: str = ""
    number: str = ""
    blocks: list[Block] = field(default_factory=list)
    children: list[Part] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    is_heading: bool = False
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}".strip()


def figures(number: str) -> str:
    """A rule's number as the text would cite it: `Rule 4.2.` is `4.2`."""
    found = re.search(r"[\w.-]*[0-9][a-z]?", number)
    return found[0] if found else ""


def plain(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def cut(runs: Sequence[Run], start: int, end: int | None = None) -> list[Run]:
    """The runs for a stretch of their text. An image is never parted."""
    kept, at = [], 0
    for run in runs:
        if run.image and start <= at and (end is None or at < end):
            kept.append(run)
        elif not run.image and (
            text := run.text[max(0, start - at) : None if end is None else max(0, end - at)]
        ):
            kept.append(replace(run, text=text))
        at += len(run.text)
    return kept


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def words_in(blocks: Iterable[Block]) -> list[str]:
    """The words that a reader sees."""
    return [word for block in walk(blocks) if block.kind != "comment" for word in block.text.split()]


def has_content(blocks: Iterable[Block]) -> bool:
    shown = (run for block in walk(blocks) if block.kind != "comment" for run in block.runs)
    return any(run.image or run.text.strip() for run in shown)
