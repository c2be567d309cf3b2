"""A position and its result, in a player's words and as a command that can be pasted.

Inputs and results are the JSON that `ludex eval` reads and writes.
"""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kb.backends.validator import Validator, holds
from kb.base.locale import say
from kb.model.game import Entry, Field, Game
from kb.model.types import NEVER, Bool, Choice, Int, List, Per, Record, Type
from kb.prose.figures import counts_in_words


@dataclass(frozen=True)
class WorkedExample:
    """`input` is the JSON for `entry`, and `given` says it. `reasons` are the referee's, if it refuses."""

    entry: str
    input: Mapping[str, Any]
    title: str
    given: tuple[str, ...]
    outcome: str
    reasons: tuple[str, ...]


class Narrator:
    def __init__(self, game: Game, lang: str, validator: Validator | None = None) -> None:
        self.game = game
        self.lang = lang
        self._validator = validator

    @cached_property
    def validator(self) -> Validator:
        return self._validator or Validator(self.game)

    def title(self, name: str) -> str:
        """An entry's title. A value has that of its rule."""
        entry = self.game.entries[name]
        if entry.title:
            return entry.title.plain(self.lang)
        return self.rule_title(self.game.values[name].rule if name in self.game.values else name)

    def rule_title(self, rule: str) -> str:
        titled = self.game.rules.get(rule) or self.game.entries.get(rule)
        return titled.title.plain(self.lang) if titled and titled.title else rule

    def label(self, field: Field) -> str:
        return field.label.plain(self.lang) if field.label else field.name

    def option(self, choice: Choice, name: str) -> str:
        label = self.game.labels.get((choice.name, name))
        return label.plain(self.lang) if label else name

    # ---- Input

    def given(self, name: str, given: Mapping[str, Any]) -> list[str]:
        """A phrase for the player count, for each field that is given, and for each row of a sheet."""
        entry = self.game.entries[name]
        phrases = [counts_in_words([given["players"]], self.lang)] if "players" in given else []
        phrases += self._members(entry.fields, given)
        if entry.player:
            rows = given.get("sheet") or [given.get("player", {}), *given.get("others", ())]
            for number, row in enumerate(rows, 1):
                who = row.get("name") or say(self.lang, "book.seat", number=number)
                said = "; ".join(self._members(self.game.records[entry.record or ""], row))
                phrases.append(f"{who} ({said})" if said else str(who))
        return phrases

    def _members(self, fields: Iterable[Field], given: Mapping[str, Any]) -> list[str]:
        return [
            f"{self.label(f)}: {self.value(given[f.name], f.var.type)}" for f in fields if f.name in given
        ]

    def value(self, value: Any, kind: Type = NEVER) -> str:
        """Any JSON value in words. The type gives options and fields their labels."""
        if value is None or isinstance(value, bool):
            return say(self.lang, "input.unknown" if value is None else "input.yes" if value else "input.no")
        item = kind.item if isinstance(kind, List | Per) else NEVER
        if isinstance(value, list):
            parts = [self._inner(part, item) for part in value]
        elif isinstance(kind, Record) and kind.name:
            parts = self._members(self.game.records[kind.name], value)
        elif isinstance(kind, Per):
            parts = [f"{self.option(kind.choice, key)} {self._inner(v, item)}" for key, v in value.items()]
        elif isinstance(value, dict):
            parts = [f"{key}: {self._inner(part, item)}" for key, part in value.items()]
        else:
            return self.option(kind, value) if isinstance(kind, Choice) else str(value)
        return ", ".join(parts) or say(self.lang, "input.none")

    def _inner(self, value: Any, kind: Type) -> str:
        text = self.value(value, kind)
        return f"({text})" if isinstance(value, list | dict) else text

    # ---- Results

    def outcome(self, name: str, line: Mapping[str, Any]) -> str:
        """A result in one line, with the titles of the rules that are broken or silent."""
        if "error" in line:
            return str(line["error"])
        rows = line.get("rows", [line])
        silent = self._titles(dict.fromkeys(rule for row in rows for rule in row["open"]))
        if line.get("broken"):
            return say(self.lang, "book.breaks", rules=self._titles(line["broken"]))
        if "ok" in line:
            result = "" if silent else say(self.lang, "book.allowed")
        else:
            kind = self._result_type(self.game.entries[name])
            result = ", ".join(self.value(row["value"], kind) for row in rows if row["value"] is not None)
        if not silent:
            return result
        return say(self.lang, "book.partly" if result else "book.silent", result=result, rules=silent)

    def _titles(self, rules: Iterable[str]) -> str:
        return "; ".join(map(self.rule_title, rules))

    @staticmethod
    def _result_type(entry: Entry) -> Type:
        return entry.clauses[-1].term.type if entry.kind == "value" else NEVER

    def examples(self, rule: str) -> list[WorkedExample]:
        """Run afresh, so that they follow house rules. One that is refused, or false at home, is hidden."""
        worked = []
        for example in self.game.rules[rule].examples:
            line = self.validator.line(example.entry, example.input, self.lang, explain=True)
            if "error" in line or (example.home and not holds(example, line)):
                continue
            reasons = (r["text"] for r in line.get("reasons", ()) if r["kind"] == "require" and r["text"])
            name, given = example.entry, example.input
            said = tuple(self.given(name, given))
            worked.append(
                WorkedExample(name, given, self.title(name), said, self.outcome(name, line), tuple(reasons))
            )
        return worked


def type_as_written(kind: Type) -> str:
    """What a field takes: `1..4`, `yes/no`, `red | blue`, `0..5[0..3]`."""
    match kind:
        case Int(low, high):
            return f"{low}..{high}"
        case Choice(_, options):
            return " | ".join(options)
        case List(item, shortest, longest):
            return f"{type_as_written(item)}[{shortest}..{longest}]"
        case Per(item, choice):
            return f"{type_as_written(item)} per {type_as_written(choice)}"
        case Record(_, fields):
            return "{" + ", ".join(name for name, _ in fields) + "}"
    return "yes/no" if isinstance(kind, Bool) else "open"


def settings(given: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """An input as the `field=value` words of `ludex check`."""
    for name, value in given.items():
        if isinstance(value, dict) and value:
            yield from settings(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={as_typed(value)}"


def as_typed(value: Any) -> str:
    """A value as the right side of `field=value`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and value and not any(isinstance(item, list | dict) for item in value):
        return ",".join(map(as_typed, value))
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def check_command(game: str, name: str, given: Mapping[str, Any], variants: Sequence[str] = ()) -> str:
    """`game` and `variants` are ids or paths, as the user would type them."""
    options = [word for variant in variants for word in ("--with", variant)]
    return shlex.join(["ludex", "check", game, name, *settings(given), *options])
