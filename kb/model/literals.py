"""Braces, which may be a record, a `per` value or a table, and what a table can stand for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from kb.base.diagnostics import Refusal, Span, suggestion
from kb.model.build import NO, YES, listed
from kb.model.game import Field
from kb.model.tables import ENDLESS, Fork, Meaning, Row, Table, kind_of, mismatch, same_kind, sample, through
from kb.model.terms import Const, Term
from kb.model.types import Bool, Choice, Int, List, Never, Per, Record, Type, assignable, describe
from kb.syntax import tree as t

if TYPE_CHECKING:
    from kb.model.expressions import Checker


def braces(checker: Checker, expr: t.Braces, hint: Type | None) -> Meaning:
    symbols = checker.symbols
    names = [pair.key.text for pair in expr.pairs if isinstance(pair.key, t.Name)]
    if isinstance(hint, Record) and hint.name:
        return _record(checker, expr, hint)
    if isinstance(hint, Per):
        return as_term(checker, _table(checker, expr, (hint.choice,), hint.item), hint, expr.span)
    if not expr.pairs:
        raise Refusal("type", "These braces are empty, and nothing says what they are.", expr.span)
    if len(names) < len(expr.pairs):
        qualified = (checker.term(p.key).type for p in expr.pairs if isinstance(p.key, t.Member))
        return _table(checker, expr, tuple(k for k in qualified if isinstance(k, Choice))[:1], None)
    choices = [c for c in symbols.options.get(names[0], ()) if set(names) <= set(c.options)]
    if choices:
        return _table(checker, expr, tuple(sorted(choices, key=lambda c: len(c.options))), None)
    if not hint and (record := symbols.record_with(expr.pairs[0].key.span, names)):
        return _record(checker, expr, record)
    if near := [choice for name in names for choice in symbols.options.get(name, ())]:
        return _table(checker, expr, (max(near, key=near.count),), None)
    if not hint and all(name in symbols.draft.writes for name in names):
        return _table(checker, expr, (), None)
    _once(expr.pairs)
    terms = [checker.term(pair.value) for pair in expr.pairs]
    kind = Record("", tuple((name, term.type) for name, term in zip(names, terms, strict=True)))
    return checker.build.op(kind, "record", *terms)


def _once(pairs: Sequence[t.Pair]) -> None:
    seen: dict[t.Expr, t.Expr] = {}
    for pair in pairs:
        if seen.setdefault(pair.key, pair.key) is not pair.key:
            raise Refusal("conflict", "This is given twice.", pair.key.span, "Keep one.", seen[pair.key].span)


def _record(checker: Checker, expr: t.Braces, record: Record) -> Term:
    terms = arguments(checker, record.name, checker.symbols.fields_of(record), expr.pairs, expr.span)
    return checker.build.op(record, "record", *terms)


def by_field(
    checker: Checker, owner: str, names: Sequence[str], given: Sequence[t.Expr]
) -> dict[str, t.Expr]:
    """Which field each argument is for, whether it is named or stands in order."""
    _once([argument for argument in given if isinstance(argument, t.Pair)])
    found: dict[str, t.Expr] = {}
    for place, argument in enumerate(given):
        if isinstance(argument, t.Pair):
            if not isinstance(argument.key, t.Name):
                raise Refusal("type", f"A field of `{owner}` is needed here.", argument.key.span)
            name, value = argument.key.text, argument.value
            if name not in names:
                hint = suggestion(name, names, f"It has: {', '.join(names[:12]) or 'none'}.")
                hint = "`players` is the same throughout a question." if name == "players" else hint
                raise checker.symbols.unknown(argument.key, f"`{owner}` has no field `{name}`.", hint)
        elif place >= len(names) or any(isinstance(before, t.Pair) for before in given[:place]):
            hint = f"Its fields are: {', '.join(names[:12]) or 'none'}. Named arguments come last."
            raise Refusal("type", f"`{owner}` has no field for this argument.", argument.span, hint)
        else:
            name, value = names[place], argument
        if name in found:
            raise Refusal("conflict", f"`{name}` is given twice.", argument.span, "Keep one.")
        found[name] = value
    return found


def arguments(
    checker: Checker, owner: str, fields: Sequence[Field], given: Sequence[t.Expr], span: Span
) -> list[Term]:
    """A term for each field, held to its bounds, with defaults for those left out."""
    exprs = by_field(checker, owner, [field.name for field in fields], given)
    terms = []
    for field in fields:
        if expr := exprs.get(field.name):
            term = conform(checker, expr, field.var.type)
            terms.append(checker.build.fit(term, field.types, checker.site("bounds", expr.span, owner)))
        elif field.defaults is None:
            raise Refusal("type", f"`{owner}` needs `{field.name}`.", span, f"Add `{field.name}: …`.")
        else:
            terms.append(checker.build.by_players(field.defaults, field.var.type))
    return terms


def conform(checker: Checker, expr: t.Expr, wanted: Type) -> Term:
    """The expression as a value of that type. For `T per Choice`, one `T` stands for every option."""
    spread = isinstance(wanted, Per) and isinstance(expr, t.Name) and checker.vague(expr)
    term = checker.term(expr, wanted.item if spread and isinstance(wanted, Per) else wanted)
    if assignable(term.type, wanted):
        return term
    if isinstance(wanted, Per) and assignable(term.type, wanted.item):
        return checker.build.list([term] * len(wanted.choice.options), wanted.choice)
    raise mismatch(describe(wanted), term, expr.span)


def blank(checker: Checker, kind: Type, count: int) -> Any:
    """What a field with no default is: 0 or the nearest bound, no, or empty. None if it must be given."""
    if isinstance(kind, Int):
        return min(max(0, kind.low), kind.high)
    if isinstance(kind, Record):
        fields = checker.symbols.fields_of(kind)
        values = {field.name: field.defaults[count] for field in fields if field.defaults}
        return values if len(values) == len(fields) else None
    if isinstance(kind, List | Per):
        items = (blank(checker, kind.item, count),) * listed(kind).shortest
        return None if items and items[0] is None else items
    return False if isinstance(kind, Bool) else None


def key_range(checker: Checker, key: t.Expr, choice: Choice | None) -> tuple[int, int]:
    """The lowest and the highest key that a row is for."""
    if choice and isinstance(key, t.Name) and key.text not in (*choice.options, *checker.symbols.names()):
        hint = suggestion(key.text, choice.options, f"It has: {', '.join(choice.options[:12])}.")
        raise checker.symbols.unknown(key, f"{choice.name} has no option `{key.text}`.", hint)
    if choice and isinstance(key, t.Name) and key.text in choice.options:
        return choice.options.index(key.text), choice.options.index(key.text)
    ends = []
    for end, absent in zip(
        (key.low, key.high) if isinstance(key, t.Range) and not choice else (key, key),
        (-ENDLESS, ENDLESS),
        strict=True,
    ):
        term = None if end is None else conform(checker, end, choice or Int(0, 0))
        if term and not isinstance(term, Const):
            raise Refusal(
                "type", "A table's key must be a constant.", key.span, "Write `a if … else b` instead."
            )
        ends.append(term.value if isinstance(term, Const) else absent)
    if ends[0] > ends[1]:
        raise Refusal("type", "This range is empty.", key.span, "Put the lower number first.")
    return ends[0], ends[1]


def _table(checker: Checker, expr: t.Braces, choices: tuple[Choice, ...], hint: Type | None) -> Table:
    choice = choices[0] if choices else None
    keys = [key_range(checker, pair.key, choice) for pair in expr.pairs]
    ordered = sorted(zip(keys, expr.pairs, strict=True), key=lambda row: row[0])
    for ((_, high), first), ((low, _), second) in pairwise(ordered):
        if low <= high:
            raise Refusal(
                "conflict", "Two rows have the same key.", second.key.span, "Keep one.", first.key.span
            )
    values = checker.alike([pair.value for pair in expr.pairs], hint)
    usual = sample(values) if values else None
    for pair, value in zip(expr.pairs, values, strict=True):
        if usual and not same_kind(usual, value):
            message = f"This row is {kind_of(value)}, and another is {kind_of(usual)}."
            raise Refusal("type", message, pair.value.span, "A table's rows are all of one kind.")
    site = checker.site("row", expr.span, checker.owner or "{…}")
    rows = tuple(Row(*key, value) for key, value in zip(keys, values, strict=True))
    return Table(rows, choices, replace(site, options=choice.options if choice else ()))


def keyed(table: Table, key: Term, span: Span) -> Table:
    """The table, with its rows numbered as that key's type numbers them."""
    if isinstance(key.type, Never) or (isinstance(key.type, Int) and not table.choices):
        return table
    if isinstance(key.type, Choice) and key.type in table.choices:
        return table.keyed_by(key.type)
    raise mismatch(describe(table.choices[0]) if table.choices else "a number", key, span)


def has_key(checker: Checker, table: Table, key: Term, span: Span) -> Term:
    rows: list[tuple[int, int, Term]] = []
    reached = -ENDLESS
    for row in sorted(keyed(table, key, span).rows, key=lambda row: row.low):
        rows += [(reached, row.low - 1, NO)] if reached < row.low else []
        rows.append((row.low, row.high, YES))
        reached = row.high + 1
    rows += [(reached, ENDLESS, NO)] if reached <= ENDLESS else []
    return checker.build.case(key, rows, checker.site("row", span))


def as_term(checker: Checker, meaning: Meaning, hint: Type | None, span: Span) -> Term:
    """A table by option is also a `per` value, in which a missing key is 0 or no."""
    if isinstance(meaning, Fork):
        meaning = through(checker.build, meaning, lambda branch: as_term(checker, branch, hint, span))
    if isinstance(meaning, Term):
        return meaning
    if not isinstance(meaning, Table) or not meaning.choices:
        raise mismatch("a single value", meaning, span)
    per = hint if isinstance(hint, Per) and hint.choice in meaning.choices else None
    choice = per.choice if per else meaning.choices[0]
    given = {r.low: as_term(checker, r.value, per and per.item, span) for r in meaning.keyed_by(choice).rows}
    if per and (wrong := [term for term in given.values() if not assignable(term.type, per.item)]):
        raise mismatch(describe(per.item), wrong[0], span)
    kind = per.item if per else next(iter(given.values())).type
    if not per and isinstance(kind, Int):
        kind = Int(0, 0)
    for place, option in enumerate(choice.options):
        if place not in given:
            blanks = {count: blank(checker, kind, count) for count in checker.build.counts}
            if None in blanks.values():
                raise Refusal("type", f"This has nothing for `{option}`.", span, f"Add `{option}: …`.")
            given[place] = checker.build.by_players(blanks, kind)
    return checker.build.list([given[place] for place in sorted(given)], choice)


def common_choice(checker: Checker, exprs: Sequence[t.Expr]) -> Choice | None:
    """The one choice that has every option named here."""
    pending, fitting = list(exprs), None
    while pending:
        expr = pending.pop()
        if isinstance(expr, t.Conditional):
            pending += [expr.then, expr.otherwise]
        elif (
            isinstance(expr, t.Name) and checker.vague(expr) and expr.text not in checker.symbols.draft.writes
        ):
            choices = set(checker.symbols.options[expr.text])
            fitting = choices if fitting is None else fitting & choices
    return fitting.pop() if fitting and len(fitting) == 1 else None
