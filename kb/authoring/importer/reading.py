"""Reads a chapter with markdown-it, and passes its tokens and its raw HTML to the builder.

Raw HTML is cut at its block tags, and what lies between them is read as Markdown again. So a
broken tag swallows nothing, and a word in angle brackets that is no tag stays a word.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from html import unescape
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from kb.authoring.importer.blocks import Block, Notice, Place
from kb.authoring.importer.building import BLOCK_TAGS, INLINE_TAGS, Builder
from kb.authoring.importer.labels import starts_with_number
from kb.authoring.importer.shelf import Chapter
from kb.base import limits

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)((?:\s(?:\"[^\"<]*\"|'[^'<]*'|[^<>\"'])*+)?)/?>")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_OPAQUE = re.compile(r"<!--|<!doctype[^<>]*>|<(script|style|svg|pre)(?:\s[^<>]*)?>", re.IGNORECASE)
_BOUNDARY = re.compile(f"{_OPAQUE.pattern}|{_TAG.pattern}", re.IGNORECASE)
_MEDIA = ("script", "style", "svg", "iframe", "video", "audio", "embed", "object", "canvas")
_ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]")


@cache
def _markdown(within_html: bool) -> MarkdownIt:
    # markdown-it drops what is nested past its limit, so the builder's own limit must come first.
    options = {"maxNesting": limits.DEPTH, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False).use(deflist_plugin).use(admon_plugin)
    return parser.disable(["html_block", "code"] if within_html else [])


def read_chapter(chapter: Chapter, notices: list[Notice]) -> list[Block]:
    reader = _Reader(chapter.path, notices)
    reader.read(_align_lists(chapter.text), 1, within_html=False)
    return reader.builder.finish()


def _align_lists(text: str) -> str:
    """People nest a list under `1.` by two spaces, where CommonMark wants three and would renumber it."""
    lines = text.split("\n")
    items: list[tuple[int, int, int]] = []  # each open item's indent as written and as moved, and its width
    fenced = False
    for at, line in enumerate(lines):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        found = re.match(r"( *)((?:[0-9]{1,9}[.)]|[-*+]) )?(?=\s*\S)", line)
        if found is None or line.startswith("\t"):
            continue
        indent, marker = len(found[1]), "" if fenced else found[2]
        while items and indent < items[-1][0] + 2:
            items.pop()
        moved = indent + items[-1][1] - items[-1][0] if items else indent
        if marker:
            moved = max(moved, items[-1][1] + items[-1][2]) if items else moved
            items.append((indent, moved, len(marker)))
        lines[at] = " " * moved + line[indent:]
    return "\n".join(lines)


class _Reader:
    def __init__(self, path: str, notices: list[Notice]) -> None:
        self.builder = Builder(Place(path))
        self._path = path
        self._notices = notices
        self._env: dict[str, Any] = {}
        self._footnotes: dict[str, tuple[list[Token], list[str], int]] = {}
        self._cited: list[str] = []
        self._link_title = ""

    def read(self, text: str, line: int, within_html: bool) -> None:
        lines, tokens, notes = text.split("\n"), list[Token](), list[list[Token]]()
        for token in _markdown(within_html).parse(text, self._env):
            if token.type == "footnote_reference_open":
                notes.append([token])
            elif token.type == "footnote_reference_close":
                note = notes.pop()
                label = note[0].meta["label"]
                earlier = self._footnotes.get(label, ([], lines, line))[0]
                self._footnotes[label] = ([*earlier, *note[1:]], lines, line)
            else:
                (notes[-1] if notes else tokens).append(token)
        self._blocks(tokens, lines, line, with_footnotes=not within_html)
        while self._footnotes and not within_html:
            self._footnote(next(iter(self._footnotes)))

    def _footnote(self, label: str) -> None:
        """A footnote follows the block that cites it, so that it stays in that rule."""
        if label in self._footnotes:
            self.builder.open("blockquote", {}, raw=False)
            tokens, lines, line = self._footnotes.pop(label)
            self.builder.text(f"[{label}] ")
            self._blocks(tokens[bool(tokens) and tokens[0].tag == "p" :], lines, line, with_footnotes=False)
            self.builder.close("blockquote", raw=False)

    def _blocks(self, tokens: Sequence[Token], lines: list[str], first: int, with_footnotes: bool) -> None:
        builder, row, cells = self.builder, "", 0
        for token in tokens:
            if token.map:
                builder.place = Place(self._path, first + token.map[0])
            if token.type == "tr_open" and token.map:
                row, cells = "".join(lines[token.map[0] : token.map[0] + 1]), 0
            elif token.type == "tr_close":
                self._extra_cells(row, cells)
            cells += token.type in ("td_open", "th_open")
            self._block(token)
            while with_footnotes and self._cited and token.level == 0 and token.nesting < 1:
                self._footnote(self._cited.pop(0))

    def _block(self, token: Token) -> None:
        builder = self.builder
        if token.type == "inline":
            self._inline(token.children or [])
        elif token.type == "html_block":
            self._html(token.content)
        elif token.type == "code_block" and starts_with_number(token.content.lstrip()):
            self.read(token.content, builder.place.line, within_html=True)  # a sub-rule, indented by eye
        elif token.type in ("fence", "code_block"):
            caption = "" if re.fullmatch(r"\s*[a-z0-9+#-]*\s*", token.info) else f"{token.info}\n"
            builder.literal("code", (caption + token.content).removesuffix("\n"))
        elif token.type == "definition":
            self._definition(token.meta["label"], token.meta["url"], token.meta["title"])
        elif token.nesting < 0:
            builder.close("blockquote" if token.type == "admonition_close" else token.tag, raw=False)
        else:
            attributes = {"start": str(token.attrs.get("start", 1)), "value": token.info}
            builder.open("blockquote" if token.type == "admonition_open" else token.tag, attributes, False)

    def _extra_cells(self, row: str, read: int) -> None:
        """Markdown drops the cells of a row that is wider than the table's head."""
        for cell in re.split(r"(?<!\\)\|", row.lstrip("> \t").removeprefix("|"))[read:]:
            if cell.strip():
                self.builder.open("td", {}, raw=False)
                self._line(cell.strip())
                self.builder.close("td", raw=False)

    def _definition(self, label: str, target: str, title: str) -> None:
        """`[Attack]: three` is the definition of a link to Markdown, and words to its author."""
        target = _markdown(False).normalizeLinkText(target)
        if target in ("#", ""):
            self.builder.literal("comment", title)
        elif not re.search(r"[#/:]|\.\w", target):
            self.builder.text(f"[{label}]: {target} {title}")
            self.builder.end_line()

    def _line(self, text: str) -> None:
        self._inline(_markdown(True).parseInline(text, self._env)[0].children or [])

    def _inline(self, tokens: Sequence[Token]) -> None:
        """A script or a drawing is `hidden` until its closing tag, if it has one."""
        builder, hidden = self.builder, ""
        last = {token.content.lower(): at for at, token in enumerate(tokens) if token.type == "html_inline"}
        for at, token in enumerate(tokens):
            if hidden:
                hidden = "" if token.content.lower() == hidden else hidden
            elif token.type == "html_inline":
                opaque = _OPAQUE.fullmatch(token.content)
                name = (opaque and opaque[1] and opaque[1].lower()) or ""
                hidden = f"</{name}>" if name in _MEDIA and last.get(f"</{name}>", 0) > at else ""
                self._tag(token.content)
            elif token.type in ("softbreak", "hardbreak"):
                builder.text("\n") if token.type == "softbreak" else builder.open("br", {}, raw=False)
            elif token.type == "code_inline":
                builder.open("code", {}, raw=False)
                builder.text(token.content)
                builder.close("code", raw=False)
            elif token.type == "footnote_ref":
                builder.text(f"[{token.meta['label']}]")
                self._cited.append(token.meta["label"])
            elif token.type == "text":
                builder.text(_ALERT.sub(lambda alert: f"{alert[1].title()}:", token.content))
            elif token.nesting < 0:
                self._close(token.tag, raw=False)
            else:
                attributes = {name: str(value) for name, value in token.attrs.items()}
                self._open(token.tag, attributes | {"alt": _description(token)}, raw=False)

    def _open(self, tag: str, attributes: dict[str, str], raw: bool) -> None:
        """The title that shows on hovering over an image or a link follows it, in brackets."""
        self.builder.open(tag, attributes, raw)
        title = attributes.get("title", "")
        if tag in ("a", "abbr"):
            self._link_title = title
        elif tag == "img" and title not in ("", attributes.get("alt")):
            self.builder.text(f" ({title})")

    def _close(self, tag: str, raw: bool) -> None:
        self.builder.close(tag, raw)
        if tag in ("a", "abbr") and self._link_title:
            self.builder.text(f" ({self._link_title})")
            self._link_title = ""

    def _tag(self, source: str) -> None:
        found = _TAG.fullmatch(source)
        name = found[2].lower() if found else ""
        if source.startswith("<!--"):
            self.builder.literal("comment", source[4:].removesuffix("-->"))
        elif found and name in _MEDIA:
            if not found[1]:
                self._notices.append(Notice(self.builder.place, "html_dropped", {"tag": name}))
        elif not found or (name not in BLOCK_TAGS and name not in INLINE_TAGS):
            self.builder.text("" if found and found[1] else source)
        elif found[1]:
            self._close(name, raw=True)
        else:
            pairs = _ATTRIBUTE.findall(found[3].removesuffix("/"))
            self._open(name, {key.lower(): unescape("".join(value)) for key, *value in pairs}, raw=True)

    def _html(self, source: str) -> None:
        line, start, at, unclosed = self.builder.place.line, 0, 0, set[str]()
        while found := _BOUNDARY.search(source, at):
            at, name = found.end(), (found[1] or found[3] or "").lower()
            closer = f"</{name}>" if found[1] else "-->" if found[0] == "<!--" else ""
            if closer in unclosed or (found[3] and name not in BLOCK_TAGS):
                continue
            end = re.compile(closer, re.IGNORECASE).search(source, at)
            if end is None:
                unclosed.add(closer)
                continue
            self._between(source[start : found.start()], line)
            line += source.count("\n", start, found.start())
            self.builder.place = Place(self._path, line)
            if found[1] and name == "pre":
                code = re.sub(r"(?i)</?(code|span|b|i)\b[^<>]*>", "", source[at : end.start()])
                self.builder.literal("code", unescape(code).strip("\n"))
            elif name or closer:
                self._tag(found[0] if name else source[found.start() : end.end()])
            start = at = end.end()
            line += source.count("\n", found.start(), at)
        self._between(source[start:], line)
        self.builder.end_line()

    def _between(self, text: str, line: int) -> None:
        if self.builder.in_line or "\n" not in text:
            self._line(text)
        elif text.strip():
            self.read(dedent(text), line, within_html=True)


def _description(image: Token) -> str:
    inner = image.children or []
    return "".join(_description(t) if t.children else " " if "break" in t.type else t.content for t in inner)
