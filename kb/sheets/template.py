"""A blank score sheet."""

from __future__ import annotations

import csv
import io

from kb.base.locale import say
from kb.base.text import printable
from kb.model.game import Entry, Game
from kb.sheets.reader import sheet_headings


def template(game: Game, entry: Entry, players: int, lang: str, labels: bool) -> bytes:
    """Its headings are field names, or those `labels` that can be read back as the same field."""
    headings = sheet_headings(game, entry)
    header = [say(lang, "sheets.name") if labels else "name"]
    if headings.matches(header[0]):
        header = [""]
    for slot in headings.leaves():
        label = printable(slot.label(lang))
        usable = labels and label[:1].isalnum() and headings.matches(label) == [slot]
        header.append(label if usable else str(slot))
    out = io.StringIO()
    rows = [[say(lang, "book.seat", number=at + 1), *[""] * (len(header) - 1)] for at in range(players)]
    csv.writer(out, lineterminator="\n").writerows([header, *rows])
    # Without a byte order mark, Excel misreads accents.
    return out.getvalue().encode("utf-8" if out.getvalue().isascii() else "utf-8-sig")
