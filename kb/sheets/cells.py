"""One typed value, from a cell or a command line, as JSON. The referee checks its bounds."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from kb.base.errors import InputError, UnknownNameError
from kb.base.lines import parse_json
from kb.base.text import brief, fold
from kb.model.game import Game
from kb.model.types import Bool, Choice, Int, List, Type
from kb.sheets.words import keywords, plain, spellings

# `3.00` is 3, but `3.000` could be 3000.
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,18})(?:[.,]00?)?")
_MINUS_SIGNS = dict.fromkeys(map(ord, "−–"), "-")


class Cells:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._truths = dict.fromkeys(keywords(game, "no"), False) | dict.fromkeys(keywords(game, "yes"), True)

    def value(self, text: str, kind: Type) -> Any:
        text = text.strip()
        if text.startswith(("[", "{", '"')):
            try:
                return parse_json(text)
            except InputError as fault:
                raise InputError(
                    "sheets.json", found=brief(text), cause=fault.details.get("cause", fault)
                ) from None
        if isinstance(kind, Int):
            if number := _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)):
                return int(number[1] + number[2])
            raise InputError("input.number", low=kind.low, high=kind.high, found=f"“{brief(text)}”")
        if isinstance(kind, Bool):
            if fold(text) in self._truths:
                return self._truths[fold(text)]
            raise InputError("input.yes_no", found=f"“{brief(text)}”")
        if isinstance(kind, Choice):
            return self._option(text, kind)
        if isinstance(kind, List) and isinstance(kind.item, Int | Bool | Choice):
            between = r"[,;]" if isinstance(kind.item, Choice) else r"\s*[,;]\s*|\s+"
            return [self.value(item, kind.item) for item in re.split(between, text)] if text else []
        raise InputError("sheets.whole", found=brief(text))

    def _option(self, text: str, choice: Choice) -> str:
        words, labels = plain(text), self._game.labels
        found = (
            [name for name in choice.options if name == text]
            or [name for name in choice.options if plain(name) == words]
            or [name for name in choice.options if words in spellings(labels.get((choice.name, name)))]
        )
        if len(found) > 1:
            raise InputError("library.several", name=brief(text), names=", ".join(found[:12]))
        if not found:
            raise UnknownNameError("input.option", text, choice.options)
        return found[0]
