"""The site as an app: saved by one visit, and renewed by a new build."""

import shutil

import pytest
from playwright.sync_api import expect

from kb.publish.build import build
from kb.publish.plan import Order


def saved(page):
    page.wait_for_selector("html[data-offline=ready]", state="attached")


def test_a_game_works_with_no_network_after_one_visit(visit, host, built):
    server = host(built, "/club/rules/")
    page = visit(server.url + "tr/basari/glossary/", service_workers="allow", locale="tr")
    saved(page)
    server.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.open(server.url)
    page.follow("text=Basari")
    page.select_option("#_house", "club-night")
    page.fill("#_question", "en iyi pazarlıkçı")
    page.follow(".best[data-rule=haggler] .onward")
    page.click("#haggler a.term")
    expect(page.locator("dialog .words")).to_be_visible()
    page.open(server.url + "tr/basari/score/index.html?players=3")
    page.fill("[data-field=red] input", "1")
    expect(page.locator("#_seats b")).to_have_text(["14", "0", "0"])
    expect(page.locator(".md-header")).to_have_css("position", "sticky")  # Material's styles are there too
    page.goto(server.url + "pt/basari/")
    expect(page.locator("p[lang=tr]")).to_contain_text("Bağlantı yok")


@pytest.fixture
def edition(own_games, tmp_path):
    games = shutil.copytree(own_games, tmp_path / "games")

    def publish(names, old="", new=""):
        for path in games.glob("*/*.rules"):
            path.write_text(path.read_text().replace(old, new))
        build(Order(str(games), names, ["en", "tr"]).plan(), str(tmp_path / "out"))

    return publish


def test_a_new_build_replaces_the_cached_one(visit, host, edition, tmp_path):
    edition(["harbour", "hostile"])
    server = host(tmp_path / "out")
    page = visit(server.url + "en/hostile/", service_workers="allow")
    for place in ("en/hostile/", "tr/harbour/", "en/harbour/rules/"):
        page.open(server.url + place)
        saved(page)
    old = set(page.evaluate("caches.keys()"))
    edition(["harbour"], "crew = 3", "crew = 4")
    page.reload()
    expect(page.locator("#storms")).to_contain_text("takes 4 sailors")
    saved(page)
    new = set(page.evaluate("caches.keys()"))
    assert (len(old), len(new), old & new) == (3, 2, set())
    server.down = True
    page.open(server.url + "tr/harbour/rules/")
    expect(page.locator("#storms")).to_contain_text("takes 4 sailors")


def test_a_build_that_is_half_uploaded_leaves_the_saved_one(visit, host, edition, tmp_path):
    edition(["harbour"])
    server = host(tmp_path / "out")
    page = visit(server.url + "en/harbour/", service_workers="allow")
    saved(page)
    edition(["harbour"], "crew = 3", "crew = 4")
    shutil.rmtree(tmp_path / "out/en/harbour/aid")
    page.reload()
    saved(page)
    server.down = True
    page.open(server.url + "en/harbour/rules/")
    expect(page.locator("#storms")).to_contain_text("takes 3 sailors")


@pytest.mark.parametrize("place", ["pt/", "pt/lorenzo/rules/"])
def test_chromium_offers_to_install_it(visit, site, place):
    page = visit(site + place, service_workers="allow")
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["scope"] == site
    assert manifest["manifest"]["startUrl"] == site + ("pt/lorenzo/" if "lorenzo" in place else "")
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
