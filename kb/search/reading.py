"""One language's edition of a game, read into tokens. An index draws on the readings of every language."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from kb.search.documents import Document, Edition, lines_of
from kb.search.lexicon import make_lexicon
from kb.search.words import FUNCTION, PAIR, START, TERM, Reader

# How far a long part is marked down against a short one, from 0 to 1.
_LENGTH = 0.7
# A word of the title that this many rules use is a word of the game, not its name.
_IN_USE = 3

# For each rule, how often it has each token.
Counts = list[dict[str, float]]


class Reading:
    """`mixed_in` are the editions whose terms a player may use in this language."""

    def __init__(self, book: Edition, mixed_in: Iterable[Edition]) -> None:
        self.book = book
        borrowed: dict[str, list[str]] = defaultdict(list)
        for other in mixed_in:
            for sense, spellings in other.terms.items():
                borrowed[sense] += spellings
        self.lexicon = make_lexicon(book.lang, book.terms, borrowed, (d.title for d in book.documents))
        self.reader = Reader(self.lexicon)
        self._texts = [_own_parts(document) for document in book.documents]

    def keys(self, line: str) -> list[str]:
        """The chief token of each word of a line, read as a question would be."""
        words = self.reader.read(self.reader.without(self.names, line))
        return list(dict.fromkeys(word.key for word in words))

    @cached_property
    def lines(self) -> list[list[list[str]]]:
        """For each rule, the keys of each way of asking for it."""
        return [list(map(self.keys, lines_of(document))) for document in self.book.documents]

    @cached_property
    def parts(self) -> dict[str, Counts]:
        documents = self.book.documents
        found = {part: self._counted(own[part] for own in self._texts) for part in _OWN_PARTS}
        found["heading"] = self._counted([document.heading] for document in documents)
        defined = ([self.book.definitions.get(token, "") for token in title] for title in found["title"])
        found["definitions"] = list(map(_meanings, self._counted(defined)))
        said = [_meanings(title | text) for title, text in zip(found["title"], found["text"], strict=True)]
        found["neighbours"] = [_summed(said[at] for at in near) for near in _neighbours(documents)]
        return found

    def _counted(self, texts_by_rule: Iterable[list[str]]) -> Counts:
        """Tokens, marked down where a rule has more words in this part than is usual."""
        counts, lengths = [], []
        for texts in texts_by_rule:
            words = [word for text in texts if text for word in self.reader.read(self.reader.spellings(text))]
            counts.append(_summed(tokens for word in words for tokens in (word.meanings, word.hints)))
            lengths.append(len(words))
        usual = sum(lengths) / (sum(map(bool, lengths)) or 1)
        return [
            {token: times / (1 - _LENGTH + _LENGTH * length / usual) for token, times in own.items()}
            for own, length in zip(counts, lengths, strict=True)
        ]

    @cached_property
    def frequencies(self) -> Counter[str]:
        """How often the book has each spelling."""
        book = self.book
        texts = [text for own in self._texts for part in own.values() for text in part]
        texts += [book.title, *dict.fromkeys(d.heading for d in book.documents), *book.definitions.values()]
        texts += [words for group in book.terms.values() for words in group]
        return Counter(word for text in texts for word in self.reader.spellings(text) if not word.isdecimal())

    @cached_property
    def whole_names(self) -> list[str]:
        """The game's title and id, unless one is an everyday word, as "Go" is."""
        names = [self.reader.spellings(name) for name in (self.book.title, self.book.game)]
        return [" ".join(name) for name in names if name[1:] or (name and self._is_unusual(name[0]))]

    @cached_property
    def names(self) -> list[str]:
        """What a question may call the game without saying anything of the rule, longest first."""
        texts = [set(self.reader.spellings(document.text)) for document in self.book.documents]
        names = {name for name in self.whole_names if " " in name}
        for word in filter(self._is_unusual, " ".join(self.whole_names).split()):
            if not self.reader.look_up(word)[1] and sum(word in text for text in texts) < _IN_USE:
                names.add(word)
        return sorted(names, key=lambda name: (-len(name), name))

    def _is_unusual(self, word: str) -> bool:
        stem, senses = self.reader.look_up(word)
        everyday = stem[0] == FUNCTION or any(sense[0] != TERM for sense in senses)
        return len(word) > 2 and word.isalpha() and not everyday


_OWN_PARTS = ("title", "text", "notes", "questions", "answers", "asks")


def _own_parts(document: Document) -> dict[str, list[str]]:
    questions, answers = ([faq[part] for faq in document.faqs] for part in (1, 2))
    texts = [[document.title], [document.text], list(document.notes), questions, answers, list(document.asks)]
    return dict(zip(_OWN_PARTS, texts, strict=True))


def _neighbours(documents: tuple[Document, ...]) -> Iterator[list[int]]:
    for at, document in enumerate(documents):
        beside = (near for near in (at - 1, at + 1) if 0 <= near < len(documents))
        yield [near for near in beside if documents[near].section == document.section]


def _summed(many: Iterable[dict[str, float]]) -> dict[str, float]:
    total: dict[str, float] = {}
    for counts in many:
        for token, times in counts.items():
            total[token] = total.get(token, 0) + times
    return total


def _meanings(counts: dict[str, float]) -> dict[str, float]:
    return {token: times for token, times in counts.items() if token[0] not in (START, PAIR, FUNCTION)}
