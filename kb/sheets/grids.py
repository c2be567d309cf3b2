"""The bytes that a spreadsheet saved, as rows of cells."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from kb.base import limits
from kb.base.errors import InputError
from kb.base.files import decode
from kb.sheets.places import PlacedError

# What Excel writes for our languages on Windows, on a Mac and for MS-DOS. Windows-1254 is Windows-1252
# with Turkish letters in the place of Icelandic ones.
_LEGACY = ("cp1254", "cp1252", "mac_roman", "mac_turkish", "cp850", "cp857")
_LIKELY = set("áàâãäçéèêëğíîıïñóôõöøåæßşúûüºª¿¡“”‘’–—…«»\xa0İ")
_ODD = re.compile(r"[^\x00-\x7f]{4,}")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_AS_TEXT = re.compile(r"""="([^"]*)"|'([-+=@\t\r0-9].*)""", re.DOTALL)


@dataclass(frozen=True)
class Cell:
    """It is `missing` if its line ends before it."""

    text: str
    line: int
    column: int
    missing: bool = False


Grid = list[list[Cell]]


def read_grid(data: bytes, path: str, is_heading: Callable[[str], bool]) -> Grid:
    """The rows that are not empty. The separator is whichever sets the most headings apart."""
    if data.startswith(_WORKBOOKS):
        raise InputError("sheets.workbook", path=path)
    text = _decoded(data, path).translate(_INVISIBLE)
    if text.count("\n") > limits.SHEET_LINES:
        text = text.rstrip(",;\t\n ")
    if text.count("\n") > limits.SHEET_LINES:
        raise InputError("sheets.long", path=path, limit=limits.SHEET_LINES)
    separator = max(",;\t|", key=lambda mark: _headings(text, mark, is_heading))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
    rows: Grid = []
    line = 1
    try:
        for row in reader:
            cells = [Cell(_unguarded(cell.strip()), line, column) for column, cell in enumerate(row, 1)]
            if any(cell.text for cell in cells[limits.SHEET_COLUMNS :]):
                raise PlacedError(InputError("sheets.wide", limit=limits.SHEET_COLUMNS), path, line)
            if any("\n" in cell and cell.count(separator) > 1 for cell in row):
                raise PlacedError(InputError("sheets.quote"), path, line)
            rows += [cells[: limits.SHEET_COLUMNS]] if any(cell.text for cell in cells) else []
            line = reader.line_num + 1
    except csv.Error:
        raise PlacedError(InputError("sheets.quote"), path, line) from None
    return rows


def _headings(text: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    lines = text.split("\n", 100)[:100]
    cells = {cell.strip(' "') for line in lines for cell in line.split(separator, 100)[:100]}
    return sum(map(is_heading, cells)), sum(separator in line for line in lines)


def _unguarded(text: str) -> str:
    """Without the marks that make a spreadsheet take a cell as text."""
    guarded = _AS_TEXT.fullmatch(text)
    return (guarded[1] or guarded[2] or "").strip() if guarded else text


def _decoded(data: bytes, path: str) -> str:
    """Unicode, or else the old encoding that gives the most likely words. Another alphabet is refused."""
    try:
        return decode(data, path)
    except InputError:
        readings = [data.decode(encoding, "replace") for encoding in _LEGACY]
        text = min(readings, key=_oddness)
        foreign = any(not set(run) & set("ığş") or not set(run) <= _LIKELY for run in _ODD.findall(text))
        mixed = not data.decode("utf-8", "ignore").isascii()
        if foreign or mixed or "\ufffd" in text or "\0" in text:
            raise
    return decode(text.encode(), path)


def _oddness(text: str) -> int:
    odd = 0
    for letter in re.finditer(r"[^\x00-\x7f]", text):
        before, after = text[letter.start() - 1 : letter.start()], text[letter.end() : letter.end() + 1]
        odd += letter[0] not in _LIKELY and letter[0].lower() not in _LIKELY
        odd += letter[0].isupper() and before.islower()
        odd += unicodedata.category(letter[0])[0] in "PS" and before.isalpha() and after.isalpha()
    return odd
