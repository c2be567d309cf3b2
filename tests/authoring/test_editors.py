"""Shell completion, and the TextMate grammar."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

GRAMMAR = Path(__file__).parents[2] / "grammar"
TEXTMATE = json.loads((GRAMMAR / "ludex.tmLanguage.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("show lo", ["lorenzo"]),
        ("show lorenzo tower-fe", ["tower-fee"]),
        ("show --game lorenzo tower-fe", ["tower-fee"]),
        ("ask --game=ba", ["basari"]),
        ("ask --game = ba", ["basari"]),
        ("ask --game basari --with shared-m", ["shared-majorities"]),
        ("setup basari --players ", ["3", "4", "5"]),
        ("setup basari --lang t", ["tr"]),
        ("check basari raise", ["raise_bid"]),
        ("check basari --json raise_bid held=3 of", ["offer="]),
        ("score basari --tally round", ["round_score"]),
        ("compile basari --to ", ["python", "js"]),
        ("site b", ["build"]),
        ("translate basari --st", ["--stamp"]),
        ("import ", []),
        ("score basari ", []),
        ("show nothing-like-it ", []),
    ],
)
def test_what_comes_next(ludex, line, expected):
    run = ludex("completion", "--next", stdin="".join(f"{word}\n" for word in line.split(" ")))
    assert (run.status, run.out.split(), run.err) == (0, expected, "")


def test_a_name_that_a_shell_would_obey_is_not_offered(ludex, write, tmp_path):
    for name in ("x$(y)", "xyz"):
        write(f"{name}/{name}.rules", 'game xyz "X"')
    assert ludex("completion", "--next", stdin=f"show\n--rulesets\n{tmp_path}\nx\n").out == "xyz\n"


DRIVERS = {
    "bash": "source ./script; COMP_WORDS=(ludex {}); "
    'COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _ludex; echo "$COMPREPLY"',
    "fish": 'source ./script; complete -C "ludex {}"',
}


@pytest.mark.parametrize("shell", [shell for shell in DRIVERS if shutil.which(shell)])
def test_a_real_shell_completes(ludex, write, tmp_path, shell):
    write("script", ludex("completion", shell).out)
    write("bin/ludex", f'#!/bin/sh\nexec "{sys.executable}" -m kb "$@"\n').chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    for typed, expected in (("tra", "translate"), ("show lor", "lorenzo")):
        command = [shell, "-c", DRIVERS[shell].format(typed)]
        assert subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split() == [
            expected
        ]


def patterns(rule):
    if "include" in rule:
        yield from patterns(TEXTMATE["repository"][rule["include"][1:]])
    elif "match" in rule or "begin" in rule:
        yield rule
    else:
        yield from (inner for part in rule["patterns"] for inner in patterns(part))


def scope(line, word):
    """The scope that the top-level patterns give a word: the earliest match wins, and then the first."""
    at, place = 0, line.index(word)
    while True:
        tried = ((re.compile(r.get("match") or r["begin"]).search(line, at), r) for r in patterns(TEXTMATE))
        found, rule = min((pair for pair in tried if pair[0]), key=lambda pair: pair[0].start())
        at = re.compile(rule["end"]).search(line, found.end()).end() if "end" in rule else found.end()
        if at > place:
            groups = [c["name"] for n, c in rule.get("captures", {}).items() if found.start(int(n)) == place]
            return (groups[0] if groups else rule["name"] if found.start() <= place else "").split(".")[0]


@pytest.mark.parametrize(
    ("line", "word", "expected"),
    [
        ('rule bid-raise "Raise" after open-bid', "bid-raise", "entity"),
        ('rule bid-raise "Raise" after open-bid', "open-bid", "entity"),
        ("  > see [this](#bid-raise) # if", "# if", "meta"),
        ('  ask "number #1" # why', "#1", "string"),
        ('  ask "number #1" # why', "# why", "comment"),
        ("  value: 0..9", "value", "variable"),
        ("  value size = 9", "value", "storage"),
        ("    add 3 when player.open", "when", "keyword"),
    ],
)
def test_the_grammar_colours(line, word, expected):
    assert scope(line, word) == expected


def test_the_grammar_knows_every_keyword():
    keywords = re.findall(r"\.2: /([a-z]+)", (GRAMMAR / "ludex.lark").read_text(encoding="utf-8"))
    known = re.findall(r"(?<!\\)[a-z]+", " ".join(rule.get("match", "") for rule in patterns(TEXTMATE)))
    assert len(keywords) > 40 and set(keywords) <= set(known)
