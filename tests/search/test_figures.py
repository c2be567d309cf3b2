"""A player's number picks a row or a player count only when it plainly is one."""

import pytest

import kb


@pytest.mark.parametrize(
    ("question", "row"),
    [("on beş inanç kaç puan", "15 inanç puanı: 30"), ("3. oyuncu kaç sikke ile başlar", "7 sikke")],
)
def test_turkish_numbers(question, row):
    assert row in kb.ask(question, game="lorenzo", lang="tr").results[0].text.splitlines()[0]


@pytest.mark.parametrize(
    "question",
    [
        "what are 3.5 territories worth",
        "which tower floor needs a 3",
        "I have 3 territories, how much military do I need for the next one",
    ],
)
def test_a_number_that_may_not_be_the_key_leads_with_no_row(question):
    assert not any(letter.isdigit() for letter in kb.ask(question, game="lorenzo").results[0].text[:8])


def test_the_other_players_are_not_the_player_count():
    text = kb.ask("dinheiro inicial eu e mais 3 jogadores", game="domus-domini").results[0].text
    assert "11 denários (4 jogadores)" in text


@pytest.mark.parametrize("word", ["kırmızı", "KIRMIZI", "red", "vermelho"])
def test_one_of_the_games_words_alone_is_looked_up(word):
    assert kb.ask(word, game="basari").answered


def test_the_prompt_moves_to_a_game_named_in_part(ludex):
    out = ludex("ask", stdin="/game lorenzo\nhow much starting money in domus with 4 players\n").out
    assert "11 deniers" in out
