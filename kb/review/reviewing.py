"""Reviews each target in turn. A fault that a game has is reported once, not again for each variant."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from kb.backends.z3.budget import Budget, Spent
from kb.base import limits
from kb.base.diagnostics import Diagnostic, RulesError, Span
from kb.base.errors import InputError
from kb.base.library import variant_files
from kb.model.assemble import assemble
from kb.model.game import Game
from kb.model.loading import load, read_document, read_files
from kb.prose.cases import Narrator
from kb.review.blame import Blame
from kb.review.differences import compare
from kb.review.effects import idle_lines
from kb.review.examples import failed_at_home, failed_examples
from kb.review.faults import find_faults
from kb.review.findings import Finding, Review
from kb.review.prover import Prover
from kb.review.rewordings import rewordings
from kb.review.stale import StaleText
from kb.review.targets import Target
from kb.review.uses import changed_values
from kb.review.wordings import all_words, cost_of_figures


@dataclass(frozen=True)
class Settings:
    """Positions have `players` where they can. `progress` is told of each target, and each stage in it."""

    lang: str = "en"
    players: int | None = None
    progress: Callable[[Target, str], None] = lambda target, stage: None
    budget: Callable[[], Budget] = Budget


def review_all(targets: Sequence[Target], settings: Settings) -> Iterator[Review]:
    seen: set[Diagnostic] = set()
    standard = lru_cache(maxsize=1)(load)
    for target in targets:
        whole = _attempt(target, settings, standard)
        findings = {finding.problem: finding for finding in whole.findings}
        new = tuple(finding for problem, finding in findings.items() if problem not in seen)
        seen.update(findings)
        yield replace(whole, findings=new, inherited=len(new) < len(findings))


def _attempt(target: Target, settings: Settings, standard: Callable[[str], Game]) -> Review:
    """A file that cannot be read or compiled is a finding, and does not end the run."""
    settings.progress(target, "reading")
    try:
        game = _load(target)
        return review(target, game, standard(target.path) if target.variants else None, settings)
    except RulesError as error:
        return Review(target, tuple(map(Finding, error.problems)))
    except InputError as error:
        place = Span(str(error.details.get("path", target.path)))
        return Review(target, (Finding(Diagnostic("syntax", error.message(settings.lang), place)),))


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
    return _Reviewer(target, game, base, settings).review()


class _Reviewer:
    def __init__(self, target: Target, game: Game, base: Game | None, settings: Settings) -> None:
        self._target, self._game, self._base = target, game, base
        self._progress = settings.progress
        self._prover = Prover(settings.budget(), settings.lang, settings.players)
        self._narrator = Narrator(game, settings.lang)
        self._variants = [document for v in game.variants if (document := read_document(v.path, []))]
        # Placeholders are worked out as a whole, so they must fit the budget before that starts.
        self._readable = all(cost_of_figures(side) <= limits.UNROLLED for side in (game, base) if side)

    def review(self) -> Review:
        prover, game = self._prover, self._game
        self._progress(self._target, "proving")
        if not self._readable:
            self._doubt_words()
        examples = self._examples()
        faults = self._faults(prover, self._narrator)
        result = Review(self._target, (), game, self._base)
        if self._base:
            self._progress(self._target, "comparing")
            standard = Narrator(self._base, prover.lang)
            faults = self._blamed(faults, standard) if faults else []
            result = self._compared(result, standard, bool(faults))
        findings = (*faults, *examples, *prover.doubts.values(), *result.findings)
        return replace(result, findings=(*findings, *map(Finding, game.warnings)))

    def _examples(self) -> list[Finding]:
        """The game's own house rules have reviews of their own, unless they are named."""
        prover, game = self._prover, self._game
        theirs = set(variant_files(os.path.dirname(game.path)).values()) - set(self._target.variants)
        ours = [variant for variant in self._variants if variant.path not in theirs]
        return [*failed_examples(prover, self._narrator), *failed_at_home(prover, game, ours)]

    def _doubt_words(self) -> None:
        title = self._game.variants[-1].title if self._game.variants else self._game.title
        self._prover.doubt("words", title.plain(self._prover.lang), title.base.span)

    def _faults(self, prover: Prover, narrator: Narrator) -> list[Finding]:
        return find_faults(prover, narrator, list(all_words(narrator.game)) if self._readable else [])

    def _blamed(self, faults: list[Finding], standard: Narrator) -> list[Finding]:
        """Each fault is put down to a house rule's line, unless the standard game has it too."""
        own = self._faults(Prover(self._prover.budget, self._prover.lang), standard)
        old = {(f.problem.span, f.problem.message): f.problem for f in own}
        blame = Blame(standard.game, self._game, self._variants)
        known = (old.get((fault.problem.span, fault.problem.message)) for fault in faults)
        return [
            replace(fault, problem=problem) if problem else blame.placed(fault)
            for fault, problem in zip(faults, known, strict=True)
        ]

    def _compared(self, result: Review, standard: Narrator, faulty: bool) -> Review:
        """With the changes, and as its findings the warnings about them."""
        prover, game, base = self._prover, self._game, standard.game
        comparison = compare(prover, standard, self._narrator, self._target.named)
        changed = changed_values(game) - comparison.unchanged
        words = tuple(rewordings(base, game, prover.lang)) if self._readable else ()
        differs = bool(words or changed or comparison.differs or faulty or not self._readable)
        warnings = list(idle_lines(game, self._variants, comparison.unchanged, differs, prover.lang))
        prover.budget.next_entry()
        try:
            if self._readable:
                stale = StaleText(prover, base, game)
                warnings.extend(chain(stale.problems(changed), stale.orphans(self._variants)))
        except Spent:
            self._doubt_words()
        result = replace(result, findings=tuple(map(Finding, warnings)))
        if not self._target.named:
            return result
        return replace(result, rewordings=words, differences=comparison.differences, same=comparison.same)
