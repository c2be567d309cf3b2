"""Past a stated limit comes a refusal, from a process that has little memory and time to give."""

import resource
import subprocess
import sys

import pytest


def chain(first, step, length):
    return "\n".join([f"  value {first}", *(f"  value {step.format(n=n + 1, m=n)}" for n in range(length))])


HOSTILE = {
    "file": "#\n" * 16_100_000,
    "line": "  > " + "a" * 100_001,
    "brackets": "  value x = " + "(" * 5000 + "1" + ")" * 5000,
    "operators": "  value x = " + "1 + " * 20_000 + "1",
    "signs": "  value x = " + "not " * 20_000 + "yes",
    "digits": "  value x = " + "9" * 50_000,
    "squares": chain("v0 = 10", "v{n} = v{m} * v{m}", 60),
    "doubling lists": chain("v0 = [1, 1]", "v{n} = [v{m}, v{m}]", 60),
    "doubling calls": chain("f0(x: 0..9) = x", "f{n}(x: 0..9) = min(f{m}(x), f{m}(x))", 60),
    "range": "  value x = sum(n for n in 1..999999999)",
    "nested loops": "  value x = sum(a for a in 1..999 for b in 1..999 for c in 1..999)",
    "bounds": "  value f(x: 0..9999999999) = x",
    "list length": "  value f(x: 0..9[0..99999]) = 1",
    "nested lists": "  value f(x: 0..9[0..999][0..999][0..999]) = 1",
    "indentation": "\n".join(" " * (2 + n) + "in x" for n in range(3000)),
    "players": "players 1..99999999",
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_file_is_refused(write, kind):
    path = write("g/g.rules", f'game g "G"\nrule r "R"\n{HOSTILE[kind]}\n'.encode())
    command = [sys.executable, "-m", "kb", "show", path]
    run = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    assert run.returncode == 2
    assert "g.rules" in run.stderr
    assert "Traceback" not in run.stderr
    assert len(run.stderr) < 100_000


def test_a_long_chain_of_values_is_no_fault(game):
    assert game('rule r "R"\n' + chain("v0 = 0", "v{n} = v{m} + 1", 2000)).value("v2000").value == 2000


def test_deep_markdown_loses_no_words(game):
    lines = "".join(f"  > {'  ' * depth}- item{depth}\n" for depth in range(25))
    words = game(f'rule r "R"\n{lines}  >\n  > {"> " * 3000}last\n').rule("r").text
    assert "item24" in words
    assert "last" in words
