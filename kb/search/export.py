"""One game's index in one language, as the JSON that site/assets/ranking.js opens."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import Any

from kb.base.text import fold
from kb.model.game import Game
from kb.prose.markup import text
from kb.prose.passages import Table
from kb.prose.renderer import Renderer


def stems(words: str) -> list[str]:
    return [word[:5] for word in re.findall(r"[^\W_]+", fold(words))]


def export_index(game: Game, lang: str) -> dict[str, Any]:
    """Its layout is private to the two rankers."""
    pages = [Renderer(game, lang).rule(name) for name in game.rules]
    counts = [
        Counter(stems(" ".join([p.title, text(*p.lead), *game.rules[p.id].asks.get(lang, ())])))
        for p in pages
    ]
    spread = Counter(stem for count in counts for stem in count)
    postings: dict[str, list[list[int]]] = {}
    for at, count in enumerate(counts):
        for stem, times in count.items():
            weight = math.log(1 + len(pages) / spread[stem]) * times / (times + 1.5)
            postings.setdefault(stem, []).append([at, round(100 * weight)])
    tables = [[t for words in p.lead for t in words.pieces if isinstance(t, Table)] for p in pages]
    return {
        "rules": [page.id for page in pages],
        "tables": [[[[row.low, row.high] for row in table.rows] for table in own] for own in tables],
        "postings": postings,
    }


def rank(index: dict[str, Any], question: str) -> list[tuple[str, float]]:
    totals: Counter[int] = Counter()
    for stem in dict.fromkeys(stems(question)):
        totals.update(dict(index["postings"].get(stem, ())))
    best = sorted(totals, key=lambda at: (-totals[at], at))[:5]
    return [(index["rules"][at], totals[at] / (totals[at] + 300)) for at in best]
