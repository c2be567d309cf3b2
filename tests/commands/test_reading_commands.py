"""`games`, `show`, `teach` and `setup`."""

import json
import re

import pytest

GAMES = ["basari", "domus-domini", "house-of-fado", "lorenzo"]
LANGUAGES = ["en", "es", "pt", "tr"]


def test_games_lists_languages_and_house_rules(ludex):
    games = json.loads(ludex("games", "--json").out)["games"]
    assert [game["id"] for game in games] == GAMES
    assert all(game["languages"] == LANGUAGES and len(game["variants"]) >= 2 for game in games)


def test_a_broken_game_leaves_the_others_listed(ludex, write):
    run = ludex("games", "--rulesets", write("own/bad/bad.rules", "game").parent.parent)
    assert run.status == 1
    assert "lorenzo" in run.out
    assert "ludex verify" in run.err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_has_words_in_every_language(ludex, lang):
    books = [json.loads(ludex("show", game, "--json", "--lang", lang).out) for game in GAMES]
    rules = [rule for book in books for rule in book["rules"]]
    assert len(rules) >= 155
    assert {rule["lang"] for rule in rules} == {lang}
    assert [
        rule["id"] for rule in rules if not rule["text"] or re.search(r"[{}\[\]*\ue000]", rule["text"])
    ] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", ["show", "teach", "setup", "check", "score"])
def test_output_in_a_pipe_is_plain(ludex, command, game):
    run = ludex(command, game, "--lang", "tr")
    assert run.status == 0
    assert len(run.out) > 200
    assert "\x1b" not in run.out


def test_setup_follows_the_player_count(ludex):
    out = ludex("setup", "domus-domini", "--players", 4, "--lang", "pt").out
    assert "11 denários" in out
    assert "16 leigos" in out
    assert "9 deniers (2 players), 10 deniers (3 players)" in ludex("setup", "domus-domini").out


def test_the_language_is_the_users(ludex, monkeypatch):
    monkeypatch.setenv("LANG", "es_ES.UTF-8")
    assert "3 monedas" in ludex("show", "lorenzo", "tower-fee").out
    assert "¿" in ludex("show", "lorenzo", "tower-fe").err


@pytest.mark.parametrize("words", [["fado"], ["House of Fado"], ["--game", "FADO"], ["--game=house-of-fado"]])
def test_a_game_may_be_named_loosely(ludex, words):
    assert json.loads(ludex("show", *words, "--json").out)["game"] == "house-of-fado"


def test_a_house_rule_changes_the_words_and_is_marked(ludex, write):
    variant = write("cheap.rules", 'variant cheap "Cheap towers" of lorenzo\nset tower_fee = 1\n')
    out = ludex("show", "lorenzo", "tower-fee", "--with", variant).out
    assert "pay 1 coin " in out
    assert "House rule (unofficial): Cheap towers" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["shwo"], "“show”"),
        (["show", "lorenso"], "“lorenzo”"),
        (["show", "lorenzo", "tower-fe"], "“tower-fee”"),
        (["show", "lorenzo", "--with", "seven-card"], "“seven-cards”"),
        (["show", "lorenzo", "--with", "gone.rules"], "no file gone.rules"),
        (["show", "lorenzo", "--lang", "../x"], "not a language tag"),
        (["show", "lorenzo", "--rulesets", "nowhere"], "no folder"),
        (["setup", "lorenzo", "--players", "9"], "2 to 4 players"),
        (["setup", "lorenzo", "--players", "many"], "--players"),
    ],
)
def test_bad_usage_gets_the_nearest_name_or_the_bounds(ludex, words, message):
    run = ludex(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
