"""A language's general vocabulary and a game's glossary, joined into what a `Reader` needs.

A language is a file, `languages/TAG.toml`, and one without a file still matches by word beginnings.
Lists are words with spaces between them, and a phrase has `_` between its words. Every key is optional:

- `letters`: signs that give the language away.
- `endings`, and the `depth` to which they pile up. `hardening` undoes what an ending does to a root's
  last letter, and `clitics` is a pattern for what follows an apostrophe and says nothing.
- `rewrites`: pairs of a pattern and the words to read for it, where punctuation carries meaning.
- `function`: words that carry little, unless a game makes one its own.
- `numbers` and `ordinals`, by position from 0.
- `counts` are patterns for a player count, with `#` for it. `some` are patterns that only look like one.
- `questions`: groups for what kind of answer is wanted.
- `synonyms`: groups of words. A group has the same name in every language, which is what lets an English
  word work in a Turkish question.
- `topics`: groups for what players ask and rulebooks often leave out.
- `deeds`, in English only: the groups that a rule is doubted for lacking, if the question has them.
"""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from kb.search.words import FOREIGN, FUNCTION, GENERAL, LONGEST_PHRASE, NUMBER, QUESTION, TOPIC, Reader, plain

_FOLDER = os.path.join(os.path.dirname(__file__), "languages")
LANGUAGES = sorted(name.removesuffix(".toml") for name in os.listdir(_FOLDER) if name.endswith(".toml"))
# Players of every language mix in its words.
SHARED = "en"

Groups = Mapping[str, Iterable[str]]
Senses = dict[str, str]


@cache
def language(lang: str) -> dict[str, Any]:
    """The file of a language, with a default for each key."""
    found: dict[str, Any] = {"letters": "", "endings": "", "function": "", "clitics": "", "depth": 1}
    found |= {key: [] for key in ("numbers", "ordinals", "counts", "some", "rewrites")}
    found |= {key: {} for key in ("hardening", "questions", "synonyms", "topics")}
    if (name := lang.split("-")[0]) in LANGUAGES:
        with open(os.path.join(_FOLDER, name + ".toml"), "rb") as file:
            found |= tomllib.load(file)
    return found


@cache
def _general_groups(lang: str) -> dict[str, list[str]]:
    source = language(lang)
    kinds = {QUESTION: "questions", GENERAL: "synonyms", TOPIC: "topics"}
    groups = {mark + name: words for mark, key in kinds.items() for name, words in source[key].items()}
    groups |= {f"{NUMBER}{at}": f"{at} {words}" for at, words in enumerate(source["numbers"])}
    groups |= {f"{NUMBER}{at}.": words for at, words in enumerate(source["ordinals"])}
    return {sense: words.split() for sense, words in groups.items()}


@cache
def general_words(lang: str) -> list[str]:
    """Every word that a language's file lists, function words first."""
    listed = " ".join(word for group in _general_groups(lang).values() for word in group)
    return list(dict.fromkeys(Reader(_grammar(lang)).spellings(f"{language(lang)['function']} {listed}")))


def make_lexicon(lang: str, own: Groups, borrowed: Groups, names: Iterable[str] = ()) -> dict[str, Any]:
    """`own` are a game's terms in this language, and `borrowed` in those that its players mix in.

    A term, and any of `names`, is never a function word.
    """
    taken = {plain(words) for words in [*names, *(words for group in own.values() for words in group)]}
    lexicon = _grammar(lang, frozenset(taken.intersection(language(lang)["function"].split())))
    layers = _word_layers(lexicon, own, borrowed)
    general_layers, general_phrases = _general_senses(lang, lexicon["function"])
    lexicon["senses"] = _stacked(map(_joined, layers, general_layers))
    lexicon["senses"] |= _joined(_phrases(lexicon, own, borrowed), general_phrases)
    return lexicon


def _grammar(lang: str, taken: frozenset[str] = frozenset()) -> dict[str, Any]:
    source = language(lang)
    return {
        **{key: source[key] for key in ("depth", "hardening", "clitics", "rewrites", "counts", "some")},
        "endings": " ".join(source["endings"].split()),
        "function": " ".join(sorted(set(source["function"].split()) - taken)),
        "senses": {},
    }


@cache
def _general_senses(lang: str, function: str) -> tuple[list[Senses], Senses]:
    """The same for nearly every game, so worked out once."""
    lexicon = _grammar(lang) | {"function": function}
    groups = _general_groups(lang), {} if lang.split("-")[0] == SHARED else _general_groups(SHARED)
    layers = _word_layers(lexicon, *groups)
    return layers, _phrases(lexicon | {"senses": _stacked(layers)}, *groups)


def _word_layers(lexicon: dict[str, Any], native: Groups, foreign: Groups) -> list[Senses]:
    """Senses by a word as it is listed, by what its other forms come down to, and by a foreign word."""
    reader = Reader(lexicon)
    own, others = (
        [(words[0], sense) for words, sense in _entries(reader, groups) if len(words) == 1]
        for groups in (native, foreign)
    )
    unwanted = reader.function.union(language(SHARED)["function"].split())
    return [
        _gathered((FUNCTION * (word in reader.function) + word, sense) for word, sense in own),
        _gathered((_root(reader, word), sense) for word, sense in own if word not in reader.function),
        _gathered(
            (FOREIGN + word, sense) for word, sense in others if word not in unwanted and len(word) > 1
        ),
    ]


def _phrases(lexicon: dict[str, Any], *groups: Groups) -> Senses:
    reader = Reader(lexicon)
    entries = (entry for group in groups for entry in _entries(reader, group) if len(entry[0]) > 1)
    return _gathered((" ".join(reader.look_up(word)[0] for word in words), sense) for words, sense in entries)


def _entries(reader: Reader, groups: Groups) -> list[tuple[list[str], str]]:
    listed = ((reader.spellings(words), sense) for sense, group in groups.items() for words in group)
    return [(words, sense) for words, sense in listed if 0 < len(words) <= LONGEST_PHRASE]


def _root(reader: Reader, word: str) -> str:
    """Where endings pile up, a word is listed as a root already, though an ending may take its last vowel."""
    if reader.depth > 1:
        return word[:-1] if len(word) > 4 and word[-1] in "aeiu" else word
    return reader.bare(word)


def _gathered(entries: Iterable[tuple[str, str]]) -> Senses:
    found: dict[str, dict[str, None]] = {}
    for key, sense in entries:
        found.setdefault(key, {})[sense] = None
    return {key: " ".join(senses) for key, senses in found.items()}


def _joined(few: Senses, many: Senses) -> Senses:
    return many | {key: f"{senses} {many.get(key, '')}".strip() for key, senses in few.items()}


def _stacked(layers: Iterable[Senses]) -> Senses:
    """The first layer that has a spelling says what it means."""
    return {key: senses for layer in reversed(list(layers)) for key, senses in layer.items()}
