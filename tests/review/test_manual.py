"""Follows docs/house-rules.md as its reader would. In output, `…` stands for anything."""

import re
import shlex
from pathlib import Path

from kb.base.library import Library, variant_files

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")


def test_the_steps_work(ludex, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, commands = "", 0
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        if kind == "rules":
            Path("seven.rules").write_text(text := text + block, encoding="utf-8")
        for command, expected in re.findall(r"^\$ ludex (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            out = ludex(*shlex.split(command)).out
            assert re.search(re.escape(expected).replace("…", ".*"), out, re.DOTALL), (command, out)
            commands += 1
    assert commands == PAGE.count("$ ludex")


def test_every_shipped_house_rule_is_listed():
    shipped = [name for folder in Library().folders.values() for name in variant_files(folder)]
    section = PAGE.split("## House rules that come with Ludex")[1].split("\n## ")[0]
    assert sorted(re.findall(r"\| `([\w-]+)` \|", section)) == sorted(shipped)
