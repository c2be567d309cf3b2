"""Questions, as programs ask them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

from kb.base.library import Library
from kb.model.loading import load_named
from kb.prose.markup import text
from kb.prose.renderer import Renderer
from kb.search.export import export_index, rank

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Hit:
    game: str
    rule: str
    title: str
    text: str
    score: float


@dataclass(frozen=True)
class Answer:
    answered: bool
    lang: str
    results: list[Hit]


def ask(
    question: str,
    *,
    game: Path | None = None,
    lang: str | None = None,
    players: int | None = None,
    variants: Iterable[Path] = (),
    rulesets: Path | None = None,
) -> Answer:
    library, lang, hits = Library(rulesets), lang or "en", []
    for name in [os.fspath(game)] if game else library.folders:
        loaded = load_named(library, name, [os.fspath(variant) for variant in variants])
        for rule, score in rank(export_index(loaded, lang), question):
            page = Renderer(loaded, lang, players).rule(rule)
            hits.append(Hit(loaded.id, rule, page.title, text(*page.lead), score))
    hits = sorted(hits, key=lambda hit: -hit.score)[:5]
    return Answer(bool(hits) and hits[0].score >= 0.4, lang, hits)
