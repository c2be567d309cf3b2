"""Sites are built once, served from this process, and opened in the Chromium on PATH.

Every page is watched: a script error, or a request to any other host, fails its test.
"""

import contextlib
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kb.base.library import Library
from kb.publish.build import build
from kb.publish.plan import Order

GAMES = Path(__file__).parent / "games"
SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE = 30_000


class Host:
    """Serves a folder at a path. While it is `down` it hangs up, as a phone with no signal would."""

    def __init__(self, folder, path="/"):
        self.down = False
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *args):
                with contextlib.suppress(ConnectionError):
                    super().__init__(*args, directory=folder)

            def translate_path(self, asked):
                return super().translate_path(asked[len(path) - 1 :] if asked.startswith(path) else "/none")

            def do_GET(self):
                del self.headers["If-Modified-Since"]  # two builds can fall in one second
                if not host.down:
                    super().do_GET()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{path}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()


@pytest.fixture(scope="session")
def host():
    hosts = []

    def start(folder, path="/"):
        hosts.append(Host(folder, path))
        return hosts[-1]

    yield start
    for started in hosts:
        started.server.shutdown()
        started.server.server_close()


@pytest.fixture(scope="session")
def own_games():
    return GAMES


@pytest.fixture
def stand_ins(write, tmp_path, monkeypatch):
    """Puts one-rule games in place of the shipped ones, for speed, and gives their files by id."""
    text = 'game {} "Notes"\nrule one "One"\n  > First words.\n'
    files = {name: write(f"games/{name}/{name}.rules", text.format(name)) for name in Library().folders}
    monkeypatch.setenv("LUDEX_RULESETS", str(tmp_path / "games"))
    return files


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The shipped games, in their four languages."""
    folder = tmp_path_factory.mktemp("site")
    build(Order(url="https://example.org/club/rules").plan(), str(folder))
    return folder


@pytest.fixture(scope="session")
def built_club(tmp_path_factory):
    """The games beside this file."""
    folder, title = tmp_path_factory.mktemp("club"), "</title><img src=x onerror=ran=1> {{ 7*7 }}"
    build(Order(str(GAMES), ["harbour", "hostile"], title=title).plan(), str(folder))
    return folder


@pytest.fixture(scope="session")
def site(host, built):
    return host(built, "/club/rules/").url


@pytest.fixture(scope="session")
def club(host, built_club):
    return host(built_club).url


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright holds an event loop, which other tests would trip over."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile, and waits until the page takes input."""
    contexts, faults = [], []

    def open_page(url, screen="phone", **settings):
        context = browser.new_context(**{"service_workers": "block", **SCREENS[screen], **settings})
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        own = ("data:", "blob:", "file:" if url.startswith("file:") else "/".join(url.split("/")[:3]) + "/")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.ready = lambda: page.wait_for_selector("html[data-ready]", state="attached")
        page.open = lambda address: (page.goto(address), page.ready())
        page.follow = lambda selector: follow(page, selector)
        page.goto(url)
        if settings.get("java_script_enabled", True):
            page.ready()
        return page

    def follow(page, selector):
        with page.expect_navigation():
            page.locator(f"{selector} >> visible=true").first.click()
        page.ready()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
