"""`ludex compile`: a validator that needs nothing else."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

from kb.backends.source import javascript_source, python_source
from kb.base.errors import InputError
from kb.base.files import read_bytes, write_whole
from kb.base.locale import say
from kb.cli import options
from kb.cli.printer import Printer


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game", "--with", "--rulesets")
    parser.add_argument("--to", required=True, choices=["python", "js"], help="the language to write")
    parser.add_argument("-o", "--output", metavar="FILE", help="a name in .mjs gives an ES module")
    parser.add_argument("--lang", metavar="TAG", help="keep the words of this language only")
    parser.add_argument("--force", action="store_true", help="replace a file that Ludex did not write")


def run(args: Namespace) -> int:
    game, path, lang = options.game(args), args.output, options.chosen_language(args)
    languages = [lang] if lang else None
    if args.to == "python":
        source = python_source(game, languages)
    else:
        source = javascript_source(game, languages, "module" if (path or "").endswith(".mjs") else "script")
    if path in (None, "-"):
        sys.stdout.buffer.write(source.encode())
        return 0
    old = read_bytes(path) if os.path.isfile(path) and not args.force else b""
    if old and b", made by Ludex " not in old.partition(b"\n")[0]:
        raise InputError("cli.not_generated", path=path)
    write_whole(path, source)
    Printer(sys.stderr).line(say(options.language(args), "cli.wrote", path=path), wrap=False)
    return 0
