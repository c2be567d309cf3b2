"""House rules give one result in any order, or a clear fault."""

import pytest

import kb
from kb.backends.validator import Validator
from kb.prose.markup import text
from kb.prose.renderer import Renderer


def codes(house, *bodies, **options):
    with pytest.raises(kb.RulesError) as caught:
        house(*bodies, **options)
    return {problem.code for problem in caught.value.problems if problem.severity == "error"}


def value(game, name):
    return Validator(game).evaluate(name, {})["value"]


def test_in_its_own_set_a_name_is_the_value_before_it(house):
    assert value(house("set merchant_goal = merchant_goal - 3"), "merchant_goal") == 12


def test_a_misspelt_name_and_a_changed_type_are_refused(house):
    assert codes(house, "set merchant_gaol = 12") == {"unknown-name"}
    assert codes(house, "set merchant_goal = yes") == {"type"}


def test_two_that_are_each_fine_can_make_a_cycle(house):
    one, other = "set rounds = crowd + 1", "set crowd = rounds + 1"
    assert (value(house(one), "rounds"), value(house(other), "crowd")) == (4, 4)
    assert codes(house, one, other) == {"cycle"}


@pytest.mark.parametrize("names", ["ab", "ba"])
@pytest.mark.parametrize(
    "pair",
    [
        ("drop score-merchants", 'rule more "More" after score-merchants\n  > More.'),
        ("set rounds = 2", "set rounds = 4"),
        ("set majority_points[red] = 1", "set majority_points[red] = 2"),
        ("drop rounds", 'replace rule rounds "Rounds"\n  > Forever.'),
    ],
)
def test_conflicts_do_not_depend_on_order(house, pair, names):
    assert codes(house, *pair, names=names) == {"conflict"}


def test_the_same_change_twice_and_different_rows_agree(house):
    game = house(
        "set rounds = 2\nset majority_points[red] = 1", "set rounds = 2\nset majority_points[blue] = 2"
    )
    assert value(game, "majority_points") == {"red": 1, "yellow": 12, "green": 10, "blue": 2}


def test_one_that_needs_others_may_override_them(house):
    assert value(house("set rounds = 2", "set rounds = 4", "needs a, b\nset rounds = 5"), "rounds") == 5


def test_a_link_to_a_dropped_rule_becomes_words_with_a_warning(house):
    game = house("drop bid-raise")
    assert "Two players bargain for it." in text(*Renderer(game, "en").rule("action-clash").words)
    assert "action-clash" in [warning.rule for warning in game.warnings if warning.code == "stale-text"]


def test_a_replaced_rule_loses_its_translation_and_keeps_its_values(house):
    game = house('replace rule score-merchants "Bonus"\n  > Now {merchant_bonus}.')
    page = Renderer(game, "tr").rule("score-merchants")
    assert (text(*page.words), page.lang, page.sources) == ("Now 12.", "en", ())


def test_a_faq_entry_can_be_dropped_and_answered_afresh(house):
    assert house("drop two-blue").rules["bid-raise"].faqs == ()
    rule = house('drop two-blue\nextend rule bid-raise\n  faq two-blue "Do they?"\n    > No.').rules[
        "bid-raise"
    ]
    assert [faq.answer.base.source for faq in rule.faqs] == ["No."]
    assert rule.changed_by == ("a",)
