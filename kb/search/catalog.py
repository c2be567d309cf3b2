"""Every installed game, as far as is needed to pick the few worth opening for a question.

Each game is one entry, so that an edit redoes one. Its words are a Bloom filter of their beginnings,
a few kilobytes that say whether the game may have a word, so a thousand games are tried in milliseconds.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable, Iterable
from math import log
from typing import NamedTuple
from zlib import crc32

from kb.base import cache
from kb.base.errors import LudexError
from kb.base.library import Library
from kb.search import freshness
from kb.search.shelf import Shelf
from kb.search.words import plain, split

SHORTLIST = 6
_BEGINNINGS = (4, 7)

# Told how many games have been indexed, and of how many.
Progress = Callable[[int, int], None]


class Entry(NamedTuple):
    """`words` is None for a game that does not compile."""

    stamp: int | None
    key: str
    names: list[str]
    words: bytes | None


class Catalog:
    def __init__(self, library: Library, progress: Progress | None = None) -> None:
        self._name = "\n".join(["search catalog", *map(os.path.abspath, library.roots)])
        self._progress = progress
        stored = cache.fetch(self._name, "")
        self._entries = {place: Entry(*e) for place, e in marshal.loads(stored).items()} if stored else {}
        self.folders: list[str] = []

    @property
    def broken(self) -> list[str]:
        return [folder for folder in self.folders if self._entries[folder].words is None]

    def refresh(self, folders: Iterable[str]) -> None:
        """Indexes what is new or changed."""
        self.folders = list(folders)
        entries = {folder: self._entries.get(folder) for folder in self.folders}
        kept = {folder: e for folder, old in entries.items() if old and (e := _still_true(folder, old))}
        changed = [folder for folder in self.folders if folder not in kept]
        for done, folder in enumerate(changed):
            self._tell(done, len(changed))
            kept[folder] = _entry(folder)
        self._tell(len(changed), len(changed))
        if kept != self._entries:
            self._entries = kept
            cache.store(self._name, "", marshal.dumps({place: tuple(e) for place, e in kept.items()}))

    def _tell(self, done: int, total: int) -> None:
        if self._progress and total:
            self._progress(done, total)

    def named(self, question: str) -> list[str]:
        """The games whose id or title is in the question, unless only as part of another's."""
        text = f" {' '.join(split(plain(question)))} "
        found = [(f, name) for f in self.folders for name in self._entries[f].names if f" {name} " in text]
        names = {name for _, name in found}
        whole = {name for name in names if not any(f" {name} " in f" {other} " for other in names - {name})}
        return list(dict.fromkeys(folder for folder, name in found if name in whole))

    def shortlist(self, question: str) -> list[str]:
        """The games that have most of the question's words, counting most those that few games have."""
        filters = {folder: words for folder in self.folders if (words := self._entries[folder].words)}
        if len(filters) <= SHORTLIST:
            return list(filters)
        points = dict.fromkeys(filters, 0.0)
        for first, second in map(_hashes, sorted(_beginnings(split(plain(question))[:40]))):
            having = [folder for folder, bits in filters.items() if _has(bits, first) and _has(bits, second)]
            for folder in having:
                points[folder] += 1 + log(len(filters) / len(having)) / 4
        return sorted(points, key=lambda folder: -points[folder])[:SHORTLIST]


def _still_true(folder: str, entry: Entry) -> Entry | None:
    paths = freshness.sources(folder)
    stamp = freshness.stamp(paths)
    if stamp is not None and stamp == entry.stamp:
        return entry
    return entry._replace(stamp=stamp) if freshness.content(paths) == entry.key else None


def _entry(folder: str) -> Entry:
    shelf = Shelf(folder)
    try:
        shelf.prepare()
    except LudexError:
        names, words = [], None
    else:
        names = shelf.profile["names"]
        words = _filter(
            _beginnings(w for own in shelf.profile["words"].values() for w in own if w[-1] != "-")
        )
    # An edit made meanwhile leaves an entry that matches nothing, so it is made again.
    fresh = shelf.is_fresh()
    return Entry(shelf.stamp if fresh else None, shelf.key if fresh else "", names, words)


def _beginnings(words: Iterable[str]) -> set[str]:
    return {word[:length] for word in words if len(word) > 2 for length in _BEGINNINGS}


def _hashes(beginning: str) -> tuple[int, int]:
    first = crc32(beginning.encode(errors="replace"))
    return first, first * 2654435761 >> 24


def _filter(beginnings: set[str]) -> bytes:
    bits = bytearray(max(512, len(beginnings) * 3 // 2) | 1)
    for number in (number for beginning in beginnings for number in _hashes(beginning)):
        bits[(number >> 3) % len(bits)] |= 1 << (number & 7)
    return bytes(bits)


def _has(bits: bytes, number: int) -> int:
    return bits[(number >> 3) % len(bits)] >> (number & 7) & 1
