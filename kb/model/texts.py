"""Checks the placeholders and links in words. A translation takes its figures from its base text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote

from kb.base.diagnostics import Diagnostic, Refusal, noting, suggestion
from kb.base.folders import inside
from kb.model.build import loose
from kb.model.draft import Part
from kb.model.expressions import Checker
from kb.model.game import Either, Figure, Grid, Link, Shown, Text, Wording
from kb.model.symbols import Symbols
from kb.model.tables import Fork, Meaning, Table, kind_of
from kb.model.terms import Term
from kb.model.types import Int, List, Never, Per
from kb.syntax import tree as t
from kb.syntax.passages import PassageKey

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")


def image_is_safe(path: str, folder: str) -> bool:
    return (
        "\0" not in path and path.lower().endswith(IMAGES) and inside(path, folder) and os.path.isfile(path)
    )


def shown(
    meaning: Meaning, key_unit: str | None = None, unit: str | None = None, *, row: bool = False
) -> Shown:
    if isinstance(meaning, Fork):
        return Either(meaning.selector, tuple(shown(branch, key_unit, unit) for branch in meaning.branches))
    if isinstance(meaning, Table):
        rows = tuple((r.low, r.high, shown(r.value, None, unit, row=True)) for r in meaning.rows)
        return Grid(rows, meaning.choices[0] if meaning.choices else None, key_unit, unit)
    return Figure(meaning, unit, row)


def terms_in(pieces: Iterable[str | Shown | Link]) -> Iterator[Term]:
    """Every term that must be evaluated to say these words."""
    for piece in pieces:
        if isinstance(piece, Figure):
            yield piece.term
        elif isinstance(piece, Grid):
            yield from terms_in(row for _, _, row in piece.rows)
        elif isinstance(piece, Either):
            yield piece.selector
            yield from terms_in(piece.branches)
        elif isinstance(piece, Link):
            yield from terms_in(piece.label or ())


def _placeholders(words: t.Words) -> Iterator[t.Placeholder]:
    for piece in words.pieces:
        inner = (piece.label or ()) if isinstance(piece, t.Link) else (piece,)
        yield from (part for part in inner if isinstance(part, t.Placeholder))


class Texts:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._draft = draft = symbols.draft
        self.images: dict[str, str] = {}
        self._targets = {
            faq.name.text: name
            for name, rule in draft.rules.items()
            for p in rule.parts
            for faq in p.heading.faqs
        }
        self._targets |= {name: name for name in (*draft.declared["section"], *draft.rules)}

    def wording(self, part: Part, key: PassageKey, checker: Checker | None = None) -> Wording | None:
        """A passage in all its languages. A clause's `checker` lets its words see the fields."""
        rule = part.heading.name.text if part.heading.kind in ("rule", "always") else ""
        scope = replace(checker, uses=set()) if checker else Checker(self._symbols, rule)
        problems = self._symbols.problems
        meanings: dict[t.Expr, Meaning | None] = {}
        texts: dict[str, Text] = {}
        for rendition, words in self._symbols.labels.versions(part, key):
            placeholders = {placeholder.expr: placeholder for placeholder in _placeholders(words)}
            if not texts:
                base = words
                for expr in placeholders:
                    meanings[expr] = None
                    with noting(problems, rule):
                        meanings[expr] = scope.meaning(expr)
            elif placeholders.keys() != meanings.keys():
                problems.append(_drifted(base, words, rule))
                continue
            pieces: list[str | Shown | Link] = []
            for piece in words.pieces:
                with noting(problems, rule):
                    pieces += self._piece(piece, meanings, part, checker is not None)
            texts[rendition.lang] = Text(
                rendition.lang, tuple(pieces), words.source, words.span, rendition.stale
            )
        return Wording(texts, frozenset(scope.uses), part.document.variant) if texts else None

    def _piece(
        self,
        piece: str | t.Placeholder | t.Link,
        meanings: dict[t.Expr, Meaning | None],
        part: Part,
        live: bool,
    ) -> list[str | Shown | Link]:
        if not isinstance(piece, t.Link):
            return [*self._inline([piece], meanings, live)]
        label = None if piece.label is None else tuple(self._inline(piece.label, meanings, live))
        if piece.kind == "image":
            return [Link("image", self._image(piece, part), label)]
        if piece.kind == "term":
            return [
                Link(
                    "term",
                    self._term(t.Name(piece.span, piece.target), "To write a bracket, use \\[."),
                    label,
                )
            ]
        if piece.target in self._targets:
            return [Link("rule", self._targets[piece.target], label)]
        if piece.target not in self._draft.gone:
            name, hint = t.Name(piece.span, piece.target), suggestion(piece.target, self._targets)
            raise self._symbols.unknown(
                name, f"There is no rule or section `{piece.target}` to link to.", hint
            )
        if piece.span.file == part.document.path:  # once, not in every language
            rule = part.heading.name.text if part.heading.kind == "rule" else None
            message = f"These words link to `{piece.target}`, which a house rule takes away."
            hint = "The link is shown as plain words. If they no longer hold, replace their rule."
            also = (self._draft.gone[piece.target],)
            self._symbols.problems.append(
                Diagnostic("stale-text", message, piece.span, hint, "warning", rule, also)
            )
        return [*(label or ())]

    def _inline(
        self, pieces: Iterable[str | t.Placeholder], meanings: dict[t.Expr, Meaning | None], live: bool
    ) -> Iterator[str | Shown]:
        for piece in pieces:
            if isinstance(piece, str):
                yield piece
            elif (meaning := meanings[piece.expr]) is not None:
                yield from self._figure(piece, meaning, live)

    def _figure(self, placeholder: t.Placeholder, meaning: Meaning, live: bool) -> Iterator[str | Shown]:
        units = [self._term(name, "Declare it with `term`.") for name in placeholder.terms]
        if isinstance(meaning, Term):
            kind = meaning.type.item if isinstance(meaning.type, List | Per) else meaning.type
            if len(units) > isinstance(kind, Int | Never):
                message = (
                    f"This is {kind_of(meaning)}, which cannot take {'two terms' if units[1:] else 'a term'}."
                )
                raise Refusal(
                    "type", message, placeholder.span, "A number takes one term, and a table up to two."
                )
        piece = shown(meaning, *[None, None, *units][-2:])
        self._symbols.build.span = placeholder.span
        self._symbols.build.spend(sum(term.cost for term in terms_in([piece])))
        if live and _forks(piece):
            raise Refusal(
                "type", "A clause's words cannot choose between tables.", placeholder.span, "Show one row."
            )
        if isinstance(piece, Figure) and loose(piece.term):  # so that one open item leaves the others known
            for place, item in enumerate(piece.term.parts):
                yield from (", ", Figure(item, piece.unit)) if place else (Figure(item, piece.unit),)
        else:
            yield piece

    def _term(self, name: t.Name, otherwise: str) -> str:
        terms = self._draft.declared["term"]
        if name.text not in terms:
            hint = suggestion(name.text, terms, otherwise)
            raise self._symbols.unknown(name, f"The glossary has no term `{name.text}`.", hint)
        return name.text

    def _image(self, link: t.Link, part: Part) -> str:
        """An image lies in its game's folder, or beside a variant that is kept elsewhere."""
        game = os.path.dirname(os.path.abspath(self._draft.game.path))
        own = os.path.dirname(os.path.abspath(part.document.path))
        for folder in (own, game):
            for target in (link.target, unquote(link.target)):
                path = os.path.normpath(os.path.join(folder, target))
                root = game if inside(own, game) else folder
                if not os.path.isabs(target) and image_is_safe(path, root):
                    self.images[path] = root
                    return path
        hint = (
            f"Put the image in the game's folder, and give its path from there. Kinds: {', '.join(IMAGES)}."
        )
        raise Refusal(
            "unknown-name", f"There is no image `{link.target}` in the game's folder.", link.span, hint
        )


def _forks(piece: Shown) -> bool:
    return isinstance(piece, Either) or (
        isinstance(piece, Grid) and any(_forks(row[2]) for row in piece.rows)
    )


def _drifted(base: t.Words, words: t.Words, rule: str) -> Diagnostic:
    ours, theirs = ({p.expr: p for p in _placeholders(side)} for side in (base, words))
    extra = [placeholder for expr, placeholder in theirs.items() if expr not in ours]
    faults = [f"lacks {{{p.source}}}" for expr, p in ours.items() if expr not in theirs]
    faults += [f"adds {{{placeholder.source}}}" for placeholder in extra]
    message = f"This translation {' and '.join(faults[:6])}."
    hint = "Use the same expressions as the base text, in any order and with any terms."
    span = extra[0].span if extra else words.span
    return Diagnostic("translation", message, span, hint, "error", rule or None, (base.span,))
