"""`ludex games`: what is installed. One game that does not compile leaves the others listed."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from kb.base.errors import LudexError
from kb.base.library import Library, game_file, game_id, variant_files
from kb.base.locale import say
from kb.cli import options
from kb.cli.printer import Printer
from kb.model.game import Game
from kb.model.loading import load
from kb.prose.figures import counts_in_words


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "--game", "--lang", "--rulesets", "--json")


def run(args: Namespace) -> int:
    lang, library, out = options.language(args), Library(args.rulesets), Printer()
    listed: list[dict[str, object]] = []
    broken = []
    for folder in [library.find(args.game)] if args.game else library.folders.values():
        try:
            game = load(game_file(folder))
        except LudexError:
            broken.append((game_id(folder), folder))
            continue
        titles = {}
        for name, path in variant_files(folder).items():
            try:
                used = load(game_file(folder), [path]).variants
                titles[name] = next(variant.title.plain(lang) for variant in used if variant.path == path)
            except LudexError:
                broken.append((name, path))
        if not args.json:
            _print(out, game, titles, lang, first=not listed)
        listed.append(
            {
                "id": game.id,
                "title": game.title.plain(lang),
                "players": [game.counts[0], game.counts[-1]] if game.counted else None,
                "languages": game.languages,
                "variants": [{"id": name, "title": title} for name, title in titles.items()],
            }
        )
    if args.json:
        out.json({"games": listed})
    for name, path in broken:
        Printer(sys.stderr).line(say(lang, "cli.broken_game", name=name, path=path), wrap=False)
    return 1 if broken else 0


def _print(out: Printer, game: Game, variants: dict[str, str], lang: str, first: bool) -> None:
    if not first:
        out.line()
    count = f" · {counts_in_words(game.counts, lang)}" if game.counted else ""
    out.line((game.id, "cyan"), "  ", (game.title.plain(lang), "bold"), count)
    out.line((say(lang, "cli.languages") + ": ", "dim"), ", ".join(game.languages), indent=2)
    if variants:
        out.line((say(lang, "cli.house_rules") + " (--with):", "dim"), indent=2)
        out.table(list(variants.items()), indent=4)
