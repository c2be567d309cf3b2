"""The options that several commands share, and what they choose."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from kb.base.errors import checked_language
from kb.base.library import Library
from kb.base.locale import user_language

if TYPE_CHECKING:
    from kb.model.game import Game

_OPTIONS: dict[str, dict[str, Any]] = {
    "game": {"metavar": "GAME", "help": "an id, part of a title, or a game's folder"},
    "--game": {"metavar": "ID", "help": "an id, part of a title, or a game's folder"},
    "--lang": {"metavar": "TAG", "help": "the language, such as pt (default: your system's)"},
    "--players": {"metavar": "N", "type": int, "help": "how many are playing"},
    "--with": {
        "metavar": "VARIANT",
        "dest": "variants",
        "action": "append",
        "default": [],
        "help": "a house rule, by id or path; repeat it for several",
    },
    "--rulesets": {"metavar": "DIR", "help": "a folder of your own games (also LUDEX_RULESETS)"},
    "--json": {"action": "store_true", "help": "write JSON"},
}
READING = ("--lang", "--players", "--with", "--rulesets", "--json")


def add(parser: ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(name, **_OPTIONS[name])


def chosen_language(args: Namespace) -> str | None:
    """The tag given with `--lang`."""
    return None if args.lang is None else checked_language(args.lang)


def language(args: Namespace, game: Game | None = None) -> str:
    """The chosen language, or else the user's, or else the game's own."""
    return chosen_language(args) or user_language() or (game.languages[0] if game else "en")


def game(args: Namespace) -> Game:
    from kb.model.loading import load_named

    return load_named(Library(args.rulesets), args.game, args.variants)
