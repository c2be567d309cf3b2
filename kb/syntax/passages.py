"""Names everything in a file that can be translated, the same way in a text and its translation.

Matching a translation, measuring its coverage and telling when it is out of date all rest on
these names.
"""

from __future__ import annotations

from collections import Counter

from kb.base.cache import digest
from kb.syntax.tree import Document, Heading, Words

HeadingKey = tuple[str, str]
PassageKey = tuple[str, ...]


def keyed_headings(document: Document) -> dict[HeadingKey, Heading]:
    """The file's headings by kind and name. Its first line is `("header", "")`, and a repeat is `NAME#2`."""
    found = {("header", ""): document.header}
    seen: Counter[HeadingKey] = Counter()
    for heading in document.headings:
        key = (heading.kind, heading.name.text)
        seen[key] += 1
        found[key if seen[key] == 1 else (key[0], f"{key[1]}#{seen[key]}")] = heading
    return found


def passages(heading: Heading) -> dict[PassageKey, Words]:
    """A heading's words. Lines without an id are numbered in order, and `""` is left untranslated."""
    found: dict[PassageKey, Words | None] = {("title",): heading.title, ("words",): heading.words}
    for field in heading.fields:
        found["field", field.name.text] = field.label
    for value in heading.values:
        for field in value.parameters or ():
            found["value", value.name.text, field.name.text] = field.label
    for faq in heading.faqs:
        found["question", faq.name.text] = faq.question
        found["answer", faq.name.text] = faq.answer
    numbered = [(note.kind, note.words) for note in heading.notes]
    clauses = [*heading.clauses, *(clause for block in heading.blocks for clause in block.clauses)]
    numbered += [("says", clause.words) for clause in clauses if clause.words]
    seen: Counter[str] = Counter()
    for kind, words in numbered:
        found[kind, str(seen[kind])] = words
        seen[kind] += 1
    return {key: words for key, words in found.items() if words and words.source.strip()}


def stamp(heading: Heading) -> str:
    """Stands for a heading's base words. Rewrapping them, or changing its logic, leaves it alone."""
    parts = [" ".join([*key, *words.source.split()]) for key, words in sorted(passages(heading).items())]
    return digest(*parts, *(form for _, form in heading.forms))[:6]
