"""Assembles blocks from tags and text.

Markdown's tokens and raw HTML both arrive as tags, so a table or a heading is the same in either.
HTML as people write it is forgiven: a missing parent is supplied, and a raw tag never closes
what Markdown opened.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from kb.authoring.importer.blocks import BOLD, BREAK, CODE, ITALIC, STRUCK, Block, Kind, Place, Run
from kb.base import limits
from kb.base.errors import InputError
from kb.base.text import printable

_CONTAINERS: dict[str, Kind] = {
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("td", "th"), "cell"),
    "li": "item",
    "blockquote": "quote",
    "table": "table",
    "tr": "row",
}
_PARENTS = {"item": "ul", "row": "table", "cell": "tr"}
_STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn"), ITALIC),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), CODE),
}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Each is a line in bold, which says what follows.
_CAPTIONS = ("summary", "dt")
_BOUNDARIES = "p div hr dl dd details section article aside header footer main nav center figure figcaption"
_WRAPPERS = "caption thead tbody tfoot colgroup col html head body title meta link"
BLOCK_TAGS = frozenset([*_CONTAINERS, *_HEADINGS, *_CAPTIONS, *f"{_BOUNDARIES} {_WRAPPERS}".split()])
_UNSTYLED = "a img br span font u ins mark small big sub sup abbr q var time label wbr picture source input"
INLINE_TAGS = frozenset([*_STYLES, *_UNSTYLED.split()])


@dataclass
class _Open:
    block: Block
    raw: bool


class Builder:
    """`place` is where the tags and text that follow stand in the book."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self._stack = [_Open(Block("quote", place), raw=False)]
        self._leaf: Block | None = None
        self._styles: Counter[str] = Counter()
        self._link = ""
        self._anchors: list[str] = []

    @property
    def in_line(self) -> bool:
        """Whether a heading, a caption or a cell is open, where `1.` or `-` starts no list."""
        return self._leaf is not None or self._stack[-1].block.kind == "cell"

    def finish(self) -> list[Block]:
        if self._anchors:
            self.literal("comment", "")
        return self._stack[0].block.children

    def open(self, tag: str, attributes: Mapping[str, str], raw: bool) -> None:
        if tag in BLOCK_TAGS:
            self.end_line()
        if tag in _CONTAINERS:
            self._open_container(tag, attributes, raw)
        elif tag in _HEADINGS:
            self._leaf = self._add(Block("heading", self.place, number=int(tag[1])))
        elif tag in _CAPTIONS:
            self._leaf = self._add(Block("paragraph", self.place))
            self._styles[BOLD] += 1
        elif tag in _STYLES:
            self._styles[_STYLES[tag]] += 1
        elif tag == "a":
            self._link = attributes.get("href", "")
        elif tag == "br":
            self._append(Run(BREAK))
        elif tag == "img":
            words = " ".join(printable(attributes.get("alt", "")).split())
            self._append(Run(words, image=attributes.get("src", "")))
        elif tag == "sup":
            self.text("^")
        if anchor := attributes.get("id") or (tag == "a" and attributes.get("name")):
            (self._leaf.anchors if self._leaf else self._anchors).append(anchor)

    def close(self, tag: str, raw: bool) -> None:
        if tag in BLOCK_TAGS:
            self.end_line()
        if tag in _CONTAINERS:
            if (at := self._innermost(_CONTAINERS[tag], raw)) and self._stack[at].raw == raw:
                del self._stack[at:]
        elif tag in _STYLES:
            self._styles -= Counter([_STYLES[tag]])
        elif tag == "a":
            self._link = ""

    def text(self, text: str) -> None:
        words = printable(re.sub(r"[^\S\n]+", " ", text))
        if self._leaf or words.strip():
            self._append(Run(words, frozenset(+self._styles), self._link))

    def literal(self, kind: Kind, text: str) -> None:
        """Code or a comment. A comment does not end the paragraph that it is in."""
        if kind == "code":
            self.end_line()
        self._add(Block(kind, self.place, [Run(printable(text))]))

    def end_line(self) -> None:
        """Styles and links that were never closed end here too."""
        self._leaf, self._link = None, ""
        self._styles.clear()

    def _append(self, run: Run) -> None:
        if self._leaf is None:
            self._leaf = self._add(Block("paragraph", self.place))
        self._leaf.runs.append(run)

    def _add(self, block: Block) -> Block:
        """What strays into a list joins its last item, and what strays into a table goes before it."""
        at = len(self._stack) - 1
        siblings = self._stack[at].block.children
        if block.kind not in _PARENTS:
            block.anchors, self._anchors = self._anchors, []
            while self._stack[at].block.kind in ("table", "row"):
                at -= 1
            holder = self._stack[at].block
            if holder.kind == "list" and not holder.children:
                holder.children.append(Block("item", self.place, number=holder.number))
            siblings = holder.children[-1].children if holder.kind == "list" else holder.children
        siblings.insert(len(siblings) - (at < len(self._stack) - 1), block)
        return block

    def _innermost(self, kind: Kind, raw: bool) -> int:
        """Where the nearest open block of this kind is, or 0. Raw tags see only as far as Markdown's."""
        for at in range(len(self._stack) - 1, 0, -1):
            entry = self._stack[at]
            if entry.block.kind == kind and (raw or not entry.raw):
                return at
            if raw and not entry.raw:
                break
        return 0

    def _open_container(self, tag: str, attributes: Mapping[str, str], raw: bool) -> None:
        kind = _CONTAINERS[tag]
        if parent := _PARENTS.get(kind):
            if at := self._innermost(_CONTAINERS[parent], raw):
                del self._stack[at + 1 :]
            else:
                self._open_container(parent, {}, raw)
        if len(self._stack) > limits.BRACKETS:
            raise InputError("authoring.too_deep", place=self.place, limit=limits.BRACKETS // 2)
        block, holder = Block(kind, self.place), self._stack[-1].block
        if tag == "ol":
            block.number = _count(attributes, "start", 0, 99_999_999)
        elif kind == "item" and holder.number is not None:
            following = (holder.children[-1].number or 0) + 1 if holder.children else holder.number
            block.number = max(following, _count(attributes, "value", 0, 99_999_999, 0))
        elif kind == "cell":
            block.spans = (_count(attributes, "rowspan", 1, 30), _count(attributes, "colspan", 1, 30))
        self._stack.append(_Open(self._add(block), raw))


def _count(attributes: Mapping[str, str], name: str, low: int, high: int, default: int = 1) -> int:
    given = attributes.get(name, "")
    return min(high, max(low, int(given))) if re.fullmatch(r"[0-9]{1,9}", given) else default
