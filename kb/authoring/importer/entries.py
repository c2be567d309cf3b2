"""Flattens the tree of parts into sections and rules.

A game has one level of sections, so the headings above a rule go into titles, parted by `›`. That
keeps their words in sight of search and of the player who is shown one rule.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kb.authoring.importer.blocks import Block, Part, Place, Run, has_content, plain, walk, words_in
from kb.authoring.importer.labels import Vocabulary
from kb.base.locale import say
from kb.model.game import QUICK_REFERENCE

STEP = " › "
_OPENING_WORDS = 7


@dataclass(eq=False)
class Entry:
    """A section, a rule, or a FAQ entry of the rule before it, whose title is its `question`.

    An id is made from the last of `names`, and from those before it if that is not enough. `fixed`
    is an id that it should have whatever else is in the book.
    """

    kind: str
    title: str
    names: tuple[str, ...]
    place: Place
    blocks: list[Block] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    number: str = ""
    fixed: str = ""
    question: list[Run] = field(default_factory=list)
    id: str = ""


def entries_of(book: Part, words: Vocabulary) -> list[Entry]:
    """What comes before the first heading is a rule outside any section, but for a table of contents."""
    contents = [block for block in book.blocks if _is_contents(block)]
    opening = replace(book, blocks=[block for block in book.blocks if not _is_contents(block)], children=[])
    if any(part.is_heading for part in book.children) or not (book.title or _opening(opening.blocks)):
        opening.number, opening.title = "", say(words.lang, "authoring.introduction")
    has_rule = has_content(opening.blocks) or opening.questions
    found = list(_rules(opening, (), ())) if has_rule else [_unnamed(opening)]
    if contents:
        title = say(words.lang, "authoring.contents")
        at = next((at for at, part in enumerate(book.children) if part.is_heading), len(book.children))
        book.children.insert(at, Part(contents[0].place, title, blocks=contents, is_heading=True))
    in_section = False
    for part in book.children:
        in_section |= part.is_heading or bool(part.children and part.title) or _only_contents(part)
        found += _section(part, (), (), _role(part, words)) if in_section else _rules(part, (), ())
    return found


def _role(part: Part, words: Vocabulary) -> str:
    return next((name for name in QUICK_REFERENCE if words.is_all(name, part.title)), "")


def _section(part: Part, above: tuple[str, ...], names: tuple[str, ...], role: str = "") -> Iterator[Entry]:
    """A heading over other headings is a section. One of the quick reference keeps all that is under it."""
    path, own = (*above, _title(part)), (*names, _name(part))
    section = Entry("section", STEP.join(path), own, part.place, number=part.number, fixed=role)
    yield section
    if (has_content(part.blocks) and not _only_contents(part)) or part.questions:
        yield from _rules(replace(part, children=[]), (), names)
    else:
        section.blocks, section.anchors, section.fixed = part.blocks, part.anchors, role or part.name
    left = False
    for child in part.children:
        left = left or (not role and any(inner.is_heading for inner in child.children))
        yield from _section(child, path, own) if left else _rules(child, (), own)


def _rules(part: Part, above: tuple[str, ...], names: tuple[str, ...]) -> Iterator[Entry]:
    """A part with no words of its own lives on in its children's titles.

    Under a heading, a rule's number is title enough: its first words would count twice in search.
    """
    title, own = (above and part.label) or _title(part), (*names, _name(part))
    if has_content(part.blocks) or part.questions or (part.label and not part.children):
        whole = STEP.join((*above, title))
        yield Entry("rule", whole, own, part.place, part.blocks, part.anchors, part.number, part.name)
    else:
        yield _unnamed(part)
    for question in part.questions:
        text = " ".join(plain(question.runs).split())
        entry = Entry("faq", text, (*own, f"faq {text}"), question.place, question.answer, question.anchors)
        yield replace(entry, question=question.runs)
    for child in part.children:
        yield from _rules(child, (*above, title) if part.title else above, own if part.title else names)


def _unnamed(part: Part) -> Entry:
    """What is left of a part that makes no rule: its comments, and the links that lead to it."""
    return Entry("", "", (), part.place, part.blocks, part.anchors, part.number)


def _title(part: Part) -> str:
    return part.label if part.title else f"{part.number} {_opening(part.blocks)}".strip() or "…"


def _name(part: Part) -> str:
    """Never a rule's number, which changes when another is put before it."""
    return part.title or _opening(part.blocks) or part.number


def _opening(blocks: Sequence[Block]) -> str:
    """The first words, which stand for a title."""
    words = next(filter(None, (words_in([block]) for block in blocks)), [])
    text = " ".join(words[:_OPENING_WORDS])[:100]
    sentence = re.match(r"(.{12,}?)[.!?:](?: |$)", text)
    return sentence[1] if sentence else text.rstrip(".,;:") + ("…" if words[_OPENING_WORDS:] else "")


def _is_contents(block: Block) -> bool:
    """A list of links within the book, which would otherwise answer every question about a heading."""
    lines = [inner for inner in walk([block]) if inner.kind == "paragraph"]
    return block.kind == "list" and len(lines) > 2 and sum(map(_is_inner_link, lines)) > 0.8 * len(lines)


def _is_inner_link(line: Block) -> bool:
    worded = [run for run in line.runs if re.search(r"[^\W\d]", run.text)]
    return bool(worded) and all(run.link and ":" not in run.link for run in worded)


def _only_contents(part: Part) -> bool:
    return bool(part.blocks) and all(_is_contents(block) or not has_content([block]) for block in part.blocks)
