"""Checks records, checks, tallies and `always` statements, gathering their clauses from every rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from kb.base import limits
from kb.base.diagnostics import Refusal, Spoiled, noting, suggestion
from kb.model.build import NO, YES, Builder, number
from kb.model.draft import Part
from kb.model.expressions import Checker
from kb.model.fields import SpoiledFields, check_fields, with_fields
from kb.model.game import Clause, Entry, Field
from kb.model.symbols import Definition, Symbols
from kb.model.tables import kind_of
from kb.model.terms import Function, Gap, Open, Site, Term, Var
from kb.model.types import BOOL, NEVER, List, Record, hull, orderable
from kb.syntax import tree as t

_ALLOWED = {
    "require": (("check", "always"), "To refuse a sum that cannot occur, write `assume`."),
    "add": (("tally", "sheet"), "To report a figure, write `show`."),
    "tiebreak": (("sheet",), "A score sheet is a tally with `for Record`."),
}


@dataclass(frozen=True)
class Said:
    """Where a clause's words are, and what they can see. They are checked once all names are."""

    checker: Checker
    part: Part
    number: int


def define_record(symbols: Symbols, name: str) -> Definition:
    checker = Checker(symbols, "")
    fields = check_fields(checker, symbols.draft.fields(name), ("field",))
    record = Record(name, tuple((field.name, field.var.type) for field in fields))
    symbols.build.limit(record)
    return Definition(fields=fields, record=record, uses=frozenset(checker.uses))


def applies(symbols: Symbols, rule: str) -> Term | None:
    """A rule's `only` lines, as one condition."""
    checker, condition = Checker(symbols, rule), None
    for only in symbols.draft.rules[rule].parts[0].heading.only:
        term = checker.truth(only.condition)
        checker.fixed(term, only.condition.span, "`only`")
        condition = symbols.build.both(condition, term)
    return condition


class Entries:
    def __init__(self) -> None:
        self.said: dict[Clause, Said] = {}

    def define(self, symbols: Symbols, name: str) -> Definition:
        return self.check(symbols, symbols.draft.named[name])

    def check(self, symbols: Symbols, part: Part) -> Definition:
        heading, draft = part.heading, symbols.draft
        name, always = heading.name.text, heading.kind == "always"
        checker = Checker(symbols, name if always else "")
        kind: Any = "sheet" if heading.target else heading.kind
        table = _table_fields(checker, heading.target) if heading.target else ()
        written = draft.unique([(f, part) for f in heading.fields]) if always else draft.fields(name)
        taken = ("player", "others", "sheet") if table else ()
        try:
            shared = check_fields(checker, written, ("field",), taken)
        except SpoiledFields as spoiled:
            shared = spoiled.sound
        fields = (*table, *shared)
        inside = with_fields(checker, fields)
        inside = replace(inside, local={**{node.name.text: None for node, _ in written}, **inside.local})
        clauses: list[Clause] = []
        for block, home in (
            [(t.Block(heading.span, heading.name, heading.clauses), part)]
            if always
            else (draft.blocks.get(name, ()))
        ):
            clauses += self._block(replace(inside, rule=home.heading.name.text), block, home, kind)
        if len(shared) < len(written):
            raise Spoiled
        rows = symbols.build.counts[-1] if table else 1
        if rows * sum(c.term.cost + (c.when.cost if c.when else 0) for c in clauses) > 10 * limits.UNROLLED:
            raise symbols.build.too_much(
                f"Its clauses together take more than {10 * limits.UNROLLED:,} steps"
            )
        symbols.build.limit_total(clause.term for clause in clauses if clause.kind == "add")
        times = checker.number(heading.times) if heading.times else None
        if heading.times and times and min(checker.fixed(times, heading.times.span, "`times`").values()) < 1:
            raise Refusal("type", "A sheet is filled in at least once.", heading.times.span)
        player, others = (table[0].var, table[1].var) if table else (None, None)
        entry = Entry(
            kind, name, shared, tuple(clauses), heading.span, None, None, not always, player, others, times
        )
        uses = frozenset(checker.uses).union(*(clause.uses for clause in clauses))
        function = cache(lambda: _function(symbols.build, entry, fields))
        return Definition(None, fields, function, entry=entry, uses=uses)

    def _block(self, checker: Checker, block: t.Block, part: Part, kind: str) -> Iterator[Clause]:
        symbols = checker.symbols
        only = None
        with noting(symbols.problems, checker.rule):
            only = None if kind == "always" else applies(symbols, checker.rule)
        spoken = [id(c) for b in part.heading.blocks or [block] for c in b.clauses if c.words]
        numbers = {clause: place for place, clause in enumerate(spoken)}
        for node in block.clauses:
            checker = replace(checker, uses=set())
            symbols.build.span = node.span
            local = None
            clauses = []
            with noting(symbols.problems, checker.rule):
                if node.name:
                    meaning = replace(checker, owner=node.name.text).meaning(node.subjects[0])
                    local = (meaning, frozenset(checker.uses))
                else:
                    clauses = _clauses(checker, node, only, kind, part)
            if node.name:
                checker = replace(checker, local={**checker.local, node.name.text: local})
            for clause in clauses:
                if node.words:
                    self.said[clause] = Said(checker, part, numbers[id(node)])
                yield clause


def _table_fields(checker: Checker, name: t.Name) -> tuple[Field, Field]:
    definition = checker.definition(name)
    if definition is None or definition.record is None:
        hint = suggestion(name.text, checker.symbols.names("record"), "Declare it with `record`.")
        raise checker.symbols.unknown(name, f"There is no record `{name.text}`.", hint)
    checker.symbols.players(name.span)
    record, counts = definition.record, checker.build.counts
    lists = {count: List(record, count - 1, count - 1) for count in counts}
    return (
        Field(Var(record, "player"), dict.fromkeys(counts, record), None, None, name.span),
        Field(Var(hull(lists.values()), "others"), lists, None, None, name.span),
    )


def _clauses(checker: Checker, node: t.Clause, only: Term | None, entry: str, part: Part) -> list[Clause]:
    kind: Any = node.kind
    if kind in _ALLOWED and entry not in _ALLOWED[kind][0]:
        raise Refusal("type", f"`{kind}` has no place in a {entry}.", node.span, _ALLOWED[kind][1])
    check = {"require": checker.truth, "assume": checker.truth, "add": checker.number}.get(kind, checker.term)
    when, failed = only, False
    if node.when:
        failed = True
        with noting(checker.symbols.problems, checker.rule):
            when, failed = checker.build.both(only, checker.truth(node.when)), False
    terms = [check(subject) for subject in node.subjects] or [Open(NEVER, checker.rule)]
    for term in terms:
        if kind == "tiebreak" and not orderable(term.type):
            raise Refusal(
                "type", f"A tie cannot be broken by {kind_of(term)}.", node.span, "Name one of its fields."
            )
    if failed:
        raise Spoiled
    uses, variant = frozenset(checker.uses), part.document.variant
    return [Clause(kind, checker.rule, term, when, node.span, uses=uses, variant=variant) for term in terms]


def _function(build: Builder, entry: Entry, fields: Sequence[Field]) -> Function:
    """A check as yes or no, or a tally as its total, for an expression to call."""

    def outcomes(kinds: Sequence[str], otherwise: Term) -> list[Term]:
        clauses = [clause for clause in entry.clauses if clause.kind in kinds]
        return [build.choose(c.when, c.term, otherwise) if c.when else c.term for c in clauses]

    site = Site("assume", "", entry.name, entry.span)
    if entry.kind == "check":
        verdicts = outcomes(["require", "open"], YES)
        body = build.op(BOOL, "all", build.list(verdicts))
        if body.opens:
            body = build.choose(
                build.op(BOOL, "all", build.list([build.known(v) for v in verdicts])), body, NO
            )
    else:
        body = build.gather("sum", build.list(outcomes(["add", "open"], number(0))), site)
    assumptions = [clause for clause in entry.clauses if clause.kind == "assume"]
    for clause, holds in reversed(list(zip(assumptions, outcomes(["assume"], YES), strict=True))):
        body = build.choose(
            build.known(holds), body, Gap(NEVER, replace(site, rule=clause.rule, span=clause.span))
        )
    return build.function(entry.name, [field.var for field in fields], body)
