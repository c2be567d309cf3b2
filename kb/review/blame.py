"""Moves a fault to the line of the house rule that causes it, which is the line that its author can edit.

The choice among several lines is a guess from which names the failing logic uses. The others, and the
place in the game, are marked too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb.base.diagnostics import Span
from kb.model.game import Clause, Game
from kb.review.findings import Finding
from kb.syntax.tree import Document

_MOST_LINES = 3


class Blame:
    def __init__(self, base: Game, game: Game, variants: Sequence[Document]) -> None:
        self._base = base
        self._game = game
        self._variants = variants
        self._files = {variant.path for variant in variants}

    def placed(self, finding: Finding) -> Finding:
        problem = finding.problem
        if problem.span.file in self._files:
            return finding
        lines = [*dict.fromkeys(self._suspects(finding))][:_MOST_LINES]
        if not lines:
            return finding
        also = tuple(dict.fromkeys([*lines[1:], problem.span, *problem.also]))
        return replace(finding, problem=replace(problem, span=lines[0], also=also))

    def _suspects(self, finding: Finding) -> list[Span]:
        """The lines behind the failing clauses and the fields' bounds, or else any behind the entry."""
        game, entry = self._game, finding.entry
        own = [clause.span for clause in finding.clauses if clause.variant]
        used = game.reach(finding.names.union(*map(_names, finding.clauses)))
        whole = game.reach([entry.name]) if entry else set()
        logic = game.reach(name for clause in (entry.clauses if entry else ()) for name in _names(clause))
        bounds = (whole - logic) | game.reach(name for name in whole if name in game.records)
        given = finding.witness.input if finding.witness else {}
        count = given.get("players") or len(given.get("sheet", ()))
        counts = [*self._lines({"players"})]
        if count and count not in self._base.counts:
            own += counts
        near = [*own, *self._lines(used | bounds, finding.problem.code == "gap"), *self._logic(used)]
        return near or [*self._lines(whole), *self._logic(whole), *counts]

    def _lines(self, names: set[str], gap: bool = False) -> Iterator[Span]:
        """Those that write or extend these names. Setting a row is the last thing to leave one missing."""
        rows = {line.span for variant in self._variants for line in variant.sets if line.key}
        values = (value for name, value in self._game.values.items() if name in names)
        lines = [write.span for value in values for write in value.writes if not write.idle]
        for heading in (heading for variant in self._variants for heading in variant.headings):
            if heading.kind == "extend" and heading.name.text in names & self._game.choices.keys():
                lines.append(heading.span)
        yield from [line for line in lines if not gap or line not in rows] or lines

    def _logic(self, names: set[str]) -> Iterator[Span]:
        """The clauses that house rules add to these checks and tallies, and the lines that take some away."""
        for name, entry in self._game.entries.items():
            if name in names and name not in self._game.values:
                yield from (clause.span for clause in entry.clauses if clause.variant)
        rules = {c.rule for name, entry in self._base.entries.items() if name in names for c in entry.clauses}
        for variant in self._variants:
            yield from (name.span for name in variant.drops if name.text in rules)
            yield from (h.span for h in variant.headings if h.mode == "replace" and h.name.text in rules)


def _names(clause: Clause) -> frozenset[str]:
    return clause.uses | clause.words.uses if clause.words else clause.uses
