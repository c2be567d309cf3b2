"""The lowered form: what every back end walks.

It has no comparison chains, defaults, `let`, `only` or tables as values, and a variable is an
object, not a name. A term evaluates to a value, to *open* (with the rules that are silent), or
to a *gap*. Parts are evaluated from left to right and the first gap ends everything. Only `If`,
`Case` and a `Loop`'s item are lazy. Any other term with an open part is open, for all the rules
that its parts name. `interpret` is the reference for all this.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from kb.base.diagnostics import Span
from kb.model.types import Type, as_list


@dataclass(frozen=True)
class Site:
    """A place where the rules can have a gap. For a table, `options` name its keys if they are options."""

    kind: Literal["row", "item", "zero", "empty", "bounds", "assume"]
    rule: str
    name: str
    span: Span
    options: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Term:
    type: Type

    @property
    def parts(self) -> tuple[Term, ...]:
        return ()

    @cached_property
    def free(self) -> frozenset[Var]:
        """The variables that it depends on."""
        if isinstance(self, Var):
            return frozenset([self])
        found = frozenset[Var]().union(*(part.free for part in self.parts))
        return found - {self.var} if isinstance(self, Loop) else found

    @cached_property
    def opens(self) -> bool:
        """Whether it might be open."""
        if isinstance(self, Known):
            return False
        inner = isinstance(self, Call) and self.function.body.opens
        return isinstance(self, Open) or inner or any(part.opens for part in self.parts)

    @cached_property
    def gaps(self) -> bool:
        """Whether it might reach a gap."""
        if isinstance(self, Gap) or (isinstance(self, Op) and self.site):
            return True
        if (isinstance(self, Case) and not self.total) or (
            isinstance(self, Call) and self.function.body.gaps
        ):
            return True
        return any(part.gaps for part in self.parts)

    @cached_property
    def cost(self) -> int:
        """Its operations, with every loop and call unrolled."""
        own = sum(part.cost for part in self.parts)
        if isinstance(self, Loop):
            listed = as_list(self.source.type)
            return 1 + self.source.cost + (own - self.source.cost) * (listed.longest if listed else 0)
        if isinstance(self, Op) and self.operator not in ("member", "pick", "list", "record"):
            return own + max(self.type.size, *(part.type.size for part in self.parts))
        return 1 + own + (self.function.body.cost if isinstance(self, Call) else 0)

    @cached_property
    def size(self) -> int:
        """Its length once written out as code."""
        parts = (self.key,) if isinstance(self, Case) and self.plain else self.parts
        return 1 + sum(part.size for part in parts)

    @cached_property
    def depth(self) -> int:
        inner = (*self.parts, self.function.body) if isinstance(self, Call) else self.parts
        return (2 if isinstance(self, Loop | Case) else 1) + max((part.depth for part in inner), default=0)


@dataclass(frozen=True, eq=False)
class Const(Term):
    """`name` is the author's, kept only so that generated code can be read."""

    value: Any
    name: str = ""


@dataclass(frozen=True, eq=False)
class Var(Term):
    name: str


@dataclass(frozen=True, eq=False)
class Open(Term):
    rule: str


@dataclass(frozen=True, eq=False)
class Gap(Term):
    site: Site


@dataclass(frozen=True, eq=False)
class Op(Term):
    """A strict operation: `interpret.OPERATIONS` lists them. With a `site`, it can be a gap."""

    operator: str
    operands: tuple[Term, ...]
    site: Site | None = None
    # The field that `member` reads.
    field: str = ""

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.operands


@dataclass(frozen=True, eq=False)
class If(Term):
    condition: Term
    then: Term
    otherwise: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.condition, self.then, self.otherwise


@dataclass(frozen=True, eq=False)
class Known(Term):
    """A yes/no term that counts as yes when it is open. This is how broken beats open."""

    subject: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.subject,)


@dataclass(frozen=True, eq=False)
class Case(Term):
    """A table's row: the term whose `low <= key <= high`, or else a gap, unless the rows are `total`."""

    key: Term
    rows: tuple[tuple[int, int, Term], ...]
    site: Site
    total: bool

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.key, *(term for _, _, term in self.rows)

    @cached_property
    def plain(self) -> bool:
        """Whether its rows need no evaluating."""
        return all(isinstance(term, Const | Open) for _, _, term in self.rows)


@dataclass(frozen=True, eq=False)
class Loop(Term):
    """`[item for var in source if condition]`. It is open if any condition, or any item kept, is."""

    var: Var
    source: Term
    condition: Term | None
    item: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.source, self.condition, self.item) if self.condition else (self.source, self.item)


@dataclass(frozen=True, eq=False)
class Function:
    """Closed: the player count, if it is used, is its first parameter."""

    name: str
    parameters: tuple[Var, ...]
    body: Term


@dataclass(frozen=True, eq=False)
class Call(Term):
    function: Function
    arguments: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.arguments
