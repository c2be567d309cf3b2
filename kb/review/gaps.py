"""Finds every gap that an input or a placeholder can reach. Each is reported once, with all its keys."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from kb.backends.z3.budget import Spent
from kb.backends.z3.entries import Run
from kb.backends.z3.terms import Hazard
from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import say
from kb.model.game import Clause, Either, Entry, Figure, Grid, Link, Shown, Wording
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.tables import ENDLESS, key_text
from kb.model.terms import Const, Site
from kb.model.types import Bool, Choice, Int, encode
from kb.prose.cases import Narrator
from kb.review.findings import Finding, Witness
from kb.review.prover import Prover
from kb.review.wordings import Words

# With more missing keys than this, the hint fills the whole stretch that they lie in.
_MOST_KEYS = 8


@dataclass
class _Gap:
    witness: Witness | None
    entry: Entry | None = None
    clauses: tuple[Clause, ...] = ()
    # The words that reach it, if no input does.
    words: Wording | None = None
    keys: set[int] = field(default_factory=set)


class Gaps:
    def __init__(self, prover: Prover, narrator: Narrator) -> None:
        self._prover = prover
        self._narrator = narrator
        self._game = narrator.game
        self._found: dict[Site, _Gap] = {}

    # ---- In logic

    def search(self, runs: Sequence[Run]) -> None:
        for run in runs:
            with self._prover.trying("gap", self._narrator, run.entry):
                for site, hazards in run.gaps().items():
                    with self._prover.trying("gap", self._narrator, run.entry):
                        self._reach(run, site, hazards)

    def _reach(self, run: Run, site: Site, hazards: Sequence[Hazard]) -> None:
        prover, f = self._prover, self._prover.f
        if site not in self._found:
            if (search := prover.solve(run, f.any(*(hazard.when for hazard in hazards)))) is None:
                return
            search.simplify()
            witness = Witness(run.entry.name, run.inputs.json(search.solution))
            if not self._replays(witness, site):
                raise Spent
            outcomes = (*run.assumptions, *run.first.outcomes)
            clauses = (o.clause for o in outcomes if any(h.site == site for h in (*o.hazards, *o.spoken)))
            self._found[site] = _Gap(witness, run.entry, tuple(dict.fromkeys(clauses)))
        if site.kind == "row":
            with suppress(Spent):
                self._gather_keys(run, hazards, self._found[site].keys)

    def _gather_keys(self, run: Run, hazards: Sequence[Hazard], keys: set[int]) -> None:
        f = self._prover.f
        key = self._prover.v.first([(hazard.when, hazard.key) for hazard in hazards])
        reached = f.any(*(hazard.when for hazard in hazards))
        while len(keys) <= _MOST_KEYS:
            if (search := self._prover.solve(run, reached, *(f.no(f.equal(key, k)) for k in keys))) is None:
                return
            keys.add(search.value(key))

    def _replays(self, witness: Witness, site: Site) -> bool:
        return self._narrator.validator.line(witness.name, witness.input).get("rule") == site.rule

    # ---- In words

    def read(self, words: Words) -> None:
        for count in words.counts:
            try:
                self._work_out(words.wording.base.pieces, count)
            except GapReached as gap:
                if gap.site not in self._found:
                    witness = self._value_with(gap.site, words.wording, count)
                    self._found[gap.site] = _Gap(witness, words=words.wording)
                if gap.found is not None:
                    self._found[gap.site].keys.add(gap.found)

    def _work_out(self, pieces: Sequence[str | Shown | Link], count: int) -> None:
        for piece in pieces:
            if isinstance(piece, Figure) and piece.term.gaps:
                evaluate(piece.term, {self._game.players: count})
            elif isinstance(piece, Grid):
                self._work_out([row for _, _, row in piece.rows], count)
            elif isinstance(piece, Link):
                self._work_out(piece.label or (), count)
            elif isinstance(piece, Either):
                position = evaluate(piece.selector, {self._game.players: count})
                self._work_out([] if isinstance(position, Unknown) else [piece.branches[position]], count)

    def _value_with(self, site: Site, wording: Wording, count: int) -> Witness | None:
        """A value that these words show, and that has the same gap when it is asked for."""
        given = {"players": count} if self._game.counted else {}
        asked = (Witness(name, given) for name in sorted(wording.uses) if name in self._game.entries)
        return next((witness for witness in asked if self._replays(witness, site)), None)

    # ---- The report

    def findings(self) -> Iterator[Finding]:
        prover = self._prover
        for site, gap in self._found.items():
            stretches = self._stretches(site, gap.keys)
            keys = ", ".join(self._in_words(site, *stretch) for stretch in stretches) or "…"
            title = self._narrator.rule_title(site.rule)
            message = prover.say(f"gap_{site.kind}", title=title, name=site.name, keys=keys)
            also: tuple[Span, ...] = (gap.words.base.span,) if gap.words else ()
            hint = self._row_hint(site, stretches) or prover.say(f"gap_{site.kind}_hint", name=site.name)
            problem = Diagnostic("gap", message, site.span, hint, "error", site.rule, also)
            yield Finding(
                problem, gap.witness, gap.entry, gap.clauses, gap.words.uses if gap.words else frozenset()
            )

    def _in_words(self, site: Site, low: int, high: int) -> str:
        if ENDLESS not in (-low, high):
            return key_text(low, high, site.options)
        return say(
            self._prover.lang, "input.or_more" if high == ENDLESS else "input.up_to", low=low, high=high
        )

    def _rows(self, site: Site) -> Sequence[tuple[int, int, Shown]]:
        value = self._game.values.get(site.name)
        return value.shown.rows if value and isinstance(value.shown, Grid) and site.kind == "row" else ()

    def _stretches(self, site: Site, keys: set[int]) -> list[tuple[int, int]]:
        if len(keys) <= _MOST_KEYS or site.options or not (rows := self._rows(site)):
            return [(key, key) for key in sorted(keys)]
        stretches = set()
        for key in keys:
            below = max((high + 1 for _, high, _ in rows if high < key), default=-ENDLESS)
            stretches.add((below, min((low - 1 for low, _, _ in rows if key < low), default=ENDLESS)))
        return sorted(stretches)

    def _row_hint(self, site: Site, stretches: Sequence[tuple[int, int]]) -> str:
        """The lines to add, if the gap is in a table that `set` can reach."""
        rows = self._rows(site)
        flat = all(isinstance(row, Figure) for _, _, row in rows)
        if not rows or not stretches or not flat or any(a <= stretches[0][0] <= b for a, b, _ in rows):
            return ""
        lines = []
        for low, high in stretches:
            nearest = min(rows, key=lambda row: max(row[0] - high, low - row[1]))[2]
            key, figure = key_text(low, high, site.options), _as_written(nearest)
            lines.append(f"set {site.name}[{key}] = {figure}" if self._game.variants else f"{key}: {figure}")
        phrase = "gap_set_hint" if self._game.variants else "gap_table_hint"
        return "\n".join([self._prover.say(phrase), *lines])


def _as_written(row: Shown) -> str:
    """A row's figure, or `open` if it is not a plain one."""
    term = row.term if isinstance(row, Figure) else None
    if not isinstance(term, Const) or not isinstance(term.type, Int | Bool | Choice):
        return "open"
    return (
        ("yes" if term.value else "no") if isinstance(term.type, Bool) else str(encode(term.value, term.type))
    )
