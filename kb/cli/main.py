"""The `ludex` command. Only the module of the command that is run gets imported."""

from __future__ import annotations

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from kb.base import __version__
from kb.base.errors import GapError, LudexError, UnknownNameError
from kb.base.locale import BadCatalogError, language_tag, user_language
from kb.cli.printer import Printer, prepare_streams

# Each command's module in this package, and what it does.
COMMANDS = {
    "ask": ("ask", "answer a question from the rules"),
    "games": ("games", "list the games, with their languages and house rules"),
    "show": ("show", "print a rule, a section or the whole book"),
    "teach": ("teach", "print the two-minute explanation"),
    "setup": ("setup", "print the setup, for --players N"),
    "check": ("check", "settle a case: a verdict, a tally or a value"),
    "score": ("score", "score and rank a sheet of players"),
    "eval": ("evaluate", "check and score for programs: JSON Lines in, JSON Lines out"),
    "verify": ("verify", "check games, translations and house rules"),
    "compile": ("compile", "write a validator in Python or JavaScript"),
    "site": ("site", "build or serve the rulebook site"),
    "new": ("new", "start a game or a house rule"),
    "import": ("importing", "turn a Markdown rulebook into a game"),
    "translate": ("translate", "start or update a translation"),
    "completion": ("completion", "print a shell's completion script"),
}
# These take the game first, and also as `--game ID`.
_GAME_FIRST = ("show", "teach", "setup", "check", "score", "compile", "translate")


def _help_formatter(prog: str) -> argparse.HelpFormatter:
    """Left to find the width, argparse imports shutil, and with it three compression libraries."""
    return argparse.HelpFormatter(prog, width=min(Printer().columns, 80) - 2)


def parser_for(command: str) -> argparse.ArgumentParser:
    module, summary = COMMANDS[command]
    parser = argparse.ArgumentParser(
        prog=f"ludex {command}",
        description=summary[0].upper() + summary[1:] + ".",
        allow_abbrev=False,
        formatter_class=_help_formatter,
    )
    code = import_module(f"kb.cli.{module}")
    code.configure(parser)
    parser.set_defaults(run=code.run)
    return parser


def _overview() -> str:
    commands = "\n".join(f"  {name:<11} {summary}" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: ludex COMMAND [options]\n\nA rules reference for tabletop games.\n\n"
        f"commands:\n{commands}\n\n"
        'Try: ludex ask "who wins a tie?"\nMore: ludex COMMAND --help, ludex --version'
    )


def _game_first(words: list[str]) -> list[str]:
    for at, word in enumerate(words):
        if word.startswith("--game="):
            return [word.partition("=")[2], *words[:at], *words[at + 1 :]]
        if word == "--game" and words[at + 1 :]:
            return [words[at + 1], *words[:at], *words[at + 2 :]]
    return words


def main(argv: Sequence[str]) -> int:
    """Runs a command, and gives its exit status."""
    command, *words = argv or ["--help"]
    if command == "help" and words:
        command, words = words[0], ["--help"]
    if command in ("-h", "--help", "help", "--version"):
        print(f"ludex {__version__}" if command == "--version" else _overview())
        return 0
    lang = user_language() or "en"
    try:
        try:
            if command not in COMMANDS:
                raise UnknownNameError("cli.command", command, COMMANDS)
            words = _game_first(words) if command in _GAME_FIRST else words
            args = parser_for(command).parse_intermixed_args(words)
            if isinstance(chosen := getattr(args, "lang", None), str):
                lang = language_tag(chosen) or lang
            return int(args.run(args))
        except LudexError as error:
            Printer(sys.stderr).error(error, lang)
            return 1 if isinstance(error, GapError) else 2
    except BadCatalogError as error:
        Printer(sys.stderr).line(f"error: {error}")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 2


def run() -> None:
    """The entry point. A closed pipe and Ctrl-C end it quietly, with the shell's usual status."""
    # A command makes much data and few cycles, so looking for those often, and again at exit, is wasted.
    gc.set_threshold(100_000)
    prepare_streams()
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as fault:
        status = 141 if isinstance(fault, BrokenPipeError) else 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if status == 2:
            Printer(sys.stderr).line(f"error: {fault}")
    gc.freeze()
    sys.exit(status)
