"""A witness and its results in a player's words, and as a command that can be pasted."""

from __future__ import annotations

import os

from kb.base.library import Library, game_file, is_game, variant_files
from kb.base.locale import say
from kb.prose.cases import Narrator, check_command
from kb.review.findings import Difference, Json, Review, Witness


def position(narrator: Narrator, witness: Witness) -> str:
    """What is not mentioned is at its default."""
    given = "; ".join(narrator.given(witness.name, witness.input))
    title = narrator.title(witness.name)
    return f"{title} — {given}" if given else title


def results(difference: Difference, before: Narrator, after: Narrator) -> tuple[str, str]:
    """Before and after. A sheet's ranks are said only where its totals do not tell the story."""
    name, old, new = difference.witness.name, difference.without or difference.before, difference.after
    if difference.shown:
        return difference.shown
    if "error" in old and "rule" not in old:
        return say(after.lang, "verify.no_such_case"), _result(after, name, new, False)
    ours, theirs = ([row["value"] for row in line.get("rows", ())] for line in (old, new))
    ranked = bool(ours) and ours == theirs
    return _result(before, name, old, ranked), _result(after, name, new, ranked)


def _result(narrator: Narrator, name: str, line: Json, ranked: bool) -> str:
    lang = narrator.lang
    if "error" in line:
        return str(line["error"]) if "rule" in line else say(lang, "verify.refused", why=line["error"])
    said = narrator.outcome(name, line)
    ranks = [row["rank"] for row in line.get("rows", ())]
    if ranked and None not in ranks and not any(row["open"] for row in line["rows"]):
        return say(lang, "verify.ranks", result=said, ranks=", ".join(map(str, ranks)))
    return said


def command(library: Library, review: Review, witness: Witness) -> str | None:
    """By ids where those lead to the same files. A game outside a folder of its own has no command."""
    path = review.target.path
    folder = os.path.dirname(path) or "."
    if review.game is None or not is_game(folder) or not os.path.samefile(path, game_file(folder)):
        return None
    installed = library.folders.get(review.game.id)
    game = review.game.id if installed and os.path.samefile(installed, folder) else _as_path(folder)
    own = {os.path.realpath(file): name for name, file in variant_files(folder).items()}
    variants = [own.get(os.path.realpath(file)) or _as_path(file) for file in review.target.variants]
    return check_command(game, witness.name, witness.input, variants)


def _as_path(path: str) -> str:
    """So that it is taken neither for an id nor for an option."""
    plain = (os.sep in path or "." in path) and not path.startswith("-")
    return path if plain else os.path.join(".", path)
