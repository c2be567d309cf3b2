"""Formulas over bounded whole numbers and yes/no.

They are our own nodes, not Z3's, for three reasons. Constants fold, so most gap conditions vanish.
Equal formulas are one object, so what a house rule leaves alone needs no proof. And each number
knows its bounds, so a product or a quotient can become a chain of linear cases.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kb.backends.z3.budget import Budget

# A factor or a divisor with at most this many values is taken case by case.
_FEW = 64


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """`serial` is greater than that of every operand. A yes/no node has no `ends`."""

    serial: int
    operator: str
    operands: tuple[Formula, ...]
    ends: tuple[int, int] | None


Formula = Node | int | bool


def is_truth(formula: Formula) -> bool:
    return formula.ends is None if isinstance(formula, Node) else isinstance(formula, bool)


def ends(number: Formula) -> tuple[int, int]:
    """The least and the greatest that it can be."""
    if isinstance(number, Node):
        assert number.ends
        return number.ends
    return number, number


def _order(formula: Formula) -> int:
    return formula.serial if isinstance(formula, Node) else -1


class Formulas:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._nodes: dict[tuple[object, ...], Node] = {}

    def _node(self, operator: str, *operands: Formula, within: tuple[int, int] | None = None) -> Formula:
        self.budget.step(1 + len(operands) // 4)
        if within and within[0] == within[1]:
            return within[0]
        key = (operator, *operands)
        if key not in self._nodes:
            self._nodes[key] = Node(len(self._nodes), operator, operands, within)
        return self._nodes[key]

    def variable(self, within: tuple[int, int] | None = None) -> Formula:
        """A new number within those bounds, or else a new yes/no."""
        return self._node("variable", len(self._nodes), within=within)

    def domain(self, variable: Node) -> Formula:
        """That it is within its bounds. Everywhere else this is taken for granted, and folds to yes."""
        if variable.ends is None:
            return True
        low, high = variable.ends
        return self.all(self._node("<=", low, variable), self._node("<=", variable, high))

    # ---- Yes and no

    def no(self, truth: Formula) -> Formula:
        if not isinstance(truth, Node):
            return not truth
        return truth.operands[0] if truth.operator == "not" else self._node("not", truth)

    def all(self, *truths: Formula) -> Formula:
        return self._joined("and", truths, decisive=False)

    def any(self, *truths: Formula) -> Formula:
        return self._joined("or", truths, decisive=True)

    def _joined(self, operator: str, truths: Iterable[Formula], decisive: bool) -> Formula:
        nodes = set()
        for truth in truths:
            if isinstance(truth, Node):
                nodes.add(truth)
            elif truth == decisive:
                return decisive
        if len(nodes) < 2:
            return nodes.pop() if nodes else not decisive
        if any(node.operator == "not" and node.operands[0] in nodes for node in nodes):
            return decisive
        return self._node(operator, *sorted(nodes, key=_order))

    def choose(self, condition: Formula, then: Formula, otherwise: Formula) -> Formula:
        if not isinstance(condition, Node) or then == otherwise:
            return then if condition else otherwise
        if is_truth(then):
            return self.any(self.all(condition, then), self.all(self.no(condition), otherwise))
        both = (*ends(then), *ends(otherwise))
        return self._node("if", condition, then, otherwise, within=(min(both), max(both)))

    # ---- Comparisons. Yes is greater than no.

    def equal(self, a: Formula, b: Formula) -> Formula:
        if a == b:
            return True
        if is_truth(a):
            return self.choose(a, b, self.no(b))
        if ends(a)[1] < ends(b)[0] or ends(b)[1] < ends(a)[0]:
            return False
        return self._node("=", *sorted((a, b), key=_order))

    def at_most(self, a: Formula, b: Formula) -> Formula:
        if is_truth(a):
            return self.any(self.no(a), b)
        if a == b or ends(a)[1] <= ends(b)[0]:
            return True
        return False if ends(b)[1] < ends(a)[0] else self._node("<=", a, b)

    def less(self, a: Formula, b: Formula) -> Formula:
        return self.no(self.at_most(b, a))

    def between(self, low: Formula, number: Formula, high: Formula) -> Formula:
        if low == high:
            return self.equal(number, low)
        return self.all(self.at_most(low, number), self.at_most(number, high))

    # ---- Arithmetic

    def sum(self, *numbers: Formula) -> Formula:
        constant = sum(number for number in numbers if not isinstance(number, Node))
        parts: list[Formula] = [*sorted((n for n in numbers if isinstance(n, Node)), key=_order)]
        if constant or not parts:
            parts.append(constant)
        if len(parts) == 1:
            return parts[0]
        lows, highs = zip(*map(ends, parts), strict=True)
        return self._node("+", *parts, within=(sum(lows), sum(highs)))

    def count(self, truths: Iterable[Formula]) -> Formula:
        return self.sum(*(self.choose(truth, 1, 0) for truth in truths))

    def minus(self, a: Formula, b: Formula) -> Formula:
        return 0 if a == b else self.sum(a, self.times(-1, b))

    def times(self, a: Formula, b: Formula) -> Formula:
        a, b = sorted((a, b), key=lambda factor: (_width(factor), _order(factor)))
        if a == 1:
            return b
        if isinstance(a, Node) and _width(a) <= _FEW:
            return self._cases(a, lambda factor: self.times(factor, b))
        products = [x * y for x in ends(a) for y in ends(b)]
        return self._node("*", a, b, within=(min(products), max(products)))

    def quotient(self, a: Formula, b: Formula) -> Formula:
        """Rounded down, which Z3 does only for a positive divisor. By zero it is some number."""
        if isinstance(b, Node) and _width(b) <= _FEW:
            return self._cases(b, lambda divisor: self.quotient(a, divisor))
        low, high = ends(b)
        if low > 0:
            results = [x // y for x in ends(a) for y in (low, high)]
            return a if b == 1 else self._node("div", a, b, within=(min(results), max(results)))
        above = self.quotient(a, self.greatest(b, 1)) if high > 0 else 0
        below = self.quotient(self.times(-1, a), self.greatest(self.times(-1, b), 1)) if low < 0 else above
        return self.choose(self.less(0, b), above, below)

    def remainder(self, a: Formula, b: Formula) -> Formula:
        """It has the divisor's sign."""
        if isinstance(b, Node) and _width(b) <= _FEW:
            return self._cases(b, lambda divisor: self.remainder(a, divisor))
        low, high = ends(b)
        if low > 0:
            if not isinstance(a, Node) and not isinstance(b, Node):
                return a % b
            return self._node("mod", a, b, within=(0, high - 1))
        above = self.remainder(a, self.greatest(b, 1)) if high > 0 else 0
        if low == 0:
            return above
        mirrored = self.remainder(self.times(-1, a), self.greatest(self.times(-1, b), 1))
        return self.choose(self.less(0, b), above, self.times(-1, mirrored))

    def greatest(self, a: Formula, b: Formula) -> Formula:
        return self._extreme(self.at_most(b, a), a, b, max)

    def least(self, a: Formula, b: Formula) -> Formula:
        return self._extreme(self.at_most(a, b), a, b, min)

    def _extreme(self, first: Formula, a: Formula, b: Formula, best: Callable[[int, int], int]) -> Formula:
        """`choose`, with tighter bounds."""
        if not isinstance(first, Node):
            return a if first else b
        low, high = map(best, ends(a), ends(b))
        return self._node("if", first, a, b, within=(low, high))

    def _cases(self, number: Formula, result: Callable[[int], Formula]) -> Formula:
        low, high = ends(number)
        whole = result(high)
        for value in reversed(range(low, high)):
            whole = self.choose(self.equal(number, value), result(value), whole)
        return whole


def _width(number: Formula) -> int:
    low, high = ends(number)
    return high - low + 1
