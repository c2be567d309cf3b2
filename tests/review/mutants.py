"""Checks `verify` against plain evaluation. A mutant is a house rule that copies one rule with one slip."""

import re
from collections import Counter

from kb.backends.validator import Validator
from kb.base.diagnostics import RulesError
from kb.model.assemble import assemble
from kb.review.reviewing import Settings, review
from kb.review.targets import Target
from kb.review.uses import counts_of, roots
from kb.syntax.parser import parse
from tests.differential.cases import Cases, every_case

_RULE = re.compile(r"^rule .*\n(?:(?: .*)?\n)*", re.MULTILINE)
_PROSE = re.compile(
    r"^  (?:>|ask|faq|example|mistake|source|added|corrected).*\n(?:(?:   .*|  \).*)\n)*", re.MULTILINE
)
_CLAUSE = r"^    (?:require|add|open|assume|tiebreak) .*\n(?:(?:     .*|    \).*)\n)*"
_SWAPS = {
    "<": ["<="],
    "<=": ["<", "=="],
    ">": [">="],
    ">=": [">", "=="],
    "==": ["!=", ">="],
    "!=": ["==", "<"],
}
_SWAPS |= {"and": ["or"], "or": ["and"], "+": ["-"], "-": ["+"], "*": ["+"], "//": ["%"]}
_SLIPS = {
    "number": (
        r"(?<![\w-])\d+\b",
        lambda n: [str(int(n) + 1), str(abs(int(n) - 1)), str(2 * int(n) + 2), "0"],
    ),
    "comparison": (r"(?<= )[<>=!]=(?= )|(?<= )[<>](?= )", _SWAPS.get),
    "operator": (r"(?<= )(?:and|or|[-+*]|//)(?= )", _SWAPS.get),
    "row": (r"[\w.]+: \w+, (?=[\w.]+: \w+[,}])|, [\w.]+: \w+(?=\})", lambda _: [""]),
    "clause": (_CLAUSE, lambda _: [""]),
}


def mutations(source):
    """Each as its kind, and the text of the rule that it leaves."""
    for rule in (_PROSE.sub("", found) for found in _RULE.findall(source)):
        code = re.sub(r'"[^"\n]*"|#.*|^rule .*', lambda words: "_" * len(words[0]), rule)
        for kind, (pattern, others) in _SLIPS.items():
            for slip in re.finditer(pattern, code, re.MULTILINE):
                for other in sorted(set(others(slip[0])) - {slip[0]}):
                    yield kind, rule[: slip.start()] + other + rule[slip.end() :]


class Auditor:
    """`counts` has what was checked. Any disagreement is an `AssertionError`."""

    def __init__(self, source, folder, random, samples, exhaustive):
        self.document = parse(source, str(folder / "game.rules"), [])
        self.base = assemble({self.document: []}, [])
        self.before = Validator(self.base)
        self.path = folder / "mutant.rules"
        self.random, self.samples, self.exhaustive = random, samples, exhaustive
        self.counts = Counter()

    def audit(self, rule):
        text = f'variant mutant "Mutant" of {self.base.id}\nreplace {rule}'
        self.path.write_text(text, encoding="utf-8")
        problems = []
        try:
            game = assemble({self.document: [], parse(text, str(self.path), problems): []}, problems)
        except RulesError:
            self.counts["do not compile"] += 1
            return
        result = review(Target(self.base.path, (str(self.path),), named=True), game, self.base, Settings())
        codes = {finding.problem.code for finding in result.findings}
        self.counts.update(["mutants", *codes, "differ" if result.differences else "no change"])
        self.counts["rules proved the same"] += len(result.same)
        after = Validator(game)
        self.replay(result, after)
        if "unproved" not in codes:
            self.sample(result, after, {int(number) for number in re.findall(r"\d+", rule)})

    def replay(self, result, after):
        for finding in (finding for finding in result.findings if finding.witness):
            line = after.line(finding.witness.name, finding.witness.input)
            if finding.problem.code == "gap":
                assert line.get("rule") == finding.problem.rule, (finding, line)
            else:
                assert line["ok"] is False, (finding, line)
            self.counts["witnesses replayed"] += 1
        for change in result.differences:
            lines = [side.line(change.witness.name, change.witness.input) for side in (self.before, after)]
            assert lines == [change.before, change.after] and (change.shown or lines[0] != lines[1]), change
            self.counts["witnesses replayed"] += 1

    def sample(self, result, after, telling):
        game = result.game
        makers = [Cases(side, self.random, telling) for side in (self.base, game)]
        for entry in roots(game):
            cases = every_case(game, entry, self.exhaustive)
            self.counts["entries tried exhaustively" if cases else "entries tried at random"] += 1
            cases = cases or [m.one(m.game.entries[entry.name]) for m in makers for _ in range(self.samples)]
            counts = counts_of(game, entry)
            for given in (given for given in cases if entry.record or given["players"] in counts):
                old, new = self.before.line(entry.name, given), after.line(entry.name, given)
                assert (missed := self.missed(result, entry, old, new)) is None, (
                    missed,
                    entry.name,
                    given,
                    old,
                    new,
                )
                self.counts["evaluations"] += 1

    def missed(self, result, entry, old, new):
        """What these two lines show that the review denies."""
        found = {(f.problem.code, f.problem.rule) for f in result.findings}
        if "rule" in new:
            return None if ("gap", new["rule"]) in found else "a gap"
        if entry.kind == "always":
            broken = new.get("ok") is False
            return "a broken invariant" if broken and ("broken-invariant", entry.name) not in found else None
        own = [f for f in result.findings if f.entry is entry]
        if new.get("ok", False) is not False and any(f.problem.code == "impossible" for f in own):
            return "a case that passes"
        dead = {clause for f in own if f.problem.code == "dead-clause" for clause in f.clauses}
        for rule, _ in _by_rule(new, "broken") | _by_rule(new, "parts"):
            if all(c in dead for c in entry.clauses if c.rule == rule and c.kind in ("add", "require")):
                return "a live clause"
        if not (entry.fields or entry.listed) or ("error" in old and "error" in new):
            return None
        changed = {change.rule for change in result.differences if change.witness.name == entry.name}
        if "error" in old or "error" in new:
            return None if changed else "other inputs"
        rules = {r for key in ("broken", "parts", "open") for r, _ in _by_rule(old, key) ^ _by_rule(new, key)}
        if rules & set(result.same) or (entry.kind != "sheet" and rules - changed):
            return "a rule that differs"
        return "a change" if not changed and (rules or _headlines(old) != _headlines(new)) else None


def _by_rule(line, key):
    """What each row has under that key, leaving out parts that are 0."""
    found = set()
    for at, row in enumerate(line.get("rows", [line])):
        parts = row.get(key, {})
        parts = parts if isinstance(parts, dict) else dict.fromkeys(parts, 1)
        found |= {(rule, (at, part)) for rule, part in parts.items() if part}
    return found


def _headlines(line):
    return [[row.get(key) for key in ("ok", "value", "rank")] for row in line.get("rows", [line])]
