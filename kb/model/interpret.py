"""What a term means. Constants and placeholders are worked out here, and back ends are tested against it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kb.model.terms import Call, Case, Const, Gap, If, Known, Loop, Op, Open, Site, Term, Var
from kb.model.types import Record


@dataclass(frozen=True)
class Unknown:
    """The value of an open term."""

    rules: frozenset[str]


class GapReached(Exception):
    """`found` is the key or position that was missing."""

    def __init__(self, site: Site, found: int | None = None) -> None:
        super().__init__(site.rule)
        self.site = site
        self.found = found


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "mod", "neg")},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    "div": operator.floordiv,
    "not": operator.not_,
    "in": lambda item, items: item in items,
    "list": lambda *items: items,
    "range": lambda low, high: tuple(range(low, high + 1)),
    "flatten": lambda lists: tuple(item for items in lists for item in items),
    # A list's item, counted from the end if the position is negative; a `per` value's, by option.
    "item": operator.getitem,
    "pick": operator.getitem,
    "length": len,
    "yeses": sum,
    "sum": sum,
    "min": min,
    "max": max,
    "any": any,
    "all": all,
    # A number, or a list's length, held to an argument's bounds.
    "within": lambda number, low, high: number,
    "sized": lambda items, low, high: items,
    # `record` and `member` need names as well as values: see `_apply`.
}

# When an operation that has a site is a gap.
GAPS: dict[str, Callable[..., bool]] = {
    "div": lambda _, divisor: divisor == 0,
    "mod": lambda _, divisor: divisor == 0,
    "item": lambda items, position: not -len(items) <= position < len(items),
    "min": operator.not_,
    "max": operator.not_,
    "within": lambda number, low, high: not low <= number <= high,
    "sized": lambda items, low, high: not low <= len(items) <= high,
}


def evaluate(term: Term, values: Mapping[Var, Any]) -> Any:
    """A value, with tuples for lists, or an `Unknown`. Raises `GapReached`."""
    match term:
        case Const():
            return term.value
        case Var():
            return values[term]
        case Open():
            return Unknown(frozenset([term.rule]))
        case Gap():
            raise GapReached(term.site)
        case Known():
            return evaluate(term.subject, values) is not False
        case If():
            condition = evaluate(term.condition, values)
            return _open([condition]) or evaluate(term.then if condition else term.otherwise, values)
        case Case():
            key = evaluate(term.key, values)
            return _open([key]) or evaluate(_row(term, key), values)
        case Loop():
            source = evaluate(term.source, values)
            return _open([source]) or _loop(term, source, dict(values))
    parts = [evaluate(part, values) for part in term.parts]
    return _open(parts) or _apply(term, parts)


def _open(values: Sequence[Any]) -> Unknown | None:
    rules = [rule for value in values if isinstance(value, Unknown) for rule in value.rules]
    return Unknown(frozenset(rules)) if rules else None


def _row(case: Case, key: int) -> Term:
    for low, high, term in case.rows:
        if low <= key <= high:
            return term
    raise GapReached(case.site, key)


def _loop(loop: Loop, source: Sequence[Any], values: dict[Var, Any]) -> Any:
    items = []
    for values[loop.var] in source:
        if kept := evaluate(loop.condition, values) if loop.condition else True:
            items.append(_open([kept]) or evaluate(loop.item, values))
    return _open(items) or tuple(items)


def _apply(term: Term, parts: list[Any]) -> Any:
    if isinstance(term, Call):
        return evaluate(term.function.body, dict(zip(term.function.parameters, parts, strict=True)))
    assert isinstance(term, Op)
    if term.site and GAPS[term.operator](*parts):
        raise GapReached(term.site, parts[1] if term.operator == "item" else None)
    if term.operator == "member":
        return parts[0][term.field]
    if term.operator == "record":
        assert isinstance(term.type, Record)
        return {name: part for (name, _), part in zip(term.type.fields, parts, strict=True)}
    return OPERATIONS[term.operator](*parts)
