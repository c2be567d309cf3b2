"""Writes terms as source. An author's name never appears bare, and their words only in strings.

Only a term that might be open pays for that: its operation is wrapped in `lift`.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kb.backends.dialects import ATOM, LOOSE, SIGN, Dialect
from kb.base.text import slug
from kb.model.terms import Call, Case, Const, Function, Gap, If, Known, Loop, Op, Open, Site, Term, Var
from kb.model.types import List, Per, Record

_WIDTH = 110


@dataclass(frozen=True)
class Code:
    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


Scope = Mapping[Var, str]


class Emitter:
    """`definitions` gathers the constants, tables and functions that the code needs, each before its use."""

    def __init__(self, dialect: Dialect, players: Var) -> None:
        self.dialect = dialect
        self.definitions: list[str] = []
        self._players = players
        self._hoisted: dict[Hashable, str] = {}
        self._taken: Counter[str] = Counter()

    # ---- Data

    def literal(self, value: Any, depth: int | None = None) -> str:
        """JSON-like data, which may hold `Code`. Given a depth, what is long is laid out over lines."""
        if isinstance(value, Code):
            return value.text
        if value is None or isinstance(value, bool):
            return self.dialect.constants[value]
        if isinstance(value, int | str):
            return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
        inner = None if depth is None else depth + 1
        if isinstance(value, Mapping):
            items, ends = [f"{self.literal(k)}: {self.literal(v, inner)}" for k, v in value.items()], "{}"
        else:
            items, ends = [self.literal(item, inner) for item in value], "[]"
        line, step = ends[0] + ", ".join(items) + ends[1], self.dialect.indent
        if depth is None or ("\n" not in line and len(line) + len(step) * depth < _WIDTH - 16):
            return line
        return (
            ends[0]
            + "".join(f"\n{step * (depth + 1)}{item}," for item in items)
            + f"\n{step * depth}{ends[1]}"
        )

    def _name(self, prefix: str, name: str) -> str:
        stem = f"{prefix}_{slug(name)[:40].replace('-', '_') or 'unnamed'}".rstrip("_")
        self._taken[stem] += 1
        return stem if self._taken[stem] == 1 else f"{stem}__{self._taken[stem]}"

    def _hoist(self, prefix: str, name: str, text: str) -> Code:
        if (prefix, name, text) not in self._hoisted:
            self._hoisted[prefix, name, text] = own = self._name(prefix, name)
            self.definitions.append(self.dialect.assign.format(name=own, value=text))
        return Code(self._hoisted[prefix, name, text])

    def _site(self, site: Site) -> str:
        data = [site.kind, site.rule, site.name, site.options]
        return self._hoist("gap", site.name or site.kind, self.literal(data)).text

    # ---- Functions

    def _bind(self, scope: Scope, var: Var) -> dict[Var, str]:
        stem = "players" if var is self._players else f"x_{slug(var.name)[:40].replace('-', '_')}"
        name = stem if stem not in scope.values() else f"{stem}__{len(scope)}"
        return {**scope, var: name}

    def scope(self, parameters: Sequence[Var]) -> Scope:
        scope: Scope = {}
        for parameter in parameters:
            scope = self._bind(scope, parameter)
        return scope

    def closure(self, parameters: Sequence[str], body: Code) -> Code:
        text = f"({body.text})" if body.text.startswith("{") else body.text
        closure = self.dialect.closure.format(parameters=", ".join(parameters), body=text)
        return Code(closure if parameters else closure.replace("lambda :", "lambda:", 1), LOOSE)

    def define(self, prefix: str, name: str, scope: Scope, body: str) -> Code:
        own = self._name(prefix, name)
        self.definitions.append(
            self.dialect.define.format(name=own, parameters=", ".join(scope.values()), body=body)
        )
        return Code(own)

    def _function(self, function: Function) -> str:
        if function not in self._hoisted:
            scope = self.scope(function.parameters)
            self._hoisted[function] = self.define(
                "f", function.name, scope, self.term(function.body, scope).text
            ).text
        return self._hoisted[function]

    # ---- Terms

    def _form(self, name: str, operands: Sequence[Code], **more: str) -> Code:
        template, level, needs = self.dialect.forms[name]
        texts = [code.at(needs[at] if at < len(needs) else LOOSE) for at, code in enumerate(operands)]
        return Code(template.format(*texts, **more), level)

    def _strict(self, operands: Sequence[Term], scope: Scope, make: Callable[[list[Code]], Code]) -> Code:
        codes = [self.term(operand, scope) for operand in operands]
        if not any(operand.opens for operand in operands):
            return make(codes)
        names = [f"a{at}" for at in range(len(codes))]
        operation = self.closure(names, make([Code(name) for name in names]))
        return Code(f"lift({', '.join(code.text for code in (operation, *codes))})")

    def guarded(self, when: Term | None, term: Term, scope: Scope) -> Code:
        """A clause's outcome."""
        code = self.term(term, scope)
        nothing = Code(self.literal(None))
        return (
            self._strict([when], scope, lambda c: self._form("if", [c[0], code, nothing])) if when else code
        )

    def term(self, term: Term, scope: Scope) -> Code:
        match term:
            case Const():
                text = self.literal(term.value)
                if term.name:
                    return self._hoist("v", term.name, text)
                return Code(text, SIGN if text.startswith("-") else ATOM)
            case Var():
                return Code(scope[term])
            case Open():
                return self._hoist("open", term.rule, f"{self.dialect.new}Open({self.literal(term.rule)})")
            case Gap():
                return Code(f"gap({self._site(term.site)})")
            case Known():
                return self._form("known", [self.term(term.subject, scope)])
            case If():
                return self._if(term, scope)
            case Case():
                return self._case(term, scope)
            case Loop():
                return self._loop(term, scope)
            case Call():
                name = self._function(term.function)
                return self._strict(term.arguments, scope, lambda c: Code(f"{name}({self.literal(c)[1:-1]})"))
        assert isinstance(term, Op)
        return self._strict(term.operands, scope, lambda codes: self._op(term, codes))

    def _op(self, op: Op, codes: list[Code]) -> Code:
        if op.operator == "list":
            return Code(self.literal(codes))
        if isinstance(op.type, Record) and op.operator == "record":
            return Code(
                self.literal({name: code for (name, _), code in zip(op.type.fields, codes, strict=True)})
            )
        if op.site:
            return self._form(op.operator + "!", codes, site=self._site(op.site))
        compound = any(isinstance(operand.type, List | Per | Record) for operand in op.operands)
        name = op.operator + "[]" if compound and op.operator + "[]" in self.dialect.forms else op.operator
        return self._form(name, codes, field=self.literal(op.field))

    def _if(self, term: If, scope: Scope) -> Code:
        then, otherwise = self.term(term.then, scope), self.term(term.otherwise, scope)
        name, rest = "if", [then, otherwise]
        if otherwise.text == self.literal(False):
            name, rest = "and", [then]
        elif then.text == self.literal(True):
            name, rest = "or", [otherwise]
        return self._strict([term.condition], scope, lambda codes: self._form(name, [*codes, *rest]))

    def _case(self, case: Case, scope: Scope) -> Code:
        def row(term: Term) -> Code:
            return self.term(term, scope) if case.plain else self.closure([], self.term(term, scope))

        rows = [[low, high, row(term)] for low, high, term in case.rows]
        written = self.literal(rows, 0 if case.plain else None)
        text = f"{self.dialect.new}Table({self._site(case.site)}, {written})"
        table, call = (self._hoist("t", case.site.name, text), "") if case.plain else (Code(text), "()")
        return self._strict([case.key], scope, lambda key: Code(self._form("row", [table, *key]).text + call))

    def _loop(self, loop: Loop, scope: Scope) -> Code:
        inner = self._bind(scope, loop.var)
        name = inner[loop.var]
        source, item = self.term(loop.source, scope), self.term(loop.item, inner)
        keep = self.term(loop.condition, inner) if loop.condition else Code(self.literal(True))
        if loop.opens:
            arguments = self.literal([source, self.closure([name], keep), self.closure([name], item)])
            return Code(f"each({arguments[1:-1]})")
        item = Code(f"({item.text})") if item.text.startswith("{") else item
        return self._form(
            "filter" if loop.condition else "map", [source, *([keep] * bool(loop.condition)), item], var=name
        )
