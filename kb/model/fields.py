"""Checks declared fields: their types, bounds and defaults at each player count."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kb.base import limits
from kb.base.diagnostics import Refusal, Spoiled, noting, suggestion
from kb.model import literals
from kb.model.draft import Part
from kb.model.expressions import Checker
from kb.model.game import Field
from kb.model.terms import Var
from kb.model.types import BOOL, Int, List, Per, Type, as_list, hull
from kb.syntax import tree as t

_TYPES = "A type is LOW..HIGH, yes/no, a choice, a record, T[MIN..MAX] or T per Choice."


class SpoiledFields(Spoiled):
    """Some fields have a fault. The `sound` ones let the clauses that use only them be checked too."""

    def __init__(self, sound: Sequence[Field]) -> None:
        self.sound = tuple(sound)


def check_fields(
    checker: Checker, written: Sequence[tuple[t.Field, Part]], key: tuple[str, ...], taken: Sequence[str] = ()
) -> tuple[Field, ...]:
    """The fields, in order. `key` starts the name of their labels in a translation."""
    symbols = checker.symbols
    fields: list[Field] = []
    for node, part in written:
        with noting(symbols.problems, checker.rule):
            if node.name.text in ("players", *taken):
                message = f"`{node.name.text}` is already there, so no field can be called that."
                raise Refusal("conflict", message, node.span, "Leave this line out, or choose another name.")
            field = _field(checker, node)
            if field.defaults is None and part.heading.kind == "extend":
                raise Refusal(
                    "type", "An added field needs a default.", node.span, "Write `= …` after its type."
                )
            fields.append(replace(field, label=symbols.labels.plain(part, (*key, node.name.text))))
    if len(fields) < len(written):
        raise SpoiledFields(fields)
    beside = with_fields(checker, fields)
    for place, (node, _) in enumerate(written):
        with noting(symbols.problems, checker.rule):
            fields[place] = replace(fields[place], when=beside.truth(node.when) if node.when else None)
    return tuple(fields)


def with_fields(checker: Checker, fields: Sequence[Field]) -> Checker:
    return replace(checker, local={field.name: (field.var, frozenset()) for field in fields})


def _field(checker: Checker, node: t.Field) -> Field:
    if node.type is None:
        raise Refusal("type", f"`{node.name.text}` has no type.", node.span, f"Write {node.name.text}: 0..99")
    checker.build.span = node.span
    types = _type(checker, node.type)
    var = Var(hull(types.values()), node.name.text)
    checker.build.limit(var.type)
    if node.default is None:
        checker.build.spend(var.type.size * len(types))
        blanks = {count: literals.blank(checker, kind, count) for count, kind in types.items()}
        return Field(var, types, None if None in blanks.values() else blanks, None, node.span)
    term = literals.conform(checker, node.default, var.type)
    defaults = checker.fixed(term, node.default.span, "A default")
    if not all(_fits(defaults[count], kind) for count, kind in types.items()):
        raise Refusal(
            "type", "This default is outside the field's bounds.", node.default.span, "", node.type.span
        )
    return Field(var, types, defaults, None, node.span)


def _fits(value: Any, kind: Type) -> bool:
    if listed := as_list(kind):
        return listed.shortest <= len(value) <= listed.longest and all(_fits(v, listed.item) for v in value)
    return not isinstance(kind, Int) or kind.low <= value <= kind.high


def _type(checker: Checker, node: t.Expr) -> dict[int, Type]:
    symbols, counts = checker.symbols, checker.build.counts
    match node:
        case t.YesNo():
            return dict.fromkeys(counts, BOOL)
        case t.Range():
            return dict(_ends(checker, node, -limits.BOUND, limits.BOUND))
        case t.Several():
            items, lengths = _type(checker, node.item), _ends(checker, node.length, 0, limits.LIST_LENGTH)
            return {count: List(items[count], ends.low, ends.high) for count, ends in lengths.items()}
        case t.Per():
            if (choice := symbols.choices.get(node.choice.text)) is None:
                hint = suggestion(node.choice.text, symbols.choices, "Declare it with `choice`.")
                raise symbols.unknown(node.choice, f"There is no choice `{node.choice.text}`.", hint)
            checker.uses.add(choice.name)
            return {count: Per(item, choice) for count, item in _type(checker, node.item).items()}
        case t.Name():
            definition = checker.definition(node)
            kind = symbols.choices.get(node.text) or (definition.record if definition else None)
            if kind is None:
                hint = suggestion(node.text, symbols.names("choice", "record"), _TYPES)
                raise symbols.unknown(node, f"There is no choice or record `{node.text}`.", hint)
            return dict.fromkeys(counts, kind)
    raise Refusal("type", "This is not a type.", node.span, _TYPES)


def _ends(checker: Checker, node: t.Expr, least: int, most: int) -> dict[int, Int]:
    written = (node.low or node, node.high or node) if isinstance(node, t.Range) else (node, node)
    lows, highs = (checker.fixed(checker.number(end), end.span, "A bound") for end in written)
    for count, low in lows.items():
        if low > highs[count]:
            raise Refusal(
                "type", f"Nothing lies in {low}..{highs[count]}.", node.span, "Put the lower bound first."
            )
        if low < least or highs[count] > most:
            raise Refusal(
                "type", f"These bounds pass the limit of {least:,}..{most:,}.", node.span, "Narrow them."
            )
    return {count: Int(low, highs[count]) for count, low in lows.items()}
