"""Each `messages/NAME.rules` prints `NAME.txt`. To add a case, add a file and run with UPDATE_MESSAGES=1."""

import os
from pathlib import Path

import pytest

from kb import RulesError
from kb.model.loading import load

FOLDER = Path(__file__).parent / "messages"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.rules")), ids=lambda path: path.stem)
def test_one_run_prints_every_fault(path, monkeypatch):
    monkeypatch.chdir(FOLDER)
    with pytest.raises(RulesError) as caught:
        load(path.name)
    printed, expected = f"{caught.value}\n", path.with_suffix(".txt")
    if os.environ.get("UPDATE_MESSAGES"):
        expected.write_text(printed, encoding="utf-8")
    assert printed == expected.read_text(encoding="utf-8")
    assert "__ANON" not in printed
