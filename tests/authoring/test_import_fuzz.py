"""Seeded fuzzing of the importer: a book is refused clearly, or it compiles and loses no words.

`LUDEX_FUZZ=20000 pytest tests/authoring/test_import_fuzz.py` runs longer.
"""

import os
import random
import re
from itertools import count
from pathlib import Path

import pytest

from kb.authoring.importer.book import import_book
from kb.base.errors import InputError
from kb.model.assemble import assemble
from kb.model.loading import read_files
from kb.prose.markup import text
from kb.prose.renderer import Renderer

RUNS = int(os.environ.get("LUDEX_FUZZ", "300"))
SAMPLE = (Path(__file__).parent / "data" / "harbour" / "rules.md").read_text(encoding="utf-8")

# Each @ becomes a word that occurs once in the book, and must be shown to a reader.
STARTS = [
    *[
        "",
        "",
        "",
        "",
        "# ",
        "## ",
        "### ",
        "##### ",
        "- ",
        "  - ",
        "* ",
        "1. ",
        "2) ",
        "  1. ",
        "     7. ",
        "> ",
        "    ",
    ],
    *[
        "1.2 ",
        "1.2.3 ",
        "1.2.3a ",
        "§ 4 ",
        "Rule 5. ",
        "**2.1** ",
        "**@.** ",
        "**@**: ",
        "*@* ",
        "a) ",
        ": ",
        "\t",
    ],
    *[
        "Q: ",
        "A: ",
        "**Q:** ",
        "**@?** ",
        "Example: ",
        "<li>",
        "<td>",
        "<tr>",
        "<h2>",
        "<summary>",
        "<p>",
        "| ",
    ],
]
LINES = [
    *[
        "",
        "",
        "",
        "",
        "",
        "",
        "## FAQ",
        "## Glossary",
        "## Setup",
        "#",
        "---",
        "===",
        "```",
        "~~~",
        "!!! note",
        "**@**",
    ],
    *[
        "| @ | @ |\n|---|---|\n| @ | @ | @ |",
        "<table>",
        "</table>",
        "<ul>",
        "</ul>",
        "<ol start=3>",
        "<div>",
        "</div>",
    ],
    *[
        "<details>",
        "<blockquote>",
        "<pre>@</pre>",
        "[^n]: @ @",
        "<!-- aside -->",
        "<td colspan=2 rowspan=2>",
        "@ " * 70,
    ],
]
PIECES = [
    *[
        "@",
        "@",
        "@",
        "@",
        "@ @ @ @ @",
        "@.",
        "@?",
        "@:",
        "**@**",
        "*@*",
        "~~@~~",
        "`@`",
        "{@}",
        "[@]",
        "[@][x]",
        "[^n]",
    ],
    *[
        "[@](#setup)",
        "[**@** `{`](#faq)",
        "[@](http://a.b/{c})",
        "![@](no.png)",
        "![@](yes.png)",
        "<@>",
        "<b>",
        "</b>",
    ],
    *[
        "<br>",
        "<i>",
        "<code>",
        "<a href='#x'>",
        "<a name=x>",
        "see 1.2.3",
        "**",
        "*",
        "_",
        "`",
        "``",
        "{",
        "}",
        "[",
        "]",
    ],
    *[
        "\\",
        "|",
        '"',
        "“",
        "!",
        "#",
        "&amp;",
        "&#10;",
        "&#27;",
        "~",
        "<",
        "  ",
        "\xa0",
        "ı",
        "規",
        "\ue000",
        "\x1b",
    ],
]


def made_up(chance):
    def line():
        if chance.random() < 0.4:
            return chance.choice(LINES)
        pieces = chance.choices(PIECES, k=chance.randint(1, 6))
        return chance.choice(STARTS) + "".join(piece + chance.choice(["", " ", " "]) for piece in pieces)

    numbers = count()
    book = "\n".join(["", "Start.", *(line() for _ in range(chance.randint(1, 40)))])
    return re.sub("@", lambda _: f"Zq{next(numbers)}x", book)


def damaged(chance):
    book = SAMPLE
    for _ in range(chance.randint(1, 12)):
        at, other = chance.randrange(len(book)), chance.randrange(len(book))
        new = chance.choice(["", book[other : other + 30], chance.choice(PIECES + STARTS + LINES), "\n"])
        book = book[:at] + new + book[at + chance.randint(0, 20) :]
    return book


def shown(tmp_path, book):
    """All that a reader of the imported game sees. It must compile without so much as a warning."""
    (tmp_path / "book.md").write_text(book, encoding="utf-8")
    (tmp_path / "yes.png").write_bytes(b"image")
    path = import_book(str(tmp_path / "book.md"), str(tmp_path), game="mine", lang="en", force=True).path
    problems = []
    game = assemble(read_files(path, [], problems), problems)
    assert not problems
    pages = Renderer(game, "en")
    found = [pages.title, game.sources["book"].plain("en")]
    for section in map(pages.section, game.sections):
        found += [section.title, text(section.words) if section.words else ""]
        for rule in section.rules:
            found += [rule.title, text(*rule.words), *(text(f.question, f.answer) for f in rule.faqs)]
    return "\n".join(found)


@pytest.mark.parametrize("batch", range(2))
def test_no_word_of_a_made_up_book_is_lost(tmp_path, batch):
    for seed in range(batch, RUNS, 2):
        book = made_up(random.Random(seed))
        seen = shown(tmp_path, book)
        lost = [word for word in re.findall(r"Zq\d+x", book) if word not in seen]
        assert not lost, (seed, book)
        assert "\x1b" not in seen


def test_a_damaged_book_compiles_or_is_refused(tmp_path):
    refused = 0
    for seed in range(RUNS // 4):
        try:
            assert shown(tmp_path, damaged(random.Random(seed)))
        except InputError:
            refused += 1
    assert refused < RUNS // 40
