"""`ludex translate`: starts or updates a translation, and reports its coverage."""

from __future__ import annotations

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict

from kb.authoring.translating.job import plan
from kb.authoring.translating.updating import Update
from kb.base.library import Library
from kb.base.locale import say, user_language
from kb.cli import options
from kb.cli.printer import Printer

_NAMED = 12


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game")
    parser.add_argument("--lang", metavar="TAG", required=True, help="the language to translate into")
    options.add(parser, "--with", "--rulesets", "--json")
    parser.add_argument("-o", "--output", metavar="DIR", help="work on a copy of the game in DIR")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--accept", metavar="ID", nargs="*", help="mark these, or all, as up to date again")
    mode.add_argument("--stamp", action="store_true", help="only add the stamps that are missing")
    mode.add_argument("--check", action="store_true", help="only report; exit with 1 if there is work to do")


def run(args: Namespace) -> int:
    lang, err = user_language() or "en", Printer(sys.stderr)
    job = plan(Library(args.rulesets), args.game, args.variants, options.language(args), args.output)
    updates = job.updates(lang, args.accept, args.stamp)
    if not args.check:
        copied, updates = job.needs_copy(updates), job.write(updates)
        if copied and job.copy:
            folder = shlex.quote(os.path.dirname(job.copy) or ".")
            err.line(say(lang, "authoring.copied", path=job.copy, folder=folder))
    if args.json:
        files = [{"file": update.path, **asdict(update.coverage)} for update in updates]
        Printer().json({"lang": job.lang, "files": files})
    else:
        for update in updates:
            _report(update, lang, written=not args.check)
    if (names := job.untranslated_variants()) and not args.stamp:
        err.line((say(lang, "authoring.other_variants", names=_some(names)), "dim"))
    return int(args.check and not all(update.coverage.is_complete for update in updates))


def _report(update: Update, lang: str, written: bool) -> None:
    out, coverage = Printer(), update.coverage
    percent = 100 * coverage.done // max(1, coverage.total)
    out.line((update.path, "bold"), wrap=False)
    figures = say(lang, "authoring.coverage", done=coverage.done, total=coverage.total, percent=percent)
    out.line((figures, "green" if coverage.is_complete else ""), indent=2)
    for phrase, count in (("added", update.added), ("stamped", update.stamped)):
        if count and written:
            out.line(say(lang, f"authoring.{phrase}", count=count), indent=2)
    for phrase, names in (("stale", coverage.stale), ("astray", coverage.astray)):
        if names:
            out.line((say(lang, f"authoring.{phrase}", names=_some(names)), "yellow"), indent=2, hang=2)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f", … (+{len(names) - _NAMED})" if names[_NAMED:] else "")
