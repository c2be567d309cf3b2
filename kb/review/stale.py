"""Words that a house rule leaves behind. No proof can read prose, so these are only warnings.

An old figure is sought narrowly: in the rules that declare, show or use its value, and elsewhere only
before the word that follows the value's own placeholders, as in "3 coins".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kb.base.diagnostics import Diagnostic, Span
from kb.model.game import Game, Rule, Value, Wording
from kb.prose.markup import text as plain
from kb.prose.renderer import Renderer
from kb.review.numerals import lost_figures, units_of, written
from kb.review.prover import Prover
from kb.review.uses import Users
from kb.review.wordings import Words, all_words
from kb.syntax.tree import Document


class StaleText:
    def __init__(self, prover: Prover, base: Game, game: Game) -> None:
        self._prover, self._base, self._game = prover, base, game
        self._users = Users(game)
        self._books = Renderer(base, game.languages[0]), Renderer(game, game.languages[0])
        self._standard = {words.wording.base.span: words for words in all_words(base)}
        self._words = list(all_words(game))
        # By rule, the names that it declares or that decide its results, and the clauses added to it.
        self._logic: dict[str, set[str]] = {}
        self._added: dict[str, Span] = {}
        said = []
        for clause in (clause for entry in game.entries.values() for clause in entry.clauses):
            said += [Words(clause.words, game.counts, clause.rule)] if clause.words else []
            if clause.kind != "show":
                self._logic.setdefault(clause.rule, set()).update(clause.uses)
            if clause.variant:
                self._added.setdefault(clause.rule, clause.span)
        for value in game.values.values():
            self._logic.setdefault(value.rule, set()).add(value.name)
        # A note other than a `mistake` speaks of the source, whose figures stay as they were.
        notes = {n.words for rule in game.rules.values() for n in rule.notes if n.kind != "mistake"}
        self._old = [w for w in (*self._words, *said) if not w.wording.variant and w.wording not in notes]

    def problems(self, changed: set[str]) -> Iterator[Diagnostic]:
        """`changed` names the values that really differ."""
        causes: dict[str, list[tuple[Value, set[str]]]] = {}
        for value in (v for name, v in self._game.values.items() if name in changed and name != "players"):
            affected = self._users.of([value.name])
            self._prover.budget.step(1 + (len(affected) + len(self._words) + len(self._logic)) // 10)
            rules = [rule for rule, names in self._logic.items() if not names.isdisjoint(affected)]
            showing = [words for words in self._words if not words.wording.uses.isdisjoint(affected)]
            for rule in rules:
                causes.setdefault(rule, []).append((value, affected))
            yield from self._unshown(value, showing)
            yield from self._written_out(value, affected, showing, rules)
        for name, whole in self._game.rules.items():
            yield from self._faqs(whole, causes.get(name, ()))

    def orphans(self, variants: Sequence[Document]) -> Iterator[Diagnostic]:
        """Standard words that still show a figure of a rule that was dropped, or replaced without it."""
        game = self._game
        gone = {name.text: name.span for variant in variants for name in variant.drops}
        gone |= {h.name.text: h.span for variant in variants for h in variant.headings if h.mode == "replace"}
        for value in (value for value in game.values.values() if value.rule in gone and not value.writes):
            self._prover.budget.step(1 + len(self._words) // 10)
            rule = game.rules.get(value.rule)
            own = [wording.uses for wording in rule.wordings()] if rule else []
            clauses = (c for entry in game.entries.values() for c in entry.clauses if c.rule == value.rule)
            if value.name in game.reach(set[str]().union(*own, *(clause.uses for clause in clauses))):
                continue
            if showing := [words for words in self._old if value.name in words.wording.uses]:
                spans = [gone[value.rule], *(w.wording.of(self._prover.lang).span for w in showing[:5])]
                yield self._warning("orphan", value.rule, spans, name=value.name)

    def _warning(self, phrase: str, rule: str, spans: Sequence[Span], **details: object) -> Diagnostic:
        message, hint = (self._prover.say(key, rule=rule, **details) for key in (phrase, phrase + "_hint"))
        return Diagnostic("stale-text", message, spans[0], hint, "warning", rule, tuple(spans[1:]))

    def _unshown(self, value: Value, showing: Sequence[Words]) -> Iterator[Diagnostic]:
        """Words may use a value and still read as they did: they show another row, say."""
        rule = self._game.rules.get(value.rule)
        if value.shown is None and rule and any(wording.variant for wording in rule.words):
            return  # a function cannot be shown, only described
        for words in showing:
            self._prover.budget.seconds_left()
            old = self._standard.get(words.wording.base.span)
            now = self._books[1].passage(words.wording, words.counts)
            if old is None or self._books[0].passage(old.wording, old.counts) != now:
                return
        phrase = "unshown" if value.shown else "undescribed"
        yield self._warning(phrase, value.rule, [_line(value)], name=value.name)

    def _written_out(
        self, value: Value, affected: set[str], showing: Sequence[Words], rules: Sequence[str]
    ) -> Iterator[Diagnostic]:
        base, game = self._base, self._game
        own = lost_figures(base, game, value.name)
        gone = own.union(*(lost_figures(base, game, name) for name in affected))
        tied = {*rules, *(words.rule for words in showing if words.rule)}
        units = units_of(game, value.name, [words.wording for words in showing])
        for words in self._old if gone else ():
            self._prover.budget.step()
            near = words.rule in tied or not words.wording.uses.isdisjoint(affected)
            if near or units:
                wanted = (gone, None) if near else (own, units)
                yield from self._old_figure(value, words.rule or value.rule, words.wording, *wanted)

    def _old_figure(
        self, value: Value, rule: str, wording: Wording, numbers: set[int], units: set[str] | None
    ) -> Iterator[Diagnostic]:
        """Once, and in the reader's language if that has it."""
        for text in dict.fromkeys([wording.of(self._prover.lang), *wording.texts.values()]):
            if word := written(self._game, text, numbers, units):
                spans = [_line(value), text.span]
                yield self._warning("old_figure", rule, spans, name=value.name, figure=word)
                return

    def _faqs(self, rule: Rule, values: Sequence[tuple[Value, set[str]]]) -> Iterator[Diagnostic]:
        """An answer that shows every value that was changed follows the house rule."""
        lang = self._prover.lang
        for faq in (faq for faq in rule.faqs if faq.answer.variant is None):
            causes = [_line(value) for value, affected in values if faq.answer.uses.isdisjoint(affected)]
            if cause := next(iter(causes), self._added.get(rule.id)):
                question = plain(Renderer(self._game, lang).passage(faq.question, rule.counts))
                places = [cause, faq.answer.of(lang).span]
                yield self._warning("old_faq", rule.id, places, question=question, faq=faq.id)


def _line(value: Value) -> Span:
    return [write.span for write in value.writes if not write.idle][-1]
