"""What a player is shown."""

import shlex

import pytest

import kb


def first(answer):
    return answer["results"][0]


def test_a_spanish_question_with_no_options_gets_the_rule_in_spanish(ludex):
    run = ludex("ask", "¿cuánto cuesta entrar en una torre ocupada?")
    assert run.status == 0
    assert "[tower-fee] · Lorenzo il Magnifico" in run.out.splitlines()[0]
    assert "3 monedas" in run.out
    assert "Fuente:" in run.out


def test_the_answer_comes_first_then_notes_source_related_rules_and_a_command(ludex, harbour):
    out = ludex("ask", "what is the docking fee", "--game", harbour.parent).out
    parts = ["pay 3 coins", "Corrected: The leaflet", "Source: The harbour", "See also", "ludex check"]
    assert [out.index(part) for part in parts] == sorted(out.index(part) for part in parts)


def test_json_has_the_notes_and_the_source_too(ask_harbour):
    hit = first(ask_harbour("docking fee"))
    assert hit["notes"] == [{"kind": "corrected", "text": "The leaflet misprints the fee."}]
    assert hit["sources"] == ["The harbour leaflet"]


def test_a_word_of_every_language_is_answered_in_the_users_own(ask, monkeypatch):
    assert ask("Cluny")["lang"] == "en"
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert ask("Cluny")["lang"] == "pt"
    assert ask("who wins a tie?")["lang"] == "en"


def test_a_faq_entry_leads_only_when_it_is_what_was_asked(ask_harbour):
    hit = first(ask_harbour("do I pay the fee in a storm?"))
    assert (hit["rule"], hit["faq"]) == ("dock-fee", "storm-fee")
    assert hit["text"].index("whatever the weather") < hit["text"].index("To dock")
    assert first(ask_harbour("docking fee"))["faq"] is None


def test_a_rule_with_no_words_answers_with_its_open_point(ludex, harbour):
    out = ludex("ask", "how far do I sail in fog", "--game", harbour.parent).out
    assert out.count("Open point: The leaflet does not say") == out.count("does not say") == 1


@pytest.mark.parametrize(
    "words",
    [["starting money with 4 players"], ["starting money, four players"], ["starting money", "--players", 4]],
)
def test_a_player_count_picks_its_figure(ask_harbour, words):
    assert first(ask_harbour(*words))["text"] == "Each player starts with 11 coins."


@pytest.mark.parametrize(
    "question",
    ["dinero inicial si somos 4", "dinheiro inicial com quatro jogadores", "4 kişiyiz, başlangıç parası"],
)
def test_a_player_count_is_read_in_every_language(ask, question):
    text = first(ask(question, "--game", "domus-domini"))["text"]
    assert "11" in text
    assert "9" not in text


def test_some_of_the_players_are_not_the_player_count(ask_harbour):
    hit = first(ask_harbour("if two players swap seats, what are the starting coins", "--players", 4))
    assert "11 coins" in hit["text"]


def test_a_count_that_the_game_does_not_seat(ludex, harbour):
    asked = ludex("ask", "starting coins with 9 players", "--game", harbour.parent)
    assert "for 2 to 4 players, not 9" in asked.out
    given = ludex("ask", "starting coins", "--players", 9, "--game", harbour.parent)
    assert (given.status, given.out) == (2, "")
    assert "for 2 to 4 players, not 9" in given.err


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("what are 5 territories worth", "5 territories: 10 victory points"),
        ("points for two green cards", "0–2 territories: 0 victory points"),
        ("with 3 players, what are 6 territories worth", "6 territories: 20 victory points"),
        ("5 bölge kaç puan", "5 bölge: 10"),
        ("how many points for the red majority", "red: 14 points"),
    ],
)
def test_the_row_asked_about_leads(ask, question, lead):
    assert first(ask(question))["text"].startswith(lead)


@pytest.mark.parametrize("question", ["what does a fleet score with 3 players", "does a fleet score 2 coins"])
def test_a_number_that_counts_something_else_picks_no_row(ask_harbour, question):
    assert first(ask_harbour(question))["text"].startswith("- 0–1")


def test_a_house_rule_changes_the_answer_and_is_marked(ludex, harbour, ask_harbour):
    hit = first(ask_harbour("docking fee", "--with", "dear"))
    assert (hit["text"], hit["house_rules"]) == ("To dock a ship, pay 7 coins.", ["dear"])
    out = ludex("ask", "docking fee", "--with", "dear", "--game", harbour.parent).out
    assert "House rule (unofficial): Dear docks" in out
    assert first(ask_harbour("starting coins", "--with", "dear"))["house_rules"] == []


@pytest.mark.usefixtures("alone")
def test_a_house_rule_says_which_game_is_meant(ask, harbour, write):
    write("games/quay/quay.rules", 'game quay "Quay"\nrule fee "The docking fee"\n  > Docking is free.\n')
    own = write("own.rules", 'variant own "Ours" of harbour\nset fee = 5\n')
    assert "7 coins" in first(ask("docking fee", "--with", "dear"))["text"]
    assert "5 coins" in first(ask("docking fee", "--with", own))["text"]


def test_a_question_that_fits_several_games_gets_each_answer_until_one_is_named(ludex, ask):
    run = ludex("ask", "who wins a tie?")
    assert "several games" in run.out
    assert run.out.count("[tie-break]") == 4
    assert ask("who wins a tie in House of Fado?")["games"] == ["house-of-fado"]
    assert ask("lorenzo'da beraberlikte kim kazanır")["games"] == ["lorenzo"]


@pytest.mark.parametrize(
    ("question", "lang", "rule"),
    [
        ("occupied tower için kaç coin ödüyorum", "tr", "tower-fee"),
        ("harvestte hangi kartlar çalışır", "tr", "harvest"),
        ("quantos servants posso gastar no meu worker", "pt", "servants"),
    ],
)
def test_english_game_words_work_inside_another_language(ask, question, lang, rule):
    answer = ask(question)
    assert (answer["lang"], first(answer)["game"], first(answer)["rule"]) == (lang, "lorenzo", rule)


def test_a_question_in_one_language_can_be_answered_in_another(ask):
    answer = ask("¿cuánto cuesta entrar en una torre ocupada?", "--game", "lorenzo", "--lang", "tr")
    assert (answer["answered"], answer["lang"], first(answer)["rule"]) == (True, "tr", "tower-fee")


def test_a_language_that_the_game_lacks_is_understood_and_answered_in_its_own(ask_harbour):
    answer = ask_harbour("¿con cuánto dinero empieza cada jugador?")
    assert (answer["answered"], answer["lang"], first(answer)["rule"]) == (True, "en", "purse")
    assert first(ask_harbour("docking fee", "--lang", "de"))["rule"] == "dock-fee"


@pytest.mark.parametrize("question", ["is there a solo mode?", "can I take out a loan?"])
def test_what_the_rules_do_not_cover_is_declined(ludex, harbour, question):
    run = ludex("ask", question, "--game", harbour.parent)
    assert run.status == 1
    assert run.out.startswith("The rules do not cover this")


@pytest.mark.parametrize("question", ['zorblax "quux" {x} [y] \\ in Old Harbour?', "where is the toilet"])
def test_the_line_that_why_prints_teaches_the_question(ludex, harbour, ask_harbour, question):
    run = ludex("ask", question, "--why", "--game", harbour.parent)
    assert run.status == 1
    line = run.out.splitlines()[-1]
    harbour.write_text(
        harbour.read_text().replace('rule pirates "Pirates"', f'rule pirates "Pirates"\n{line}')
    )
    answer = ask_harbour(question)
    assert (answer["answered"], first(answer)["rule"]) == (True, "pirates")


def test_why_shows_what_matched_what_was_mended_and_what_is_unknown(ask_harbour):
    why = first(ask_harbour("ligthouse duel for zebras", "--why"))["why"]
    assert {"ligthouse → lighthouse", "duel"} <= set(why["matched"])
    assert (why["line"], why["unknown"]) == ("The lighthouse duel", ["zebras"])


@pytest.mark.parametrize("game", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_every_command_that_is_offered_runs(ludex, game):
    from kb.search.desk import Desk, Request

    desk, commands = Desk(), set()
    for title in desk.shelf(desk.library().find(game)).profile["rules"]["en"]:
        for question, players in [(title, None), (f"{title} 4", None), (f"{title} 4", 3)]:
            commands.add(tuple(desk.ask(question, Request(game, "en", players)).results[0].check_words()))
    assert len(commands) > 10
    for command in commands - {()}:
        run = ludex(*command[1:])
        assert run.status in (0, 1), (shlex.join(command), run.err)


def test_the_command_has_the_askers_number(ludex):
    command = ludex("ask", "what are 5 territories worth").out.splitlines()[-1]
    assert command.strip() == "ludex check lorenzo final_score territories=5"


def test_python_gets_what_json_gets(ask, harbour):
    answer = kb.ask("docking fee", game=harbour.parent, variants=["dear"])
    line = ask("docking fee", "--game", harbour.parent, "--with", "dear")
    assert answer == kb.Answer(True, "en", [kb.Hit(**hit) for hit in line["results"]], ["harbour"])
    assert [hit.score for hit in answer.results] == sorted(
        (hit.score for hit in answer.results), reverse=True
    )
