"""Words that a house rule leaves behind. No proof can read prose, so these are warnings, and sought narrowly:
an old figure only in the rules that declare, show or use its value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import best_language, say
from kb.model.game import Game, Grid, Link, Rule, Shown, Text, Value, Wording
from kb.model.interpret import GapReached, evaluate
from kb.model.texts import terms_in
from kb.model.types import Int, List, Per
from kb.prose.markup import text as plain
from kb.prose.renderer import Renderer
from kb.review.wordings import all_words

_NUMERAL = re.compile(r"(?<![\w.,])\d+(?![.,]?\w)|[^\W\d_]+")
_SPELT = ("en", "es", "pt", "tr")


class StaleText:
    def __init__(self, base: Game, game: Game, lang: str) -> None:
        self._base, self._game, self._lang = base, game, lang
        self._books = Renderer(base, game.languages[0]), Renderer(game, game.languages[0])
        self._standard = {words.wording.base.span: words for words in all_words(base)}
        self._words = [(words, game.reach(words.wording.uses)) for words in all_words(game)]
        notes = (note for rule in game.rules.values() for note in rule.notes)
        self._about_sources = {note.words for note in notes if note.kind != "mistake"}
        # By rule, the names that its logic uses or declares.
        self._logic: dict[str, set[str]] = {}
        for clause in (clause for entry in game.entries.values() for clause in entry.clauses):
            if clause.kind != "show":
                self._logic.setdefault(clause.rule, set()).update(game.reach(clause.uses))
        for value in game.values.values():
            self._logic.setdefault(value.rule, set()).add(value.name)

    def problems(self, changed: set[str]) -> Iterator[Diagnostic]:
        """`changed` names the values that really differ."""
        values = [v for name, v in self._game.values.items() if name in changed and name != "players"]
        for value in values:
            yield from self._unshown(value)
            yield from self._written_out(value)
        for rule in self._game.rules.values():
            if rule.changed_by:
                yield from self._faqs(rule, [v for v in values if v.name in self._logic.get(rule.id, ())])

    def _warning(self, phrase: str, rule: str | None, spans: Sequence[Span], **details: object) -> Diagnostic:
        message, hint = (
            say(self._lang, f"verify.{key}", rule=rule, **details) for key in (phrase, phrase + "_hint")
        )
        return Diagnostic("stale-text", message, spans[0], hint, "warning", rule, tuple(spans[1:]))

    def _unshown(self, value: Value) -> Iterator[Diagnostic]:
        rule = self._game.rules.get(value.rule)
        if value.shown is None and rule and any(wording.variant for wording in rule.words):
            return  # a function cannot be shown, only described
        for words, reach in self._words:
            if value.name in reach:
                old = self._standard.get(words.wording.base.span)
                now = self._books[1].passage(words.wording, words.counts)
                if old is None or self._books[0].passage(old.wording, old.counts) != now:
                    return
        phrase = "unshown" if value.shown else "undescribed"
        yield self._warning(phrase, value.rule, [_line(value)], name=value.name)

    def _written_out(self, value: Value) -> Iterator[Diagnostic]:
        old = self._base.values.get(value.name)
        gone = _lost_figures(self._base, old.shown if old else None, self._game, value.shown)
        tied = {words.rule for words, reach in self._words if value.name in reach} - {None}
        tied |= {rule for rule, names in self._logic.items() if value.name in names}
        passages = [(w.wording, w.rule) for w, reach in self._words if w.rule in tied or value.name in reach]
        for entry in self._game.entries.values():
            passages += [(c.words, c.rule) for c in entry.clauses if c.words and c.rule in tied]
        for wording, rule in dict.fromkeys(passages) if gone else ():
            if wording.variant or wording in self._about_sources:
                continue
            found = ((text, word) for text in self._texts(wording) for word in _spelling(text, gone))
            for text, word in found:
                yield self._warning(
                    "old_figure", rule or value.rule, [_line(value), text.span], name=value.name, figure=word
                )
                break

    def _texts(self, wording: Wording) -> list[Text]:
        """The reader's language first."""
        return [wording.of(self._lang), *wording.texts.values()]

    def _faqs(self, rule: Rule, values: Sequence[Value]) -> Iterator[Diagnostic]:
        """An answer that shows every value that was changed follows the house rule."""
        entries = self._game.entries.values()
        added = [c.span for entry in entries for c in entry.clauses if c.rule == rule.id and c.variant]
        for faq in (faq for faq in rule.faqs if faq.answer.variant is None):
            shown = self._game.reach(faq.answer.uses)
            if causes := [*(_line(value) for value in values if value.name not in shown), *added]:
                question = plain(Renderer(self._game, self._lang).passage(faq.question, rule.counts))
                spans = [causes[0], faq.answer.of(self._lang).span]
                yield self._warning("old_faq", rule.id, spans, name=faq.id, question=question)


def _line(value: Value) -> Span:
    return [write.span for write in value.writes if not write.idle][-1]


def _lost_figures(base: Game, old: Shown | None, game: Game, new: Shown | None) -> set[int]:
    """The numbers that a value had and has no more. A table is taken row by row."""
    if isinstance(old, Grid) and isinstance(new, Grid):
        rows = {(low, high): row for low, high, row in new.rows}
        lost = (_lost_figures(base, row, game, rows.get((low, high), new)) for low, high, row in old.rows)
        return set().union(*lost)
    return _figures(base, old) - _figures(game, new)


def _figures(game: Game, shown: Shown | None) -> set[int]:
    found: set[int] = set()
    for term in terms_in([shown] if shown else []):
        kind = term.type.item if isinstance(term.type, List | Per) else term.type
        for count in game.counts if isinstance(kind, Int) else ():
            try:
                value: Any = evaluate(term, {game.players: count})
            except GapReached:
                continue
            found.update(
                abs(n) for n in (value if isinstance(value, tuple) else [value]) if isinstance(n, int)
            )
    return found


def _spelling(text: Text, numbers: set[int]) -> Iterator[str]:
    """Where the words have one of these numbers, in digits or spelt out. "One" is too often an article."""
    spelt = say(text.lang, "verify.numbers").split() if best_language(text.lang, _SPELT) else []
    wanted = {str(number) for number in numbers}
    wanted.update(form for n, forms in enumerate(spelt, 2) if n in numbers for form in forms.split("/"))
    for piece in text.pieces:
        for part in (piece.label or ()) if isinstance(piece, Link) else (piece,):
            if isinstance(part, str):
                yield from (word for word in _NUMERAL.findall(part) if word.lower() in wanted)
