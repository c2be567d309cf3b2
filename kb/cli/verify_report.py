"""A review as a player reads it: what changes, rule by rule, and then what is wrong, nearest the prompt."""

from __future__ import annotations

import os
from collections.abc import Sequence
from difflib import SequenceMatcher

from kb.api.verifying import Report
from kb.base.diagnostics import excerpt
from kb.base.library import Library
from kb.base.locale import say
from kb.cli.printer import Part, Printer
from kb.prose.cases import Narrator
from kb.review.findings import Difference, Finding, Review, Rewording, Witness
from kb.review.positions import command, position, results

# Longer passages are printed without marking the words that differ.
_MARKED_WORDS = 1_000


class ReportPrinter:
    def __init__(self, out: Printer, lang: str) -> None:
        self._out = out
        self._lang = lang
        self._library = Library()
        self._apart = False
        self._width = max(len(self._say(key)) for key in ("before", "now", "new", "position")) + 2

    def _say(self, key: str, **details: object) -> str:
        return say(self._lang, f"verify.{key}", **details)

    def review(self, review: Review) -> None:
        out, game = self._out, review.game
        severities = {finding.problem.severity for finding in review.findings}
        mark = ("!", "yellow") if severities or review.inherited else ("✓", "green")
        if game is None or "error" in severities:
            mark = ("✗", "red")
        self._gap()
        out.line(mark, " ", (self._name(review), "bold"), hang=2)
        if game and review.base and review.target.named:
            self._changes(review, Narrator(review.base, self._lang), Narrator(game, self._lang))
        for finding in sorted(review.findings, key=lambda finding: finding.problem.severity == "error"):
            self._finding(finding, review)
        self._apart = bool(review.findings) or self._apart

    def _gap(self) -> None:
        """A blank line after a review that had more to say than its name."""
        if self._apart:
            self._out.line()
        self._apart = False

    def _name(self, review: Review) -> str:
        if review.game is None:
            return " + ".join(review.target.variants) or review.target.path
        named = {os.path.realpath(path) for path in review.target.variants}
        titles = [v.title for v in review.game.variants if os.path.realpath(v.path) in named]
        return " + ".join(title.plain(self._lang) for title in (review.game.title, *titles))

    def summary(self, report: Report) -> None:
        errors = sum(problem.severity == "error" for problem in report.problems)
        self._gap()
        if not report.problems:
            self._out.line((self._say("clean"), "green"))
            return
        counts = self._say("counts", errors=errors, warnings=len(report.problems) - errors)
        self._out.line((counts, "yellow" if report.ok else "red"))
        if any(problem.code == "unproved" for problem in report.problems):
            self._out.line((self._say("not_a_pass"), "yellow"))

    # ---- Changes

    def _changes(self, review: Review, before: Narrator, after: Narrator) -> None:
        out = self._out
        groups: dict[tuple[str | None, str], list[Rewording | Difference | None]] = {}

        def group(rule: str) -> list[Rewording | Difference | None]:
            narrator = after if rule in after.game.rules or rule in after.game.entries else before
            return groups.setdefault((rule, narrator.rule_title(rule)), [])

        for words in review.rewordings:
            (group(words.id) if words.id else groups.setdefault((None, words.title), [])).append(words)
        for difference in review.differences:
            group(difference.rule or difference.witness.name).append(difference)
        for rule in review.same:
            group(rule).append(None)
        self._apart = bool(groups)
        for (name, title), items in sorted(groups.items(), key=lambda pair: pair[0][0] is None):
            out.line()
            out.line((title, "bold"), (f"  [{name}]" if name else "", "dim"), hang=2)
            for item in items:
                if isinstance(item, Rewording):
                    self._rewording(item)
                elif item:
                    self._difference(item, review, before, after)
                else:
                    out.line((self._say("same"), "green"), indent=2)

    def _labelled(self, key: str, *parts: Part, indent: int = 2) -> None:
        label = f"{self._say(key)}:".ljust(self._width)
        self._out.line((label, "dim"), *parts, indent=indent, hang=self._width)

    def _rewording(self, words: Rewording) -> None:
        old, new = _marked(words.before, words.after)
        if words.before:
            self._labelled("before", *old)
        if words.after or words.dropped:
            label = "now" if words.before or words.dropped else "new"
            self._labelled(label, *new if words.after else [self._say("dropped")])
        elif words.before:
            self._labelled("now", self._say("removed"))

    def _difference(self, difference: Difference, review: Review, before: Narrator, after: Narrator) -> None:
        witness = difference.witness
        self._labelled("position", (position(after, witness), "cyan"))
        for key, said in zip(("before", "now"), results(difference, before, after), strict=True):
            self._labelled(key, said or "—", indent=4)
        self._command(review, witness, indent=4)

    def _command(self, review: Review, witness: Witness, indent: int) -> None:
        if line := command(self._library, review, witness):
            self._out.line((line, "dim"), indent=indent, wrap=False)

    # ---- Problems

    def _finding(self, finding: Finding, review: Review) -> None:
        out, problem = self._out, finding.problem
        style = "red" if problem.severity == "error" else "yellow"
        out.line()
        out.line((f"{self._say(problem.severity)}[{problem.code}]: ", style), problem.message, hang=2)
        for line in (line for span in (problem.span, *problem.also) for line in excerpt(span)):
            out.line(line, wrap=False)
        if finding.witness and review.game:
            self._labelled("position", (position(Narrator(review.game, self._lang), finding.witness), "cyan"))
            self._command(review, finding.witness, indent=4)
        if problem.hint:
            hint, *lines = problem.hint.split("\n")
            out.line((self._say("hint") + ": ", "dim"), hint, indent=2, hang=2)
            for line in lines:
                out.line((line, "bold"), indent=4, wrap=False)


def _marked(before: str, after: str) -> tuple[Sequence[Part], Sequence[Part]]:
    """Both passages, with the words that differ in colour if they are still much alike."""
    old, new = before.split(" "), after.split(" ")
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if len(old) + len(new) > _MARKED_WORDS or matcher.ratio() < 0.5:
        return [before], [after]
    ours: list[Part] = []
    theirs: list[Part] = []
    for tag, a, b, c, d in matcher.get_opcodes():
        ours += [(word + " ", "" if tag == "equal" else "red") for word in old[a:b]]
        theirs += [(word + " ", "" if tag == "equal" else "green") for word in new[c:d]]
    return ours, theirs
