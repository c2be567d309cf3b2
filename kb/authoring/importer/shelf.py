"""Finds a book's files and reads them, each apart from its front matter."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

import yaml

from kb.authoring.importer.blocks import Notice, Place
from kb.base import limits
from kb.base.errors import InputError
from kb.base.files import read_text, too_big
from kb.base.folders import inside
from kb.base.text import fold, printable

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".zip")
_INDEXES = ("index", "_index", "readme")
_NOT_RULES = ("license", "licence", "contributing", "changelog", "code_of_conduct", "summary")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:.*\n){1,500}?)(?:\1|\.\.\.)[ \t]*(?:\n|$)")
_SETTING = re.compile(r"^([\w-]+)[ \t]*[:=][ \t]*(.*)$", re.MULTILINE)
_POSITIONS = ("weight", "order", "nav_order", "sidebar_position")


@dataclass(frozen=True)
class Chapter:
    """One file. Blank lines stand in `text` for its front matter, whose plain values are `settings`."""

    path: str
    text: str
    front_matter: str
    settings: Mapping[str, str]

    @property
    def stem(self) -> str:
        return _stem(self.path)

    @property
    def is_index(self) -> bool:
        return self.stem.lower() in _INDEXES


def read_book(path: str, notices: list[Notice]) -> tuple[str, list[Chapter]]:
    """The folder that the book may take images from, and its chapters in reading order."""
    if not os.path.isdir(path):
        if path.lower().endswith(_DOCUMENTS):
            raise InputError("authoring.not_markdown", path=path)
        return os.path.dirname(path) or ".", [_chapter(path, notices)]
    files = list(_files(path, notices))
    if not files:
        raise InputError("authoring.no_markdown", path=path)
    if sum(map(os.path.getsize, files)) > limits.FILE_BYTES:
        raise too_big(path)
    chapters = [_chapter(file, notices) for file in files]
    listed = _listed(path, chapters)
    return path, sorted(chapters, key=lambda chapter: _position(chapter, path, listed))


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _files(root: str, notices: list[Notice]) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        for path in (os.path.join(folder, name) for name in sorted([*names, *folders]) if name[0] != "."):
            if path.lower().endswith((*_DOCUMENTS, ".txt", ".html")) or _is_about_the_project(path):
                notices.append(Notice(Place(path), "file_skipped"))
            elif os.path.isdir(path):
                notices += [Notice(Place(path), "file_outside")] if not inside(path, root) else []
            elif path.lower().endswith(MARKDOWN):
                if inside(path, root) and os.path.isfile(path):
                    yield path
                else:
                    notices.append(Notice(Place(path), "file_outside"))


def _is_about_the_project(path: str) -> bool:
    """`SUMMARY.md` is a list of chapters, but `summary.md` is a chapter."""
    return path.lower().endswith(MARKDOWN) and _stem(path).isupper() and _stem(path).lower() in _NOT_RULES


def _listed(root: str, chapters: list[Chapter]) -> dict[str, int]:
    """The order of the chapters in `SUMMARY.md`, or in an index that links to every one of them."""
    summary = os.path.join(root, "SUMMARY.md")
    if os.path.isfile(summary) and inside(summary, root):
        return _linked(root, read_text(summary))
    others = {os.path.normpath(chapter.path) for chapter in chapters if not chapter.is_index}
    indexes = (_linked(os.path.dirname(c.path), c.text) for c in chapters if c.is_index)
    return next((order for order in indexes if others <= order.keys()), {})


def _linked(folder: str, text: str) -> dict[str, int]:
    targets = re.findall(r"\]\(<?([^()#<>\n]+)", text)
    paths = dict.fromkeys(os.path.normpath(os.path.join(folder, unquote(t.strip()))) for t in targets)
    return {path: at for at, path in enumerate(paths)}


def _position(chapter: Chapter, root: str, listed: Mapping[str, int]) -> tuple[object, ...]:
    """An index leads its folder. Names sort as people count, with 2 before 10."""
    *folders, _ = os.path.relpath(chapter.path, root).split(os.sep)
    given = next((chapter.settings[key] for key in _POSITIONS if key in chapter.settings), "")
    weight = int(given) if re.fullmatch(r"-?[0-9]{1,9}", given) else limits.BOUND
    own = (-limits.BOUND - 1 if chapter.is_index else weight, _counted(chapter.stem))
    first = chapter.is_index and not folders
    steps = [(limits.BOUND, _counted(folder)) for folder in folders]
    return (not first, listed.get(os.path.normpath(chapter.path), len(listed)), *steps, own)


def _counted(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), fold(name))


def _chapter(path: str, notices: list[Notice]) -> Chapter:
    raw = read_text(path).replace("\f", "\n")
    if "\0" in raw:
        raise InputError("authoring.not_markdown", path=path)
    text = printable(re.sub("[\u2028\u2029\x85\u202f]", " ", raw).replace("\ufeff", ""))
    if text.count("\ufffd") > raw.count("\ufffd"):
        notices.append(Notice(Place(path, text.count("\n", 0, text.index("\ufffd")) + 1), "controls"))
    # Indentation that a word processor made of no-break spaces, and headings as older sites took them.
    text = re.sub(r"(?m)^[ \xa0]*\xa0", lambda indent: " " * len(indent[0]), text)
    text = re.sub(r"(?m)^(#{1,6})\xa0|^(#{2,6})(?=[^\W\d_])", r"\1\2 ", text)
    found = _FRONT_MATTER.match(text)
    if found is None or (settings := _settings(found[1], found[2])) is None:
        return Chapter(path, text, "", {})
    return Chapter(path, "\n" * found[0].count("\n") + text[found.end() :], found[2], settings)


def _settings(fence: str, source: str) -> dict[str, str] | None:
    """None if what is between the fences is the book's own text."""
    try:
        data = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):  # such as `title: Dune: Imperium`
        pairs = _SETTING.findall(source) if _SETTING.match(source) else []
        data = {key: value.strip("\"' ") for key, value in pairs} or None
    if not isinstance(data, dict) or not any(re.fullmatch(r"[\w-]+", str(key)) for key in data):
        return None
    plain = {str(key).lower(): str(value) for key, value in data.items() if isinstance(value, str | int)}
    return {key: printable(" ".join(v.encode(errors="replace").decode().split())) for key, v in plain.items()}
