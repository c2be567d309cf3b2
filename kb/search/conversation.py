"""What the prompt remembers between questions: the game, the language, the players and the house rules.

They are kept for an evening and no longer, so that last week's house rules never colour today's answer.
"""

from __future__ import annotations

import contextlib
import json
import os
import time
from collections.abc import Iterator
from typing import Any

from kb.base.errors import InputError, LudexError, UnknownNameError
from kb.base.files import read_text, write_whole
from kb.base.library import game_id, variant_files
from kb.base.locale import say
from kb.base.text import fold
from kb.search.desk import Desk, Request
from kb.search.replies import Reply
from kb.search.words import plain, split

# Each command, and what it takes.
COMMANDS = {
    "game": "[ID]",
    "lang": "[TAG]",
    "players": "[N]",
    "with": "[VARIANT]",
    "reset": "",
    "why": "",
    "help": "",
    "quit": "",
}
_EVENING_SECONDS = 12 * 3600
_SETTINGS = "prompt.json"
_MOST_COMPLETIONS = 30


def state_file(name: str) -> str:
    usual = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(usual or os.path.expanduser("~/.local/state"), "ludex", name)


class Conversation:
    """With `resume`, it starts from the last one's settings unless it is given a game, and keeps its own."""

    def __init__(self, desk: Desk, request: Request, resume: bool = False) -> None:
        self._desk = desk
        self._kept = resume
        self.request = Request()
        self.last = ""
        # The language of the last question.
        self.spoken: str | None = None
        if resume and request.game is None:
            with contextlib.suppress(LudexError, ValueError, TypeError, KeyError, RecursionError):
                self.request = desk.settled(_recalled())
        given = {key: value for key, value in request._asdict().items() if value not in (None, ())}
        self._change(self.request._replace(**given))

    def ask(self, question: str) -> Reply:
        """A game or a player count that the question names is kept. A game that it implies settles draws."""
        request = self.request
        if request.game is not None and (folder := self._game_named(question)):
            request = self._moved(folder)
        reply = self._desk.ask(question, request)
        self.last, self.spoken = question, reply.asked_in
        if len(reply.answers) == 1:
            game = reply.answers[0].game
            request = request._replace(favourite=game.id)
            if reply.named or request.game:
                request = request._replace(
                    game=request.game or game.id, players=game.players or request.players
                )
        self._change(request)
        return reply

    def _game_named(self, question: str) -> str | None:
        """Part of a name ("fado") counts if that game answers best, as it may be a plain word ("house")."""
        if len(named := self._desk.named(question)) == 1:
            return named[0]
        words, folders = set(split(plain(question))), self._desk.library().folders
        hinted = {
            game for game in folders if any(len(part) > 3 and part in words for part in game.split("-"))
        }
        if not hinted - {self.request.game}:
            return None
        answers = self._desk.ask(question, Request(lang=self.request.lang)).answers
        return folders[answers[0].game.id] if len(answers) == 1 and answers[0].game.id in hinted else None

    def set(self, command: str, value: str) -> None:
        """With no value, a setting is forgotten. A house rule that is already in use is taken off."""
        request = self.request
        if command == "game":
            request = self._moved(self._desk.library().find(value)) if value else Request(lang=request.lang)
        elif command == "lang":
            request = request._replace(lang=value or None)
        elif command == "players":
            if value and not (value.isdecimal() and len(value) < 9):
                raise InputError("library.key", name="players", example="1, 2, 3, …")
            request = request._replace(players=int(value) if value else None)
        elif command == "with":
            others = tuple(variant for variant in request.variants if variant != value)
            added = () if value in request.variants else (value,)
            request = request._replace(variants=others + added if value else ())
        elif command == "reset":
            request = Request()
        else:
            raise UnknownNameError("ask.command", command, COMMANDS)
        self._change(request)

    def _moved(self, folder: str) -> Request:
        """Another game has other house rules, and may not seat as many."""
        request, library = self.request, self._desk.library()
        if request.game is not None and library.find(request.game) == folder:
            return request
        name = game_id(folder) if library.folders.get(game_id(folder)) == folder else os.path.abspath(folder)
        with contextlib.suppress(LudexError):
            variants = request.variants if request.game is None else ()
            return self._desk.settled(Request(name, request.lang, request.players, variants))
        return Request(name, request.lang)

    def _change(self, request: Request) -> None:
        self.request = self._desk.settled(request)
        if self._kept:
            with contextlib.suppress(InputError):
                write_whole(state_file(_SETTINGS), json.dumps({**self.request._asdict(), "at": time.time()}))

    def summary(self) -> str:
        game, lang, players, variants, _ = self.request
        count = players and say(
            lang or self.spoken or "en", "book.player" if players == 1 else "book.players", count=players
        )
        return " · ".join(part for part in (game, lang, count, *(f"+{name}" for name in variants)) if part)

    def completions(self, typed: str) -> list[tuple[int, str]]:
        """For each way to go on, how many characters it replaces, and with what."""
        try:
            options = list(self._options(typed))
        except LudexError:
            return []
        fitting = ((len(part), words) for part, words in options if fold(words).startswith(fold(part)))
        return list(dict.fromkeys(fitting))[:_MOST_COMPLETIONS]

    def _options(self, typed: str) -> Iterator[tuple[str, str]]:
        """Each with the end of what is typed that it would replace."""
        command, space, value = typed[1:].partition(" ") if typed.startswith(("/", ":")) else (None, "", "")
        library, game = self._desk.library(), self.request.game or self.request.favourite
        folders = [library.find(game)] if game else self._desk.likely(typed)
        if command is None:
            word = typed.rpartition(" ")[2]
            for shelf in map(self._desk.shelf, folders):
                for lang in (
                    [shelf.served(self.request.lang)] if self.request.lang else shelf.profile["languages"]
                ):
                    yield from ((typed, title) for title in shelf.profile["rules"][lang])
                    yield from ((word, term) for term in shelf.profile["terms"][lang] if word)
        elif not space:
            yield from ((command, name) for name in COMMANDS)
        elif command == "game":
            yield from ((value, name) for name in library.folders)
        elif command == "with":
            yield from ((value, name) for folder in folders for name in variant_files(folder))
        elif command == "lang":
            yield from ((value, tag) for f in folders for tag in self._desk.shelf(f).profile["languages"])


def _recalled() -> Request:
    stored: dict[str, Any] = json.loads(read_text(state_file(_SETTINGS)))
    if time.time() - stored["at"] > _EVENING_SECONDS:
        return Request()
    return Request(stored["game"], stored["lang"], stored["players"], tuple(stored["variants"]))
