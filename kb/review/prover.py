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
from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import say
from kb.model.game import Entry, Game
from kb.prose.cases import Narrator
from kb.review.findings import Finding

Asked = TypeVar("Asked", bound=Run | tuple[Run, Run])


class Prover:
    """Positions have `players` where they can. `doubts` gathers what could not be settled."""

    def __init__(self, budget: Budget, lang: str, players: int | None = None) -> None:
        self.budget = budget
        self.lang = lang
        self.f = Formulas(budget)
        self.v = Values(self.f)
        self.doubts: list[Finding] = []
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
        message, hint = self.say(f"unproved_{topic}", title=title), self.say("unproved_hint")
        finding = Finding(Diagnostic("unproved", message, span, hint, "warning", rule))
        if finding not in self.doubts[-8:]:
            self.doubts.append(finding)

    @contextmanager
    def trying(self, topic: str, narrator: Narrator, entry: Entry) -> Iterator[None]:
        """If the budget runs out, notes what is left unproved and goes on after the block."""
        try:
            yield
        except Spent:
            rules = {clause.rule for clause in entry.clauses}
            self.doubt(
                topic, narrator.title(entry.name), entry.span, rules.pop() if len(rules) == 1 else None
            )


def counts_of(game: Game, entry: Entry) -> Sequence[int]:
    """A value counts only where its rule applies."""
    rule = game.rules.get(game.values[entry.name].rule) if entry.name in game.values else None
    return rule.counts if rule else game.counts


def roots(game: Game) -> list[Entry]:
    """The entries that are judged on every input. A helper is judged only where other logic calls it."""
    called: set[str] = set()
    for name, used in game.uses.items():
        entry = game.entries.get(name)
        if entry is None or entry.kind != "always":
            spoken = (clause.words.uses for clause in (entry.clauses if entry else ()) if clause.words)
            called |= used.union(*spoken) - {name}
    return [
        entry
        for entry in game.entries.values()
        if entry.name not in game.values or entry.name not in called or (entry.listed and entry.fields)
    ]
