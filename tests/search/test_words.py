"""However a word is typed, it finds its rule."""

import unicodedata

import pytest

import kb
from kb.search.lexicon import LANGUAGES, language
from kb.search.spelling import Speller, by_sound


def rules(question, game, lang=None):
    return [hit.rule for hit in kb.ask(question, game=game, lang=lang).results]


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("tr", ["kırmızı", "KIRMIZI", "kirmizi"]),
        ("tr", ["İKİ", "iki"]),
        ("pt", ["pontuação", "pontuacao", "PONTUAÇÃO"]),
        ("pt", ["ação", unicodedata.normalize("NFD", "ação"), "acao"]),
    ],
)
def test_case_and_accents_change_nothing(lang, spellings):
    for given in (lang, None):
        found = [rules(spelling, "basari", given) for spelling in spellings]
        assert found[0]
        assert all(other == found[0] for other in found)


@pytest.mark.parametrize(
    ("game", "lang", "word"),
    [
        *((game, "pt", "pontuação") for game in ("basari", "domus-domini", "house-of-fado", "lorenzo")),
        ("lorenzo", "en", "excommunication"),
        ("lorenzo", "es", "privilegio"),
        ("house-of-fado", "tr", "eleştirmen"),
    ],
)
def test_a_rule_stays_in_the_results_as_its_word_grows(game, lang, word):
    rule = rules(word, game, lang)[0]
    assert [word[:end] for end in range(4, len(word)) if rule not in rules(word[:end], game, lang)] == []


def test_a_games_word_is_never_a_function_word(harbour):
    might = kb.ask("might", game=harbour.parent)
    assert (might.answered, might.results[0].rule) == (True, "pirates")
    for given in ("tr", None):
        money = kb.ask("para", game="lorenzo", lang=given)
        assert (money.answered, money.lang) == (True, "tr")
    for letter in "ABCD":
        assert rules(f"action {letter}", "basari")[0] == f"action-{letter.lower()}"


@pytest.mark.parametrize("game", [None, "basari", "domus-domini", "house-of-fado", "lorenzo"])
@pytest.mark.parametrize(
    "question", ["where is the toilet", "¿qué tiempo hará mañana?", "asdf qwerty", "the"]
)
def test_a_question_about_something_else_has_no_answer(game, question):
    assert not kb.ask(question, game=game).answered


def test_a_rule_with_no_translation_is_one_hit_and_says_so(ludex, harbour):
    assert rules("lighthouse duel", harbour.parent, "tr").count("duel") == 1
    assert rules("başlangıç parası", harbour.parent, "tr")[0] == "purse"
    assert "“en”" in ludex("ask", "başlangıç parası", "--game", harbour.parent).out


def test_a_fifth_language_needs_no_vocabulary(write):
    game = write(
        "go/go.rules",
        """
        game go "囲碁"
        language ja
        rule ko "コウ"
          > 同じ形を繰り返してはいけません。
        rule komi "コミ"
          > 白は六目半をもらいます。
        """,
    )
    answer = kb.ask("白は何目もらいますか", game=game.parent)
    assert (answer.lang, answer.results[0].rule) == ("ja", "komi")


def test_headings_tell_apart_rules_of_one_name_and_their_numbers_do_not(write):
    chapters = "".join(
        f'section {name} "{number} {name} › {number}.1 Evening"\nrule {name}-draw "{number}.1.1 Drawing"\n'
        "  > Draw one card.\n"
        for number, name in enumerate(["Wolves", "Herons", "Badgers"], 1)
    )
    game = write("wood/wood.rules", 'game wood "Wood"\n' + chapters.lower())
    assert rules("do the herons draw 3 cards?", game.parent)[0] == "herons-draw"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("towre", "tower"),
        ("towr", "tower"),
        ("rnds", "rounds"),
        ("kien", "quien"),
        ("excom", "excommunication"),
        ("servints", "servants"),
        ("toilet", None),
        ("tuwer", None),
    ],
)
def test_a_slip_is_mended_but_a_different_word_is_not(typed, meant):
    speller = Speller(by_sound(["tower", "rounds", "quien", "excommunication", "servants", "tile"]))
    assert speller.mend(typed, growing=False) == meant


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_has_every_group(lang):
    for kind in ("questions", "synonyms", "topics"):
        assert language(lang)[kind].keys() == language("en")[kind].keys()
    assert set(language("en")["deeds"].split()) <= language(lang)["synonyms"].keys()
