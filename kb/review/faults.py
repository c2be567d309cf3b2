"""Proofs about one game: what is impossible, what never applies, and which `always` statements fail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from kb.backends.z3.budget import Spent
from kb.backends.z3.entries import Outcome, Run
from kb.backends.z3.formulas import Formula
from kb.base.diagnostics import Diagnostic
from kb.model.game import Clause, Entry
from kb.model.terms import Const
from kb.prose.cases import Narrator
from kb.prose.figures import counts_in_words
from kb.review.findings import Finding, Witness
from kb.review.gaps import Gaps
from kb.review.prover import Prover
from kb.review.uses import roots
from kb.review.wordings import Words

_MOST_RULES = 30


def find_faults(prover: Prover, narrator: Narrator, words: Sequence[Words]) -> list[Finding]:
    """With the gaps in these words. An `always` comes last, so that a gap is shown in a real position."""
    game, gaps = narrator.game, Gaps(prover, narrator)
    found: list[Finding] = []
    for entry in sorted(roots(game), key=lambda entry: entry.kind == "always"):
        valued = entry.name in game.values
        risky = any(t and t.gaps for c in entry.clauses for t in (c.term, c.when, *c.figures))
        if valued and not risky:
            continue
        prover.budget.next_entry()
        with prover.trying("always" if entry.kind == "always" else "gap", narrator, entry):
            runs = prover.runs(game, entry)
            gaps.search(runs if risky else ())
            if not valued:
                found += _Faults(prover, narrator, entry, runs).findings()
    for passage in words:
        gaps.read(passage)
    return [*gaps.findings(), *found]


class _Faults:
    def __init__(self, prover: Prover, narrator: Narrator, entry: Entry, runs: Sequence[Run]) -> None:
        self._prover, self._f = prover, prover.f
        self._narrator = narrator
        self._entry = entry
        self._runs = runs
        self._title = narrator.title(entry.name)

    def findings(self) -> Iterator[Finding]:
        prover, narrator, entry = self._prover, self._narrator, self._entry
        with prover.trying("impossible", narrator, entry):
            if impossible := self._refuses_all() or (entry.kind == "check" and self._fails_all()):
                yield impossible
                return
        if entry.kind == "always":
            with prover.trying("always", narrator, entry):
                yield from self._broken_invariant()
        for clause in entry.clauses:
            with prover.trying("dead", narrator, entry):
                prover.budget.step()
                if phrase := self._why_dead(clause):
                    message = prover.say(phrase, title=narrator.rule_title(clause.rule))
                    problem = Diagnostic(
                        "dead-clause", message, clause.span, prover.say("dead_hint"), "warning", clause.rule
                    )
                    yield Finding(problem, None, entry, (clause,))

    # ---- Impossible

    def _impossible(self, phrase: str, clauses: Sequence[Clause], **details: str) -> Finding:
        say = self._prover.say
        rules = "; ".join(map(self._narrator.rule_title, dict.fromkeys(clause.rule for clause in clauses)))
        message = say(phrase, title=self._title, rules=rules, **details)
        first, *others = sorted(clauses, key=lambda clause: clause.variant is None)
        also = tuple(clause.span for clause in others[:3])
        problem = Diagnostic(
            "impossible", message, first.span, say("impossible_hint"), "error", first.rule, also
        )
        return Finding(problem, None, self._entry, tuple(clauses))

    def _refuses_all(self) -> Finding | None:
        """Assumptions that nothing meets would make every other proof empty."""
        assumed = [clause for clause in self._entry.clauses if clause.kind == "assume"]
        if not assumed:
            return None
        f = self._f
        refused = [run for run in self._runs if not self._prover.solve(run, f.any(run.allowed, run.gap))]
        if len(refused) == len(self._runs):
            return self._impossible("impossible_assumed", assumed)
        counts = sorted(run.inputs.count or 0 for run in refused if not self._ruled_out(run))
        if not counts:
            return None
        return self._impossible(
            "impossible_count", assumed, players=counts_in_words(counts, self._prover.lang)
        )

    def _ruled_out(self, run: Run) -> bool:
        """Whether an assumption about the player count alone refuses it, which is meant."""
        players = {self._narrator.game.players}
        return any(o.fails is True and o.clause.term.free == players for o in run.assumptions)

    def _fails_all(self) -> Finding | None:
        needed = [clause for clause in self._entry.clauses if clause.kind == "require"]
        if not needed or self._can_pass(needed):
            return None
        with suppress(Spent):
            for clause in needed[:_MOST_RULES]:
                if not self._can_pass(rest := [other for other in needed if other is not clause]):
                    needed = rest
        return self._impossible("impossible", needed)

    def _can_pass(self, clauses: Sequence[Clause]) -> bool:
        """An input that is open, or that reaches a gap, has not failed."""
        f, wanted = self._f, set(clauses)

        def passes(run: Run) -> Formula:
            fails = f.any(*(o.fails for o in run.first.outcomes if o.clause in wanted))
            return f.any(run.gap, f.all(run.allowed, f.no(fails)))

        return self._prover.first(self._runs, passes) is not None

    # ---- Always

    def _broken_invariant(self) -> Iterator[Finding]:
        f, entry = self._f, self._entry
        found = self._prover.first(self._runs, lambda r: f.all(r.answers, f.any(*r.first.broken.values())))
        if found is None:
            return
        run, search = found
        search.simplify()
        witness = Witness(entry.name, run.inputs.json(search.solution))
        if self._narrator.validator.line(entry.name, witness.input).get("ok") is not False:
            raise Spent
        failed = [o.clause for o in run.first.outcomes if search.value(o.fails)] or [*entry.clauses]
        message = self._prover.say("invariant", title=self._title)
        hint = self._prover.say(
            "invariant_drop_hint" if self._narrator.game.variants else "invariant_hint", name=entry.name
        )
        problem = Diagnostic("broken-invariant", message, failed[0].span, hint, "error", entry.name)
        yield Finding(problem, witness, entry, tuple(failed))

    # ---- Dead clauses

    def _why_dead(self, clause: Clause) -> str | None:
        """The phrase that says why the clause can never matter, if it cannot."""
        f, first = self._f, self._prover.first
        if clause.kind == "assume":
            live = first(self._runs, lambda run: f.all(run.fits, run.outcomes[clause].reached))
            return None if live else "dead_when"
        if first(self._runs, lambda run: self._matters(run, run.outcomes[clause])):
            return None
        if not first(self._runs, lambda run: f.all(run.allowed, run.outcomes[clause].reached)):
            return "dead_when"
        return "dead_open" if self._entry.kind == "always" else f"dead_{clause.kind}"

    def _matters(self, run: Run, outcome: Outcome) -> Formula:
        """A plain `add 0` is meant. A gap is not a dead clause, and is reported as what it is."""
        f, clause = self._f, outcome.clause
        effect = outcome.reached
        if clause.kind == "require" and self._entry.kind == "check":
            effect = outcome.fails
        elif clause.kind == "require":
            return f.all(run.allowed, f.any(outcome.settled, *(h.when for h in outcome.hazards)))
        elif clause.kind == "add" and not isinstance(clause.term, Const):
            effect = f.all(outcome.settled, f.no(self._prover.v.equal(outcome.value, 0)))
        elif clause.kind == "tiebreak":
            decides = run.ranking().decides.get(clause, False)
            alone = run.inputs.count == 1 and len(self._runs) == 1
            return f.all(run.allowed, outcome.reached if alone else decides)
        return f.all(run.allowed, f.any(effect, *outcome.opens.values(), *(h.when for h in outcome.hazards)))
