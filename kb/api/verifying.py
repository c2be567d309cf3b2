"""`kb.verify`, and its typed results. They have the fields of `ludex verify --json`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from kb.api.paths import Path, names_of
from kb.base.errors import checked_language
from kb.base.library import Library
from kb.review.findings import Finding, Review
from kb.review.reviewing import Settings, review_all
from kb.review.targets import find_targets


@dataclass(frozen=True)
class Problem:
    """`witness` has the `name` and `input` that show it, for `game` with `variants`.

    `also` has the `file`, `line` and `column` of each other place, such as a conflict's other side.
    """

    code: str
    severity: Literal["error", "warning"]
    file: str
    line: int
    column: int
    rule: str | None
    message: str
    witness: Mapping[str, Any] | None
    hint: str
    also: list[Mapping[str, Any]]
    game: str | None
    variants: list[str]


@dataclass(frozen=True)
class Change:
    """A position whose result differs. `before` and `after` are the lines of `ludex eval`."""

    name: str
    input: Mapping[str, Any]
    before: Mapping[str, Any]
    after: Mapping[str, Any]
    rule: str | None
    game: str
    variants: list[str]


@dataclass(frozen=True)
class Report:
    """`ok` means no errors, and if the check was strict no warnings either.

    `same` names the rules whose logic was rewritten, and is proved to give the same results.
    `words` has the `rule`, `title`, `before` and `after` of each passage that reads differently.
    """

    ok: bool
    problems: list[Problem]
    changes: list[Change]
    same: list[str]
    words: list[Mapping[str, Any]]


def verify(
    *paths: Path | Iterable[Path],
    rulesets: Path | None = None,
    game: Path | None = None,
    variants: Path | Iterable[Path] = (),
    lang: str = "en",
    strict: bool = False,
) -> Report:
    """Checks games, translations and house rules, or everything installed if none is named.

    Variant files that are named together are checked as used together. Messages are in `lang`.
    """
    tag = checked_language(lang)
    named = [name for path in paths for name in names_of(path)]
    targets = find_targets(
        Library(rulesets), named, None if game is None else os.fspath(game), names_of(variants)
    )
    return report(list(review_all(targets, Settings(tag))), strict)


def report(reviews: list[Review], strict: bool) -> Report:
    problems = [_problem(finding, review) for review in reviews for finding in review.findings]
    changes = [
        Change(d.witness.name, d.witness.input, d.before, d.after, d.rule, r.game.id, [*r.target.variants])
        for r in reviews
        for d in r.differences
        if r.game and not d.shown
    ]
    ok = not any(strict or problem.severity == "error" for problem in problems)
    words: list[Mapping[str, Any]] = [
        {"rule": w.id, "title": w.title, "before": w.before, "after": w.after}
        for review in reviews
        for w in review.rewordings
    ]
    return Report(ok, problems, changes, [rule for review in reviews for rule in review.same], words)


def _problem(finding: Finding, review: Review) -> Problem:
    found, span = finding.problem, finding.problem.span
    return Problem(
        found.code,
        found.severity,
        span.file,
        span.line,
        span.column,
        found.rule,
        found.message,
        asdict(finding.witness) if finding.witness else None,
        found.hint,
        [{"file": other.file, "line": other.line, "column": other.column} for other in found.also],
        review.game.id if review.game else None,
        [*review.target.variants],
    )
