"""Runs the commands of docs/authoring.md, in order, on the test book."""

import re
import shlex
import shutil
from pathlib import Path

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "authoring.md").read_text(encoding="utf-8")


def test_every_command_works_and_the_translation_is_as_shown(ludex, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "data" / "harbour", tmp_path / "work"))
    for command in re.findall(r"(?m)^\$ ludex (.*)", PAGE):
        run = ludex(*shlex.split(command))
        assert run.status == 0, (command, run.out, run.err)
    shown = re.search(r"```rules\n(.*?)```", PAGE, re.DOTALL)[1]
    assert shown in Path("games/market/market.de.rules").read_text(encoding="utf-8")
