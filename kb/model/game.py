"""A checked game, with its variants applied and all its languages in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import best_language
from kb.model.terms import Term, Var
from kb.model.types import Choice, Record, Type

# ---- Words


@dataclass(frozen=True, eq=False)
class Figure:
    """A placeholder. `unit` is a glossary term's id."""

    term: Term
    unit: str | None = None
    in_table: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """A table in words. A row has its lowest and highest key, and an open end is `tables.ENDLESS`."""

    rows: tuple[tuple[int, int, Shown], ...]
    choice: Choice | None
    key_unit: str | None
    unit: str | None


@dataclass(frozen=True, eq=False)
class Either:
    """The table at the position that `selector` gives, which may depend on the player count."""

    selector: Term
    branches: tuple[Shown, ...]


Shown = Figure | Grid | Either


@dataclass(frozen=True, eq=False)
class Link:
    """To a glossary term, to a rule or section, or an image: then the target is its path on disk."""

    kind: Literal["term", "rule", "image"]
    target: str
    label: tuple[str | Shown, ...] | None


@dataclass(frozen=True, eq=False)
class Text:
    """One passage in one language. Its strings are Markdown, except in a title or a label."""

    lang: str
    pieces: tuple[str | Shown | Link, ...]
    source: str
    span: Span
    # A translation whose base words have changed since it was made.
    stale: bool = False


@dataclass(frozen=True, eq=False)
class Wording:
    """A passage in every language that has it, the author's first. `uses` names the values it shows."""

    texts: Mapping[str, Text]
    uses: frozenset[str] = frozenset()
    variant: str | None = None

    @property
    def base(self) -> Text:
        return next(iter(self.texts.values()))

    def of(self, lang: str) -> Text:
        return self.texts.get(lang) or self.texts.get(best_language(lang, self.texts) or "") or self.base

    def plain(self, lang: str) -> str:
        """A title or a label."""
        return self.of(lang).source


@dataclass(frozen=True, eq=False)
class Headword:
    """A glossary term. By language, `forms` holds its words, each with a CLDR category or none."""

    id: str
    forms: Mapping[str, tuple[tuple[str | None, str], ...]]
    synonyms: Mapping[str, tuple[str, ...]]
    definition: Wording | None
    # How a table writes it, where a number names one instead of counting them: "floor #".
    numbered: Mapping[str, str]


# ---- Logic


@dataclass(frozen=True, eq=False)
class Field:
    """An input. Its type and its default (None if it must be given) are by player count."""

    var: Var
    types: Mapping[int, Type]
    defaults: Mapping[int, Any] | None
    label: Wording | None
    span: Span
    # When a form shows it, over the fields beside it.
    when: Term | None = None

    @property
    def name(self) -> str:
        return self.var.name


@dataclass(frozen=True, eq=False)
class Clause:
    """Its outcome is `term` if `when` holds, open if `when` is, and otherwise nothing.

    `when` includes the rule's `only`. A value has one `value` clause, and a table a `row` for each
    `key`. `figures` are the placeholders in its words that must be worked out when they are said.
    """

    kind: Literal["require", "add", "show", "assume", "open", "tiebreak", "value", "row"]
    rule: str
    term: Term
    when: Term | None
    span: Span
    words: Wording | None = None
    figures: tuple[Term, ...] = ()
    uses: frozenset[str] = frozenset()
    variant: str | None = None
    key: str = ""


@dataclass(frozen=True, eq=False)
class Entry:
    """Something that can be evaluated. A sheet's clauses also see `player` and `others`.

    Assumptions come first, in order, each for every row. Then each row's other clauses, in order,
    and then the figures of those whose words are said: a `require` or an `assume` that is false, and
    any other that has an outcome. `listed` entries are offered to players.
    """

    kind: Literal["check", "tally", "sheet", "value", "table", "always"]
    name: str
    fields: tuple[Field, ...]
    clauses: tuple[Clause, ...]
    span: Span
    title: Wording | None = None
    description: Wording | None = None
    listed: bool = True
    player: Var | None = None
    others: Var | None = None
    # How many rounds a sheet is filled in for.
    times: Term | None = None
    variant: str | None = None

    @property
    def record(self) -> str | None:
        return self.player.type.name if self.player and isinstance(self.player.type, Record) else None


@dataclass(frozen=True)
class Write:
    """A variant's line that changes a value. It is `idle` if the figures are as they were."""

    variant: str
    span: Span
    idle: bool


@dataclass(frozen=True, eq=False)
class Value:
    """A named value. `shown` is None for a function. `players` is here too, with only its `writes`."""

    name: str
    rule: str
    span: Span
    shown: Shown | None
    writes: tuple[Write, ...]


@dataclass(frozen=True, eq=False)
class Example:
    """`input` and `expected` are JSON. It is `home` when just the variants it was written for are in use."""

    entry: str
    input: Mapping[str, Any]
    claim: Literal["is", "ok", "open", "breaks"]
    expected: Any
    span: Span
    home: bool


# ---- The book

# The sections that make up the player aid.
QUICK_REFERENCE = ("setup", "turn", "scoring", "end")


@dataclass(frozen=True, eq=False)
class Note:
    kind: str
    words: Wording


@dataclass(frozen=True, eq=False)
class Faq:
    id: str
    question: Wording
    answer: Wording


@dataclass(frozen=True, eq=False)
class Rule:
    """`variant` added it, if any did. `changed_by` also has those that rewrote it or a value it uses."""

    id: str
    title: Wording
    words: tuple[Wording, ...]
    # The player counts at which it applies.
    counts: tuple[int, ...]
    notes: tuple[Note, ...]
    faqs: tuple[Faq, ...]
    asks: Mapping[str, tuple[str, ...]]
    # Each source's id, with the place in it.
    citations: tuple[tuple[str, str], ...]
    examples: tuple[Example, ...]
    # The entries that it has clauses in, or declares.
    entries: tuple[str, ...]
    span: Span
    variant: str | None
    changed_by: tuple[str, ...]

    def wordings(self) -> Iterator[Wording]:
        """Its passages that can show values."""
        yield from self.words
        yield from (note.words for note in self.notes)
        yield from (wording for faq in self.faqs for wording in (faq.question, faq.answer))


@dataclass(frozen=True, eq=False)
class Section:
    """Rules before the first heading are in a section with no id and no title."""

    id: str
    title: Wording | None
    words: Wording | None
    rules: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    title: Wording
    description: Wording | None
    needs: tuple[str, ...]
    path: str


@dataclass(frozen=True, eq=False)
class Game:
    """`languages` starts with the base. A game with no `players` line is not `counted`, and has one count."""

    id: str
    path: str
    title: Wording
    description: Wording | None
    languages: tuple[str, ...]
    counts: tuple[int, ...]
    counted: bool
    players: Var
    variants: tuple[Variant, ...]
    sources: Mapping[str, Wording]
    choices: Mapping[str, Choice]
    # By choice and option.
    labels: Mapping[tuple[str, str], Wording]
    records: Mapping[str, tuple[Field, ...]]
    glossary: Mapping[str, Headword]
    teach: tuple[Wording, ...]
    sections: tuple[Section, ...]
    rules: Mapping[str, Rule]
    entries: Mapping[str, Entry]
    values: Mapping[str, Value]
    # What each value, record and entry names directly.
    uses: Mapping[str, frozenset[str]]
    # Each image's path on disk, with the folder that it must stay in.
    images: Mapping[str, str]
    warnings: tuple[Diagnostic, ...]

    def reach(self, names: Iterable[str]) -> set[str]:
        """These names, and all that they use at any depth."""
        return reachable(names, self.uses)


def reachable(names: Iterable[str], leads_to: Mapping[str, Iterable[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += leads_to.get(name, ())
    return found
