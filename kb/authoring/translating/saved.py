"""A translation is written back as its translator's editor saved it, byte for byte where it is unchanged."""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass

from kb.base.files import unicode_encoding


@dataclass(frozen=True)
class Saved:
    """A file's lines, with the byte order mark, the encoding and the line ends to write it back with."""

    mark: str
    encoding: str
    rows: list[str]
    ends: list[str]

    @staticmethod
    def of(data: bytes) -> Saved:
        encoding = unicode_encoding(data)
        if encoding in ("utf-16", "utf-32"):  # these would write a mark in this machine's byte order
            encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
        text = data.decode(encoding).removesuffix("\x1a")
        parts = re.split(r"(\r\n|\r|\n)", text.lstrip("\ufeff"))
        return Saved("\ufeff" * text.startswith("\ufeff"), encoding, parts[::2], [*parts[1::2], ""])

    def encoded(self, lines: Sequence[tuple[int | None, str]]) -> bytes:
        usual = self.ends[0] or "\n"
        ends = [(number and self.ends[number - 1]) or usual for number, _ in lines]
        if lines[-1][0] == len(self.rows):
            ends[-1] = ""
        text = "".join(f"{row}{end}" for (_, row), end in zip(lines, ends, strict=True))
        return (self.mark + text).encode(self.encoding)
