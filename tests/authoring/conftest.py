"""Imports a book, and gives the game as a reader would see it."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass
class Book:
    path: Path
    notices: str
    rules: dict

    @property
    def source(self):
        return self.path.read_text(encoding="utf-8")

    @property
    def titles(self):
        return [rule["title"] for rule in self.rules.values()]

    @property
    def texts(self):
        return [rule["text"] for rule in self.rules.values()]

    @property
    def faq(self):
        return {entry["question"]: entry["answer"] for rule in self.rules.values() for entry in rule["faq"]}


@pytest.fixture
def imported(ludex, write, tmp_path):
    """Takes Markdown, or a path. The game always compiles, or `show` would fail."""

    def run(book, *more, lang="en", into="games"):
        source = book if isinstance(book, Path) else write("book/rules.md", book)
        done = ludex("import", source, "--game", "mine", "--lang", lang, "-o", tmp_path / into, *more)
        assert done.status == 0, done.err
        shown = ludex("show", tmp_path / into / "mine", "--json")
        assert shown.status == 0, shown.err
        rules = {rule["id"]: rule for rule in json.loads(shown.out)["rules"]}
        return Book(tmp_path / into / "mine" / "mine.rules", done.err, rules)

    return run
