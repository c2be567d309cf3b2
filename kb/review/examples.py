"""Runs the examples that were written for the rules in use. Any other is only shown with its new result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kb.backends.validator import holds
from kb.backends.z3.budget import Spent
from kb.base.diagnostics import Diagnostic, RulesError
from kb.base.locale import say
from kb.model.game import Example, Game
from kb.model.loading import load
from kb.prose.cases import Narrator
from kb.review.findings import Finding, Witness
from kb.review.prover import Prover
from kb.syntax.tree import Document


def failed_examples(prover: Prover, narrator: Narrator) -> Iterator[Finding]:
    for rule in narrator.game.rules.values():
        for example in (example for example in rule.examples if example.home):
            try:
                prover.budget.seconds_left()
            except Spent:
                prover.doubt("examples", rule.title.plain(prover.lang), example.span, rule.id)
                return
            line = narrator.validator.line(example.entry, example.input, prover.lang)
            if not holds(example, line):
                found = narrator.outcome(example.entry, line).removesuffix(".")
                message = prover.say("example", claim=_claim(narrator, example), found=found)
                problem = Diagnostic(
                    "example", message, example.span, prover.say("example_hint"), rule=rule.id
                )
                yield Finding(problem, Witness(example.entry, example.input))


def failed_at_home(prover: Prover, game: Game, variants: Sequence[Document]) -> Iterator[Finding]:
    """Of several house rules, each one's examples are run with just those that it needs."""
    by_id = {variant.id: variant for variant in game.variants}
    for document in (d for d in variants if any(heading.examples for heading in d.headings)):
        needed = [document.id]
        for name in needed:
            needed += [need for need in by_id[name].needs if need not in needed]
        if len(needed) == len(by_id):
            continue
        try:
            prover.budget.seconds_left()
            home = load(game.path, [by_id[name].path for name in needed])
        except Spent:
            prover.doubt("examples", document.id, document.header.span)
        except RulesError as error:
            errors = [problem for problem in error.problems if problem.severity == "error"]
            if all(problem.span.text.lstrip().startswith("example") for problem in errors):
                yield from map(Finding, errors)  # any other fault is mended by the rest of them
        else:
            yield from (Finding(f.problem) for f in failed_examples(prover, Narrator(home, prover.lang)))


def _claim(narrator: Narrator, example: Example) -> str:
    if example.claim == "is":
        return narrator.value(example.expected)
    if example.claim == "open":
        return say(narrator.lang, "verify.open")
    return narrator.outcome(example.entry, {"ok": False, "broken": example.expected, "open": []})
