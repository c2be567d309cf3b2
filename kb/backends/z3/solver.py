"""Asks Z3 whether a formula can hold, and for the plainest input with which it does.

Only "no" over the whole domain is a proof. When the budget runs out, `Spent` is raised instead.
Nodes go through Z3's C interface, which is several times quicker than its Python operators.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from kb.backends.z3.budget import Spent
from kb.backends.z3.formulas import Formula, Formulas, Node, is_truth

_VARIADIC = {"and": "Z3_mk_and", "or": "Z3_mk_or", "+": "Z3_mk_add", "*": "Z3_mk_mul"}
_FIXED = {
    "not": "Z3_mk_not",
    "if": "Z3_mk_ite",
    "=": "Z3_mk_eq",
    "<=": "Z3_mk_le",
    "div": "Z3_mk_div",
    "mod": "Z3_mk_mod",
}
# The effort for a first try, and for each step towards a plainer input.
_QUICK = 300_000


class Solver:
    """It has a Z3 context of its own, so its answers do not depend on what else has been asked."""

    def __init__(self, formulas: Formulas) -> None:
        self.f = formulas
        self._asts: dict[Node, Any] = {}
        self._effort = 0

    @cached_property
    def _z3(self) -> Any:
        import z3

        return z3

    @cached_property
    def _context(self) -> Any:
        return self._z3.Context()

    def solve(self, goal: Formula, usual: Mapping[Node, int]) -> Search | None:
        """None if the goal can never hold. `usual` has the plainest value of every variable."""
        if goal is False:
            return None
        search = Search(self, usual)
        return search if search.start(goal) else None

    def new(self, thorough: bool) -> Any:
        """The simple solver starts ten times sooner; the thorough one first simplifies."""
        solver = (self._z3.Solver if thorough else self._z3.SimpleSolver)(ctx=self._context)
        solver.set("ctrl_c", False)  # or Ctrl-C would only give up one question
        return solver

    def check(self, solver: Any, effort: int) -> bool:
        budget = self.f.budget
        if budget.effort <= 0:
            raise Spent
        solver.set("rlimit", min(effort, budget.effort_each, budget.effort))
        solver.set("timeout", 1 + int(1000 * min(budget.seconds_each, budget.seconds_left())))
        try:
            answer = solver.check()
        except self._z3.Z3Exception:
            raise Spent from None
        used = solver.statistics().get_key_value("rlimit count")
        budget.effort -= used - self._effort
        self._effort = used
        if answer == self._z3.unknown:
            raise Spent
        return bool(answer == self._z3.sat)

    def expression(self, formula: Formula) -> Any:
        for node in cone([formula], self._asts):
            self._asts[node] = self._translate(node)
        return self._operand(formula)

    def _operand(self, formula: Formula) -> Any:
        if isinstance(formula, Node):
            return self._asts[formula]
        return (self._z3.BoolVal if isinstance(formula, bool) else self._z3.IntVal)(formula, self._context)

    def _translate(self, node: Node) -> Any:
        z3, context = self._z3, self._context
        if node.operator == "variable":
            return (z3.Bool if is_truth(node) else z3.Int)(f"v{node.serial}", context)
        operands = [self._operand(operand) for operand in node.operands]
        asts = [operand.ast for operand in operands]
        if node.operator in _VARIADIC:
            made = getattr(z3, _VARIADIC[node.operator])(
                context.ref(), len(asts), (z3.Ast * len(asts))(*asts)
            )
        else:
            made = getattr(z3, _FIXED[node.operator])(context.ref(), *asts)
        return (z3.BoolRef if is_truth(node) else z3.ArithRef)(made, context)

    def tell(self, solver: Any, truth: Formula) -> None:
        expression = self.expression(truth)
        self._z3.Z3_solver_assert(self._context.ref(), solver.solver, expression.ast)

    def read(self, model: Any, formula: Formula) -> int:
        found = model.eval(self.expression(formula), model_completion=True)
        return bool(self._z3.is_true(found)) if is_truth(formula) else int(found.as_long())


class Search:
    """A goal that can hold. `solution` meets it and every wish that has been granted."""

    def __init__(self, solver: Solver, usual: Mapping[Node, int]) -> None:
        self._solver, self._f = solver, solver.f
        self._usual = usual
        self._seen: set[Node] = set()
        self._variables: list[Node] = []
        self.solution = dict(usual)

    def start(self, goal: Formula) -> bool:
        facts = [*self._bounds(goal), goal]
        try:
            return self._open(facts, thorough=False)
        except Spent:
            return self._open(facts, thorough=True)

    def _open(self, facts: Sequence[Formula], thorough: bool) -> bool:
        self._z3 = self._solver.new(thorough)
        for fact in facts:
            self._solver.tell(self._z3, fact)
        return self._check(self._f.budget.effort_each if thorough else _QUICK)

    def _bounds(self, formula: Formula) -> list[Formula]:
        """Those of its variables that are new to this search."""
        nodes = cone([formula], self._seen)
        self._f.budget.step(len(nodes) // 8)
        self._seen.update(nodes)
        new = [node for node in nodes if node.operator == "variable"]
        self._variables += new
        return [self._f.domain(node) for node in new]

    def _check(self, effort: int) -> bool:
        if not self._solver.check(self._z3, effort):
            return False
        self._model = self._z3.model()
        self.solution.update((node, self._solver.read(self._model, node)) for node in self._variables)
        return True

    def value(self, formula: Formula) -> int:
        """What a formula is in the solution. Its variables must be among the goal's."""
        return self._solver.read(self._model, formula)

    def wish(self, truth: Formula) -> bool:
        """Makes it hold as well, if that is possible and quickly found."""
        if not isinstance(truth, Node):
            return bool(truth)
        granted = False
        with suppress(Spent):
            for bound in self._bounds(truth):
                self._solver.tell(self._z3, bound)
            self._z3.push()
            self._solver.tell(self._z3, truth)
            with suppress(Spent):
                granted = self._check(_QUICK)
            if not granted:
                self._z3.pop()
        return granted

    def simplify(self) -> None:
        """Puts as many inputs as it can at their defaults, and each of the rest as near as it can be."""
        with suppress(Spent):
            moved = self._pin([node for node in self._usual if node in self._seen])
            for node in reversed(moved):
                if not is_truth(node):
                    self._tighten(node)

    def _pin(self, nodes: Sequence[Node]) -> list[Node]:
        """Gives those that could not be pinned. Halving does what one at a time would, in fewer tries."""
        f = self._f
        usual = f.all(*(f.equal(node, self._usual[node]) for node in nodes))
        if all(self.solution[node] == self._usual[node] for node in nodes):
            self._solver.tell(self._z3, usual)
            return []
        if self.wish(usual):
            return []
        half = len(nodes) // 2
        return self._pin(nodes[:half]) + self._pin(nodes[half:]) if half else [*nodes]

    def _tighten(self, node: Node) -> None:
        """Within 1, 3, 7, 15 and so on of its default, and then by halves. Above it beats below."""
        f, usual = self._f, self._usual[node]
        self.wish(f.less(usual, node))
        too_near = 0
        while too_near + 1 < (distance := abs(self.solution[node] - usual)):
            reach = min(2 * too_near + 1, (too_near + distance) // 2)
            if not self.wish(f.between(usual - reach, node, usual + reach)):
                too_near = reach
        self._solver.tell(self._z3, f.equal(node, self.solution[node]))


def cone(formulas: Iterable[Formula], known: Mapping[Node, Any] | set[Node]) -> list[Node]:
    """The nodes under these that are not yet known, each after its operands. Nothing recurses."""
    found: set[Node] = set()
    pending = list(formulas)
    while pending:
        node = pending.pop()
        if isinstance(node, Node) and node not in known and node not in found:
            found.add(node)
            pending += node.operands
    return sorted(found, key=lambda node: node.serial)
