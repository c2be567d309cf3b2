"""The command as a real process: terminals, pipes and signals."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import termios

LUDEX = [sys.executable, "-m", "kb"]


def on_terminal(*words, columns=50, **env):
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, columns))
    process = subprocess.Popen([*LUDEX, *words], stdout=device, env={**os.environ, "TERM": "xterm", **env})
    os.close(device)
    shown = b""
    try:
        while chunk := os.read(screen, 65536):
            shown += chunk
    except OSError:  # the other side has closed
        pass
    os.close(screen)
    process.wait()
    return shown.decode()


def test_a_terminal_gets_colour_and_lines_that_fit():
    for words in [("show", "lorenzo", "tower-fee"), ("score", "lorenzo"), ("check", "lorenzo")]:
        shown = on_terminal(*words)
        assert "\x1b[1m" in shown
        assert max(map(len, re.sub(r"\x1b\[[\d;]+m", "", shown).splitlines())) <= 50


def test_no_color_is_obeyed():
    assert "\x1b" not in on_terminal("show", "lorenzo", "tower-fee", NO_COLOR="1")


def test_a_terminal_that_is_not_utf8_gets_the_nearest_letters_and_exact_json():
    def run(*words):
        env = {**os.environ, "PYTHONIOENCODING": "ascii"}
        return subprocess.run(
            [*LUDEX, *words, "--lang", "tr"], env=env, capture_output=True, check=True
        ).stdout

    assert b"kirmizi" in run("show", "basari", "score-majority")
    assert "kırmızı" in json.loads(run("show", "basari", "score-majority", "--json"))["rules"][0]["text"]


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*LUDEX, "show", "lorenzo"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_ctrl_c_is_quiet():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen([*LUDEX, "eval"], **pipes, **restore) as process:
        process.stdin.write(b"{}\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
