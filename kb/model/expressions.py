"""Checks an expression and lowers it.

Types flow inwards as well as outwards: `hint` is what the place expects, which tells an option
from a value of the same name, and a record's braces from a table's.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from kb.base.diagnostics import Refusal, Span, Spoiled, suggestion
from kb.model import calls, literals
from kb.model.build import NO, YES, Builder, listed, number
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.tables import Fork, Meaning, Table, kind_of, mismatch, require_alike, select, through
from kb.model.terms import Const, Open, Site, Term
from kb.model.types import BOOL, NEVER, Bool, Choice, Int, List, Never, Per, Record, Type, join, orderable
from kb.syntax import tree as t

if TYPE_CHECKING:
    from kb.model.symbols import Definition, Symbols

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod"}
_RELATIONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_SLIPS = {"true": "yes", "false": "no", "none": "open"}


@dataclass(frozen=True)
class Checker:
    """What an expression can see. `uses` gathers the game's names that it mentions."""

    symbols: Symbols
    rule: str
    # Fields, loop variables and `let` names, each with the names behind it. None if it is spoiled.
    local: dict[str, tuple[Meaning, frozenset[str]] | None] = field(default_factory=dict)
    # The value being declared, which names its tables, and in a `set` what that name was before.
    owner: str = ""
    previous: Definition | None = None
    uses: set[str] = field(default_factory=set)

    @property
    def build(self) -> Builder:
        return self.symbols.build

    def bind(self, name: str, meaning: Meaning) -> Checker:
        return replace(self, local={**self.local, name: (meaning, frozenset())})

    def site(
        self, kind: Literal["row", "item", "zero", "empty", "bounds"], span: Span, name: str = ""
    ) -> Site:
        return Site(kind, self.rule, name, span)

    # ---- Ways in

    def meaning(self, expr: t.Expr, hint: Type | None = None) -> Meaning:
        outer, self.build.span = self.build.span, expr.span
        self.symbols.nesting += 1
        try:
            return self._meaning(expr, hint)
        finally:
            self.symbols.nesting -= 1
            self.build.span = outer

    def term(self, expr: t.Expr, hint: Type | None = None) -> Term:
        return literals.as_term(self, self.meaning(expr, hint), hint, expr.span)

    def number(self, expr: t.Expr) -> Term:
        found = self.meaning(expr)
        if isinstance(found, Term) and isinstance(found.type, Int | Never):
            return found
        yes_no = isinstance(found, Term) and isinstance(found.type, Bool)
        raise mismatch("a number", found, expr.span, "Write `1 if … else 0`." if yes_no else "")

    def truth(self, expr: t.Expr) -> Term:
        found = self.meaning(expr)
        if isinstance(found, Term) and isinstance(found.type, Bool | Never):
            return found
        raise mismatch("yes or no", found, expr.span, "Compare it with something, as in `coins > 0`.")

    def fixed(self, term: Term, span: Span, what: str) -> dict[int, Any]:
        """The value at each player count, of something that may depend on nothing else."""
        players = self.build.players
        if term.free - {players}:
            raise Refusal("type", f"{what} cannot depend on a field.", span, "Use values and `players`.")
        values: dict[int, Any] = {}
        for count in self.build.counts:
            self.build.spend(term.cost if term.free else 0)
            try:
                values[count] = evaluate(term, {players: count})
            except GapReached as gap:
                message = f"{what} cannot be worked out for {count} players: `{gap.site.name}` has a gap."
                raise Refusal("gap", message, span, "Add what is missing there.", gap.site.span) from None
            if isinstance(values[count], Unknown):
                raise Refusal("type", f"{what} cannot be open.", span, "Give it a figure.")
        return values

    def alike(self, exprs: Sequence[t.Expr], hint: Type | None) -> list[Meaning]:
        """Expressions of one kind. Those that are clear by themselves tell what the others are."""
        found: dict[int, Meaning] = {}
        for place, expr in sorted(enumerate(exprs), key=lambda pair: self.vague(pair[1])):
            if hint is None and self.vague(expr):
                hint = literals.common_choice(self, exprs)
            found[place] = meaning = self.meaning(expr, hint)
            if hint is None and isinstance(meaning, Term) and not isinstance(meaning.type, Never):
                hint = meaning.type
        return [found[place] for place in range(len(exprs))]

    def terms(self, exprs: Sequence[t.Expr], hint: Type | None) -> list[Term]:
        meanings = zip(exprs, self.alike(exprs, hint), strict=True)
        terms = [literals.as_term(self, meaning, hint, expr.span) for expr, meaning in meanings]
        require_alike(terms, self.build)
        return terms

    def vague(self, expr: t.Expr) -> bool:
        """Whether it needs to be told its type."""
        match expr:
            case t.Name(text=name):
                return name not in self.local and name in self.symbols.options
            case t.ListOf(items=items):
                return all(map(self.vague, items))
            case t.Conditional(then=then, otherwise=otherwise):
                return self.vague(then) and self.vague(otherwise)
        return isinstance(expr, t.Braces)

    def definition(self, name: t.Name) -> Definition | None:
        if self.previous and name.text == self.owner:
            return self.previous
        found = self.symbols.definition(name)
        if found:
            self.uses.add(name.text)
        return found

    def unknown(self, name: t.Name, *more: str) -> Exception:
        known = [*self.local, *self.symbols.names(), *self.symbols.options, "players", *more]
        slip = _SLIPS.get(name.text.lower())
        hint = f"Write `{slip}`." if slip else suggestion(name.text, known, "Declare it with `value`.")
        return self.symbols.unknown(name, f"Nothing is called `{name.text}`.", hint)

    # ---- Each kind of expression

    def _meaning(self, expr: t.Expr, hint: Type | None) -> Meaning:
        build = self.build
        match expr:
            case t.Number():
                return number(expr.value)
            case t.Name():
                return self._name(expr, hint)
            case t.Unary(operator="not"):
                return build.op(BOOL, "not", self.truth(expr.operand))
            case t.Unary():
                operand = self.number(expr.operand)
                return build.negative(operand) if expr.operator == "-" else operand
            case t.Binary(operator="and"):
                return build.choose(self.truth(expr.left), self.truth(expr.right), NO)
            case t.Binary(operator="or"):
                return build.choose(self.truth(expr.left), YES, self.truth(expr.right))
            case t.Binary():
                left, right = self.number(expr.left), self.number(expr.right)
                return build.arithmetic(_ARITHMETIC[expr.operator], left, right, self.site("zero", expr.span))
            case t.Compare():
                links = zip(expr.operands, expr.operators, expr.operands[1:], strict=False)
                return build.every([self._relation(*link) for link in links])
            case t.Conditional():
                return self._conditional(expr, hint)
            case t.Range(low=t.Expr() as low, high=t.Expr() as high):
                return build.range(self.number(low), self.number(high))
            case t.Member():
                return self._member(self.meaning(expr.subject), expr)
            case t.Index():
                return self._index(self.meaning(expr.subject), expr.key, expr.span)
            case t.ListOf():
                return build.list(self.terms(expr.items, hint.item if isinstance(hint, List | Per) else None))
            case t.Braces():
                return literals.braces(self, expr, hint)
            case t.Comprehension():
                return calls.comprehension(self, expr.item, expr.loops, hint)
            case t.Call():
                return calls.call(self, expr, hint)
        raise Refusal(
            "type", "A value is needed here.", expr.span, "Only a game's own functions name arguments."
        )

    def _name(self, name: t.Name, hint: Type | None) -> Meaning:
        text = name.text
        if text in self.local:
            if (local := self.local[text]) is None:
                raise Spoiled
            self.uses.update(local[1])
            return local[0]
        if text == "players":
            return self.symbols.players(name.span)
        if isinstance(hint, Choice) and text in hint.options:
            return Const(hint, hint.options.index(text))
        if definition := self.definition(name):
            if definition.meaning is None:
                fields = ", ".join(f"{field.name}: …" for field in definition.fields[:3])
                advice = "Use a field of that type." if definition.record else f"Write {text}({fields})."
                raise Refusal("type", f"`{text}` is not a value by itself.", name.span, advice)
            return definition.meaning
        if text in ("yes", "no", "open"):
            return Open(NEVER, self.rule) if text == "open" else YES if text == "yes" else NO
        choices = self.symbols.options.get(text, ())
        if len(choices) > 1:
            message = f"`{text}` is an option of both {choices[0].name} and {choices[1].name}."
            raise Refusal("type", message, name.span, f"Say which: {choices[0].name}.{text}")
        if not choices:
            raise self.unknown(name)
        return Const(choices[0], choices[0].options.index(text))

    def _conditional(self, expr: t.Conditional, hint: Type | None) -> Meaning:
        condition = self.truth(expr.condition)
        then, otherwise = self.alike([expr.then, expr.otherwise], hint)
        if not isinstance(then, Term) and not isinstance(otherwise, Term):
            selector = self.build.choose(condition, number(0), number(1))
            return Fork(selector, (then, otherwise), self.site("row", expr.span))
        terms = [literals.as_term(self, side, hint, expr.span) for side in (then, otherwise)]
        require_alike(terms, self.build)
        return self.build.choose(condition, *terms)

    def _relation(self, left: t.Expr, operator: str, right: t.Expr) -> Term:
        if operator.endswith("in"):
            inside = self._inside(left, right)
            return inside if operator == "in" else self.build.op(BOOL, "not", inside)
        meanings = zip((left, right), self.alike([left, right], None), strict=True)
        a, b = (literals.as_term(self, meaning, None, expr.span) for expr, meaning in meanings)
        both = join(a.type, b.type)
        if both is None:
            raise Refusal("type", f"This compares {kind_of(a)} with {kind_of(b)}.", self.build.span)
        if operator not in ("==", "!=") and (isinstance(both, Bool) or not orderable(both)):
            message = f"`{operator}` cannot be used on {kind_of(a)}."
            raise Refusal("type", message, self.build.span, "Compare numbers, options or lists of them.")
        return self.build.op(BOOL, _RELATIONS[operator], a, b)

    def _inside(self, left: t.Expr, right: t.Expr) -> Term:
        if isinstance(right, t.Range) and right.low and right.high:
            return self.build.every(
                [self._relation(right.low, "<=", left), self._relation(left, "<=", right.high)]
            )
        first = None if self.vague(left) else self.term(left)
        whole = self.meaning(right, List(first.type, 0, 0) if first else None)
        if isinstance(whole, Table):
            item = first or self.term(left, whole.choices[0] if whole.choices else None)
            if not whole.choices or isinstance(item.type, Choice):
                return literals.has_key(self, whole, item, left.span)
        items = calls.as_items(self, whole, right.span)
        item = first or self.term(left, listed(items.type).item)
        if join(item.type, listed(items.type).item) is None:
            raise Refusal("type", f"This looks for {kind_of(item)} in {kind_of(items)}.", self.build.span)
        return self.build.op(BOOL, "in", item, items)

    def _member(self, subject: Meaning, expr: t.Member) -> Meaning:
        name = expr.name
        if isinstance(subject, Fork):
            return through(self.build, subject, lambda branch: self._member(branch, expr))
        if isinstance(subject, Table):
            known = subject.choices[0].options if subject.choices else ()
        elif isinstance(subject.type, Never):
            return subject
        elif isinstance(subject.type, Record):
            known = tuple(fields := dict(subject.type.fields))
            if name.text in fields:
                return self.build.op(fields[name.text], "member", subject, field=name.text)
        elif isinstance(subject.type, Per):
            known = subject.type.choice.options
        elif isinstance(expr.subject, t.Name) and (choice := self.symbols.choices.get(expr.subject.text)):
            known = choice.options
            if name.text in known:
                return Const(choice, known.index(name.text))
        else:
            known = ()
        if not known:
            raise Refusal("type", f"This is {kind_of(subject)}, which has no fields.", expr.subject.span)
        if name.text not in known:
            hint = suggestion(name.text, known, f"It has: {', '.join(known[:12])}.")
            raise self.symbols.unknown(name, f"There is no `{name.text}` in {kind_of(subject)}.", hint)
        return replace(self, local={})._index(subject, name, expr.span)

    def _index(self, subject: Meaning, key: t.Expr, span: Span) -> Meaning:
        if isinstance(subject, Fork):
            return through(self.build, subject, lambda branch: self._index(branch, key, span))
        if isinstance(subject, Table):
            found = self.term(key, subject.choices[0] if subject.choices else None)
            table = literals.keyed(subject, found, key.span)
            return select(self.build, found, table.rows, table.site)
        if isinstance(subject.type, Per):
            option = self.term(key, subject.type.choice)
            if join(option.type, subject.type.choice) is None:
                raise mismatch(f"an option of {subject.type.choice.name}", option, key.span)
            return self.build.op(subject.type.item, "pick", subject, option)
        if not isinstance(subject.type, List | Never):
            raise Refusal("type", f"This is {kind_of(subject)}, so `[…]` cannot pick from it.", span)
        return self.build.item(subject, self.number(key), self.site("item", span))
