"""Serves the lines of `ludex ask --batch`. A bad line gets an error, and the next is still served."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from kb.base.errors import InputError, LudexError
from kb.base.lines import json_lines
from kb.search.desk import Desk, Request

_EXAMPLE = '{"q": "…", "game": "…", "lang": "…"}'


def answer_lines(desk: Desk, stream: BinaryIO, defaults: Request, why: bool) -> Iterator[dict[str, Any]]:
    """`defaults` stand in for what a line leaves out."""
    desk.library()  # a missing folder of games is the command's fault, not each line's
    for line in json_lines(stream, _EXAMPLE):
        try:
            if isinstance(line, InputError):
                raise line
            yield desk.ask(line.get("q", ""), _request(line, defaults)).as_json(why)
        except LudexError as error:
            yield {"answered": False, "results": [], "error": error.message(defaults.lang or "en")}


def _request(line: dict[str, Any], defaults: Request) -> Request:
    given = {key: v.strip() if isinstance(v, str) else v for key, v in line.items() if v is not None}
    game, variants = given.get("game", defaults.game), given.get("variants", list(defaults.variants))
    players: Any = given.get("players", defaults.players)
    if isinstance(players, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0+)?", str(players)):
        players = int(float(players))  # as a spreadsheet exports it
    if "q" not in line:
        raise InputError("input.request", example=_EXAMPLE)
    if not isinstance(game, str | None):
        raise InputError("library.key", name="game", example='"…"')
    if not isinstance(variants, list) or not all(isinstance(variant, str) for variant in variants):
        raise InputError("library.key", name="variants", example='["…", …]')
    return Request(game, given.get("lang", defaults.lang), players, tuple(variants))
