"""Small operations on people's words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

_CONTROLS = [
    *range(0x09),
    *range(0x0B, 0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
]
_VISIBLE = dict.fromkeys(_CONTROLS, "\ufffd")


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey. Tabs and newlines stay."""
    return text.translate(_VISIBLE)


def unescaped(markdown: str) -> str:
    """Without the backslashes that keep signs from being read as markup."""
    return re.sub(r"\\([!-/:-@\[-`{-~“”])", r"\1", markdown)


def fold(text: str) -> str:
    """Lower case without accents, so that `KIRMIZI`, `kırmızı` and `kirmizi` are one word."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def slug(text: str) -> str:
    """The text as an id: ASCII letters and digits, with hyphens between words."""
    kept = (letter if letter.isascii() and letter.isalnum() else " " for letter in fold(text))
    return "-".join("".join(kept).split())


def nearest(name: str, known: Iterable[str], *, at_least: float = 0.5) -> str | None:
    """The known name most like this one, if any is alike enough."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        name[:200], sorted(known), scorer=fuzz.ratio, processor=fold, score_cutoff=at_least * 100
    )
    return found[0] if found else None


def brief(text: str, most: int = 60) -> str:
    """Somebody's input, cut short enough to quote in a message."""
    return printable(text if len(text) <= most else text[: most - 1] + "…")
