"""A score sheet's file, as the input of one of a game's sheets. Nothing in its table is skipped."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kb.base.errors import InputError, UnknownNameError
from kb.base.text import brief, fold
from kb.model.game import Entry, Game
from kb.model.types import Int
from kb.sheets.cells import Cells
from kb.sheets.choosing import choose_sheet
from kb.sheets.grids import Cell, read_grid
from kb.sheets.headings import Headings, Member, Slot, members_of
from kb.sheets.layout import Table, find_table
from kb.sheets.places import PlacedError, placed
from kb.sheets.words import keywords, plain

_BLANKS = ("", "-", "–", "—")
_ROUND = Slot((Member("round", Int(1, 1000)),))
_NAME = Slot((Member("name", Int(0, 0)),))


@dataclass
class Round:
    """`places` has the cell of each value, by its path as the referee writes it: `sheet[1].gems.red`."""

    names: list[str | None] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    shared: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Cell] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    """One round, unless the file has a `round` column. `absent` are the fields with no column."""

    path: str
    entry: Entry
    rounds: Mapping[int, Round]
    absent: tuple[Slot, ...]


def read_sheet(data: bytes, path: str, game: Game, tally: str | None = None) -> Sheet:
    """With no `tally` named, columns that fit just one of the game's other sheets choose that one."""
    try:
        return _Reader(game, choose_sheet(game, tally), path).read(data)
    except (InputError, PlacedError):
        sheets = [entry for entry in game.entries.values() if entry.kind == "sheet" and not tally]
        fitting = [reader for entry in sheets if (reader := _Reader(game, entry, path)).fits(data)]
        if len(sheets) < 2 or len(fitting) != 1:
            raise
    return fitting[0].read(data)


def sheet_headings(game: Game, entry: Entry) -> Headings:
    """A player's fields, and then those that the table shares."""
    own = game.records[entry.record or ""]
    shared = [field for field in entry.fields if all(field.name != other.name for other in own)]
    return Headings(game, members_of([*own, *shared]))


class _Reader:
    def __init__(self, game: Game, entry: Entry, path: str) -> None:
        self._entry = entry
        self._path = path
        self._headings = sheet_headings(game, entry)
        self._own = {field.name for field in game.records[entry.record or ""]}
        self._cells = Cells(game)
        self._totals = keywords(game, "total")
        self._extras = {plain(word): _NAME for word in keywords(game, "name")}
        if entry.times:
            self._extras |= {plain(word): _ROUND for word in keywords(game, "round")}

    def fits(self, data: bytes) -> bool:
        try:
            return bool(self._slots(self._table(data).headings))
        except (InputError, PlacedError):
            return False

    def read(self, data: bytes) -> Sheet:
        table = self._table(data)
        slots = self._slots(table.headings)
        if not table.players:
            raise InputError("sheets.empty", path=self._path)
        if stray := table.stray:
            raise PlacedError(InputError("sheets.stray"), self._path, stray.line, stray.column)
        self._refuse_nameless(slots, table.players)
        rounds: dict[int, Round] = {}
        number = 1
        for before, cells in zip([table.headings, *table.players], table.players, strict=False):
            self._refuse_footer(slots, cells, before)
            for slot, cell in zip(slots, cells, strict=True):
                if slot is _ROUND and cell.text:  # a blank one is the round above it
                    number = self._value(slot, cell)
            self._player(rounds.setdefault(number, Round()), slots, cells)
        given = [slot.path for slot in slots if slot is not _NAME and slot is not _ROUND]
        absent = (s for s in self._headings.leaves() if not any(s.path[: len(p)] == p for p in given))
        return Sheet(self._path, self._entry, dict(sorted(rounds.items())), tuple(absent))

    # ---- Headings

    def _is_field(self, text: str) -> bool:
        return bool(text and self._headings.matches(text)) or self._extras.get(plain(text[:300])) is _ROUND

    def _is_name(self, text: str) -> bool:
        return self._extras.get(plain(text[:300])) is _NAME and not self._headings.matches(text)

    def _table(self, data: bytes) -> Table:
        grid = read_grid(data, self._path, lambda text: self._is_field(text) or self._is_name(text))
        if not grid:
            raise InputError("sheets.empty", path=self._path)
        return find_table(grid, self._is_field, self._is_name)

    def _slots(self, headings: Sequence[Cell]) -> list[Slot]:
        """A first column with no heading holds the names."""
        slots: list[Slot] = []
        unnamed = not any(self._is_name(cell.text) for cell in headings)
        for cell in headings:
            with placed(self._path, cell.line, cell.column):
                if not cell.text and (slots or not unnamed):
                    raise InputError("sheets.no_heading")
                slot = self._headings.find(cell.text) or self._extras.get(plain(cell.text or "name"))
                if slot is None:
                    known = ["name", *map(str, self._headings.leaves())]
                    raise UnknownNameError("sheets.field", cell.text, known, entry=self._entry.name)
                if slot in slots:
                    raise InputError("input.twice", name=str(slot))
            slots.append(slot)
        return slots

    # ---- Players

    def _refuse_nameless(self, slots: Sequence[Slot], players: Sequence[Sequence[Cell]]) -> None:
        """Among named players, one with no name may be a line of totals, or a sign that names are shifted."""
        names = [cell for cells in players for slot, cell in zip(slots, cells, strict=True) if slot is _NAME]
        blank = next((cell for cell in names if not cell.text), None)
        if blank and any(cell.text for cell in names):
            raise PlacedError(InputError("sheets.nameless"), self._path, blank.line, blank.column)

    def _refuse_footer(self, slots: Sequence[Slot], cells: Sequence[Cell], before: Sequence[Cell]) -> None:
        """A line of totals, or a remark under the table, must not be scored as one more player."""
        name = next((cell for slot, cell in zip(slots, cells, strict=True) if slot is _NAME), None)
        figures = any(cell is not name and cell.text not in _BLANKS for cell in cells)
        words = name.text if name else ""
        in_a_row = cells[0].line == cells[-1].line and cells[0].column == before[0].column
        apart = in_a_row and (cells[0].line > before[0].line + 1 or cells[-1].missing)
        remark = apart or not plain(words) or words.startswith("#") or len(words.split()) > 3
        if (remark and not figures) or fold(words).rstrip(":") in self._totals:
            first = next(cell for cell in cells if cell.text)
            cause = InputError("sheets.footer", name=brief(first.text))
            raise PlacedError(cause, self._path, first.line, first.column)

    def _value(self, slot: Slot, cell: Cell) -> Any:
        with placed(self._path, cell.line, cell.column), placed(str(slot)):
            return self._cells.value(cell.text, slot.kind)

    def _player(self, into: Round, slots: Sequence[Slot], cells: Sequence[Cell]) -> None:
        name, row = None, dict[str, Any]()
        for slot, cell in zip(slots, cells, strict=True):
            if slot is _NAME:
                name = cell.text or None
                continue
            own = slot.path[0] in self._own
            into.places.setdefault(f"sheet[{len(into.rows)}].{slot}" if own else str(slot), cell)
            if slot is _ROUND or cell.text in _BLANKS:
                continue
            value = self._value(slot, cell)
            with placed(self._path, cell.line, cell.column):
                if own:
                    slot.fill(row, value)
                elif (earlier := _at(into.shared, slot.path)) is None:
                    slot.fill(into.shared, value)
                elif earlier != value:
                    raise InputError("sheets.shared", name=str(slot))
        into.names.append(name)
        into.rows.append(row)


def _at(given: Any, path: Sequence[str]) -> Any:
    for name in path:
        given = given.get(name) if isinstance(given, dict) else None
    return given
