"""How Python and JavaScript spell each term. `emit` does the walking, once for both."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

# How tightly code binds. An operand that binds less tightly than its place needs gets brackets.
LOOSE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)

# A template, how tightly the result binds, and how tightly each operand must.
Form = tuple[str, int, tuple[int, ...]]


def _call(template: str, *needs: int) -> Form:
    return template, ATOM, needs


def _infix(sign: str, level: int) -> Form:
    return f"{{0}} {sign} {{1}}", level, (level + (level == COMPARE), level + 1)


@dataclass(frozen=True)
class Dialect:
    """In `forms`, `name!` is an operation that may be a gap, and `name[]` one on lists or records."""

    constants: Mapping[bool | None, str]
    comment: str
    indent: str
    assign: str
    define: str
    closure: str
    new: str
    forms: Mapping[str, Form]


_ORDER = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_SHARED: dict[str, Form] = {
    "add": _infix("+", SUM),
    "sub": _infix("-", SUM),
    "mul": _infix("*", PRODUCT),
    "neg": ("-{0}", SIGN, (ATOM,)),
    **{name: _infix(sign, COMPARE) for name, sign in _ORDER.items()},
    "member": _call("{0}[{field}]", ATOM),
    "pick": _call("{0}[{1}]", ATOM),
    "sum": _call("sum({0})"),
    "yeses": _call("sum({0})"),
    "min": _call("min({0})"),
    "max": _call("max({0})"),
    "min!": _call("min(some({0}, {site}))"),
    "max!": _call("max(some({0}, {site}))"),
    "div!": _call("divide({0}, {1}, {site})"),
    "mod!": _call("remainder({0}, {1}, {site})"),
    "within!": _call("within({0}, {1}, {2}, {site})"),
    "sized!": _call("sized({0}, {1}, {2}, {site})"),
}

PYTHON = Dialect(
    constants={True: "True", False: "False", None: "None"},
    comment="#",
    indent="    ",
    assign="{name} = {value}",
    define="\ndef {name}({parameters}):\n    return {body}\n",
    closure="lambda {parameters}: {body}",
    new="",
    forms={
        **_SHARED,
        "div": _infix("//", PRODUCT),
        "mod": _infix("%", PRODUCT),
        "eq": _infix("==", COMPARE),
        "ne": _infix("!=", COMPARE),
        "in": _infix("in", COMPARE),
        "not": ("not {0}", NOT, (NOT,)),
        "and": ("{0} and {1}", AND, (AND, AND)),
        "or": ("{0} or {1}", OR, (OR, OR)),
        "if": ("{1} if {0} else {2}", LOOSE, (OR, OR, LOOSE)),
        "known": ("{0} is not False", COMPARE, (SUM,)),
        "row": _call("{0}[{1}]", ATOM),
        "item": _call("{0}[{1}]", ATOM),
        "item!": _call("item_at({0}, {1}, {site})"),
        "length": _call("len({0})"),
        "any": _call("any({0})"),
        "all": _call("all({0})"),
        "range": _call("list(range({0}, {1} + 1))", LOOSE, SUM),
        "flatten": _call("flatten({0})"),
        "map": _call("[{1} for {var} in {0}]", OR),
        "filter": _call("[{2} for {var} in {0} if {1}]", OR, OR),
    },
)

JAVASCRIPT = Dialect(
    constants={True: "true", False: "false", None: "null"},
    comment="//",
    indent="  ",
    assign="const {name} = {value};",
    define="\nfunction {name}({parameters}) {{\n  return {body};\n}}\n",
    closure="({parameters}) => {body}",
    new="new ",
    forms={
        **_SHARED,
        **{f"{name}[]": (f"compare({{0}}, {{1}}) {sign} 0", COMPARE, ()) for name, sign in _ORDER.items()},
        "div": _call("divide({0}, {1})"),
        "mod": _call("remainder({0}, {1})"),
        "eq": _infix("===", COMPARE),
        "ne": _infix("!==", COMPARE),
        "eq[]": _call("same({0}, {1})"),
        "ne[]": ("!same({0}, {1})", SIGN, ()),
        "in": _call("among({0}, {1})"),
        "not": ("!{0}", SIGN, (SIGN,)),
        "and": ("{0} && {1}", AND, (AND, AND)),
        "or": ("{0} || {1}", OR, (OR, OR)),
        "if": ("{0} ? {1} : {2}", LOOSE, (OR, OR, LOOSE)),
        "known": ("{0} !== false", COMPARE, (SUM,)),
        "row": _call("{0}.at({1})", ATOM),
        "item": _call("{0}.at({1})", ATOM),
        "item!": _call("itemAt({0}, {1}, {site})"),
        "length": _call("{0}.length", ATOM),
        "any": _call("{0}.includes(true)", ATOM),
        "all": ("!{0}.includes(false)", SIGN, (ATOM,)),
        "range": _call("range({0}, {1})"),
        "flatten": _call("{0}.flat()", ATOM),
        "map": _call("{0}.map(({var}) => {1})", ATOM),
        "filter": _call("{0}.flatMap(({var}) => ({1} ? [{2}] : []))", ATOM, OR),
    },
)
