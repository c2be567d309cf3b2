"""An entry at one player count, as formulas. It follows the runtime's `Referee`, clause by clause.

Every row of a sheet is scored alike, and the rows can be turned round the table. So whatever can
happen in some row can happen in the first, and most questions are asked of that row alone.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from kb.backends.z3.formulas import Formula
from kb.backends.z3.inputs import Inputs
from kb.backends.z3.ranking import Ranking, rank
from kb.backends.z3.terms import Hazard, Opens, Scope, Walk, merged
from kb.backends.z3.values import Value, Values, filled
from kb.model.game import Clause, Entry, Game
from kb.model.terms import Site


@dataclass(frozen=True)
class Outcome:
    """A clause has its `value` if it is `settled`. It is `reached` if its `when` holds or is open."""

    clause: Clause
    reached: Formula
    settled: Formula
    value: Value
    opens: Opens
    fails: Formula
    hazards: tuple[Hazard, ...]
    # Those in its words, which come after every clause's own.
    spoken: tuple[Hazard, ...]


@dataclass(frozen=True)
class Row:
    """A result, by rule. An `unsure` part is left out of the line."""

    outcomes: tuple[Outcome, ...]
    broken: Mapping[str, Formula]
    parts: Mapping[str, Formula]
    unsure: Mapping[str, Formula]
    opens: Opens
    total: Formula

    @property
    def hazards(self) -> list[Hazard]:
        own = [hazard for outcome in self.outcomes for hazard in outcome.hazards]
        return own + [hazard for outcome in self.outcomes for hazard in outcome.spoken]


class Run:
    """One side's entry, on these inputs. Nothing is built until it is asked for."""

    def __init__(self, values: Values, game: Game, entry: Entry, inputs: Inputs, side: int = 0) -> None:
        self.v, self.f = values, values.f
        self.entry = entry
        self.inputs = inputs
        self._game, self._side = game, side

    @cached_property
    def fits(self) -> Formula:
        return self.inputs.fits(self._side)

    @cached_property
    def _scopes(self) -> list[Scope]:
        """What each row's clauses see."""
        entry, given, rows = self.entry, self.inputs.fields(self._side), self.inputs.rows(self._side)
        shared = {field.var: given[field.name] for field in entry.fields}
        shared[self._game.players] = self.inputs.count or self._game.counts[0]
        if not entry.player or not entry.others:
            return [shared]
        self.f.budget.step(len(rows) ** 2 // 8)
        return [
            {**shared, entry.player: row, entry.others: filled(rows[at + 1 :] + rows[:at])}
            for at, row in enumerate(rows)
        ]

    def _outcome(self, clause: Clause, scope: Scope) -> Outcome:
        f, walk = self.f, Walk(self.v)
        when, unsure = walk.term(clause.when, scope, True) if clause.when else (True, {})
        applies = when is not None and f.all(when, walk.known(unsure))
        value, inner = (None, {}) if applies is False else walk.term(clause.term, scope, applies)
        reached = f.any(applies, *unsure.values())
        settled = value is not None and f.all(applies, walk.known(inner))
        tested = clause.kind in ("require", "assume")
        fails = tested and value is not None and f.all(settled, f.no(value))
        words = Walk(self.v)
        for figure in clause.figures:
            if figure.gaps:
                words.term(figure, scope, fails if tested else reached)
        opens = merged(f, [(True, unsure), (applies, inner)])
        return Outcome(clause, reached, settled, value, opens, fails, (*walk.hazards,), (*words.hazards,))

    def _row(self, scope: Scope) -> Row:
        f = self.f
        outcomes = tuple(self._outcome(c, scope) for c in self.entry.clauses if c.kind != "assume")
        requires, adds = by_rule(outcomes, "require"), by_rule(outcomes, "add")
        parts = {
            rule: f.sum(*(f.choose(o.settled, o.value, 0) for o in own if o.value is not None))
            for rule, own in adds.items()
        }
        unsure = {
            rule: f.all(f.any(*(o.reached for o in own)), *(f.no(o.settled) for o in own))
            for rule, own in adds.items()
        }
        broken = {rule: f.any(*(outcome.fails for outcome in own)) for rule, own in requires.items()}
        opens = merged(f, ((True, o.opens) for o in outcomes if o.clause.kind not in ("show", "tiebreak")))
        return Row(outcomes, broken, parts, unsure, opens, f.sum(*parts.values()))

    @cached_property
    def first(self) -> Row:
        return self._row(self._scopes[0])

    @cached_property
    def rows(self) -> list[Row]:
        return [self.first, *map(self._row, self._scopes[1:])]

    @cached_property
    def assumptions(self) -> list[Outcome]:
        clauses = [clause for clause in self.entry.clauses if clause.kind == "assume"]
        return [self._outcome(clause, scope) for clause in clauses for scope in self._scopes]

    @cached_property
    def outcomes(self) -> dict[Clause, Outcome]:
        """Every clause's, in the first row."""
        return {outcome.clause: outcome for outcome in (*self.assumptions[::-1], *self.first.outcomes)}

    @cached_property
    def allowed(self) -> Formula:
        """The input is in bounds, and no assumption refuses it."""
        return self.f.all(self.fits, *(self.f.no(outcome.fails) for outcome in self.assumptions))

    def _gaps(self, rows: Sequence[Row]) -> list[Hazard]:
        """Each hazard, with the condition that it is the first to be met."""
        f, going = self.f, self.fits
        found = []
        stages = [([*o.hazards, *o.spoken], o.fails) for o in self.assumptions]
        for hazards, refused in [*stages, *((row.hazards, False) for row in rows)]:
            for hazard in hazards:
                found.append(Hazard(hazard.site, f.all(going, hazard.when), hazard.key))
                going = f.all(going, f.no(hazard.when))
            going = f.all(going, f.no(refused))
        return [hazard for hazard in found if hazard.when is not False]

    def gaps(self, every_row: bool = False) -> dict[Site, list[Hazard]]:
        found: dict[Site, list[Hazard]] = {}
        for hazard in self._gaps(self.rows if every_row else [self.first]):
            found.setdefault(hazard.site, []).append(hazard)
        return found

    @cached_property
    def gap(self) -> Formula:
        hazards = self._gaps(self.rows if self.first.hazards else [])
        return self.f.any(*(hazard.when for hazard in hazards))

    @cached_property
    def answers(self) -> Formula:
        """The result is not an error."""
        return self.f.all(self.allowed, self.f.no(self.gap))

    def ranking(self, scores: Sequence[Row] = ()) -> Ranking:
        """By this sheet's tie-breaks, and its own `scores` unless others are given."""
        scores = scores or self.rows
        keys = {
            first.clause: [(row.outcomes[at].value, row.outcomes[at].opens) for row in self.rows]
            for at, first in enumerate(self.first.outcomes)
            if first.clause.kind == "tiebreak" and first.reached is not False
        }
        silent = self.f.any(*(when for row in scores for when in row.opens.values()))
        return rank(self.v, [row.total for row in scores], keys, bool(keys) and self.f.no(silent))


def by_rule(outcomes: Sequence[Outcome], *kinds: str) -> dict[str, list[Outcome]]:
    """The outcomes of clauses of those kinds, or of every kind."""
    found: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        if not kinds or outcome.clause.kind in kinds:
            found.setdefault(outcome.clause.rule, []).append(outcome)
    return found
