"""Slips that are known from similar tools, on the language's own example."""

import json
import shutil
from pathlib import Path

import pytest

import kb

EXAMPLE = Path(__file__).parent.parent / "data" / "example"


@pytest.fixture
def verify(write):
    def run(*texts, names="ab"):
        paths = [
            write(f"{n}.rules", f'variant {n} "T" of basari\n{t}') for n, t in zip(names, texts, strict=False)
        ]
        report = kb.verify(paths, rulesets=EXAMPLE)
        return report, [problem for problem in report.problems if problem.code != "translation"]

    return run


@pytest.mark.parametrize(
    ("line", "code", "ok"),
    [
        ("set merchant_gaol = 12", "unknown-name", False),
        ("set rounds = 3", "no-effect", True),
        ("set merchant_goal = 40", "dead-clause", True),
    ],
)
def test_one_line(verify, line, code, ok):
    report, (problem,) = verify(line)
    assert (report.ok, problem.code, Path(problem.file).name, problem.line) == (ok, code, "a.rules", 2)


def test_in_its_own_set_a_name_is_the_value_before_it(verify):
    report, problems = verify("set merchant_goal = merchant_goal - 3")
    assert problems == [] and [c.input for c in report.changes] == [{"sheet": [{"merchants": 12}, {}, {}]}]


def test_a_cycle_that_only_two_house_rules_make(verify):
    first, second = "set rounds = crowd + 1", "set crowd = rounds + 1"
    assert verify(first)[0].ok and verify(second)[0].ok
    assert {problem.code for problem in verify(first, second)[1]} == {"cycle"}


@pytest.mark.parametrize("names", ["ab", "ba"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_conflict_shows_both_files(verify, names, step):
    texts = ["drop score-merchants", 'rule extra "Extra" after score-merchants\n  > More.'][::step]
    report, (problem,) = verify(*texts, names=names)
    files = {Path(file).name for file in (problem.file, *(place["file"] for place in problem.also))}
    assert not report.ok and problem.code == "conflict" and files == {"a.rules", "b.rules"}


def test_a_link_to_a_dropped_rule_is_a_warning(verify):
    report, problems = verify("drop bid-raise")
    assert report.ok and [(p.code, p.rule) for p in problems] == [("stale-text", "action-clash")]


def test_an_open_rule_is_settled_in_the_smallest_position():
    report = kb.verify(EXAMPLE / "basari" / "variants" / "shared-majorities.rules")
    (change,) = (change for change in report.changes if change.rule == "majority-tie")
    assert change.input == {"sheet": [{"gems": {"red": 1}}, {"gems": {"red": 1}}, {}]}
    assert [row["open"] for row in change.before["rows"]] == [["majority-tie"], ["majority-tie"], []]
    assert [row["value"] for row in change.after["rows"]] == [7, 7, 0]


def test_an_edit_to_shipped_words_flags_their_translations(ludex, tmp_path):
    path = shutil.copytree(EXAMPLE.parents[2] / "rulesets" / "basari", tmp_path / "basari") / "basari.rules"
    text = path.read_text(encoding="utf-8")
    start = text.index("rule score-majority")
    path.write_text(text[:start] + text[start:].replace(" most ", " fewest ", 1), encoding="utf-8")
    problems = json.loads(ludex("verify", path, "--json").out)["problems"]
    assert [(p["code"], p["rule"]) for p in problems] == [("translation", "score-majority")] * 3
