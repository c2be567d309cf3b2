"""The referee's forms."""

import pytest
from playwright.sync_api import expect

from kb.base.library import Library
from kb.model.loading import load_named


def test_a_check_hides_what_is_irrelevant_and_gives_verdict_reason_and_rule(visit, club, screen):
    page = visit(club + "en/harbour/referee/", screen)
    page.click("text=May I sail?")
    form, verdict = page.locator("#sail"), page.locator("#sail .verdict")
    expect(verdict).to_have_text("Still needed: Cargo")
    form.get_by_label("fish").check()
    expect(verdict.locator(".headline")).to_have_text("Yes")
    expect(form.locator("[data-field=sailors]")).to_be_hidden()
    form.get_by_label("There is a storm").check()
    form.get_by_label("More: Sailors").click()
    expect(verdict).to_have_text("NoYou need 3 sailors and have 1. Storms")
    expect(verdict).to_be_in_viewport(ratio=1)
    page.follow("#sail .verdict a")
    assert page.url == club + "en/harbour/rules/#storms"
    page.go_back()
    expect(verdict).to_contain_text("have 1")
    page.select_option("#_house", "calm")
    expect(verdict.locator(".headline")).to_have_text("Yes")


def test_it_says_when_the_rules_are_silent(visit, club):
    page = visit(club + "en/harbour/referee/#sail")
    page.check("[value=salt]")
    page.check("[data-field=storm] input")
    page.fill("[data-field=sailors] input", "3")
    expect(page.locator("#sail .verdict-open")).to_have_text("The rules do not saySalt in a storm")


@pytest.mark.parametrize("typed", ["6", "-1", "1.5", "1e"])
def test_a_number_out_of_bounds_gets_no_verdict_unless_it_is_hidden(visit, club, typed):
    page = visit(club + "en/harbour/referee/#sail")
    page.check("[value=fish]")
    page.check("[data-field=storm] input")
    page.locator("[data-field=sailors] input").press_sequentially(typed)
    expect(page.locator("#sail .error")).to_have_text("A whole number from 0 to 5", use_inner_text=True)
    expect(page.locator("#sail .verdict")).to_have_text("Please check: Sailors")
    page.uncheck("[data-field=storm] input")
    expect(page.locator("#sail .verdict-yes")).to_be_visible()


def test_a_tally_that_depends_on_the_count_asks_for_it_and_lists_its_parts(visit, club):
    page = visit(club + "en/harbour/referee/#toll")
    verdict = page.locator("#toll .verdict")
    expect(verdict).to_have_text("Still needed: Number of players")
    page.check("#toll [type=radio][value='3']")
    page.fill("#toll [data-field=crates] input", "4")
    page.check("#toll [data-field=night] input")
    expect(verdict.locator("p")).to_have_text(["Total: 14", "Crates12", "Lantern2"])
    assert page.url.endswith("?players=3#toll")
    page.click("#_reset-toll")
    expect(verdict).to_contain_text("Total: 0")


def test_an_impossible_position_is_explained_with_its_rule(visit, site):
    page = visit(site + "en/house-of-fado/referee/#seat")
    page.check("#seat [data-field=decorated] input")
    expect(page.locator("#seat .verdict")).to_contain_text(
        "This cannot happen at a real table. The Decoration"
    )
    expect(page.locator("#seat .verdict a")).to_have_count(1)


@pytest.mark.parametrize("name", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_every_check_and_figure_has_a_form_with_all_its_fields(visit, site, name):
    entries = [e for e in load_named(Library(), name).entries.values() if e.listed and e.kind != "sheet"]
    page = visit(f"{site}tr/{name}/referee/?players=4")
    forms = page.locator("[data-entry]").evaluate_all(
        """cases => cases.map(part =>
          [part.id, [...part.querySelectorAll("form > [data-field]")].map(field => field.dataset.field)])"""
    )
    assert dict(forms) == {entry.name: [field.name for field in entry.fields] for entry in entries}
    expect(page.locator(".verdict")).to_have_count(len(entries))
