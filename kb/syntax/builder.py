"""Turns each grammar rule into a node, as the parser reduces it."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from kb.base import limits
from kb.base.diagnostics import Refusal, Span
from kb.base.text import slug
from kb.syntax import tree as t
from kb.syntax.words import plain_words

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,199}")


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    """Builds one logical line. Before each, the caller says where it stands with `at`.

    Quoted words come out with no pieces; the parser reads their placeholders afterwards, as
    that takes the grammar again.
    """

    def at(self, rows: list[str], span: Span, shift: int = 0) -> None:
        self._rows = rows
        self._whole = span
        self._shift = shift
        self._grouped: set[int] = set()

    def place(self, line: int, column: int, width: int) -> Span:
        whole = self._whole
        return Span(whole.file, whole.line + line - 1, column + self._shift, width, self._rows[line - 1])

    def _of(self, token: Token) -> Span:
        return self.place(token.line or 1, token.column or 1, len(token))

    def _id(self, token: Token) -> t.Name:
        if not _ID.fullmatch(token):
            hint = f"Ids become web addresses. Try `{slug(token)[:60] or 'my-rule'}`."
            raise Refusal(
                "syntax", "An id has only plain letters, digits and hyphens.", self._of(token), hint
            )
        return self.name(token)

    def _title(self, token: Token) -> t.Words:
        return plain_words(token[1:-1], self._of(token))

    def _quoted(self, token: Token) -> t.Words:
        return t.Words(self._of(token), token[1:-1], ())

    def _heading(self, kind: str, name: t.Name, title: Token | None, stamp: Token | None, **more: Any) -> Any:
        words = self._title(title) if title else None
        return t.Heading(self._whole, kind, name, words, stamp[1:] if stamp else None, **more)

    # ---- At the top of a file

    def game(self, name: Token, title: Token, stamp: Token | None) -> Any:
        return self._heading("game", self._id(name), title, stamp)

    def variant(self, name: Token, title: Token, game: Token) -> Any:
        return self._heading("variant", self._id(name), title, None, target=self._id(game))

    def translation(self, name: Token, title: Token, game: Token | None, stamp: Token | None) -> Any:
        return self._heading("translation", self._id(name), title, stamp, target=game and self._id(game))

    def language(self, tag: Token) -> t.Names:
        return t.Names(self._whole, "language", (self.name(tag),))

    def players(self, counts: t.Expr) -> t.Set:
        return t.Set(self._whole, t.Name(self._whole, "players"), None, counts)

    def source(self, name: Token, citation: Token, stamp: Token | None) -> Any:
        return self._heading("source", self._id(name), citation, stamp)

    def choice(self, name: Token, stamp: Token | None) -> Any:
        return self._heading("choice", self.name(name), None, stamp)

    def record(self, name: Token, stamp: Token | None) -> Any:
        return self._heading("record", self.name(name), None, stamp)

    def term(self, name: Token, forms: Any, synonyms: Any, stamp: Token | None) -> Any:
        return self._heading("term", self._id(name), None, stamp, forms=forms, synonyms=synonyms or ())

    def check(self, name: Token, title: Token, stamp: Token | None) -> Any:
        return self._heading("check", self.name(name), title, stamp)

    def tally(self, name: Token, title: Token, record: Token | None, times: Any, stamp: Token | None) -> Any:
        target = record and self.name(record)
        return self._heading("tally", self.name(name), title, stamp, target=target, times=times)

    def always(self, name: Token, title: Token, stamp: Token | None) -> Any:
        return self._heading("always", self._id(name), title, stamp)

    def teach(self, stamp: Token | None) -> Any:
        return self._heading("teach", t.Name(self._whole, ""), None, stamp)

    def section(self, name: Token, title: Token, stamp: Token | None) -> Any:
        return self._heading("section", self._id(name), title, stamp)

    def rule(self, name: Token, title: Token, after: Token | None, stamp: Token | None) -> Any:
        return self._heading("rule", self._id(name), title, stamp, target=after and self._id(after))

    def replace_rule(self, name: Token, title: Token, stamp: Token | None) -> Any:
        return self._heading("rule", self._id(name), title, stamp, mode="replace")

    def extend_rule(self, name: Token, stamp: Token | None) -> Any:
        return self._heading("rule", self._id(name), None, stamp, mode="extend")

    def extend(self, name: Token, stamp: Token | None) -> Any:
        return self._heading("extend", self.name(name), None, stamp)

    def set(self, name: Token, key: t.Expr | None, value: t.Expr) -> t.Set:
        return t.Set(self._whole, self.name(name), key, value)

    def drop(self, names: tuple[t.Name, ...]) -> t.Names:
        return t.Names(self._whole, "drop", names)

    def needs(self, names: tuple[t.Name, ...]) -> t.Names:
        return t.Names(self._whole, "needs", names)

    def forms(self, *forms: Any) -> Any:
        return forms

    def form(self, category: Token | None, word: Token) -> tuple[str | None, str]:
        return str(category) if category else None, self._title(word).source

    def strings(self, *strings: Token) -> tuple[str, ...]:
        return tuple(text for string in strings if (text := self._title(string).source))

    def ids(self, *names: Token) -> tuple[t.Name, ...]:
        return tuple(map(self._id, names))

    # ---- Inside a rule

    def value(self, name: Token, parameters: tuple[t.Field, ...] | None, body: t.Expr | None) -> t.Value:
        return t.Value(self._whole, self.name(name), parameters or None, body)

    def block(self, entry: Token) -> t.Block:
        return t.Block(self._whole, self.name(entry))

    def only(self, condition: t.Expr) -> t.Only:
        return t.Only(self._whole, condition)

    def example_is(self, entry: Token, arguments: Any, expected: t.Expr) -> t.Example:
        return t.Example(self._whole, self.name(entry), arguments or (), expected, ())

    def example_breaks(self, entry: Token, arguments: Any, rules: tuple[t.Name, ...]) -> t.Example:
        return t.Example(self._whole, self.name(entry), arguments or (), None, rules)

    def ask(self, lines: tuple[str, ...]) -> t.Ask:
        return t.Ask(self._whole, lines)

    def faq(self, name: Token, question: Token) -> t.Faq:
        return t.Faq(self._whole, self._id(name), self._quoted(question))

    def citation(self, source: Token, place: Token | None) -> t.Citation:
        return t.Citation(self._whole, self._id(source), self._title(place) if place else None)

    def note(self, kind: Token, words: Token) -> t.Note:
        return t.Note(self._whole, str(kind), self._quoted(words))

    def parameters(self, *fields: t.Field) -> tuple[t.Field, ...]:
        return fields

    def clause_with_subject(self, kind: Token, subject: t.Expr, when: Any, words: Token | None) -> t.Clause:
        return t.Clause(self._whole, str(kind), (subject,), when, self._quoted(words) if words else None)

    def open_clause(self, kind: Token, when: t.Expr | None, words: Token | None) -> t.Clause:
        return t.Clause(self._whole, str(kind), (), when, self._quoted(words) if words else None)

    def tiebreak(self, kind: Token, *keys: t.Expr) -> t.Clause:
        return t.Clause(self._whole, str(kind), keys)

    def let(self, name: Token, value: t.Expr) -> t.Clause:
        return t.Clause(self._whole, "let", (value,), name=self.name(name))

    def field(self, name: Token, kind: Any, default: Any, label: Token | None, when: Any) -> t.Field:
        return t.Field(
            self._of(name), self.name(name), kind, default, self._title(label) if label else None, when
        )

    def placeholder(self, expr: t.Expr, *terms: Token | None) -> Any:
        return expr, tuple(self.name(term) for term in terms if term)

    # ---- Types

    def plain_type(self, written: t.Expr) -> t.Expr:
        """Moves a trailing `[MIN..MAX]` from a bound out to the whole type."""
        if isinstance(written, t.Index):
            return t.Several(written.span, self.plain_type(written.subject), written.key)
        rest, length = self._peel(written)
        return t.Several(written.span, self.plain_type(rest), length) if length else written

    def _peel(self, expr: t.Expr) -> tuple[t.Expr, t.Expr | None]:
        if id(expr) in self._grouped:
            return expr, None
        if isinstance(expr, t.Index) and (
            isinstance(expr.key, t.Range) or isinstance(expr.subject, t.Number)
        ):
            return expr.subject, expr.key
        for last in ("high", "right", "operand"):
            if inner := getattr(expr, last, None):
                rest, length = self._peel(inner)
                changes: dict[str, Any] = {last: rest}
                return replace(expr, **changes), length
        return expr, None

    def yes_no_type(self, token: Token) -> t.YesNo:
        return t.YesNo(self._of(token))

    def per_type(self, item: t.Expr, choice: Token) -> t.Per:
        return t.Per(_across(item.span, self._of(choice)), item, self.name(choice))

    def list_type(self, item: t.Expr, length: t.Expr) -> t.Several:
        return t.Several(_across(item.span, length.span, 1), item, length)

    # ---- Expressions

    def conditional(self, then: t.Expr, condition: t.Expr, otherwise: t.Expr) -> t.Expr:
        return t.Conditional(_across(then.span, otherwise.span), then, condition, otherwise)

    def binary(self, left: t.Expr, operator: Token, right: t.Expr) -> t.Expr:
        return t.Binary(_across(left.span, right.span), left, str(operator), right)

    def unary(self, operator: Token, operand: t.Expr) -> t.Expr:
        return t.Unary(_across(self._of(operator), operand.span), str(operator), operand)

    def compare(self, *parts: Any) -> t.Expr:
        return t.Compare(_across(parts[0].span, parts[-1].span), parts[::2], parts[1::2])

    def relation(self, *words: Token) -> str:
        return " ".join(words)

    def range(self, low: t.Expr, high: t.Expr | None = None) -> t.Expr:
        return t.Range(_across(low.span, (high or low).span), low, high)

    def range_up_to(self, high: t.Expr) -> t.Expr:
        return t.Range(high.span, None, high)

    def member_of(self, subject: t.Expr, name: Token) -> t.Expr:
        return t.Member(_across(subject.span, self._of(name)), subject, self.name(name))

    def index(self, subject: t.Expr, key: t.Expr) -> t.Expr:
        return t.Index(_across(subject.span, key.span, 1), subject, key)

    def number(self, digits: Token) -> t.Expr:
        if len(digits) > 20 or int(digits) > limits.NUMBER:
            raise Refusal("type", f"This number is past the limit of {limits.NUMBER:,}.", self._of(digits))
        return t.Number(self._of(digits), int(digits))

    def name(self, token: Token) -> t.Name:
        return t.Name(self._of(token), str(token))

    def call(self, name: Token, arguments: tuple[t.Expr, ...]) -> t.Expr:
        start = self._of(name)
        return t.Call(
            _across(start, arguments[-1].span, 1) if arguments else start, self.name(name), arguments
        )

    def group(self, inner: t.Expr) -> t.Expr:
        self._grouped.add(id(inner))
        return inner

    def list(self, bracket: Token, *items: t.Expr) -> t.Expr:
        start = self._of(bracket)
        return t.ListOf(_across(start, items[-1].span if items else start, 1), items)

    def listed(self, _bracket: Token, comprehension: t.Expr) -> t.Expr:
        return comprehension

    def mapping(self, brace: Token, *pairs: t.Pair) -> t.Expr:
        start = self._of(brace)
        return t.Braces(_across(start, pairs[-1].span if pairs else start, 1), pairs)

    def arguments(self, *arguments: t.Expr) -> tuple[t.Expr, ...]:
        return arguments

    def named(self, name: Token, value: t.Expr) -> t.Pair:
        return self.row(self.name(name), value)

    def row(self, key: t.Expr, value: t.Expr) -> t.Pair:
        return t.Pair(_across(key.span, value.span), key, value)

    def comprehension(self, item: t.Expr, *loops: t.For) -> t.Expr:
        return t.Comprehension(_across(item.span, loops[-1].span), item, loops)

    def loop(self, name: Token, source: t.Expr, *conditions: t.Expr) -> t.For:
        span = _across(self._of(name), (source, *conditions)[-1].span)
        return t.For(span, self.name(name), source, conditions)


def _across(first: Span, last: Span, more: int = 0) -> Span:
    end = last.column + last.width + more if last.line == first.line else len(first.text) + 1
    return Span(first.file, first.line, first.column, end - first.column, first.text)
