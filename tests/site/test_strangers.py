"""A rules file may come from a stranger. Its words stay text, and its images stay pictures."""

from playwright.sync_api import expect

PROBE = "<img src=x onerror=ran=1>"


def assert_harmless(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("img, body script, [onclick], [href^=javascript]").count() == 0
    assert PROBE in page.title() and "{{ 7*7 }}" in page.title()


def test_markup_stays_text_on_every_page(visit, club):
    page = visit(club + "en/")
    assert_harmless(page)
    places = ["?q=treasure&", *(f"{name}/?" for name in ["teach", "setup", "rules", "faq", "glossary"])]
    for place in (*places, "referee/?", "score/?", "house-rules/?", "aid/?"):
        for choice in ("players=2", "with=worse"):
            page.open(f"{club}en/hostile/{place}{choice}")
            assert_harmless(page)
            assert "ran=1" in page.text_content("#_content"), place


def test_neither_jinja_nor_markdowns_extensions_read_a_rule(visit, club):
    page = visit(club + "en/hostile/rules/?with=worse")
    for words in ("</script><script>ran=1</script>", "{{ 7*7 }}", '{% include "main.html" %}', "<!--cut-->"):
        expect(page.locator("#content > .words").first).to_contain_text(words)
    expect(page.locator("#content")).to_contain_text('--8<-- "mkdocs.yml"')
    expect(page.locator("#content")).to_contain_text('{: onclick="ran=1" } with a \' and a \\ in it.')


def test_markup_stays_text_in_a_term_a_verdict_and_the_scores(visit, club):
    page = visit(club + "en/hostile/rules/?with=" + PROBE)
    page.locator("a.term").first.click()
    expect(page.locator("dialog h2")).to_have_text(PROBE)
    assert_harmless(page)
    page.open(club + "en/hostile/referee/#probe")
    expect(page.locator(".verdict-no")).to_contain_text(f"{PROBE} {PROBE}")
    page.open(club + "en/hostile/score/")
    page.fill("#_name", PROBE)
    page.fill("[data-field=constructor] input", "3")
    expect(page.locator(".scores tbody tr")).to_have_text([PROBE + "30"])
    assert_harmless(page)


def test_an_svg_is_shown_but_cannot_run_even_at_its_own_address(visit, club):
    page = visit(club + "en/harbour/rules/#red-stones")
    image = page.get_by_alt_text("The reef")
    red = image.evaluate(
        """async image => {
          await image.decode();
          const canvas = new OffscreenCanvas(1, 1).getContext("2d");
          canvas.drawImage(image, 0, 0, 1, 1);
          return [...canvas.getImageData(0, 0, 1, 1).data];
        }"""
    )
    assert red == [204, 0, 0, 255]
    assert (image.bounding_box()["width"], image.bounding_box()["height"]) == (120, 60)
    page.goto(image.evaluate("image => image.src"))
    assert page.evaluate("[window.ran, document.documentElement.dataset.ran]") == [None, None]
