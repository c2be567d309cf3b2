"""What house rules change in logic: for each rule that differs, one small position with both results.

A position that both games accept is sought first, and then one that only the house rule accepts.
Every position is replayed in Python, and one that does not show a difference is never printed.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, get_args

from kb.backends.z3.budget import Spent
from kb.backends.z3.entries import Run
from kb.backends.z3.formulas import Formula
from kb.backends.z3.inputs import Inputs, Unlike
from kb.backends.z3.solver import Search
from kb.model.game import Entry
from kb.prose.cases import Narrator
from kb.review.aspects import Aspect, Aspects, Contrast
from kb.review.findings import Difference, Json, Witness
from kb.review.prover import Prover
from kb.review.uses import Users, changed_values, counts_of, roots

Pair = tuple[Run, Run]


# What the two games do with an input, in the order in which a position is sought.
Tier = Literal["both answer", "only the new one", "only the old one"]


@dataclass(frozen=True)
class Comparison:
    """`same` has the rewritten rules, and `unchanged` the values, that are proved to be as they were.

    It `differs` if any result does, or might.
    """

    differences: tuple[Difference, ...]
    same: tuple[str, ...]
    unchanged: set[str]
    differs: bool


def compare(prover: Prover, before: Narrator, after: Narrator, plain: bool) -> Comparison:
    """`plain` positions take longer to find."""
    return _Comparer(prover, before, after, plain).comparison()


class _Comparer:
    def __init__(self, prover: Prover, before: Narrator, after: Narrator, plain: bool) -> None:
        self._prover, self._f = prover, prover.f
        self._before, self._after = before, after
        self._plain = plain
        self._differences: dict[str, Difference] = {}
        # The rules that differ, or might.
        self._unlike: set[str | None] = set()
        self._unchanged: set[str] = set()
        self._counts_shown = [False, False]

    def comparison(self) -> Comparison:
        """A constant or a helper that is written shows only through the logic that uses it."""
        game, changed = self._after.game, changed_values(self._after.game)
        asked = {e.name: e for e in roots(game) if e.kind != "always" and (e.fields or e.listed)}
        for entry in sorted(asked.values(), key=lambda entry: entry.kind != "sheet"):
            self._entry(entry, show=True)
        for name, entry in game.entries.items():
            if name in changed and name not in asked and entry.kind == "value":
                self._entry(entry, show=False)
        affected = Users(game).of(changed - {"players"})
        rewritten = dict.fromkeys(
            clause.rule
            for entry in asked.values()
            for clause in entry.clauses
            if clause.variant or entry.name in changed or not affected.isdisjoint(clause.uses)
        )
        unlike = self._unlike | {difference.rule for difference in self._differences.values()}
        same = tuple(rule for rule in rewritten if rule not in unlike and rule in self._before.game.rules)
        return Comparison(tuple(self._differences.values()), same, self._unchanged, bool(self._unlike))

    def _entry(self, entry: Entry, show: bool) -> None:
        prover, old = self._prover, self._before.game.entries.get(entry.name)
        prover.budget.next_entry()
        unlike: set[str | None] = {clause.rule for clause in entry.clauses} | {None}
        with prover.trying("changes", self._after, entry):
            try:
                if old is None or old.kind != entry.kind:
                    raise Unlike
                unlike = self._compare(self._pairs(old, entry), show)
            except Unlike:
                if show:
                    self._anything(entry)
        if show:
            self._unlike |= unlike
        if not unlike and counts_of(self._after.game, entry) == self._after.game.counts:
            self._unchanged.add(entry.name)

    def _pairs(self, old: Entry, new: Entry) -> list[Pair]:
        v, sides = self._prover.v, [(self._before.game, old), (self._after.game, new)]
        shared = [Inputs(v, sides, count) for count in self._prover.counts(sides)]
        return [(Run(v, *sides[0], inputs, 0), Run(v, *sides[1], inputs, 1)) for inputs in shared]

    def _compare(self, pairs: Sequence[Pair], show: bool) -> set[str | None]:
        """Gives the rules that differ or might, and None if other inputs are accepted."""
        aspects: dict[Aspect, dict[Pair, Contrast]] = {}
        for pair in pairs:
            for aspect, contrast in Aspects(*pair).all().items():
                aspects.setdefault(aspect, {})[pair] = contrast
        unlike: set[str | None] = set()
        for aspect, contrasts in aspects.items():
            differs = True
            with self._prover.trying("changes", self._after, pairs[0][1].entry):
                differs = self._aspect(aspect, contrasts, show)
            if differs:
                unlike.add(aspect[1])
        if self._bounds(pairs, show):
            unlike.add(None)
        return unlike

    def _aspect(self, aspect: Aspect, contrasts: Mapping[Pair, Contrast], show: bool) -> bool:
        kind, rule = aspect
        for tier in get_args(Tier):
            found = self._prover.first(contrasts, partial(self._differs, contrasts, tier))
            if found is None:
                continue
            pair, search = found
            # A new gap is reported as a problem, and narrower bounds by `_bounds`.
            if show and kind != "unsure" and (tier != "only the old one" or kind == "assume"):
                wishes = (pair[1].fits, *contrasts[pair].wishes)
                self._keep(rule, pair[1], search, wishes, kind == "show")
            return True
        return False

    def _differs(self, contrasts: Mapping[Pair, Contrast], tier: Tier, pair: Pair) -> Formula:
        f, old, new = self._f, pair[0].answers, pair[1].answers
        return f.all(
            contrasts[pair].differs,
            f.no(old) if tier == "only the new one" else old,
            f.no(new) if tier == "only the old one" else new,
        )

    def _only(self, side: int, pair: Pair) -> Formula:
        return self._f.all(pair[side].answers, self._f.no(pair[1 - side].fits))

    def _bounds(self, pairs: Sequence[Pair], show: bool) -> bool:
        """Inputs that only one game has room for. Another player count is shown once, not for every entry."""
        name = pairs[0][1].entry.name
        shared = {None, *set(self._before.game.counts) & set(self._after.game.counts)}
        known = any(d.witness.name == name and not d.shown for d in self._differences.values())
        differs = False
        for side in (0, 1):
            found = self._prover.first(pairs, partial(self._only, side))
            if found is None:
                continue
            differs = True
            (_, run), search = found
            by_count = run.inputs.count not in shared
            if show and not (side and known) and not (by_count and self._counts_shown[side]):
                value = self._after.game.values.get(name)
                self._keep(value.rule if value else None, run, search)
            self._counts_shown[side] |= show and by_count
        return differs

    def _anything(self, entry: Entry) -> None:
        """An entry that is new, or that takes other kinds of input, differs on whatever it accepts."""
        if found := self._prover.first(self._prover.runs(self._after.game, entry), lambda run: run.answers):
            self._keep(entry.clauses[0].rule if entry.clauses else None, *found)

    def _keep(
        self, rule: str | None, run: Run, search: Search, wishes: Iterable[Formula] = (), shows: bool = False
    ) -> None:
        if self._plain:
            for wish in wishes:
                search.wish(wish)
            search.simplify()
        name, lang = run.entry.name, self._prover.lang
        given, rest = (run.inputs.json(search.solution, side) for side in (-1, 0))
        before, after = (n.validator.line(name, given, lang) for n in (self._before, self._after))
        difference = Difference(rule, Witness(name, given), before, after)
        without = self._before.validator.line(name, rest, lang) if rest != given else after
        if without != after and "error" not in without and not self._has_new_option(given):
            difference = replace(difference, without=without)
        if shows:
            old, new = _shown(self._before, name, rest, rule), _shown(self._after, name, given, rule)
            if old == new:
                return
            difference = replace(difference, shown=(old, new))
        elif before == after:
            raise Spent
        self._differences.setdefault(repr((rule, name, given, shows)), difference)

    def _has_new_option(self, given: Json) -> bool:
        """A position with a new column can be played without it, but not one with a new kind of piece."""
        old, written = self._before.game.choices, json.dumps(given)
        return any(
            json.dumps(option) in written
            for name, choice in self._after.game.choices.items()
            for option in choice.options
            if name in old and option not in old[name].options
        )


def _shown(narrator: Narrator, name: str, given: Json, rule: str | None) -> str:
    """What a rule's `show` clauses report, for the first row if it is a sheet."""
    line = narrator.validator.line(name, given, narrator.lang, explain=True)
    reasons = line.get("rows", [line])[0].get("reasons", ())
    own = (reason for reason in reasons if reason["kind"] == "show" and reason["rule"] == rule)
    return "; ".join(f"{reason['text'] or reason['title']}: {reason['figure']}" for reason in own)
