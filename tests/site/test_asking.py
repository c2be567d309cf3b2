"""The question box."""

import json
import unicodedata
from pathlib import Path

import pytest
from playwright.sync_api import expect

QUESTIONS = Path(__file__).parent.parent / "data" / "questions"
TYPE_EACH = """questions => questions.map(question => {
  const box = document.getElementById("_question");
  box.value = question;
  box.dispatchEvent(new Event("input"));
  const first = document.querySelector("[data-rule]");
  return [Boolean(first?.matches(".best")), first?.dataset.rule ?? null];
})"""


@pytest.mark.parametrize("path", sorted(QUESTIONS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_first_result_is_the_commands(visit, site, ludex, path):
    asked = [json.loads(line) for line in path.read_text().splitlines()]
    lines = [json.loads(line) for line in ludex("ask", "--batch", stdin=path.read_bytes()).out.splitlines()]
    page = visit(site + "en/")
    for lang in ("en", "es", "pt", "tr"):
        own = {q["q"]: line for q, line in zip(asked, lines, strict=True) if q["lang"] == lang}
        wanted = {
            q: [a["answered"], a["results"][0]["rule"] if a["results"] else None] for q, a in own.items()
        }
        page.open(f"{site}{lang}/{path.stem}/")
        assert wanted and dict(zip(own, page.evaluate(TYPE_EACH, [*own]), strict=True)) == wanted


def test_it_answers_as_you_type_and_again_on_coming_back(visit, site, screen):
    page = visit(site + "en/lorenzo/", screen)
    page.locator("#_question").press_sequentially("occupied tower fee")
    expect(page.locator(".best[data-rule=tower-fee] .figure").first).to_be_in_viewport()
    page.follow(".best .onward")
    assert page.url == site + "en/lorenzo/rules/#tower-fee"
    page.go_back()
    expect(page.locator(".best")).to_have_attribute("data-rule", "tower-fee")
    page.click("[type=reset]")
    expect(page.locator("[data-rule]")).to_have_count(0)


@pytest.mark.parametrize(
    ("place", "spellings"),
    [
        ("tr/basari", ["kırmızı", "KIRMIZI", "kirmizi"]),
        ("tr/basari", ["İKİ", "iki"]),
        ("pt/lorenzo", ["pontuação", "pontuacao"]),
        ("pt/basari", ["ação", unicodedata.normalize("NFD", "ação")]),
    ],
)
def test_spellings_of_a_word_have_one_first_hit(visit, site, place, spellings):
    (rule,) = {rule for _, rule in visit(f"{site}{place}/").evaluate(TYPE_EACH, spellings)}
    assert rule


def test_a_question_that_the_rules_do_not_answer_gets_no_answer(visit, site):
    page = visit(site + "en/lorenzo/?q=where+is+the+toilet")
    expect(page.locator(".unanswered")).to_be_visible()
    expect(page.locator(".answer")).to_have_count(0)


def test_another_match_opens_in_place(visit, site):
    page = visit(site + "en/lorenzo/?q=tower fee")
    page.locator(".guess summary").first.click()
    expect(page.locator(".guess .answer .onward")).to_be_visible()


def test_the_row_that_is_asked_about_comes_first(visit, site):
    page = visit(site + "en/lorenzo/?q=how many points for 5 territories")
    expect(page.locator(".best .asked-row")).to_have_text("5 territories: 10 victory points")


def test_the_faq_entry_that_is_asked_comes_first(visit, site):
    page = visit(site + "en/basari/?q=May I wait to see what the others play?")
    expect(page.locator(".best [data-faq=choose-after-seeing]")).to_contain_text("No.", use_inner_text=True)


def test_an_untranslated_rule_is_one_hit_with_a_turkish_address(visit, club):
    page = visit(club + "tr/harbour/?q=ghost ship")
    expect(page.locator("[data-rule=ghost]")).to_have_count(1)
    expect(page.locator("[data-rule=ghost] .onward")).to_have_attribute(
        "href", club + "tr/harbour/rules/#ghost"
    )


def test_answers_follow_the_count_and_the_house_rule(visit, club):
    page = visit(club + "en/harbour/?players=3&q=starting coins")
    expect(page.locator(".best .figure")).to_have_text("7 coins")
    page.fill("#_question", "starting coins with 4 players")
    expect(page.locator(".best .figure")).to_have_text("6 coins")
    expect(page.locator(".best .mark-only")).to_have_text("4 players")
    page.fill("#_question", "gulls")
    expect(page.locator(".best")).to_have_count(0)
    page.select_option("#_house", "calm")
    expect(page.locator(".best[data-rule=gulls] .mark-house")).to_be_visible()
