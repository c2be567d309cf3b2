"""From paths to a checked game. This is the only place where rules files are read."""

from __future__ import annotations

import contextlib
import os
import pickle
from collections.abc import Sequence

from kb.base import cache, limits
from kb.base.diagnostics import Diagnostic, Refusal, RulesError, Span, noting, suggestion
from kb.base.errors import InputError
from kb.base.files import read_bytes
from kb.base.folders import inside
from kb.base.library import SUFFIX, Library, find_variant, game_file, is_game, translations_of, variant_files
from kb.model.game import Game
from kb.model.texts import image_is_safe
from kb.syntax.tree import Document

Files = dict[Document, list[Document]]


def load_named(library: Library, name: str, variants: Sequence[str] = ()) -> Game:
    """A game and its house rules, named as a user names them."""
    folder = library.find(name)
    return load(game_file(folder), list(dict.fromkeys(find_variant(folder, variant) for variant in variants)))


def load(path: str, variants: Sequence[str] = ()) -> Game:
    """The game in this file, with the variants in those. Raises `RulesError` with every fault found."""
    folder = os.path.dirname(path)
    own = variant_files(folder) if variants else {}
    if not set(variants) <= set(own.values()):  # what one of those needs cannot be known without reading it
        return _compile(path, variants)
    name = "\n".join(["game", os.path.abspath(path), path, *sorted(variants)])
    key = _content(path, *own.values())
    if stored := cache.fetch(name, key):
        game: Game = pickle.loads(stored)
        if all(image_is_safe(*image) for image in game.images.items()):
            return game
    game = _compile(path, variants)
    if key == _content(path, *own.values()):
        with contextlib.suppress(RecursionError):
            cache.store(name, key, pickle.dumps(game))
    return game


def _content(*paths: str) -> str:
    parts: list[bytes | str] = []
    for file in (file for path in paths for file in (path, *translations_of(path))):
        with contextlib.suppress(InputError):
            parts += [file, os.path.realpath(file), read_bytes(file) if os.path.isfile(file) else b""]
    return cache.digest(*parts)


def _compile(path: str, variants: Sequence[str]) -> Game:
    from kb.model.assemble import assemble

    problems: list[Diagnostic] = []
    return assemble(read_files(path, variants, problems), problems)


def read_document(path: str, problems: list[Diagnostic], folder: str | None = None) -> Document | None:
    """One file. If it was found and not named by the user, it must really lie in `folder`."""
    from kb.syntax.parser import parse

    if folder is not None and not (inside(path, folder or ".") and os.path.isfile(path)):
        message = "This is not a file in its own folder, so it is not read."
        problems.append(
            Diagnostic("syntax", message, Span(path), "If it is a link, put the file itself here.")
        )
        return None
    return parse(read_bytes(path), path, problems)


def read_files(path: str, variants: Sequence[str], problems: list[Diagnostic]) -> Files:
    """The game, the variants and all that they need, each with its translations."""
    folder = os.path.dirname(path)
    game = read_document(path, problems, folder if os.path.exists(path) else None)
    usable = False
    with noting(problems):
        usable = game is not None and _is_the_game(game)
    if game is None or not usable:
        raise RulesError(problems)
    found: dict[str, Document] = {}
    own = variant_files(folder)
    pending = [(variant, folder if variant in own.values() else None) for variant in sorted(variants)]
    seen = set()
    while pending:
        added = []
        for file, root in pending:
            if os.path.realpath(file) not in seen:
                seen.add(os.path.realpath(file))
                with noting(problems):
                    if variant := read_document(file, problems, root):
                        added.append(_admit(variant, game, found))
        pending = [need for variant in added for need in _needs(variant, found, folder, problems)]
    return {document: _translations(document, game, problems) for document in (game, *found.values())}


def _is_the_game(document: Document) -> bool:
    header, folder = document.header, os.path.dirname(document.path)
    if header.kind != "game":
        raise Refusal("syntax", f"This file is a {header.kind}, not a game.", header.span)
    stem = os.path.basename(document.path).removesuffix(SUFFIX)
    if stem != document.id and is_game(folder) and stem == os.path.basename(os.path.abspath(folder)):
        hint = f"A game lives in ID/ID.rules. Write `game {stem}`, or rename the folder and the file."
        raise Refusal(
            "unknown-name", f"This is `{document.id}`, in the folder of `{stem}`.", header.name.span, hint
        )
    return True


def _admit(variant: Document, game: Document, found: dict[str, Document]) -> Document:
    header = variant.header
    if header.kind != "variant" or header.target is None:
        hint = f'A house rule starts: variant ID "Title" of {game.id}'
        raise Refusal("syntax", f"This file is a {header.kind}, not a house rule.", header.span, hint)
    if header.target.text != game.id:
        message = f"This is a house rule for `{header.target.text}`, not for `{game.id}`."
        raise Refusal("unknown-name", message, header.target.span, suggestion(header.target.text, [game.id]))
    if len(found) >= limits.VARIANTS:
        raise Refusal(
            "syntax", f"More than {limits.VARIANTS} house rules cannot be used together.", header.span
        )
    first = found.setdefault(variant.id, variant)
    if (first.headings, first.sets, first.needs, first.drops) != (
        variant.headings, variant.sets, variant.needs, variant.drops,
    ):  # fmt: skip
        message = f"Two different house rules are called `{variant.id}`."
        raise Refusal("conflict", message, header.name.span, "Give one another id.", first.header.name.span)
    return first


def _needs(
    variant: Document, found: dict[str, Document], folder: str, problems: list[Diagnostic]
) -> list[tuple[str, str | None]]:
    """A needed variant is one named with it, or else one beside it, or else one of the game's own."""
    files: list[tuple[str, str | None]] = []
    own, here = variant_files(folder), os.path.dirname(variant.path)
    for name in variant.needs:
        beside = os.path.join(here, name.text + SUFFIX)
        if name.text in found:
            continue
        if os.path.isfile(beside) and beside not in own.values():
            file, root = beside, here
        elif name.text in own:
            file, root = own[name.text], folder
        else:
            hint = suggestion(name.text, own, f"Put {name.text}.rules beside this file.")
            problems.append(
                Diagnostic("unknown-name", f"There is no house rule `{name.text}`.", name.span, hint)
            )
            continue
        files.append((file, root))
    return files


def _translations(base: Document, game: Document, problems: list[Diagnostic]) -> list[Document]:
    found = {base.language: base}
    for path in translations_of(base.path):
        if (translation := read_document(path, problems, os.path.dirname(base.path))) is None:
            continue
        header = translation.header
        with noting(problems):
            if header.kind != "translation" or translation.id != base.id:
                if header.kind == "variant":  # `mine.old.rules` is another house rule
                    continue
                of = f" of {game.id}" if base.variant else ""
                hint = f'Start it with: translation {base.id} "Title"{of}'
                raise Refusal("syntax", f"By its name, this file translates `{base.id}`.", header.span, hint)
            if (first := found.setdefault(translation.language, translation)) is not translation:
                message = f"There is already a text in `{translation.language}`."
                raise Refusal(
                    "conflict", message, header.span, "Check its `language` line.", first.header.span
                )
    return list(found.values())[1:]
