"""The cache makes answers quick and never makes them wrong."""

import json
import os
import subprocess
import sys

import pytest

import kb
from kb.search import catalog, freshness

FEE = "To dock a ship, pay {} coins."


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("LUDEX_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(params=["just written", "long settled"])
def age(request, monkeypatch):
    if request.param == "long settled":
        monkeypatch.setattr(freshness, "_SETTLED_NS", 0)


def edit(path, old, new):
    """As slyly as can be: the size and the time of modification stay."""
    before, text = path.stat(), path.read_text().replace(old, new)
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def fee(ask, *words):
    return ask("docking fee", *words)["results"][0]["text"]


def start(harbour, script="from kb.cli.main import run; run()"):
    words = ["ask", "docking fee", "--json", "--game", harbour.parent]
    return subprocess.Popen([sys.executable, "-c", script, *words], stdout=subprocess.PIPE, text=True)


def many_games(write, count):
    for number in range(count):
        beast = "".join("bcdfghklmn"[int(digit)] + "ao" for digit in f"{number:02}")
        text = f'game g{number} "Tale {number}"\nrule tame "Taming the {beast}"\n  > Pay {number} coins.\n'
        write(f"games/g{number}/g{number}.rules", text)


@pytest.mark.usefixtures("alone", "age")
def test_an_edit_is_seen_by_a_new_process_and_by_a_running_one(ask, harbour):
    assert fee(ask) == kb.ask("docking fee").results[0].text == FEE.format(3)
    edit(harbour, "fee = 3", "fee = 4")
    assert fee(ask) == kb.ask("docking fee").results[0].text == FEE.format(4)
    edit(harbour.with_name("harbour.tr.rules"), "ödeyin", "veriniz")
    assert "veriniz" in ask("yanaşma ücreti")["results"][0]["text"]


@pytest.mark.usefixtures("alone", "age", "harbour")
def test_an_edit_to_a_house_rule_that_another_needs_is_seen(ask, write):
    needed = write("own/cheap.rules", 'variant cheap "Cheap" of harbour\nset fee = 2\n')
    preset = write("own/club.rules", 'variant club "Club" of harbour\nneeds cheap\n')
    assert fee(ask, "--with", preset) == FEE.format(2)
    edit(needed, "= 2", "= 5")
    assert fee(ask, "--with", preset) == FEE.format(5)


@pytest.mark.usefixtures("alone", "age", "harbour")
def test_games_that_come_and_go_are_seen(ask, write):
    assert not ask("kraken")["answered"]
    added = write("games/deep/deep.rules", 'game deep "Deep"\nrule kraken "The kraken"\n  > It bites.\n')
    assert ask("kraken")["games"] == ["deep"]
    added.unlink()
    assert not ask("kraken")["answered"]


@pytest.mark.usefixtures("alone", "harbour")
def test_what_another_version_stored_is_not_read(ask, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("kb.base.cache.code_stamp", lambda: "older")
        older.setattr("kb.search.cards.text", lambda *passages: "older words")
        assert fee(ask) == "older words"
    assert fee(ask) == FEE.format(3)


@pytest.mark.usefixtures("alone", "harbour")
@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"3 co", b"8 co")],
)
def test_a_torn_or_altered_file_is_made_again(ask, cache, spoil):
    fee(ask)
    for file in cache.iterdir():
        file.write_bytes(spoil(file.read_bytes()))
    assert fee(ask) == FEE.format(3)


@pytest.mark.usefixtures("alone", "harbour")
def test_with_nowhere_to_write_it_still_answers(ludex, write, monkeypatch):
    monkeypatch.setenv("LUDEX_CACHE", str(write("a-file", "") / "cache"))
    run = ludex("ask", "docking fee")
    assert (run.status, run.err) == (0, "")
    assert FEE.format(3) in run.out


def test_processes_that_start_together_agree_and_then_one_imports_nothing_heavy(harbour, cache):
    for process in [start(harbour) for _ in range(3)]:
        assert json.loads(process.communicate()[0])["results"][0]["text"] == FEE.format(3)
    assert not list(cache.glob("*.tmp"))
    script = "import sys; from kb.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    modules = start(harbour, script).communicate()[0].splitlines()[-1].split()
    assert "kb.search.desk" in modules
    heavy = (
        "lark",
        "markdown_it",
        "babel",
        "rapidfuzz",
        "dataclasses",
        "kb.model",
        "tomllib",
        "shutil",
        "hashlib",
    )
    assert [module for module in modules if module.startswith(heavy)] == []


@pytest.mark.usefixtures("alone", "harbour")
def test_a_game_that_does_not_compile_is_named_and_the_others_answer(ludex, write):
    broken = write("games/wreck/wreck.rules", 'game wreck "Wreck"\nrule a "Salvage"\n  > {nothing}\n')
    for _ in ("cold", "warm"):
        run = ludex("ask", "docking fee")
        assert (run.status, FEE.format(3) in run.out) == (0, True)
        assert run.err.startswith("wreck does not compile")
    assert ludex("ask", "salvage", "--game", "wreck").status == 2
    edit(broken, "{nothing}", "Take one.")
    run = ludex("ask", "salvage")
    assert (run.err, "Take one." in run.out) == ("", True)


@pytest.mark.usefixtures("alone")
def test_among_many_games_progress_shows_and_only_what_changed_is_redone(ludex, write, tmp_path, monkeypatch):
    many_games(write, 20)
    run = ludex("ask", "how do I tame the caolao?")
    assert "Pay 17 coins" in run.out
    assert run.err.splitlines()[-1] == "Indexing games: 20/20"
    redone, index = [], catalog._entry
    monkeypatch.setattr(
        catalog, "_entry", lambda folder: redone.append(os.path.basename(folder)) or index(folder)
    )
    edit(tmp_path / "games/g9/g9.rules", "baonao", "dragon")
    (tmp_path / "games/g3/g3.rules").touch()
    assert "Pay 9 coins" in ludex("ask", "how do I tame the dragon?").out
    assert "Pay 12 coins" in ludex("ask", "taming in Tale 12").out
    assert redone == ["g9"]
