"""`ludex import`: a Markdown rulebook becomes a game."""

from __future__ import annotations

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace

from kb.authoring.importer.book import import_book
from kb.base.locale import say, user_language
from kb.cli import options
from kb.cli.printer import Printer
from kb.cli.steps import next_steps


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK", help="a Markdown file, or a folder of them")
    parser.add_argument(
        "--game", metavar="ID", default="", help="the new game's id (default: from its title)"
    )
    parser.add_argument("--lang", metavar="TAG", help="the language that the book is in, such as pt")
    parser.add_argument("--title", default="", help="the game's title (default: the book's)")
    parser.add_argument(
        "-o", "--output", metavar="DIR", default="", help="write DIR/ID/ID.rules (default: here)"
    )
    parser.add_argument("--force", action="store_true", help="replace an earlier import, keeping its ids")


def run(args: Namespace) -> int:
    chosen = options.chosen_language(args) or ""
    done = import_book(
        args.book, args.output, game=args.game, lang=chosen, title=args.title, force=args.force
    )
    lang, err = user_language() or "en", Printer(sys.stderr)
    for notice in done.notices:
        err.line((f"{notice.place}: ", "yellow"), notice.message(lang), hang=2)
    counts = {kind: done.counts[kind] for kind in ("section", "rule", "faq", "image")}
    out = Printer()
    out.line(say(lang, "cli.wrote", path=done.path), wrap=False)
    out.line(say(lang, "authoring.imported", **counts))
    folder = os.path.dirname(done.path)
    library = f"--rulesets {shlex.quote(args.output or '.')}"
    question = say(done.lang, "authoring.first_question")
    next_steps(
        lang,
        f'ludex ask "{question}" --game {os.path.basename(folder)} {library}',
        f"ludex verify {shlex.quote(folder)}",
        f"ludex site serve {library}",
    )
    return 0
