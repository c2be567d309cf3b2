"""One game's book, in one language and for one player count or for all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kb.backends.runtime.wording import language_in
from kb.backends.wording import Phrasebook
from kb.base.errors import InputError, UnknownNameError
from kb.model.game import Game, Link, Section, Shown, Wording
from kb.prose.figures import Figures
from kb.prose.passages import (
    Amount,
    Mention,
    Passage,
    Piece,
    Question,
    Remark,
    RulePage,
    SectionPage,
    Table,
    TermPage,
)


class Renderer:
    """A game with no `players` line reads the same at every count."""

    def __init__(self, game: Game, lang: str, players: int | None = None) -> None:
        if players is not None and game.counted and players not in game.counts:
            low, high = game.counts[0], game.counts[-1]
            raise InputError(
                "library.players", game=game.title.plain(lang), low=low, high=high, players=players
            )
        self.game = game
        self.lang = lang
        self.players = players if game.counted else None
        self.title = game.title.plain(lang)
        self._phrasebook = Phrasebook(game)
        self._figures = Figures(game, self._phrasebook)

    def passage(self, wording: Wording, counts: Sequence[int] = ()) -> Passage:
        """`counts` are those at which the words apply. One with no translation falls back whole."""
        counts = counts or self.game.counts
        if self.players is not None and self.players in counts:
            counts = [self.players]
        text = wording.of(self.lang)
        pieces = tuple(self._piece(piece, counts, text.lang) for piece in text.pieces)
        return Passage(text.lang, pieces, text.stale, wording.variant)

    def _piece(self, piece: str | Shown | Link, counts: Sequence[int], lang: str) -> Piece:
        if not isinstance(piece, Link):
            return next(self._inline([piece], counts, lang))
        if piece.label is None:
            return Mention(piece.kind, piece.target, (self._phrasebook.name(piece.target, lang),))
        return Mention(piece.kind, piece.target, tuple(self._inline(piece.label, counts, lang)))

    def _inline(
        self, pieces: Iterable[str | Shown], counts: Sequence[int], lang: str
    ) -> Iterator[str | Amount | Table]:
        return (p if isinstance(p, str) else self._figures.render(p, counts, lang) for p in pieces)

    @cached_property
    def _sections(self) -> dict[str, str]:
        return {rule: section.id for section in self.game.sections for rule in section.rules}

    def rule(self, name: str) -> RulePage:
        """A rule by its id, or by that of one of its FAQ entries."""
        game, lang = self.game, self.lang
        rule = game.rules.get(name) or next(
            (rule for rule in game.rules.values() if any(faq.id == name for faq in rule.faqs)), None
        )
        if rule is None:
            known = [*game.rules, *(section.id for section in game.sections if section.id)]
            raise UnknownNameError("library.rule", name, known, game=self.title)

        def said(wording: Wording) -> Passage:
            return self.passage(wording, rule.counts)

        lead = [*rule.words, *(note.words for note in rule.notes if note.kind == "open"), rule.title][0]
        return RulePage(
            id=rule.id,
            title=rule.title.plain(lang),
            section=self._sections[rule.id],
            words=tuple(map(said, rule.words)),
            remarks=tuple(Remark(note.kind, said(note.words)) for note in rule.notes),
            faqs=tuple(Question(faq.id, said(faq.question), said(faq.answer)) for faq in rule.faqs),
            sources=tuple(
                game.sources[source].plain(lang) + (f", {place}" if place else "")
                for source, place in rule.citations
            ),
            only=() if rule.counts == game.counts else rule.counts,
            applies=self.players in rule.counts if self.players else bool(rule.counts),
            variant=rule.variant,
            changed_by=rule.changed_by,
            lang=lead.of(lang).lang,
        )

    def section(self, section: Section) -> SectionPage:
        """With the rules that apply."""
        return SectionPage(
            section.id,
            section.title.plain(self.lang) if section.title else "",
            self.passage(section.words) if section.words else None,
            tuple(page for page in map(self.rule, section.rules) if page.applies),
        )

    def book(self) -> tuple[SectionPage, ...]:
        pages = map(self.section, self.game.sections)
        return tuple(page for page in pages if page.rules or page.words)

    def teach(self) -> tuple[Passage, ...]:
        return tuple(map(self.passage, self.game.teach))

    def term(self, name: str) -> TermPage:
        word = self.game.glossary[name]
        lang = language_in(word.forms, self.lang)
        return TermPage(
            name,
            self._phrasebook.name(name, lang),
            tuple(form for _, form in word.forms[lang]),
            word.synonyms.get(lang, ()),
            self.passage(word.definition) if word.definition else None,
        )

    def house_rules(self, ids: Iterable[str]) -> list[str]:
        """Their titles."""
        return [variant.title.plain(self.lang) for variant in self.game.variants if variant.id in ids]
