"""Claims that would be true of the logic and yet mislead a reader."""

import pytest

import kb


@pytest.fixture
def variant(write):
    return lambda game, lines: write("v.rules", f'variant v "V" of {game}\n{lines}\n')


@pytest.mark.parametrize("lines", ["drop tower-fee", 'replace rule tower-fee "Fee"\n  > Towers are free.'])
def test_a_figure_that_is_still_taught_after_its_rule_is_gone(variant, lines):
    def warned(more):
        problems = kb.verify(variant("lorenzo", lines + more)).problems
        return any(p.code == "stale-text" and "`tower_fee`" in p.message for p in problems)

    assert warned("")
    assert not warned("\ndrop teach")


def test_a_rule_with_a_difference_is_not_also_the_same(variant):
    report = kb.verify(variant("domus-domini", "set housing_limit = 5"))
    assert "feed" in [change.rule for change in report.changes]
    assert "feed" not in report.same


def test_a_new_colour_has_no_result_in_the_standard_game(ludex, variant):
    out = ludex(
        "verify", variant("basari", 'extend Colour\n  white "white"\nset majority_points[white] = 16')
    ).out
    cases = [case for case in out.split("Case:")[1:] if "white" in case.splitlines()[0] and "Before" in case]
    assert cases
    assert all("could not arise" in case.splitlines()[1] for case in cases)


def test_a_statement_that_is_always_open_proves_nothing(write):
    lines = 'game g "G"\nrule r "R"\n  > {o}\n  value o = open\nalways a "A"\n  n: 0..3\n  require n > o\n'
    assert [problem.code for problem in kb.verify(write("g/g.rules", lines)).problems] == ["dead-clause"]
