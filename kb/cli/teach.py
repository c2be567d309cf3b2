"""`ludex teach`: the two-minute explanation, a step at a time."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from kb.base.locale import say
from kb.cli import options
from kb.cli.pages import Pages
from kb.cli.printer import Printer
from kb.prose.markup import text


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game", *options.READING)


def run(args: Namespace) -> int:
    pages = Pages(args)
    passages = pages.book.teach()
    if not passages:
        Printer(sys.stderr).line(say(pages.lang, "cli.no_teach", game=pages.book.title))
        return 1
    steps = text(*passages).split("\n\n")
    if args.json:
        pages.out.json({"game": pages.game.id, "lang": passages[0].lang, "steps": steps})
        return 0
    pages.heading()
    pages.translation_marks(passages, 0)
    for number, step in enumerate(steps, 1):
        pages.out.line()
        pages.out.line((f"{number}. ", "cyan"), step, hang=len(f"{number}. "))
    return 0
