"""What to try next, after a command has made something."""

from __future__ import annotations

import sys

from kb.base.locale import say
from kb.cli.printer import Printer


def next_steps(lang: str, *commands: str) -> None:
    err = Printer(sys.stderr)
    sys.stdout.flush()
    err.line((say(lang, "authoring.next"), "dim"))
    for command in commands:
        err.line((command, "cyan"), indent=2, wrap=False)
