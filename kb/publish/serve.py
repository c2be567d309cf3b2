"""A preview that follows the author's edits. A build that fails is shown in place of the page.

Files are polled, which works on every system and with every editor's way of saving. Each page
gets a small script that asks which build is current, and reloads when that changes.
"""

from __future__ import annotations

import contextlib
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from kb.base.errors import InputError, LudexError
from kb.base.locale import say
from kb.base.text import printable
from kb.publish.build import build
from kb.publish.plan import Order
from kb.publish.sources import Sources, state, watched
from kb.publish.templates import render

_POLL_SECONDS = 0.3
_CURRENT = "/.ludex-build"


class Preview:
    """Serves from the moment that it is entered. Errors are shown in `lang`."""

    def __init__(self, order: Order, host: str, port: int, lang: str) -> None:
        self._order, self._address, self.lang = order, (host, port), lang
        self._sources = Sources(remember=True)
        self._places: list[str] = []
        self._stack = contextlib.ExitStack()
        self.error: LudexError | None = None
        self.build_id = ""
        # Held during a build, so that nobody is served half of one.
        self.building = threading.Lock()
        self.started = threading.Event()

    def __enter__(self) -> Preview:
        self._order.check()
        with contextlib.ExitStack() as stack:
            self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="ludex-"))
            try:
                server = ThreadingHTTPServer(self._address, partial(_Handler, self, directory=self._folder))
            except (OSError, OverflowError, UnicodeError) as cause:
                address, why = "{}:{}".format(*self._address), getattr(cause, "strerror", cause)
                raise InputError("publish.listen", address=address, cause=why) from None
            stack.enter_context(server)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            self.url = f"http://{self._address[0]}:{server.server_port}/"
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def builds(self) -> Iterator[LudexError | None]:
        """Builds now and after every edit, for ever, and gives each build's error."""
        seen = None
        while True:
            if (now := self._state()) != seen:
                seen = now
                yield self._build()
            time.sleep(_POLL_SECONDS)

    def _state(self) -> object:
        with contextlib.suppress(LudexError, OSError):  # in the middle of an edit, the last places will do
            self._places = [place for box in self._order.boxes() for place in watched(box)]
        return state(*self._places)

    def _build(self) -> LudexError | None:
        with self.building:
            self.started.set()
            try:
                build(self._order.plan(), self._folder, force=True, sources=self._sources)
                self.error = None
            except LudexError as error:
                self.error = error
            self.build_id = os.urandom(8).hex()
        return self.error


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, preview: Preview, *args: Any, **kwargs: Any) -> None:
        self._preview = preview
        with contextlib.suppress(ConnectionError, ValueError):  # a closed tab, or a path that no file has
            super().__init__(*args, **kwargs)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""

    def do_GET(self) -> None:
        preview, path = self._preview, urlsplit(self.path).path
        preview.started.wait()
        with preview.building:
            error, build_id = preview.error, preview.build_id
        file = Path(self.translate_path(path), "index.html" if path.endswith("/") else "")
        if path == _CURRENT:
            self._send("text/plain", build_id)
        elif file.suffix == ".html" and error:
            message = printable(error.message(preview.lang))
            self._page(
                render("broken.html", title=say(preview.lang, "publish.broken"), text=message), build_id
            )
        elif file.suffix == ".html" and os.path.isfile(file):
            self._page(file.read_text("utf-8"), build_id)
        else:
            del self.headers["If-Modified-Since"]  # two builds can fall in one second
            super().do_GET()

    def _page(self, html: str, build_id: str) -> None:
        script = render("reload.html", current=_CURRENT, build=build_id)
        self._send("text/html", "".join([html, script]))

    def _send(self, kind: str, text: str) -> None:
        content = text.encode(errors="replace")
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)
