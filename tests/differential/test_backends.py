"""One suite over every back end: each must give the reference interpreter's values, gaps and open rules."""

import json
import random
from collections import Counter

import pytest

from kb.base.library import Library, variant_files
from kb.model import terms
from kb.model.interpret import OPERATIONS
from kb.model.loading import load, load_named
from tests.differential import backends
from tests.differential.cases import Cases
from tests.differential.programs import compiled

SEEDS = range(16)
GAMES = ("basari", "domus-domini", "house-of-fado", "lorenzo")


def same(cases, expected, found):
    """As JSON, where yes is not 1."""
    for case, ours, theirs in zip(cases, expected, found, strict=True):
        assert json.dumps(theirs, sort_keys=True) == json.dumps(ours, sort_keys=True), case


def cases_of(game, seed, each):
    cases, languages = Cases(game, random.Random(seed)), random.Random(seed)
    return [
        (name, cases.one(entry), languages.choice(["en", *game.languages]))
        for name, entry in game.entries.items()
        for _ in range(each if entry.fields or entry.record else 1)
    ]


@pytest.fixture(scope="module")
def generated():
    games = [compiled(seed) for seed in SEEDS]
    jobs = [(game, cases_of(game, seed, 8)) for seed, game in enumerate(games)]
    return [(game, cases, backends.interpreter(game, cases)) for game, cases in jobs]


def test_python(generated):
    for game, cases, expected in generated:
        same(cases, expected, backends.python(game, cases))


def test_javascript(generated):
    found = backends.javascript([(game, cases) for game, cases, _ in generated])
    for (_, cases, expected), lines in zip(generated, found, strict=True):
        same(cases, expected, lines)


def test_z3(generated):
    for game, cases, expected in generated:
        same(cases, map(backends.as_z3_gives, expected), backends.z3(game, cases))


def test_the_generated_games_cover_the_language(generated):
    seen, kinds, results = set(), set(), Counter()
    pending = []
    for game, _, lines in generated:
        for clause in (clause for entry in game.entries.values() for clause in entry.clauses):
            kinds.add(clause.kind)
            pending += filter(None, (clause.term, clause.when, *clause.figures))
        results.update(
            "gap"
            if "rule" in line
            else "refused"
            if "error" in line
            else "open"
            if line.get("open")
            else "value"
            for line in lines
        )
    while pending:
        term = pending.pop()
        seen |= {type(term).__name__, getattr(term, "operator", "")}
        pending += [*term.parts, *([term.function.body] if isinstance(term, terms.Call) else [])]
    assert seen >= {*OPERATIONS, "record", "member", *(kind.__name__ for kind in terms.Term.__subclasses__())}
    assert kinds == {"require", "add", "show", "assume", "open", "tiebreak", "value", "row"}
    assert min(results[kind] for kind in ("gap", "refused", "open", "value")) > 20


@pytest.mark.parametrize("name", GAMES)
def test_shipped_games_agree_in_every_back_end(name):
    """With all its house rules as well, which none of the shipped ones forbid."""
    library = Library()
    games = [load_named(library, name), load_named(library, name, [*variant_files(library.find(name))])]
    jobs = [(game, cases_of(game, 1, 24)) for game in games]
    for (game, cases), in_node in zip(jobs, backends.javascript(jobs), strict=True):
        expected = backends.interpreter(game, cases)
        same(cases, expected, backends.python(game, cases))
        same(cases, expected, in_node)
        same(cases[::8], map(backends.as_z3_gives, expected[::8]), backends.z3(game, cases[::8]))


TRAPS = [
    ("a // b", 7, -2, -4),
    ("a // b", -7, 2, -4),
    ("a % b", -7, 2, 1),
    ("a % b", 7, -2, -1),
    ("a * b", 0, -1, 0),
    ("-a", 0, 0, 0),
    ("a % b", -4, 2, 0),
    ("a * b * 1000", 999, -999, -998001000),
    ("[a, 0] > [b, 0]", 10, 9, True),
    ("[a] < [a, b]", 1, -1, True),
    ("(yellow if a > 0 else red) < red", 1, 0, True),
    ("sum({red: a, yellow: b})", 3, 4, 7),
    ("{0: 1, 1..: 2}[a] + half(b)", 1, 4, 4),
    ("[a, b][a - b]", 1, 2, 2),
]


def test_where_the_languages_differ(write):
    lines = ['game traps "Traps"', "players 2..2", "choice Colour", "  yellow", "  red", 'rule all "All"']
    lines += ["  value half(n: 0..9) = n // 2"]
    lines += [f"  value t{at}(a: -999..999, b: -999..999) = {trap[0]}" for at, trap in enumerate(TRAPS)]
    game = load(str(write("traps/traps.rules", "\n".join(lines))))
    cases = [(f"t{at}", {"players": 2, "a": a, "b": b}, "en") for at, (_, a, b, _) in enumerate(TRAPS)]
    ends = backends.interpreter, backends.python, backends.z3
    for lines in (*(end(game, cases) for end in ends), *backends.javascript([(game, cases)])):
        same(TRAPS, [trap[-1] for trap in TRAPS], [line["value"] for line in lines])


def test_a_name_with_no_latin_letters_hides_nothing_of_the_runtime(write):
    rules = """
        game names "Names"
        players 2..2
        check guarded "Guarded"
          n: 0..3
        rule one "One"
          value 得点 = {0: 1}
          value 計算(n: 0..3) = {0..1: 5}[n] if guarded(n) else 得点[n]
          in guarded
            assume n < 3
            require n < 2
        """
    game = load(str(write("names/names.rules", rules)))
    cases = [("計算", {"players": 2, "n": n}, "en") for n in range(4)]
    expected = backends.interpreter(game, cases)
    assert [line.get("value") or line["rule"] for line in expected] == [5, 5, "one", "one"]
    same(cases, expected, backends.python(game, cases))
    same(cases, expected, *backends.javascript([(game, cases)]))
