"""One game with its house rules, ready to be asked: from the cache if it is there, else compiled.

A warm question must start in a few tens of milliseconds, so whatever compiles is imported on a miss only.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kb.base import cache
from kb.base.library import game_file
from kb.base.locale import best_language
from kb.search import freshness
from kb.search.ranking import Ranker
from kb.search.replies import Card

if TYPE_CHECKING:
    from kb.search.indexing import Indexer
    from kb.search.profiles import Profile


def cached(name: str, key: str, make: Callable[[], Any], holds: Callable[[], bool] = lambda: True) -> Any:
    """Plain data from the cache, or else made, and kept if what it was made from still `holds`."""
    if stored := cache.fetch(name, key):
        return marshal.loads(stored)
    made = make()
    if holds():
        cache.store(name, key, marshal.dumps(made))
    return made


class Shelf:
    """It stands for the files as they were when it was made: ask `is_fresh` before using it again."""

    def __init__(self, folder: str, variants: Sequence[str] = ()) -> None:
        self.folder = folder
        self._variants = list(variants)
        self._name = "\n".join(map(os.path.abspath, [folder, *sorted(variants)]))
        paths = freshness.sources(folder, variants)
        self.stamp = freshness.stamp(paths)
        self.key = freshness.content(paths)
        self._opened: dict[str, tuple[Ranker, list[bytes]]] = {}

    def is_fresh(self) -> bool:
        paths = freshness.sources(self.folder, self._variants)
        stamp = freshness.stamp(paths)
        if stamp is None or stamp != self.stamp:
            if freshness.content(paths) != self.key:
                return False
            self.stamp = stamp
        return True

    @cached_property
    def profile(self) -> Profile:
        def make() -> Profile:
            from kb.search.profiles import profile

            return profile(self._indexer)

        found: Profile = self._cached("profile", make)
        return found

    def served(self, lang: str) -> str:
        """The language that its rules are shown in to a reader of this one."""
        languages = self.profile["languages"]
        return best_language(lang, languages) or languages[0]

    def ranker(self, lang: str) -> Ranker:
        return self._open(lang)[0]

    def card(self, lang: str, rule: int, players: int | None) -> Card:
        cards = marshal.loads(self._open(lang)[1][rule])
        return Card(*cards.get(players, cards[0]))

    def prepare(self) -> None:
        """Fills the cache for all the game's languages, and keeps none of it in memory."""
        for lang in self.profile["languages"]:
            self._stored(lang)

    def _open(self, lang: str) -> tuple[Ranker, list[bytes]]:
        lang = best_language(lang, self.profile["languages"]) or lang.split("-")[0]
        if lang not in self._opened:
            index, cards = self._stored(lang)
            self._opened[lang] = Ranker(index), cards
        return self._opened[lang]

    def _stored(self, lang: str) -> Any:
        def make() -> tuple[dict[str, Any], list[bytes]]:
            from kb.search.cards import packed_cards

            indexer = self._indexer
            return indexer.index(lang), packed_cards(indexer.game, indexer.reading(lang).book)

        return self._cached(f"index {lang}", make)

    def _cached(self, part: str, make: Callable[[], Any]) -> Any:
        return cached(f"search {part}\n{self._name}", self.key, make, self.is_fresh)

    @cached_property
    def _indexer(self) -> Indexer:
        from kb.model.loading import load
        from kb.search.indexing import Indexer

        return Indexer(load(game_file(self.folder), self._variants))
