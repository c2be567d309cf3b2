"""What every proof about one target shares: its formulas, its solver, its budget and its doubts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from kb.backends.z3.budget import Budget, Spent
from kb.backends.z3.entries import Run
from kb.backends.z3.formulas import Formula, Formulas
from kb.backends.z3.inputs import Inputs, by_players
from kb.backends.z3.solver import Search, Solver
from kb.backends.z3.values import Values
from kb.base import limits
from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import say
from kb.model.game import Entry, Game
from kb.prose.cases import Narrator
from kb.review.findings import Finding
from kb.review.uses import counts_of

Asked = TypeVar("Asked", bound=Run | tuple[Run, Run])


class Prover:
    """Positions have `players` where they can. `doubts` gathers what could not be settled."""

    def __init__(self, budget: Budget, lang: str, players: int | None = None) -> None:
        self.budget = budget
        self.lang = lang
        self.f = Formulas(budget)
        self.v = Values(self.f)
        self.doubts: dict[tuple[Span, bool], Finding] = {}
        self._players = players
        self._solver = Solver(self.f)

    def say(self, key: str, **details: object) -> str:
        return say(self.lang, f"verify.{key}", **details)

    def counts(self, sides: Sequence[tuple[Game, Entry]]) -> Sequence[int | None]:
        """Those that must be tried, with the most natural for a position first."""
        if not any(by_players(*side) for side in sides):
            return [None]
        each = [set(counts_of(*side)) for side in sides]
        shared = set.intersection(*each)
        return sorted(set.union(*each), key=lambda n: (n not in shared, n != self._players, n == 1, n))

    def runs(self, game: Game, entry: Entry) -> list[Run]:
        sides = [(game, entry)]
        return [Run(self.v, game, entry, Inputs(self.v, sides, count)) for count in self.counts(sides)]

    def solve(self, run: Run, *goal: Formula) -> Search | None:
        return self._solver.solve(self.f.all(*goal), run.inputs.usual)

    def first(self, cases: Iterable[Asked], goal: Callable[[Asked], Formula]) -> tuple[Asked, Search] | None:
        """The first case in which the goal can hold. One that is too hard does not hide the next."""
        spent = False
        for case in cases:
            try:
                if search := self.solve(case if isinstance(case, Run) else case[0], goal(case)):
                    return case, search
            except Spent:
                spent = True
        if spent:
            raise Spent
        return None

    def doubt(self, topic: str, title: str, span: Span, rule: str | None = None) -> None:
        """What is too hard for one question is for the next, so a place has one about problems."""
        message, hint = self.say(f"unproved_{topic}", title=title), self.say("unproved_hint")
        finding = Finding(Diagnostic("unproved", message, span, hint, "warning", rule))
        if len(self.doubts) < limits.PROBLEMS:
            self.doubts.setdefault((span, topic == "changes"), finding)

    @contextmanager
    def trying(self, topic: str, narrator: Narrator, entry: Entry) -> Iterator[None]:
        """If the budget runs out, notes what is left unproved and goes on after the block."""
        try:
            yield
        except Spent:
            rule = entry.clauses[0].rule if entry.kind in ("always", "value") and entry.clauses else None
            self.doubt(topic, narrator.title(entry.name), entry.span, rule)
