"""Ids, links, images and folders; and that `ludex import` loses and overwrites nothing."""

import base64
import os

import pytest

BOOK = """
    # G
    ## War
    ### Attack
    Roll two dice, and add your strength to the higher one.
    ### Example
    Ada attacks.
    ## Trade
    1.1 Goods are sold at the market for their printed price.

    1.2 Nobody may sell on credit, or lend coins.
    ### Example
    Bruno sells.
    """


def ids_by_text(book):
    return {rule["text"]: name for name, rule in book.rules.items()}


def test_ids_do_not_depend_on_numbers_or_positions(imported):
    before = ids_by_text(imported(BOOK, into="a"))
    assert list(before.values())[:2] == ["attack", "war-example"]
    edited = BOOK.replace("## War", "## Peace\n    ### Example\n    New.\n    ## War")
    edited = edited.replace("1.2", "1.3").replace("1.1", "1.1 First comes this.\n\n    1.2")
    assert before.items() <= ids_by_text(imported(edited, into="b")).items()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("### Attack", "### Assault"),
        ("Goods are sold", "All wares are sold"),
        ("### Attack\n    Roll two", "### Assault\n    Roll three"),
        ("Bruno sells.", "Bruno sells.\n    ### Attack\n    Pirates."),
        ("Roll two dice, and add your strength to the higher one.", "Toss a coin."),
    ],
)
def test_importing_again_keeps_the_ids_of_edited_rules(imported, old, new):
    before = list(imported(BOOK).rules)
    assert list(imported(BOOK.replace(old, new), "--force").rules)[:5] == before


def test_rules_that_differ_only_in_figures_are_not_mistaken_for_each_other(imported):
    book = "# G\n## Deal\n### 3 players\n1. Deal 7.\n### 4 players\n1. Deal 5."
    imported(book)
    again = imported(book.replace("## Deal", "## Deal\n### 2 players\n1. Deal 9."), "--force")
    assert list(again.rules) == ["2-players", "3-players", "4-players"]


def test_every_heading_gets_an_id_of_its_own(imported):
    book = imported(
        "# G\n## 戦闘\nA.\n## 移動\nB.\n## Kırmızı taş\nC.\n## ?\nD.\n## X\nE.\n## X\nF.\n## Y {#why}\nG."
    )
    assert book.texts == [f"{letter}." for letter in "ABCDEFG"]
    assert {"kirmizi-tas", "x", "why"} <= book.rules.keys()


def test_links_lead_to_the_new_ids(imported):
    book = imported(
        """
        # G
        ## A
        [1](#2-ação--reação), [2](#example-1), [3](#old), [4](#none), see 3.1, and 3.1 coins.
        ## 2. Ação & reação
        ### Example
        One.
        ## B
        ### Example
        Two <a name="old"></a>.

        3.1 Three.
        """
    )
    assert (
        "[1](#acao-reacao), [2](#b-example), [3](#b-example), 4, see [3.1](#three), and 3.1 coins."
        in book.source
    )
    assert "rules.md:3: The link to #none" in book.notices


def test_a_folder_is_read_in_order_with_links_between_its_files(imported, write, tmp_path):
    write("book/README.md", "# Big Game\nWelcome. See [the end](10-end.md) and [ties](more/ties.md#level).")
    write("book/10-end.md", "It ends.")
    write("book/2-play.md", "---\ntitle: Playing\n---\n## Move\nGo.")
    write("book/more/ties.md", "# Ties\n## Level\nShare. ![Map](../map.png)")
    write("book/map.png", b"image")
    write("book/LICENSE.md", "Legal words.")
    book = imported(tmp_path / "book")
    assert book.source.startswith('game mine "Big Game"')
    assert book.titles == ["Introduction", "Move", "End", "Level"]
    assert "[the end](#end-rules) and [ties](#level)" in book.source
    assert (book.path.parent / "images/map.png").read_bytes() == b"image"
    assert "LICENSE.md:1: Not imported." in book.notices


def test_a_summary_gives_the_order(imported, write, tmp_path):
    write("book/SUMMARY.md", "- [Z](z.md)\n- [A](a.md)")
    write("book/a.md", "# A\nSecond.")
    write("book/z.md", "# Z\nFirst.")
    assert imported(tmp_path / "book").texts == ["First.", "Second."]


def test_images_are_copied_in_and_never_from_outside(imported, write, tmp_path):
    secret = write("secret.png", b"secret")
    write("book/a/x.png", b"one")
    write("book/b/x.png", b"two")
    write("book/notes.txt", b"no image")
    (tmp_path / "book/link.png").symlink_to(secret)
    embedded = "data:image/png;base64," + base64.b64encode(b"three").decode()
    sources = [
        "a/x.png",
        "b/x.png",
        embedded,
        "../secret.png",
        secret,
        "link.png",
        "notes.txt",
        "https://a.b/c.png",
    ]
    book = imported("# G\n" + " ".join(f"![w{n}]({source})" for n, source in enumerate(sources)))
    assert sorted(path.read_bytes() for path in book.path.parent.glob("images/*")) == [
        b"one",
        b"three",
        b"two",
    ]
    assert book.notices.count("is not an image in the book's folder") == 4
    assert book.texts == ["w0 w1 w2 w3 w4 w5 w6 w7 (https://a.b/c.png)"]


def test_a_link_to_a_file_elsewhere_is_not_followed(imported, write, tmp_path):
    write("book/a.md", "# A\nOurs.")
    (tmp_path / "book/b.md").symlink_to(write("private.md", "# B\nTheirs."))
    book = imported(tmp_path / "book")
    assert book.texts == ["Ours."] and "b.md:1: Not imported" in book.notices


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_book_as_windows_saves_it_reads_like_a_clean_one(imported, write, encoding):
    text = "---\ntitle: Taş\n---\n## Kırmızı\n1. Bir\n\xa0\xa0\xa01. İki\n"
    clean = imported(text.replace("\xa0", " "), into="a").source
    assert (
        imported(write("book/rules.md", text.replace("\n", "\r\n").encode(encoding)), into="b").source
        == clean
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.md", "# T\nKırmızı".encode("cp1254"), "line 2: this is not UTF-8"),
        ("b.md", b" \n<!-- only this -->", "has no words"),
        ("b.md", b">" * 5000 + b" deep", "nested deeper than the limit"),
        ("b.md", b"<ul><li>" * 5000, "nested deeper than the limit"),
        ("b.md", b"# T\n" + b"x" * 200_000, "longer than the limit"),
        ("b.pdf", b"%PDF", "is not Markdown"),
    ],
    ids=range(6),
)
def test_a_book_that_cannot_be_read_is_refused(ludex, write, tmp_path, name, content, message):
    run = ludex("import", write(name, content), "--game", "g", "--lang", "en", "-o", tmp_path / "out")
    assert (run.status, run.out) == (2, "") and message in run.err
    assert not (tmp_path / "out").exists()


def test_an_id_cannot_leave_the_folder(ludex, write, tmp_path):
    run = ludex("import", write("b.md", BOOK), "--game", "../up", "-o", tmp_path / "out")
    assert run.status == 2 and "cannot be an id" in run.err


def test_the_id_and_the_language_can_come_from_the_book(ludex, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert ludex("import", write("b.md", "---\nlang: pt_br\n---\n# Três Irmãos\nOi.")).status == 0
    assert "language pt-BR" in (tmp_path / "tres-irmaos/tres-irmaos.rules").read_text(encoding="utf-8")


@pytest.mark.parametrize("mine", ["games/g/g.rules", "games/g/images/x.png"])
def test_nothing_is_overwritten_unasked(ludex, write, tmp_path, mine):
    write("x.png", b"theirs")
    command = ["import", write("b.md", "# G\n![X](x.png)"), "--game", "g", "-o", tmp_path / "games"]
    path = write(mine, b"my work")
    run = ludex(*command)
    assert run.status == 2 and "--force" in run.err
    assert [file for file in (tmp_path / "games").rglob("*") if file.is_file()] == [path]
    assert path.read_bytes() == b"my work"
    assert ludex(*command, "--force").status == 0 and path.read_bytes() != b"my work"


def test_an_interrupted_write_leaves_the_old_file_whole(imported, monkeypatch):
    book = imported(BOOK)
    before = book.source

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        imported("# G\nOther words.", "--force")
    assert book.source == before and os.listdir(book.path.parent) == ["mine.rules"]
