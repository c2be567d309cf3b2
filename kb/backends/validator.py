"""Runs a game in this process, through the very Python that `ludex compile` writes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from kb.backends.dialects import PYTHON
from kb.backends.program import program
from kb.backends.runtime import operations
from kb.backends.runtime.reading import Refused
from kb.backends.runtime.referee import Referee
from kb.base.errors import GapError, LudexError
from kb.base.locale import catalog
from kb.model.game import Example, Game


class Validator:
    def __init__(self, game: Game) -> None:
        names = dict(vars(operations))
        exec(compile(program(game, PYTHON), f"<{game.id}>", "exec"), names)
        self.game = game
        self.referee = Referee(names["GAME"], lambda lang: catalog(lang, "input"))

    def line(self, name: str, given: Any, lang: str = "en", explain: bool = False) -> dict[str, Any]:
        """What `ludex eval` writes, errors included."""
        return self.referee.evaluate(name, given, lang, explain)

    def evaluate(self, name: str, given: Any, lang: str = "en", explain: bool = False) -> dict[str, Any]:
        """The same, but bad input raises `LudexError`, and a gap `GapError`."""
        try:
            return self.referee.judge(name, given, lang, explain)
        except operations.Gap as gap:
            line = self.referee.complaint(gap, lang)
            raise GapError(line["error"], line["rule"]) from None
        except Refused as refusal:
            raise FieldError(refusal, self.referee, lang) from None


class FieldError(LudexError):
    """Input that an entry refuses. `path` leads to the field, as in `sheet[1].gems.red`."""

    def __init__(self, refusal: Refused, referee: Referee, lang: str) -> None:
        super().__init__(refusal.message(referee, lang).strip())
        self.path = refusal.path


def holds(example: Example, line: Mapping[str, Any]) -> bool:
    """Whether an example's result is what it claims."""
    if "error" in line:
        return False
    rows = line.get("rows", [line])
    silent = any(row["open"] for row in rows)
    if example.claim == "open":
        return silent and not line.get("broken")
    if example.claim == "is":
        values = [row["value"] for row in rows]
        return not silent and bool(example.expected == (values if "rows" in line else values[0]))
    return line["ok"] is True if example.claim == "ok" else sorted(line["broken"]) == list(example.expected)
