"""Which language a question is in, by how common its words are in each. It opens no index."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from math import log

from kb.search.words import plain, split

# How much of a text each word is. A word's first `START` letters and a hyphen are there too.
Shares = dict[str, float]
START = 4

_LIKE_A_WORD, _UNHEARD_OF = 2e-5, 1e-6
# An English word is this much rarer in a question in another language, and never more than a common word.
_MIXED_IN, _COMMON = 0.03, 0.003
_TELLING_LETTER = 5.0


def likelihoods(
    question: str, general: Mapping[str, tuple[str, Shares]], books: Sequence[Mapping[str, Shares]]
) -> dict[str, float]:
    """For each language that a book or Ludex knows, the log of how likely the question is in it."""
    words = [word for word in split(plain(question)) if not word.isdecimal()]
    signs = set(unicodedata.normalize("NFC", question).replace("İ", "ı").lower())
    own = dict.fromkeys(lang for book in books for lang in book)
    shares, found = {}, {}
    for lang in [*own, *(lang for lang in general if lang not in {tag.split("-")[0] for tag in own})]:
        letters, listed = general.get(lang.split("-")[0], ("", {}))
        lists = [book[lang] for book in books if lang in book]
        shares[lang] = [_share(word, listed, lists) for word in words]
        found[lang] = _TELLING_LETTER * bool(signs.intersection(letters))
    for at in range(len(words)):
        each = {lang: own_shares[at] for lang, own_shares in shares.items()}
        if min(each.values()) > _LIKE_A_WORD:  # every language has it, as with a name
            continue
        for lang, share in each.items():
            found[lang] += log(max(share, min(each.get("en", 0), _COMMON) * _MIXED_IN))
    return found


def _share(word: str, listed: Shares, books: list[Shares]) -> float:
    if share := listed.get(word, 0) + max((book.get(word, 0) for book in books), default=0):
        return share
    start = word[:START] + "-"
    return _LIKE_A_WORD if any(start in known for known in (listed, *books)) else _UNHEARD_OF
