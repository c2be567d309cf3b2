"""`ludex site build` and `ludex site serve`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING

from kb.base.locale import say, user_language
from kb.cli import options
from kb.cli.printer import Printer

if TYPE_CHECKING:
    from kb.publish.plan import Order

_NAMED_GAMES = 8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["build", "serve"], help="write the site, or preview it")
    options.add(parser, "--rulesets")
    for option, name, metavar, about in (
        ("--game", "games", "ID", "a game to publish; repeat it for several (default: all)"),
        ("--lang", "languages", "TAG", "a language to publish; repeat it for several (default: the games')"),
        ("--with", "variants", "FILE", "a house rule to offer besides the games' own; repeat it for several"),
    ):
        parser.add_argument(option, dest=name, metavar=metavar, action="append", default=[], help=about)
    parser.add_argument("--title", default="", help="the site's name (default: Ludex)")
    parser.add_argument("--url", default="", help="where the site will be; player aids get its QR code")
    build, serve = parser.add_argument_group("build"), parser.add_argument_group("serve")
    build.add_argument("-o", "--output", metavar="DIR", default="ludex-site", help="default: ludex-site")
    build.add_argument("--force", action="store_true", help="replace files that Ludex did not write")
    serve.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this computer only")
    serve.add_argument("--port", metavar="N", type=int, default=8000, help="default: 8000; 0 for any")


def run(args: Namespace) -> int:
    from kb.publish.plan import Order

    order = Order(
        args.rulesets, _listed(args.games), _listed(args.languages), args.variants, args.title, args.url
    )
    (_build if args.action == "build" else _serve)(order, args, user_language() or "en")
    return 0


def _listed(values: Iterable[str]) -> list[str]:
    """`--lang pt,tr` is `--lang pt --lang tr`."""
    return [item.strip() for value in values for item in value.split(",")]


def _build(order: Order, args: Namespace, lang: str) -> None:
    from kb.publish.build import build

    plan = order.plan()
    build(plan, args.output or ".", args.force)
    names = [box.id for box in plan.boxes]
    games = ", ".join(names[:_NAMED_GAMES]) + (", …" if len(names) > _NAMED_GAMES else "")
    done = say(lang, "publish.built", path=args.output, games=games, languages=", ".join(plan.languages))
    Printer(sys.stderr).line(done)


def _serve(order: Order, args: Namespace, lang: str) -> None:
    from kb.publish.serve import Preview

    log = Printer(sys.stderr)
    with Preview(order, args.host, args.port, lang) as preview:
        log.line(say(lang, "publish.serving", url=preview.url))
        for error in preview.builds():
            if error:
                log.error(error, lang)
            else:
                log.line((say(lang, "publish.rebuilt"), "green"))
