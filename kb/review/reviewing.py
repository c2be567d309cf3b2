"""Reviews each target in turn. A fault that a game has is reported once, not again for each variant."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from kb.backends.z3.budget import Budget
from kb.base import limits
from kb.base.diagnostics import Diagnostic, RulesError
from kb.model.assemble import assemble
from kb.model.game import Game
from kb.model.loading import load, read_document, read_files
from kb.prose.cases import Narrator
from kb.review.blame import Blame
from kb.review.differences import Comparison, changed_values
from kb.review.effects import idle_lines
from kb.review.examples import failed_examples
from kb.review.faults import find_faults
from kb.review.findings import Finding, Review
from kb.review.prover import Prover
from kb.review.rewordings import rewordings
from kb.review.stale import StaleText
from kb.review.targets import Target
from kb.review.wordings import Words, all_words, cost_of_figures


@dataclass(frozen=True)
class Settings:
    """Positions have `players` where they can. `progress` is told of each target, and each stage in it."""

    lang: str = "en"
    players: int | None = None
    progress: Callable[[Target, str], None] = lambda target, stage: None
    budget: Callable[[], Budget] = Budget


def review_all(targets: Sequence[Target], settings: Settings) -> Iterator[Review]:
    seen: set[Diagnostic] = set()
    games: dict[str, Game] = {}
    for target in targets:
        settings.progress(target, "reading")
        try:
            game = _load(target)
        except RulesError as error:
            whole = Review(target, tuple(map(Finding, error.problems)))
        else:
            if not target.variants:
                games = {target.path: game}
            elif target.path not in games:
                with suppress(RulesError):
                    games = {target.path: load(target.path)}
            whole = review(target, game, games.get(target.path) if target.variants else None, settings)
        new = {finding.problem: finding for finding in whole.findings if finding.problem not in seen}
        seen.update(new)
        yield replace(
            whole, findings=tuple(new.values()), inherited=len(new) < len({f.problem for f in whole.findings})
        )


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


def review(target: Target, game: Game, base: Game | None, settings: Settings) -> Review:
    """A game that compiles. With a `base`, it is also compared with that."""
    prover, narrator = (
        Prover(settings.budget(), settings.lang, settings.players),
        Narrator(game, settings.lang),
    )
    readable = all(cost_of_figures(side) <= limits.UNROLLED for side in (game, base) if side)
    if not readable:
        prover.doubt("words", game.title.plain(settings.lang), game.title.base.span)
    settings.progress(target, "proving")
    examples = list(failed_examples(prover, narrator))
    faults = find_faults(prover, narrator, _figured(game, readable))
    result = Review(target, (), game, base)
    if base:
        settings.progress(target, "comparing")
        result, faults = _against_base(result, prover, narrator, faults, readable)
    findings = [*examples, *faults, *prover.doubts, *result.findings, *map(Finding, game.warnings)]
    return replace(result, findings=tuple(findings))


def _figured(game: Game, readable: bool) -> list[Words]:
    return list(all_words(game)) if readable else []


def _against_base(
    result: Review, prover: Prover, narrator: Narrator, faults: list[Finding], readable: bool
) -> tuple[Review, list[Finding]]:
    """The changes and their warnings, and the faults with each new one put down to a house rule's line."""
    game, base, lang = narrator.game, result.base, prover.lang
    assert base
    variants = [document for v in game.variants if (document := read_document(v.path, []))]
    standard = Narrator(base, lang)
    comparison = Comparison(prover, standard, narrator, result.target.named)
    if faults:
        own = find_faults(Prover(prover.budget, lang), standard, _figured(base, readable))
        old, blame = {(f.problem.code, f.problem.span): f for f in own}, Blame(base, game, variants)
        faults = [
            _inherited(fault, old.get((fault.problem.code, fault.problem.span))) or blame.placed(fault)
            for fault in faults
        ]
    changed = changed_values(game) - comparison.unchanged
    words = tuple(rewordings(base, game, lang)) if readable else ()
    differs = bool(words or changed or comparison.differs or not readable)
    warnings = list(idle_lines(game, variants, comparison.unchanged, differs, lang))
    if readable:
        warnings += StaleText(base, game, lang).problems(changed)
    result = replace(result, findings=tuple(map(Finding, warnings)))
    if result.target.named:
        result = replace(result, rewordings=words, differences=comparison.differences, same=comparison.same)
    return result, faults


def _inherited(fault: Finding, old: Finding | None) -> Finding | None:
    """The fault as the standard game has it, if it does. Only a hint is worded for a house rule."""
    if old is None or old.problem.message != fault.problem.message:
        return None
    return replace(fault, problem=old.problem)
