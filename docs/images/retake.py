"""Retakes the screenshots beside this file: `python docs/images/retake.py`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from kb.publish.build import build
from kb.publish.plan import Order

SHEET = {
    "Ayşe": {"points": 41, "stars": 1, "money": 12},
    "João": {"points": 38, "stars": 2, "money": 7},
    "Lucía": {"points": 46, "fados": 1, "money": 23},
}


def ask(page: Page) -> None:
    page.fill("#_question", "points for 5 territories")
    page.keyboard.press("Enter")


def referee(page: Page) -> None:
    page.check("#place_in_tower [value=building]")
    page.check("#place_in_tower [data-field=occupied] input")
    page.evaluate("document.getElementById('place_in_tower').scrollIntoView()")


def score(page: Page) -> None:
    for seat, (name, row) in enumerate(SHEET.items()):
        page.check(f"#_seat-{seat}")
        page.fill("#_name", name)
        for field, value in row.items():
            page.fill(f"[data-field={field}] input", str(value))
    page.click("#_next")


SHOTS = [
    (ask, "en/lorenzo/index.html?players=4", "light"),
    (referee, "pt/lorenzo/referee/index.html?players=4#place_in_tower", "dark"),
    (score, "tr/house-of-fado/score/index.html?players=3", "light"),
]


def main() -> None:
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        build(Order(games=["lorenzo", "house-of-fado"]).plan(), site)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for act, place, scheme in SHOTS:
            phone = {"viewport": {"width": 375, "height": 667}, "device_scale_factor": 1.5, "is_mobile": True}
            page = browser.new_page(**phone, color_scheme=scheme)
            page.goto(f"{Path(site).as_uri()}/{place}")
            page.wait_for_selector("html[data-ready]")
            act(page)
            page.screenshot(path=Path(__file__).with_name(f"{act.__name__}.png"))


if __name__ == "__main__":
    main()
