"""The files that `ludex new` writes. Each verifies as it stands, and its comments show how to go on.

The templates hold the logic. Their words are phrases of the interface, `new_NAME` for each `$NAME`.
"""

from __future__ import annotations

import os
from collections.abc import Container, Iterator
from itertools import count
from string import Template

from kb.authoring.saving import checked_id, is_shipped, quoted, save, title_of
from kb.base.files import read_text
from kb.base.library import SUFFIX, game_file
from kb.base.locale import catalog, say
from kb.model.game import Figure, Game
from kb.model.terms import Const
from kb.model.types import Int

_TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")
_SHOWN = 200


def new_game(name: str, folder: str, lang: str, title: str = "", force: bool = False) -> str:
    """Writes `folder/ID/ID.rules`, and gives its path."""
    path = game_file(os.path.join(folder, checked_id(name)))
    save(path, _filled("game", name, title, lang), force=force)
    return path


def new_variant(
    name: str, game: Game, folder: str | None, lang: str, title: str = "", force: bool = False
) -> str:
    """Writes `folder/ID.rules`. With no folder it goes among the game's own, unless the game is shipped."""
    home = os.path.dirname(game.path)
    if folder is None:
        folder = "" if is_shipped(home) else os.path.join(home, "variants")
    path = os.path.join(folder, checked_id(name) + SUFFIX)
    rule = _unused(name, {*game.rules, *(section.id for section in game.sections)})
    value = _unused("take_backs", {*game.values, *game.entries})
    text = _filled("variant", name, title, lang, game=game.id, rule=rule, value=value)
    save(path, text + "".join(f"{line}\n" for line in _changes(game, lang)), force=force)
    return path


def _filled(template: str, name: str, title: str, lang: str, **details: str) -> str:
    phrases = [key for key in catalog(lang, "authoring") if key.startswith("new_")]
    words = {key.removeprefix("new_"): say(lang, f"authoring.{key}", **details) for key in phrases}
    source = Template(read_text(os.path.join(_TEMPLATES, f"{template}.template")))
    return source.substitute(
        words | details, id=name, title=quoted(title.strip() or title_of(name)), lang=lang
    )


def _unused(name: str, taken: Container[str]) -> str:
    return next(free for n in count(1) if (free := name if n == 1 else f"{name}_{n}") not in taken)


def _changes(game: Game, lang: str) -> Iterator[str]:
    """The other things that a house rule can do, as comments that name this game's own rules and values."""
    numbers = {
        name: value.shown.term.value
        for name, value in game.values.items()
        if isinstance(value.shown, Figure)
        and isinstance(value.shown.term, Const)
        and isinstance(value.shown.term.type, Int)
    }
    if numbers:
        yield from ("", f"# {say(lang, 'authoring.new_about_set')}")
        yield from (f"# set {name} = {number}" for name, number in list(numbers.items())[:_SHOWN])
    logical = {clause.rule for entry in game.entries.values() for clause in entry.clauses}
    for rule in sorted(game.rules.values(), key=lambda rule: rule.id in logical)[:1]:
        words = f"#   > {say(lang, 'authoring.new_your_words')}"
        yield from ("", f"# {say(lang, 'authoring.new_about_extend')}", f"# extend rule {rule.id}", words)
        yield from ("", f"# {say(lang, 'authoring.new_about_replace')}")
        yield from (f"# replace rule {rule.id} {quoted(rule.title.plain(lang))}", words)
        yield from ("", f"# {say(lang, 'authoring.new_about_drop')}", f"# drop {rule.id}")
