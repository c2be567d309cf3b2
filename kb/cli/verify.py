"""`ludex verify`: checks games, translations and house rules."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from kb.api.verifying import report
from kb.base.library import Library
from kb.base.locale import say
from kb.cli import options
from kb.cli.printer import Printer
from kb.review.reviewing import review_all
from kb.review.targets import find_targets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a game, a translation, a folder of games, or house rules to use together (default: everything)",
    )
    options.add(parser, "--game", "--with", "--lang", "--rulesets", "--json")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: Namespace) -> int:
    lang, out = options.language(args), Printer()
    targets = find_targets(Library(args.rulesets), args.paths, args.game, args.variants)
    reviews = list(review_all(targets, lang))
    whole = report(reviews, args.strict)
    if args.json:
        out.json(asdict(whole))
    else:
        for finding in (finding for review in reviews for finding in review.findings):
            out.diagnostics(f"{finding.problem}\n")
        errors = sum(problem.severity == "error" for problem in whole.problems)
        key = "verify.counts" if whole.problems else "verify.clean"
        out.line(say(lang, key, errors=errors, warnings=len(whole.problems) - errors))
    return 0 if whole.ok else 1
