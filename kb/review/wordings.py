"""Every passage of a game that can show a value, with where it belongs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from kb.model.game import Game, Wording
from kb.model.texts import terms_in


@dataclass(frozen=True)
class Words:
    """`counts` are the player counts at which they apply. Words outside a rule have no `rule`."""

    wording: Wording
    counts: tuple[int, ...]
    rule: str | None = None


def all_words(game: Game) -> Iterator[Words]:
    for rule in game.rules.values():
        yield from (Words(wording, rule.counts, rule.id) for wording in rule.wordings())
    others = [
        game.description,
        *game.teach,
        *(section.words for section in game.sections),
        *(term.definition for term in game.glossary.values()),
        *(entry.description for entry in game.entries.values()),
        *(variant.description for variant in game.variants),
    ]
    yield from (Words(wording, game.counts) for wording in dict.fromkeys(others) if wording)


def cost_of_figures(game: Game) -> int:
    """The steps that it takes to work out every placeholder and value, at every player count."""
    pieces = [piece for words in all_words(game) for piece in words.wording.base.pieces]
    pieces += [value.shown for value in game.values.values() if value.shown]
    return len(game.counts) * sum(term.cost for term in terms_in(pieces))
