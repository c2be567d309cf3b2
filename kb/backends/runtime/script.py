"""A validator as a program: JSON Lines in, JSON Lines out."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from typing import Any

from kb.backends.runtime.referee import Referee

EXAMPLE = '{"name": "…", "input": {…}}'
KEYS = ("game", "name", "input", "variants", "lang", "explain", "players")
SLIPS = ("sheet", "player", "others", "inputs", "fields", "args", "with", "variant")


def stray_key(referee: Referee, request: Mapping[str, Any]) -> str | None:
    """A caller may tag a line with keys of its own, but not with one that was plainly meant as input."""
    name = request["name"]
    entry = referee.game["entries"].get(name, {}) if isinstance(name, str) else {}
    meant = {*(field["name"] for field in entry.get("fields", ())), *entry.get("columns", ()), *SLIPS}
    return next((key for key in request if key in meant and key not in KEYS), None)


def respond(referee: Referee, request: Mapping[str, Any], lang: str) -> dict[str, Any]:
    if key := stray_key(referee, request):
        return {"error": referee.say(lang, "stray", name=key, example=EXAMPLE)}
    given = {} if request.get("input") is None else request["input"]
    if request.get("players") is not None and isinstance(given, dict):
        given = {"players": request["players"], **given}
    return referee.evaluate(request["name"], given, lang, request.get("explain") is True)


def answer(referee: Referee, line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as cause:
        return {"error": referee.say("en", "json", cause=cause)}
    if not isinstance(request, dict) or "name" not in request:
        return {"error": referee.say("en", "request", example=EXAMPLE)}
    game, variants, wanted = referee.game["game"], referee.game["variants"], request.get("variants") or []
    if (
        request.get("game", game) != game
        or not isinstance(wanted, list)
        or any(v not in variants for v in wanted)
    ):
        return {"error": referee.say("en", "compiled", game=game, names=", ".join(variants) or "-")}
    lang = request.get("lang") if isinstance(request.get("lang"), str) else None
    return respond(referee, request, lang or "en")


def serve(referee: Referee) -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(answer(referee, line)), flush=True)
