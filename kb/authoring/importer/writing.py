"""Writes blocks as the words of a rules file.

Whatever was text in the book is escaped, so that it reads as text again: a brace is no
placeholder, a bracket no glossary link, and a line that starts with a number no list.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt

from kb.authoring.importer.blocks import BOLD, BREAK, CODE, ITALIC, STRUCK, Block, Place, Run, plain, walk

_MARKUP = re.compile(r"[\\`*\[\]{}]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w+;)|<(?=[^\s<>]*[:@])|!$")
_STARTS_BLOCK = re.compile(r"^(?:([0-9]+)(?=[.)](?:\s|$))|(?=[#>+=|:~-]))", re.MULTILINE)
# The rulebook shows lists no deeper than this, and takes no longer a link's words.
_DEEPEST, _LONGEST_LABEL = 8, 450
_LONGEST_LINE = 5_000
# Repeating the cells of a table must not make a small book a huge one.
_WIDEST, _LONGEST_REPEAT = 50, 200
# What stands for a link or an image while emphasis is checked, as it does in `kb.prose.markup`.
_MARK = "\ue000"

Resolve = Callable[[Sequence[Run], Place], list[Run]]


class Writer:
    def __init__(self, resolve: Resolve) -> None:
        self._resolve = resolve

    def lines(self, blocks: Sequence[Block], depth: int = 0, tight: bool = False) -> list[str]:
        found: list[str] = []
        last = None
        for block in blocks:
            other = last is not None and last.kind == "list" and not _was_other(found)
            if lines := self._block(block, depth, other):
                follows = tight and block.kind == "list" and block.number in (None, 1) and last is blocks[0]
                found += lines if not found or (follows and blocks[0].kind == "paragraph") else ["", *lines]
                last = block
        return found

    def line(self, runs: Sequence[Run], place: Place) -> str:
        """Runs that must stay on one line."""
        flat = [replace(run, text=re.sub("[\n\v]", " ", run.text)) for run in runs]
        return _inline(self._resolve(flat, place))

    def _block(self, block: Block, depth: int, other_mark: bool) -> list[str]:
        if block.kind == "comment":
            return []
        if block.kind == "paragraph":
            return _paragraph(_inline(self._resolve(block.runs, block.place)))
        if block.kind == "code":
            fence = "`" * max(3, _longest_ticks(block.text) + 1)
            return [fence, *block.text.split("\n"), fence] if block.text.strip() else []
        if block.kind == "table":
            return self._table(block)
        if block.kind == "list" and depth < _DEEPEST:
            return self._list(block, depth + 1, other_mark)
        if block.kind == "quote" and depth < _DEEPEST:
            return [f"> {line}".rstrip() for line in self.lines(block.children, depth + 1)]
        return self.lines(block.children, depth)

    def _list(self, block: Block, depth: int, other_mark: bool) -> list[str]:
        """A list that follows another takes the other mark, or Markdown would join them."""
        found = []
        for item in block.children:
            mark = "-+"[other_mark] if item.number is None else f"{item.number}{'.)'[other_mark]}"
            first, *rest = self.lines(item.children, depth, tight=True) or [""]
            if first or item.number is not None:
                found += [f"{mark} {first}", *(line and " " * (len(mark) + 1) + line for line in rest)]
        return found

    def _table(self, table: Block) -> list[str]:
        rows = [[cell.replace("|", "\\|") for cell in row] for row in self._cells(table)]
        width = max(map(len, rows), default=0)
        if not any(cell for row in rows for cell in row):
            return []
        rows = [[*rows[0], *[""] * (width - len(rows[0]))], ["---"] * width, *rows[1:]]
        return [f"| {' | '.join(row)} |" for row in rows]

    def _cells(self, table: Block) -> Iterator[list[str]]:
        """A cell that spans rows or columns is repeated in each, so that every row reads rightly alone."""
        spanning: dict[int, tuple[int, str]] = {}
        for at, row in enumerate(table.children):
            cells = {column: text for column, (until, text) in spanning.items() if until > at}
            column = 0
            for cell in row.children:
                text = self._cell(cell)
                rows, columns = cell.spans if column < _WIDEST else (1, 1)
                for _ in range(columns):
                    while column in cells:
                        column += 1
                    cells[column] = text
                    text = text if len(text) <= _LONGEST_REPEAT else "…"
                    if rows > 1:
                        spanning[column] = (at + rows, text)
            if cells:
                yield [cells.get(column, "") for column in range(max(cells) + 1)]

    def _cell(self, cell: Block) -> str:
        inner = (block for block in walk([cell]) if block.kind != "comment")
        return self.line([run for block in inner for run in (*block.runs, Run(" "))], cell.place)


def _was_other(lines: list[str]) -> bool:
    """Whether the list that ends these lines has the other mark."""
    last = next(line for line in reversed(lines) if line[:1].strip())
    return re.match(r"\+|[0-9]+\)", last) is not None


def as_question(line: str) -> str:
    return '"' + _STARTS_BLOCK.sub(r"\1\\", line).replace('"', '\\"') + '"'


def _paragraph(text: str) -> list[str]:
    lines = []
    for line in text.replace(BREAK, "\\\n").split("\n") if text else ():
        is_long = len(line) > _LONGEST_LINE
        lines += (
            textwrap.wrap(line, 100, break_long_words=False, break_on_hyphens=False) if is_long else [line]
        )
    return [_STARTS_BLOCK.sub(r"\1\\", line) for line in lines]


def _inline(runs: Sequence[Run]) -> str:
    """Emphasis that Markdown would not read as such, as in `**a.**b`, is left out."""
    joined = _joined(runs)
    if any(run.styles - {CODE} for run in joined) and not _reads_back(joined):
        # Struck-out words keep their marks even if those show, or they would read as rules.
        joined = _joined([replace(run, styles=run.styles & {CODE, STRUCK}) for run in joined])
    return _tidy(_styled(joined, (BOLD, ITALIC, STRUCK), _run))


def _tidy(text: str) -> str:
    return re.sub(
        r"\s+", lambda gap: next(end for end in (BREAK, "\n", " ") if end in gap[0] + " "), text.strip()
    )


def _joined(runs: Sequence[Run]) -> list[Run]:
    """Neighbours in one style as one run. A link's words have one style, since they are never markup."""
    found = []
    for (link, styles, image), group in groupby(
        (run for run in runs if run.text or run.image),
        key=lambda run: (run.link, None if run.link else run.styles, run.image),
    ):
        members = list(group)
        shared = frozenset.intersection(*(run.styles for run in members)) - {CODE}
        found += members if image else [Run(plain(members), shared if styles is None else styles, link)]
    return found


def _styled(runs: Sequence[Run], styles: Sequence[str], write: Callable[[Run], str]) -> str:
    if not styles:
        return "".join(map(write, runs))
    found = []
    for is_styled, group in groupby(runs, key=lambda run: styles[0] in run.styles):
        text = _styled(list(group), styles[1:], write)
        found.append(_around(text, styles[0], styles[0]) if is_styled else text)
    return "".join(found)


def _around(text: str, before: str, after: str) -> str:
    """With the space at either end left outside."""
    inner = text.strip()
    return text.replace(inner, f"{before}{inner}{after}", 1) if inner else text


def _run(run: Run) -> str:
    text = _MARKUP.sub(r"\\\g<0>", run.text)
    if run.image:
        is_long = len(text) > _LONGEST_LABEL
        return f"![]({run.image}) {text}" if is_long else f"![{text}]({run.image})"
    if run.link and len(text) <= _LONGEST_LABEL:
        label = re.sub(r"\s", " ", text)
        return (
            f"<{run.link}>"
            if run.text == run.link and ":" in run.link
            else _around(label, "[", f"]({run.link})")
        )
    if CODE in run.styles:
        code, ticks = re.sub(r"\s", " ", run.text), "`" * (_longest_ticks(run.text) + 1)
        pad = " " * (len(ticks) > 1)
        return _around(code, ticks + pad, pad + ticks)
    return text


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def _reads_back(runs: Sequence[Run]) -> bool:
    """Whether no mark of emphasis would be left showing."""
    marked = [Run(_MARK, run.styles) if run.image or run.link.startswith("#") else run for run in runs]
    tokens = _markdown().parseInline(_tidy(_styled(marked, (BOLD, ITALIC, STRUCK), _run)))[0].children or []
    shown = "".join(token.content for token in tokens)
    return "".join(shown.split()) == "".join(plain(marked).split())
