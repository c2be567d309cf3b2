"""Whatever an author writes, the HTML holds only Markdown's own tags and safe links."""

import random
from html import escape
from html.parser import HTMLParser

from kb.prose.markup import html, inline_text, text
from kb.prose.passages import Amount, Passage, Row, Table

TAGS = {"p", "em", "strong", "s", "code", "pre", "ul", "ol", "li", "a", "blockquote", "hr", "br"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "figure"}
TABLE = Table((Row(1, 1, "1", Amount("10")),), ("", ""), False, None, None)


def draw(piece, block):
    return f'<figure class="{block}">{escape(inline_text(piece))}</figure>'


def test_a_table_is_a_block_only_when_it_stands_alone():
    passage = Passage("en", ("See ", TABLE, ":\n", TABLE, "\nand **", Amount("*3*"), "**."))
    assert text(passage) == "See 1: 10:\n\n- 1: 10\n\nand *3*."
    assert html(passage, draw).replace("\n", "") == (
        '<p>See <figure class="False">1: 10</figure>:</p><figure class="True">1: 10</figure>'
        '<p>and <strong><figure class="False">*3*</figure></strong>.</p>'
    )


def test_no_mixture_of_markup_gets_through():
    class Strict(HTMLParser):
        def handle_starttag(self, tag, attributes):
            seen.add(tag)
            assert tag in TAGS
            for name, value in attributes:
                assert name in {"href", "title", "class", "start", "style"}
                assert name != "href" or not value.lower().startswith(("javascript:", "data:text"))
                assert "<figure" not in value

    parts = [
        "<script>",
        "<img src=x onerror=y>",
        "[a](",
        "![a](",
        "javascript:x",
        "http://x/",
        ")",
        ' "',
        '"',
    ]
    parts += ["`", "```", "\n", "\n\n", "# ", "- ", "> ", "|a|\n|-|\n", "*", "<", ">", "\ue0000\ue001"]
    parts += ["&#xe000;99&#xe001;", Amount('"><script>'), TABLE]
    chance, seen = random.Random(3), set()
    for _ in range(1500):
        Strict().feed(html(Passage("en", tuple(chance.choices(parts, k=8))), draw))
    assert {"a", "code", "figure", "li"} <= seen


def test_struck_out_words_stay_struck_out():
    assert text(Passage("en", ("Draw ~~three~~ *two*.",))) == "Draw ~~three~~ two."
