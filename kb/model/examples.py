"""Turns an `example` line into the JSON that it would be asked with, and what it claims."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from kb.base.diagnostics import Refusal, suggestion
from kb.model import literals
from kb.model.expressions import Checker
from kb.model.game import Entry, Example
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.types import Int, List, Per, Record, Type, encode
from kb.syntax import tree as t


def check_example(checker: Checker, node: t.Example, entries: Mapping[str, Entry], home: bool) -> Example:
    symbols, name = checker.symbols, node.entry.text
    if name not in entries:
        checker.definition(node.entry)
        raise symbols.unknown(
            node.entry, f"There is no check, tally or value `{name}`.", suggestion(name, entries)
        )
    entry = entries[name]
    variables = [*filter(None, (entry.player, entry.others)), *(field.var for field in entry.fields)]
    types = {var.name: var.type for var in variables} | {"players": Int(0, 0)}
    if entry.others:
        types["sheet"] = entry.others.type
    given = literals.by_field(checker, name, list(types), node.arguments)
    count = symbols.build.counts[0]
    if "players" in given:
        count = _json(checker, given["players"], Int(0, 0), count)
    inputs = {field: _json(checker, expr, types[field], count) for field, expr in given.items()}
    word = node.expected.text if isinstance(node.expected, t.Name) else None
    if word == "open":
        return Example(name, inputs, "open", None, node.span, home)
    if (entry.kind == "check") != (word == "ok" or node.expected is None):
        hint = "A check `is ok`, `is open` or `breaks` rules. A tally or a value `is` a figure, or `is open`."
        if entry.kind == "check" or node.expected is None or "ok" not in symbols.options:
            raise Refusal("type", f"`{name}` is a {entry.kind}, which cannot give that.", node.span, hint)
    if entry.kind == "check":
        for rule in node.breaks:
            if rule.text not in symbols.draft.rules and rule.text not in symbols.draft.gone:
                raise symbols.unknown(
                    rule, f"There is no rule `{rule.text}`.", suggestion(rule.text, symbols.draft.rules)
                )
        broken = sorted({rule.text for rule in node.breaks})
        return Example(name, inputs, "breaks" if broken else "ok", broken, node.span, home)
    assert node.expected
    kind = entry.clauses[0].term.type if entry.kind == "value" else Int(0, 0)
    kind = List(kind, 0, 0) if "sheet" in inputs else kind
    return Example(name, inputs, "is", _whole(checker, node.expected, kind, count), node.span, home)


def _json(checker: Checker, expr: t.Expr, kind: Type, count: int) -> Any:
    """Only what is written, so that the rulebook shows no more than that."""
    if isinstance(expr, t.Braces) and isinstance(kind, Record | Per):
        owner = kind.name if isinstance(kind, Record) else kind.choice.name
        types = (
            dict(kind.fields) if isinstance(kind, Record) else dict.fromkeys(kind.choice.options, kind.item)
        )
        given = literals.by_field(checker, owner, list(types), expr.pairs)
        return {name: _json(checker, value, types[name], count) for name, value in given.items()}
    if isinstance(expr, t.ListOf) and isinstance(kind, List):
        return [_json(checker, item, kind.item, count) for item in expr.items]
    return _whole(checker, expr, kind, count)


def _whole(checker: Checker, expr: t.Expr, kind: Type, count: int) -> Any:
    term = literals.conform(checker, expr, kind)
    checker.build.spend(term.cost)
    try:
        value = evaluate(term, {checker.build.players: count})
    except GapReached:
        value = None
    if value is None or isinstance(value, Unknown):
        raise Refusal("example", "This cannot be worked out.", expr.span, "An example needs known figures.")
    return encode(value, kind if isinstance(kind, List) and isinstance(term.type, Per) else term.type)
