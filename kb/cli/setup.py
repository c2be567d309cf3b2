"""`ludex setup`: the section of that name, with the figures for one player count."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from kb.base.locale import say
from kb.cli import options
from kb.cli.pages import Pages
from kb.cli.printer import Printer


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game", *options.READING)


def run(args: Namespace) -> int:
    pages = Pages(args)
    section = next((section for section in pages.game.sections if section.id == "setup"), None)
    if section is None:
        Printer(sys.stderr).line(say(pages.lang, "cli.no_setup", game=pages.book.title))
        return 1
    if args.json:
        pages.as_json(pages.book.section(section).rules)
    else:
        pages.heading()
        pages.section(pages.book.section(section), whole=False)
    return 0
