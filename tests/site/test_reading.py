"""Finding a rule, and keeping the table's choices on the way."""

import re

import pytest
from playwright.sync_api import expect

PAGES = ["teach", "setup", "rules", "faq", "glossary", "referee", "score", "house-rules", "aid"]


def switch(page, lang):
    page.click("#_languages summary")
    page.follow(f"#_languages a[hreflang={lang}]")


def test_a_home_has_the_question_box_first_and_every_page_one_tap_away(visit, site, screen):
    page = visit(site + "tr/lorenzo/", screen)
    assert page.locator("#_content :is(input, a) >> visible=true").first.get_attribute("id") == "_question"
    tiles = page.locator(".tiles a").all()
    assert [tile.evaluate("a => a.href") for tile in tiles] == [f"{site}tr/lorenzo/{name}/" for name in PAGES]
    for tile in tiles:
        expect(tile).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("place", ["root", "subpath", "disk"])
def test_links_search_and_the_language_switch_work_anywhere(visit, host, built, site, place):
    root = {"root": host(built).url, "subpath": site, "disk": built.as_uri() + "/index.html"}[place]
    page = visit(root, locale="pt-BR")
    page.follow("text=Basari")
    page.select_option("#_players", "5")
    page.select_option("#_house", "club-night")
    page.fill("#_question", "aumentar uma oferta")
    page.follow(".best[data-rule=bid-raise] .onward")
    switch(page, "tr")
    assert re.search(r"/tr/basari/rules/(index.html)?\?players=5&with=club-night#bid-raise$", page.url)
    expect(page.locator("#bid-raise h3")).to_be_in_viewport()
    expect(page.locator("#haggler")).to_be_visible()
    assert (page.input_value("#_players"), page.input_value("#_house")) == ("5", "club-night")
    page.follow("nav a:has-text('Hakem')")
    page.click("#raise_bid summary")
    expect(page.locator("#raise_bid .verdict-no")).to_be_visible()


@pytest.mark.parametrize(("locale", "lang"), [("tr-TR", "tr"), ("es-MX", "es"), ("ja", "en")])
def test_the_root_picks_the_readers_language_until_they_choose(visit, site, locale, lang):
    page = visit(site, locale=locale)
    assert page.url == f"{site}{lang}/"
    switch(page, "pt")
    page.open(site)
    assert page.url == f"{site}pt/"


def test_the_language_switch_keeps_the_rule_that_was_scrolled_to(visit, site):
    page = visit(site + "en/basari/rules/")
    page.evaluate("document.getElementById('return-gems').scrollIntoView()")
    page.locator("#_languages summary").dispatch_event("click")  # Playwright's own click would scroll
    page.locator("a[hreflang=es]").dispatch_event("click")
    page.wait_for_url("**/es/**")
    assert page.url.endswith("/es/basari/rules/#return-gems")


def test_the_player_count_is_chosen_once_and_everything_follows(visit, club, screen):
    page = visit(club + "en/harbour/setup/", screen)
    expect(page.locator("#purse")).to_contain_text("8 coins (2 players), 7 coins (3 players)")
    page.check("[data-count][value='3']")
    expect(page.locator("#purse .figure")).to_have_text("7 coins")
    expect(page.locator("#ghost")).to_be_hidden()
    page.check("#purse input")
    expect(page.locator("#_ticked")).to_have_text("1 of 1 done")
    page.open(club + "en/harbour/rules/")
    assert page.url.endswith("?players=3")
    expect(page.locator("#purse .figure")).to_have_text("7 coins")
    expect(page.locator("#ghost")).to_contain_text("Only with 2 players")
    expect(page.locator("#ghost .words")).to_be_hidden()
    page.select_option("#_players", "2")
    page.go_back()
    expect(page.locator("#_ticked")).to_have_text("1 of 2 done")


def test_a_link_overrides_what_was_chosen_before(visit, club):
    page = visit(club + "en/harbour/rules/?players=5&with=calm")
    expect(page.locator("#purse .figure")).to_have_text("5 coins")
    page.open(club + "en/harbour/rules/?players=2")
    expect(page.locator("#gulls")).to_have_count(0)


def test_a_choice_that_does_not_exist_is_said_and_not_guessed(visit, club):
    page = visit(club + "en/harbour/rules/?players=5&with=constructor#%E0")
    expect(page.locator(".notice")).to_contain_text(["“constructor” is not available", "for 2–4 players"])
    assert (page.input_value("#_players"), page.input_value("#_house")) == ("", "")


def test_a_house_rule_that_cannot_be_loaded_is_not_shown_as_chosen(visit, club):
    page = visit(club + "en/harbour/rules/")
    page.route("**/data/*", lambda route: route.abort())
    page.select_option("#_house", "calm")
    expect(page.locator(".notice")).to_contain_text("could not be loaded")
    assert page.input_value("#_house") == ""
    page.unroute("**/data/*")
    page.select_option("#_house", "calm")
    expect(page.locator("#gulls")).to_be_visible()


def test_a_rule_has_its_table_examples_neighbours_and_source(visit, site, screen):
    rule = visit(site + "en/lorenzo/rules/#setup-coins", screen).locator("#setup-coins")
    expect(rule.locator("tbody td")).to_have_text(["5 coins", "6 coins", "7 coins", "8 coins"])
    rule.get_by_text("Worked examples").click()
    expect(rule.locator(".example-outcome").first).to_be_visible()
    expect(rule.locator(".related a")).to_have_count(3)
    expect(rule.locator(".source")).to_contain_text("Source: ")


def test_a_term_opens_in_place(visit, club, screen):
    page = visit(club + "en/harbour/rules/", screen)
    page.click("#purse a.term")
    expect(page.get_by_role("dialog", name="coin")).to_contain_text("Money")
    page.click("dialog a.term")
    expect(page.get_by_role("dialog", name="hold")).to_contain_text("Where a ship")
    page.click("dialog button")
    expect(page.locator("#purse a.term")).to_be_focused()
    assert page.url == club + "en/harbour/rules/"


def test_what_is_corrected_open_untranslated_or_stale_is_marked(visit, club):
    page = visit(club + "tr/harbour/rules/")
    expect(page.locator("#red-stones h3")).to_have_text("Kırmızı taşlar")
    expect(page.locator("#red-stones .remark-corrected")).to_contain_text("Düzeltildi")
    expect(page.locator("#red-stones .mark")).to_have_count(0)
    expect(page.locator("#wet-salt .remark-open")).to_contain_text("Açık nokta")
    expect(page.locator("#storms .mark-untranslated")).to_contain_text("İngilizce")
    expect(page.locator("#storms .words")).to_have_attribute("lang", "en")
    expect(page.locator("#ties .mark-stale")).to_be_visible()


def test_a_house_rule_changes_words_and_keeps_the_standard_ones_a_tap_away(visit, club, screen):
    page = visit(club + "en/harbour/house-rules/", screen)
    page.click("#calm summary")
    differences = [
        "2–4 players2–5 players",
        "takes 3 sailors.*takes 1 sailors",
        "not have this rule",
        "not used",
    ]
    text = re.sub(r"\s*(With this house rule|\n)\s*", "", page.inner_text("#calm"))
    assert all(re.search(difference, text) for difference in differences), text
    expect(page.locator("#calm h3 a").first).to_have_attribute("href", re.compile(r"rules/\?with=calm#"))
    page.click("#calm button")
    expect(page.locator("#calm button")).to_have_attribute("aria-pressed", "true")
    page.follow("nav a:has(:text-is('Rules'))")
    expect(page.locator("#storms > .words")).to_contain_text("takes 1 sailors")
    expect(page.locator("#storms .mark-house")).to_contain_text("Calm seas")
    page.click("#storms .standard summary")
    expect(page.locator("#storms .standard .words")).to_contain_text("takes 3 sailors", use_inner_text=True)
    expect(page.locator("#wet-salt")).to_contain_text("This rule is not used.")
    expect(page.locator("#ties .mark-house")).to_have_count(0)
    page.select_option("#_house", "")
    expect(page.locator("#storms > .words")).to_contain_text("takes 3 sailors")
    expect(page.locator("#gulls, .mark-house")).to_have_count(0)


def test_the_browser_counts_the_blocks_of_a_page_as_the_build_does(visit, site):
    """A patch names standard blocks by position, so each must be one element."""
    page = visit(site + "en/basari/")
    for name in ["", *(f"{name}/" for name in PAGES)]:
        page.open(f"{site}en/basari/{name}?players=3")
        standard = page.locator("#_content > *").count()
        page.open(f"{site}en/basari/{name}?with=short-game")
        assert page.locator("#_content > *").count() == standard + (name == "teach/"), name


def test_a_preset_brings_its_house_rules(visit, site):
    page = visit(site + "en/basari/rules/?with=lunch-club")
    expect(page.locator("#rounds > .words")).to_contain_text("2 rounds")
    expect(page.locator("#round-end > .words")).to_contain_text("12 merchants")
    expect(page.locator("#haggler .mark-house")).to_contain_text("Club night")


def test_the_rules_read_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False)
    for link in ("Português", "Lorenzo il Magnifico", "O manual completo"):
        page.click(f"text={link}")
    expect(page.locator("#tower-fee")).to_contain_text("3 moedas")
    expect(page.locator("select >> visible=true")).to_have_count(0)
    page.locator("#tower-fee a.term").first.click()
    assert page.url.endswith("/pt/lorenzo/glossary/#tower")


def test_the_theme_follows_the_system_until_it_is_switched(visit, site):
    page = visit(site + "en/", color_scheme="dark")
    root = page.locator("html")
    expect(root).to_have_css("color-scheme", "dark")
    page.click("#_theme")
    page.follow("text=Basari")
    expect(root).to_have_css("color-scheme", "light")


@pytest.mark.parametrize("game", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_a_player_aid_prints_on_two_sheets(visit, site, game):
    page = visit(site + "en/", "desktop")
    for lang, paper in (("pt", "Letter"), ("es", "A4"), ("tr", "Letter")):
        page.open(f"{site}{lang}/{game}/aid/")
        expect(page.locator(".aid h2")).to_have_count(6)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) in (1, 2)
