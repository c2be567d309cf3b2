"""Calls: of a game's own functions, checks and tallies, and of `sum` and its kin."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.base.diagnostics import Refusal, Span, suggestion
from kb.model import literals
from kb.model.build import listed, number
from kb.model.tables import Meaning, Table, kind_of, mismatch
from kb.model.terms import Term, Var
from kb.model.types import Bool, Int, List, Never, Per, Type, orderable
from kb.syntax import tree as t

if TYPE_CHECKING:
    from kb.model.expressions import Checker

BUILT_IN = ("sum", "count", "min", "max", "any", "all")
_SLIPS = {"len": "Write `count`.", "abs": "Write `max(x, -x)`.", "range": "Write `LOW..HIGH`."}


def call(checker: Checker, expr: t.Call, hint: Type | None) -> Meaning:
    name = expr.name.text
    # A value may be called `count`, even in its own line, and `count(…)` still counts.
    own = name not in BUILT_IN or checker.symbols.takes_arguments(name)
    definition = checker.definition(expr.name) if own else None
    if definition is None and name in BUILT_IN:
        return _built_in(checker, expr, hint)
    if definition is None:
        advice = _SLIPS.get(name) or suggestion(name, [*checker.symbols.names(), *BUILT_IN])
        raise checker.symbols.unknown(expr.name, f"There is no function, check or tally `{name}`.", advice)
    if definition.meaning is not None and not expr.arguments:
        return definition.meaning
    if definition.function is None:
        advice = f"For a table's row, write {name}[key]."
        raise Refusal("type", f"`{name}` takes no arguments.", expr.span, advice)
    terms = literals.arguments(checker, name, definition.fields, expr.arguments, expr.span)
    return checker.build.call(definition.function(), *terms)


def _built_in(checker: Checker, expr: t.Call, hint: Type | None) -> Term:
    name, build = expr.name.text, checker.build
    hint = hint if name in ("min", "max") else None
    if len(expr.arguments) == 1:
        only = checker.meaning(expr.arguments[0], hint and List(hint, 0, 0))
        if only is build.players and name in ("min", "max"):
            return number(build.counts[0 if name == "min" else -1])
        single = isinstance(only, Term) and not isinstance(only.type, List | Per | Never)
        items = (
            build.list([only]) if single and isinstance(only, Term) else as_items(checker, only, expr.span)
        )
    else:
        items = build.list(checker.terms(expr.arguments, hint))
    item = listed(items.type).item
    if name == "count":
        name = "yeses" if isinstance(item, Bool) else "length"
    elif name == "sum" and not isinstance(item, Int | Never):
        advice = "To count the yeses, write `count`." if isinstance(item, Bool) else ""
        raise Refusal("type", f"`sum` adds numbers, and this is {kind_of(items)}.", expr.span, advice)
    elif name in ("any", "all") and not isinstance(item, Bool | Never):
        advice = f"Write a test for each, as in `{name}(n > 0 for n in …)`."
        raise Refusal("type", f"`{name}` needs yes or no, and this is {kind_of(items)}.", expr.span, advice)
    elif name in ("min", "max") and (isinstance(item, Bool) or not orderable(item)):
        raise Refusal("type", f"`{name}` cannot compare the items of {kind_of(items)}.", expr.span)
    return build.gather(name, items, checker.site("empty", expr.span, name))


def as_items(checker: Checker, meaning: Meaning, span: Span) -> Term:
    """Something to loop over. A table gives its rows' values."""
    if isinstance(meaning, Table):
        rows = sorted(meaning.rows, key=lambda row: row.low)
        return checker.build.list([literals.as_term(checker, row.value, None, span) for row in rows])
    term = literals.as_term(checker, meaning, None, span)
    if not isinstance(term.type, List | Per | Never):
        raise mismatch("a list, a choice or a range", term, span, "A range is written `1..n`.")
    return term


def comprehension(checker: Checker, item: t.Expr, loops: Sequence[t.For], hint: Type | None) -> Term:
    build, loop = checker.build, loops[0]
    if len(loops) > 20:
        raise build.too_much("This has more than 20 `for` parts")
    source = as_items(checker, checker.meaning(loop.source), loop.source.span)
    var = Var(listed(source.type).item, loop.name.text)
    inner = checker.bind(loop.name.text, var)
    condition = None
    for test in loop.conditions:
        condition = build.both(condition, inner.truth(test))
    if loops[1:]:
        return build.flatten(build.loop(var, source, condition, comprehension(inner, item, loops[1:], hint)))
    return build.loop(var, source, condition, inner.term(item, hint.item if isinstance(hint, List) else None))
