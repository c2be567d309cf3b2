"""Problems in rules files, as data. The terminal, JSON and the site each render them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from kb.base.errors import LudexError
from kb.base.text import nearest, printable


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one line. Lines and columns count from 1; `text` is the whole line."""

    file: str
    line: int = 1
    column: int = 1
    width: int = 1
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem. `also` marks further places, such as the other side of a conflict."""

    code: str
    message: str
    span: Span
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    rule: str | None = None
    also: tuple[Span, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        for span in (self.span, *self.also):
            lines += excerpt(span)
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return printable("\n".join(lines))


def excerpt(span: Span) -> list[str]:
    """The place, its line of source, and a mark under the stretch meant."""
    if not span.text:
        return [f"  --> {span}"]
    start = max(0, span.column - 61)
    shown = ("…" if start else "") + span.text[start : start + 120].replace("\t", " ")
    before = span.column - 1 - start + bool(start)
    mark = " " * before + "^" * max(1, min(span.width, len(shown) - before))
    number = str(span.line).rjust(4)
    return [f"  --> {span}", f"{number} | {shown}", f"{' ' * len(number)} | {mark}"]


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that offers the nearest known name."""
    near = nearest(name, known)
    return f"Did you mean `{near}`?" if near else otherwise


def in_order(problems: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each problem once, by file and line."""
    return tuple(sorted(dict.fromkeys(problems), key=lambda p: (p.span.file, p.span.line, p.span.column)))


class RulesError(LudexError):
    """Rules files that do not compile. `problems` holds all that one run found."""

    def __init__(self, problems: Iterable[Diagnostic]) -> None:
        self.problems = in_order(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(str(problem) for problem in self.problems if problem.severity == "error")


class Refusal(Exception):
    """Abandons one line or declaration, so that the stage can note why and go on to the next."""

    def __init__(self, code: str, message: str, span: Span, hint: str = "", *also: Span) -> None:
        super().__init__(message)
        self.problem = Diagnostic(code, message, span, hint, also=also)


class Spoiled(Exception):
    """Abandons a line because something that it uses has a fault, which has been reported."""


@contextmanager
def noting(problems: list[Diagnostic], rule: str | None = None) -> Iterator[None]:
    """Notes a refusal, and goes on after the block."""
    try:
        yield
    except Refusal as refusal:
        problems.append(replace(refusal.problem, rule=rule or None))
    except Spoiled:
        pass
