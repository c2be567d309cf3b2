"""A validator as a program: JSON Lines in, JSON Lines out."""

from __future__ import annotations

import json
import sys
from typing import Any

from kb.backends.runtime.referee import Referee

EXAMPLE = '{"name": "…", "input": {…}}'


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
    return referee.evaluate(
        request["name"], request.get("input"), lang or "en", request.get("explain") is True
    )


def serve(referee: Referee) -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(answer(referee, line)), flush=True)
