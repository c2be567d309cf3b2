"""Picks the files that one run of `ludex translate` works on, and saves them.

A shipped game lies in the installed package, where an upgrade would lose the translator's work.
So it is copied to the user's folder, where it takes the shipped game's place.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kb.authoring.saving import is_shipped, save
from kb.authoring.translating.updating import Update, check_names, translation_file, updated
from kb.base.diagnostics import Diagnostic, RulesError
from kb.base.errors import InputError
from kb.base.files import read_bytes, write_whole
from kb.base.folders import inside
from kb.base.library import Library, find_variant, game_file, game_id, is_game, variant_files
from kb.model.loading import read_document
from kb.syntax.tree import Document


@dataclass(frozen=True)
class Job:
    """`bases` are translated into `lang`. The game's `folder` goes to `copy` before it is changed."""

    lang: str
    bases: tuple[Document, ...]
    folder: str = ""
    copy: str | None = None

    def updates(self, interface: str, accept: Collection[str] | None, only_stamp: bool) -> list[Update]:
        check_names(self.bases, accept or ())
        return [updated(base, self.lang, interface, accept, only_stamp) for base in self.bases]

    def untranslated_variants(self) -> list[str]:
        """The game's own house rules that have no text in the language, if the game itself is in hand."""
        files = {} if self.bases[0].variant else variant_files(self.folder)
        return [
            name
            for name, path in files.items()
            if not os.path.exists(translation_file(path, self.lang))
            and (variant := read_document(path, [], self.folder))
            and variant.language != self.lang
        ]

    def needs_copy(self, updates: Sequence[Update]) -> bool:
        return self.copy is not None and any(u.content and inside(u.path, self.folder) for u in updates)

    def write(self, updates: Sequence[Update]) -> list[Update]:
        """Saves the updates, and gives them with the paths that they now have."""
        if self.copy is not None and self.needs_copy(updates):
            found = (os.path.join(place, name) for place, _, names in os.walk(self.folder) for name in names)
            files = {self._moved(path): read_bytes(path) for path in found if inside(path, self.folder)}
            save(game_file(self.copy), files.pop(game_file(self.copy)), files)
            updates = [replace(update, path=self._moved(update.path)) for update in updates]
        for update in updates:
            if update.content is not None:
                write_whole(update.path, update.content)
        return list(updates)

    def _moved(self, path: str) -> str:
        is_copied = self.copy is not None and inside(path, self.folder)
        return os.path.join(self.copy or "", os.path.relpath(path, self.folder)) if is_copied else path


def plan(library: Library, name: str, variants: Sequence[str], lang: str, output: str | None = None) -> Job:
    """The house rules named, or else the game, with those of its own that the language already has.

    `name` may also be a house rule's file. A game that is named by its path is never copied unasked.
    """
    if os.path.isfile(name) and not variants and (base := _base(name)).variant:
        return Job(lang, (base,))
    folder, copy = library.find(name), None
    by_path = os.path.exists(name) and is_shipped(name)
    if output is not None or (is_shipped(folder) and not by_path):
        copy = os.path.join((library.own or "") if output is None else output, game_id(folder))
        if is_game(copy):
            folder, copy = copy, None
    if variants:
        paths = dict.fromkeys(find_variant(folder, variant) for variant in variants)
        return Job(lang, tuple(map(_base, paths)), folder, copy)
    started = [
        path for path in variant_files(folder).values() if os.path.exists(translation_file(path, lang))
    ]
    bases = [_base(path, folder) for path in (game_file(folder), *started)]
    return Job(lang, tuple(base for base in bases if base.language != lang) or (bases[0],), folder, copy)


def _base(path: str, folder: str | None = None) -> Document:
    problems: list[Diagnostic] = []
    document = read_document(path, problems, folder)
    if document is None or problems:
        raise RulesError(problems)
    if document.header.kind == "translation":
        raise InputError("authoring.not_a_base", path=path)
    return document
