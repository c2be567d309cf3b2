"""From what a user names to what gets checked. A file's first line says what it is, wherever it lies."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kb.base.diagnostics import Diagnostic, suggestion
from kb.base.errors import InputError, UnknownNameError
from kb.base.library import (
    SUFFIX,
    Library,
    find_variant,
    game_file,
    game_id,
    is_game,
    translations_of,
    variant_files,
)
from kb.model.loading import read_document
from kb.syntax.tree import Document


@dataclass(frozen=True)
class Target:
    """A game's file, with variants that are used together. Changes are shown only for `named` ones.

    `translations` lie where the loader would not look. A file with `faults` leads to no game at all.
    """

    path: str
    variants: tuple[str, ...] = ()
    named: bool = False
    translations: tuple[str, ...] = ()
    faults: tuple[Diagnostic, ...] = ()


def find_targets(
    library: Library, paths: Sequence[str], game: str | None = None, variants: Sequence[str] = ()
) -> list[Target]:
    """Each game comes before its variants. Nothing named means everything that is installed."""
    finder = _Finder(library)
    if game is not None:
        finder.game(game_file(library.find(game)), whole=True)
    for path in paths:
        finder.path(path)
    for name in variants:
        finder.variant(name)
    if game is None and not paths and not variants:
        for folder in library.folders.values():
            finder.game(game_file(folder), whole=True)
    return finder.targets()


class _Finder:
    def __init__(self, library: Library) -> None:
        self._library = library
        # Each game's file, and whether its own house rules are wanted too.
        self._games: dict[str, bool] = {}
        self._ids: dict[str, str] = {}
        self._together: list[Document] = []
        self._alone: list[Document] = []
        self._strays: list[Document] = []
        self._unusable: list[Target] = []

    def game(self, path: str, whole: bool, name: str = "") -> None:
        path = next((known for known in self._games if os.path.samefile(known, path)), path)
        self._games[path] = whole or self._games.get(path, False)
        self._ids.setdefault(name or game_id(os.path.dirname(path) or "."), path)

    def path(self, path: str) -> None:
        if os.path.isdir(path):
            self._folder(path)
        elif os.path.exists(path) or os.sep in path or path.endswith(SUFFIX):
            self._file(path, self._together)
        elif self._owners(path) and path not in self._library.folders:
            self.variant(path)
        elif os.path.isfile(path + SUFFIX):
            self._file(path + SUFFIX, self._together)
        else:
            self.game(game_file(self._library.find(path)), whole=True)

    def variant(self, name: str) -> None:
        """By its path, or by its id among the games named, or else among all."""
        owners = self._owners(name)
        if len(owners) > 1:
            raise InputError("verify.which_game", name=name, names=", ".join(map(game_id, owners)))
        folders = owners or self._folders()
        if not owners and len(folders) != 1 and not any(map(os.path.exists, (name, name + SUFFIX))):
            if os.sep in name or name.endswith(SUFFIX):
                raise InputError("files.missing", path=name)
            known = {variant for folder in folders for variant in variant_files(folder)}
            raise UnknownNameError("verify.no_variant", name, known)
        self._file(find_variant(folders[0], name), self._together)

    def _folders(self) -> list[str]:
        return [os.path.dirname(path) or "." for path in self._games] or [*self._library.folders.values()]

    def _owners(self, variant: str) -> list[str]:
        return [folder for folder in self._folders() if variant in variant_files(folder)]

    def _folder(self, folder: str) -> None:
        """A game, or else the games in it and each of its rules files on its own."""
        if is_game(folder):
            self.game(game_file(folder), whole=True)
            return
        try:
            inside = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
        except OSError as cause:
            raise InputError("files.unreadable", path=folder, cause=cause.strerror) from None
        games = [path for path in inside if is_game(path)]
        files = [path for path in inside if path.endswith(SUFFIX) and os.path.isfile(path)]
        if not games and not files:
            raise InputError("verify.nothing", path=folder)
        for path in games:
            self.game(game_file(path), whole=True)
        translations = {translation for path in files for translation in translations_of(path)}
        for path in files:
            if path not in translations:
                self._file(path, self._alone, folder)

    def _file(self, path: str, variants: list[Document], folder: str | None = None) -> None:
        problems: list[Diagnostic] = []
        if os.path.exists(path) and not os.path.isfile(path):
            raise InputError("verify.not_a_file", path=path)
        document = read_document(path, problems, folder)
        if document is None:
            self._unusable.append(Target(path, faults=tuple(problems)))
        elif document.header.kind == "game":
            self.game(path, whole=False, name=document.id)
        elif document.header.kind == "variant":
            variants.append(document)
        elif (base := _beside(path)) and os.path.isfile(base):
            self._file(base, self._alone, folder)
        else:
            self._strays.append(document)

    def _home(self, document: Document) -> str | None:
        """The game that a file is for: one that was named, or that it lies in or by, or is installed."""
        name = document.header.target or document.header.name
        here = os.path.dirname(document.path)
        near = [os.path.normpath(os.path.join(here, step)) for step in (".", "..", name.text)]
        folders = [folder for folder in near if game_id(folder) == name.text and is_game(folder)]
        if name.text in self._ids:
            return self._ids[name.text]
        if folder := next(iter(folders), self._library.folders.get(name.text)):
            return game_file(folder)
        hint = suggestion(name.text, self._library.folders, "Name its folder too, or use --rulesets DIR.")
        fault = Diagnostic("unknown-name", f"There is no game `{name.text}`.", name.span, hint)
        self._unusable.append(Target(document.path, faults=(fault,)))
        return None

    def targets(self) -> list[Target]:
        groups: dict[str, list[str]] = {}
        only = next(iter(self._games)) if len(self._games) == 1 else None
        for document in self._together:
            if home := only or self._home(document):
                groups.setdefault(home, []).append(document.path)
        found = []
        for path, whole in self._games.items():
            own = variant_files(os.path.dirname(path)) if whole and path not in groups else {}
            found += [Target(path), *(Target(path, (file,)) for file in own.values())]
        found += [Target(path, tuple(dict.fromkeys(files)), named=True) for path, files in groups.items()]
        found += [Target(home, (d.path,)) for d in self._alone if (home := self._home(d))]
        for document in self._strays:
            if home := self._home(document):
                found.append(replace(_translated(home, document), translations=(document.path,)))
        return list(dict.fromkeys([*self._unusable, *found]))


def _beside(translation: str) -> str | None:
    """`ID.rules`, if the loader would take this file for its translation."""
    folder, name = os.path.split(translation)
    base = os.path.join(folder, name.removesuffix(SUFFIX).rpartition(".")[0] + SUFFIX)
    return base if name in map(os.path.basename, translations_of(base)) else None


def _translated(game: str, translation: Document) -> Target:
    if translation.header.target is None:
        return Target(game)
    return Target(game, (find_variant(os.path.dirname(game), translation.id),))
