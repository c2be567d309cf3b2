"""Every back end behind one face: a list of cases in, a list of `ludex eval` lines out."""

import json
import subprocess

from kb.backends.runtime.operations import Gap, Open
from kb.backends.runtime.referee import Referee
from kb.backends.source import javascript_source
from kb.backends.validator import Validator
from kb.backends.z3.budget import Budget
from kb.backends.z3.entries import Run
from kb.backends.z3.formulas import Formulas
from kb.backends.z3.inputs import Inputs
from kb.backends.z3.solver import Solver
from kb.backends.z3.values import Items, Values
from kb.base.locale import catalog
from kb.model.interpret import GapReached, Unknown, evaluate
from kb.model.types import Choice, List, Per, Record, encode

_NODE = """
const jobs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const lines = jobs.map(([source, cases]) => {
  const module = { exports: {} };
  new Function("module", "require", source)(module, {});
  return cases.map(([name, input, lang]) => module.exports.evaluate(name, input, lang, true));
});
process.stdout.write(JSON.stringify(lines, (_, value) => (Object.is(value, -0) ? "-0" : value)));
"""


def python(game, cases, explain=True):
    validator = Validator(game)
    return json.loads(json.dumps([validator.line(*case, explain) for case in cases]))


def javascript(jobs):
    """The lines of several games, each with its cases, from one run of Node."""
    work = json.dumps([[javascript_source(game), cases] for game, cases in jobs])
    done = subprocess.run(["node", "-e", _NODE], input=work, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


# ---- The reference interpreter, in the place of a validator's generated functions


def interpreter(game, cases):
    data = Validator(game).referee.game
    for name, entry in game.entries.items():
        _interpret(game, entry, data["entries"][name])
    referee = Referee(data, lambda lang: catalog(lang, "input"))
    return json.loads(json.dumps([referee.evaluate(*case, True) for case in cases]))


def _interpret(game, entry, data):
    variables = [game.players, *filter(None, (entry.player, entry.others)), *(f.var for f in entry.fields)]

    def value(term, arguments):
        try:
            found = evaluate(term, dict(zip(variables, _as(tuple, arguments), strict=True)))
        except GapReached as gap:
            raise Gap([gap.site.kind, gap.site.rule, gap.site.name, gap.site.options], gap.found) from None
        return Open(*found.rules) if isinstance(found, Unknown) else _as(list, found)

    def outcome(clause, arguments):
        when = value(clause.when, arguments) if clause.when else True
        return value(clause.term, arguments) if when is True else when or None

    assumed = [clause for clause in entry.clauses if clause.kind == "assume"]
    others = [clause for clause in entry.clauses if clause.kind != "assume"]
    data["run"] = lambda *arguments: [outcome(clause, arguments) for clause in others]
    for clause, own in zip([*assumed, *others], [*data.get("assumes", ()), *data["clauses"]], strict=True):
        own["opens"] = own["gaps"] = True  # so that the generator's own analysis is tested too
        own["figures"] = lambda *arguments, c=clause: [value(term, arguments) for term in c.figures]
        if clause.kind == "assume":
            own["holds"] = lambda *arguments, c=clause: outcome(c, arguments)


def _as(sequence, value):
    if isinstance(value, dict):
        return {name: _as(sequence, part) for name, part in value.items()}
    return sequence(_as(sequence, part) for part in value) if isinstance(value, list | tuple) else value


# ---- Z3: the entry is built for all inputs, and then its variables are held to one


class Prover:
    """A refusal's line is just `{"error": "refused"}`. Each row also has what its `show` clauses give."""

    def __init__(self, game):
        self.game = game
        self.f = Formulas(Budget(steps=10**9, seconds=600))
        self.v = Values(self.f)
        self.solver = Solver(self.f)
        self.referee = Validator(game).referee
        self.runs = {}

    def line(self, name, given, lang):
        entry, count = self.game.entries[name], given.get("players") or len(given["sheet"])
        if (name, count) not in self.runs:
            inputs = Inputs(self.v, [(self.game, entry)], count)
            self.runs[name, count] = Run(self.v, self.game, entry, inputs)
        run = self.runs[name, count]
        wanted = self.arguments(entry, given, count)
        held = map(self.v.equal, [run.inputs.fields(0), *run.inputs.rows(0)], map(self.v.constant, wanted))
        self.search = self.solver.solve(self.f.all(run.fits, *held), run.inputs.usual)
        assert self.search, "the variables cannot be this input"
        assert self.arguments(entry, run.inputs.json(self.search.solution), count) == wanted
        for site, hazards in run.gaps(every_row=True).items():
            for hazard in (hazard for hazard in hazards if self.read(hazard.when)):
                assert self.read(run.gap)
                gap = Gap([site.kind, site.rule, site.name, site.options], self.read(hazard.key))
                return self.referee.complaint(gap, lang)
        if not self.read(run.answers):
            return {"error": "refused"}
        rows = [self.row(entry, row) for row in run.rows]
        if entry.kind != "sheet":
            return rows[0]
        ranking = run.ranking()
        for row, rank, opens in zip(rows, ranking.ranks, ranking.opens, strict=True):
            row.update(rank=self.read(rank) or None, open=row["open"] or self.rules(opens))
        return {"rows": rows}

    def arguments(self, entry, given, count):
        rows = [self.fields(self.game.records[entry.record], row, count) for row in given.get("sheet", ())]
        return [self.fields(entry.fields, given, count), *rows]

    def fields(self, fields, given, count):
        return {
            f.name: self.decode(given[f.name], f.var.type, count) if f.name in given else f.defaults[count]
            for f in fields
        }

    def decode(self, value, kind, count):
        match kind:
            case Choice(_, options):
                return options.index(value)
            case List(item):
                return tuple(self.decode(part, item, count) for part in value)
            case Per(item, choice):
                return tuple(self.decode(value.get(option, 0), item, count) for option in choice.options)
            case Record(name):
                return self.fields(self.game.records[name], value, count)
        return value

    def read(self, value):
        if isinstance(value, Items):
            return [self.read(item) for there, item in value.slots if self.read(there)]
        if isinstance(value, dict):
            return {name: self.read(part) for name, part in value.items()}
        return None if value is None else self.search.value(value)

    def rules(self, conditions):
        return sorted(rule for rule, when in conditions.items() if self.read(when))

    def known(self, outcome):
        return (
            encode(self.read(outcome.value), outcome.clause.term.type) if self.read(outcome.settled) else None
        )

    def row(self, entry, row):
        shows = [self.known(o) for o in row.outcomes if o.clause.kind == "show" and self.read(o.reached)]
        line = {"open": self.rules(row.opens), "shows": shows}
        if entry.kind in ("check", "always"):
            broken = self.rules(row.broken)
            return {"ok": False if broken else None if line["open"] else True, "broken": broken, **line}
        if entry.kind in ("tally", "sheet"):
            parts = {rule: self.read(n) for rule, n in row.parts.items() if not self.read(row.unsure[rule])}
            return {"value": self.read(row.total), "parts": parts, **line}
        values = {outcome.clause.key: self.known(outcome) for outcome in row.outcomes}
        return {"value": values.get("", values), **line}


def z3(game, cases):
    prover = Prover(game)
    return [prover.line(*case) for case in cases]


def as_z3_gives(line):
    """An explained line, cut down to what formulas know."""
    if "error" in line:
        return line if "rule" in line else {"error": "refused"}
    if "rows" in line:
        return {"rows": [as_z3_gives(row) for row in line["rows"]]}
    kept = {key: value for key, value in line.items() if key not in ("reasons", "assumed")}
    kept["shows"] = [reason["value"] for reason in line["reasons"] if reason["kind"] == "show"]
    return {**kept, "broken": sorted(line["broken"])} if "broken" in line else kept
