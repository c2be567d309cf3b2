"""Checks a value: its declaration, and then each line of a variant that changes it."""

from __future__ import annotations

from dataclasses import replace

from kb.base import limits
from kb.base.diagnostics import Refusal
from kb.model import literals
from kb.model.build import loose
from kb.model.draft import Written
from kb.model.expressions import Checker
from kb.model.fields import check_fields, with_fields
from kb.model.game import Write
from kb.model.symbols import Definition, Symbols
from kb.model.tables import ENDLESS, Meaning, Row, Table, kind_of, require_alike, same_kind, sample
from kb.model.terms import Const, Open, Term
from kb.model.types import List
from kb.syntax import tree as t

_WHOLE = (-ENDLESS - 1, ENDLESS + 1)


def define_value(symbols: Symbols, name: str) -> Definition:
    definition = None
    done: list[tuple[Written, tuple[int, int]]] = []
    writes: list[Write] = []
    for written in symbols.draft.writes[name]:
        node = written.node
        rule = symbols.draft.rule_of(name) or ""
        checker = Checker(symbols, rule, owner=name, previous=definition if isinstance(node, t.Set) else None)
        symbols.build.span = node.span
        symbols.build.spend(len(done))
        keys = _keys(checker, node)
        repeated = any(w.node == node and symbols.draft.apart(w.document, written.document) for w, _ in done)
        done.append((written, keys))
        if repeated:
            continue
        before = definition
        definition = _declare(checker, written) if isinstance(node, t.Value) else _set(checker, node, keys)
        if before and written.document.variant:
            writes.append(
                Write(written.document.variant, node.span, _same(before.meaning, definition.meaning))
            )
    refuse_conflicts(symbols, name, done)
    assert definition
    return replace(definition, writes=tuple(writes))


def refuse_conflicts(symbols: Symbols, name: str, done: list[tuple[Written, tuple[int, int]]]) -> None:
    """Two lines conflict if they write the same keys differently, unless a variant over both settles it."""
    draft = symbols.draft
    for place, (second, (low, high)) in enumerate(done):
        for first, (start, end) in done[:place]:
            if end < low or high < start or first.node == second.node:
                continue
            same_file = first.document is second.document and (start, end) == (low, high)
            if (start, end) == (low, high) and _figure(first.node) == _figure(second.node):
                continue
            over = [w.document for w, (a, b) in done if a <= max(low, start) and min(high, end) <= b]
            if (same_file and type(first.node) is type(second.node)) or draft.unsettled(
                first.document, second.document, over
            ):
                raise draft.conflict(f"`{name}`", first.document, first.node, second.document, second.node)


def _figure(node: t.Value | t.Set) -> t.Expr | None:
    return node.value if isinstance(node, t.Set) else node.body


def player_counts(symbols: Symbols) -> tuple[tuple[int, ...], tuple[Write, ...]]:
    """The counts that the game is for, from its `players` line and any `set players`."""
    counts: tuple[int, ...] = ()
    writes = []
    lines = symbols.draft.writes["players"]
    refuse_conflicts(symbols, "players", [(written, _WHOLE) for written in lines])
    for written in lines:
        node = written.node
        assert isinstance(node, t.Set)
        if node.key or not isinstance(node.value, t.Range | t.Number | t.Name):
            raise Refusal("type", "The player counts are a range.", node.span, "Write them as 2..4.")
        low, high = literals.key_range(Checker(symbols, ""), node.value, None)
        if low < 1 or high > limits.PLAYERS:
            raise Refusal("type", f"A game is for 1 to {limits.PLAYERS} players.", node.value.span)
        before, counts = counts, tuple(range(low, high + 1))
        if written.document.variant:
            writes.append(Write(written.document.variant, node.span, before == counts))
    return counts, tuple(writes)


def _declare(checker: Checker, written: Written) -> Definition:
    node = written.node
    assert isinstance(node, t.Value) and written.part
    if node.body is None:
        raise Refusal("syntax", "This value has no figure.", node.span, f"Write value {node.name.text} = …")
    parameters = [(field, written.part) for field in node.parameters or ()]
    unique = checker.symbols.draft.unique(parameters)
    fields = check_fields(checker, unique, ("value", checker.owner))
    return _with_body(checker, Definition(fields=fields), node.body)


def _with_body(checker: Checker, old: Definition, body: t.Expr) -> Definition:
    name, build = checker.owner, checker.build
    before = old.function().body if old.function else old.meaning
    hint = before.type if isinstance(before, Term) else None
    if old.fields:
        term = with_fields(checker, old.fields).term(body, hint)
        _keep_kind(name, before, term, body)
        function = build.function(name, [field.var for field in old.fields], term)
        return Definition(None, old.fields, lambda: function, uses=old.uses | checker.uses)
    meaning = checker.meaning(body, hint)
    _keep_kind(name, before, meaning, body)
    if isinstance(meaning, Table) and isinstance(before, Table) and meaning.choices:
        meaning = meaning.keyed_by(next(c for c in before.choices if c in meaning.choices))
    kept = old.uses if _mentions(body, name) else frozenset()
    return Definition(_named(checker, meaning), uses=kept | checker.uses)


def _mentions(expr: t.Expr, name: str) -> bool:
    return expr.text == name if isinstance(expr, t.Name) else any(_mentions(p, name) for p in expr.parts())


def _named(checker: Checker, meaning: Meaning) -> Meaning:
    if isinstance(meaning, Const):
        return replace(meaning, name=checker.owner)
    if not isinstance(meaning, Term) or isinstance(meaning, Open) or loose(meaning):
        return meaning
    return checker.build.call(checker.build.function(checker.owner, (), meaning))


def _keep_kind(name: str, before: Meaning | None, after: Meaning, body: t.Expr) -> None:
    if before and not same_kind(before, after):
        message = f"`{name}` is {kind_of(before)}, and this is {kind_of(after)}."
        row = f" To change one row, write set {name}[key] = …" if isinstance(before, Table) else ""
        raise Refusal("type", message, body.span, "`set` keeps a value's kind." + row)


def _keys(checker: Checker, node: t.Value | t.Set) -> tuple[int, int]:
    if isinstance(node, t.Value) or node.key is None:
        return _WHOLE
    table = checker.previous.meaning if checker.previous else None
    if not isinstance(table, Table) and not _items(table):
        message = f"`{checker.owner}` is not a table, so it has no rows."
        raise Refusal("type", message, node.key.span, f"Write set {checker.owner} = …")
    choice = table.choices[0] if isinstance(table, Table) and table.choices else None
    return literals.key_range(checker, node.key, choice)


def _items(meaning: Meaning | None) -> list[Term]:
    """The items of a list that is written out."""
    if isinstance(meaning, Const) and isinstance(meaning.type, List):
        return [Const(meaning.type.item, item) for item in meaning.value]
    return list(meaning.parts) if isinstance(meaning, Term) and loose(meaning) else []


def _set(checker: Checker, node: t.Set, keys: tuple[int, int]) -> Definition:
    old = checker.previous
    assert old
    if node.key is None:
        return _with_body(checker, old, node.value)
    table, items = old.meaning, _items(old.meaning)
    usual = sample([row.value for row in table.rows] if isinstance(table, Table) else items)
    value = checker.meaning(node.value, usual.type if isinstance(usual, Term) else None)
    if not same_kind(usual, value):
        message = f"The rows of `{checker.owner}` are each {kind_of(usual)}, and this is {kind_of(value)}."
        raise Refusal("type", message, node.value.span, "`set` keeps a value's kind.")
    if isinstance(table, Table):
        checker.build.spend(len(table.rows))
        changed: Meaning = replace(table.with_row(Row(*keys, value)), choices=table.choices[:1])
    elif keys[0] == keys[1] and 0 <= keys[0] <= len(items) and isinstance(value, Term):
        items[keys[0] : keys[0] + 1] = [value]
        require_alike(items, checker.build)
        changed = _named(checker, checker.build.list(items))
    else:
        message = f"The items of `{checker.owner}` are numbered from 0 to {len(items) - 1}."
        raise Refusal("type", message, node.key.span, f"Set one of them, or add item {len(items)}.")
    return Definition(changed, uses=old.uses | checker.uses)


def _same(a: Meaning | None, b: Meaning | None) -> bool:
    """Whether two meanings are plainly the same figures. What takes a proof is left to `kb.review`."""
    if isinstance(a, Table) and isinstance(b, Table):
        ours, theirs = _runs(a), _runs(b)
        return len(ours) == len(theirs) and all(
            (x.low, x.high) == (y.low, y.high) and _same(x.value, y.value)
            for x, y in zip(ours, theirs, strict=True)
        )
    if isinstance(a, Const) and isinstance(b, Const):
        return bool(a.value == b.value)
    return a is not None and (a is b or (isinstance(a, Open) and isinstance(b, Open)))


def _runs(table: Table) -> list[Row]:
    runs: list[Row] = []
    for row in sorted(table.rows, key=lambda row: row.low):
        if runs and runs[-1].high + 1 == row.low and _same(runs[-1].value, row.value):
            runs[-1] = replace(runs[-1], high=row.high)
        else:
            runs.append(row)
    return runs
