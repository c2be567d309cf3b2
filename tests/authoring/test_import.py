"""What `ludex import` makes of a book's headings, rules, questions and words."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kb
from kb.authoring.importer.book import import_book

HARBOUR = Path(__file__).parent / "data" / "harbour" / "rules.md"


def sentence(topic, words=20):
    return f"{topic.capitalize()} {' '.join(['and so on'] * (words // 3))}."


def test_a_whole_book_verifies_is_asked_and_is_published(imported, ludex, tmp_path):
    book = imported(HARBOUR)
    game = book.path.parent
    assert ludex("verify", game, "--strict").status == 0
    assert kb.load(game).ask("what happens when the wind die shows a blank?").results[0].rule == "calm"
    assert "Only at a pier." in kb.load(game).ask("can two ships share a space?").results[0].text
    assert "Put a lantern on each pier." in ludex("setup", game, "--players", "5").out
    assert ludex("site", "build", "--game", game, "-o", tmp_path / "site").status == 0
    page = (tmp_path / "site/en/mine/rules/index.html").read_text(encoding="utf-8")
    assert 'alt="The board"' in page and "<table" in page and "&lt;ship&gt;" in page and "hello" not in page


def test_no_word_of_it_is_lost(imported, ludex):
    shown = ludex("show", imported(HARBOUR).path.parent).out
    source = HARBOUR.read_text(encoding="utf-8").split("---\n", 2)[2]
    visible = re.sub(r"<!--.*?-->|<script.*|</?(?!ship)\w+[^>]*>|\]\([^ ]*|\*\*Q:|A:", " ", source)
    assert set(re.findall(r"\w+", visible)) <= set(re.findall(r"\w+", shown))


def test_it_says_what_was_not_carried_over_and_where(imported):
    notices = [line.removeprefix(str(HARBOUR)) for line in imported(HARBOUR).notices.splitlines()[:4]]
    assert notices == [
        ":1: Front matter kept only as comments: edition.",
        ":23: Kept only as a comment, which readers do not see: Ask the printer about the box size.",
        ":83: The HTML element <script> was left out.",
        ":87: The link to errata.pdf leads to nothing in the book. Its words were kept.",
    ]


def test_headings_become_sections_and_rules(imported):
    book = imported(
        "# G\n\nHello.\n\n## War\n### Attack\nRoll.\n### Siege\n##### Walls\nWait.\n### Peace\nTalk."
    )
    sections = re.findall(r"^section \S+ (.*)", book.source, re.MULTILINE)
    assert sections == ['"War"', '"War › Siege"', '"War › Peace"']
    assert list(book.rules) == ["introduction", "attack", "walls", "peace"]
    assert book.titles == ["Introduction", "Attack", "Walls", "Peace"]


@pytest.mark.parametrize(
    ("lang", "heading"),
    [("en", "2. Set-up"), ("es", "Preparación"), ("pt", "PREPARAÇÃO"), ("tr", "HAZIRLIK")],
)
def test_the_setup_is_known_in_each_language(imported, ludex, lang, heading):
    book = imported(f"# G\n## {heading}\n### A\n#### B\nOne.\n### C\nTwo.\n## D\nThree.", lang=lang)
    shown = ludex("setup", book.path.parent).out
    assert "A › B" in shown and "Two." in shown and "Three." not in shown


@pytest.mark.parametrize(
    "rules",
    [
        "1.1 Roll first.\n\n1.2 Then move.",
        "1.1 Roll first.\n1.2 Then move.",
        "**1.1** Roll first.  \n**1.2** Then move.",
        "**1.1**\nRoll first.\n\n**1.2**\nThen move.",
        "- 1.1. Roll first.\n- 1.2. Then move.",
        "1.1) Roll first.\n\n    1.2 Then move.",
        "<p>1.1 Roll first.<p>1.2 Then move.",
    ],
)
def test_each_numbered_rule_is_a_rule(imported, rules):
    book = imported(f"# G\n\n## Play\n\n{rules}\n")
    assert book.titles == ["1.1 Roll first", "1.2 Then move"]
    assert book.texts == ["Roll first.", "Then move."]


def test_numbers_alone_give_a_book_its_sections(imported):
    book = imported("1. Sailing\n\n1.1 Wind\n\n1.1.1 Roll first.\n\n2. Cargo\n2.1 Load up.")
    assert 'section sailing "1 Sailing"' in book.source and 'section cargo "2 Cargo"' in book.source
    assert book.titles == ["1.1 Wind › 1.1.1", "2.1 Load up"]


def test_a_heading_is_numbered_by_a_bare_number_only_among_others(imported):
    book = imported("# G\n## 1 Modes\n### 2 Players\nA.\n### 3 Players\nB.\n## 2 Moves\nC.")
    assert list(book.rules) == ["2-players", "3-players", "moves"]


def test_an_amount_or_a_wrapped_citation_starts_no_rule(imported):
    book = imported(
        "# G\n## Cost\n1.5 times the price is paid, as in\n2.1 Prices. **Players** may not haggle."
    )
    assert book.texts == ["1.5 times the price is paid, as in 2.1 Prices. Players may not haggle."]


def test_run_in_headings_are_rules_and_examples_stay_with_theirs(imported):
    book = imported(
        f"# G\n## Play\n### Doors\n**Open.** {sentence('go')}\n\n**Example:** Ada goes.\n\n"
        f"**Shut** – {sentence('stop')}"
    )
    assert book.titles == ["Doors › Open", "Doors › Shut"]
    assert book.texts[0].endswith("Example: Ada goes.")


def test_a_long_nested_list_is_parted_and_a_short_one_is_not(imported):
    steps = "".join(f"   {n}. {sentence(f'step{n}', 40)}\n" for n in range(1, 5))
    book = imported(
        f"# G\n## Play\n1. Moving\n{steps}2. {sentence('resting')}\n## Box\n1. Dice\n  1. Red\n2. Cards"
    )
    assert [title.split(" and")[0] for title in book.titles] == [
        *(f"1 Moving › 1.{n}" for n in range(1, 5)),
        "2 Resting",
        "Box",
    ]
    assert book.texts[-1] == "1. Dice\n   1. Red\n2. Cards"


def test_a_book_with_no_headings_is_parted_at_its_paragraphs(imported):
    book = imported("\n\n".join(sentence(topic) for topic in ("dealing", "bidding", "scoring")))
    assert book.texts == [sentence(topic) for topic in ("dealing", "bidding", "scoring")]


@pytest.mark.parametrize(
    "entries",
    [
        "**Pier**: A space.\n\n**Reef**: Rocks.",
        "- Pier: A space.\n- Reef – Rocks.",
        "Pier\n: A space.\n\nReef\n: Rocks.",
        "<dl><dt>Pier<dd>A space.<dt>Reef<dd>Rocks.</dl>",
        "### Pier\nA space.\n### Reef\nRocks.",
    ],
)
def test_each_entry_of_a_glossary_can_be_asked_for(imported, entries):
    book = imported(f"# G\n## Glossary\n{entries}")
    assert dict(zip(book.titles, book.texts, strict=True)) == {"Pier": "A space.", "Reef": "Rocks."}


def test_a_long_glossary_table_is_parted_by_row(imported):
    rows = "".join(f"| Term{n} | {sentence('it')} |\n" for n in range(8))
    assert imported(f"# G\n## Glossary\n| Word | Meaning |\n|-|-|\n{rows}").titles == [
        f"Term{n}" for n in range(8)
    ]


@pytest.mark.parametrize(
    "faq",
    [
        "### May I pass?\nNo.\n### Who starts?\nAda.",
        "**Q: May I pass?**\nA: No.\n\n**Q: Who starts?**\n\n**A:** Ada.",
        "Q: May I pass?\nA: No.\nQ: Who starts?\nA: Ada.",
        "**Q.** May I pass? **A.** No.\n\n**Q.** Who starts? **A.** Ada.",
        "**May I pass?** No.\n\n**Who starts?** — Ada.",
        "*May I pass?*\n\nNo.\n\n*Who starts?*\n\nAda.",
        "May I pass?\nNo.\n\nWho starts?\n\nAda.",
        "1. **May I pass?** No.\n2. **Who starts?**\n   Ada.",
        "> **Q:** May I pass?\n>\n> **A:** No.\n\n> **Q:** Who starts?\n> **A:** Ada.",
        "**Turns**\n\n**May I pass?** No.\n\n**The start**\n\n**Who starts?** Ada.",
        "<details><summary>May I pass?</summary>No.</details>\n"
        "<details><summary>Who starts?</summary>Ada.</details>",
        "| Question | Answer |\n|-|-|\n| May I pass? | No. |\n| Who starts? | Ada. |",
    ],
)
def test_a_faq_becomes_faq_entries_each_in_a_rule_of_its_own(imported, faq):
    book = imported(f"# G\n\n## Frequently asked questions\n\n{faq}\n")
    assert book.faq == {"May I pass?": "No.", "Who starts?": "Ada."}
    assert [title.split(" › ")[-1] for title in book.titles] == ["May I pass?", "Who starts?"]


@pytest.mark.parametrize(
    ("lang", "faq"),
    [
        ("es", "## Preguntas frecuentes\n**P:** ¿X?\n**R:** Y."),
        ("pt", "## Dúvidas frequentes\nPergunta: ¿X?\nResposta: Y."),
        ("tr", "## SIKÇA SORULAN SORULAR\nS: ¿X?\nC: Y."),
    ],
)
def test_a_faq_in_each_language(imported, lang, faq):
    assert imported(f"# G\n{faq}", lang=lang).faq == {"¿X?": "Y."}


def test_outside_a_faq_only_a_marked_question_is_an_entry(imported):
    book = imported("# G\n## Who starts?\nThe youngest.\n\nQ: And twins?\nA: Roll.\n\nThen go left.")
    assert book.faq == {"And twins?": "Roll."}
    assert (book.titles, book.texts) == (["Who starts?"], ["The youngest.\n\nThen go left."])


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Pay {2} or [3], [a][b] and }{.", "Pay {2} or [3], [a][b] and }{."),
        ("Name it <your name>, if a < b > c.", "Name it <your name>, if a < b > c."),
        ("<center><b>Big</b> &amp; <i>small</i><br>words</center>", "Big & small\nwords"),
        ('<div class="a\n\nStill here.', '<div class="a\n\nStill here.'),
        ("<ol start=3><li>Three<ul><li>Dot</ul><li>Four</ol>", "3. Three\n   - Dot\n4. Four"),
        ("1. One\n\n<!-- -->\n\n1. One again", "1. One\n\n1. One again"),
        ("Either:\na) this\nb) that", "Either:\na) this\nb) that"),
        ("```\n{a} [b] ` # c\n```", "{a} [b] ` # c"),
        ("[Attack]: three", "[Attack]: three"),
        ("> [!WARNING]\n> Hot.", "Warning: Hot."),
        ('!!! note "Careful"\n    Hot.', "Careful\n\nHot."),
        ("<b>Hot.</b>Cold", "Hot.Cold"),
        ("[run](javascript:alert(1)) <a href='javascript:x'>me</a>", "[run](javascript:alert(1)) me"),
        ("| a | b |\n|-|-|\n| `x\\|y` | z<br>w | more |", "a | b | \nx|y | z w | more"),
    ],
)
def test_words_read_as_they_did(imported, markdown, text):
    assert imported(f"# G\n\n## R\n\n{markdown}\n").texts == [text]


@settings(max_examples=150)
@given(
    st.lists(
        st.text('ab1 \\`*_{}[]()<>#+-.!|~&;:="“@', min_size=1, max_size=8).filter(str.strip),
        min_size=1,
        max_size=3,
    )
)
def test_any_text_stays_text(tmp_path_factory, lines):
    folder = tmp_path_factory.mktemp("text")
    escaped = ["".join(f"&#{ord(c)};" for c in line) for line in ("Start", *lines)]
    (folder / "b.md").write_text("# G\n## R\n" + "\n".join(escaped), encoding="utf-8")
    path = import_book(str(folder / "b.md"), str(folder), game="g", lang="en").path
    assert kb.load(path).rule("r").text.split() == " ".join(["Start", *lines]).split()


@pytest.mark.parametrize(
    "front",
    ["---\ntitle: Dune: Sands\nplayers: 2-4\n---", "+++\ntitle = 'Dune: Sands'\nplayers = '2 to 4'\n+++"],
)
def test_front_matter_gives_the_title_and_the_players(imported, front):
    book = imported(f"{front}\n## R\nWords.")
    assert book.source.startswith('game mine "Dune: Sands"\nlanguage en\nplayers 2..4\n')
    assert book.texts == ["Words."]


@pytest.mark.parametrize(
    "start", ["# Dune\n# R", "---\ntitle: Dune\n---\n# The rules\n## R", "Dune\n====\nR\n---"]
)
def test_the_title_is_found(imported, start):
    book = imported(f"{start}\nWords.")
    assert book.source.startswith('game mine "Dune"') and book.titles == ["R"]


def test_text_between_two_rules_is_not_front_matter(imported):
    assert imported("---\nA story.\n\n---\n\nMore.").texts == ["A story.\n\nMore."]
