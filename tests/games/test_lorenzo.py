"""Lorenzo's entry points against the game's facts, with the figures written out independently."""

from itertools import permutations, product

import pytest

import kb

FAITH_POINTS = [0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 22, 25, 30]


@pytest.fixture(scope="module")
def game():
    return kb.load("lorenzo")


def broken(game, name, **fields):
    line = game.evaluate(name, fields)
    assert line["ok"] is (not line["broken"])
    assert line["open"] == []
    return set(line["broken"])


def column(game, name, sheet, key="value"):
    return [row[key] for row in game.evaluate(name, {"sheet": sheet})["rows"]]


def part(game, rule, sheet):
    return [parts.get(rule, 0) for parts in column(game, "final_score", sheet, "parts")]


@pytest.mark.parametrize(("seat", "coins"), [(1, 5), (2, 6), (3, 7), (4, 8)])
def test_starting_coins(game, seat, coins):
    assert game.evaluate("starting_coins", {"players": 4, "seat": seat})["value"] == coins


def test_faith_points(game):
    values = [game.evaluate("faith_points", {"faith": faith})["value"] for faith in range(16)]
    assert values == FAITH_POINTS


@pytest.mark.parametrize(("floor", "needed"), [(1, 1), (2, 3), (3, 5), (4, 7)])
def test_each_floor_needs_its_value(game, floor, needed):
    move = {"tower": "building", "floor": floor, "neutral": True, "die": 6}
    assert broken(game, "place_in_tower", **move, servants=needed) == set()
    assert broken(game, "place_in_tower", **move, servants=needed - 1) == {"tower-floors"}


@pytest.mark.parametrize(
    ("move", "rules"),
    [
        ({"floor": 3, "die": 4, "occupied": True, "coins": 2}, {"tower-floors", "tower-fee"}),
        ({"floor": 4, "die": 4, "servants": 1, "bonus": 2}, set()),
        ({"floor": 2, "die": 6, "bonus": -4}, {"tower-floors"}),
        ({"occupied": True, "coins": 3}, set()),
        ({"tower": "venture", "floor": 3, "die": 5, "occupied": True, "coins": 2}, {"tower-fee"}),
        ({"occupied": True, "own_colour_there": True, "coins": 3}, {"tower-one-colour"}),
        ({"own_colour_there": True, "coins": 3, "neutral": True, "servants": 1}, set()),
        ({"own_colour_there": True, "neutral": True, "servants": 1}, {"tower-fee"}),
        ({"tower": "character", "cards": 5}, set()),
        ({"tower": "character", "cards": 6}, {"card-limit"}),
        ({"cards": 6}, {"card-limit"}),
        ({"cards": 1}, set()),
    ],
)
def test_place_in_tower(game, move, rules):
    assert broken(game, "place_in_tower", **{"tower": "territory", **move}) == rules


@pytest.mark.parametrize(("held", "needed"), [(2, 3), (3, 7), (4, 12), (5, 18)])
def test_later_territories_need_military_points(game, held, needed):
    move = {"tower": "territory", "cards": held}
    assert broken(game, "place_in_tower", **move, military=needed) == set()
    assert broken(game, "place_in_tower", **move, military=needed - 1) == {"territory-military"}


@pytest.mark.parametrize(
    ("move", "rules"),
    [
        ({"players": 2, "die": 1}, set()),
        ({"neutral": True, "die": 6}, {"place-member"}),
        ({"die": 2, "bonus": -3}, {"place-member"}),
        ({"small_taken": True}, {"work-spaces"}),
        ({"large": True, "die": 4, "small_taken": True}, set()),
        ({"large": True, "die": 3}, {"work-spaces"}),
        ({"large": True, "die": 1, "servants": 1, "bonus": 2}, set()),
        ({"players": 2, "large": True, "die": 6}, {"work-spaces"}),
        ({"large": True, "die": 6, "own_colour_there": True}, {"work-areas-one-colour"}),
        ({"large": True, "neutral": True, "servants": 4, "own_colour_there": True}, set()),
    ],
)
def test_place_in_work_area(game, move, rules):
    assert broken(game, "place_in_work_area", **{"players": 3, **move}) == rules


@pytest.mark.parametrize(("period", "needed"), [(1, 3), (2, 4), (3, 5)])
def test_support_church(game, period, needed):
    assert broken(game, "support_church", period=period, faith=needed) == set()
    assert broken(game, "support_church", period=period, faith=needed - 1) == {"faith-required"}


def test_next_seat_puts_the_council_first_and_keeps_the_rest_in_order(game):
    for seats, places in product(permutations([1, 2, 3]), product([0, 1, 2, 9], repeat=3)):
        taken = [place for place in places if place]
        if len(taken) != len(set(taken)):
            continue
        sheet = [{"seat": s, "council": c} for s, c in zip(seats, places, strict=True)]
        order = sorted(sheet, key=lambda row: (not row["council"], row["council"], row["seat"]))
        assert column(game, "next_seat", sheet) == [order.index(row) + 1 for row in sheet]


def test_next_seat_is_unranked(game):
    assert column(game, "next_seat", [{"seat": 1}, {"seat": 2}], "rank") == [None, None]


@pytest.mark.parametrize(
    ("rule", "field", "points"),
    [
        ("score-territories", "territories", [0, 0, 0, 1, 4, 10, 20]),
        ("score-characters", "characters", [0, 1, 3, 6, 10, 15, 21]),
        ("score-ventures", "venture_points", [0, 1, 2, 3]),
        ("score-resources", "coins", [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]),
        ("faith-table", "faith", FAITH_POINTS),
    ],
)
def test_final_score_tables(game, rule, field, points):
    assert [part(game, rule, [{field: n}, {}])[0] for n in range(len(points))] == points


@pytest.mark.parametrize(
    ("military", "points"),
    [
        ([9, 4], [5, 2]),
        ([9, 7, 4, 0], [5, 2, 0, 0]),
        ([9, 9, 4], [5, 5, 0]),
        ([9, 4, 4, 1], [5, 2, 2, 0]),
    ],
)
def test_military_places(game, military, points):
    assert part(game, "score-military", [{"military": n} for n in military]) == points


def test_final_score_pools_resources_and_may_be_negative(game):
    sheet = [{"points": -9, "wood": 4, "stone": 4, "servants": 4, "coins": 4}, {"military": 1}]
    assert column(game, "final_score", sheet) == [-9 + 3 + 2, 5]


@pytest.mark.parametrize(
    ("sheet", "ranks"),
    [
        ([{"seat": 2}, {"seat": 1}], [2, 1]),
        ([{"seat": 2, "points": 1}, {"seat": 1}], [1, 2]),
        ([{"points": 3}, {"points": 3}, {}], [1, 1, 3]),
    ],
)
def test_ties_go_to_the_earlier_seat(game, sheet, ranks):
    assert column(game, "final_score", sheet, "rank") == ranks


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("starting_coins", {"players": 2, "seat": 3}),
        ("faith_points", {"faith": 16}),
        ("place_in_tower", {"tower": "venture", "cards": 7}),
        ("next_seat", {"sheet": [{"seat": 1}, {"seat": 1}]}),
        ("next_seat", {"sheet": [{"seat": 1, "council": 2}, {"seat": 2, "council": 2}]}),
        ("final_score", {"sheet": [{"seat": 2}, {"seat": 2}]}),
        ("final_score", {"sheet": [{"seat": 1}, {"seat": 1}, {"seat": 3}]}),
    ],
)
def test_impossible_input_is_refused(game, name, fields):
    with pytest.raises(kb.LudexError):
        game.evaluate(name, fields)


def test_fifth_player():
    game = kb.load("lorenzo", variants=["fifth-player"])
    assert game.evaluate("starting_coins", {"players": 5, "seat": 5})["value"] == 9
    sheet = [{"seat": seat} for seat in range(1, 5)] + [{"seat": 5, "council": 1}]
    assert column(game, "next_seat", sheet) == [2, 3, 4, 5, 1]


def test_seven_cards():
    game = kb.load("lorenzo", variants=["seven-cards"])
    move = {"tower": "territory", "cards": 6}
    assert broken(game, "place_in_tower", **move, military=25) == set()
    assert broken(game, "place_in_tower", **move, military=24) == {"territory-military"}
    assert column(game, "final_score", [{"territories": 7}, {"characters": 7}]) == [40, 33]


def test_lenient_church():
    game = kb.load("lorenzo", variants=["lenient-church"])
    assert broken(game, "support_church", period=3, faith=4) == set()
    assert broken(game, "support_church", period=3, faith=3) == {"faith-required"}


def test_leader_legacy():
    game = kb.load("lorenzo", variants=["leader-legacy"])
    assert part(game, "score-leaders", [{"leaders": 3}, {}]) == [6, 0]
