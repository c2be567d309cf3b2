"""A term as formulas: its value, when it is open, and when it is a gap. It follows `model.interpret`.

Where a term is open or a gap, its value is arbitrary. Gaps are listed in the order of evaluation,
each under the conditions that lead to it, so the first that holds is the one that is reported.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kb.backends.z3.formulas import Formula, Formulas, ends
from kb.backends.z3.values import Items, Slot, Value, Values, filled, sparse
from kb.model.build import listed
from kb.model.terms import Call, Case, Const, Gap, If, Known, Loop, Op, Open, Site, Term, Var
from kb.model.types import Record

# By rule, the condition under which it leaves a result open.
Opens = Mapping[str, Formula]
Scope = Mapping[Var, Value]
Result = tuple[Value, Opens]


@dataclass(frozen=True)
class Hazard:
    """A gap, if `when` holds. `key` is the row or position that is missing."""

    site: Site
    when: Formula
    key: Formula | None = None


def merged(f: Formulas, parts: Iterable[tuple[Formula, Opens]]) -> Opens:
    """The open rules of those parts whose conditions hold."""
    found: dict[str, list[Formula]] = {}
    for condition, opens in parts:
        f.budget.step(len(opens))
        for rule, when in opens.items():
            found.setdefault(rule, []).append(f.all(condition, when))
    return {rule: when for rule, whens in found.items() if (when := f.any(*whens)) is not False}


class Walk:
    """Evaluates terms one after another, and gathers their `hazards`."""

    def __init__(self, values: Values) -> None:
        self.v = values
        self.f = values.f
        self.hazards: list[Hazard] = []

    def known(self, opens: Opens) -> Formula:
        return self.f.no(self.f.any(*opens.values()))

    def _hazard(self, site: Site | None, path: Formula, when: Formula, key: Formula | None = None) -> None:
        if site and (reached := self.f.all(path, when)) is not False:
            self.hazards.append(Hazard(site, reached, key))

    def term(self, term: Term, scope: Scope, path: Formula) -> Result:
        """`path` is the condition under which it is evaluated at all."""
        self.f.budget.step()
        match term:
            case Const():
                return self.v.constant(term.value), {}
            case Var():
                return scope[term], {}
            case Open():
                return None, {term.rule: True}
            case Gap():
                self._hazard(term.site, path, True)
                return None, {}
            case Known():
                value, opens = self.term(term.subject, scope, path)
                return value is None or self.f.any(value, *opens.values()), {}
            case If():
                condition, opens = self.term(term.condition, scope, path)
                if condition is None:
                    return None, opens
                branches = [(condition, term.then), (self.f.no(condition), term.otherwise)]
                return self._one_of(branches, opens, scope, path)
            case Case():
                return self._case(term, scope, path)
            case Loop():
                return self._loop(term, scope, path)
        return self._strict(term, scope, path)

    def _one_of(
        self, branches: Iterable[tuple[Formula, Term]], opens: Opens, scope: Scope, path: Formula
    ) -> Result:
        """`opens` are those of what chooses the branch."""
        f, known = self.f, self.known(opens)
        cases: list[Slot] = []
        silences: list[tuple[Formula, Opens]] = [(True, opens)]
        for condition, term in branches:
            if (taken := f.all(known, condition)) is not False:
                value, inner = self.term(term, scope, f.all(path, taken) if term.gaps else path)
                cases.append((condition, value))
                silences.append((taken, inner))
        return self.v.first(cases), merged(f, silences)

    def _case(self, case: Case, scope: Scope, path: Formula) -> Result:
        f = self.f
        key, opens = self.term(case.key, scope, path)
        if key is None:
            return None, opens
        f.budget.step(len(case.rows))
        runs: list[list[int]] = []
        for low, high, _ in case.rows:
            if runs and runs[-1][1] + 1 == low:
                runs[-1][1] = high
            else:
                runs.append([low, high])
        missing = f.no(f.any(*(f.between(low, key, high) for low, high in runs)))
        self._hazard(case.site, path, f.all(self.known(opens), missing), key)
        rows = [(f.between(low, key, high), term) for low, high, term in case.rows]
        return self._one_of(rows, opens, scope, path)

    def _loop(self, loop: Loop, scope: Scope, path: Formula) -> Result:
        f = self.f
        source, opens = self.term(loop.source, scope, path)
        if source is None:
            return None, opens
        slots: list[Slot] = []
        silences: list[tuple[Formula, Opens]] = [(True, opens)]
        for there, value in source.slots:
            inner, reached = {**scope, loop.var: value}, f.all(self.known(opens), there)
            kept: Value = True
            if loop.condition:
                kept, unsure = self.term(loop.condition, inner, f.all(path, reached))
                silences.append((reached, unsure))
                reached = kept is not None and f.all(reached, self.known(unsure), kept)
            if reached is not False:
                item, unsure = self.term(loop.item, inner, f.all(path, reached))
                silences.append((reached, unsure))
                slots.append((f.all(there, kept), item))
        items = sparse(slots)
        packed = items.packed or (source.packed and not loop.condition)
        return Items(items.slots, packed), merged(f, silences)

    def _strict(self, term: Term, scope: Scope, path: Formula) -> Result:
        f = self.f
        results = [self.term(part, scope, path) for part in term.parts]
        parts = [value for value, _ in results]
        opens = merged(f, ((True, inner) for _, inner in results if inner))
        known = self.known(opens)
        if known is False or any(part is None for part in parts):
            return None, opens
        if isinstance(term, Call):
            arguments = dict(zip(term.function.parameters, parts, strict=True))
            value, inner = self.term(term.function.body, arguments, f.all(path, known))
            return value, merged(f, [(True, opens), (known, inner)])
        assert isinstance(term, Op)
        if term.site:
            key = parts[1] if term.operator == "item" else None
            self._hazard(term.site, f.all(path, known), self._is_gap(term.operator, parts), key)
        return self._apply(term, parts), opens

    def _is_gap(self, operator: str, parts: list[Value]) -> Formula:
        f = self.f
        if operator in ("div", "mod"):
            return f.equal(parts[1], 0)
        size = parts[0] if operator == "within" else self.v.length(parts[0])
        if operator == "item":
            return f.no(f.between(f.times(-1, size), parts[1], f.sum(size, -1)))
        return f.equal(size, 0) if operator in ("min", "max") else f.no(f.between(parts[1], size, parts[2]))

    def _apply(self, op: Op, parts: list[Value]) -> Value:
        f, v = self.f, self.v
        match op.operator, parts:
            case "list", _:
                return filled(parts)
            case "record", _:
                assert isinstance(op.type, Record)
                return {name: part for (name, _), part in zip(op.type.fields, parts, strict=True)}
            case "member", [record]:
                return record[op.field]
            case "not", [a]:
                return f.no(a)
            case "neg", [a]:
                return f.times(-1, a)
            case "add" | "sub" | "mul" | "div" | "mod", [a, b]:
                work = {"add": f.sum, "sub": f.minus, "mul": f.times, "div": f.quotient, "mod": f.remainder}
                return work[op.operator](a, b)  # type: ignore[operator]
            case "eq" | "ne", [a, b]:
                return v.equal(a, b) if op.operator == "eq" else f.no(v.equal(a, b))
            case "lt" | "ge", [a, b]:
                return v.less(a, b) if op.operator == "lt" else f.no(v.less(a, b))
            case "gt" | "le", [a, b]:
                return v.less(b, a) if op.operator == "gt" else f.no(v.less(b, a))
            case "within", [number, low, high]:
                return f.least(f.greatest(number, low), high)
            case "range", [low, high]:
                return self._range(low, high, listed(op.type).longest)
            case "in", [wanted, items]:
                return f.any(*(f.all(there, v.equal(wanted, item)) for there, item in items.slots))
        return self._of_list(op.operator, *parts)

    def _range(self, low: Formula, high: Formula, longest: int) -> Items:
        f = self.f
        longest = min(longest, ends(high)[1] - ends(low)[0] + 1)
        f.budget.step(max(0, longest))
        numbers = [f.sum(low, at) for at in range(longest)]
        return Items(tuple((f.at_most(number, high), number) for number in numbers), packed=True)

    def _of_list(self, operator: str, items: Items, *more: Formula) -> Value:
        f, v, slots = self.f, self.v, items.slots
        f.budget.step(len(slots))
        match operator:
            case "sized":
                return items
            case "pick":
                return v.item(items, more[0])
            case "item":
                return v.item(items, f.choose(f.less(more[0], 0), f.sum(more[0], v.length(items)), more[0]))
            case "flatten":
                f.budget.step(sum(len(inner.slots) for _, inner in slots))
                return sparse((f.all(p, q), item) for p, inner in slots for q, item in inner.slots)
            case "length":
                return v.length(items)
            case "yeses":
                return f.count(f.all(there, item) for there, item in slots)
            case "sum":
                return f.sum(*(f.choose(there, item, 0) for there, item in slots))
            case "any":
                return f.any(*(f.all(there, item) for there, item in slots))
            case "all":
                return f.all(*(f.any(f.no(there), item) for there, item in slots))
        return v.extreme(items, greatest={"max": True, "min": False}[operator])
