"""One game's index in one language, as the JSON that site/assets/ranking.js opens."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from kb.model.game import Game
from kb.search.indexing import Indexer

# Each language's index draws on the others, so a game exported in all of them is read only once.
_indexer = lru_cache(maxsize=2)(Indexer)


def export_index(game: Game, lang: str) -> dict[str, Any]:
    """Its layout is private to the two rankers. It has no text to show: results are ids."""
    return _indexer(game).index(lang)
