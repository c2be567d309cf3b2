"""What a phone pays for a game's first page, and how soon it answers a keystroke.

Bytes are counted at a server that gzips, as GitHub Pages does. A keystroke is timed in Chromium
with the processor throttled four times, from the key going down until the answer is in the page, and
until the frame with it is drawn. The questions are the practice ones, typed a letter at a time.
Typing them into a page with nothing but a text box shows what the browser itself takes.
"""

import gzip
import json
import mimetypes
import shutil
import statistics
import tempfile
import threading
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from kb.publish.build import build
from kb.publish.plan import Order

QUESTIONS = Path(__file__).parent.parent / "tests" / "data" / "questions"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TYPED = 1
BETWEEN_KEYS = 60
BARE = "data:text/html,<html data-ready><input id=_question>"
WATCH = """() => {
  let down;
  addEventListener("keydown", (event) => (down = event.timeStamp));
  addEventListener("input", () => {
    const answered = performance.now() - down;
    window.drawn = new Promise((done) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done([answered, performance.now() - down]);
      port2.postMessage(null);
    }));
  });
}"""


def serve(folder: str, sent: list[int]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            file = Path(folder, path.lstrip("/"), "index.html" if path.endswith("/") else "")
            body = gzip.compress(file.read_bytes(), 6)
            sent.append(len(body))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/json")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def kilobytes(browser: Browser, url: str, sent: list[int], offline: bool) -> float:
    sent.clear()
    with browser.new_context(**PHONE, service_workers="allow" if offline else "block") as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        page.wait_for_selector("html[data-offline=ready]" if offline else "html[data-ready]")
    return sum(sent) / 1000


def keystrokes(browser: Browser, url: str, questions: list[str]) -> list[list[float]]:
    times = []
    with browser.new_context(**PHONE, service_workers="block") as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector("html[data-ready]")
        page.evaluate(WATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for question in questions:
            page.fill("#_question", "")
            for letter in question:
                if not letter.isascii():  # Playwright has no key for it, so another starts the clock
                    page.keyboard.press("Shift")
                page.keyboard.type(letter)
                times.append(page.evaluate("drawn"))
                page.wait_for_timeout(BETWEEN_KEYS)
    return times


def spread(times: Sequence[float]) -> str:
    return f"{statistics.median(times):.0f} ms | {statistics.quantiles(times, n=20)[-1]:.0f} ms |"


def main() -> None:
    sent: list[int] = []
    first, whole, times, bare = [], [], [], []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        plan = Order().plan()
        build(plan, folder)
        root = f"http://127.0.0.1:{serve(folder, sent).server_port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for box, lang in product(plan.boxes, plan.languages):
            url = f"{root}/{lang}/{box.id}/"
            asked = map(json.loads, (QUESTIONS / f"{box.id}.jsonl").read_text("utf-8").splitlines())
            questions = [line["q"] for line in asked if line["lang"] == lang][:TYPED]
            first.append(kilobytes(browser, url, sent, offline=False))
            whole.append(kilobytes(browser, url, sent, offline=True))
            times += keystrokes(browser, url, questions)
            bare += keystrokes(browser, BARE, questions)
    print(f"A first page: {min(first):.0f} to {max(first):.0f} KB.")
    print(f"With the whole game saved for offline use: {min(whole):.0f} to {max(whole):.0f} KB.\n")
    print(f"| {len(times)} keystrokes | median | 95th percentile |\n" + "| --- " * 3 + "|")
    print("| answer in the page |", spread([answered for answered, _ in times]))
    print("| answer drawn |", spread([drawn for _, drawn in times]))
    print("| a bare text box drawn |", spread([drawn for _, drawn in bare]))


if __name__ == "__main__":
    main()
