"""Rules and sections on the terminal and as JSON, for `show`, `setup` and `teach`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from kb.base.locale import best_language, say
from kb.cli import options
from kb.cli.printer import Part, Printer
from kb.prose.cases import Narrator
from kb.prose.figures import counts_in_words
from kb.prose.markup import rule_text, text
from kb.prose.passages import Passage, RulePage, SectionPage
from kb.prose.renderer import Renderer


class Pages:
    def __init__(self, args: Namespace) -> None:
        self.game = game = options.game(args)
        self.lang = options.language(args, game)
        self.book = Renderer(game, self.lang, args.players)
        self.out = Printer()
        self._narrator = Narrator(game, self.lang)
        self._served = best_language(self.lang, game.languages)
        if args.lang and not self._served:
            Printer(sys.stderr).line(say(self.lang, "book.untranslated", lang=game.languages[0]))

    def as_json(self, rules: Iterable[RulePage]) -> None:
        self.out.json({"game": self.game.id, "rules": [self._rule_json(rule) for rule in rules]})

    @staticmethod
    def _rule_json(rule: RulePage) -> dict[str, Any]:
        return {
            "id": rule.id,
            "title": rule.title,
            "text": rule_text(rule),
            "lang": rule.lang,
            "stale": any(passage.stale for passage in rule.lead),
            "section": rule.section,
            "notes": [{"kind": remark.kind, "text": text(remark.words)} for remark in rule.remarks],
            "faq": [{"id": f.id, "question": text(f.question), "answer": text(f.answer)} for f in rule.faqs],
            "sources": rule.sources,
            "changed_by": rule.changed_by,
        }

    def heading(self) -> None:
        """The game, with the count and the house rules that its figures are for."""
        count = [counts_in_words([self.book.players], self.lang)] if self.book.players else []
        self.out.line((" · ".join([self.book.title, *count]), "bold"))
        self._house_rules([variant.id for variant in self.game.variants], 0)

    def section(self, section: SectionPage, whole: bool = True) -> None:
        if section.title:
            self.out.line()
            self.out.line((f"== {section.title} ==", "cyan"))
        if section.words:
            self.out.line()
            self.out.text(text(section.words))
        for rule in section.rules:
            self.out.line()
            self.rule(rule, whole)

    def rule(self, rule: RulePage, whole: bool = True) -> None:
        """A rule that is not `whole` has no FAQ entries or examples, nor says where added facts are from."""
        out, lang = self.out, self.lang
        out.line((rule.title, "bold"), (f"  [{rule.id}]", "dim"))
        self._house_rules(rule.changed_by, 2)
        if rule.only and not (self.book.players and rule.applies):
            out.line((say(lang, "book.only", players=counts_in_words(rule.only, lang)), "yellow"), indent=2)
        if rule.words:
            out.text(text(*rule.words), 2)
        self.translation_marks(rule.lead, 2)
        for remark in rule.remarks:
            if whole or remark.kind != "added":
                self.note(remark.kind, text(remark.words), "dim" if remark.kind == "added" else "yellow")
        for faq in rule.faqs if whole else ():
            out.line((text(faq.question), "cyan"), indent=2)
            out.text(text(faq.answer), 4)
        for example in self._narrator.examples(rule.id) if whole else ():
            self.note("example", f"{'; '.join(example.given) or example.title} → {example.outcome}", "dim")

    def note(self, kind: str, words: Part, style: str = "dim") -> None:
        self.out.line((say(self.lang, f"book.{kind}") + ": ", style), words, indent=2, hang=2)

    def translation_marks(self, passages: Sequence[Passage], indent: int) -> None:
        others = [p.lang for p in passages if self._served and not best_language(self.lang, [p.lang])]
        if others:
            self.out.line((say(self.lang, "book.untranslated", lang=others[0]), "yellow"), indent=indent)
        if any(passage.stale for passage in passages):
            self.out.line((say(self.lang, "book.stale"), "yellow"), indent=indent)

    def _house_rules(self, ids: Sequence[str], indent: int) -> None:
        if titles := self.book.house_rules(ids):
            self.out.line(
                (f"{say(self.lang, 'book.house_rule')}: {', '.join(titles)}", "yellow"), indent=indent
            )
