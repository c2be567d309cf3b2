"""The ways in which one entry's result can differ between two games, each as a formula of its own.

They are taken rule by rule, since the smallest change to a whole tally hides the interesting ones.
If none can hold and both games accept the same inputs, then their results are the same.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kb.backends.z3.entries import Outcome, Row, Run, by_rule
from kb.backends.z3.formulas import Formula
from kb.backends.z3.inputs import alike
from kb.backends.z3.terms import Opens
from kb.model.types import Int

Kind = Literal["result", "settles", "opens", "show", "assume", "ranks", "first", "unsure"]
# What differs, and the rule that it is put down to.
Aspect = tuple[Kind, str]


@dataclass(frozen=True)
class Contrast:
    """`wishes` make a position that shows it more telling, and the first matters most."""

    differs: Formula
    wishes: tuple[Formula, ...] = ()


class Aspects:
    def __init__(self, before: Run, after: Run) -> None:
        self._before, self._after = before, after
        self._f, self._v = after.f, after.v

    def all(self) -> dict[Aspect, Contrast]:
        """Those that do not plainly agree."""
        old, new = self._before.first, self._after.first
        found = {**dict(self._results(old, new)), **dict(self._silences(old.opens, new.opens))}
        wishes = (self._known(new.opens), self._known(old.opens), self._headline(old, new))
        found = {aspect: differs for aspect, differs in found.items() if differs is not False}
        contrasts = {}
        for aspect, differs in found.items():
            self._f.budget.step(len(found) // 8)
            others = (other for (_, rule), other in found.items() if rule != aspect[1])
            contrasts[aspect] = Contrast(differs, (*wishes, self._f.no(self._f.any(*others))))
        contrasts.update(self._unsure(old, new))
        contrasts.update(self._shows(old, new))
        contrasts.update(self._assumptions())
        contrasts.update(self._ranks(old, new))
        return {aspect: contrast for aspect, contrast in contrasts.items() if contrast.differs is not False}

    def _unequal(self, a: Formula, b: Formula) -> Formula:
        return self._f.no(self._f.equal(a, b))

    def _known(self, opens: Opens) -> Formula:
        return self._f.no(self._f.any(*opens.values()))

    def _headline(self, old: Row, new: Row) -> Formula:
        """The total or the verdict differs. A number that was open is more telling if it is not 0."""
        f = self._f
        verdicts = [f.any(*row.broken.values()) for row in (old, new)]
        numbers = [o.value for o in new.outcomes if o.clause.kind == "value" and o.value is not None]
        if numbers and isinstance(new.outcomes[0].clause.term.type, Int):
            return f.all(self._unequal(numbers[0], 0), f.no(self._known(old.opens)))
        return f.any(self._unequal(old.total, new.total), self._unequal(*verdicts))

    def _results(self, old: Row, new: Row) -> Iterator[tuple[Aspect, Formula]]:
        """A gap on one side alone is a difference too."""
        f = self._f
        ours, theirs = by_rule(old.outcomes), by_rule(new.outcomes)
        if values := [o for o in new.outcomes if o.clause.kind == "value"]:
            ours = {values[0].clause.rule: [*old.outcomes]}
        for rule in {**theirs, **ours}:
            gaps = [
                f.any(*(hazard.when for o in side.get(rule, ()) for hazard in (*o.hazards, *o.spoken)))
                for side in (ours, theirs)
            ]
            ways = [
                self._unequal(*gaps),
                self._unequal(old.broken.get(rule, False), new.broken.get(rule, False)),
                self._unequal(old.parts.get(rule, 0), new.parts.get(rule, 0)),
                rule in old.unsure
                and rule in new.unsure
                and self._unequal(old.unsure[rule], new.unsure[rule]),
                bool(values) and self._outcomes_differ(old.outcomes, values),
            ]
            yield ("result", rule), f.any(*ways)

    def _silences(self, old: Opens, new: Opens) -> Iterator[tuple[Aspect, Formula]]:
        f = self._f
        for rule in {**old, **new}:
            was, now = old.get(rule, False), new.get(rule, False)
            yield ("settles", rule), f.all(was, f.no(now))
            yield ("opens", rule), f.all(now, f.no(was))

    def _unsure(self, old: Row, new: Row) -> Iterator[tuple[Aspect, Contrast]]:
        """A rule's clauses are open on one side alone. A line names only the rule that is silent."""
        sides = [by_rule(row.outcomes, "require", "add", "open") for row in (old, new)]
        for rule in {**sides[0], **sides[1]}:
            opens = [self._f.all(*(self._known(o.opens) for o in side.get(rule, ()))) for side in sides]
            yield ("unsure", rule), Contrast(self._unequal(*opens))

    def _outcomes_differ(self, old: Sequence[Outcome], new: Sequence[Outcome]) -> Formula:
        """Clause against clause. Those that cannot be paired differ wherever one of them speaks."""
        f = self._f
        pairs = list(zip(old, new, strict=False))
        if len(old) != len(new) or not all(alike(a.clause.term.type, b.clause.term.type) for a, b in pairs):
            return f.any(*(outcome.reached for outcome in (*old, *new)))
        return f.any(
            *(self._unequal(a.reached, b.reached) for a, b in pairs),
            *(self._unequal(a.settled, b.settled) for a, b in pairs),
            *(f.all(a.settled, b.settled, f.no(self._v.equal(a.value, b.value))) for a, b in pairs),
        )

    def _shows(self, old: Row, new: Row) -> Iterator[tuple[Aspect, Contrast]]:
        ours, theirs = by_rule(old.outcomes, "show"), by_rule(new.outcomes, "show")
        for rule in {**theirs, **ours}:
            yield ("show", rule), Contrast(self._outcomes_differ(ours.get(rule, ()), theirs.get(rule, ())))

    def _assumptions(self) -> Iterator[tuple[Aspect, Contrast]]:
        f = self._f
        ours, theirs = by_rule(self._before.assumptions), by_rule(self._after.assumptions)
        for rule in {**theirs, **ours}:
            fails = [f.any(*(o.fails for o in side.get(rule, ()))) for side in (ours, theirs)]
            gaps = [
                f.any(*(hazard.when for o in side.get(rule, ()) for hazard in o.hazards))
                for side in (ours, theirs)
            ]
            yield ("assume", rule), Contrast(f.any(self._unequal(*fails), self._unequal(*gaps)))

    def _ranks(self, old: Row, new: Row) -> Iterator[tuple[Aspect, Contrast]]:
        """Both sets of tie-breaks are put to the new totals, so that only they can make a difference."""
        f, before, after = self._f, self._before, self._after
        ours, theirs = ([o for o in row.outcomes if o.clause.kind == "tiebreak"] for row in (old, new))
        if self._outcomes_differ(ours, theirs) is False and [o.opens for o in ours] == [
            o.opens for o in theirs
        ]:
            return
        spans = [{outcome.clause.span for outcome in side} for side in (ours, theirs)]
        rules = [o.clause.rule for o in (*theirs, *ours) if o.clause.span in spans[0] ^ spans[1]]
        rules += [
            a.clause.rule for a, b in zip(theirs, ours, strict=False) if self._outcomes_differ([a], [b])
        ]
        was, now = before.ranking(after.rows), after.ranking()
        totals = f.all(*(f.equal(a.total, b.total) for a, b in zip(before.rows, after.rows, strict=True)))
        wishes = (totals, f.all(*(f.less(now.ranks[0], rank) for rank in now.ranks[1:])))
        silences = [differs for _, differs in self._silences(was.opens[0], now.opens[0])]
        for rule in rules or [theirs[0].clause.rule]:
            yield ("ranks", rule), Contrast(f.any(*map(self._unequal, was.ranks, now.ranks)), wishes)
            yield ("first", rule), Contrast(f.any(*silences), wishes)
