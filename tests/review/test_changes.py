"""What a house rule changes, in logic and in words, and the words that it leaves behind."""

import pytest


def inputs(report):
    return {change["rule"]: change["input"] for change in report["changes"]}


def replaced(rule, *clauses, entry="final_score"):
    lines = "".join(f"    {clause}\n" for clause in clauses)
    return f'replace rule {rule} "New"\n  > New words, {{rate}}.\n  in {entry}\n{lines}'


def test_each_rule_that_differs_has_one_smallest_position(inn):
    report = inn.verify("set rate = 4\nset room_points[2] = 6\nset price[ale] = 4")
    assert inputs(report) == {
        "savings": {"sheet": [{"coins": 4}, {}]},
        "rooms": {"sheet": [{"rooms": 2}, {}]},
        "prices": {"drink": "ale", "coins": 3},
    }
    assert len(report["changes"]) == 3 and report["same"] == []
    words = {"rule": "savings", "title": "Savings", "before": "Every 5 coins score a point."}
    assert {**words, "after": "Every 4 coins score a point."} in report["words"]


@pytest.mark.parametrize(
    ("rule", "clause"),
    [
        ("savings", "add (player.coins - player.coins % 5) // 5"),
        ("savings", "add count(n for n in 1..40 if 5 * n <= player.coins)"),
        ("rooms", "add player.rooms * (player.rooms + 3) // 2"),
        ("ties", "tiebreak players - player.seat, player.seat"),
    ],
)
def test_equivalent_logic_is_proved_the_same(inn, rule, clause):
    report = inn.verify(replaced(rule, clause))
    assert report["changes"] == [] and report["same"] == [rule]


def test_a_change_on_one_input_in_millions_is_found(inn):
    rare = (
        "add 1 when player.coins * 201 + others[0].coins == 30000 and others[-1].coins == 77 and players == 4"
    )
    (change,) = inn.verify(replaced("savings", "add player.coins // 5", rare))["changes"]
    assert change["input"] == {"sheet": [{"coins": 149}, {"coins": 51}, {}, {"coins": 77}]}


def test_words_alone_are_not_a_change_of_logic(inn):
    report = inn.verify("extend rule ties\n  > Shake hands.")
    assert report["changes"] == report["problems"] == []
    assert [(words["before"], words["after"]) for words in report["words"]] == [("", "Shake hands.")]


def test_a_tie_break_shows_in_the_ranks(inn):
    (change,) = inn.verify(replaced("ties", "tiebreak player.seat"))["changes"]
    ranks = [[row["rank"] for row in change[side]["rows"]] for side in ("before", "after")]
    assert change["rule"] == "ties" and ranks == [[2, 1], [1, 2]]


def test_a_rule_that_becomes_open_is_not_the_same(inn):
    inn.rules('rule tip "Tip"\n  > {tip}\n  value tip = 0\nrule pay "P"\n  in buy\n    require mugs >= tip')
    report = inn.verify("set tip = open")
    assert [change["after"]["open"] for change in report["changes"]] == [["tip"]] and report["same"] == []


def test_a_dropped_rule(inn):
    report = inn.verify("drop savings")
    assert inputs(report) == {"savings": {"sheet": [{"coins": 5}, {}]}}
    assert report["words"][0]["after"] == ""


def test_a_new_column_is_compared_with_the_sheet_without_it(inn, ludex):
    text = 'extend Guest\n  songs: 0..9 = 0\nrule songs "Songs"\n  in final_score\n    add 2 * player.songs'
    assert inputs(inn.verify(text)) == {"songs": {"sheet": [{"songs": 1}, {}]}}
    out = ludex("verify", inn.variant(text)).out
    assert "Before: 0, 0\n" in out and "Now:    2, 0\n" in out


def test_a_moved_default_is_a_change(inn):
    inn.rules(old="0..purse = purse", new="0..30 = purse")
    assert inputs(inn.verify("set purse = 2")) == {"prices": {"drink": "ale"}}


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("set room_limit = 2", {"sheet": [{"rooms": 3}, {}]}),
        ("set players = 2..3", {"sheet": [{}, {}, {}, {}]}),
        ("extend rule rooms\n  in final_score\n    assume player.coins != 7", {"sheet": [{"coins": 7}, {}]}),
    ],
)
def test_a_position_that_is_now_refused(inn, text, given):
    (change,) = inn.verify(text)["changes"]
    assert change["input"] == given and "error" in change["after"]


def test_a_new_check_and_a_function_that_takes_other_fields(inn):
    inn.rules('rule tax "Tax"\n  > Tax.\n  value tax(n: 0..9 "Coins") = n')
    text = 'check sing "Sing?"\nreplace rule tax "Tax"\n  > New.\n  value tax(n: yes/no "Rich") = 1'
    assert {change["name"] for change in inn.verify(text)["changes"]} == {"sing", "tax"}


def test_a_figure_that_is_only_shown_is_in_the_report(inn, ludex):
    text = replaced("prices", "require coins >= price[drink] when not regular", 'show 7 "Price"', entry="buy")
    report = inn.verify(text)
    assert report["changes"] == report["same"] == []
    assert "Price: 7" in ludex("verify", inn.variant(text)).out


@pytest.mark.parametrize(
    "text",
    [
        "set rate = 5",
        "set rate = 2 + 3",
        "set room_points[1] = 2",
        "set players = 2..4",
        "set share = (pot + among) // among - 1",
        "",
        'replace rule ties "Ties"\n  > The earlier seat wins.\n  in final_score\n    tiebreak -player.seat',
    ],
)
def test_no_effect(inn, text):
    report = inn.verify(text)
    assert [problem["code"] for problem in report["problems"]] == ["no-effect"] and not report["changes"]


@pytest.mark.parametrize("owner", ["Guest", "buy"])
def test_a_field_that_no_rule_reads(inn, owner):
    (problem,) = inn.problems(f"extend {owner}\n  songs: 0..9 = 0")
    assert (problem["code"], problem["line"]) == ("no-effect", 3)


def test_a_preset_and_a_value_declared_again_are_not_idle(inn):
    assert inn.codes("set rate = 4", "needs mine") == []
    assert inn.codes('replace rule rooms "Rooms"\n  > Only {room_limit}.\n  value room_limit = 3') == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("> Pay the fee.", ["no words show it"]),
        ("> Pay 12 coins.", ["no words show it", "still say “12”"]),
        ("> Pay {fee coin}: twelve in all.", ["still say “twelve”"]),
        ("> Pay {fee coin}, or {2 * fee} late, not 112 or 1.12.", []),
        ('> Pay {fee coin}.\n  mistake "Paying less than 12."', ["still say “12”"]),
        ('> Pay {fee coin}.\n  corrected "The source says 12 gems."', []),
        ("> Pay {fee coin}.\nteach\n  > You pay 12 [coins][coin], over 12 rounds.", ["still say “12”"]),
        ("> Pay {fee coin}.\nteach\n  > We play 12 rounds.", []),
        ('> Pay {fee coin}.\n  faq few "Is a dozen enough?"\n    > Yes.', ["Is a dozen enough?"]),
        ('> Pay {fee coin}.\n  faq few "How many?"\n    > Just {fee}.', []),
    ],
)
def test_stale_text(inn, words, expected):
    inn.rules(f'rule fee "Fee"\n  value fee = 12\n  {words}')
    problems = inn.problems("set fee = 13")
    assert [(problem["code"], problem["line"]) for problem in problems] == [("stale-text", 2)] * len(expected)
    assert all(words in problem["message"] for words, problem in zip(expected, problems, strict=True))


def test_an_old_figure_in_a_translation(inn, write):
    write("inn/inn.pt.rules", 'translation inn "A"\nlanguage pt\nrule savings "P"\n  > Cada {rate} (cinco).')
    stale = [problem for problem in inn.problems("set rate = 4") if problem["code"] == "stale-text"]
    assert [problem["also"][0]["file"][-12:] for problem in stale] == ["inn.pt.rules"]


def test_words_that_show_only_another_row_do_not_show_the_change(inn):
    inn.rules(old="{room_points}", new="{room_points[3]} at most")
    assert inn.codes("set room_points[1] = 3") == ["stale-text"]
    assert inn.codes("set room_points[3] = 10") == []


def test_new_logic_needs_new_words_and_puts_old_answers_in_doubt(inn):
    assert inn.codes("set share = (pot + among - 1) // among") == ["stale-text"]
    assert inn.codes("set share = (pot + among - 1) // among\nextend rule savings\n  > Round up.") == []
    inn.rules(
        old="  value purse = 20", new='  value purse = 20\n  faq many "Any number of mugs?"\n    > Yes.'
    )
    assert inn.codes("extend rule prices\n  > Two mugs at most.\n  in buy\n    require mugs < 3") == [
        "stale-text"
    ]
