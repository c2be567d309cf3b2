"""Passages as the site's HTML. Links are written as from one of a game's inner pages.

A figure that depends on the player count is written for every count, so that it reads without
JavaScript, and carries each count's own text for the browser to put in its place.
"""

from __future__ import annotations

import json
from urllib.parse import quote

from markupsafe import Markup, escape

from kb.prose import markup
from kb.prose.figures import NO_ROW
from kb.prose.passages import Amount, Mention, Passage, Row, Table
from kb.publish import assets

# From LANG/GAME/PAGE/ to the game's home, and from there to the site's root.
INNER = "../"
_ROOT = "../../"


class Painter:
    """`home` leads from the page to the game's home. Images are put in `files` as they are met."""

    def __init__(self, files: assets.Files, home: str = INNER) -> None:
        self._files = files
        self._home = home
        self._images: dict[str, str] = {}
        self._drawn: dict[str, Markup] = {}

    def html(self, passage: Passage) -> Markup:
        """Most passages are on several pages and the same under every house rule: they are drawn once."""
        key = repr(passage.pieces)
        if key not in self._drawn:
            self._drawn[key] = Markup(markup.html(passage, self._draw).strip())
        return self._drawn[key]

    def line(self, passage: Passage) -> Markup:
        """For a heading or a button, which can hold no paragraphs and no links."""
        return Markup("").join(map(self._flat, passage.pieces))

    def link(self, page: str, anchor: str) -> str:
        return f"{self._home}{page}/#{quote(anchor)}"

    def _flat(self, piece: str | Amount | Table | Mention) -> Markup:
        if isinstance(piece, Mention):
            return Markup("").join(map(self._flat, piece.label))
        return _figure(piece) if isinstance(piece, Amount) else escape(markup.inline_text(piece))

    def _draw(self, piece: Amount | Table | Mention, alone: bool) -> str:
        if isinstance(piece, Amount):
            return str(_figure(piece))
        if isinstance(piece, Table):
            return str(_table(piece) if alone else _table_in_line(piece))
        return str(self._mention(piece))

    def _mention(self, mention: Mention) -> Markup:
        target = mention.target
        if mention.kind == "image":
            if target not in self._images:
                self._images[target] = self._home + _ROOT + assets.image(self._files, target)
            form = Markup('<img src="{}" alt="{}" loading="lazy">')
            return form.format(self._images[target], markup.inline_text(mention))
        if mention.kind == "term":
            form = Markup('<a class="term" href="{}" data-term="{}">{}</a>')
            return form.format(self.link("glossary", target), target, self._flat(mention))
        return Markup('<a href="{}">{}</a>').format(self.link("rules", target), self._flat(mention))


def _figure(amount: Amount) -> Markup:
    if not amount.by_players:
        return Markup('<b class="figure">{}</b>').format(amount.text)
    texts = json.dumps(amount.by_players, ensure_ascii=False)
    return Markup('<b class="figure" data-by-players="{}">{}</b>').format(texts, amount.text)


def _row_marks(row: Row) -> Markup:
    """Its lowest key, by which an answer finds it, and the counts that have it, if some do not."""
    counts = [str(count) for count, text in row.amount.by_players.items() if text != NO_ROW]
    marks = Markup(' data-low="{}"').format(row.low)
    if len(counts) < len(row.amount.by_players):
        marks += Markup(' data-only="{}"').format(" ".join(counts))
    return marks


def _table(table: Table) -> Markup:
    head = Markup('<thead><tr><th scope="col">{}</th><th scope="col">{}</th></tr></thead>')
    form = Markup('<tr{}><th scope="row">{}</th><td>{}</td></tr>')
    rows = Markup("").join(form.format(_row_marks(row), row.key, _figure(row.amount)) for row in table.rows)
    heads = head.format(*table.heads) if all(table.heads) else ""
    return Markup('<table class="figures" data-table>{}<tbody>{}</tbody></table>').format(heads, rows)


def _table_in_line(table: Table) -> Markup:
    between = table.between
    form = Markup("<span{}>{}<span>{}</span>: {}</span>")
    rows = (
        form.format(_row_marks(row), between if at else "", row.key, _figure(row.amount))
        for at, row in enumerate(table.rows)
    )
    return Markup("<span data-table>{}</span>").format(Markup("").join(rows))
