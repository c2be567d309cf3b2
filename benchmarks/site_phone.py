"""What a phone pays for a game's first page, and how soon it answers a keystroke.

Bytes are counted at a server that gzips, as GitHub Pages does. A keystroke is timed in Chromium
with the processor throttled four times, from the key going down to the frame after the answer is
laid out. The questions are the practice ones, typed a letter at a time.
"""

import gzip
import json
import mimetypes
import shutil
import statistics
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from kb.publish.build import build
from kb.publish.plan import Order

QUESTIONS = Path(__file__).parent.parent / "tests" / "data" / "questions"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TYPED = 2
WATCH = """() => {
  let down;
  addEventListener("keydown", (event) => (down = event.timeStamp));
  addEventListener("input", () => {
    window.drawn = new Promise((done) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - down);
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


def keystrokes(browser: Browser, url: str, questions: list[str]) -> list[float]:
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
    return times


def main() -> None:
    sent: list[int] = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        plan = Order().plan()
        build(plan, folder)
        root = f"http://127.0.0.1:{serve(folder, sent).server_port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| game | first page | with all saved offline | keystroke: median | 95% | slowest |")
        print("| --- " * 6 + "|")
        for box in plan.boxes:
            asked = [json.loads(line) for line in (QUESTIONS / f"{box.id}.jsonl").read_text().splitlines()]
            urls = {lang: f"{root}/{lang}/{box.id}/" for lang in plan.languages}
            first, whole = (
                max(kilobytes(browser, url, sent, on) for url in urls.values()) for on in (False, True)
            )
            times = [
                time
                for lang, url in urls.items()
                for time in keystrokes(browser, url, [q["q"] for q in asked if q["lang"] == lang][:TYPED])
            ]
            figures = (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))
            print(f"| {box.id} | {first:.0f} KB | {whole:.0f} KB |", *(f"{ms:.0f} ms |" for ms in figures))


if __name__ == "__main__":
    main()
