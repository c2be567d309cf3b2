"""Lines and whole house rules that change nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import say
from kb.model.game import Field, Game
from kb.model.terms import Call, Op, Term
from kb.model.types import Record
from kb.syntax.tree import Document


def idle_lines(
    game: Game, variants: Sequence[Document], unchanged: set[str], differs: bool, lang: str
) -> Iterator[Diagnostic]:
    """`unchanged` values are proved to be as they were. Unless something `differs`, all of it is idle."""

    def warning(phrase: str, span: Span, rule: str | None, name: str) -> Diagnostic:
        message, hint = (say(lang, f"verify.{key}", name=name) for key in (phrase, phrase + "_hint"))
        return Diagnostic("no-effect", message, span, hint, "warning", rule)

    # A replaced rule may declare a value again, just as it was.
    sets = {line.span for variant in variants for line in variant.sets}
    blamed = set()
    for value in game.values.values():
        for write in value.writes:
            if write.span in sets and (write.idle or (value.name in unchanged and len(value.writes) == 1)):
                blamed.add(write.variant)
                yield warning("idle_set", write.span, value.rule or None, value.name)
    files = {variant.path for variant in variants}
    for field in _unread(game, files):
        yield warning("idle_field", field.span, None, field.name)
    for variant in variants:
        own = variant.headings or variant.sets or variant.drops
        declares = any(h.mode == "new" or h.examples or h.asks for h in variant.headings)
        idle = not (differs or declares) if own else not variant.needs
        if idle and variant.id not in blamed:
            yield warning("idle_variant", variant.header.span, None, variant.id)


def _unread(game: Game, files: set[str]) -> list[Field]:
    """The fields that these files add to a record, a check or a tally, and that no clause reads."""
    columns = [field for fields in game.records.values() for field in fields if field.span.file in files]
    asked = [entry for entry in game.entries.values() if entry.kind in ("check", "tally", "sheet")]
    own = [field for entry in asked for field in entry.fields if field.span.file in files]
    clauses = (
        [clause for entry in game.entries.values() for clause in entry.clauses] if columns or own else []
    )
    pending = [term for clause in clauses for term in (clause.term, clause.when, *clause.figures) if term]
    pending += [field.when for field in (*columns, *own) if field.when]
    seen: set[Term] = set()
    names: set[str] = set()
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            pending += [*term.parts, term.function.body] if isinstance(term, Call) else term.parts
            if isinstance(term, Op):
                names.add(term.field)
                whole = term.operands[0].type if term.operator in ("eq", "ne", "in") else None
                names.update(dict(whole.fields) if isinstance(whole, Record) else ())
    return [*(f for f in columns if f.name not in names), *(f for f in own if f.var not in seen)]
