"""The prompt, on a real pseudo-terminal and from a pipe."""

import json
import os
import re
import select
import subprocess
import sys
import time

import pytest

from kb.search.conversation import Conversation
from kb.search.desk import Desk, Request

pty = pytest.importorskip("pty")
UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


class Terminal:
    def __init__(self, words):
        self._screen, inside = pty.openpty()
        command = [sys.executable, "-m", "kb", "ask", *words]
        settings = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=settings)
        os.close(inside)

    def type(self, keys, expected):
        """Waits until the screen shows what the pattern expects."""
        os.write(self._screen, keys.encode())
        shown, text, deadline = b"", "", time.monotonic() + 60
        while not re.search(expected, text, re.DOTALL):
            assert time.monotonic() < deadline, text
            if select.select([self._screen], [], [], 1)[0]:
                shown += os.read(self._screen, 65536)
                text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown.decode(errors="ignore"))

    def leave(self, keys):
        os.write(self._screen, keys.encode())
        return self.process.wait(60)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)


@pytest.fixture
def terminal(harbour, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    opened = []

    def start(*words):
        opened.append(Terminal([*words, "--rulesets", harbour.parent.parent]))
        return opened[-1]

    yield start
    for one in opened:
        one.close()


def test_it_completes_remembers_and_has_history_from_one_run_to_the_next(terminal):
    screen = terminal("--game", "harbour")
    screen.type("", "Ask a question.*harbour>")
    screen.type("/pla" + TAB, "yers")
    screen.type(" 4\r", r"harbour · 4 players>")
    screen.type("/with d" + TAB, "ear")
    screen.type("\r", r"\+dear>")
    screen.type("/players 9\r", r"not 9.*4 players · \+dear>")
    screen.type("starting coins\r", r"11 coins.*dear>")
    screen.type("the dock" + TAB, "ing fee")
    screen.type("\r", r"House rule.*7 coins.*dear>")
    screen.type("/lang tr\r", r"harbour · tr · 4 oyuncu · \+dear>")
    screen.type("half a question" + CTRL_C, r"half a question.*\n.*dear>")
    screen.type("yanaşma ücreti\r", r"7 para.*dear>")
    assert screen.leave(CTRL_D) == 0
    screen = terminal()
    screen.type("", r"harbour · tr · 4 oyuncu · \+dear>")
    screen.type(UP, "ücreti")
    screen.type("\r", r"7 para.*dear>")
    assert screen.leave("/quit\r") == 0


def test_it_works_with_nowhere_to_keep_its_history(terminal, write, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(write("a-file", "")))
    screen = terminal("--game", "harbour")
    screen.type("", "harbour>")
    screen.type("docking fee\r", "3 coins.*harbour>")
    assert screen.leave(CTRL_C) == 0


def test_from_a_pipe_it_keeps_what_questions_name(ludex):
    lines = [
        "in Domus Domini, starting money with 4 players",
        "starting money",
        "lorenzo: who wins a tie",
        "/why",
    ]
    named, kept, moved, why = map(json.loads, ludex("ask", "--json", stdin="\n".join(lines)).out.splitlines())
    assert kept["results"][0]["text"] == named["results"][0]["text"]
    assert (kept["games"], moved["games"]) == (["domus-domini"], ["lorenzo"])
    assert "tie" in why["results"][0]["why"]["matched"]


def test_the_game_of_the_last_answer_settles_a_draw_but_no_more():
    talk = Conversation(Desk(), Request())
    games = [talk.ask(q).as_json()["games"] for q in ("occupied tower fee", "who wins a tie?", "guard dog")]
    assert games == [["lorenzo"], ["lorenzo"], ["domus-domini"]]


@pytest.mark.usefixtures("alone", "harbour")
def test_a_bad_command_is_named_and_the_prompt_goes_on(ludex):
    run = ludex("ask", stdin="/gaem x\n/game nothing\n/players many\n/with x\n/why\n/help\ndocking fee\n")
    assert (run.status, len(run.err.splitlines())) == (2, 5)
    assert "/players [N]" in run.out
    assert "3 coins" in run.out


@pytest.mark.usefixtures("alone", "harbour")
@pytest.mark.parametrize(
    "stored",
    [
        "{torn",
        "[]",
        '{"game": "harbour", "lang": null, "players": 4, "variants": ["dear"], "at": 0}',
        '{"game": "gone", "lang": null, "players": 4, "variants": [], "at": 1e99}',
        '{"game": 5, "lang": 5, "players": "x", "variants": [5], "at": 1e99}',
    ],
)
def test_settings_that_are_old_or_unusable_are_dropped(write, monkeypatch, tmp_path, stored):
    write("state/ludex/prompt.json", stored)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert Conversation(Desk(), Request(), resume=True).request == Request()
