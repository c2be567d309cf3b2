"""Reviews each target in turn. A fault that a game has is reported once, not again for each variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb.base.diagnostics import Diagnostic, RulesError
from kb.model.assemble import assemble
from kb.model.game import Game
from kb.model.loading import load, read_document, read_files
from kb.prose.cases import Narrator
from kb.review.examples import failed_examples
from kb.review.findings import Finding, Review
from kb.review.targets import Target


def review_all(targets: Sequence[Target], lang: str) -> Iterator[Review]:
    seen: set[Diagnostic] = set()
    for target in targets:
        whole = _review(target, lang)
        yield replace(whole, findings=tuple(f for f in whole.findings if f.problem not in seen))
        seen.update(finding.problem for finding in whole.findings)


def _review(target: Target, lang: str) -> Review:
    try:
        game = _load(target)
    except RulesError as error:
        return Review(target, tuple(map(Finding, error.problems)))
    return Review(target, (*map(Finding, game.warnings), *failed_examples(Narrator(game, lang))), game)


def _load(target: Target) -> Game:
    """A translation from elsewhere takes the place of any that its language already has."""
    if target.faults:
        raise RulesError(target.faults)
    if not target.translations:
        return load(target.path, target.variants)
    problems: list[Diagnostic] = []
    files = read_files(target.path, target.variants, problems)
    for new in filter(None, [read_document(path, problems) for path in target.translations]):
        for base in (base for base in files if base.id == new.id):
            files[base] = [*(old for old in files[base] if old.language != new.language), new]
    return assemble(files, problems)
