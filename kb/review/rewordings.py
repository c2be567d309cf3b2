"""What house rules change in words. Only the paragraphs and table rows that differ are kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kb.base.locale import say
from kb.model.game import Game, Wording
from kb.prose.markup import text
from kb.prose.passages import Passage, RulePage
from kb.prose.renderer import Renderer
from kb.review.findings import Rewording


def rewordings(base: Game, game: Game, lang: str) -> Iterator[Rewording]:
    old, new = Renderer(base, lang), Renderer(game, lang)
    for name in {**game.rules, **base.rules}:
        before, after = (book.rule(name) if name in book.game.rules else None for book in (old, new))
        if before != after and (found := _rule(before, after, lang)):
            yield found
    for name, entry in base.entries.items():
        if entry.kind == "always" and entry.title and name not in game.entries:
            yield Rewording(name, entry.title.plain(lang), "", "", dropped=True)
    ours, theirs = _others(old), _others(new)
    for key in {**theirs, **ours}:
        passages = ours.get(key, ()), theirs.get(key, ())
        if passages[0] != passages[1] and any(texts := _differing(*(text(*side) for side in passages))):
            yield Rewording(None, key[1], *texts)


def _rule(before: RulePage | None, after: RulePage | None, lang: str) -> Rewording | None:
    """Its own words, or if those are as they were, its notes and FAQ entries."""
    page = after or before
    assert page
    for part in (_lead, _rest):
        texts = _differing(*(part(side, lang) if side else "" for side in (before, after)))
        if any(texts) or not (before and after):
            return Rewording(page.id, page.title, *texts, dropped=after is None)
    return None


def _lead(page: RulePage, lang: str) -> str:
    return text(*page.lead)


def _rest(page: RulePage, lang: str) -> str:
    notes = [f"{say(lang, f'book.{note.kind}')}: {text(note.words)}" for note in page.remarks]
    return "\n\n".join([page.title, *notes, *(f"{text(f.question)}\n{text(f.answer)}" for f in page.faqs)])


def _others(book: Renderer) -> dict[tuple[str, str], Sequence[Passage]]:
    """The words outside rules, by what they belong to and its title."""
    game, lang = book.game, book.lang
    found: dict[tuple[str, str], Sequence[Wording | None]] = {
        ("game", book.title): [game.description],
        ("teach", say(lang, "verify.teach")): game.teach,
    }
    own = {variant.id for variant in game.variants}
    for section in game.sections:
        if section.title and section.id not in own:
            found["section", section.title.plain(lang)] = [section.words]
    for name, term in game.glossary.items():
        found[name, f"{say(lang, 'book.glossary')}: {book.term(name).name}"] = [term.definition]
    return {key: [book.passage(words) for words in wordings if words] for key, wordings in found.items()}


def _differing(before: str, after: str) -> tuple[str, str]:
    old, new = before.split("\n"), after.split("\n")
    shared = {"", *set(old) & set(new)}
    return "\n".join(p for p in old if p not in shared), "\n".join(p for p in new if p not in shared)
