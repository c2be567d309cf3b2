"""`ludex ask`: the rule that answers a question."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from kb.api.asking import ask
from kb.base.errors import InputError
from kb.base.lines import json_lines
from kb.cli import options
from kb.cli.printer import Printer


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("question", nargs="*")
    options.add(parser, "--game", *options.READING)
    parser.add_argument("--batch", action="store_true", help="JSON Lines in, JSON Lines out")


def run(args: Namespace) -> int:
    out, given = Printer(), {k: getattr(args, k) for k in ("game", "lang", "players", "variants", "rulesets")}
    if args.batch:
        for line in json_lines(sys.stdin.buffer, '{"q": "…"}'):
            if isinstance(line, InputError):
                out.json({"error": str(line)})
            else:
                out.json(asdict(ask(line["q"], **{key: line.get(key, given[key]) for key in given})))
        return 0
    answer = ask(" ".join(args.question), **given)
    if args.json:
        out.json(asdict(answer))
    for hit in () if args.json else answer.results[:1]:
        out.line((hit.title, "bold"), f"  [{hit.game} {hit.rule}]")
        out.text(hit.text, 2)
    return 0 if answer.answered else 1
