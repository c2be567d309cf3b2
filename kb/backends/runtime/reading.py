"""Reads input by one rule: no booleans or fractions as numbers, no unknown keys, nothing out of bounds."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kb.backends.runtime.wording import Speaker

Reader = Callable[[Any], Any]


class Refused(Exception):
    """Bad input: a phrase and its details, the path to the field, and for a wrong name the right ones."""

    def __init__(self, phrase: str, known: Sequence[str] = (), /, **details: Any) -> None:
        super().__init__(phrase)
        self.phrase = phrase
        self.known = known
        self.details = details
        self.path = ""

    def at(self, step: str) -> Refused:
        self.path = step + ("." if self.path and self.path[0] != "[" else "") + self.path
        return self

    def message(self, speaker: Speaker, lang: str) -> str:
        import difflib

        text = speaker.say(lang, self.phrase, **self.details)
        if self.known:
            lower = {name.lower(): name for name in self.known}
            near = difflib.get_close_matches(self.details["name"].lower(), lower, 1, 0.5)
            names = ", ".join(self.known[:12]) + (", …" if self.known[12:] else "")
            hint = speaker.say(lang, "nearest", name=lower[near[0]]) if near else ""
            text += " " + (hint or speaker.say(lang, "known", names=names))
        return f"{self.path}: {text}" if self.path else text[:1].upper() + text[1:]


def quote(value: Any) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=repr)
    except (ValueError, TypeError, RecursionError):
        text = "…"
    return text if len(text) <= 40 else text[:39] + "…"


def cut(name: Any) -> str:
    return name[:60] if isinstance(name, str) else quote(name)


def at_count(field: Mapping[str, Any], players: int) -> Any:
    """A field's shape and default at that player count."""
    return field["by_players"][str(players)] if "by_players" in field else field


def read_number(value: Any, low: int, high: int) -> int:
    whole = type(value) is int or (type(value) is float and value.is_integer())
    if not whole or not low <= value <= high:
        raise Refused("number", low=low, high=high, found=quote(value))
    return int(value)


def read_items(read: Reader, items: Sequence[Any]) -> list[Any]:
    values = []
    try:
        for item in items:
            values.append(read(item))
    except Refused as refusal:
        raise refusal.at(f"[{len(values)}]") from None
    return values


def reader(speaker: Speaker, shape: Mapping[str, Any], players: int) -> Reader:
    """A function from JSON to a value of that shape."""
    kind = shape["type"]
    if kind == "number":
        return lambda value: read_number(value, shape["low"], shape["high"])
    if kind == "record":
        return fields_reader(speaker, speaker.fields(shape), players)
    options = speaker.options(shape) if "choice" in shape else []
    if kind == "per":
        member = {"shape": shape["item"], **({"default": shape["blank"]} if "blank" in shape else {})}
        read_each = fields_reader(speaker, [{"name": name, **member} for name in options], players, "option")
        return lambda value: list(read_each(value).values())
    read_item = reader(speaker, shape["item"], players) if kind == "list" else None

    def read(value: Any) -> Any:
        if read_item:
            if not isinstance(value, (list, tuple)) or not shape["low"] <= len(value) <= shape["high"]:
                raise Refused("list", low=shape["low"], high=shape["high"], found=quote(value))
            return read_items(read_item, value)
        if kind == "yes/no":
            if type(value) is not bool:
                raise Refused("yes_no", found=quote(value))
            return value
        if not isinstance(value, str) or value not in options:
            raise Refused("option", options, name=cut(value))
        return options.index(value)

    return read


def fields_reader(speaker: Speaker, fields: Sequence[Any], players: int, what: str = "field") -> Reader:
    """Reads an object into a dictionary that has every field, in order."""
    specs = {field["name"]: at_count(field, players) for field in fields}
    readers = {name: reader(speaker, spec["shape"], players) for name, spec in specs.items()}
    defaults = {name: spec.get("default") for name, spec in specs.items()}
    needed = [name for name, spec in specs.items() if "default" not in spec]
    shapes = {name: spec["shape"] for name, spec in specs.items()}
    numbers = {name: (s["low"], s["high"]) for name, s in shapes.items() if s["type"] == "number"}

    def slowly(name: Any, value: Any) -> Any:
        if name not in readers:
            raise Refused(what, list(specs), name=cut(name))
        try:
            return readers[name](value)
        except Refused as refusal:
            raise refusal.at(name) from None

    def read(given: Any) -> dict[str, Any]:
        if type(given) is not dict and not isinstance(given, Mapping):
            raise Refused("object", names=", ".join(list(specs)[:12]), found=quote(given))
        values = {**defaults, **given}
        for name, value in given.items():
            low, high = numbers.get(name, (1, 0))
            if type(value) is not int or value < low or value > high:
                values[name] = slowly(name, value)
        for name in needed:
            if name not in given:
                shape = shapes[name]
                names = speaker.options(shape) if "choice" in shape else [f"<{shape['type']}>"]
                raise Refused("needed", names=", ".join(names[:12])).at(name)
        return values

    return read


def read_beside(read: Reader, given: Any, keys: Sequence[str]) -> Any:
    """An entry's own fields, in order. A wrong name may also have been meant as one of these keys."""
    try:
        return read(given).values()
    except Refused as refusal:
        if refusal.phrase == "field" and not refusal.path:
            refusal.known = [*refusal.known, *keys]
        raise
