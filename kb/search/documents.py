"""What is searched: each rule's words in one language, with every figure worked out, as plain text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from kb.base.locale import best_language
from kb.model.game import Game, Rule
from kb.prose.markup import text
from kb.prose.passages import RulePage, Table
from kb.prose.renderer import Renderer
from kb.search.words import TERM

# "Action D", "Deck B": a name made of a word and a letter, which may be a function word by itself.
_LETTERED = re.compile(r"\b[^\W\d_]{3,} [A-Z]\b(?!['’])")
# "7.5.2 " before a heading, or before each in a trail of them: it would match a question's own numbers.
_NUMBERING = re.compile(r"(?:^|(?<=› ))(?:\d+(?:\.\d+)+\.?|\d+[.)]|\d+(?= .* › )) ")


@dataclass(frozen=True)
class Document:
    """`faqs` have an id, a question and an answer. `only` is empty if the rule is for every player count."""

    id: str
    title: str
    text: str
    section: str
    heading: str
    notes: tuple[str, ...]
    faqs: tuple[tuple[str, str, str], ...]
    asks: tuple[str, ...]
    tables: tuple[Table, ...]
    only: tuple[int, ...]


@dataclass(frozen=True)
class Edition:
    """A game in one language. By sense, `terms` has each term's words, and `definitions` what it means."""

    game: str
    lang: str
    title: str
    documents: tuple[Document, ...]
    terms: dict[str, list[str]]
    definitions: dict[str, str]


def edition(game: Game, lang: str) -> Edition:
    """What has no translation is there in the base language, as it is shown."""
    book = Renderer(game, lang)
    headings = {section.id: section.title.plain(lang) for section in game.sections if section.title}
    documents = tuple(_document(rule, book.rule(rule.id), lang, headings) for rule in game.rules.values())
    pages = {TERM + name: book.term(name) for name in game.glossary}
    terms = {sense: [*page.forms, *page.synonyms] for sense, page in pages.items()}
    for document in documents:
        for name in _LETTERED.findall(document.title):
            terms.setdefault(f"{TERM}{name[-1]}.", []).append(name)
    definitions = {sense: text(page.definition) for sense, page in pages.items() if page.definition}
    return Edition(game.id, lang, book.title, documents, terms, definitions)


def lines_of(document: Document) -> list[str]:
    """The ways of asking for a rule: its title, its FAQ entries' questions, then its `ask` lines."""
    return [document.title, *(question for _, question, _ in document.faqs), *document.asks]


def tables_of(page: RulePage) -> tuple[Table, ...]:
    return tuple(piece for passage in page.lead for piece in passage.pieces if isinstance(piece, Table))


def _document(rule: Rule, page: RulePage, lang: str, headings: dict[str, str]) -> Document:
    asked_in = best_language(lang, rule.asks) or next(iter(rule.asks), "")
    return Document(
        id=page.id,
        title=_NUMBERING.sub("", page.title),
        text=text(*page.lead),
        section=page.section,
        heading=_NUMBERING.sub("", headings.get(page.section, "")),
        notes=tuple(text(remark.words) for remark in page.remarks if remark.kind != "added"),
        faqs=tuple((faq.id, text(faq.question), text(faq.answer)) for faq in page.faqs),
        asks=rule.asks.get(asked_in, ()),
        tables=tables_of(page),
        only=page.only,
    )
