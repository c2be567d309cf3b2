"""The lines that a translation needs for one heading, and where an existing translation has them.

A slot is a line to fill in. Its key is that of its passage in `kb.syntax.passages`, which is how
the compiler pairs a translation with its base.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from kb.authoring.saving import quoted
from kb.model.forms import NUMBERED
from kb.syntax.layout import Line
from kb.syntax.passages import PassageKey, passages
from kb.syntax.tree import Heading, Words

TITLE, WORDS, ASK = ("title",), ("words",), ("ask",)


@dataclass(frozen=True)
class Slot:
    """`blank` is the line with nothing translated, and `base` the lines with the base words."""

    key: PassageKey
    blank: str
    base: tuple[str, ...]


def slots(base: Heading) -> list[Slot]:
    """The heading's own line comes first, and a FAQ's answer follows its question."""
    found = [Slot(TITLE, _heading(base, blank=True), (_heading(base, blank=False),))]
    found += [_slot(key, words) for key, words in passages(base).items() if key != TITLE]
    if base.asks:
        lines = tuple(f"ask {', '.join(map(quoted, ask.lines))}" for ask in base.asks if ask.lines)
        found.append(Slot(ASK, 'ask ""', lines))
    return found


def _heading(base: Heading, blank: bool) -> str:
    def said(words: str) -> str:
        return '""' if blank else quoted(words)

    is_header = base.kind in ("game", "variant")
    parts: list[str] = [base.mode] if base.mode != "new" else []
    parts += ["translation" if is_header else base.kind, base.name.text]
    parts += [said(base.title.source)] if base.title else []
    parts += [f"of {base.target.text}"] if is_header and base.target else []
    if blank:
        numbered = [f'{NUMBERED} ""' for category, _ in base.forms if category == NUMBERED]
        parts += ['""'] * min(2, len(base.forms) - len(numbered)) + numbered
    else:
        parts += [f"{category or ''} {quoted(form)}".strip() for category, form in base.forms]
    parts += [f"also {said('') if blank else ', '.join(map(quoted, base.synonyms))}"] if base.synonyms else []
    return " ".join(filter(None, parts))


def _slot(key: PassageKey, words: Words) -> Slot:
    kind, *names = key
    if kind in ("words", "answer"):
        return Slot(key, ">", tuple(f"> {line}".rstrip() for line in words.source.split("\n")))
    if kind in ("field", "value"):
        shape, text = (
            f"{names[0]} {{}}" if kind == "field" else "value {}({} {{}})".format(*names),
            quoted(words.source),
        )
    else:
        shape, text = f"faq {names[0]} {{}}" if kind == "question" else f"{kind} {{}}", f'"{words.source}"'
    return Slot(key, shape.format('""'), (shape.format(text),))


def places(heading: Heading, line: Line, children: list[Line]) -> dict[PassageKey, Line]:
    """The first line of each slot that a translated heading has, filled in or not."""
    by_number = {child.number: child for child in children}
    found: dict[PassageKey, Line] = {TITLE: line}
    for key, number in _numbers(heading):
        found.setdefault(key, by_number[number])
    holders: list[tuple[PassageKey, list[Line]]] = [(WORDS, children)]
    holders += [(("answer", faq.name.text), by_number[faq.span.line].children) for faq in heading.faqs]
    for key, lines in holders:
        if first := next((inner for inner in lines if inner.is_words), None):
            found.setdefault(key, first)
    return found


def _numbers(heading: Heading) -> Iterator[tuple[PassageKey, int]]:
    for field in heading.fields:
        yield ("field", field.name.text), field.span.line
    for value in heading.values:
        for field in value.parameters or ():
            yield ("value", value.name.text, field.name.text), value.span.line
    for faq in heading.faqs:
        yield ("question", faq.name.text), faq.span.line
    seen: Counter[str] = Counter()
    for note in heading.notes:
        yield (note.kind, str(seen[note.kind])), note.span.line
        seen[note.kind] += 1
    for ask in heading.asks:
        yield ASK, ask.span.line


def filled(heading: Heading) -> set[PassageKey]:
    """The passages that have words. A term's name counts as its title."""
    return {*passages(heading), *([TITLE] if any(form for _, form in heading.forms) else [])}


def indent_of(row: str) -> str:
    return row[: len(row) - len(re.sub(r"^[\s\ufeff\u200b]+", "", row))]
