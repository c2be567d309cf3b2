"""Basari's entry points and house rules give the results that its rules state."""

from functools import cache

import pytest

import kb

OK = {"ok": True, "broken": [], "open": []}
EVEN = {"red": 3, "yellow": 3, "green": 3, "blue": 3}


@cache
def basari(*variants):
    return kb.load("basari", variants=list(variants))


def broken(rule):
    return {"ok": False, "broken": [rule], "open": []}


def score(sheet, *variants):
    return basari(*variants).evaluate("round_score", {"sheet": sheet})["rows"]


def totals(sheet, *variants):
    return [row["value"] for row in score(sheet, *variants)]


@pytest.mark.parametrize(
    ("choosers", "outcome"),
    [(1, "act"), (2, "bargain"), (3, "cancel"), (4, "cancel"), (5, "cancel")],
)
def test_clash(choosers, outcome):
    line = basari().evaluate("clash", {"players": 5, "choosers": choosers})
    assert line == {"value": outcome, "open": []}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"red": 1}, {"yellow": 9, "green": 9, "blue": 9}),
        ({"red": 2, "yellow": 1}, {"red": 2, "green": 9, "blue": 9}),
        (EVEN | {"green": 4, "blue": 0}, EVEN),
        (EVEN | {"blue": 4}, EVEN),
        ({"red": 10}, {"red": 9}),
    ],
)
def test_the_best_colour_that_differs_decides_who_opens(first, second):
    evaluate = basari().evaluate
    assert evaluate("opens_bidding", {"mine": first, "theirs": second}) == OK
    assert evaluate("opens_bidding", {"mine": second, "theirs": first}) == broken("bid-first")


@pytest.mark.parametrize("gems", [{}, EVEN])
def test_who_opens_is_not_known_when_level_in_every_colour(gems):
    line = basari().evaluate("opens_bidding", {"mine": gems, "theirs": gems})
    assert line == {"ok": None, "broken": [], "open": ["bid-first"]}


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ({"blue": 1}, {}),
        ({"blue": 2}, {"red": 1}),
        ({"red": 1}, {"yellow": 1}),
        ({"green": 1}, {"blue": 1}),
        ({"red": 1, "blue": 1}, {"yellow": 2}),
        ({"yellow": 1, "blue": 1}, {"green": 2}),
        ({"blue": 200}, {"red": 199}),
    ],
)
def test_number_then_quality_makes_a_raise(higher, lower):
    evaluate = basari().evaluate
    assert evaluate("raise_bid", {"offer": higher, "standing": lower}) == OK
    assert evaluate("raise_bid", {"offer": lower, "standing": higher}) == broken("bid-raise")
    assert evaluate("raise_bid", {"offer": higher, "standing": higher}) == broken("bid-raise")


@pytest.mark.parametrize(
    ("held", "verdict"), [({"red": 2}, OK), ({"red": 1, "blue": 5}, broken("bid-raise"))]
)
def test_an_offer_must_be_held(held, verdict):
    assert basari().evaluate("raise_bid", {"offer": {"red": 2}, "held": held}) == verdict


@pytest.mark.parametrize(("held", "returned"), [(0, 0), (1, 1), (2, 1), (5, 3), (6, 3), (200, 100)])
def test_half_the_gems_go_back_rounded_up(held, returned):
    assert basari().evaluate("gems_returned", {"held": held}) == {"value": returned, "open": []}


@pytest.mark.parametrize(("colour", "points"), [("red", 14), ("yellow", 12), ("green", 10), ("blue", 8)])
def test_only_the_majority_scores_a_colour(colour, points):
    rows = score([{"gems": {colour: held}} for held in (4, 5, 4)])
    assert [(row["value"], row["open"]) for row in rows] == [(0, []), (points, []), (0, [])]


def test_everybody_with_enough_merchants_scores():
    assert totals([{"merchants": held} for held in (0, 14, 15, 22)]) == [0, 0, 12, 12]


def test_a_round_names_each_part_and_has_no_winner():
    rows = score([{"gems": {"red": 1, "blue": 1}, "merchants": 15, "points": 9}, {}, {}])
    assert rows[0]["parts"] == {"action-b": 9, "score-majority": 22, "score-merchants": 12}
    assert [row["rank"] for row in rows] == [None, None, None]


def test_a_tied_majority_is_open_for_the_tied_players():
    rows = score([{"gems": {"red": held}} for held in (5, 5, 4)])
    assert [row["open"] for row in rows] == [["majority-tie"], ["majority-tie"], []]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("clash", {"players": 3, "choosers": 4}),
        ("round_score", {"sheet": [{}, {}]}),
        ("round_score", {"sheet": [{"points": 3}, {}, {}]}),
    ],
)
def test_what_cannot_happen_at_a_table_is_refused(name, given):
    with pytest.raises(kb.LudexError):
        basari().evaluate(name, given)


@pytest.mark.parametrize(
    ("variant", "sheet", "expected"),
    [
        ("shared-majorities", [{"gems": {"red": 5}}, {"gems": {"red": 5}}, {}], [7, 7, 0]),
        ("shared-majorities", [{"gems": {"red": 2}}] * 3, [4, 4, 4]),
        ("shared-majorities", [{"merchants": 12}, {"merchants": 11}, {}], [12, 0, 0]),
        ("club-night", [{"gems": {"blue": 1}}, {"bargains": 2}, {"bargains": 1}], [9, 3, 0]),
        ("club-night", [{"bargains": 2}, {"bargains": 2}, {}], [0, 0, 0]),
        ("lunch-club", [{"gems": {"blue": 2}}, {"gems": {"blue": 2}}, {"bargains": 1}], [4, 4, 3]),
    ],
)
def test_house_rules_score(variant, sheet, expected):
    rows = score(sheet, variant)
    assert [(row["value"], row["open"]) for row in rows] == [(value, []) for value in expected]


@pytest.mark.parametrize(("variants", "rounds"), [((), 3), (("short-game",), 2), (("lunch-club",), 2)])
def test_length_of_the_game(variants, rounds):
    assert basari(*variants).evaluate("rounds", {})["value"] == rounds
