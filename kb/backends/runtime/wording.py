"""Values as JSON and in words."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kb.backends.runtime.operations import Open


def language_in(offered: Mapping[str, Any], lang: str) -> str:
    """The offered language that best serves a reader: `pt-BR`, else `pt`, else the first."""
    parts = lang.split("-")
    for length in range(len(parts), 0, -1):
        if "-".join(parts[:length]) in offered:
            return "-".join(parts[:length])
    return next((tag for tag in offered if tag.split("-")[0] == parts[0]), next(iter(offered)))


def label_in(labels: Mapping[str, str] | None, lang: str, otherwise: str) -> str:
    return labels[language_in(labels, lang)] if labels else otherwise


def counted(number: int, unit: Mapping[str, Any]) -> str:
    """A term's form after that number. `pattern` holds a form's position for each of 0 to 199."""
    forms: list[str] = unit["forms"]
    if "pattern" not in unit:
        return forms[0 if number == 1 else -1]
    size = abs(number)
    return forms[int(unit["pattern"][size if size < 200 else 100 + size % 100])]


def amount(number: int, unit: Mapping[str, Any] | None, before: str = "") -> str:
    """A number with its term: "3 coins" or "floor 3". `before` is the start of a range."""
    if unit and "numbered" in unit:
        return str(unit["numbered"]).replace("#", f"{before}{number}")
    return f"{before}{number} {counted(number, unit)}" if unit else f"{before}{number}"


class Speaker:
    """Knows a game's choices and records, and the phrases of each language."""

    def __init__(
        self, game: Mapping[str, Any], phrases: Callable[[str], Mapping[str, str]] | None = None
    ) -> None:
        self.game = game
        self._phrases = phrases or (lambda lang: game["phrases"][language_in(game["phrases"], lang)])

    def say(self, lang: str, phrase: str, /, **details: Any) -> str:
        return re.sub(r"\{(\w+)\}", lambda m: str(details.get(m[1], m[0])), self._phrases(lang)[phrase])

    def options(self, shape: Mapping[str, Any]) -> list[str]:
        return list(self.game["choices"][shape["choice"]])

    def option(self, choice: str, position: int, lang: str) -> str:
        name, labels = list(self.game["choices"][choice].items())[position]
        return label_in(labels, lang, name)

    def fields(self, shape: Mapping[str, Any]) -> Any:
        return shape["fields"] if "fields" in shape else self.game["records"][shape["record"]]

    def encode(self, value: Any, shape: Mapping[str, Any]) -> Any:
        kind = shape["type"]
        if type(value) is Open:
            return None
        if kind == "choice":
            return self.options(shape)[value]
        if kind == "list":
            return [self.encode(item, shape["item"]) for item in value]
        if kind == "per":
            return {
                name: self.encode(value[at], shape["item"]) for at, name in enumerate(self.options(shape))
            }
        if kind == "record":
            return {f["name"]: self.encode(value[f["name"]], f["shape"]) for f in self.fields(shape)}
        return value

    def phrase(
        self, value: Any, shape: Mapping[str, Any], lang: str, unit: Mapping[str, Any] | None = None
    ) -> str:
        """A value as a rulebook would print it. In a list, only the last item takes the unit."""
        kind = shape["type"]
        if type(value) is Open:
            return self.say(lang, "unknown")
        if kind == "number":
            return amount(value, unit)
        if kind == "yes/no":
            return self.say(lang, "yes" if value else "no")
        if kind == "choice":
            return self.option(shape["choice"], value, lang)
        if kind == "record":
            named = [
                (label_in(f.get("label"), lang, f["name"]), value[f["name"]], f) for f in self.fields(shape)
            ]
            return ", ".join(
                f"{name}: {self._inner(part, f['shape'], lang, None)}" for name, part, f in named
            )
        units = [unit if kind == "per" or at == len(value) - 1 else None for at in range(len(value))]
        items = [self._inner(item, shape["item"], lang, units[at]) for at, item in enumerate(value)]
        if kind == "per":
            items = [f"{self.option(shape['choice'], at, lang)}: {item}" for at, item in enumerate(items)]
        return ", ".join(items) or self.say(lang, "none")

    def _inner(self, value: Any, shape: Mapping[str, Any], lang: str, unit: Mapping[str, Any] | None) -> str:
        text = self.phrase(value, shape, lang, unit)
        return f"({text})" if shape["type"] in ("list", "per", "record") else text

    def words(self, clause: Mapping[str, Any], figures: Sequence[Any], lang: str) -> str:
        """A clause's words. Those with no translation fall back whole."""
        if "words" not in clause:
            return ""
        lang = language_in(clause["words"], lang)
        return "".join(
            piece
            if isinstance(piece, str)
            else self.phrase(
                figures[piece["figure"]], clause["shapes"][piece["figure"]], lang, piece.get("unit")
            )
            for piece in clause["words"][lang]
        )
