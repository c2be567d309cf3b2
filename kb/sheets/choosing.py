"""Which score sheet is meant."""

from __future__ import annotations

from kb.base.errors import InputError, UnknownNameError
from kb.model.game import Entry, Game


def choose_sheet(game: Game, name: str | None = None) -> Entry:
    """The one named, or else `final_score`, or else the game's only sheet."""
    sheets = {entry.name: entry for entry in game.entries.values() if entry.kind == "sheet"}
    if not sheets:
        raise InputError("library.no_sheet", game=game.id)
    if name is not None and name not in sheets:
        raise UnknownNameError("library.sheet", name, sheets, game=game.id)
    if name is None and "final_score" not in sheets and len(sheets) > 1:
        raise InputError("library.which_sheet", game=game.id, names=", ".join(sheets))
    return sheets.get(name or "final_score") or next(iter(sheets.values()))
