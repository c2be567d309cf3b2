"""What must be known of a game before its index is opened: its names, its languages and their words."""

from __future__ import annotations

import os
from collections import Counter
from typing import TypedDict

from kb.search.guessing import START, Shares
from kb.search.indexing import Indexer
from kb.search.lexicon import LANGUAGES, general_words, language

# How much of a language's text a listed word is taken to be.
_FUNCTION_SHARE, _LISTED_SHARE = 0.002, 0.0002


class Profile(TypedDict):
    """`names` are those that settle which game a question is about. The rest is by language."""

    id: str
    names: list[str]
    counts: tuple[int, int] | None
    languages: list[str]
    titles: dict[str, str]
    files: dict[str, str]
    # The titles of its rules and the names of its terms, to complete what is typed.
    rules: dict[str, list[str]]
    terms: dict[str, list[str]]
    words: dict[str, Shares]


def profile(indexer: Indexer) -> Profile:
    game = indexer.game
    books = {lang: indexer.reading(lang).book for lang in game.languages}
    return {
        "id": game.id,
        "names": sorted({name for lang in game.languages for name in indexer.reading(lang).whole_names}),
        "counts": (game.counts[0], game.counts[-1]) if game.counted else None,
        "languages": list(game.languages),
        "titles": {lang: book.title for lang, book in books.items()},
        "files": {lang: os.path.basename(game.title.of(lang).span.file) for lang in game.languages},
        "rules": {lang: [document.title for document in book.documents] for lang, book in books.items()},
        "terms": {lang: [words[0] for words in book.terms.values()] for lang, book in books.items()},
        "words": {lang: _shares(indexer.reading(lang).frequencies) for lang in game.languages},
    }


def general_profile() -> dict[str, tuple[str, Shares]]:
    """For each language with a file, the letters that give it away and the words that it lists."""
    found = {}
    for lang in LANGUAGES:
        shares = dict.fromkeys(general_words(lang), _LISTED_SHARE)
        shares |= dict.fromkeys(language(lang)["function"].split(), _FUNCTION_SHARE)
        found[lang] = language(lang)["letters"], _with_starts(shares)
    return found


def _shares(frequencies: Counter[str]) -> Shares:
    """A short book says little of how common a word is."""
    total = max(frequencies.total(), 2000)
    return _with_starts({word: times / total for word, times in frequencies.items()})


def _with_starts(shares: Shares) -> Shares:
    return shares | {word[:START] + "-": 1.0 for word in shares if len(word) >= START}
