"""Errors that say where they are."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from kb.base.errors import InputError, LudexError
from kb.base.locale import say


class PlacedError(LudexError):
    """`place` is a file or a field. In a file, `line` and `column` count from 1."""

    def __init__(self, cause: LudexError, place: str, line: int = 0, column: int = 0) -> None:
        super().__init__(cause, place, line, column)
        self.cause = cause
        self._place = (place, line, column)

    def __str__(self) -> str:
        return self.message("en")

    def message(self, lang: str) -> str:
        place, line, column = self._place
        if line:
            place = say(
                lang, "sheets.cell" if column else "sheets.line", path=place, line=line, column=column
            )
        return f"{place}: {self.cause.message(lang)}"


@contextmanager
def placed(place: str, line: int = 0, column: int = 0) -> Iterator[None]:
    try:
        yield
    except (InputError, PlacedError) as cause:
        raise PlacedError(cause, place, line, column) from None
