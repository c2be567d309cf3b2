"""What a site is to hold. It names files, not compiled games, so that each is loaded only in its turn."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from kb.base.diagnostics import Diagnostic, RulesError
from kb.base.errors import InputError, checked_language
from kb.base.library import Library, game_file, game_id, variant_files
from kb.base.text import brief
from kb.model.game import Game
from kb.model.loading import load, read_document

_LONGEST_URL = 500


@dataclass(frozen=True)
class Box:
    """A game's folder, and the file of each house rule that the site offers for it, by id."""

    folder: str
    house_rules: Mapping[str, str]

    @property
    def id(self) -> str:
        return game_id(self.folder)

    def editions(self) -> dict[str, Game]:
        """The standard game under "", and then the game with each house rule."""
        path = game_file(self.folder)
        return {"": load(path)} | {name: load(path, [file]) for name, file in self.house_rules.items()}


@dataclass(frozen=True)
class Plan:
    """`url` is where the site will be, with a slash at its end, or "" if that is not known."""

    title: str
    url: str
    languages: tuple[str, ...]
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Order:
    """What the user asked for. No games means all, and no languages all that those games are in."""

    rulesets: str | None = None
    games: Sequence[str] = ()
    languages: Sequence[str] = ()
    house_rules: Sequence[str] = ()
    title: str = ""
    url: str = ""

    def check(self) -> None:
        """Refuses bad usage, which no edit to a rules file could mend."""
        _address(self.url)
        for lang in self.languages:
            checked_language(lang)
        self.boxes()

    def plan(self) -> Plan:
        url, languages, boxes = _address(self.url), [*map(checked_language, self.languages)], self.boxes()
        languages = languages or [tag for box in boxes for tag in load(game_file(box.folder)).languages]
        title = self.title.encode(errors="replace").decode().strip()  # a shell can pass any bytes
        return Plan(title or "Ludex", url, tuple(dict.fromkeys(languages)), boxes)

    def boxes(self) -> tuple[Box, ...]:
        library = Library(self.rulesets)
        folders = {game_id(f): f for f in [*map(library.find, self.games)] or library.folders.values()}
        offered = {game: variant_files(folder) for game, folder in folders.items()}
        for path in self.house_rules:
            if os.path.exists(path) or not any(path in own for own in offered.values()):
                game, name = _house_rule(path)
                if game not in offered:
                    raise InputError("publish.stray_variant", path=path)
                offered[game][name] = path
        return tuple(Box(folder, offered[game]) for game, folder in folders.items())


def _house_rule(path: str) -> tuple[str, str]:
    """The game that a file is a house rule for, if it is one, and its id."""
    problems: list[Diagnostic] = []
    document = read_document(path, problems)
    if document is None:
        raise RulesError(problems)
    header = document.header
    return header.target.text if header.kind == "variant" and header.target else "", document.id


def _address(url: str) -> str:
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not url.isprintable() or re.search(r"""[\s"<>?#\\]""", url) or len(url) > _LONGEST_URL:
        raise InputError("publish.url", url=brief(url))
    return url.rstrip("/") + "/"
