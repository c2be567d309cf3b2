"""All that Ludex prints goes through here, so no file's words can send the terminal a control code.

On a terminal, lines are wrapped and styled. In a pipe they are plain and whole.
"""

from __future__ import annotations

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any, TextIO

from kb.base.errors import InputError, LudexError
from kb.base.locale import say
from kb.base.text import printable

_STYLES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "33", "cyan": "36"}
_WIDEST = 100
_LIST_MARK = re.compile(r" *(?:- |\d+\. )?")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_INS = dict(zip("–—“”«»‘’·ı✓✗", '--""""\'\'-i+x', strict=True)) | {"→": "->"}

# Words, or words and the name of a style.
Part = str | tuple[str, str]


def prepare_streams() -> None:
    """A terminal that lacks a letter gets the nearest that it has, and a closed stream an empty one."""
    codecs.register_error("ludex-nearest", _nearest_letters)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ludex-nearest")


def _nearest_letters(fault: UnicodeError) -> tuple[str, int]:
    assert isinstance(fault, UnicodeEncodeError)
    letters = (
        _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        for letter in fault.object[fault.start : fault.end]
    )
    return "".join(letter or "?" for letter in letters), fault.end


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _split(part: Part) -> tuple[str, str]:
    text, style = (part, "") if isinstance(part, str) else part
    return printable(text), style


class Printer:
    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        self.terminal = self.stream.isatty()
        self._styled = self.terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.columns = sys.maxsize
        if self.terminal:
            self.columns = max(20, os.get_terminal_size(self.stream.fileno()).columns or 80)

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and text and self._styled else text

    def line(self, *parts: Part, indent: int = 0, hang: int = 0, wrap: bool = True) -> None:
        """One line. If it must be wrapped, the rest is indented by `hang` more. Never wrap a command."""
        room = min(self.columns, _WIDEST) if wrap and self.terminal else sys.maxsize
        out, used, space = [" " * indent] if parts else [], indent, ""
        for text, style in map(_split, parts):
            for word in filter(None, re.split(r"( +|\n)", text)):
                if word[0] == " ":
                    space += word
                    continue
                if word == "\n" or (
                    space and used > indent + hang and used + len(space) + _width(word) > room
                ):
                    out.append("\n" + " " * (indent + hang))
                    used, space = indent + hang, ""
                if word != "\n":
                    out.append(space + self._paint(word, style))
                    used, space = used + len(space) + _width(word), ""
        self.stream.write("".join(out) + "\n")

    def text(self, text: str, indent: int = 0, style: str = "") -> None:
        """Paragraphs and lists, as `kb.prose.markup.text` writes them."""
        for line in text.split("\n"):
            mark = _LIST_MARK.match(line)
            self.line(*[(line, style)] if line else [], indent=indent, hang=mark.end() if mark else 0)

    def table(self, rows: Sequence[Sequence[Part]], right: Collection[int] = (), indent: int = 0) -> None:
        """Aligned columns; those in `right` are set flush right. Only a last column of words is wrapped."""
        cells = [[(" ".join(text.split()), style) for text, style in map(_split, row)] for row in rows]
        count = max(map(len, cells), default=0)
        widths = [max(_width(row[at][0]) for row in cells if at < len(row)) for at in range(count)]
        hang = sum(widths[:-1]) + 2 * (count - 1)
        wrap = count - 1 not in right and hang + indent + 20 < self.columns
        for row in cells:
            parts: list[Part] = []
            for at, cell in enumerate(row):
                pad = " " * (widths[at] - _width(cell[0]))
                parts += [pad, cell, "  "] if at in right else [cell, pad + "  "]
            self.line(*parts, indent=indent, hang=hang, wrap=wrap)

    def status(self, text: str) -> None:
        """On a terminal, a line that the next status replaces. An empty one clears it."""
        room = self.columns - 1
        self.stream.write("\r" + printable(text)[:room].ljust(min(room, _WIDEST)) + "\r")
        self.stream.flush()

    def json(self, data: Any) -> None:
        """One line of JSON, sent at once."""
        unicode = codecs.lookup(self.stream.encoding or "utf-8").name == "utf-8"
        text = json.dumps(data, ensure_ascii=not unicode)
        self.stream.write(_UNSAFE_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", text) + "\n")
        self.stream.flush()

    def diagnostics(self, text: str) -> None:
        """Printed diagnostics, which must keep their columns."""
        for line in text.split("\n"):
            style = "red" if line.startswith("error[") else "yellow" if line.startswith("warning[") else ""
            self.line((line, style), wrap=False)

    def error(self, error: LudexError, lang: str) -> None:
        if not isinstance(error, InputError) and hasattr(error, "problems"):
            self.diagnostics(str(error))
        else:
            self.line((say(lang, "cli.error") + ": ", "red"), error.message(lang), hang=2)
