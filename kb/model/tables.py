"""Tables, which exist only while a game is checked: each lookup becomes a `Case`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kb.base import limits
from kb.base.diagnostics import Refusal, Span
from kb.model.build import Builder, number
from kb.model.terms import Site, Term
from kb.model.types import Choice, Never, assignable, describe, join

# The ends of `4..` and `..2`.
ENDLESS = limits.NUMBER


@dataclass(frozen=True)
class Row:
    """Keys from `low` to `high`. An option's key is its position in the table's first choice."""

    low: int
    high: int
    value: Meaning


@dataclass(frozen=True)
class Table:
    """`choices` is empty if the keys are numbers, and has several if several have all its options."""

    rows: tuple[Row, ...]
    choices: tuple[Choice, ...]
    site: Site

    def keyed_by(self, choice: Choice) -> Table:
        options = self.choices[0].options
        places = [choice.options.index(options[row.low]) for row in self.rows]
        rows = tuple(Row(place, place, row.value) for place, row in zip(places, self.rows, strict=True))
        return Table(rows, (choice,), replace(self.site, options=choice.options))

    def with_row(self, new: Row) -> Table:
        """Sets a row where it stands, splitting a range if need be, or adds it."""
        rows: list[Row] = []
        placed = False
        for row in self.rows:
            if row.high < new.low or new.high < row.low:
                rows.append(row)
                continue
            rows += [replace(row, high=new.low - 1)] if row.low < new.low else []
            rows += [] if placed else [new]
            rows += [replace(row, low=new.high + 1)] if new.high < row.high else []
            placed = True
        if not placed:
            rows = [*rows, new] if self.choices else sorted([*rows, new], key=lambda row: row.low)
        return replace(self, rows=tuple(rows))


@dataclass(frozen=True)
class Fork:
    """One of several tables: `a if c else b`, or a row of a table of tables. `selector` is its position."""

    selector: Term
    branches: tuple[Meaning, ...]
    site: Site


Meaning = Term | Table | Fork


def select(build: Builder, key: Term, rows: Sequence[Row], site: Site) -> Meaning:
    """The row for the key."""
    terms = [(row.low, row.high, row.value) for row in rows if isinstance(row.value, Term)]
    if len(terms) == len(rows):
        require_alike([term for _, _, term in terms], build)
        return build.case(key, terms, site)
    selector = build.case(key, [(row.low, row.high, number(n)) for n, row in enumerate(rows)], site)
    return Fork(selector, tuple(row.value for row in rows), site)


def through(build: Builder, fork: Fork, step: Callable[[Meaning], Meaning]) -> Meaning:
    """Does the same to whichever table the fork takes."""
    rows = [Row(n, n, step(branch)) for n, branch in enumerate(fork.branches)]
    return select(build, fork.selector, rows, fork.site)


def require_alike(terms: Sequence[Term], build: Builder) -> None:
    whole = terms[0].type if terms else Never()
    for term in terms:
        if (both := join(whole, term.type)) is None:
            message = f"This mixes {describe(whole)} with {describe(term.type)}."
            raise Refusal("type", message, build.span, "They must all be of one kind.")
        whole = both


def same_kind(old: Meaning, new: Meaning) -> bool:
    """Whether one may take the other's place."""
    if any(isinstance(side, Term) and isinstance(side.type, Never) for side in (old, new)):
        return True
    if isinstance(old, Fork):
        return same_kind(sample(old.branches), new)
    if isinstance(new, Fork):
        return same_kind(old, sample(new.branches))
    if isinstance(old, Table) and isinstance(new, Table):
        keys = bool(set(old.choices) & set(new.choices)) or old.choices == new.choices
        return keys and same_kind(*(sample([row.value for row in table.rows]) for table in (old, new)))
    return isinstance(old, Term) and isinstance(new, Term) and assignable(new.type, old.type)


def sample(meanings: Sequence[Meaning]) -> Meaning:
    """One that shows what kind they are."""
    known = (m for m in meanings if not (isinstance(m, Term) and isinstance(m.type, Never)))
    return next(known, meanings[0])


def kind_of(meaning: Meaning) -> str:
    if isinstance(meaning, Term):
        return describe(meaning.type)
    if isinstance(meaning, Fork):
        return "a table"
    keys = meaning.choices[0].name if meaning.choices else "number"
    return f"a table by {keys} (each row {kind_of(sample([row.value for row in meaning.rows]))})"


def key_text(low: int, high: int, options: Sequence[str] = ()) -> str:
    """A key as it is written."""
    if low == high:
        return options[low] if options else str(low)
    return f"{'' if low == -ENDLESS else low}..{'' if high == ENDLESS else high}"


def mismatch(wanted: str, found: Meaning, span: Span, hint: str = "") -> Refusal:
    if not isinstance(found, Term):
        hint = "Pick one of its rows: table[key]."
    return Refusal("type", f"This is {kind_of(found)}, where {wanted} is needed.", span, hint)
