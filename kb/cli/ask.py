"""`ludex ask`: one question, a file of them, or a prompt."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from kb.base.errors import InputError
from kb.cli import options
from kb.cli.ask_output import Notices, print_reply
from kb.cli.printer import Printer
from kb.search.desk import Desk, Request


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "The game and the language are worked out from the question if they are not given."
    parser.add_argument("question", metavar="QUESTION", nargs="*", help="leave it out to open a prompt")
    options.add(parser, "--game", *options.READING)
    parser.add_argument("--why", action="store_true", help="show what matched, and how to teach a question")
    parser.add_argument("--batch", action="store_true", help='read lines of {"q": "…"}, and write JSON')


def run(args: Namespace) -> int:
    request = Request(args.game, options.chosen_language(args), args.players, tuple(args.variants))
    notices = Notices(options.language(args))
    desk, out = Desk(args.rulesets, notices.progress, notices.broken), Printer()
    if args.batch:
        from kb.search.batches import answer_lines

        if args.question:
            raise InputError("ask.batch_question")
        for line in answer_lines(desk, sys.stdin.buffer, request, args.why):
            out.json(line)
        return 0
    if not args.question:
        from kb.cli.ask_prompt import converse

        return converse(desk, request, args)
    question = " ".join(args.question)
    reply = desk.ask(question, request)
    print_reply(out, question, reply, args)
    return 0 if reply.answers else 1
