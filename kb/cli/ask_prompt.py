"""The prompt of `ludex ask`. On a terminal it has history and completion; from a pipe it reads lines."""

from __future__ import annotations

import sys
from argparse import Namespace

from kb.base.errors import InputError, LudexError
from kb.base.lines import text_lines
from kb.base.locale import say, user_language
from kb.cli.ask_output import print_reply
from kb.cli.printer import Part, Printer
from kb.search.conversation import COMMANDS, Conversation
from kb.search.desk import Desk, Request

_LEAVING = ("quit", "exit", "salir", "sair", "çık", "çıkış")


def converse(desk: Desk, request: Request, args: Namespace) -> int:
    """From a pipe, the status is that of the worst line."""
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    talk = Conversation(desk, request, resume=at_terminal)
    prompt = _Prompt(talk, args)
    if at_terminal:
        from kb.cli.ask_terminal import typed_lines

        Printer().line((say(prompt.lang, "ask.welcome"), "dim"))
    status = 0
    for line in typed_lines(talk) if at_terminal else text_lines(sys.stdin.buffer):
        if isinstance(line, str) and line.lstrip("/:").lower() in (*_LEAVING, "q"):
            break
        status = max(status, prompt.serve(line))
    return 0 if at_terminal else status


class _Prompt:
    def __init__(self, talk: Conversation, args: Namespace) -> None:
        self._talk = talk
        self._args = args
        self._out = Printer()

    @property
    def lang(self) -> str:
        return self._talk.request.lang or self._talk.spoken or user_language() or "en"

    def serve(self, line: str | InputError) -> int:
        try:
            if isinstance(line, InputError):
                raise line
            return (
                self._command(*line[1:].partition(" ")[::2])
                if line[0] in "/:"
                else self._ask(line, self._args)
            )
        except LudexError as error:
            Printer(sys.stderr).error(error, self.lang)
            return 2
        finally:
            if not self._args.json:
                self._out.line()
            self._out.stream.flush()

    def _ask(self, question: str, args: Namespace) -> int:
        reply = self._talk.ask(question)
        print_reply(self._out, question, reply, args)
        return 0 if reply.answers else 1

    def _command(self, name: str, value: str) -> int:
        name, value = name.lower(), value.strip()
        if name in ("help", "?", ""):
            rows: list[list[Part]] = [
                [(f"/{name} {takes}", "cyan"), say(self.lang, f"ask.help_{name}")]
                for name, takes in COMMANDS.items()
            ]
            self._out.table(rows)
        elif name == "why":
            return self._ask(value or self._talk.last, Namespace(**vars(self._args) | {"why": True}))
        else:
            self._talk.set(name, value)
            if not self._args.json:
                self._out.line((self._talk.summary() or say(self.lang, "ask.nothing_set"), "dim"))
        return 0
