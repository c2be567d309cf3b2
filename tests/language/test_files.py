"""Rules files as people save them, and as nobody should."""

import random
import re
import unicodedata

import pytest

import kb

TURKISH = 'game g "Ağaç"\nlanguage tr\nrule ışık "Işık"\n  > Kırmızı taş.\n'.replace("ışık", "isik")


def book(ludex, folder):
    run = ludex("show", folder, "--json")
    assert run.err == ""
    return run.out


def test_the_example_compiles_as_it_stands(example):
    game = kb.load(example, ["club-night"])
    assert game.variants == ("shared-majorities", "club-night")
    assert [row.value for row in game.score([{"gems": {"red": 2}}] * 2 + [{"bargains": 1}]).rows] == [7, 7, 3]


FORMS = {
    "BOM and CRLF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "tabs": lambda text: re.sub(r"(?m)^( {2})+", lambda m: "\t" * (len(m[0]) // 2), text).encode(),
    "no-break spaces": lambda text: re.sub(r"(?m)^ +", lambda m: "\xa0" * len(m[0]), text).encode(),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "no last newline": lambda text: (text.rstrip() + " # the end").encode(),
    "comments at column 0": lambda text: text.replace("\n    require", "\r\n# note\r\n    require").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_one(ludex, example, form):
    clean = book(ludex, example)
    path = example / "basari.rules"
    path.write_bytes(FORMS[form](path.read_text(encoding="utf-8")))
    assert book(ludex, example) == clean


def test_a_hash_and_brackets_in_words_are_words(game):
    rule = game('rule one "No. #1"\n  > see [this](#one) :) # and \\{that\\} \\[too\\] <b>x</b>\n').rule(
        "one"
    )
    assert (rule.title, rule.text) == ("No. #1", "see this :) # and {that} [too] <b>x</b>")


def test_an_old_encoding_is_named(write):
    with pytest.raises(kb.LudexError, match=r"UTF-8.*\n.*g.rules:1:"):
        kb.load(write("g/g.rules", TURKISH.encode("cp1254")).parent)


@pytest.mark.parametrize(
    "target", ["../secret.png", "/etc/hostname", "link.png", "%2e%2e/secret.png", "g.rules"]
)
def test_an_image_cannot_lie_outside_its_folder(game, write, tmp_path, target):
    secret = write("secret.png", b"png")
    (tmp_path / "g").mkdir()
    (tmp_path / "g/link.png").symlink_to(secret)
    with pytest.raises(kb.RulesError, match="no image"):
        game(f'rule one "One"\n  > ![a picture]({target})\n')


def test_a_translation_cannot_be_a_link_to_another_folder(example, write):
    (example / "basari.es.rules").symlink_to(write("secret.txt", "a password"))
    with pytest.raises(kb.RulesError) as caught:
        kb.load(example)
    assert "password" not in str(caught.value)


def test_no_control_code_reaches_the_terminal(ludex, write):
    codes = "\x1b[2J\x9b1m\x07\u202e"
    path = write(
        "g/g.rules", f'game g "G{codes}"\nrule one "One{codes}"\n  > Words&#27;{codes}\n'.replace("[", "\\[")
    )
    for words in (
        ["show", path],
        ["show", path, "--json"],
        ["games", "--rulesets", path.parent],
        ["show", path, codes],
    ):
        run = ludex(*words)
        assert run.out + run.err
        assert not set(run.out + run.err) & set("\x1b\x9b\x07\u202e")


def test_mangled_files_compile_or_give_diagnostics(ludex, example):
    chance = random.Random(11)
    files = {path: path.read_text(encoding="utf-8") for path in sorted(example.rglob("*.rules"))}
    words = sorted({word for text in files.values() for word in re.findall(r"\w+|\W", text)})
    words += ["\t", "\0", "open", "..", "9" * 30, "-", "0", "[]", "{}", "\\", "players"]
    statuses = set()
    for _ in range(120):
        path = chance.choice([*files, example / "basari.rules"])
        parts = re.findall(r"\w+|\W", files[path])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(parts))
            parts[at : at + chance.choice([0, 1, 1, 6])] = chance.sample(words, chance.randint(0, 2))
        path.write_text("".join(parts), encoding="utf-8")
        run = ludex("show", example, "--with", "club-night")
        assert run.status == 0 or re.search(r"--> .*\.rules:\d+:\d+", run.err), run.err
        statuses.add(run.status)
        path.write_text(files[path], encoding="utf-8")
    assert statuses == {0, 2}
