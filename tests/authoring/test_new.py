"""What `ludex new` writes verifies as it stands, and so does each change that it suggests."""

import re
import shlex

import pytest

import kb


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def suggested(run):
    return [shlex.split(line)[1:] for line in run.err.splitlines() if line.startswith("  ludex")]


@pytest.mark.parametrize("lang", ["en", "es", "pt", "tr", "de"])
def test_a_game_and_a_house_rule_for_it_verify(ludex, tmp_path, lang):
    assert ludex("new", "my-game", "--lang", lang, "--title", 'My "game"').status == 0
    assert ludex("new", "mine", "--of", "my-game", "--lang", lang).status == 0
    assert (tmp_path / "my-game/variants/mine.rules").exists()
    assert ludex("verify", "my-game", "--strict").status == 0
    game = kb.load("./my-game", "mine")
    assert (game.title, game.languages) == ('My "game"', (lang,))
    assert game.check("buy_card", coins=2).broken == ["card-price"]
    assert [row.rank for row in game.score([{"cards": 2}, {"cards": 2, "coins": 1}]).rows] == [2, 1]


def test_the_commands_that_it_suggests_work(ludex):
    game = suggested(ludex("new", "g", "-o", "my games"))
    house = suggested(ludex("new", "h", "--of", "g", "--rulesets", "my games"))
    assert [ludex(*command).status for command in (*game, *house)] == [0, 1, 0, 0, 0]


@pytest.mark.parametrize("game", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_a_house_rule_for_a_shipped_game_goes_in_the_users_folder(ludex, tmp_path, game):
    assert ludex("new", "setup", "--of", game).out == "Wrote setup.rules\n"
    assert kb.load(game, tmp_path / "setup.rules").rule("setup_2").title == "Taking back a move"


def test_each_suggested_change_compiles_once_its_comment_marks_are_gone(ludex, tmp_path):
    ludex("new", "g")
    ludex("new", "h", "--of", "g", "-o", ".")
    path = tmp_path / "h.rules"
    text = path.read_text(encoding="utf-8")
    changes = re.findall(r"(?m)^# (?:set|extend|replace|drop) .*\n(?:#   .*\n)*", text)
    assert len(changes) == 6
    for change in changes:
        path.write_text(text.replace(change, re.sub(r"(?m)^# ", "", change)), encoding="utf-8")
        assert kb.load("./g", path).variants == ("h",)


@pytest.mark.parametrize(("more", "mine"), [([], "x/x.rules"), (["--of", "basari"], "x.rules")])
def test_nothing_is_overwritten_unasked(ludex, write, more, mine):
    path = write(mine, b"my work")
    assert ludex("new", "x", *more).status == 2 and path.read_bytes() == b"my work"
    assert ludex("new", "x", *more, "--force").status == 0 and path.read_bytes() != b"my work"


@pytest.mark.parametrize("name", ["../up", "My Game", "ação", "", "a.b"])
def test_a_bad_id_is_refused(ludex, tmp_path, name):
    run = ludex("new", name)
    assert run.status == 2 and "cannot be an id" in run.err and not list(tmp_path.iterdir())
