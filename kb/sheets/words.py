"""Words as people write them: in any letter case, with or without accents, and in any of our languages."""

from __future__ import annotations

import os
import re
from functools import cache

from kb.base.folders import PACKAGE
from kb.base.locale import catalog
from kb.base.text import fold
from kb.model.game import Game, Wording

_ASIDE = re.compile(r"\([^()]*\)\s*$")


def plain(text: str) -> str:
    """`Gems (red)` and `gems.red` are both `gems red`."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def spellings(label: Wording | None) -> set[str]:
    """A label in each of its languages, with and without a last remark in brackets."""
    texts = [label.plain(lang) for lang in label.texts] if label else []
    return {plain(form) for text in texts for form in (text, _ASIDE.sub("", text))} - {""}


@cache
def _shipped_languages() -> tuple[str, ...]:
    return tuple(sorted(os.listdir(os.path.join(PACKAGE, "locales"))))


def keywords(game: Game, meaning: str) -> set[str]:
    """The ways to write `yes`, `no`, `name`, `round` or `total`."""
    lists = (catalog(lang, "sheets")[f"words_{meaning}"] for lang in (*_shipped_languages(), *game.languages))
    return {fold(word.strip()) for words in lists for word in words.split(",")}
