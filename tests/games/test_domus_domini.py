"""Domus Domini's entry points and house rules, against figures worked out from its rules."""

import pytest

import kb


@pytest.fixture(scope="module")
def game():
    return kb.load("domus-domini")


def column(line, key):
    return [row[key] for row in line["rows"]]


@pytest.mark.parametrize(
    ("name", "field", "expected"),
    [
        ("starting_coins", "players", {2: 9, 3: 10, 4: 11, 5: 12, 6: 13}),
        ("interest", "lent", {0: 0, 2: 0, 3: 1, 6: 2, 9: 3, 12: 3}),
        ("garden_yield", "workers", {0: 0, 2: 1, 4: 2, 6: 3, 8: 4}),
        ("feed_cost", "housed", {0: 0, 1: 1, 3: 1, 4: 2, 6: 2}),
        ("round_points", "food_units", {0: 0, 340: 34, 400: 40, 410: 41, 500: 41}),
    ],
)
def test_values(game, name, field, expected):
    assert {n: game.evaluate(name, {field: n})["value"] for n in expected} == expected


@pytest.mark.parametrize(
    ("name", "fields", "value"),
    [
        ("after_begging", {"food_units": 120, "beggars": 2}, 60),
        ("after_begging", {"food_units": 20, "beggars": 1}, 0),
        ("after_begging", {"food_units": 410, "beggars": 3}, 410),
        ("food_units_gained", {"vegetables": 3}, 30),
        ("food_units_gained", {"wheelbarrow": True}, 30),
        ("food_units_gained", {"vegetables": 1, "wheelbarrow": True}, 40),
        ("lay_brothers_kept", {"housed": 6, "vegetables": 2}, 6),
    ],
)
def test_values_of_several_fields(game, name, fields, value):
    assert game.evaluate(name, fields)["value"] == value


@pytest.mark.parametrize(
    ("name", "fields", "broken"),
    [
        ("lend", {"amount": 9, "coins": 9}, []),
        ("lend", {"amount": 4, "coins": 9}, ["lend"]),
        ("lend", {"amount": 12, "coins": 20}, ["lend"]),
        ("lend", {"amount": 6, "coins": 5}, ["lend"]),
        ("hire_lay_brothers", {"hired": 3, "housed": 3, "vegetables": 3}, []),
        ("hire_lay_brothers", {"hired": 2, "vegetables": 1}, ["hire-lay-brothers"]),
        ("hire_lay_brothers", {"hired": 1, "housed": 6, "vegetables": 5}, ["hire-lay-brothers"]),
        ("hire_lay_brothers", {"hired": 7, "vegetables": 7}, ["hire-lay-brothers"]),
        ("raise_dog", {"kennels": 1, "vegetables": 1}, []),
        ("raise_dog", {"dogs": 1, "kennels": 1, "vegetables": 1}, ["guard-dog"]),
        ("raise_dog", {"kennels": 1}, ["guard-dog"]),
        ("work_kitchen_garden", {"workers": 8}, []),
        ("work_kitchen_garden", {"workers": 3}, ["kitchen-garden-workers"]),
        ("work_kitchen_garden", {"workers": 10}, ["kitchen-garden-workers"]),
        ("beg", {"beggars": 3, "housed": 3, "target_food_units": 400}, []),
        ("beg", {"beggars": 4, "housed": 3, "target_food_units": 10}, ["beg"]),
        ("beg", {"beggars": 1, "housed": 3, "target_food_units": 410}, ["beg-immunity"]),
        ("beg", {"beggars": 1, "housed": 0, "target_food_units": 0}, ["beg", "beg-immunity"]),
    ],
)
def test_checks(game, name, fields, broken):
    line = game.evaluate(name, fields)
    assert (line["ok"], line["broken"], line["open"]) == (not broken, broken, [])


def test_a_monastery_cannot_already_be_over_its_limit(game):
    with pytest.raises(kb.LudexError, match="housed"):
        game.evaluate("feed_cost", {"housed": 7})


@pytest.mark.parametrize(
    ("deliveries", "income"),
    [
        ([(n, 0, 0) for n in (60, 10, 410, 30, 20, 50)], [2, 7, 1, 4, 5, 3]),
        ([(0, 0, 0), (0, 0, 0), (200, 0, 0), (100, 0, 0)], [0, 0, 5, 7]),
        ([(90, 4, 9), (90, 8, 1), (100, 9, 5)], [5, 7, 4]),
        ([(90, 0, 2), (90, 0, 5)], [5, 7]),
    ],
)
def test_income_goes_from_the_smallest_delivery_upward(game, deliveries, income):
    sheet = [{"food_units": f, "steward": s, "monastery_card": m} for f, s, m in deliveries]
    line = game.evaluate("round_income", {"sheet": sheet})
    assert column(line, "value") == income
    assert column(line, "rank") == [None] * len(sheet)


def test_income_asks_for_the_monastery_cards_when_it_needs_them(game):
    with pytest.raises(kb.LudexError, match="monastery card"):
        game.evaluate("round_income", {"sheet": [{"food_units": 90}, {"food_units": 90}]})


@pytest.mark.parametrize(
    ("player", "bonus"),
    [
        ({"lay_brothers": 6}, 12),
        ({"dogs": 3}, 6),
        ({"garden_top": True}, 7),
        ({"dairy_top": True}, 10),
        ({"brewery_top": True}, 15),
        ({"chapel": 1}, 3),
        ({"chapel": 2}, 6),
        ({"chapel": 3}, 11),
        ({"chapel": 4}, 20),
        ({"steward": 18}, 18),
    ],
)
def test_final_score(game, player, bonus):
    line = game.evaluate("final_score", {"sheet": [{"points": 100}, {"points": 100, **player}]})
    assert column(line, "value") == [100, 100 + bonus]
    assert column(line, "rank") == [2, 1]


def test_a_tied_game_is_open_until_a_house_rule_settles_it(game):
    tied = game.evaluate("final_score", {"sheet": [{"points": 90}, {"points": 90}]})
    assert column(tied, "open") == [["tie-break"], ["tie-break"]]

    sheet = [{"points": 90, "coins": 2}, {"points": 90, "coins": 5}, {"points": 80, "coins": 9}]
    house = kb.load("domus-domini", variants=["richest-wins"])
    assert column(house.evaluate("final_score", {"sheet": sheet}), "rank") == [2, 1, 3]


@pytest.mark.parametrize(
    ("variant", "rule", "name", "fields", "value"),
    [
        ("market-price", "buy-vegetables", "vegetables_cost", {"bought": 4}, 4),
        ("hungry-brothers", "feed-shortfall", "lay_brothers_kept", {"housed": 1}, 0),
        ("club-night", "feed-shortfall", "lay_brothers_kept", {"housed": 6, "vegetables": 1}, 3),
    ],
)
def test_house_rules_settle_what_is_open(game, variant, rule, name, fields, value):
    assert game.evaluate(name, fields)["open"] == [rule]
    line = kb.load("domus-domini", variants=[variant]).evaluate(name, fields)
    assert (line["value"], line["open"]) == (value, [])
