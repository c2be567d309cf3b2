"""A game and its variants as one set of declarations, before any name or type is checked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kb.base.diagnostics import Diagnostic, Refusal, Span
from kb.syntax import tree as t


@dataclass(frozen=True, eq=False)
class Part:
    """A heading, and the file that it is in."""

    heading: t.Heading
    document: t.Document


@dataclass(frozen=True)
class Written:
    """A line that declares or changes a value. A declaration is in a rule, its `part`."""

    node: t.Value | t.Set
    document: t.Document
    part: Part | None = None


@dataclass
class DraftRule:
    """`parts` is its text and each extension. `replaced` are earlier ones, whose `ask` lines stay."""

    first: Part
    parts: list[Part]
    replaced: list[Part] = field(default_factory=list)
    changed_by: list[str] = field(default_factory=list)


@dataclass
class Draft:
    game: t.Document
    # Each after those that it needs, and otherwise by id.
    variants: list[t.Document]
    # The variants that each one builds on, at any depth.
    under: dict[str, set[str]]
    problems: list[Diagnostic]
    spoiled: set[str] = field(default_factory=set)
    # Choices, records, checks and tallies, by name, and what `extend` adds to them.
    named: dict[str, Part] = field(default_factory=dict)
    extensions: dict[str, list[Part]] = field(default_factory=dict)
    # Sources, terms, sections and `always` statements, by kind and id.
    declared: dict[str, dict[str, Part]] = field(default_factory=dict)
    teach: list[Part] = field(default_factory=list)
    rules: dict[str, DraftRule] = field(default_factory=dict)
    # Each section, or a variant's header standing for one, with its rules in order.
    sections: list[tuple[Part | None, list[str]]] = field(default_factory=list)
    blocks: dict[str, list[tuple[t.Block, Part]]] = field(default_factory=dict)
    writes: dict[str, list[Written]] = field(default_factory=dict)
    # Ids that a variant took away, with the line that did.
    gone: dict[str, Span] = field(default_factory=dict)
    dropped_faqs: set[Span] = field(default_factory=set)

    def builds_on(self, upper: t.Document, lower: t.Document) -> bool:
        return upper is lower or lower is self.game or lower.id in self.under.get(upper.variant or "", ())

    def apart(self, a: t.Document, b: t.Document) -> bool:
        """Whether neither was written with the other in mind."""
        return not self.builds_on(a, b) and not self.builds_on(b, a)

    def unsettled(self, a: t.Document, b: t.Document, overriders: Iterable[t.Document]) -> bool:
        """Whether two files that disagree are apart, with none of these built on both."""
        return self.apart(a, b) and not any(self.builds_on(c, a) and self.builds_on(c, b) for c in overriders)

    def conflict(self, what: str, a: t.Document, first: t.Node, b: t.Document, second: t.Node) -> Refusal:
        if a is b:
            return Refusal("conflict", f"{what} is written twice.", second.span, "Keep one.", first.span)
        hint = f"Use only one of them, or let one override the other: add `needs {a.id}` to `{b.id}`."
        return Refusal(
            "conflict", f"`{a.id}` and `{b.id}` disagree about {what}.", second.span, hint, first.span
        )

    def fields(self, name: str) -> list[tuple[t.Field, Part]]:
        """The fields or options of a name, with those that variants add."""
        parts = [self.named[name], *self.extensions.get(name, ())]
        return self.unique([(node, part) for part in parts for node in part.heading.fields])

    def unique(self, fields: Sequence[tuple[t.Field, Part]]) -> list[tuple[t.Field, Part]]:
        """Each name once. Two variants may add the very same field."""
        kept: dict[str, tuple[t.Field, Part]] = {}
        for node, part in fields:
            first, home = kept.setdefault(node.name.text, (node, part))
            if first is not node and not (first == node and self.apart(home.document, part.document)):
                message = f"`{node.name.text}` is already there."
                refusal = Refusal("conflict", message, node.span, "Give it another name.", first.span)
                self.problems.append(refusal.problem)
        return list(kept.values())

    def place(self, name: str) -> Span:
        """The last line that writes a name."""
        return self.writes[name][-1].node.span if name in self.writes else self.named[name].heading.span

    def rule_of(self, name: str) -> str | None:
        """The rule that declares a value."""
        parts = [written.part for written in self.writes.get(name, ()) if written.part]
        return parts[-1].heading.name.text if parts else None
