"""Makes terms. Each gets its bounds, is held to the limits, and is folded if it is constant.

The operands' types have been checked by now. An operand of type `Never` has no value, so the
bounds given to it do not matter.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kb.base import limits
from kb.base.diagnostics import Refusal, Span
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.terms import Call, Case, Const, Function, If, Known, Loop, Op, Open, Site, Term, Var
from kb.model.types import BOOL, NEVER, Choice, Int, List, Per, Type, as_list, hull, join

YES = Const(BOOL, True)
NO = Const(BOOL, False)


def number(value: int) -> Const:
    return Const(Int(value, value), value)


def bounds(kind: Type) -> Int:
    """The least and the greatest value of a number, or of an option's position."""
    if isinstance(kind, Choice):
        return Int(0, len(kind.options) - 1)
    return kind if isinstance(kind, Int) else Int(0, 0)


def listed(kind: Type) -> List:
    return as_list(kind) or List(NEVER, 0, 0)


class Builder:
    """One game's term maker. `span` is the place that a refusal points at."""

    def __init__(self, counts: Sequence[int], span: Span) -> None:
        self.counts = tuple(counts)
        self.players = Var(Int(counts[0], counts[-1]), "players")
        self.span = span
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.CONSTANT_STEPS:
            raise self.too_much(f"Working out the constants takes more than {limits.CONSTANT_STEPS:,} steps")

    def too_much(self, what: str) -> Refusal:
        return Refusal(
            "type", f"{what}, which is the limit.", self.span, "Narrow the bounds, or simplify it."
        )

    def limit(self, kind: Type) -> None:
        if isinstance(kind, Int) and max(-kind.low, kind.high) > limits.NUMBER:
            raise self.too_much(f"This number could pass {limits.NUMBER:,}")
        if kind.depth > limits.BRACKETS:
            raise self.too_much(f"Lists and records are nested more than {limits.BRACKETS} deep")
        if kind.size > limits.UNROLLED:
            raise self.too_much(f"This could hold more than {limits.UNROLLED:,} items")

    def limit_total(self, terms: Iterable[Term]) -> None:
        """Every subtotal must be exact, in whatever order they are added."""
        ends = [bounds(term.type) for term in terms]
        self.limit(Int(sum(min(0, end.low) for end in ends), sum(max(0, end.high) for end in ends)))

    def made(self, term: Term) -> Term:
        self.limit(term.type)
        if term.cost > limits.UNROLLED:
            raise self.too_much(f"With its loops unrolled, this takes more than {limits.UNROLLED:,} steps")
        if not term.free:
            self.spend(term.cost)
            try:
                value = evaluate(term, {})
                if not isinstance(value, Unknown):
                    return number(value) if isinstance(term.type, Int) else Const(term.type, value)
            except GapReached:
                pass  # it is a gap only if it is reached
        if term.depth > limits.DEPTH:
            raise self.too_much(f"With the values that it uses, this is nested more than {limits.DEPTH} deep")
        if term.size > limits.WRITTEN:
            raise self.too_much(f"Written out, this has more than {limits.WRITTEN:,} parts")
        _ = term.opens, term.gaps  # worked out while its parts' are known, so that nothing recurses
        return term

    def op(
        self, kind: Type, operator: str, *operands: Term, site: Site | None = None, field: str = ""
    ) -> Term:
        return self.made(Op(kind, operator, operands, site, field))

    def arithmetic(self, operator: str, left: Term, right: Term, site: Site) -> Term:
        a, b = bounds(left.type), bounds(right.type)
        if operator == "add":
            ends = [a.low + b.low, a.high + b.high]
        elif operator == "sub":
            ends = [a.low - b.high, a.high - b.low]
        elif operator == "mul":
            ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        elif operator == "mod":
            ends = [min(0, b.low + 1), max(0, b.high - 1)]
        else:
            divisors = [y for y in (b.low, -1, 1, b.high) if y and b.low <= y <= b.high]
            ends = [x // y for x in (a.low, a.high) for y in divisors] or [0]
        risky = operator in ("div", "mod") and b.low <= 0 <= b.high
        return self.op(Int(min(ends), max(ends)), operator, left, right, site=site if risky else None)

    def negative(self, term: Term) -> Term:
        return self.op(Int(-bounds(term.type).high, -bounds(term.type).low), "neg", term)

    def choose(self, condition: Term, then: Term, otherwise: Term) -> Term:
        kind = hull([then.type, otherwise.type])
        if isinstance(condition, Const):
            taken = then if condition.value else otherwise
            if isinstance(kind, Int) == isinstance(taken.type, Int) and (
                isinstance(kind, Int) or kind == taken.type
            ):
                return taken
        return self.made(If(kind, condition, then, otherwise))

    def both(self, first: Term | None, second: Term) -> Term:
        return self.choose(first, second, NO) if first else second

    def every(self, terms: Sequence[Term]) -> Term:
        """All of them, each evaluated."""
        if len(terms) == 1:
            return terms[0]
        if len(terms) == 2 and not (terms[1].opens or terms[1].gaps):
            return self.both(*terms)
        return self.op(BOOL, "all", self.list(terms))

    def known(self, term: Term) -> Term:
        return self.made(Known(BOOL, term)) if term.opens else term

    def list(self, items: Sequence[Term], choice: Choice | None = None) -> Term:
        item = hull(term.type for term in items)
        return self.op(Per(item, choice) if choice else List(item, len(items), len(items)), "list", *items)

    def range(self, low: Term, high: Term) -> Term:
        a, b = bounds(low.type), bounds(high.type)
        kind = List(Int(a.low, max(a.low, b.high)), max(0, b.low - a.high + 1), max(0, b.high - a.low + 1))
        return self.op(kind, "range", low, high)

    def item(self, items: Term, position: Term, site: Site) -> Term:
        kind, at = listed(items.type), bounds(position.type)
        if loose(items):  # one open item leaves the others known
            rows = [
                (n - shift, n - shift, t) for shift in (kind.longest, 0) for n, t in enumerate(items.parts)
            ]
            return self.case(position, rows, site)
        safe = -kind.shortest <= at.low and at.high < kind.shortest
        return self.op(kind.item, "item", items, position, site=None if safe else site)

    def gather(self, operator: str, items: Term, site: Site) -> Term:
        """`sum`, `min`, `max`, `any`, `all`, `yeses` or `length` of a list."""
        kind = listed(items.type)
        each = bounds(kind.item)
        written = isinstance(items, Op) and items.operator == "list"
        ends = [bounds(part.type) for part in items.parts] if written else []
        result: Type = BOOL
        if operator == "sum" and ends:
            self.limit_total(items.parts)
            result = Int(sum(end.low for end in ends), sum(end.high for end in ends))
        elif operator == "sum":
            totals = [
                end * length for end in (each.low, each.high) for length in (kind.shortest, kind.longest)
            ]
            result = Int(min(totals), max(totals))
        elif operator in ("length", "yeses"):
            result = Int(kind.shortest if operator == "length" else 0, kind.longest)
        elif operator in ("min", "max"):
            result, best = kind.item, min if operator == "min" else max
            if ends and isinstance(result, Int):
                result = Int(best(end.low for end in ends), best(end.high for end in ends))
        risky = operator in ("min", "max") and kind.shortest == 0
        return self.op(result, operator, items, site=site if risky else None)

    def loop(self, var: Var, source: Term, condition: Term | None, item: Term) -> Term:
        kind = listed(source.type)
        result = List(item.type, 0 if condition else kind.shortest, kind.longest)
        return self.made(Loop(result, var, source, condition, item))

    def flatten(self, lists: Term) -> Term:
        outer = listed(lists.type)
        inner = listed(outer.item)
        kind = List(inner.item, outer.shortest * inner.shortest, outer.longest * inner.longest)
        return self.op(kind, "flatten", lists)

    def case(self, key: Term, rows: Sequence[tuple[int, int, Term]], site: Site) -> Term:
        self.spend(len(rows))
        ordered = tuple(sorted(rows, key=lambda row: row[0]))
        wanted = bounds(key.type)
        reached = wanted.low
        for low, high, _ in ordered:
            if low <= reached <= high:
                reached = high + 1
        kind = hull(term.type for _, _, term in ordered)
        return self.made(Case(kind, key, ordered, site, reached > wanted.high))

    def function(self, name: str, parameters: Sequence[Var], body: Term) -> Function:
        return Function(
            name, (self.players, *parameters) if self.players in body.free else (*parameters,), body
        )

    def call(self, function: Function, *arguments: Term) -> Term:
        count = (self.players,) if self.players in function.parameters else ()
        return self.made(Call(function.body.type, function, (*count, *arguments)))

    def by_players(self, values: Mapping[int, Any], kind: Type) -> Term:
        """A term with that value at each player count."""
        terms = [(n, n, number(v) if isinstance(kind, Int) else Const(kind, v)) for n, v in values.items()]
        if all(value == terms[0][2].value for value in values.values()):
            return terms[0][2]
        return self.case(self.players, terms, Site("row", "", "players", self.span))

    def fit(self, term: Term, kinds: Mapping[int, Type], site: Site) -> Term:
        """The term, as a gap wherever it leaves the bounds that it has at each player count."""
        if all(_holds(kind, term.type) for kind in kinds.values()):
            return term
        wanted = hull(kinds.values())
        if isinstance(wanted, Int):
            return self._held("within", wanted, term, {n: bounds(k) for n, k in kinds.items()}, site)
        lists = {count: listed(kind) for count, kind in kinds.items()}
        var = Var(listed(term.type).item, "item")
        item = self.fit(var, {count: kind.item for count, kind in lists.items()}, site)
        if item is not var:
            term = self.loop(var, term, None, item)
        if isinstance(wanted, Per):
            return term
        lengths = {count: Int(kind.shortest, kind.longest) for count, kind in lists.items()}
        return self._held("sized", wanted, term, lengths, site)

    def _held(self, operator: str, kind: Type, term: Term, ends: Mapping[int, Int], site: Site) -> Term:
        low = self.by_players({count: end.low for count, end in ends.items()}, Int(0, 0))
        high = self.by_players({count: end.high for count, end in ends.items()}, Int(0, 0))
        return self.op(kind, operator, term, low, high, site=site)


def loose(term: Term) -> bool:
    """Whether it is a list that is written out, with some items open."""
    written = isinstance(term, Op) and term.operator == "list" and isinstance(term.type, List)
    return written and all(isinstance(part, Const | Open) for part in term.parts)


def _holds(wanted: Type, given: Type) -> bool:
    if (a := as_list(wanted)) and (b := as_list(given)):
        return a.shortest <= b.shortest and b.longest <= a.longest and _holds(a.item, b.item)
    return join(wanted, given) == wanted
