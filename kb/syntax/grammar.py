"""Runs the Lark grammar on one line, and puts its complaints in an author's words."""

from __future__ import annotations

import io
import re
import threading
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark import __version__ as lark_version

from kb.base import cache as stored
from kb.base import limits
from kb.base.diagnostics import Refusal, Span, suggestion
from kb.base.files import read_text
from kb.base.folders import shipped
from kb.base.text import brief
from kb.syntax.builder import Builder

_STARTS = ["top", "member", "clause", "field", "placeholder"]

# How each line is written, by where it stands and its first word.
SHAPES: dict[str, dict[str, str]] = {
    "top": {
        "game": 'game my-game "My Game"',
        "variant": 'variant my-rule "My rule" of my-game',
        "translation": 'translation my-game "Title"',
        "language": "language en",
        "players": "players 2..4",
        "source": 'source rulebook "The printed rulebook"',
        "choice": "choice Colour",
        "record": "record Player",
        "term": 'term coin "coin" "coins" also "money"',
        "check": 'check buy "May I buy this?"',
        "tally": 'tally final_score "Final score" for Player',
        "always": 'always my-claim "What always holds"',
        "teach": "teach",
        "section": 'section setup "Setup"',
        "rule": 'rule my-rule "Title"',
        "replace": 'replace rule my-rule "Title"',
        "extend": "extend rule my-rule",
        "set": "set hand_size = 6",
        "drop": "drop my-rule",
        "needs": "needs other-variant",
    },
    "member": {
        "value": "value hand_size = 5",
        "in": "in final_score",
        "only": "only players == 2",
        "example": "example buy(coins: 3) is ok",
        "ask": 'ask "one way to ask", "another"',
        "faq": 'faq my-question "The question?"',
        "source": 'source rulebook "p. 7"',
        **{note: f'{note} "Some words."' for note in ("mistake", "corrected", "added", "open", "says")},
    },
    "clause": {
        "require": 'require coins >= price when buying "Why not."',
        "add": 'add 3 when player.coins > 0 "Label"',
        "show": 'show coins - price "Label"',
        "assume": 'assume spent <= held "Why not."',
        "open": "open when mine == theirs",
        "tiebreak": "tiebreak player.coins",
        "let": "let total = wood + stone",
    },
}
_PLACES = {"top": "at the left margin", "member": "inside a rule", "clause": "under an `in NAME` line"}
_SPELLINGS = {
    "NAME": "a name",
    "ID": "an id",
    "INT": "a number",
    "STRING": 'words in "quotes"',
    "YES_NO": "`yes/no`",
    "COMPARE": "a comparison such as `>=`",
    "$END": "the end of the line",
}
_OPERATORS = {"PLUS", "MINUS", "MULTIPLY", "AND", "OR", "NOT", "_IF", "_IN", "DOT", "LSQB", "LPAR", "LBRACE"}
_SLIPS = {
    "/": "Numbers are whole: divide with `//`, which rounds down.",
    "=": "To compare, write `==`.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`, or `!=` for “differs from”.",
    "'": 'Words go in "double quotes".',
    '"': "The closing quote is missing.",
    "“": "The closing quote is missing.",
    ".": "Numbers are whole, and a range has two dots: `3..5`.",
}

_builder = Builder()
_one_at_a_time = threading.Lock()


@cache
def _lark() -> Lark:
    """The parser. Its tables take longer to make than a game does to read, so they are kept."""
    source = read_text(shipped("grammar", "ludex.lark"))
    key = source + lark_version
    if (tables := stored.fetch("grammar", key)) is None:
        saved = io.BytesIO()
        Lark(source, parser="lalr", start=_STARTS).save(saved)
        tables = saved.getvalue()
        stored.store("grammar", key, tables)
    return Lark.__new__(Lark)._load(io.BytesIO(tables), transformer=_builder)


def parse_line(start: str, rows: list[str], span: Span) -> Any:
    """The node for one logical line."""
    word = re.match(r"\s*(\w*)", rows[0])
    first = word[1] if word else ""
    if start in SHAPES and first not in SHAPES[start]:
        raise _misplaced(start, first, span)
    shape = SHAPES[start][first] if start in SHAPES else 'coins: 0..99 = 0 "Coins"'
    return _parse(start, "\n".join(rows), rows, span, 0, f"Such a line looks like: {shape}")


def parse_placeholder(text: str, span: Span) -> Any:
    """The expression and the terms between a pair of braces, which the span covers."""
    hint = "A placeholder looks like {price coin}. For a plain brace, write \\{."
    return _parse("placeholder", text, [span.text], span, span.column, hint)


def _parse(start: str, text: str, rows: list[str], span: Span, shift: int, hint: str) -> Any:
    with _one_at_a_time:
        _builder.at(rows, span, shift)
        try:
            node = _lark().parse(text, start=start)
        except UnexpectedInput as fault:
            decimal = re.search(r"\d\.$", text[: fault.pos_in_stream])
            raise _unexpected(fault, _SLIPS["."] if decimal else hint) from None
        except RecursionError:
            raise _too_deep(span) from None
    if len(text) > limits.DEPTH:
        _limit_depth(node, span)
    return node


def _limit_depth(node: object, span: Span) -> None:
    level = [node]
    for _ in range(limits.DEPTH):
        members = [
            getattr(n, f.name) for n in level if is_dataclass(n) for f in fields(n) if f.name != "span"
        ]
        level = members + [part for n in level if isinstance(n, tuple) for part in n]
        if not level:
            return
    raise _too_deep(span)


def _too_deep(span: Span) -> Refusal:
    message = f"This expression is nested deeper than the limit of {limits.DEPTH}."
    return Refusal("syntax", message, span, "Name its parts as values, or use sum(a, b, c).")


def _misplaced(start: str, first: str, span: Span) -> Refusal:
    homes = [place for place, shapes in SHAPES.items() if first in shapes]
    if homes:
        hint = f"`{first}` belongs {_PLACES[homes[0]]}. Check the indentation."
    else:
        near = suggestion(first, SHAPES[start]) if len(first) > 1 else ""
        hint = f"{near} Words for the reader start with `>`.".strip()
    what = brief(first or span.text[span.column - 1 : span.column], 30)
    marked = Span(span.file, span.line, span.column, max(1, len(first)), span.text)
    return Refusal("syntax", f"A line {_PLACES[start]} cannot start with `{what}`.", marked, hint)


def _unexpected(fault: UnexpectedInput, hint: str) -> Refusal:
    line, column = max(fault.line, 1), max(fault.column, 1)
    if isinstance(fault, UnexpectedCharacters):
        found = fault.char
        message = f"`{found}` cannot stand here."
    else:
        assert isinstance(fault, UnexpectedToken)
        ended = fault.token.type == "$END"
        found = "" if ended else str(fault.token)
        if ended:
            line, column = fault.token.end_line or 1, fault.token.end_column or 1
        elif fault.token.type == "ID":  # the lexer's last resort, which swallows hyphens
            found = found.split("-")[0]
        message = "The line ends too soon." if ended else f"`{brief(found, 30)}` cannot stand here."
        if expected := _spell(set(fault.accepts or fault.expected)):
            message += f" Expected {expected}."
    return Refusal("syntax", message, _builder.place(line, column, len(found)), _SLIPS.get(found, hint))


def _spell(terminals: set[str]) -> str:
    if {"INT", "NAME"} <= terminals:
        return "a number or a name"
    if "COMPARE" in terminals or "PLUS" in terminals:
        terminals -= _OPERATORS
    spellings = []
    for terminal in sorted(terminals - {"STAMP"}, key=lambda name: (name == "$END", name)):
        if terminal in _SPELLINGS:
            spellings.append(_SPELLINGS[terminal])
        else:  # a keyword is named for its spelling, and a sign's pattern is its own
            pattern = _lark().get_terminal(terminal).pattern
            spellings.append(f"`{pattern.value if pattern.type == 'str' else terminal.strip('_').lower()}`")
    return " or ".join(filter(None, [", ".join(spellings[:-1]), *spellings[-1:]]))
