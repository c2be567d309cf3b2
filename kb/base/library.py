"""Finding games and their files, without compiling anything."""

from __future__ import annotations

import os
import re
from functools import cached_property

from kb.base.errors import InputError, UnknownNameError
from kb.base.files import unicode_encoding
from kb.base.folders import shipped
from kb.base.text import brief, slug

SUFFIX = ".rules"
_ID = re.compile(r"[A-Za-z0-9][\w-]{0,199}", re.ASCII)
_HEADER = re.compile(r"""^\s*game\s+\S+\s+["“„](.*?)["”“]""", re.MULTILINE)


class Library:
    """The shipped games, under those of `rulesets` or else of `LUDEX_RULESETS`."""

    def __init__(self, rulesets: str | os.PathLike[str] | None = None) -> None:
        own = os.fspath(rulesets) if rulesets else os.environ.get("LUDEX_RULESETS")
        self.own = os.path.expanduser(own) if own else None
        if self.own and not os.path.isdir(self.own):
            raise InputError("library.no_folder", path=self.own)
        self.roots = [root for root in (self.own, shipped("rulesets")) if root]

    @cached_property
    def folders(self) -> dict[str, str]:
        """Every game's folder, by id, in order of id."""
        found: dict[str, str] = {}
        for root in reversed(self.roots):
            for folder in [root, *(os.path.join(root, name) for name in _listing(root))]:
                if is_game(folder):
                    found[game_id(folder)] = folder
        return dict(sorted(found.items()))

    def find(self, name: str) -> str:
        """The folder of a game named by its id, loosely (`fado`), by its title, or by its path."""
        if _ID.fullmatch(name):
            for root in self.roots:
                for folder in (os.path.join(root, name), root):
                    if game_id(folder) == name and is_game(folder):
                        return folder
        folder = (os.path.dirname(name) or ".") if name.endswith(SUFFIX) else name
        if name and "\0" not in name and is_game(folder):
            return folder
        return self.folders[self._loosely(name)]

    def _loosely(self, name: str) -> str:
        wanted = slug(name)
        spellings = {game: {slug(game), slug(game_title(folder))} for game, folder in self.folders.items()}
        for pattern in ("^{}$", "(^|-){}(-|$)", "(^|-){}") if len(wanted) > 2 else ():
            fits = re.compile(pattern.format(wanted[:200].replace("-", "-?")))
            games = [game for game, names in spellings.items() if any(map(fits.search, names))]
            if len(games) == 1:
                return games[0]
            if games:
                raise InputError("library.several", name=brief(name), names=", ".join(games[:12]))
        raise UnknownNameError("library.game", name, self.folders)


def game_id(folder: str) -> str:
    """A game's id is its folder's name."""
    return os.path.basename(os.path.abspath(folder))


def game_file(folder: str) -> str:
    """The file that holds a game's logic and base words."""
    return os.path.join(folder, game_id(folder) + SUFFIX)


def is_game(folder: str) -> bool:
    return os.path.isfile(game_file(folder))


def game_title(folder: str) -> str:
    """The title on a game's first line, or its id if that cannot be read."""
    try:
        with open(game_file(folder), "rb") as file:
            start = file.read(4096)
    except OSError:
        return game_id(folder)
    header = _HEADER.search(start.decode(unicode_encoding(start), "replace").lstrip("\ufeff"))
    return header[1] if header else game_id(folder)


def translations_of(path: str) -> list[str]:
    """The files `ID.TAG.rules` beside `ID.rules`."""
    folder, name = os.path.split(path)
    pattern = re.compile(re.escape(name.removesuffix(SUFFIX)) + r"\.[^.]+\.rules")
    return [os.path.join(folder, other) for other in _listing(folder or ".") if pattern.fullmatch(other)]


def variant_files(folder: str) -> dict[str, str]:
    """A game's own house rules: the path of each, by id."""
    place = os.path.join(folder, "variants")
    ids = [name.removesuffix(SUFFIX) for name in _listing(place) if name.endswith(SUFFIX)]
    return {name: os.path.join(place, name + SUFFIX) for name in ids if _ID.fullmatch(name)}


def find_variant(folder: str, name: str) -> str:
    """The file of a house rule named by its id or its path."""
    known = variant_files(folder)
    if name in known:
        return known[name]
    for path in (name, name + SUFFIX):
        if os.path.isfile(path):
            return path
    if os.sep in name or name.endswith(SUFFIX):
        raise InputError("files.missing", path=name)
    raise UnknownNameError("library.variant", name, known, game=game_id(folder))


def _listing(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
