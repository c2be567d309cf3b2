"""Arranges a book's chapters as one tree of parts, whatever levels of heading its author used."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from kb.authoring.importer.blocks import BOLD, Block, Notice, Part, Place, has_content, plain, walk
from kb.authoring.importer.dividing import Divider
from kb.authoring.importer.labels import Vocabulary, split_heading
from kb.authoring.importer.questions import as_questions, set_apart
from kb.authoring.importer.reading import read_chapter
from kb.authoring.importer.shelf import Chapter
from kb.authoring.saving import is_id, title_of

# The anchor of a whole file, which no link can spell.
FILE = "\0"
_OWN_ID = re.compile(r"\{:? ?#([^\s{}]+)[^{}]*\}$")
_LONGEST_TITLE = 300


def outline(root: str, chapters: Sequence[Chapter], words: Vocabulary, notices: list[Notice]) -> Part:
    """The whole book. Its title is empty if the book gives it none."""
    parts = [_chapter(chapter, notices) for chapter in chapters]
    if len(parts) == 1:
        book = _with_title(parts[0])
    else:
        book = Part(Place(root), is_heading=True)
        folders = {"": book}
        for chapter, part in zip(chapters, parts, strict=True):
            _shelve(chapter, part, os.path.dirname(os.path.relpath(chapter.path, root)), folders)
    _deepen(book, Divider(words))
    return book


def _chapter(chapter: Chapter, notices: list[Notice]) -> Part:
    """A first heading that stands above all the others is the chapter's title."""
    whole = Part(Place(chapter.path), anchors=[FILE], is_heading=True)
    above = [(0, whole)]
    for block in read_chapter(chapter, notices):
        if block.kind != "heading" or not 0 < len(block.text.strip()) <= _LONGEST_TITLE:
            above[-1][1].blocks.append(_demoted(block))
            continue
        while above[-1][0] >= (block.number or 1):
            above.pop()
        above[-1][1].children.append(part := _heading(block))
        above.append((block.number or 1, part))
    given = chapter.settings.get("title", "")[:_LONGEST_TITLE]
    if len(whole.children) == 1 and (above[1][0] == 1 or not has_content(whole.blocks)):
        only = whole.children[0]
        if not given or above[1][0] == 1 or given == only.label:
            return replace(only, blocks=[*whole.blocks, *only.blocks], anchors=[FILE, *only.anchors])
    whole.number, whole.title = split_heading(given)
    return whole


def _with_title(book: Part) -> Part:
    """A first heading with nothing under it is the title, though it is no higher than the rest."""
    first, *others = book.children or [book]
    if book.label or not others or first.children or has_content([*book.blocks, *first.blocks]):
        return book
    blocks, anchors = [*book.blocks, *first.blocks], [*book.anchors, *first.anchors]
    return replace(first, blocks=blocks, children=others, anchors=anchors)


def _heading(block: Block) -> Part:
    """An image in a heading goes below it."""
    text = " ".join(plain(run for run in block.runs if not run.image).split())
    images = [run for run in block.runs if run.image]
    own = _OWN_ID.search(text)
    text = text[: own.start()].strip() if own else text
    number, title = split_heading(text or " ".join(block.text.split()))
    return Part(
        block.place,
        title,
        number,
        [Block("paragraph", block.place, images)] if images else [],
        anchors=[*block.anchors, *([own[1]] if own else []), text],
        is_heading=True,
        name=own[1] if own and is_id(own[1]) else "",
    )


def _demoted(block: Block) -> Block:
    """A heading inside a list or a quotation is a line in bold."""
    for inner in walk([block]):
        if inner.kind == "heading":
            inner.kind = "paragraph"
            inner.anchors.append(inner.text)
            inner.runs = [replace(run, styles=run.styles | {BOLD}) for run in inner.runs]
    return block


def _shelve(chapter: Chapter, part: Part, folder: str, folders: dict[str, Part]) -> None:
    """A folder is a heading over its files, and its index speaks for it."""
    holder = _folder(folder, folders)
    if chapter.is_index and FILE not in holder.anchors:
        holder.place, holder.blocks, holder.anchors = part.place, part.blocks, part.anchors
        holder.children[:0] = part.children
        if part.label:
            holder.number, holder.title = part.number, part.title
    elif not part.label and part.children and not has_content(part.blocks):
        first = part.children[0]
        first.anchors += part.anchors
        first.blocks[:0] = part.blocks
        holder.children += part.children
    else:
        holder.children.append(part if part.label else replace(part, title=name_as_title(chapter.stem)))


def _folder(path: str, folders: dict[str, Part]) -> Part:
    if path not in folders:
        above = _folder(os.path.dirname(path), folders)
        folders[path] = Part(above.place, name_as_title(os.path.basename(path)), is_heading=True)
        above.children.append(folders[path])
    return folders[path]


def name_as_title(name: str) -> str:
    """`02-end_of_game` is "End of game"."""
    return title_of(re.sub(r"^[0-9]+[-_. ]+(?=[^\W\d])", "", name.encode(errors="replace").decode()))


def _count_off(headings: Sequence[Part]) -> None:
    """A bare number is a heading's own in "1 Setup, 2 Play", but not in "2 Players, 3 Players"."""
    found = [
        (part, m)
        for part in headings
        if (m := re.fullmatch(r"([0-9]+) (.+)", part.title)) and not part.number
    ]
    if (
        len(found) > 1
        and len({m[2] for _, m in found}) == len(found)
        and not any(m[2][0].islower() for _, m in found)
    ):
        for part, m in found:
            part.number, part.title = m[1], m[2]


def _deepen(part: Part, divider: Divider) -> None:
    """Finds the questions and the rules under each heading."""
    divider = divider.under(part)
    headings, part.children = part.children, []
    _count_off(headings)
    divider.divide(part)
    for heading in headings:
        if questions := as_questions(heading, divider.words, divider.in_faq):
            part.questions += questions
        else:
            _deepen(heading, divider)
            part.children.append(heading)
    if divider.in_faq or not has_content(part.blocks):
        set_apart(part)
