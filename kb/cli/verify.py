"""`ludex verify`: checks games, translations and house rules."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict

from kb.api.verifying import report
from kb.base.library import SUFFIX, Library
from kb.base.locale import say
from kb.base.text import printable
from kb.cli import options
from kb.cli.printer import Printer
from kb.cli.verify_report import ReportPrinter
from kb.review.reviewing import Settings, review_all
from kb.review.targets import Target, find_targets


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Proofs cover every player count; --players only chooses that of the positions shown."
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a game, a translation, a folder of games, or house rules to use together (default: everything)",
    )
    options.add(parser, "--game", *options.READING)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: Namespace) -> int:
    lang, out = options.language(args), Printer()
    targets = find_targets(Library(args.rulesets), args.paths, args.game, args.variants)
    progress, printer = _Progress(targets, lang), ReportPrinter(out, lang)
    reviews = []
    try:
        for review in review_all(targets, Settings(lang, args.players, progress.show)):
            reviews.append(review)
            progress.clear()
            if not args.json:
                printer.review(review)
    finally:
        progress.clear()
    whole = report(reviews, args.strict)
    if args.json:
        out.json(asdict(whole))
    else:
        printer.summary(whole)
    return 0 if whole.ok else 1


class _Progress:
    """One line that is written over, on a terminal. In a log, a line for each of several targets."""

    def __init__(self, targets: Sequence[Target], lang: str) -> None:
        self._places = {target: place for place, target in enumerate(targets, 1)}
        self._lang = lang
        self._out = Printer(sys.stderr)
        self._width = 0

    def show(self, target: Target, stage: str) -> None:
        several = len(self._places) > 1
        name = " + ".join(os.path.basename(p).removesuffix(SUFFIX) for p in (target.path, *target.variants))
        line = f"[{self._places[target]}/{len(self._places)}] {name}" if several else name
        if self._out.terminal:
            self.clear()
            line = printable(f"{line}: {say(self._lang, f'verify.{stage}')}").replace("\n", " ")
            self._width = self._out.stream.write(line[: self._out.columns - 1])
            self._out.stream.flush()
        elif several and stage == "reading":
            sys.stdout.flush()
            self._out.line(line)

    def clear(self) -> None:
        if self._width:
            self._out.stream.write("\r" + " " * self._width + "\r")
            self._out.stream.flush()
            self._width = 0
