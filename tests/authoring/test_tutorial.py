"""Follows docs/tutorial.md as its reader would: saves its files, makes its edits and runs its commands.

The lines under a command must be in its output, where `…` stands for the rest of a line.
"""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
GAME = Path("scopa/scopa.rules")


def blocks():
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    return re.findall(
        r"([^\n]*)\n\n```(\w+)\n(.*?)```(?=\n)", page.replace("```\n\n```", "```\n\n\n```"), re.DOTALL
    )


def edit(block):
    """A declaration or a value takes the place of the one with its name, or else goes at the end."""
    source = GAME.read_text(encoding="utf-8")
    for part in block.rstrip("\n").split("\n\n"):
        start = re.match(r" *\S+ \S+", part)[0]
        rest = r".*" if part.startswith(" ") else r".*(\n  .*)*"
        source, found = re.subn(rf"(?m)^{re.escape(start)} {rest}", lambda _, part=part: part, source)
        source += "" if found else f"\n{part}\n"
    GAME.write_text(source, encoding="utf-8")


def check(command, expected, run):
    output = run.out + run.err
    assert run.status == bool(re.search(r"^error\[|^✗", expected, re.MULTILINE)), (command, output)
    assert re.search(re.escape(expected).replace("…", ".*"), output), (command, output)


def test_the_tutorial_works_and_ends_with_the_finished_game(ludex, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for before, kind, block in blocks():
        if saved := re.search(r"Save this (?:one )?as `(.+?)`", before):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif kind == "rules":
            edit(block)
        else:
            for command, expected in re.findall(r"^\$ ludex (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                check(command, expected, ludex(*shlex.split(command)))
                commands += 1
    assert commands == (DOCS / "tutorial.md").read_text(encoding="utf-8").count("$ ludex")
    assert GAME.read_text(encoding="utf-8") == (DOCS / "tutorial" / GAME).read_text(encoding="utf-8")
    assert "settebello" in Path("public/en/scopa/rules/index.html").read_text(encoding="utf-8")
