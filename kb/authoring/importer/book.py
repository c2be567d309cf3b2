"""Runs the importer's stages, and saves the game."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from kb.authoring.importer.blocks import Block, Notice, Place, Run, walk
from kb.authoring.importer.entries import Entry, entries_of
from kb.authoring.importer.ids import name_entries
from kb.authoring.importer.labels import Vocabulary
from kb.authoring.importer.links import Links
from kb.authoring.importer.outline import outline
from kb.authoring.importer.shelf import Chapter, read_book
from kb.authoring.importer.writing import Writer, as_question
from kb.authoring.saving import checked_id, quoted, save, title_of
from kb.base import limits
from kb.base.errors import InputError
from kb.base.files import read_bytes, too_big
from kb.base.library import game_file
from kb.base.locale import language_tag
from kb.base.text import brief, slug
from kb.syntax.parser import parse


@dataclass(frozen=True)
class Imported:
    """`counts` has the number of each kind of entry, and of images."""

    path: str
    lang: str
    counts: Mapping[str, int]
    notices: tuple[Notice, ...]


def import_book(
    path: str, folder: str, *, game: str = "", lang: str = "", title: str = "", force: bool = False
) -> Imported:
    """Writes `folder/GAME/GAME.rules`. What is not given is taken from the book."""
    notices: list[Notice] = []
    root, chapters = read_book(path, notices)
    settings = chapters[0].settings
    if not (lang := lang or language_tag(settings.get("lang") or settings.get("language", "")) or ""):
        notices.append(Notice(Place(chapters[0].path), "language_assumed"))
    words = Vocabulary(lang or "en")
    book = outline(root, chapters, words, notices)
    file_name = os.path.basename(os.path.abspath(path)).encode(errors="replace").decode()
    title = title.strip() or (settings.get("title", "") if chapters[0].is_index or not chapters[1:] else "")
    game = checked_id(game or slug(title or book.title)[:60] or slug(os.path.splitext(file_name)[0]))
    target = game_file(os.path.join(folder, game))
    if os.path.lexists(target) and not force:
        raise InputError("authoring.exists", path=target)

    title = title or book.label or title_of(game)
    entries = entries_of(book, words)
    named = [entry for entry in entries if entry.kind]
    if not named:
        raise InputError("authoring.empty_book", path=path)
    name_entries(named, parse(read_bytes(target), target, []) if os.path.isfile(target) else None)
    links = Links(root, entries, words, notices)
    lines = [f"game {game} {quoted(title)}", f"language {words.lang}", *_players(settings)]
    lines += [f"source book {quoted(f'{book.label or title} ({file_name})')}"]
    lines += _front_matter(chapters, links, notices)
    for entry in entries:
        lines += _entry(entry, links, notices)
    images = {os.path.join(os.path.dirname(target), name): data for name, data in links.images.items()}
    save(target, _within_limits(lines, path, target), images, force)
    counts = Counter(entry.kind for entry in named) + Counter(image=len(images))
    found = {(notice.place.file, notice.place.line, notice.message("en")): notice for notice in notices}
    return Imported(target, words.lang, counts, tuple(found[key] for key in sorted(found)))


def _players(settings: Mapping[str, str]) -> list[str]:
    found = re.fullmatch(r"([0-9]{1,2})(?: ?(?:[-–—]|\.\.|to|a) ?([0-9]{1,2}))?", settings.get("players", ""))
    low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    return [f"players {low}..{high}"] if 0 < low <= high else []


def _front_matter(chapters: Sequence[Chapter], links: Links, notices: list[Notice]) -> Iterator[str]:
    """The first chapter's description is the game's. All of it stays, as comments."""
    first = chapters[0]
    if description := first.settings.get("description"):
        block = Block("paragraph", Place(first.path), [Run(description)])
        yield from ("", *_words(Writer(partial(links.resolved, own="")).lines([block]), ""))
    for chapter in chapters:
        used = {"title", "lang", "language", "description", "players"} if chapter is first else {"title"}
        keys = re.findall(r"(?m)^([\w-]+)[ \t]*[:=]", chapter.front_matter)
        if unused := [key for key in keys if key.lower() not in used]:
            notices.append(Notice(Place(chapter.path), "front_matter", {"names": brief(", ".join(unused))}))
        yield from ("", *_comment(chapter.front_matter, "")) if chapter.front_matter else ()


def _entry(entry: Entry, links: Links, notices: list[Notice]) -> Iterator[str]:
    writer = Writer(partial(links.resolved, own=entry.id))
    indent = {"faq": "    ", "": ""}.get(entry.kind, "  ")
    if entry.kind == "faq":
        question = as_question(writer.line(entry.question, entry.place))
        yield f"  faq {entry.id} {question}"
    elif entry.kind:
        yield from ("", f"{entry.kind} {entry.id} {quoted(entry.title)}")
    yield from _words(writer.lines(entry.blocks) if entry.kind else [], indent)
    for block in walk(entry.blocks):
        if block.kind == "comment" and block.text.strip():
            notices.append(Notice(block.place, "comment", {"words": brief(" ".join(block.text.split()), 40)}))
            yield from _comment(block.text, indent)


def _words(lines: Sequence[str], indent: str) -> Iterator[str]:
    return (f"{indent}> {line}".rstrip() for line in lines)


def _comment(text: str, indent: str) -> Iterator[str]:
    return (f"{indent}# {line}".rstrip() for line in text.strip().split("\n"))


def _within_limits(lines: Sequence[str], book: str, target: str) -> bytes:
    """A game that Ludex would refuse to read is not written."""
    if (longest := max(lines, key=len))[limits.LINE_CHARACTERS :]:
        limit = f"{limits.LINE_CHARACTERS:,}"
        raise InputError("authoring.too_long", path=book, limit=limit, start=brief(longest.lstrip(" >")))
    data = "\n".join([*lines, ""]).encode(errors="replace")
    if len(data) > limits.FILE_BYTES:
        raise too_big(target)
    return data
