"""Lists and records, flattened to formulas. A list has a slot for each item that it might have."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from kb.backends.z3.formulas import Formula, Formulas, Node, ends

# A formula, `Items`, a mapping for a record, or None where a term is sure to be open or a gap.
Value = Any
Slot = tuple[Formula, Value]
_EMPTY: Slot = (False, None)


@dataclass(frozen=True)
class Items:
    """Each slot has whether it is filled, and its value. If `packed`, the filled slots come first."""

    slots: tuple[Slot, ...]
    packed: bool


def filled(values: Iterable[Value]) -> Items:
    return Items(tuple((True, value) for value in values), packed=True)


def sparse(slots: Iterable[Slot]) -> Items:
    kept = tuple((there, value) for there, value in slots if there is not False and value is not None)
    return Items(kept, packed=all(there is True for there, _ in kept[:-1]))


class Values:
    def __init__(self, formulas: Formulas) -> None:
        self.f = formulas

    def constant(self, value: Any) -> Value:
        self.f.budget.step()
        if isinstance(value, Mapping):
            return {name: self.constant(part) for name, part in value.items()}
        return filled(map(self.constant, value)) if isinstance(value, list | tuple) else value

    def choose(self, condition: Formula, then: Value, otherwise: Value) -> Value:
        self.f.budget.step()
        if then is None or otherwise is None:
            return otherwise if then is None else then
        if not isinstance(condition, Node):
            return then if condition else otherwise
        if isinstance(then, Items):
            slots = tuple(
                (self.f.choose(condition, a, b), self.choose(condition, x, y))
                for (a, x), (b, y) in zip_longest(then.slots, otherwise.slots, fillvalue=_EMPTY)
            )
            return Items(slots, then.packed and otherwise.packed)
        if isinstance(then, Mapping):
            return {name: self.choose(condition, part, otherwise[name]) for name, part in then.items()}
        return self.f.choose(condition, then, otherwise)

    def first(self, cases: Sequence[Slot]) -> Value:
        """The value of the first case that holds. If none does, it is any of them."""
        whole = None
        for condition, value in reversed(cases):
            if condition is not False:
                whole = self.choose(condition, value, whole)
        return whole

    # ---- Lists

    def length(self, items: Items) -> Formula:
        self.f.budget.step(len(items.slots))
        return self.f.count(there for there, _ in items.slots)

    def item(self, items: Items, position: Formula) -> Value:
        """Counted from the start."""
        f = self.f
        f.budget.step(len(items.slots))
        if items.packed:
            return self.first([(f.equal(position, at), value) for at, (_, value) in enumerate(items.slots)])
        cases = []
        before: Formula = 0
        for there, value in items.slots:
            cases.append((f.all(there, f.equal(position, before)), value))
            before = f.sum(before, f.choose(there, 1, 0))
        return self.first(cases)

    def pack(self, items: Items) -> Sequence[Slot]:
        if items.packed:
            return items.slots
        length = self.length(items)
        return [(self.f.less(at, length), self.item(items, at)) for at in range(ends(length)[1])]

    def extreme(self, items: Items, greatest: bool) -> Value:
        f, best = self.f, None
        found: Formula = False
        for there, value in sorted(items.slots, key=lambda slot: slot[0] is not True):
            if best is None or isinstance(value, Items):
                beats = self.less(best, value) if greatest else self.less(value, best)
                better = self.choose(beats, value, best)
            else:
                better = f.greatest(best, value) if greatest else f.least(best, value)
            best = self.choose(there, self.choose(found, better, value), best)
            found = f.any(found, there)
        return best

    # ---- Comparisons

    def equal(self, a: Value, b: Value) -> Formula:
        f = self.f
        f.budget.step()
        if a is None or b is None:
            return True
        if isinstance(a, Items):
            pairs = zip_longest(self.pack(a), self.pack(b), fillvalue=_EMPTY)
            return f.all(*(f.choose(p, f.all(q, self.equal(x, y)), f.no(q)) for (p, x), (q, y) in pairs))
        if isinstance(a, Mapping):
            return a.keys() == b.keys() and f.all(*(self.equal(part, b[name]) for name, part in a.items()))
        return f.equal(a, b)

    def less(self, a: Value, b: Value) -> Formula:
        """Lists compare from left to right, and one that ends first is the lesser."""
        f = self.f
        f.budget.step()
        if a is None or b is None:
            return False
        if not isinstance(a, Items):
            return f.less(a, b)
        rest: Formula = False
        for (p, x), (q, y) in reversed([*zip_longest(self.pack(a), self.pack(b), fillvalue=_EMPTY)]):
            rest = f.all(q, f.any(f.no(p), self.less(x, y), f.all(self.equal(x, y), rest)))
        return rest
