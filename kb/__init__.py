"""Ludex: a rules reference for tabletop games. The names in `__all__` are public, and all else is private.

Each is imported when it is first used, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kb.base import __version__

if TYPE_CHECKING:
    from kb.api.asking import Answer, Hit, ask
    from kb.api.game import Game, load
    from kb.api.results import Reason, Row, Rule, Scores, Tally, Value, Verdict
    from kb.api.verifying import Change, Problem, Report, verify
    from kb.base.diagnostics import RulesError
    from kb.base.errors import GapError, LudexError

__all__ = [
    "Answer",
    "Change",
    "Game",
    "GapError",
    "Hit",
    "LudexError",
    "Problem",
    "Reason",
    "Report",
    "Row",
    "Rule",
    "RulesError",
    "Scores",
    "Tally",
    "Value",
    "Verdict",
    "__version__",
    "ask",
    "load",
    "verify",
]

_HOMES = {
    "api.asking": ("Answer", "Hit", "ask"),
    "api.game": ("Game", "load"),
    "api.results": ("Reason", "Row", "Rule", "Scores", "Tally", "Value", "Verdict"),
    "api.verifying": ("Change", "Problem", "Report", "verify"),
    "base.diagnostics": ("RulesError",),
    "base.errors": ("GapError", "LudexError"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"kb.{home}"), name)
        raise AttributeError(f"module 'kb' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
