"""A game in one language, standard or with one house rule, as the templates read it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kb.backends.validator import Validator
from kb.base.text import fold
from kb.model.game import QUICK_REFERENCE, Entry, Game, Variant
from kb.model.interpret import evaluate
from kb.prose.cases import Narrator
from kb.prose.passages import Passage, RulePage, SectionPage, TermPage
from kb.prose.related import related_rules
from kb.prose.renderer import Renderer
from kb.publish.assets import data_script
from kb.search.export import export_index


class Worked:
    """What is slow to work out about a game, and is best done for all languages at once."""

    def __init__(self, game: Game, languages: Iterable[str]) -> None:
        self.game = game
        self.validator = Validator(game)
        self.related = related_rules(game)
        self.indexes = {lang: data_script(export_index(game, lang)) for lang in languages}


@dataclass(frozen=True)
class Change:
    """A house rule added the rule if it has no `before`, and dropped it if it has no `after`."""

    before: RulePage | None
    after: RulePage | None


class Edition:
    """`id` is the house rule's, or "" for the `standard` game."""

    def __init__(self, name: str, worked: Worked, lang: str, standard: Edition | None = None) -> None:
        self.id = name
        self.game = game = worked.game
        self.standard = standard or self
        self.book = Renderer(game, lang)
        self.narrator = Narrator(game, lang, worked.validator)
        self.related = worked.related
        self.index_script = worked.indexes[lang]
        self.sections = self.book.book()
        self.rules = {rule.id: rule for section in self.sections for rule in section.rules}
        self.teach = self.book.teach()
        self.description = game.description and self.book.passage(game.description)

    # ---- The book

    def section(self, name: str) -> SectionPage | None:
        return next((section for section in self.sections if section.id == name), None)

    def anchor(self, section: SectionPage) -> str:
        """A section gives way to a rule with its id."""
        return f"_{section.id}" if section.id in self.rules else section.id

    @cached_property
    def terms(self) -> list[TermPage]:
        return sorted(map(self.book.term, self.game.glossary), key=lambda term: fold(term.name))

    @cached_property
    def quick_reference(self) -> list[SectionPage]:
        return [section for name in QUICK_REFERENCE if (section := self.section(name))]

    @cached_property
    def mistakes(self) -> list[tuple[RulePage, Passage]]:
        return [(rule, r.words) for rule in self.rules.values() for r in rule.remarks if r.kind == "mistake"]

    @staticmethod
    def passages(rule: RulePage) -> Iterator[Passage]:
        yield from rule.words
        yield from (remark.words for remark in rule.remarks)
        yield from (passage for faq in rule.faqs for passage in (faq.question, faq.answer))

    # ---- Logic

    def entries(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.game.entries.values() if entry.listed and entry.kind in kinds]

    def rounds(self) -> dict[str, dict[int, int]]:
        """How many rounds each sheet is filled in for, by player count. `final_score` comes first."""
        game, sheets = self.game, sorted(self.entries("sheet"), key=lambda sheet: sheet.name != "final_score")
        return {
            sheet.name: {
                n: evaluate(sheet.times, {game.players: n}) if sheet.times else 1 for n in game.counts
            }
            for sheet in sheets
        }

    # ---- The house rule

    @cached_property
    def variant(self) -> Variant | None:
        """The one that was chosen. Any others are those that it needs."""
        needed = {need for variant in self.game.variants for need in variant.needs}
        return next((variant for variant in self.game.variants if variant.id not in needed), None)

    @property
    def title(self) -> str:
        return self.variant.title.plain(self.book.lang) if self.variant else ""

    @cached_property
    def changes(self) -> Mapping[str, Change]:
        before = self.standard.rules
        changed = [name for name, rule in self.rules.items() if rule.changed_by or name not in before]
        dropped = [name for name in before if name not in self.rules]
        return {name: Change(before.get(name), self.rules.get(name)) for name in (*changed, *dropped)}

    @cached_property
    def dropped(self) -> Mapping[str | None, list[RulePage]]:
        """The rules that it drops, by their section if that is still there. Their links must still work."""
        sections = {section.id for section in self.sections}
        found: dict[str | None, list[RulePage]] = {}
        for rule in (change.before for change in self.changes.values() if change.before and not change.after):
            found.setdefault(rule.section if rule.section in sections else None, []).append(rule)
        return found

    def changed_by(self, rule: RulePage) -> str:
        return ", ".join(self.book.house_rules(rule.changed_by)) or self.title

    @staticmethod
    def reads_alike(before: RulePage, after: RulePage) -> bool:
        def pieces(passages: Iterable[Passage]) -> list[object]:
            return [passage.pieces for passage in passages]

        return (before.only, pieces(before.lead)) == (after.only, pieces(after.lead))
