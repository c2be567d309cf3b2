"""`ludex new`: a game or a house rule to start from."""

from __future__ import annotations

import os
import shlex
from argparse import ArgumentParser, Namespace

from kb.authoring.starters import new_game, new_variant
from kb.base.library import Library
from kb.base.locale import say, user_language
from kb.cli import options
from kb.cli.printer import Printer
from kb.cli.steps import next_steps
from kb.model.loading import load_named


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="ID", help="plain letters, digits and hyphens, such as my-game")
    parser.add_argument("--of", "--game", metavar="GAME", help="start a house rule for this game")
    parser.add_argument("--title", default="", help="default: made from the id")
    parser.add_argument(
        "-o", "--output", metavar="DIR", help="write DIR/ID/ID.rules, or DIR/ID.rules with --of"
    )
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    options.add(parser, "--lang", "--rulesets")


def run(args: Namespace) -> int:
    lang, interface = options.language(args), user_language() or "en"
    if args.of is None:
        folder = args.output or args.rulesets or ""
        path = new_game(args.name, folder, lang, args.title, args.force)
        game = shlex.quote(os.path.join(folder or ".", args.name))
        steps = [f"ludex show {game}", f"ludex check {game} buy_card coins=2", f"ludex verify {game}"]
    else:
        base = load_named(Library(args.rulesets), args.of)
        path = new_variant(args.name, base, args.output, lang, args.title, args.force)
        library = ["--rulesets", args.rulesets] if args.rulesets else []
        steps = [
            shlex.join(["ludex", "show", args.of, "--with", path, *library]),
            shlex.join(["ludex", "verify", "--game", args.of, "--with", path, *library]),
        ]
    Printer().line(say(interface, "cli.wrote", path=path), wrap=False)
    next_steps(interface, *steps)
    return 0
