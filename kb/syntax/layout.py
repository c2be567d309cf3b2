"""A file's logical lines, nested by indentation.

Lark's own indenter stops at the first fault and cannot tell words from code, so this is done
here, and the grammar sees one logical line at a time.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from kb.base import limits
from kb.base.diagnostics import Diagnostic, Span

_INDENT = re.compile(r"[\s\ufeff\u200b]*")
_NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*"?|“(?:[^”"\\]|\\.)*[”"]?|[„”](?:[^“”\\]|\\.)*[“”]?|#.*')
_BRACKET = re.compile(r"[()\[\]{}]")
_NEW_STATEMENT = re.compile(
    r">|(rule|section|term|check|tally|record|choice|always|replace|extend|set|drop|value|in|only"
    r'|example|ask|faq|mistake|require|add|show|assume|let|tiebreak)\s+(?!if\b|for\b|in\b)["“\w]'
)


@dataclass
class Line:
    """One logical line: the rows that it spans, and the lines indented under it."""

    file: str
    number: int
    rows: list[str]
    indent: int
    children: list[Line] = field(default_factory=list)
    broken: bool = False

    @property
    def text(self) -> str:
        return self.rows[0][self.indent :]

    @property
    def is_words(self) -> bool:
        return self.text.startswith(">")

    @property
    def span(self) -> Span:
        return Span(self.file, self.number, self.indent + 1, len(self.text), self.rows[0])


def outline(text: str, file: str, problems: list[Diagnostic]) -> list[Line]:
    """The lines at the top of the file, each with its children."""
    top: list[Line] = []
    stack: list[tuple[str, list[Line]]] = [("", top)]
    for line in _logical_lines(text.split("\n"), file, problems):
        indent = re.sub(r"[^\t]", " ", line.rows[0][: line.indent])
        current, siblings = stack[-1]
        if indent != current and indent.startswith(current) and siblings:
            stack.append((indent, siblings[-1].children))
        elif any(indent == level for level, _ in stack):
            while stack[-1][0] != indent:
                stack.pop()
        else:
            problems.append(_misindented(line, indent, current))
            line.broken = True
            while len(stack) > 1 and len(stack[-1][0].expandtabs(4)) > len(indent.expandtabs(4)) + 1:
                stack.pop()
        stack[-1][1].append(line)
    return top


def _misindented(line: Line, indent: str, above: str) -> Diagnostic:
    if ("\t" in indent) != ("\t" in above) and above:
        message = "This line and the one above mix tabs and spaces."
        hint = "Indent with spaces only, or with tabs only."
    else:
        message = "This line is not lined up with any line above it."
        hint = "Indent it exactly as far as the lines that it belongs with."
    return Diagnostic("syntax", message, line.span, hint)


def _logical_lines(rows: list[str], file: str, problems: list[Diagnostic]) -> list[Line]:
    lines = []
    at = 0
    while at < len(rows):
        row = rows[at].rstrip()
        at += 1
        indent = _indent(row)
        if indent == len(row) or row[indent] == "#":
            continue
        row = re.sub("[\ufeff\u200b]", "", row[:indent]) + row[indent:]
        line = Line(file, at, [row], _indent(row))
        problem = None
        if len(row) <= limits.LINE_CHARACTERS and not line.is_words:
            problem = _continue(line, rows)
            at += len(line.rows) - 1
        if sum(map(len, line.rows)) > limits.LINE_CHARACTERS:
            message = f"This line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
            problem = Diagnostic("syntax", message, line.span, "Split it into several.")
        if problem:
            problems.append(problem)
            line.broken = True
        lines.append(line)
    return lines


def code_of(row: str) -> str:
    """The row without its comment, and with quoted words masked by as many quotation marks."""
    return _NOT_CODE.sub(lambda m: "" if m[0][0] == "#" else '"' * len(m[0]), row).rstrip()


def _continue(line: Line, rows: list[str]) -> Diagnostic | None:
    """Takes in further rows while a bracket is open, or the line ends in `=` or a comma."""
    opened: list[Span] = []
    last = ""
    while True:
        row = line.rows[-1]
        number = line.number + len(line.rows) - 1
        code = code_of(row)
        last = code[-1:] or last
        for bracket in _BRACKET.finditer(code):
            if bracket[0] in "([{":
                opened.append(Span(line.file, number, bracket.start() + 1, 1, row))
            elif opened:
                opened.pop()
            if len(opened) > limits.BRACKETS:
                message = f"Brackets are nested deeper than the limit of {limits.BRACKETS}."
                return Diagnostic("syntax", message, opened[-1], "Name the inner parts as values.")
        if not opened and last not in ("=", ","):
            return None
        following = rows[number].rstrip() if number < len(rows) else None
        if following is None or _starts_afresh(following, line, bool(opened)):
            if not opened:
                return None
            return Diagnostic("syntax", "This bracket is never closed.", opened[-1], "Add its other half.")
        line.rows.append(following)


def _starts_afresh(row: str, line: Line, in_brackets: bool) -> bool:
    indent = _indent(row)
    if indent > line.indent or indent == len(row) or row[indent] == "#":
        return False
    return not in_brackets or _NEW_STATEMENT.match(row, indent) is not None


def _indent(row: str) -> int:
    found = _INDENT.match(row)
    return found.end() if found else 0
