"""Runs the examples that were written for the rules in use. Any other is only shown with its new result."""

from __future__ import annotations

from collections.abc import Iterator

from kb.backends.validator import holds
from kb.backends.z3.budget import Spent
from kb.base.diagnostics import Diagnostic
from kb.base.locale import say
from kb.model.game import Example
from kb.prose.cases import Narrator
from kb.review.findings import Finding, Witness
from kb.review.prover import Prover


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


def _claim(narrator: Narrator, example: Example) -> str:
    if example.claim == "is":
        return narrator.value(example.expected)
    if example.claim == "open":
        return say(narrator.lang, "verify.open")
    return narrator.outcome(example.entry, {"ok": False, "broken": example.expected, "open": []})
