"""`ludex translate` adds what is missing, records what it was made from, and touches nothing else."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

import kb
from kb.base.folders import shipped

EXAMPLE = Path(__file__).parents[1] / "data" / "example" / "basari"
STAMP = re.compile(r" @[0-9a-f]{6}")


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(EXAMPLE, tmp_path / "games" / "basari"))


def read(path):
    return path.read_text(encoding="utf-8")


def change(path, old, new):
    assert old in read(path)
    path.write_text(read(path).replace(old, new), encoding="utf-8")


def filled_in(text):
    """What a translator would make of a new file, if the new language were spelt like the old."""

    def copy(found):
        stamp = STAMP.search(found[2])
        return (
            found[0].removesuffix(found[2])
            + found[1].replace("#| ", "").rstrip()
            + (stamp[0] if stamp else "")
        )

    return re.sub(r"(?m)((?:^ *#\| .*\n)+)(.*)", copy, text)


def report(ludex, game, *more):
    return json.loads(ludex("translate", game, "--json", *more).out)["files"][0]


def warnings(game):
    return [problem.message for problem in kb.verify(game).problems if problem.code == "translation"]


def is_within(old, new):
    """Whether every old line is still there, in order, but for its stamp."""
    rest = iter(STAMP.sub("", new).splitlines())
    return all(line in rest for line in STAMP.sub("", old).splitlines())


def test_a_new_translation_has_the_base_words_alongside_and_falls_back(ludex, game):
    assert "Translated: 0 of 53 passages (0%)." in ludex("translate", game, "--lang", "de").out
    assert "  #| > The game lasts {rounds round}, and each ends with a scoring.\n  >\n" in read(
        game / "basari.de.rules"
    )
    rule = kb.load(game, lang="de").rule("rounds")
    assert (rule.lang, rule.title) == ("en", "Length of the game")
    assert ludex("translate", game, "--lang", "de", "--check").status == 1


@pytest.mark.parametrize("name", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_filling_in_every_line_completes_a_shipped_game_and_its_house_rules(ludex, tmp_path, name):
    game = Path(
        shutil.copytree(
            shipped("rulesets", name), tmp_path / name, ignore=shutil.ignore_patterns("*.??.rules")
        )
    )
    variants = [path.stem for path in game.glob("variants/*.rules")]
    ludex("translate", game, "--lang", "de")
    ludex("translate", game, "--lang", "de", *(f"--with={variant}" for variant in variants))
    written = {path: filled_in(read(path)) for path in game.rglob("*.de.rules")}
    assert len(written) == 1 + len(variants)
    for path, text in written.items():
        path.write_text(text, encoding="utf-8")
    assert ludex("translate", game, "--lang", "de", "--check").status == 0
    assert ludex("translate", game, "--lang", "de").status == 0
    assert written == {path: read(path) for path in written}
    rules = json.loads(ludex("show", game, "--lang", "de", "--json", "--with", variants[0]).out)["rules"]
    assert {rule["lang"] for rule in rules} == {"de"}


def test_what_is_missing_is_added_and_the_translators_lines_stay(ludex, game):
    path = game / "basari.tr.rules"
    change(path, 'rule bid-raise "Teklifi artırmak"', '# mine\nrule bid-raise  "Teklif # 1"  # note')
    old, before = read(path), report(ludex, game, "--lang", "tr", "--check")
    assert read(path) == old
    assert report(ludex, game, "--lang", "tr") == before
    new = read(path)
    assert is_within(old, new) and 'faq two-blue ""' in new and 'rule action-d ""' in new
    assert new.index("rule action-clash") < new.index("rule bid-raise") < new.index("rule action-d")
    ludex("translate", game, "--lang", "tr")
    assert read(path) == new


def test_any_part_of_a_translation_is_completed(ludex, game):
    path = game / "basari.de.rules"
    ludex("translate", game, "--lang", "de")
    whole = [line for line in filled_in(read(path)).splitlines() if "#|" not in line]
    for seed in range(25):
        chance, kept, gone = random.Random(seed), [], None
        for line in whole:
            indent = len(line) - len(line.lstrip())
            if gone is None or indent <= gone:
                gone = indent if chance.random() < 0.3 and not line.startswith(("tra", "lang")) else None
                kept += [line] if gone is None else []
        path.write_text(old := "\n".join(kept), encoding="utf-8")
        assert ludex("translate", game, "--lang", "de").status == 0
        assert is_within(old, read(path))
        path.write_text(filled_in(read(path)), encoding="utf-8")
        assert ludex("translate", game, "--lang", "de", "--check").status == 0, seed


def test_a_change_in_the_base_words_is_flagged_until_it_is_accepted(ludex, game):
    path = game / "basari.de.rules"
    (game / "basari.tr.rules").unlink()
    ludex("translate", game, "--lang", "de")
    path.write_text(filled_in(read(path)), encoding="utf-8")
    change(game / "basari.rules", "with the most gems", "with the fewest gems")
    change(game / "basari.rules", "The game lasts", "We play")
    assert report(ludex, game, "--lang", "de")["stale"] == ["rounds", "score-majority"]
    assert re.search(
        r"#\| > The player with the most.*\n  #\+ > The player with the fewest.*\n  > ", read(path)
    )
    assert read(path).count("#+") == 2 and len(warnings(game)) == 2
    assert "--lang de --accept" in ludex("verify", game).out
    assert report(ludex, game, "--lang", "de", "--accept", "score-majority")["stale"] == ["rounds"]
    assert "#| > The player with the fewest" in read(path) and len(warnings(game)) == 1
    assert ludex("translate", game, "--lang", "de", "--accept").status == 0
    assert "#+" not in read(path) and not warnings(game)


def test_a_heading_that_is_still_blank_follows_its_base(ludex, game):
    ludex("translate", game, "--lang", "de")
    change(game / "basari.rules", "The game lasts", "We play")
    assert report(ludex, game, "--lang", "de")["stale"] == []
    assert "The game lasts" not in read(game / "basari.de.rules")


def test_one_whose_placeholders_have_drifted_can_still_be_updated(ludex, game):
    ludex("translate", game, "--lang", "tr", "--stamp")
    change(game / "basari.rules", "scores {merchant_bonus point}", "scores nothing")
    assert report(ludex, game, "--lang", "tr")["stale"] == ["score-merchants"]


def test_stamping_changes_nothing_else(ludex, game):
    path = game / "basari.tr.rules"
    old = read(path)
    assert ludex("translate", game, "--lang", "tr", "--stamp").status == 0
    assert STAMP.sub("", read(path)) == old and len(STAMP.findall(read(path))) == 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_keeps_its_encoding_line_ends_and_tabs(ludex, game, encoding):
    path = game / "basari.tr.rules"
    old = "\ufeff" + read(path).replace("  ", "\t").replace("\n", "\r\n").rstrip()
    path.write_bytes(old.encode(encoding))
    assert ludex("translate", game, "--lang", "tr").status == 0
    new = path.read_bytes().decode(encoding)
    assert is_within(old, new) and "\n" not in new.replace("\r\n", "") and "\n " not in new


def test_a_translation_with_a_fault_is_left_alone(ludex, game):
    path = game / "basari.tr.rules"
    change(path, 'term point "puan"', 'term point "puan')
    old, run = read(path), ludex("translate", game, "--lang", "tr")
    assert run.status == 2 and "basari.tr.rules:12" in run.err and read(path) == old


def test_what_the_base_no_longer_has_is_reported_and_kept(ludex, game):
    change(game / "basari.tr.rules", "rule score-merchants", "rule old-bonus")
    assert report(ludex, game, "--lang", "tr")["astray"] == ["old-bonus"]
    assert "rule old-bonus" in read(game / "basari.tr.rules")


def test_a_house_rule_is_translated_beside_its_file(ludex, game, tmp_path):
    ludex("new", "mine", "--of", "lorenzo")
    assert ludex("translate", "lorenzo", "--with", "mine.rules", "--lang", "pt").status == 0
    assert ludex("translate", "mine.rules", "--lang", "es").status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "games",
        "mine.es.rules",
        "mine.pt.rules",
        "mine.rules",
    ]


def test_a_shipped_game_is_copied_to_the_users_folder(ludex, game, tmp_path):
    assert "copied to lorenzo" in ludex("translate", "lorenzo", "--lang", "de").err
    assert not Path(shipped("rulesets", "lorenzo", "lorenzo.de.rules")).exists()
    change(tmp_path / "lorenzo/lorenzo.de.rules", 'translation lorenzo ""', 'translation lorenzo "Lorenz"')
    assert report(ludex, "lorenzo", "--lang", "de")["done"] == 1
    assert kb.load("lorenzo", "seven-cards", tmp_path, lang="de").title == "Lorenz"


def test_a_fifth_language_falls_back_to_english_for_the_interface(ludex, game, write, monkeypatch):
    ludex("translate", game, "--lang", "de")
    assert "Source: " in ludex("show", game, "rounds", "--lang", "de").out
    monkeypatch.setenv("LUDEX_LOCALES", str(write("locales/de/book.json", '{"source": "Quelle"}').parents[1]))
    shown = ludex("show", game, "rounds", "--lang", "de").out
    assert "Quelle: " in shown and "Not translated yet" in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--lang", "en"], "is itself in “en”"),
        (["--lang", "../x"], "not a language tag"),
        (["--lang", "tr", "--accept", "bid-rais"], "bid-raise"),
        (["--lang", "de", "--stamp"], "There is no file"),
    ],
)
def test_bad_usage_is_named(ludex, game, words, message):
    run = ludex("translate", game, *words)
    assert run.status == 2 and message in run.err
