"""`ludex eval`: a line out for each line in. A bad line gets an error, and the next is still served."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from kb.api.requests import EXAMPLE, Evaluator
from kb.base.errors import InputError
from kb.base.library import Library
from kb.base.lines import json_lines
from kb.cli import options
from kb.cli.printer import Printer


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"Each line is {EXAMPLE}. The options stand in for what a line leaves out."
    options.add(parser, "--game", *options.READING)
    parser.add_argument("--explain", action="store_true", help="add each result's reasons, in words")


def run(args: Namespace) -> int:
    lang, out = options.chosen_language(args) or "en", Printer()
    defaults = {"game": args.game, "variants": args.variants, "lang": lang, "explain": args.explain}
    evaluator = Evaluator(Library(args.rulesets), defaults, args.players)
    for request in json_lines(sys.stdin.buffer, EXAMPLE):
        out.json(
            {"error": request.message(lang)} if isinstance(request, InputError) else evaluator.line(request)
        )
    return 0
