"""A rules file as written.

Positions take no part in equality, so two house rules that write the same thing compare equal,
as do the same placeholder in a text and in its translation.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from kb.base.diagnostics import Span


@dataclass(frozen=True)
class Node:
    span: Span = field(compare=False, repr=False)


# ---- Expressions


@dataclass(frozen=True)
class Expr(Node):
    def parts(self) -> list[Expr]:
        """The expressions directly inside this one."""
        found = []
        for member in vars(self).values():
            found += [p for p in (member if isinstance(member, tuple) else [member]) if isinstance(p, Expr)]
        return found


@dataclass(frozen=True)
class Number(Expr):
    value: int


@dataclass(frozen=True)
class Name(Expr):
    """A name or an id."""

    text: str


@dataclass(frozen=True)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(frozen=True)
class Binary(Expr):
    left: Expr
    operator: str
    right: Expr


@dataclass(frozen=True)
class Compare(Expr):
    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Conditional(Expr):
    then: Expr
    condition: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Range(Expr):
    """Only a table's key may leave an end out."""

    low: Expr | None
    high: Expr | None


@dataclass(frozen=True)
class Member(Expr):
    subject: Expr
    name: Name


@dataclass(frozen=True)
class Index(Expr):
    subject: Expr
    key: Expr


@dataclass(frozen=True)
class ListOf(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Pair(Expr):
    """`key: value`, in braces or as a named argument."""

    key: Expr
    value: Expr


@dataclass(frozen=True)
class Braces(Expr):
    """A table, a record or a `per` value: the model tells which."""

    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class Call(Expr):
    name: Name
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class For(Expr):
    name: Name
    source: Expr
    conditions: tuple[Expr, ...]


@dataclass(frozen=True)
class Comprehension(Expr):
    item: Expr
    loops: tuple[For, ...]


# ---- Types. A `Range` is a number's, and a `Name` a choice's or a record's.


@dataclass(frozen=True)
class YesNo(Expr):
    pass


@dataclass(frozen=True)
class Per(Expr):
    item: Expr
    choice: Name


@dataclass(frozen=True)
class Several(Expr):
    item: Expr
    length: Expr


# ---- Words


@dataclass(frozen=True)
class Placeholder(Node):
    expr: Expr
    terms: tuple[Name, ...]
    source: str = field(compare=False)


@dataclass(frozen=True)
class Link(Node):
    """`[term]` has no label. An image's target is its path."""

    kind: Literal["term", "rule", "image"]
    target: str
    label: tuple[str | Placeholder, ...] | None


@dataclass(frozen=True)
class Words(Node):
    """Something to translate: Markdown with placeholders and links, or a plain title or label."""

    source: str
    pieces: tuple[str | Placeholder | Link, ...] = field(compare=False)


# ---- Lines


@dataclass(frozen=True)
class Field(Node):
    """A field or a parameter. Options, and fields in a translation, have no type."""

    name: Name
    type: Expr | None
    default: Expr | None
    label: Words | None
    when: Expr | None


@dataclass(frozen=True)
class Clause(Node):
    kind: str
    subjects: tuple[Expr, ...]
    when: Expr | None = None
    words: Words | None = None
    name: Name | None = None


@dataclass(frozen=True)
class Block(Node):
    entry: Name
    clauses: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class Value(Node):
    name: Name
    parameters: tuple[Field, ...] | None
    body: Expr | None


@dataclass(frozen=True)
class Only(Node):
    condition: Expr


@dataclass(frozen=True)
class Example(Node):
    entry: Name
    arguments: tuple[Expr, ...]
    expected: Expr | None
    breaks: tuple[Name, ...]


@dataclass(frozen=True)
class Ask(Node):
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Faq(Node):
    name: Name
    question: Words
    answer: Words | None = None


@dataclass(frozen=True)
class Citation(Node):
    source: Name
    place: Words | None


@dataclass(frozen=True)
class Note(Node):
    """`mistake`, `corrected`, `added`, `open`, or a translation's `says`."""

    kind: str
    words: Words


@dataclass(frozen=True)
class Heading(Node):
    """A declaration, with what is indented under it. Each kind uses the members that it can have.

    `kind` is the keyword. For `extend NAME` it is `extend`; for a rule, `mode` tells `replace` and
    `extend`. `stamp` is a translation's record of the base words that it was made from.
    """

    kind: str
    name: Name
    title: Words | None = None
    stamp: str | None = field(default=None, compare=False)
    mode: Literal["new", "replace", "extend"] = "new"
    # What follows `of`, `for` or `after`.
    target: Name | None = None
    times: Expr | None = None
    forms: tuple[tuple[str | None, str], ...] = ()
    synonyms: tuple[str, ...] = ()
    words: Words | None = None
    fields: tuple[Field, ...] = ()
    clauses: tuple[Clause, ...] = ()
    values: tuple[Value, ...] = ()
    blocks: tuple[Block, ...] = ()
    only: tuple[Only, ...] = ()
    examples: tuple[Example, ...] = ()
    asks: tuple[Ask, ...] = ()
    faqs: tuple[Faq, ...] = ()
    citations: tuple[Citation, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Set(Node):
    """`set`, and the game's own `players` line."""

    name: Name
    key: Expr | None
    value: Expr


@dataclass(frozen=True)
class Names(Node):
    """`language`, `needs` or `drop`."""

    kind: str
    names: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class Document:
    """One file. The header's `words` are the `>` lines at its top."""

    header: Heading
    language: str
    headings: tuple[Heading, ...]
    sets: tuple[Set, ...]
    needs: tuple[Name, ...]
    drops: tuple[Name, ...]
    # Names on lines that did not parse. Their uses are not reported as unknown on top of that.
    spoiled: frozenset[str]

    @property
    def id(self) -> str:
        return self.header.name.text

    @property
    def path(self) -> str:
        return self.header.span.file

    @property
    def variant(self) -> str | None:
        return self.id if self.header.kind == "variant" else None
