"""Finds the table in a grid: below any title, with the players in rows or, as on a paper pad, in columns."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from kb.sheets.grids import Cell, Grid

_WHOLE = re.compile(r"[-+−]?\d+")
_FIGURES = re.compile(r"[-+−\d.,; ]+")


@dataclass(frozen=True)
class Table:
    """Each player has a cell under each heading. A heading or a cell that the file lacks is empty.

    `stray` starts a row above the table that is too full of figures to be a title.
    """

    headings: list[Cell]
    players: list[list[Cell]]
    stray: Cell | None


def find_table(grid: Grid, is_field: Callable[[str], bool], is_name: Callable[[str], bool]) -> Table:
    """If no heading is known, the widest row is taken for the header, so that an error can name it."""
    width = max(map(len, grid))
    square = [[*row, *(Cell("", row[0].line, at + 1, True) for at in range(len(row), width))] for row in grid]

    def known(cells: list[Cell]) -> tuple[int, int]:
        fields = len({cell.text for cell in cells if is_field(cell.text)})
        named = any(is_name(cell.text) for cell in cells)
        return fields + named, fields or sum(bool(cell.text) for cell in cells)

    header = max(square, key=known)
    side = max(_turned(square), key=known)
    if known(side)[0] > known(header)[0] or (
        known(side)[0] == known(header)[0] == 1 and _beside(square, side, is_field)
    ):
        header, *rows = _turned(
            _below_title(square, side[0].column - 1, is_field, is_name), side[0].column - 1
        )
    else:
        rows = [row for row in square if row[0].line > header[0].line]
    rows = [row for row in rows if any(cell.text for cell in row)]
    used = [at for at, heading in enumerate(header) if heading.text or any(row[at].text for row in rows)]
    table = [[row[at] for at in used] for row in (header, *rows)]
    return Table(table[0], table[1:], _stray(square, [cell for row in table for cell in row]))


def _stray(square: Grid, table: list[Cell]) -> Cell | None:
    top = min(cell.line for cell in table)
    columns = sorted({cell.column - 1 for cell in table if _WHOLE.fullmatch(cell.text)})
    for row in (row for row in square if row[0].line < top and len(columns) > 1):
        if all(_WHOLE.fullmatch(row[at].text) for at in columns):
            return next(cell for cell in row if cell.text)
    return None


def _turned(square: Grid, first: int = 0) -> Grid:
    """Columns as rows, with that one first."""
    columns = [list(column) for column in zip(*square, strict=True)]
    return [columns[first], *columns[:first], *columns[first + 1 :]]


def _beside(square: Grid, side: list[Cell], is_field: Callable[[str], bool]) -> bool:
    """With one heading to go by: whether figures stand to its right."""
    heading = next((cell for cell in side if is_field(cell.text)), None)
    rows = [row for row in square if heading and row[0].line == heading.line]
    return any(_FIGURES.fullmatch(cell.text) for row in rows for cell in row[side[0].column :])


def _below_title(
    square: Grid, side: int, is_field: Callable[[str], bool], is_name: Callable[[str], bool]
) -> Grid:
    """A pad from its row of names down. Figures above its first known heading are kept, to be refused."""
    first = next(at for at, row in enumerate(square) if is_field(row[side].text) or is_name(row[side].text))
    if is_name(square[first][side].text):
        return square[first:]
    named = any(is_name(row[side].text) for row in square)
    while first:
        above = square[first - 1]
        cells = [cell.text for cell in above[side + 1 :] if cell.text]
        if not cells:
            break
        if above[side].text and (named or all(map(_FIGURES.fullmatch, cells))):
            first -= 1
            continue
        return [[replace(c, text="") if at == side else c for at, c in enumerate(above)], *square[first:]]
    return square[first:]
