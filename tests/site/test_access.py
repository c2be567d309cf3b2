"""Everybody can use it: axe finds nothing serious, nothing overflows, and a keyboard is enough."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Each page, in a state that shows most of it.
PLACES = [
    ("", None),
    ("lorenzo/?q=5 bölge kaç puan", None),
    ("basari/teach/?with=club-night", None),
    ("house-of-fado/setup/", "[data-step]"),
    ("basari/rules/?players=4&with=club-night", "#goal a.term"),
    ("basari/faq/", "#_languages summary"),
    ("basari/glossary/", None),
    ("lorenzo/referee/?players=3#place_in_tower", "[value=territory]"),
    ("basari/score/?players=5", "[data-field=red] button:last-child"),
    ("basari/house-rules/", "#lunch-club summary"),
    ("basari/aid/", None),
]


@pytest.mark.parametrize(("screen", "scheme", "lang"), [("phone", "light", "tr"), ("desktop", "dark", "pt")])
def test_axe_finds_nothing_serious(visit, site, screen, scheme, lang):
    page = visit(site + lang + "/", screen, color_scheme=scheme)
    found = []
    for place, tap in PLACES:
        page.evaluate("localStorage.clear()")
        page.open(f"{site}{lang}/{place}")
        if tap:
            page.locator(tap).first.click()
        found += [
            (place, violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert found == []


@pytest.mark.parametrize("lang", ["tr", "pt"])
def test_no_page_is_wider_than_a_small_phone(visit, site, lang):
    page = visit(site + lang + "/", viewport={"width": 320, "height": 568})
    for place, _ in PLACES:
        page.open(f"{site}{lang}/{place}")
        page.locator("details").evaluate_all("parts => parts.forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, place


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab does not reach {selector}")


def go(page, selector):
    tab_to(page, selector)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.ready()


def test_a_keyboard_is_enough(visit, club, screen):
    page = visit(club + "en/harbour/", screen)
    keys = page.keyboard
    tab_to(page, "#_players")
    keys.press("ArrowDown")
    tab_to(page, "#_house")
    keys.press("ArrowDown")
    tab_to(page, "#_question")
    keys.type("starting coins\n")
    tab_to(page, ".best a.term")
    keys.press("Enter")
    expect(page.locator("dialog")).to_be_visible()
    keys.press("Escape")
    go(page, ".best .onward")
    assert page.url == club + "en/harbour/rules/?players=2&with=calm#purse"

    go(page, "nav a[href*=referee]")
    tab_to(page, ".skip")
    keys.press("Enter")
    keys.press("Tab")
    keys.press("Enter")
    for key in ("Tab", "Space", "Tab", "Space"):
        keys.press(key)
    expect(page.locator("#sail .verdict-no")).to_be_visible()
    keys.press("Tab")
    keys.press("ArrowUp")
    expect(page.locator("#sail .verdict-yes")).to_be_visible()

    go(page, "nav a[href*=score]")
    for coins in ("5", "8"):
        tab_to(page, "[data-field=coins] input")
        keys.type(coins)
        tab_to(page, "#_next")
        keys.press("Enter")
    expect(page.locator(".headline")).to_have_text("Player 2 wins")
    tab_to(page, "#_clear")
    keys.press("Enter")
    keys.press("Enter")
    expect(page.locator("#_seats b")).to_have_text(["5", "8"])
