"""A passage as plain text or as HTML.

Only the author's own strings go through the Markdown parser. Figures, tables and links stand in
the source as numbered marks, and are put back in text and nowhere else, so that no label or unit
is ever read as markup or lands in an attribute.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from kb.base.text import unescaped
from kb.prose.passages import Amount, Mention, Passage, Piece, RulePage, Table

_MARK = re.compile("\ue000(\\d+)\ue001")
_ALONE = re.compile("^[ \t]*\ue000(\\d+)\ue001[ \t]*$", re.MULTILINE)
_CURLY_ESCAPE = re.compile(r"\\(\\)|\\([“”])")
# The parser drops what is nested deeper, so such a passage is read as plain paragraphs.
_DEEPEST = 60

# HTML for a figure, a table or a link. The flag says that a table stands alone, as a block.
Draw = Callable[[Amount | Table | Mention, bool], str]


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST}).enable(
        ["table", "strikethrough"]
    )


def _parse(pieces: Sequence[Piece]) -> list[Token]:
    source = "".join(
        piece.replace("\ue000", "\ufffd") if isinstance(piece, str) else f"\ue000{at}\ue001"
        for at, piece in enumerate(pieces)
    )
    source = _CURLY_ESCAPE.sub(lambda m: m[2] or m[0], source)
    source = _ALONE.sub(lambda m: f"\n{m[0]}\n" if isinstance(pieces[int(m[1])], Table) else m[0], source)
    tokens = _markdown().parse(source)
    return MarkdownIt("zero").parse(source) if any(t.level >= _DEEPEST - 1 for t in tokens) else tokens


def _marked(pieces: Sequence[Piece], number: str) -> Piece:
    """A character reference can spell a mark that stands for nothing."""
    piece = pieces[int(number)] if len(number) < 9 and int(number) < len(pieces) else ""
    return "" if isinstance(piece, str) else piece


def _block_table(content: str, pieces: Sequence[Piece]) -> Table | None:
    mark = _MARK.fullmatch(content)
    piece = mark and _marked(pieces, mark[1])
    return piece if isinstance(piece, Table) else None


# ---- Text


def inline_text(piece: Piece) -> str:
    """One piece within a line."""
    if isinstance(piece, Mention):
        return "".join(map(inline_text, piece.label))
    return unescaped(piece) if isinstance(piece, str) else piece.text


def text(*passages: Passage) -> str:
    """A line for each paragraph, list item and table row, with a blank line between blocks."""
    blocks = (_Text(p.pieces).blocks(SyntaxTreeNode(_parse(p.pieces)).children) for p in passages)
    return "\n\n".join(filter(None, blocks))


def rule_text(rule: RulePage) -> str:
    """Its words, or else its `open` notes, or else the answers of its FAQ entries."""
    return text(*rule.lead or (faq.answer for faq in rule.faqs))


class _Text:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces

    def blocks(self, nodes: Iterable[SyntaxTreeNode], between: str = "\n\n") -> str:
        return between.join(filter(None, map(self._block, nodes)))

    def _block(self, node: SyntaxTreeNode) -> str:
        if node.type == "inline":
            table = _block_table(node.content, self._pieces)
            if table:
                return "\n".join(f"- {row.key}: {row.amount.text}" for row in table.rows)
            return self._inline(node)
        if node.type in ("bullet_list", "ordered_list"):
            items = []
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                mark = "- " if node.type == "bullet_list" else f"{number}. "
                items.append(mark + self.blocks(item.children, "\n").replace("\n", "\n" + " " * len(mark)))
            return "\n".join(items)
        if node.type == "tr":
            return " | ".join(self.blocks(cell.children) for cell in node.children)
        if node.type in ("fence", "code_block"):
            return self._filled(node.content).rstrip("\n")
        return self.blocks(node.children, "\n\n" if node.type == "blockquote" else "\n")

    def _inline(self, node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak"):
            return " " if node.type == "softbreak" else "\n"
        if node.type in ("text", "code_inline"):
            return self._filled(node.content)
        inner = "".join(map(self._inline, node.children))
        if node.type == "s":  # struck-out words must not read as rules
            return f"~~{inner}~~"
        return f"{inner} ({node.attrs['href']})" if node.type == "link" and not node.info else inner

    def _filled(self, content: str) -> str:
        return _MARK.sub(lambda m: inline_text(_marked(self._pieces, m[1])), content)


# ---- HTML


def html(passage: Passage, draw: Draw) -> str:
    """Raw HTML is text, a heading is a bold line, and an image from elsewhere is its description."""
    pieces, tokens = passage.pieces, _parse(passage.pieces)

    def drawn(mark: re.Match[str]) -> str:
        piece = _marked(pieces, mark[1])
        return piece if isinstance(piece, str) else draw(piece, False)

    def as_html(token: Token, form: str) -> None:
        token.type, token.content = "html_inline", form.format(_MARK.sub(drawn, escape(token.content)))

    for at, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag, token.attrs = "p", {"class": "heading"} if token.nesting > 0 else {}
        elif token.type in ("fence", "code_block"):
            as_html(token, "<pre><code>{}</code></pre>\n")
        elif token.type == "inline" and (table := _block_table(token.content, pieces)):
            token.type, token.content = "html_block", draw(table, True)
            tokens[at - 1].hidden = tokens[at + 1].hidden = tokens[at - 1].tag == "p"
        elif token.type == "inline":
            for child in token.children or ():
                if child.type in ("text", "image", "code_inline"):
                    as_html(child, "<code>{}</code>" if child.type == "code_inline" else "{}")
    parser = _markdown()
    return str(parser.renderer.render(tokens, parser.options, {}))
