"""The `field=value` words of a command line, as an entry's input."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kb.base import limits
from kb.base.errors import InputError, UnknownNameError
from kb.base.text import brief
from kb.model.game import Entry, Game
from kb.model.types import Int, List
from kb.sheets.cells import Cells
from kb.sheets.headings import Headings, Member, members_of
from kb.sheets.places import placed


def read_settings(game: Game, entry: Entry, words: Iterable[str]) -> dict[str, Any]:
    """On a score sheet, a player's field may be named without `player.` before it."""
    counts = Int(game.counts[0], game.counts[-1]) if game.counted else Int(1, limits.PLAYERS)
    members = [*members_of(entry.fields), Member("players", counts)]
    if entry.player:
        rows = List(entry.player.type, 0, counts.high)
        members += [Member("player", entry.player.type), Member("others", rows), Member("sheet", rows)]
    headings, cells = Headings(game, members), Cells(game)
    given: dict[str, Any] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not equals:
            raise InputError("sheets.setting", word=brief(word))
        slot = headings.find(name) or headings.find(f"player.{name}" if name else "")
        if slot is None:
            known = [str(slot).removeprefix("player.") for slot in headings.leaves()]
            raise UnknownNameError("sheets.field", name, known, entry=entry.name)
        with placed(str(slot)):
            value = cells.value(text, slot.kind)
        slot.fill(given, value)
    return given
