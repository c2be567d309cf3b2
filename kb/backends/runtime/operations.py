"""The operations that the rules are made of, where Python's own would not do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any


class Open:
    """The result wherever these rules are silent."""

    def __init__(self, *rules: str) -> None:
        self.rules = frozenset(rules)


class Gap(Exception):
    """The rules have no answer. A site is the kind of gap, the rule, a name, and any options as keys."""

    def __init__(self, site: Sequence[Any], found: int | None = None) -> None:
        super().__init__(site, found)
        self.site = site
        self.found = found


class Table(dict[int, Any]):
    """Rows of lowest key, highest key and value. It remembers the keys that it has been asked for."""

    def __init__(self, site: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
        self.site = site
        self.rows = rows

    def __missing__(self, key: int) -> Any:
        for low, high, value in self.rows:
            if low <= key <= high:
                return self.setdefault(key, value) if len(self) < 10_000 else value
        raise Gap(self.site, key)


def silent(values: Iterable[Any]) -> Open | None:
    rules = [rule for value in values if type(value) is Open for rule in value.rules]
    return Open(*rules) if rules else None


def lift(operation: Callable[..., Any], *operands: Any) -> Any:
    """The operation's result, unless an operand is open."""
    return silent(operands) or operation(*operands)


def each(source: Any, keep: Callable[[Any], Any], make: Callable[[Any], Any]) -> Any:
    """A loop in which anything may be open."""
    if type(source) is Open:
        return source
    items = [kept if type(kept) is Open else make(item) for item in source if (kept := keep(item))]
    return silent(items) or items


def gap(site: Sequence[Any]) -> Any:
    raise Gap(site)


def divide(a: int, b: int, site: Sequence[Any]) -> Any:
    return a // b if b else gap(site)


def remainder(a: int, b: int, site: Sequence[Any]) -> Any:
    return a % b if b else gap(site)


def item_at(items: list[Any], position: int, site: Sequence[Any]) -> Any:
    if not -len(items) <= position < len(items):
        raise Gap(site, position)
    return items[position]


def some(items: list[Any], site: Sequence[Any]) -> Any:
    return items or gap(site)


def within(number: int, low: int, high: int, site: Sequence[Any]) -> Any:
    return number if low <= number <= high else gap(site)


def sized(items: list[Any], low: int, high: int, site: Sequence[Any]) -> Any:
    return items if low <= len(items) <= high else gap(site)


def flatten(lists: list[list[Any]]) -> list[Any]:
    return [item for items in lists for item in items]
