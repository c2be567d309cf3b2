"""`ludex check`: a verdict, a tally or a value; or the list of them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from kb.backends.validator import FieldError
from kb.base.errors import InputError, LudexError, UnknownNameError
from kb.base.locale import say
from kb.cli import options
from kb.cli.printer import Printer
from kb.cli.verdicts import Verdicts, heading
from kb.model.game import Entry, Field, Game
from kb.model.types import encode
from kb.prose.cases import Narrator, as_typed, type_as_written
from kb.prose.renderer import Renderer
from kb.sheets.settings import read_settings


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "A dot goes inside a field (gems.red=3), a list is fame=3,4, and any value may be JSON."
    options.add(parser, "game", *options.READING)
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="a check, tally or value (default: list them)"
    )
    parser.add_argument("fields", metavar="field=value", nargs="*", default=[], help="the case")


def run(args: Namespace) -> int:
    game = options.game(args)
    lang, out = options.language(args, game), Printer()
    book, narrator = Renderer(game, lang, args.players), Narrator(game, lang)
    if args.name is None:
        return _list(out, book, narrator, args.json)
    entry = _entry(game, args.name)
    given = read_settings(game, entry, args.fields)
    if args.players is not None and given.setdefault("players", args.players) != args.players:
        raise InputError("input.twice", name="players")
    try:
        line = narrator.validator.evaluate(entry.name, given, lang, explain=True)
    except FieldError as fault:
        if entry.player and not given.keys() & {"sheet", "others"}:
            raise LudexError(f"{fault}\n{say(lang, 'referee.rivals', game=game.id)}") from None
        raise
    if args.json:
        out.json(line)
    else:
        heading(out, book, narrator.title(entry.name))
        Verdicts(out, narrator, entry).result(line, given.get("players"))
    unanswered = entry.kind == "value" and line["open"]
    return 1 if unanswered or line.get("ok", True) is not True else 0


def _entry(game: Game, name: str) -> Entry:
    if entry := game.entries.get(name) or game.entries.get(name.lower().replace("-", "_")):
        return entry
    listed = [entry.name for entry in game.entries.values() if entry.listed]
    error = UnknownNameError("input.entry", name, game.entries)
    raise error if error.nearest else UnknownNameError("input.entry", name, listed)


def _list(out: Printer, book: Renderer, narrator: Narrator, as_json: bool) -> int:
    game, count = book.game, book.players or book.game.counts[-1]
    listed = []
    for entry in (entry for entry in game.entries.values() if entry.listed):
        fields = _fields([*game.records.get(entry.record or "", ()), *entry.fields], count, narrator)
        listed.append(
            {"name": entry.name, "kind": entry.kind, "title": narrator.title(entry.name), "fields": fields}
        )
    if as_json:
        out.json({"game": game.id, "entries": listed})
        return 0
    heading(out, book, say(book.lang, "referee.entries" if listed else "referee.no_entries"))
    for item in listed:
        _describe(out, item)
    return 0


def _fields(fields: Sequence[Field], count: int, narrator: Narrator) -> list[dict[str, Any]]:
    return [
        {
            "name": field.name,
            "label": narrator.label(field),
            "type": type_as_written(field.types[count]),
            **({"default": encode(field.defaults[count], field.types[count])} if field.defaults else {}),
        }
        for field in fields
    ]


def _describe(out: Printer, entry: dict[str, Any]) -> None:
    out.line()
    out.line((entry["name"], "cyan"), "  ", (entry["title"], "bold"), hang=2)
    rows = []
    for field in entry["fields"]:
        default = f" (= {_briefly(field['default'])})" if "default" in field else ""
        rows.append([field["name"], f"{field['label']}: {field['type']}{default}"])
    out.table(rows, indent=2)


def _briefly(default: Any) -> str:
    """One figure stands for a `per` value that has it throughout."""
    parts = {as_typed(part) for part in default.values()} if isinstance(default, dict) else set()
    return parts.pop() if len(parts) == 1 else as_typed(default)
