"""Types. Each carries its bounds, which keeps numbers exact in JavaScript and loops finite in Z3.

Inside Ludex an option is its position in its choice, a list or a `per` value is a sequence, and
a record is a mapping. `encode` gives the JSON that users see.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Type:
    @cached_property
    def size(self) -> int:
        """How many numbers, options and yes/no values one value can hold."""
        if isinstance(self, Record):
            return sum(kind.size for _, kind in self.fields) or 1
        listed = as_list(self)
        return listed.item.size * max(1, listed.longest) if listed else 1

    @cached_property
    def depth(self) -> int:
        if isinstance(self, Record):
            return 1 + max((kind.depth for _, kind in self.fields), default=0)
        return 1 + self.item.depth if isinstance(self, List | Per) else 0


@dataclass(frozen=True)
class Never(Type):
    """The type of what has no value: `open`, a gap, an item of `[]`. It fits anywhere."""


@dataclass(frozen=True)
class Bool(Type):
    pass


@dataclass(frozen=True)
class Int(Type):
    low: int
    high: int


@dataclass(frozen=True)
class Choice(Type):
    name: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class List(Type):
    item: Type
    shortest: int
    longest: int


@dataclass(frozen=True)
class Per(Type):
    item: Type
    choice: Choice


@dataclass(frozen=True)
class Record(Type):
    """A declared record, or with no name one that is only written out: `{wood: 2, stone: 1}`."""

    name: str
    fields: tuple[tuple[str, Type], ...]


NEVER = Never()
BOOL = Bool()


def as_list(kind: Type) -> List | None:
    """A `per` value is also the list of its values."""
    if isinstance(kind, Per):
        return List(kind.item, len(kind.choice.options), len(kind.choice.options))
    return kind if isinstance(kind, List) else None


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if a is b or isinstance(b, Never):
        return a
    if isinstance(a, Never):
        return b
    if isinstance(a, Int) and isinstance(b, Int):
        return Int(min(a.low, b.low), max(a.high, b.high))
    if isinstance(a, Per) and isinstance(b, Per):
        item = join(a.item, b.item)
        return Per(item, a.choice) if item and a.choice == b.choice else None
    if (x := as_list(a)) and (y := as_list(b)):
        item = join(x.item, y.item)
        return item and List(item, min(x.shortest, y.shortest), max(x.longest, y.longest))
    if isinstance(a, Record) and isinstance(b, Record) and not a.name and not b.name:
        theirs = dict(b.fields)
        fields = [(n, both) for n, kind in a.fields if n in theirs and (both := join(kind, theirs[n]))]
        return Record("", tuple(fields)) if len(fields) == len(a.fields) == len(theirs) else None
    return a if a == b else None


def hull(kinds: Iterable[Type]) -> Type:
    """The join of types that are known to have one."""
    whole: Type | None = NEVER
    for kind in kinds:
        assert whole is not None
        whole = join(whole, kind)
    assert whole is not None
    return whole


def assignable(given: Type, wanted: Type) -> bool:
    """Whether a value of one type can stand for the other, bounds aside."""
    if isinstance(wanted, Per) and isinstance(given, List):
        return False
    if isinstance(given, List | Per) and isinstance(wanted, List | Per):
        return assignable(given.item, wanted.item) and join(given, wanted) is not None
    return join(given, wanted) is not None


def orderable(kind: Type) -> bool:
    """Whether one value can be greater than another. In a list, yes is greater than no."""
    return orderable(kind.item) if isinstance(kind, List | Per) else not isinstance(kind, Record)


def describe(kind: Type) -> str:
    """The type in an author's words."""
    match kind:
        case Int():
            return "a number"
        case Bool():
            return "yes or no"
        case Choice(name):
            return f"an option of {name}"
        case Per(item, choice):
            return f"{describe(item)} per {choice.name}"
        case List(item):
            return "a list" if isinstance(item, Never) else f"a list (each item {describe(item)})"
        case Record(name):
            return f"a {name} record" if name else "a record"
    return "`open`"


def encode(value: Any, kind: Type) -> Any:
    """The value as JSON."""
    match kind:
        case Choice(_, options):
            return options[value]
        case Per(item, choice):
            return {option: encode(part, item) for option, part in zip(choice.options, value, strict=True)}
        case List(item):
            return [encode(part, item) for part in value]
        case Record(_, fields):
            return {name: encode(value[name], part) for name, part in fields}
    return value
