"""Bad questions get a clear message, and `--batch` serves every line."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kb
from kb.base import limits

pytestmark = pytest.mark.usefixtures("alone", "harbour")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([""], "There is no question"),
        (["  "], "There is no question"),
        (["🎲🎲 ?!"], "no words to search for"),
        (["fee " * limits.QUESTION_CHARACTERS], "the limit is 2000"),
        (["", "--lang", "tr"], "Soru boş"),
        (["fee", "--game", "harbor"], "harbour"),
        (["fee", "--with", "deer"], "dear"),
        (["fee", "--with", "no/such.rules"], "no/such.rules"),
        (["fee", "--lang", "not a tag"], "not a language tag"),
        (["fee", "--players", "0"], "players"),
        (["fee", "--batch"], "not both"),
        (["--batch", "--rulesets", "nowhere"], "no folder of games"),
    ],
)
def test_bad_input_is_named(ludex, words, message):
    run = ludex("ask", *words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_answers_each_line_whatever_is_wrong_with_another(ludex, ask, encoding):
    bad = [
        {},
        {"q": 3},
        {"q": ""},
        *({"q": "fee", key: 1.5} for key in ("game", "lang", "players", "variants")),
    ]
    good = [
        {"q": "docking fee", "kind": "ignored", "game": None},
        {"q": "docking fee", "variants": ["dear"]},
        {"q": "starting coins", "players": "2.0", "lang": " en "},
        {"q": "yanaşma ücreti", "game": "harbour", "lang": "tr"},
    ]
    text = "\r\n".join(["not json", *(json.dumps(line, ensure_ascii=False) for line in bad + good)])
    run = ludex("ask", "--batch", stdin=text.encode(encoding))
    *errors, plain, dear, two, turkish = map(json.loads, run.out.splitlines())
    assert run.status == 0
    assert [bool(line["error"]) and not line["answered"] for line in errors] == [True] * (len(bad) + 1)
    assert plain == ask("docking fee")
    assert "7 coins" in dear["results"][0]["text"]
    assert "7 coins" in two["results"][0]["text"]
    assert (turkish["lang"], turkish["results"][0]["title"]) == ("tr", "Yanaşma ücreti")


def test_words_cannot_send_the_terminal_a_control_code(ludex, harbour):
    assert "\x1b" not in ludex("ask", "docking \x1b[2J fee", "--why").out


def test_a_game_with_no_rules_has_no_answer(ask, write):
    empty = write("empty/empty.rules", 'game empty "Empty"\n')
    assert ask("fee", "--game", empty.parent) == {"answered": False, "lang": "en", "results": [], "games": []}


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(["fee", "3", "players", "ship", "'", "Old Harbour", "\udc80"]) | st.text(max_size=8)
    )
)
def test_any_text_gets_an_answer_or_a_message(words):
    try:
        answer = kb.ask(" ".join(words))
    except kb.LudexError as error:
        assert "question" in str(error)
    else:
        assert len({hit.rule for hit in answer.results}) == len(answer.results) <= 5
        assert all(0 <= hit.score <= 1 for hit in answer.results)
