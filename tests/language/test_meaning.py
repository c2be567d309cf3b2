"""What expressions, clauses and words mean."""

import pytest

import kb


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("-7 // 2", -4),
        ("-7 % 2", 1),
        ("7 % -2", -1),
        ("1 < 2 <= 2 != 3", True),
        ("3 in 1..3", True),
        ("red not in [blue]", True),
        ("blue < red", True),
        ("[1, 10] > [1, 9, 9]", True),
        ("[4, 5, 6][-1]", 6),
        ("count(n > 1 for n in 1..4)", 3),
        ("count(Colour)", 2),
        ("sum(a * b for a in 1..2 for b in 1..3 if b != 2)", 12),
        ("max(1, 5, 3)", 5),
        ("{..2: 0, 3: 1, 4..: 15}[40]", 15),
        ("{wood: 2, stone: 1}.stone", 1),
        ("no and open", False),
        ("1 if yes else open", 1),
        ("0 * open", None),
    ],
)
def test_expressions(game, expression, value):
    result = game(f'choice Colour\n  blue\n  red\nrule r "R"\n  value it = {expression}\n').value("it")
    assert result == kb.Value(value, ["r"] if value is None else [])


SILENT = """
players 2..3
record Row
  goods: 0..9
check buy "Buy"
  goods: 0..9
  from: yes/no = yes
tally final_score "Score" for Row
rule prices "Prices"
  > They are {price}.
  value price = {0..2: 1, 3: 2, 4: open}
rule buying "Buying"
  value cost(n: 0..9) = price[n]
  in buy
    require cost(goods) < 2
  in final_score
    add cost(player.goods)
rule stall "Stall"
  in buy
    require from
  in final_score
    add 10
    tiebreak player.goods
"""


def test_broken_beats_open_and_open_beats_ok(game):
    check = game(SILENT).evaluate
    assert check("buy", {"goods": 1}) == {"ok": True, "broken": [], "open": []}
    assert check("buy", {"goods": 4}) == {"ok": None, "broken": [], "open": ["prices"]}
    assert check("buy", {"goods": 4, "from": False}) == {"ok": False, "broken": ["stall"], "open": ["prices"]}


def test_an_open_row_has_a_subtotal_and_the_sheet_no_ranks(game):
    rows = game(SILENT).score([{"goods": 4}, {"goods": 3}]).rows
    assert [(row.value, row.open, row.rank) for row in rows] == [(10, ["prices"], None), (12, [], None)]


def test_level_players_share_a_rank(game):
    assert [row.rank for row in game(SILENT).score([{"goods": 2}, {"goods": 1}, {"goods": 2}]).rows] == [
        1,
        3,
        1,
    ]


def test_a_gap_names_the_rule_of_its_table(game):
    with pytest.raises(kb.GapError, match="price has no row for 5") as caught:
        game(SILENT).check("buy", goods=5)
    assert caught.value.rule == "prices"


def test_an_open_row_prints_as_not_known(game):
    assert game(SILENT).rule("prices").text == "They are 0–2: 1, 3: 2, 4: not known."


WORDS = """
players 2..4
language pt
term point "ponto" "pontos"
term card "carta" "cartas"
rule units "U"
  > {0 point}, {1 point}, {2 point}; um [point], muitas [cartas *boas*][card].
rule counts "C"
  > {5 if players < 4 else 6 card}
rule table "T"
  > Veja:
  > {by_cards card point}
  value by_cards = {1: 1, 2..: 3}
rule late "L"
  only players > 2
  > {players - 2 card}
"""


def test_words(game):
    rule = game(WORDS).rule
    assert rule("units").text.startswith("0 pontos, 1 ponto, 2 pontos; um ponto, muitas cartas")
    assert rule("counts").text == "5 cartas (2–3 jogadores), 6 cartas (4 jogadores)"
    assert rule("counts", players=4).text == "6 cartas"
    assert rule("table").text == "Veja:\n\n- 1 carta: 1 ponto\n- 2 cartas ou mais: 3 pontos"
    assert rule("late").text == "1 carta (3 jogadores), 2 cartas (4 jogadores)"


def test_a_rule_for_other_counts_is_left_out_of_the_book(ludex, example):
    assert "[action-d]" not in ludex("show", example, "--players", 4).out
    assert "[action-d]" in ludex("show", example, "--players", 5).out
    assert "Only with 5 players" in ludex("show", example, "action-d", "--players", 4).out


def test_a_missing_translation_falls_back_whole_and_visibly(ludex, example):
    rule = kb.load(example, lang="tr").rule("round-end")
    assert (rule.text, rule.lang) == ("The round ends once anybody has 15 merchants.", "en")
    assert "Henüz çevrilmedi" in ludex("show", example, "round-end", "--lang", "tr").out


def test_a_translation_cannot_change_a_figure(example):
    path = example / "basari.tr.rules"
    path.write_text(
        path.read_text(encoding="utf-8").replace("{merchant_bonus point}", "13"), encoding="utf-8"
    )
    assert kb.load(example, lang="tr").rule("score-merchants").lang == "en"
    errors = [problem for problem in kb.verify(example).problems if problem.severity == "error"]
    assert [(problem.code, "lacks {merchant_bonus" in problem.message) for problem in errors] == [
        ("translation", True)
    ]


def test_an_out_of_date_reason_is_not_given_for_another_clause(game, write):
    write("g/g.pt.rules", 'translation g "G"\nlanguage pt\nrule r "R" @abc123\n  says "Demais."\n')
    lines = 'check c "C"\nrule r "R"\n  in c\n    require no "Never."\n    require yes "Too many."\n'
    assert game(lines, lang="pt").check("c").reasons[0].text == "Never."


def test_a_numbered_term_names_its_rows_and_counts_elsewhere(game):
    lines = """
    term floor "floor" "floors" numbered "floor #"
    term die "die" "dice"
    check climb "Climb"
    rule r "R"
      > {4 floor}: {needed floor die}.
      value needed = {1..2: 1, 3: 2, 4..: 3}
      in climb
        require no "{{1: 3} die floor}"
    """
    assert (
        game(lines).rule("r").text == "4 floors: floor 1–2: 1 die, floor 3: 2 dice, floor 4 or more: 3 dice."
    )
    assert game(lines).check("climb").reasons[0].text == "1 die: floor 3"
