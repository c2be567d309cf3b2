"""Gaps, impossible checks, dead clauses and broken invariants."""

import pytest


def extra(*clauses, entry="final_score"):
    return f'rule extra "Extra"\n  > More.\n  in {entry}\n' + "".join(f"    {clause}\n" for clause in clauses)


def test_the_game_itself_is_clean(inn):
    assert inn.verify() == {"ok": True, "problems": [], "changes": [], "same": [], "words": []}


def test_a_gap_is_put_down_to_the_line_that_causes_it(inn):
    (gap,) = inn.problems("set rate = 4\nset room_limit = 5")
    assert (gap["code"], gap["rule"], gap["line"], gap["column"]) == ("gap", "rooms", 3, 1)
    assert gap["file"].endswith("mine.rules") and gap["also"][0]["file"].endswith("inn.rules")
    assert gap["witness"] == {"name": "final_score", "input": {"sheet": [{"rooms": 4}, {}]}}
    assert "no row for 4, 5" in gap["message"]


@pytest.mark.parametrize("limit", [4, 6, 40])
def test_the_suggested_lines_close_the_gap(inn, limit):
    (gap,) = inn.problems(f"set room_limit = {limit}")
    assert inn.problems("\n".join([f"set room_limit = {limit}", *gap["hint"].split("\n")[1:]])) == []


def test_a_new_option_outgrows_a_table(inn):
    (gap,) = inn.problems('extend Drink\n  wine "wine"')
    assert gap["hint"].endswith("set price[wine] = 3") and gap["witness"]["input"] == {"drink": "wine"}
    assert gap["file"].endswith("mine.rules")


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("add 12 // (player.coins - 137)", "divides by zero"),
        ("add 12 % player.rooms", "divides by zero"),
        ("add max(o.coins for o in others if o.rooms > 0)", "`max` of nothing"),
        ("add others[1].coins", "a list does not have"),
        ("add share(player.coins + 1, 2)", "outside its bounds"),
        ("add {0..2: 1}[player.rooms]", "no row for 3"),
        ('add 1 "Worth {12 // player.rooms}."', "divides by zero"),
        ("show 12 // (players - 4)", "divides by zero"),
        ("assume 12 // player.rooms > 0", "divides by zero"),
    ],
)
def test_each_kind_of_gap(inn, clause, words):
    (gap,) = inn.problems(extra(clause))
    assert gap["code"] == "gap" and words in gap["message"] and gap["witness"]


@pytest.mark.parametrize(
    "clauses",
    [
        ["add 12 // player.rooms when player.rooms > 0"],
        ["add 1 when player.rooms > 0 and 12 // player.rooms > 4"],
        ["add share(player.coins, player.rooms) if player.rooms > 0 else 0"],
        ["assume player.rooms > 0", "add 12 // player.rooms"],
        ["assume player.rooms > 0", "add sum(12 // o.rooms for o in others)"],
        ["add open // player.rooms when player.coins > 9"],
    ],
)
def test_a_gap_that_no_input_reaches_is_none(inn, clauses):
    assert inn.problems(extra(*clauses)) == []


def test_a_helper_is_judged_by_its_callers_and_an_uncalled_function_by_itself(inn):
    assert [p["rule"] for p in inn.problems("set rate = 0")] == ["savings"]
    (gap,) = inn.problems('rule split "Split"\n  > Split it.\n  value split(n: 0..5) = 10 // (n - 2)')
    assert gap["witness"] == {"name": "split", "input": {"n": 2}}


def test_a_gap_in_words(inn):
    inn.rules('rule purse "Purse"\n  > Take {start[players] coin}.\n  value start = {2: 9, 3: 8, 4: 7}')
    assert inn.problems() == []
    (gap,) = inn.problems("set players = 2..5")
    assert (gap["code"], gap["rule"]) == ("gap", "purse") and gap["hint"].endswith("set start[5] = 7")


def test_words_and_values_count_only_where_their_rule_applies(inn):
    inn.rules('rule big "Big"\n  only players > 2\n  > Take {each}.\n  value each = 12 // (players - 2)')
    assert inn.problems() == []


def test_a_fault_of_the_game_stays_the_games(inn):
    inn.rules(old=", 3: 9}", new=", 4: 9}")
    (gap,) = inn.problems("set rate = 4")
    assert gap["file"].endswith("inn.rules") and gap["hint"].endswith("3: 5")


def test_a_check_that_nothing_can_pass_names_the_rules_at_odds(inn):
    (problem,) = inn.problems(extra("require coins == 0 and not regular", entry="buy"))
    assert (problem["code"], problem["rule"]) == ("impossible", "extra")
    assert "Prices" in problem["message"] and "Extra" in problem["message"]


def test_a_check_that_is_always_open_is_not_impossible(inn):
    assert inn.problems(extra("open", entry="buy")) == []


def test_assumptions_that_nothing_meets_do_not_pass_for_a_proof(inn):
    assert inn.codes(extra("assume player.coins > max(o.coins for o in others)")) == ["impossible"]
    (problem,) = inn.problems(extra("assume all(o.rooms != player.rooms and o.rooms > 0 for o in others)"))
    assert problem["code"] == "impossible" and "4 players" in problem["message"]
    assert inn.problems(extra("assume players > 2")) == []


@pytest.mark.parametrize(
    ("entry", "clause", "words"),
    [
        ("final_score", "add 3 when player.rooms > 3", "never applies"),
        ("final_score", "open when player.coins < min(0, player.rooms)", "never applies"),
        ("final_score", "add player.rooms // 4", "never adds"),
        ("final_score", "tiebreak players", "never decides"),
        ("buy", "require mugs < 10", "never be broken"),
        ("buy", "assume regular when mugs > 9", "never applies"),
    ],
)
def test_dead_clauses(inn, entry, clause, words):
    (problem,) = inn.problems(extra(clause, entry=entry))
    assert (problem["code"], problem["severity"], problem["line"]) == ("dead-clause", "warning", 5)
    assert words in problem["message"]


def test_no_tie_gets_past_an_open_tie_break(inn):
    inn.rules(old="tiebreak -player.seat", new="tiebreak open")
    assert inn.codes(extra("tiebreak player.coins")) == ["dead-clause"]


def test_a_clause_for_one_player_count_is_alive(inn):
    assert inn.problems(extra("add 1 when players == 4")) == []


def test_a_broken_invariant_and_its_way_out(inn):
    (problem,) = inn.problems("set room_points[3] = 4")
    assert (problem["code"], problem["rule"], problem["line"]) == ("broken-invariant", "more-rooms", 2)
    assert problem["witness"] == {"name": "more-rooms", "input": {"fewer": 2}}
    assert inn.problems("set room_points[3] = 4\n" + problem["hint"].split("\n")[1]) == []


def test_faults_are_those_of_the_house_rules_together(inn):
    assert inn.problems("set room_limit = 4", "set room_points[4] = 14") == []
    assert inn.codes("set rate = 4", "set room_limit = 4") == ["gap"]


def test_an_example_must_pass_where_it_is_declared(inn):
    wrong = "extend rule prices\n  example buy(drink: ale, coins: 3) breaks prices"
    right = "extend rule prices\n  example buy(drink: ale, coins: 3) is ok"
    assert inn.codes(wrong) == inn.codes(wrong, "set rate = 4") == ["example"]
    assert inn.codes(right, "set price[ale] = 4") == inn.codes("set price[ale] = 2") == []
    inn.rules(old="ale: 3", new="ale: 2")
    (problem,) = inn.problems()
    assert problem["code"] == "example" and "The rules give: allowed" in problem["message"]
