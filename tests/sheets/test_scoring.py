"""Rounds, shared fields, and a sheet scored with and without house rules."""

import json

import pytest

GAME = """
game fair "Fair"
players 2..4
record Stall
  pies: 0..pie_limit = 0 "Pies"
  jam: 0..9 = 0 "Jam"
tally final_score "Takings" for Stall times 2
  price: 1..5 = 1 "Price of a pie"
rule pies "Pies"
  > Sell at most {pie_limit}.
  value pie_limit = 6
  in final_score
    add player.pies * price
rule jam "Jam"
  > Each jar scores {jar}.
  value jar = 1
  in final_score
    add player.jam * jar
    tiebreak player.jam
"""


@pytest.fixture
def score(ludex, write):
    game = write("fair/fair.rules", GAME).parent

    def run(sheet, *options, variant=None):
        house = ["--with", write("v.rules", f'variant v "V" of fair\n{variant}\n')] if variant else []
        return ludex("score", game, write("s.csv", sheet), *house, *options)

    return run


def ranks(line):
    return [(row["name"], row["value"], row["rank"]) for row in line["rows"]]


def test_a_shared_field_is_given_once_or_alike(score):
    line = json.loads(score("name,pies,price\nA,2,3\nB,1,\n", "--json").out)
    assert ranks(line) == [("A", 6, 1), ("B", 3, 2)]
    assert (
        "line 3, column 3: price is the same for the whole table"
        in score("name,pies,price\nA,2,3\nB,1,4\n").err
    )


def test_a_broken_tie_names_its_rule(score):
    assert "Tie broken by: Jam [jam]" in score("name,pies,jam\nA,2,1\nB,1,2\n").out
    assert "do not break the tie. See: Jam [jam]" in score("name,pies,jam\nA,2,1\nB,2,1\n").out


def test_rounds_are_added_up_by_name(score):
    line = json.loads(score("round,name,pies\n1,A,2\n1,B,1\n2,B,5\n2,A,1\n", "--json").out)
    assert ranks(line) == [("A", 3, 2), ("B", 6, 1)]
    assert [played["round"] for played in line["rounds"]] == [1, 2]


@pytest.mark.parametrize(
    ("rest", "words"),
    [("2,A,1\n2,C,1\n", "“C” in round 2"), ("3,A,1\n3,B,1\n", "line 4, column 1: round: expected")],
)
def test_a_round_must_fit_the_others(score, rest, words):
    run = score("round,name,pies\n1,A,2\n1,B,1\n" + rest)
    assert run.status == 2
    assert words in run.err


@pytest.mark.parametrize(
    ("jar", "changes", "words"), [(2, False, "same either way: A"), (9, True, "changes: A")]
)
def test_compare_says_whether_the_winner_changes(score, jar, changes, words):
    sheet, variant = "name,pies,jam\nA,5,0\nB,1,1\n", f"set jar = {jar}"
    line = json.loads(score(sheet, "--compare", "--json", variant=variant).out)
    assert ranks(line["before"]) == [("A", 5, 1), ("B", 2, 2)]
    assert line["after"]["rows"][1]["value"] == 1 + jar
    assert line["winner_changes"] is changes
    assert words in score(sheet, "--compare", variant=variant).out


def test_compare_leaves_a_new_column_out_of_the_standard_score(score):
    variant = 'extend Stall\n  buns: 0..9 = 0 "Buns"\nextend rule pies\n  in final_score\n    add player.buns'
    run = score("name,pies,buns\nA,2,0\nB,1,5\n", "--compare", variant=variant)
    assert "do not use: buns" in run.out
    assert "A under the standard rules, B with the house rules" in run.out


def test_compare_says_so_when_the_standard_game_cannot_hold_the_sheet(score):
    run = score("name,pies\nA,7\nB,1\n", "--compare", "--json", variant="set pie_limit = 7")
    line = json.loads(run.out)
    assert "0 to 6" in line["before"]["error"]
    assert line["winner_changes"] is None


def test_compare_needs_a_house_rule(score):
    run = score("name,pies\nA,2\nB,1\n", "--compare")
    assert run.status == 2
    assert "--with" in run.err


@pytest.mark.parametrize(
    ("game", "variant", "sheet"),
    [
        ("domus-domini", "richest-wins", "name,points\nA,10\nB,10\n"),
        ("lorenzo", "seven-cards", "name,seat,council\nA,1,0\nB,2,1\n"),
    ],
)
def test_compare_names_no_winner_of_an_open_tie_or_of_a_seating(ludex, write, game, variant, sheet):
    words = ["score", game, write("s.csv", sheet), "--with", variant, "--compare"]
    assert json.loads(ludex(*words, "--json").out)["winner_changes"] is None
    assert "either way" not in ludex(*words).out


def test_level_totals_over_rounds_are_pointed_out(score):
    assert "does not say who wins" in score("round,name,pies\n1,A,2\n1,B,1\n2,A,1\n2,B,2\n").out
