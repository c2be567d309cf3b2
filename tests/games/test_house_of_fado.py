"""House of Fado's entry points, against figures worked out from its sources."""

import pytest

import kb


@pytest.fixture(scope="module")
def game():
    return kb.load("house-of-fado")


def score(game, *sheet):
    return game.evaluate("final_score", {"sheet": list(sheet)})["rows"]


@pytest.mark.parametrize(
    ("name", "fields", "cases"),
    [
        ("hire_cost", ["fame"], {(1,): 1, (2,): 3, (3,): 6, (4,): 10, (5,): 15}),
        ("hire_cost", ["fame", "speciality_fee"], {(3, 2): 8}),
        ("applause_cost", ["fame", "target"], {(1, 2): 1, (2, 3): 2, (3, 4): 2, (4, 5): 3}),
        ("applause_cost", ["fame", "target"], {(5, 6): 3, (1, 6): 11, (3, 3): 0, (4, 2): 0}),
        ("critic_price", ["cubes_gone"], {(n,): p for n, p in enumerate([3, 3, 2, 2, 1, 1, 0, 0])}),
        ("billboard_share", ["points", "tied"], {(11, 2): 5, (12, 3): 4}),
    ],
)
def test_values(game, name, fields, cases):
    for arguments, expected in cases.items():
        line = game.evaluate(name, dict(zip(fields, arguments, strict=True)))
        assert (line["value"], line["open"]) == (expected, []), arguments


def test_the_fee_at_the_highest_fame_is_not_known(game):
    assert game.evaluate("hire_cost", {"fame": 6})["open"] == ["hire-cost"]


WRONG_COLOUR = ["applause-colours", "applause-cost"]


@pytest.mark.parametrize(
    ("name", "given", "broken"),
    [
        ("place_worker", {}, []),
        ("place_worker", {"own_worker_there": True}, ["placement-limits"]),
        ("place_worker", {"just_left": True}, ["placement-limits"]),
        ("seat", {"customers": 4, "seats": 4}, []),
        ("seat", {"customers": 1, "seats": 3}, []),
        ("seat", {"customers": 3, "seats": 2}, ["seat-customers"]),
        ("seat", {"customers": 5, "seats": 4}, ["seat-customers"]),
        ("seat", {"customers": 1, "seats": 3, "occupied": True}, ["seat-customers"]),
        ("seat", {"customers": 2, "seats": 4, "decorated": True}, ["prestige-track"]),
        ("promote", {"fame": 2}, []),
        ("promote", {"fame": 1}, ["promote"]),
        ("promote", {"fame": 4, "billboard_fame": 3}, []),
        ("promote", {"fame": 3, "billboard_fame": 3}, ["promote"]),
        ("applaud", {"singer": True, "fame": 2, "target": 3, "grey": 1, "black": 1}, []),
        ("applaud", {"fame": 1, "target": 3, "grey": 1, "brown": 2}, []),
        ("applaud", {"singer": True, "fame": 2, "target": 3, "brown": 2}, WRONG_COLOUR),
        ("applaud", {"fame": 2, "target": 3, "black": 2}, WRONG_COLOUR),
        ("applaud", {"fame": 4, "target": 5, "grey": 2}, ["applause-cost"]),
        ("applaud", {"fame": 4, "target": 3}, ["applause-cost"]),
    ],
)
def test_checks(game, name, given, broken):
    line = game.evaluate(name, given)
    assert (line["ok"], sorted(line["broken"])) == (not broken, broken)


@pytest.mark.parametrize(
    ("field", "rule", "amounts", "points"),
    [
        ("points", "final-scoring", [57], [57]),
        ("fame", "score-musicians", [[], [6], [2, 3, 5]], [0, 6, 10]),
        ("stars", "score-stars", range(5), [0, 10, 15, 21, 28]),
        ("billboard", "score-billboard", [13], [13]),
        ("fados", "score-fados", range(6), [0, 3, 6, 10, 15, 15]),
        ("money", "score-money", [4, 5, 14], [0, 1, 2]),
    ],
)
def test_each_column_scores_for_a_lone_player(game, field, rule, amounts, points):
    for amount, expected in zip(amounts, points, strict=True):
        (row,) = score(game, {field: amount})
        assert (row["value"], row["parts"].get(rule, 0), row["rank"]) == (expected, expected, 1)


@pytest.mark.parametrize(
    ("first", "second", "ranks"),
    [
        ({"stars": 1}, {"fados": 3}, [1, 2]),
        ({"points": 3, "money": 4}, {"fados": 1}, [2, 1]),
        ({"money": 4}, {"money": 3}, [1, 2]),
        ({"money": 4}, {"money": 4}, [1, 1]),
    ],
)
def test_ties_go_to_stars_then_fados_then_money(game, first, second, ranks):
    rows = score(game, first, second)
    assert rows[0]["value"] == rows[1]["value"]
    assert [row["rank"] for row in rows] == ranks


def test_five_stars_leave_the_sheet_open(game):
    rows = score(game, {"stars": 5}, {})
    assert [(row["open"], row["rank"]) for row in rows] == [(["score-stars"], None), ([], None)]


def test_a_sheet_with_more_stars_than_the_game_has_is_refused(game):
    with pytest.raises(kb.LudexError, match="only 5 Stars"):
        score(game, {"stars": 3}, {"stars": 3})


@pytest.mark.parametrize(
    ("variant", "player", "total"),
    [
        ("five-stars", {"stars": 5}, 36),
        ("last-orders", {"seated": 4}, 4),
        ("fado-club", {"stars": 5, "seated": 4}, 40),
    ],
)
def test_house_rules(variant, player, total):
    row, _ = score(kb.load("house-of-fado", variants=[variant]), player, {})
    assert (row["value"], row["open"], row["rank"]) == (total, [], 1)
