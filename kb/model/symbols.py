"""The game's names, each checked when it is first needed, so that order does not matter."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from kb.base import limits
from kb.base.diagnostics import Diagnostic, Refusal, Span, Spoiled, noting
from kb.model.build import Builder
from kb.model.draft import Draft
from kb.model.game import Entry, Field, Write
from kb.model.tables import Meaning
from kb.model.terms import Const, Function, Var
from kb.model.translations import Translations
from kb.model.types import Choice, List, Record
from kb.syntax import tree as t

# Past this nesting, a name that is not yet checked is checked first, from an empty stack.
_ROOM = 20


@dataclass(frozen=True)
class Definition:
    """What a name stands for: a `meaning`, something to call with `fields`, or a `record` of them."""

    meaning: Meaning | None = None
    fields: tuple[Field, ...] = ()
    function: Callable[[], Function] | None = None
    record: Record | None = None
    entry: Entry | None = None
    uses: frozenset[str] = frozenset()
    writes: tuple[Write, ...] = ()


class _First(Exception):
    """Unwinds the stack, so that this name can be checked before the one that needs it."""


class Symbols:
    """`definers` check each kind of declaration. `counts` is None while there is no `players` to use."""

    def __init__(
        self,
        draft: Draft,
        labels: Translations,
        counts: Sequence[int] | None,
        definers: Mapping[str, Callable[[Symbols, str], Definition]],
        problems: list[Diagnostic],
    ) -> None:
        self.draft = draft
        self.labels = labels
        self.problems = problems
        self.counted = counts is not None
        self.build = Builder(counts or (1,), draft.game.header.span)
        self.nesting = 0
        self.defined: dict[str, Definition | None] = {}
        self.choices: dict[str, Choice] = {}
        self.options: dict[str, list[Choice]] = {}
        self._definers = definers
        self._open: dict[str, None] = {}
        self._kinds = {name: part.heading.kind for name, part in draft.named.items()}
        self._kinds |= {name: "value" for name in draft.writes if name != "players"}
        for name in self.names("choice"):
            choice = self.choices[name] = Choice(name, tuple(f.name.text for f, _ in draft.fields(name)))
            size = len(choice.options)
            self.defined[name] = Definition(Const(List(choice, size, size), tuple(range(size)), name))
            for option in choice.options:
                self.options.setdefault(option, []).append(choice)

    def names(self, *kinds: str) -> list[str]:
        return [name for name, kind in self._kinds.items() if not kinds or kind in kinds]

    def takes_arguments(self, name: str) -> bool:
        if writes := self.draft.writes.get(name):
            return any(isinstance(write.node, t.Value) and write.node.parameters for write in writes)
        return self._kinds.get(name) in ("check", "tally")

    def players(self, span: Span) -> Var:
        if not self.counted:
            if "players" in self.draft.spoiled:
                raise Spoiled
            hint = "Put a line such as `players 2..4` at the top of the game."
            raise Refusal("unknown-name", "The player counts are not known here.", span, hint)
        return self.build.players

    def unknown(self, name: t.Name, message: str, hint: str) -> Exception:
        if name.text in self.draft.spoiled or len(self.problems) > limits.PROBLEMS:
            return Spoiled()
        return Refusal("unknown-name", message, name.span, hint)

    def fields_of(self, record: Record) -> tuple[Field, ...]:
        definition = self.defined.get(record.name)
        return definition.fields if definition else ()

    def record_with(self, span: Span, names: Sequence[str]) -> Record | None:
        """The one record that has all these fields."""
        fitting = [
            r for r in self.names("record") if set(names) <= {f.name.text for f, _ in self.draft.fields(r)}
        ]
        definition = self.definition(t.Name(span, fitting[0])) if len(fitting) == 1 else None
        return definition.record if definition else None

    def definition(self, name: t.Name) -> Definition | None:
        """None if nothing has that name."""
        text = name.text
        if text not in self._kinds:
            return None
        if text in self._open:
            ring = [*self._open][[*self._open].index(text) :]
            path = " → ".join([*ring[:8], *(["…"] if ring[8:] else []), text])
            places = [self.draft.place(member) for member in ring[:8]]
            also = [span for span in places if (span.file, span.line) != (name.span.file, name.span.line)]
            hint = "Give one of them a figure of its own."
            raise Refusal("cycle", f"`{text}` depends on itself: {path}.", name.span, hint, *also)
        if text not in self.defined:
            if not self._open:
                self._define_in_turn(text)
            elif self.nesting > _ROOM:
                raise _First(text)
            else:
                self._define(text)
        if (definition := self.defined[text]) is None:
            raise Spoiled
        return definition

    def _define_in_turn(self, name: str) -> None:
        """Checks a name, however long the chain of names behind it."""
        waiting: list[tuple[str, int]] = [(name, 0)]
        outer, self.nesting = self.nesting, 0
        while waiting:
            current, already_open = waiting[-1]
            while len(self._open) > already_open:
                self._open.popitem()
            try:
                self._define(current)
                waiting.pop()
            except _First as first:
                waiting.append((first.args[0], len(self._open)))
        self.nesting = outer

    def _define(self, name: str) -> None:
        self._open[name] = None
        self.nesting += 2
        span, self.build.span = self.build.span, self.draft.place(name)
        definition = None
        try:
            with noting(self.problems, self.draft.rule_of(name)):
                self.build.spend(10 + len(self.build.span.text) // 4)
                definition = self._definers[self._kinds[name]](self, name)
        finally:
            self.nesting -= 2
            self.build.span = span
        self.defined[name] = definition
        del self._open[name]
