"""`ludex score`: scores and ranks a sheet of players."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from kb.base import limits
from kb.base.errors import InputError
from kb.base.files import read_bytes, too_big, write_whole
from kb.base.folders import inside
from kb.base.locale import say
from kb.cli import options
from kb.cli.printer import Printer
from kb.cli.scores import Scores
from kb.cli.verdicts import heading
from kb.model.game import Game
from kb.model.loading import load
from kb.prose.cases import Narrator
from kb.prose.renderer import Renderer
from kb.sheets.choosing import choose_sheet
from kb.sheets.reader import Sheet, read_sheet
from kb.sheets.scoring import compare, score
from kb.sheets.template import template


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game", *options.READING)
    parser.add_argument(
        "sheet", metavar="SHEET.csv", nargs="?", help="a file, or - (default: the game's sample)"
    )
    parser.add_argument("--tally", metavar="NAME", help="which score sheet (default: final_score)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--template", action="store_true", help="write a blank sheet; with --lang, in words")
    mode.add_argument("--compare", action="store_true", help="score it with and without the house rules")


def run(args: Namespace) -> int:
    game = options.game(args)
    lang = options.language(args, game)
    book = Renderer(game, lang, args.players)
    if args.template:
        return _template(args, game, lang)
    if args.compare and not game.variants:
        raise InputError("referee.compare_what")
    sheet, out = _read(args, game, lang), Printer()
    comparison = compare(sheet, load(game.path), game, lang, args.players) if args.compare else None
    line = comparison.after if comparison else score(sheet, game, lang, args.players)
    if args.json and comparison:
        changed = comparison.winner_changes
        out.json({"before": _bare(comparison.before), "after": _bare(line), "winner_changes": changed})
    elif args.json:
        out.json(_bare(line))
    else:
        narrator = Narrator(game, lang)
        heading(out, book, narrator.title(sheet.entry.name))
        scores = Scores(out, narrator, sheet.entry)
        scores.sheet(line)
        if sheet.absent:
            out.line()
            out.line((say(lang, "referee.absent", names=", ".join(map(str, sheet.absent))), "dim"), hang=2)
        if comparison:
            scores.comparison(comparison)
    return 0


def _bare(line: dict[str, Any]) -> dict[str, Any]:
    """Without the reasons in words."""
    return {
        key: list(map(_bare, value)) if key in ("rows", "rounds") else value
        for key, value in line.items()
        if key != "reasons"
    }


def _read(args: Namespace, game: Game, lang: str) -> Sheet:
    path = args.sheet
    if path == "-":
        if len(data := sys.stdin.buffer.read(limits.SHEET_BYTES + 1)) > limits.SHEET_BYTES:
            raise too_big("stdin", limits.SHEET_BYTES)
        return read_sheet(data, "stdin", game, args.tally)
    if path is None:
        folder, usual = os.path.dirname(game.path) or ".", choose_sheet(game, args.tally)
        path = os.path.join(folder, "sample.csv")
        if not (os.path.isfile(path) and inside(path, folder)) or (
            args.tally and usual is not _default(game)
        ):
            raise InputError("referee.which_file", game=game.id)
        Printer(sys.stderr).line((say(lang, "referee.sample", game=game.id), "dim"))
    return read_sheet(read_bytes(path, limits.SHEET_BYTES), path, game, args.tally)


def _default(game: Game) -> object:
    try:
        return choose_sheet(game)
    except InputError:
        return None


def _template(args: Namespace, game: Game, lang: str) -> int:
    entry = choose_sheet(game, args.tally)
    blank = template(game, entry, args.players or game.counts[0], lang, labels=args.lang is not None)
    if args.sheet in (None, "-"):
        sys.stdout.buffer.write(blank)
    elif os.path.lexists(args.sheet):
        raise InputError("referee.exists", path=args.sheet)
    else:
        write_whole(args.sheet, blank)
        Printer(sys.stderr).line(say(lang, "cli.wrote", path=args.sheet), wrap=False)
    return 0
