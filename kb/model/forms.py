"""Which lines belong in a game, a variant and a translation. The grammar allows them all everywhere."""

from __future__ import annotations

from collections.abc import Iterator

from kb.base.diagnostics import Diagnostic, Span
from kb.syntax import tree as t

NUMBERED = "numbered"
_PLURALS = ("zero", "one", "two", "few", "many", "other")
_Fault = tuple[Span, str, str]


def misplaced(document: t.Document) -> list[Diagnostic]:
    faults = [fault for heading in document.headings for fault in _term(heading)]
    faults += _in_translation(document) if document.header.kind == "translation" else _in_rules(document)
    return [Diagnostic("syntax", message, span, hint) for span, message, hint in faults]


def _term(heading: t.Heading) -> Iterator[_Fault]:
    categories = [category for category, _ in heading.forms if category != NUMBERED]
    numbered = [form for category, form in heading.forms if category == NUMBERED]
    if numbered and (
        heading.forms[0][0] == NUMBERED or numbered[1:] or numbered[0].count("#") != bool(numbered[0])
    ):
        hint = 'Write "floor" "floors" numbered "floor #".'
        yield heading.span, "A term has one `numbered` form, after its others, with a # for the number.", hint
    elif any(categories) or len(categories) > 2:
        if not set(categories) <= set(_PLURALS) or "other" not in categories:
            hint = 'Write one "…" few "…" many "…" other "…". The names are: ' + ", ".join(_PLURALS) + "."
            yield heading.span, "Each of these forms needs its plural category, and one is `other`.", hint
    elif not all(word for _, word in heading.forms) and any(word for _, word in heading.forms):
        yield heading.span, "One form of this term is empty.", "Write it, or leave it out."


def _in_rules(document: t.Document) -> Iterator[_Fault]:
    if not document.variant:
        changes: list[t.Node] = [line for line in document.sets if line.name.text != "players"]
        changes += [h for h in document.headings if h.mode != "new" or h.kind == "extend"]
        for node in (*changes, *document.needs, *document.drops):
            yield (
                node.span,
                "Only a variant can change a game.",
                "Here, write the rule or value as it should be.",
            )
    for heading in (document.header, *document.headings):
        if heading.title and not heading.title.source:
            yield heading.title.span, "This title is empty.", "Write one."
        if heading.kind == "term" and not heading.forms[0][1]:
            yield heading.span, "This term has no words.", 'Write "singular" "plural".'
        if heading.kind == "choice" and not heading.fields and not document.spoiled:
            yield heading.span, "This choice has no options.", 'Indent one on each line: red "red".'
        if heading.kind == "extend" and heading.words:
            yield heading.words.span, "Words cannot be added here.", "Put them in a rule."
        if heading.times and not heading.target:
            yield heading.times.span, "Only a score sheet has `times`.", "Write `for Record` before it."
        for field in heading.fields if heading.kind == "choice" else ():
            if field.type or field.when:
                yield field.span, "An option is a name and a label.", f'Write {field.name.text} "label".'
        for only in heading.only if heading.mode == "extend" else ():
            yield only.span, "`only` is for a whole rule.", "Add a new rule, or use `when` on the clauses."
        for note in heading.notes:
            if note.kind == "says":
                yield (
                    note.span,
                    "`says` belongs in a translation.",
                    "Put a clause's words at the end of its line.",
                )
        for faq in heading.faqs:
            if not faq.answer or not faq.question.source.strip():
                yield (
                    faq.span,
                    "A FAQ entry needs a question and an answer.",
                    "Indent the answer as `>` lines.",
                )


def _in_translation(document: t.Document) -> Iterator[_Fault]:
    logic: list[t.Node] = [*document.sets, *document.needs, *document.drops]
    for heading in document.headings:
        parameters = [field for value in heading.values for field in value.parameters or ()]
        logic += [field for field in (*heading.fields, *parameters) if field.type or field.when]
        logic += [value for value in heading.values if value.body]
        logic += [*heading.clauses, *heading.blocks, *heading.only, *heading.examples]
    hint = 'Leave it out. A field is name "Label", and a clause\'s words are says "…".'
    for node in logic:
        yield node.span, "A translation holds words only.", hint
