"""From a question to a reply: which games may be meant, in which language, and which of them answers.

A desk keeps what it has opened, and looks at the files again for each question.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from kb.base import limits
from kb.base.errors import InputError, UnknownNameError, checked_language
from kb.base.files import read_bytes, unicode_encoding
from kb.base.library import SUFFIX, Library, find_variant, variant_files
from kb.base.locale import best_language
from kb.search.catalog import Catalog, Progress
from kb.search.choosing import Attempt, in_chosen_language, in_likeliest_language, reply
from kb.search.guessing import likelihoods
from kb.search.replies import Reply
from kb.search.shelf import Shelf, cached
from kb.search.words import plain, split

_KEPT_OPEN = 32
_MOST_TRIED = 8


class Request(NamedTuple):
    """`favourite` is the id of the game to answer from if several fit equally."""

    game: str | None = None
    lang: str | None = None
    players: int | None = None
    variants: tuple[str, ...] = ()
    favourite: str | None = None


class Desk:
    """`on_broken` is told the folder of each game that is left out because it does not compile."""

    def __init__(
        self,
        rulesets: str | os.PathLike[str] | None = None,
        progress: Progress | None = None,
        on_broken: Callable[[str], None] = lambda folder: None,
    ) -> None:
        self._rulesets = rulesets
        self._progress = progress
        self._on_broken = on_broken
        self._shelves: dict[tuple[str, ...], Shelf] = {}

    def library(self) -> Library:
        """The games as they are now."""
        return Library(self._rulesets)

    def ask(self, question: str, request: Request) -> Reply:
        _check_question(question)
        request = _checked(request)
        folders, named = self._folders(question, request)
        shelves = _seating([self.shelf(folder, request.variants) for folder in folders], request)

        def attempts(lang: str) -> list[Attempt]:
            rankings = (shelf.ranker(lang).rank(question, request.players) for shelf in shelves)
            return [
                Attempt(shelf, _name(shelf, request), lang, request.lang or lang, ranking)
                for shelf, ranking in zip(shelves, rankings, strict=True)
            ]

        def likely() -> dict[str, float]:
            return likelihoods(question, self._general, [shelf.profile["words"] for shelf in shelves])

        written_in = (lang for shelf in shelves for lang in shelf.profile["languages"])
        if request.lang and best_language(request.lang, written_in):
            tried = in_chosen_language(request.lang, likely, attempts)
        else:
            tried = in_likeliest_language(likely(), attempts)
        return reply(tried, request.variants, request.favourite)._replace(named=named)

    def shelf(self, folder: str, variants: Sequence[str] = ()) -> Shelf:
        paths = list(dict.fromkeys(find_variant(folder, variant) for variant in variants))
        name = (folder, *paths)
        shelf = self._shelves.pop(name, None)
        self._shelves[name] = shelf = shelf if shelf and shelf.is_fresh() else Shelf(folder, paths)
        if len(self._shelves) > _KEPT_OPEN:
            del self._shelves[next(iter(self._shelves))]
        return shelf

    def settled(self, request: Request) -> Request:
        """The request with its names as Ludex spells them. One that no game could serve is refused."""
        request, library = _checked(request), self.library()
        if request.game is None and not request.variants:
            return request
        folders = _having(library, request.variants) if request.game is None else [library.find(request.game)]
        shelves = _seating([self.shelf(folder, request.variants) for folder in folders], request)
        return request._replace(game=_name(shelves[0], request)) if len(folders) == 1 else request

    def likely(self, question: str) -> list[str]:
        """The folders of the few games that a question may be about."""
        return self.named(question) or self._catalog.shortlist(question)

    def named(self, question: str) -> list[str]:
        """The folders of the games that a question names."""
        self._catalog.refresh(self.library().folders.values())
        return self._catalog.named(question)

    def _folders(self, question: str, request: Request) -> tuple[list[str], bool]:
        """The games to try, and whether the question named them."""
        if request.game is not None:
            return [self.library().find(request.game)], False
        if named := self.named(question):
            return named[:_MOST_TRIED], True
        if request.variants:
            having = _having(self.library(), request.variants)
            return [folder for folder in having if folder not in self._catalog.broken] or having, False
        for folder in self._catalog.broken:
            self._on_broken(folder)
        if folders := self._catalog.shortlist(question):
            return folders, False
        raise InputError("ask.no_games")

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self.library(), self._progress)

    @cached_property
    def _general(self) -> Any:
        def make() -> Any:
            from kb.search.profiles import general_profile

            return general_profile()

        return cached("search languages", "", make)


def _check_question(question: str) -> None:
    if not isinstance(question, str):
        raise InputError("library.key", name="q", example='"…"')
    if len(question) > limits.QUESTION_CHARACTERS:
        raise InputError("ask.too_long", length=len(question), limit=limits.QUESTION_CHARACTERS)
    if not split(plain(question)):
        raise InputError("ask.no_words" if question.strip() else "ask.empty")


def _checked(request: Request) -> Request:
    if request.players is not None and (type(request.players) is not int or request.players < 1):
        raise InputError("library.key", name="players", example="1, 2, 3, …")
    return request if request.lang is None else request._replace(lang=checked_language(request.lang))


def _having(library: Library, variants: Sequence[str]) -> list[str]:
    """The games that have all these house rules. One given by its path says which game it is for."""
    own = {folder: variant_files(folder) for folder in library.folders.values()}
    folders = list(own)
    for variant in variants:
        having = [folder for folder in folders if variant in own[folder]]
        if not having and (path := next(filter(os.path.isfile, (variant, variant + SUFFIX)), None)):
            return [library.find(_game_of(path))]
        if not having and (os.sep in variant or variant.endswith(SUFFIX)):
            raise InputError("files.missing", path=variant)
        if not having:
            raise UnknownNameError("ask.variant", variant, {name for f in folders for name in own[f]})
        folders = having
    return folders[:_MOST_TRIED]


def _game_of(path: str) -> str:
    data = read_bytes(path)
    text = data.decode(unicode_encoding(data), "replace").lstrip("\ufeff")
    if header := re.search(r"^variant\s.*[\"”“]\s+of\s+([\w-]+)", text, re.MULTILINE):
        return header[1]
    raise InputError("ask.whose_variant", path=path)


def _seating(shelves: list[Shelf], request: Request) -> list[Shelf]:
    """The games that can be played by as many as were given."""
    players = request.players
    counts = [shelf.profile["counts"] for shelf in shelves]
    fitting = [
        s for s, c in zip(shelves, counts, strict=True) if not (players and c) or c[0] <= players <= c[1]
    ]
    if fitting:
        return fitting
    if len(shelves) > 1:
        raise InputError("ask.no_game_for", players=players)
    (shelf,), (low, high) = shelves, counts[0] or (0, 0)
    title = shelf.profile["titles"][shelf.served(request.lang or "en")]
    raise InputError("library.players", game=title, low=low, high=high, players=players)


def _name(shelf: Shelf, request: Request) -> str:
    """What to call a game in another command: its folder if it was given by path, or else its id."""
    given = request.game or ""
    by_path = os.sep in given or given.endswith(SUFFIX) or given == shelf.folder
    return shelf.folder if by_path else shelf.profile["id"]
