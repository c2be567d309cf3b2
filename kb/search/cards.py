"""Each rule as an answer shows it, rendered ahead, so that answering imports no compiler and no Markdown."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from kb.backends.validator import Validator
from kb.base.locale import best_language
from kb.model.game import Entry, Field, Game, Rule
from kb.model.terms import Op, Term
from kb.model.types import Bool, Choice, Int, List, Type, encode
from kb.prose.cases import Narrator, settings
from kb.prose.figures import counts_in_words
from kb.prose.markup import text
from kb.prose.passages import RulePage
from kb.prose.related import related_rules
from kb.prose.renderer import Renderer
from kb.search.documents import Edition, lines_of, tables_of
from kb.search.replies import Card, Check

# One for all of a game's languages.
_validator = lru_cache(maxsize=1)(Validator)


def packed_cards(game: Game, book: Edition) -> list[bytes]:
    """For each rule, its card for no count (0) and for each count at which it reads differently.

    They are packed one by one, since an answer unpacks only five.
    """
    lang, related, narrator = book.lang, related_rules(game), Narrator(game, book.lang, _validator(game))
    books = {count: Renderer(game, lang, count or None) for count in (0, *game.counts)}
    packed = []
    for document in book.documents:
        rule = game.rules[document.id]
        shared: dict[str, Any] = {
            "related": [(name, game.rules[name].title.plain(lang)) for name in related[rule.id]],
            "lines": lines_of(document),
            "check": _check(rule, narrator),
        }
        pages = {count: renderer.rule(rule.id) for count, renderer in books.items()}
        cards = {
            count: tuple(_card(page, books[count], shared))
            for count, page in pages.items()
            if not count or page != pages[0]
        }
        packed.append(marshal.dumps(cards))
    return packed


def _card(page: RulePage, book: Renderer, shared: dict[str, Any]) -> Card:
    lead = page.lead
    foreign = [passage.lang for passage in lead if not best_language(book.lang, [passage.lang])]
    return Card(
        id=page.id,
        title=page.title,
        text=text(*lead),
        tables=[[(r.low, r.high, f"{r.key}: {r.amount.text}") for r in t.rows] for t in tables_of(page)],
        faqs={faq.id: (text(faq.question), text(faq.answer)) for faq in page.faqs},
        notes=[(n.kind, text(n.words)) for n in page.remarks if n.words not in lead],
        sources=list(page.sources),
        only=counts_in_words(page.only, book.lang) if page.only else "",
        house_rules=dict(zip(_in_order(page, book.game), book.house_rules(page.changed_by), strict=True)),
        silent=not page.words and bool(lead),
        untranslated=foreign[0] if foreign else "",
        stale=any(passage.stale for passage in lead),
        **shared,
    )


def _in_order(page: RulePage, game: Game) -> list[str]:
    return [variant.id for variant in game.variants if variant.id in page.changed_by]


def _check(rule: Rule, narrator: Narrator) -> Check | None:
    game = narrator.game
    entries = [game.entries[name] for name in rule.entries if game.entries[name].listed]
    if not entries:
        return None
    shown = {example.entry for example in rule.examples}
    entry = min(entries, key=lambda entry: (entry.kind != "check", entry.name not in shown))
    fields = _fields_read(game, entry, rule.id)
    blank = {field.name: _default(field, game.counts[0]) for field in fields}
    if "error" in narrator.validator.line(entry.name, _as_input(entry, blank)):
        # No case can be made up, so the command lists the fields to give.
        return {"name": [], "blank": [], "example": [], "number": None}
    worked = narrator.examples(rule.id) if entry.name in shown and not entry.player else []
    example = next((example.input for example in worked if example.entry == entry.name), {})
    numbers = [field for field in fields if isinstance(field.var.type, Int)]
    return {
        "name": [entry.name],
        "blank": list(settings(blank)),
        "example": list(settings(example)),
        "number": (numbers[0].name, _bounds(numbers[0])) if len(numbers) == 1 else None,
    }


def _default(field: Field, count: int) -> Any:
    kind = field.types[count]
    return encode(field.defaults[count], kind) if field.defaults else _least(kind)


def _as_input(entry: Entry, given: dict[str, Any]) -> dict[str, Any]:
    """On a score sheet, a field that is not the table's is the player's."""
    shared = {field.name: given[field.name] for field in entry.fields if field.name in given}
    own = {name: value for name, value in given.items() if name not in shared}
    return {**shared, "player": own} if entry.player else shared


def _bounds(field: Field) -> dict[int, tuple[int, int]]:
    return {count: (kind.low, kind.high) for count, kind in field.types.items() if isinstance(kind, Int)}


def _fields_read(game: Game, entry: Entry, rule: str) -> list[Field]:
    """The fields that this rule looks at, and those that must be given."""
    terms = [term for c in entry.clauses if c.rule == rule for term in (c.term, c.when) if term is not None]
    variables = {variable for term in terms for variable in term.free}
    members = {term.field for term in _parts(terms) if isinstance(term, Op)}
    own = [field for field in entry.fields if field.var in variables or field.defaults is None]
    record = game.records.get(entry.record or "", ())
    return [field for field in record if field.name in members or field.defaults is None] + own


def _parts(terms: list[Term]) -> Iterator[Term]:
    seen: set[Term] = set()
    pending = list(terms)
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            pending += term.parts
            yield term


def _least(kind: Type) -> Any:
    match kind:
        case Int(low, high):
            return max(low, min(0, high))
        case Bool():
            return False
        case Choice(_, options):
            return options[0]
        case List(item, shortest):
            return [_least(item)] * shortest
    return {}
