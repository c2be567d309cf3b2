"""What may be named, what is printed, and what a broken or hostile file gets."""

import json
import re
import shlex
import subprocess
import sys

import pytest

import kb
from kb.backends.z3.budget import Budget
from kb.base.files import read_bytes
from kb.base.library import Library
from kb.base.locale import catalog
from kb.review.reviewing import Settings, review_all
from kb.review.targets import find_targets

CUBES = """
always cubes "No cube is the sum of two"
  a: 1..100000
  b: 1..100000
  c: 1..100000
  require a * a * a + b * b * b != c * c * c
"""


def reviewed(path, **budget):
    (review,) = review_all(find_targets(Library(), [str(path)]), Settings(budget=lambda: Budget(**budget)))
    return review


def test_every_printed_command_can_be_pasted(inn, ludex, monkeypatch):
    monkeypatch.chdir(inn.folder.parent)
    inn.variant("set rate = 4\nset room_limit = 4\nset room_points[3] = 4").rename("my rule.rules")
    out = ludex("verify", "my rule.rules").out
    runs = [ludex(*shlex.split(line)[1:]) for line in re.findall(r"ludex check .*", out)]
    assert [run.status for run in runs] == [0, 0, 1, 1]
    assert "room_points has no row for 4" in runs[2].err


@pytest.mark.parametrize("lang", ["es", "pt", "tr"])
def test_the_report_is_in_the_readers_language(inn, ludex, lang):
    ours, english = catalog(lang, "verify"), catalog("en", "verify")
    assert [key for key in english if ours[key] == english[key]] in ([], ["error"])
    for key, phrase in english.items():
        assert set(re.findall(r"\{\w+\}", phrase)) == set(re.findall(r"\{\w+\}", ours[key])), key
    out = ludex("verify", inn.variant("set rate = 4\nset room_limit = 4"), "--lang", lang).out
    assert all(ours[key] in out for key in ("before", "now", "position", "gap_set_hint"))
    assert "Before" not in out and "has no" not in out


def test_strict_fails_on_warnings(inn, ludex):
    path = inn.variant("set rate = 5")
    assert [ludex("verify", path, *more).status for more in ([], ["--strict"])] == [0, 1]
    assert [kb.verify(path, strict=strict).ok for strict in (False, True)] == [True, False]


def test_players_chooses_the_count_of_a_position(inn, ludex):
    report = json.loads(ludex("verify", inn.variant("set rate = 4"), "--players", 4, "--json").out)
    assert [len(change["input"]["sheet"]) for change in report["changes"]] == [4]


def test_ways_to_name_things(inn, ludex, write):
    own = write("inn/variants/big.rules", 'variant big "Big" of inn\nset room_limit = 4')
    root = inn.folder.parent

    def codes(*words):
        return [p["code"] for p in json.loads(ludex("verify", *words, "--json").out)["problems"]]

    assert codes(inn.folder / "inn.rules") == []
    assert codes(inn.folder) == codes(root) == codes(own) == codes(own.parent) == ["gap"]
    assert codes("inn", "--rulesets", root) == codes("big", "--rulesets", root) == ["gap"]
    rows = inn.variant("set room_points[4] = 14")
    assert codes("--game", inn.folder, "--with", "big", "--with", rows) == codes(own, rows) == []
    far = write("far/away/mine.rules", 'variant mine "Mine" of inn\nset rate = 5')
    assert codes(far) == ["unknown-name"]
    assert codes(far, "--rulesets", root) == codes(inn.folder, far) == ["no-effect"]


@pytest.mark.parametrize("place", ["inn/inn.es.rules", "drafts/spanish.rules"])
def test_a_translation_is_checked_wherever_it_lies(inn, write, place):
    path = write(
        place, 'translation inn "La posada"\nlanguage es\nrule savings "Ahorros"\n  > Cada 5 monedas.'
    )
    report = kb.verify(path, rulesets=inn.folder.parent)
    assert [(p.code, p.rule) for p in report.problems if p.severity == "error"] == [
        ("translation", "savings")
    ]


def test_a_fault_of_the_game_is_reported_once_and_progress_is_not_output(inn, ludex, write):
    inn.rules(old="pot // among", new="pot // (among - 5)")
    for name in ("one", "two"):
        write(f"inn/variants/{name}.rules", f'variant {name} "T" of inn\nset purse = 30')
    run = ludex("verify", inn.folder)
    assert run.out.count("error[gap]") == 1 and "✓" not in run.out
    assert run.err.splitlines() == ["[1/3] inn", "[2/3] inn + one", "[3/3] inn + two"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere/mine.rules"], "There is no file"),
        (["lorenso"], "Did you mean “lorenzo”?"),
        (["--with", "seven-card"], "Did you mean “seven-cards”?"),
        (["club-night"], "Choose one with --game"),
        (["."], "no game and no rules file"),
    ],
)
def test_bad_usage(ludex, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    run = ludex("verify", *words)
    assert (run.status, run.out) == (2, "") and message in run.err


HEAD = 'variant mine "Mine" of inn\n'


@pytest.mark.parametrize(
    "content",
    [
        b"",
        bytes(range(256)) * 20,
        HEAD + "set rate = " + "(" * 5000 + "1" + ")" * 5000,
        HEAD + "set rate = " + "9" * 5000,
        HEAD + "set rate = sum(a * b for a in 1..1000000 for b in 1..1000000)",
        HEAD + "set players = 2..1000000",
        HEAD + 'set rate = __import__("os").system("true")',
        HEAD + "needs mine",
        HEAD + "needs ../../secret",
        HEAD + "extend rule ties\n  > ![x](../../../etc/hostname)",
    ],
    ids=range(10),
)
def test_a_broken_variant_gets_a_diagnostic(inn, ludex, write, content):
    run = ludex("verify", write("mine.rules", content))
    assert run.status == 1 and "error[" in run.out and "mine.rules:" in run.out


def test_an_unreadable_house_rule_does_not_end_the_run(inn, ludex, write, monkeypatch):
    write("inn/variants/huge.rules", HEAD + "#" * 5000)
    write("inn/variants/idle.rules", 'variant idle "Idle" of inn')
    monkeypatch.setattr("kb.model.loading.read_bytes", lambda path: read_bytes(path, 4000))
    assert [problem["code"] for problem in inn.problems()] == ["syntax", "no-effect"]


def test_a_variants_words_cannot_reach_the_terminal(inn, ludex):
    out = ludex("verify", inn.variant('rule x "\x1b[2J"\n  > \x1b]0;title\x07')).out
    assert "title" in out and "\x1b" not in out and "\x07" not in out


def test_unproved_never_reads_as_a_pass(inn, ludex, monkeypatch):
    monkeypatch.setattr(
        "kb.cli.verify.Settings", lambda *given: Settings(*given, lambda: Budget(effort_each=10**5))
    )
    path = inn.variant(CUBES)
    run = ludex("verify", path)
    assert "warning[unproved]" in run.out and "Not verified" in run.out and "✓" not in run.out
    assert (run.status, ludex("verify", path, "--strict").status) == (0, 1)


@pytest.mark.parametrize("budget", [{"steps": 50}, {"effort": 1}, {"seconds": 0}])
def test_with_no_budget_nothing_is_claimed(inn, budget):
    review = reviewed(inn.variant("set share = (pot + among) // among - 1"), **budget)
    codes = {finding.problem.code for finding in review.findings}
    assert (
        "unproved" in codes and not codes & {"no-effect", "dead-clause", "impossible"} and review.same == ()
    )


def test_one_huge_entry_does_not_hide_the_faults_of_another(inn):
    huge = (
        'check huge "Huge"\n  a: 0..9[0..1000][0..900]\nrule huge "H"\n  in huge\n    require count(a) > 2\n'
    )
    review = reviewed(inn.variant(huge + 'rule z "Z"\n  value z(n: 0..3) = 1 // n'), steps_each=20_000)
    assert {finding.problem.code for finding in review.findings} == {"unproved", "gap"}


def test_z3_is_not_imported_until_a_proof_needs_it(write):
    path = write("prose/prose.rules", 'game prose "Prose"\nrule one "One"\n  > Words.')
    code = f"import sys, kb; assert kb.verify({str(path)!r}).ok; assert 'z3' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
