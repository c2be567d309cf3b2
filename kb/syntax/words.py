"""Finds the placeholders and links in words. All else stays Markdown, for `kb.prose` to render."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from kb.base.diagnostics import Diagnostic, Refusal, Span
from kb.syntax.tree import Link, Placeholder, Words

_LABEL = r"(?:[^\[\]{}\\]|\\.|\{[^{}\n]{0,500}\}){0,500}+"
_ID = r"[A-Za-z0-9][\w-]{0,199}"
_MARKUP = re.compile(
    rf"""\\.
    | (?P<ticks>`++)
    | (?P<brace>\{{)
    | !\[(?P<alt>{_LABEL})\]\((?P<image><[^<>\n]{{1,500}}>|[^\s()]{{1,500}})(?:\s+"[^"\n]{{0,500}}")?\)
    | \[(?P<label>{_LABEL})\](?:\[(?P<term>{_ID})\]|\(\#(?P<rule>[^\s()]{{1,200}})\))
    | \[(?P<bare>(?=[A-Za-z]){_ID})\](?![(\[])
    """,
    re.VERBOSE | re.DOTALL,
)


def plain_words(quoted: str, span: Span) -> Words:
    """A title or a label: no placeholders, no Markdown."""
    text = re.sub(r'\\([\\"“”{}\[\]])', r"\1", quoted).strip()
    return Words(span, text, (text,))


class WordsReader:
    """Reads one passage. Each of its lines comes with the place where its text starts."""

    def __init__(
        self,
        lines: list[tuple[str, Span]],
        parse_placeholder: Callable[[str, Span], Any],
        problems: list[Diagnostic],
    ) -> None:
        self._lines = lines
        self._text = "\n".join(text for text, _ in lines)
        self._starts = [0, *accumulate(len(text) + 1 for text, _ in lines)]
        self._parse_placeholder = parse_placeholder
        self._problems = problems
        self._unclosed_ticks: set[str] = set()

    def read(self) -> Words:
        span = self._span(0, len(self._lines[0][0]))
        return Words(span, self._text, tuple(self._pieces(0, len(self._text))))

    def _span(self, start: int, end: int) -> Span:
        line = bisect_right(self._starts, start) - 1
        first = self._lines[line][1]
        return Span(
            first.file, first.line, first.column + start - self._starts[line], end - start, first.text
        )

    def _pieces(self, start: int, end: int) -> list[str | Placeholder | Link]:
        pieces: list[str | Placeholder | Link] = []
        at = start
        while found := _MARKUP.search(self._text, at, end):
            at = found.end()
            piece: Placeholder | Link | None = None
            if found["ticks"]:
                at = self._after_code(found["ticks"], at, end)
            elif found["brace"]:
                piece, at = self._placeholder(found.start(), end)
            elif found.lastgroup:
                piece = self._link(found)
            if piece:
                pieces += [self._text[start : found.start()], piece]
                start = at
        return [piece for piece in (*pieces, self._text[start:end]) if piece]

    def _after_code(self, ticks: str, at: int, end: int) -> int:
        """Braces and brackets in a code span are only words."""
        if ticks not in self._unclosed_ticks:
            if closing := re.compile(f"(?<!`){ticks}(?!`)").search(self._text, at, end):
                return closing.end()
            self._unclosed_ticks.add(ticks)
        return at

    def _placeholder(self, start: int, end: int) -> tuple[Placeholder | None, int]:
        depth = 0
        for mark in re.compile(r"[{}\n]|$").finditer(self._text, start, end):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if depth == 0 or mark[0] in "\n":
                break
        span = self._span(start, mark.end())
        try:
            if depth:
                hint = "Close it on the same line. For a plain brace, write \\{."
                raise Refusal("syntax", "This placeholder is never closed.", span, hint)
            source = self._text[start + 1 : mark.start()]
            expr, terms = self._parse_placeholder(source, span)
        except Refusal as refusal:
            self._problems.append(refusal.problem)
            return None, mark.end()
        written = source[: terms[0].span.column - span.column - 1] if terms else source
        return Placeholder(span, expr, terms, written.strip()), mark.end()

    def _link(self, found: re.Match[str]) -> Link:
        span = self._span(*found.span())
        if found["bare"]:
            return Link(span, "term", found["bare"], None)
        if found["image"]:
            return Link(span, "image", found["image"].strip("<>"), (found["alt"],))
        label = tuple(piece for piece in self._pieces(*found.span("label")) if not isinstance(piece, Link))
        return Link(span, "term" if found["term"] else "rule", found["term"] or found["rule"], label)
