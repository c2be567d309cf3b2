"""Which rules to read next. Only what few rules share is followed, so the work grows linearly."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from kb.model.game import Game, Link, Rule

MOST = 3
_COMMON = 12
_WEIGHTS = {"value": 3.0, "entry": 2.0, "term": 1.5}
_LINK, _BACKLINK, _NEIGHBOUR = 3.0, 1.5, 0.3


def related_rules(game: Game) -> dict[str, tuple[str, ...]]:
    """For each rule, up to three others, closest first. They are the same in every language."""
    scores: dict[str, dict[str, float]] = {rule: defaultdict(float) for rule in game.rules}
    sharers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for rule in game.rules.values():
        for kind, name in sorted(set(_features(rule))):
            if kind != "rule":
                sharers[kind, name].append(rule.id)
            elif name in scores:
                scores[rule.id][name] += _LINK
                scores[name][rule.id] += _BACKLINK
    for (kind, _), rules in sharers.items():
        for one in rules if len(rules) <= _COMMON else ():
            for other in rules:
                scores[one][other] += _WEIGHTS.get(kind, 0) / len(rules)
    for section in game.sections:
        for one, other in zip(section.rules, section.rules[1:], strict=False):
            scores[one][other] += _NEIGHBOUR
            scores[other][one] += _NEIGHBOUR
    return {
        rule: tuple(sorted((o for o in near if o != rule), key=lambda other: -near[other])[:MOST])
        for rule, near in scores.items()
    }


def _features(rule: Rule) -> Iterator[tuple[str, str]]:
    yield from (("entry", name) for name in rule.entries)
    for wording in rule.wordings():
        yield from (("value", name) for name in wording.uses)
        yield from ((piece.kind, piece.target) for piece in wording.base.pieces if isinstance(piece, Link))
