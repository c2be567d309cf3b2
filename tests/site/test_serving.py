"""`ludex site serve` and plain `mkdocs serve`, as the programs that an author runs."""

import contextlib
import re
import signal
import socket
import subprocess
import sys

from playwright.sync_api import expect

from kb.base.folders import shipped

NOTES = 'game notes "Notes"\nrule one "One"\n  > {}\n'


@contextlib.contextmanager
def running(*words, **settings):
    command = [sys.executable, "-m", *map(str, words)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_serve_rebuilds_on_edit_and_shows_errors(visit, write, tmp_path):
    path = write("games/notes/notes.rules", NOTES.format("First words."))
    with running("kb", "site", "serve", "--rulesets", path.parent, "--game", "notes", "--port", 0) as server:
        url = re.search(r"http://\S+/", server.stderr.readline())[0]
        page = visit(url + "en/notes/rules/", service_workers="allow")
        expect(page.locator("#one")).to_contain_text("First words.")
        path.write_text(NOTES.format("<b>{nothing}"))
        expect(page.locator("pre")).to_contain_text(re.compile(r"notes.rules:3.*<b>\{nothing\}", re.DOTALL))
        path.write_text(NOTES.format("Second words."))
        expect(page.locator("#one")).to_contain_text("Second words.")
        server.send_signal(signal.SIGINT)
        said = server.stderr.read()
        assert server.wait() == 130 and "error[unknown-name]" in said and "Traceback" not in said


def test_bad_usage_ends_serve_at_once(ludex):
    for words in (["--url", "nowhere"], ["--lang", "?"], ["--game", "chess"], ["--port", "99999"]):
        assert ludex("site", "serve", *words).status == 2


def test_a_port_in_use_is_named(ludex):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = ludex("site", "serve", "--port", taken.getsockname()[1])
    assert run.status == 2 and "--port" in run.err


def test_plain_mkdocs_serves_the_site_and_follows_edits(visit, stand_ins):
    name, path = stand_ins.popitem()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with running("mkdocs", "serve", "--dev-addr", address, cwd=shipped()) as server:
        assert any("Serving on" in line for line in server.stderr)
        page = visit(f"http://{address}/en/{name}/rules/")
        expect(page.locator("#one")).to_contain_text("First words.")
        path.write_text(path.read_text().replace("First", "Second"))
        expect(page.locator("#one")).to_contain_text("Second words.")
