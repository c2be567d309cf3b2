"""Assembles a file's lines into a document. After a broken line it carries on with the next."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from kb.base import limits
from kb.base.diagnostics import Diagnostic, Refusal, Span
from kb.base.errors import InputError
from kb.base.files import decode
from kb.base.locale import language_tag
from kb.base.text import printable
from kb.syntax import tree as t
from kb.syntax.grammar import parse_line, parse_placeholder
from kb.syntax.layout import Line, outline
from kb.syntax.words import WordsReader

_HEADERS = ("game", "variant", "translation")
_WITH_FIELDS = ("choice", "record", "check", "tally", "always", "extend")
_WITH_WORDS = (*_HEADERS, "term", "teach", "section", "rule", "faq", "check", "tally")
_MEMBERS = {
    t.Field: "fields",
    t.Clause: "clauses",
    t.Value: "values",
    t.Block: "blocks",
    t.Only: "only",
    t.Example: "examples",
    t.Ask: "asks",
    t.Faq: "faqs",
    t.Citation: "citations",
    t.Note: "notes",
}


def parse(source: bytes | str, path: str, problems: list[Diagnostic]) -> t.Document | None:
    """The document, as far as it can be read; None if not even its first line can."""
    try:
        text = decode(source, path) if isinstance(source, bytes) else source
    except InputError as fault:
        message = "This file is not saved as UTF-8, so its letters cannot be read safely."
        hint = "It may be in Windows-1252 or Windows-1254. Save it again with the encoding UTF-8."
        problems.append(Diagnostic("syntax", message, Span(path, int(str(fault.details["line"]))), hint))
        return None
    found: list[Diagnostic] = []
    document = _Parser(found).document(outline(printable(text.replace("\f", " ")), path, found), path)
    problems += found[: limits.PROBLEMS]
    return document


class _Parser:
    def __init__(self, problems: list[Diagnostic]) -> None:
        self._problems = problems
        self._spoiled: set[str] = set()

    def document(self, lines: list[Line], path: str) -> t.Document | None:
        code = [line for line in lines if not line.is_words]
        if not code or code[0].text.split()[0] not in _HEADERS:
            message = "A rules file starts by saying what it is."
            hint = 'Write `game ID "Title"`, `variant ID "Title" of GAME` or `translation ID "Title"`.'
            self._complain(message, lines[0].span if lines else Span(path), hint)
            return None
        header, *nodes = [self._top(line) for line in code]
        if header is None:
            return None
        first_heading = next(
            (n.span.line for n in nodes if isinstance(n, t.Heading) and n.kind != "source"), None
        )
        description = [line for line in lines if line.is_words]
        for line in description:
            if first_heading and line.number > first_heading:
                self._complain(
                    "These words belong to nothing.", line.span, "Indent them under their heading."
                )
        if description:
            header = replace(header, words=self._words(description))
        for node in nodes:
            if isinstance(node, t.Heading) and node.kind in _HEADERS:
                self._complain(
                    f"A file has one `{node.kind}` line, at its top.", node.span, "Start a new file."
                )
        lists = [node for node in nodes if isinstance(node, t.Names)]
        named = {
            kind: [n for s in lists if s.kind == kind for n in s.names]
            for kind in ("needs", "drop", "language")
        }
        return t.Document(
            header,
            self._language(named["language"], header),
            tuple(node for node in nodes if isinstance(node, t.Heading) and node.kind not in _HEADERS),
            tuple(node for node in nodes if isinstance(node, t.Set)),
            tuple(named["needs"]),
            tuple(named["drop"]),
            frozenset(self._spoiled),
        )

    def _language(self, tags: list[t.Name], header: t.Heading) -> str:
        for extra in tags[1:]:
            self._complain("A file is in one language.", extra.span, "Each translation is a file of its own.")
        if not tags:
            in_name = re.search(r"\.([^./\\]+)\.rules$", header.span.file)
            return (language_tag(in_name[1]) if in_name and header.kind == "translation" else None) or "en"
        tag = language_tag(tags[0].text)
        if tag is None:
            self._complain(
                f"`{tags[0].text}` is not a language tag.", tags[0].span, "Tags look like `en` or `pt-BR`."
            )
        return tag or "en"

    def _complain(self, message: str, span: Span, hint: str) -> None:
        self._problems.append(Diagnostic("syntax", message, span, hint))

    def _line(self, start: str, line: Line) -> Any:
        try:
            if not line.broken and len(self._problems) <= limits.PROBLEMS:
                return parse_line(start, line.rows, line.span)
        except Refusal as refusal:
            self._problems.append(refusal.problem)
        self._spoil(line)
        return None

    def _spoil(self, line: Line) -> None:
        pending = [line]
        while pending:
            lost = pending.pop()
            if not lost.is_words:
                self._spoiled.update(re.findall(r"\w[\w-]*", lost.text[:400])[:3])
            pending += lost.children

    def _childless(self, line: Line) -> None:
        for child in line.children[:1]:
            hint = "Line it up with the line above. To go on over several lines, use brackets."
            self._complain("Nothing can be indented under the line above.", child.span, hint)
        for child in line.children:
            self._spoil(child)

    def _top(self, line: Line) -> Any:
        node = self._line("top", line)
        if node is None:
            if re.match(
                r"((replace|extend)\s+)?rule\b", line.text
            ):  # its other faults are still worth telling
                self._members("rule", line)
            return None
        if isinstance(node, t.Heading) and node.kind != "source":
            return replace(node, **self._members(node.kind, line))
        self._childless(line)
        return node

    def _members(self, kind: str, line: Line) -> dict[str, Any]:
        members: dict[str, list[Any]] = {}
        words = []
        for child in line.children:
            node = None
            if child.is_words and kind in _WITH_WORDS:
                words.append(child)
            elif kind == "rule" or (kind == "always" and re.match(r"says\b(?!\s*:)", child.text)):
                node = self._member(child)
            elif kind == "always" and re.match(r"(require|assume|let)\b(?!\s*:)", child.text):
                node = self._clause(child)
            elif kind in _WITH_FIELDS:
                node = self._line("field", child)
                self._childless(child)
            else:
                hint = "Words start with `>`. A rule starts at the left margin."
                self._complain(f"Only words can be indented under `{kind}`.", child.span, hint)
                self._spoil(child)
            if node:
                members.setdefault(_MEMBERS[type(node)], []).append(node)
        return {"words": self._words(words), **{name: tuple(nodes) for name, nodes in members.items()}}

    def _member(self, line: Line) -> Any:
        node = self._line("member", line)
        if isinstance(node, t.Block):
            if not line.children:
                self._complain("This `in` line has no clauses.", line.span, "Indent its clauses under it.")
            return replace(node, clauses=tuple(filter(None, map(self._clause, line.children))))
        if isinstance(node, t.Faq):
            return replace(
                node, question=self._quoted(node.question), answer=self._members("faq", line)["words"]
            )
        if node:
            self._childless(line)
        return replace(node, words=self._quoted(node.words)) if isinstance(node, t.Note) else node

    def _clause(self, line: Line) -> t.Clause | None:
        clause: t.Clause | None = self._line("clause", line)
        if clause:
            self._childless(line)
        return replace(clause, words=self._quoted(clause.words)) if clause and clause.words else clause

    def _quoted(self, words: t.Words) -> t.Words:
        start = replace(words.span, column=words.span.column + 1)
        return WordsReader([(words.source, start)], parse_placeholder, self._problems).read()

    def _words(self, lines: list[Line]) -> t.Words | None:
        """One passage. `>` lines parted by a blank line, or by anything else, are paragraphs."""
        rows: list[tuple[str, Span]] = []
        for line in lines:
            self._childless(line)
            skip = 2 if line.text[1:2].isspace() else 1
            start = replace(line.span, column=line.indent + 1 + skip)
            if line.broken or not (rows or line.text[skip:]):
                continue
            if rows and rows[-1][0] and line.number > rows[-1][1].line + 1:
                rows.append(("", start))
            rows.append((line.text[skip:], start))
        while rows and not rows[-1][0]:
            rows.pop()
        return WordsReader(rows, parse_placeholder, self._problems).read() if rows else None
