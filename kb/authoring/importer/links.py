"""Points a book's links at the new ids, and gathers its images.

A link that leads nowhere, or an image that is not in the book's folder, leaves its words and a
notice, so that the game still verifies.
"""

from __future__ import annotations

import base64
import binascii
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote, unquote

from kb.authoring.importer.blocks import CODE, Notice, Place, Run, figures, walk
from kb.authoring.importer.entries import Entry
from kb.authoring.importer.labels import CITED_NUMBER, Vocabulary
from kb.authoring.importer.outline import FILE
from kb.base.cache import digest
from kb.base.errors import InputError
from kb.base.files import read_bytes
from kb.base.text import brief, fold, slug
from kb.model.texts import image_is_safe

_WEB = re.compile(r"(https?://|mailto:)[^\s]{1,2000}$", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,")


class Links:
    """`images` gathers each image's bytes, by its path in the game's folder."""

    def __init__(self, root: str, entries: Sequence[Entry], words: Vocabulary, notices: list[Notice]) -> None:
        self.images: dict[str, bytes] = {}
        self._root = root
        self._words = words
        self._notices = notices
        self._copies: dict[str, str] = {}
        self._targets: dict[tuple[str, str], str] = {}
        self._numbers: dict[str, set[str]] = {}
        self._repeats: Counter[tuple[str, str]] = Counter()
        waiting: list[Entry] = []
        for entry in entries:  # what has no id of its own stands for the entry after it
            waiting.append(entry)
            while entry.id and waiting:
                self._register(waiting.pop(0), entry.id)

    def _register(self, entry: Entry, target: str) -> None:
        file = _file_key(entry.place.file)
        anchors = [*entry.anchors, *(anchor for block in walk(entry.blocks) for anchor in block.anchors)]
        for key in dict.fromkeys(map(_anchor_key, anchors)):
            repeat = self._repeats[file, key]
            self._repeats[file, key] += 1
            for scope, name in ((file, key), ("", key), (file, f"{key}-{repeat}"), (file, f"{key}_{repeat}")):
                self._targets.setdefault((scope, _anchor_key(name)), target)
        for number in (figures(entry.number), *entry.anchors):
            if CITED_NUMBER.fullmatch(number) and (entry.kind != "section" or entry.anchors):
                self._numbers.setdefault(number, set()).add(target)

    def resolved(self, runs: Sequence[Run], place: Place, own: str) -> list[Run]:
        """The runs with every link and image as the rules file will have it. `own` is their entry's id."""
        found: list[Run] = []
        targets = {link: self._link(link, place) for link in dict.fromkeys(run.link for run in runs) if link}
        for run in runs:
            if run.image:
                found.append(self._image(run, place))
            elif run.link or CODE in run.styles:
                found.append(replace(run, link=targets.get(run.link, "")))
            else:
                found += self._citations(run, own)
        return found

    def _link(self, link: str, place: Place) -> str:
        if _WEB.match(link):
            return _address(link)
        path, _, anchor = map(unquote, link.partition("#"))
        folder = self._root if path.startswith("/") else os.path.dirname(place.file)
        file = _file_key(os.path.join(folder, path.lstrip("/")) if path else place.file)
        key = _anchor_key(anchor) if anchor else FILE
        target = self._targets.get((file, key)) or (not path and self._targets.get(("", key)))
        if not target:
            self._notices.append(Notice(place, "link_lost", {"target": brief(unquote(link))}))
        return f"#{target}" if target else ""

    def _citations(self, run: Run, own: str) -> Iterator[Run]:
        """A rule's number in the text is a link to it, where it cannot be an amount."""
        start = 0
        for cited in CITED_NUMBER.finditer(run.text) if self._numbers else ():
            before = run.text[max(0, cited.start() - 20) : cited.start()]
            word = re.search(r"(\w+)\.?\s*$", before)
            cued = before.rstrip().endswith(("§", "(", "[")) or (word and self._words.is_all("see", word[1]))
            targets = self._numbers.get(cited[0], set())
            if len(targets) == 1 and own not in targets and (cued or cited[0].count(".") > 1):
                yield replace(run, text=run.text[start : cited.start()])
                yield replace(run, text=cited[0], link=f"#{min(targets)}")
                start = cited.end()
        yield replace(run, text=run.text[start:])

    def _image(self, run: Run, place: Place) -> Run:
        if _WEB.match(run.image):
            self._notices.append(Notice(place, "image_remote", {"target": brief(run.image)}))
            return Run(run.text or run.image, link=_address(run.image))
        try:
            copy = self._embedded(run.image) or self._copied(run.image, place)
        except (InputError, binascii.Error, ValueError):
            copy = ""
        if not copy:
            self._notices.append(Notice(place, "image_lost", {"target": brief(unquote(run.image))}))
        return Run(run.text, image=copy) if copy else Run(run.text or f"[{brief(unquote(run.image))}]")

    def _embedded(self, source: str) -> str:
        found = _EMBEDDED.match(source)
        data = base64.b64decode(unquote(source[found.end() :])) if found else b""
        return self._keep(f"image-{digest(data)[:8]}", f".{found[1]}", data) if found and data else ""

    def _copied(self, source: str, place: Place) -> str:
        for name in (unquote(re.split("[?#]", source)[0]).replace("\\", "/"), source):
            for folder in (os.path.dirname(place.file), self._root):
                path = os.path.normpath(os.path.join(folder, name.lstrip("/")))
                if path not in self._copies and image_is_safe(path, self._root):
                    stem, suffix = os.path.splitext(os.path.basename(path))
                    self._copies[path] = self._keep(
                        slug(stem)[:80] or "image", suffix.lower(), read_bytes(path)
                    )
                if path in self._copies:
                    return self._copies[path]
        return ""

    def _keep(self, stem: str, suffix: str, data: bytes) -> str:
        name = f"images/{stem}{suffix}"
        if self.images.setdefault(name, data) != data:
            name = f"images/{stem}-{digest(data)[:8]}{suffix}"
            self.images[name] = data
        return name


def _address(link: str) -> str:
    """With nothing that Markdown or a rules file would read."""
    return quote(link, safe="%/:?#@!$&+,;=~")


def _file_key(path: str) -> str:
    """One key for `setup.md`, `setup.html`, `setup/` and `setup/index.md`."""
    stem = re.sub(r"\.(md|markdown|mdx|html?)$", "", os.path.abspath(path.replace("\0", "")).lower())
    return re.sub(r"[/\\](_?index|readme)$", "", stem)


def _anchor_key(anchor: str) -> str:
    """Sites differ in what they make of a heading's accents and punctuation, but not of its letters."""
    return anchor if anchor == FILE else re.sub(r"[\W_]+", "", fold(anchor))
