"""`ludex site build` and plain MkDocs, with no browser."""

import json
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from kb.base.folders import shipped
from kb.base.library import Library, game_file
from kb.model.loading import load
from kb.publish import output
from kb.publish.pages import patch

LANGUAGES = ["en", "es", "pt", "tr"]
NOTES = 'game notes "Notes"\nrule one "One"\n  > First words.\n'


class Outline(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids += [found["id"]] if "id" in found else []
        if found.get("rel") not in ("canonical", "alternate"):
            self.links += [found[name] for name in ("href", "src") if name in found]


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.fixture
def publish(ludex, write, tmp_path):
    write("games/notes/notes.rules", NOTES)

    def run(*more):
        return ludex(
            "site",
            "build",
            "--rulesets",
            tmp_path / "games",
            "--game",
            "notes",
            "-o",
            tmp_path / "out",
            *more,
        )

    return run


def test_every_rule_has_its_id_in_every_language(built):
    for name, folder in Library().folders.items():
        rules = set(load(game_file(folder)).rules)
        for lang in LANGUAGES:
            assert rules <= set(Outline(built / lang / name / "rules" / "index.html").ids)


@pytest.mark.parametrize("which", ["built", "built_club"])
def test_every_link_is_relative_and_leads_somewhere(request, which):
    root = request.getfixturevalue(which)
    outlines = {path: Outline(path) for path in root.rglob("index.html")}
    for path, outline in outlines.items():
        assert len(outline.ids) == len(set(outline.ids)), path
        for link in set(outline.links):
            assert not re.match(r"/|\w+:", link), (path, link)
            parts = urlsplit(urljoin(path.as_uri(), link))
            target = Path(unquote(parts.path), "index.html" if parts.path.endswith("/") else "")
            assert target.is_file(), (path, link)
            # The score pad reads its own fragment, and a rule that a house rule adds comes with it.
            if parts.fragment and target.parent.name != "score" and path.parent.name != "house-rules":
                assert unquote(parts.fragment) in outlines[target].ids, (path, link)


def test_the_interface_has_every_word_in_four_languages():
    def blanks(lang):
        words = json.loads(Path(shipped("site", "words", f"{lang}.json")).read_text())
        return {key: sorted(re.findall(r"\{\w+\}", phrase)) for key, phrase in words.items() if phrase}

    assert all(blanks(lang) == blanks("en") for lang in LANGUAGES)
    scripts = "".join(path.read_text() for path in Path(shipped("site", "scripts")).iterdir())
    assert {f"live.{key}" for key in re.findall(r'say\("(\w+)"', scripts)} - {"live.seat"} <= set(
        blanks("en")
    )


def test_a_club_chooses_games_languages_and_a_title(publish, stand_ins, tmp_path):
    run = publish("--game", "fado", "--lang", "pt_br,tr", "--title", "Clube & Cia")
    assert (run.status, run.out) == (0, "")
    out = tmp_path / "out"
    homes = {str(path.parent.relative_to(out)) for path in out.glob("*/*/index.html")}
    assert homes == {"pt-BR/notes", "pt-BR/house-of-fado", "tr/notes", "tr/house-of-fado"}
    assert "<title>Clube &amp; Cia</title>" in (out / "tr/index.html").read_text()
    assert "Pergunte sobre as regras" in (out / "pt-BR/notes/index.html").read_text()
    assert "Bu oyun henüz çevrilmedi" in (out / "tr/notes/rules/index.html").read_text()


def test_a_prose_only_game_has_only_the_pages_that_it_can_fill(publish, tmp_path):
    assert publish().status == 0
    assert [path.parent.name for path in (tmp_path / "out/en/notes").glob("*/index.html")] == ["rules"]


def test_a_house_rule_from_elsewhere_is_offered(publish, write, tmp_path):
    mine = write("mine.rules", 'variant mine "Our way" of notes\nextend rule one\n  > More words.\n')
    assert publish("--with", mine).status == 0
    assert "More words." in (tmp_path / "out/en/notes/house-rules/index.html").read_text()
    stray = publish("--with", write("stray.rules", 'variant stray "Stray" of chess\n'))
    assert stray.status == 2 and "not a house rule for any game" in stray.err


def test_a_page_does_not_grow_with_the_number_of_games(publish, stand_ins, tmp_path):
    def sizes(*more):
        assert publish("--lang", "en", *more).status == 0
        return {path: len(data) for path, data in contents(tmp_path / "out/en/notes").items()}

    assert sizes() == sizes("--game", ",".join(stand_ins))


def test_a_fifth_language_has_an_english_interface_until_it_is_given_words(
    built_club, ludex, own_games, write, tmp_path, monkeypatch
):
    page = (built_club / "de/harbour/rules/index.html").read_text()
    assert '<html lang="de"' in page and "Gleichstand" in page and "<h1>Rules</h1>" in page
    assert "shown in “English”" in page
    write("words/de/site.json", '{"rules": "Regeln"}')
    monkeypatch.setenv("LUDEX_LOCALES", str(tmp_path / "words"))
    ludex(
        "site", "build", "--rulesets", own_games, "--game", "harbour", "--lang", "de", "-o", tmp_path / "out"
    )
    assert "<h1>Regeln</h1>" in (tmp_path / "out/de/harbour/rules/index.html").read_text()


def test_the_aid_has_a_qr_code_only_with_a_url(built, built_club):
    import segno

    url = "https://example.org/club/rules/tr/basari/"
    drawn = re.search(r' d="([^"]+)"/></svg>', segno.make(url, error="m").svg_inline())[1]
    assert drawn in (built / "tr/basari/aid/index.html").read_text()
    assert 'class="qr"' not in (built_club / "en/harbour/aid/index.html").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--url", "example.org"], "not a site's address"),
        (["--url", "javascript:alert(1)"], "not a site's address"),
        (["--url", 'https://example.org/"><b>'], "not a site's address"),
        (["--url", "http://[bad"], "not a site's address"),
        (["--lang", "../up"], "../up"),
        (["--game", "lorenso"], "lorenzo"),
        (["--with", "nowhere.rules"], "nowhere.rules"),
        (["-o", shipped("site")], "holds the site's sources"),
    ],
)
def test_bad_usage_is_named_and_writes_nothing(publish, tmp_path, words, message):
    run = publish(*words)
    assert run.status == 2 and message in run.err
    assert not (tmp_path / "out").exists()


def test_rules_that_do_not_compile_leave_the_last_site_whole(publish, write, tmp_path):
    publish()
    before = contents(tmp_path / "out")
    write("games/notes/notes.rules", NOTES + "  > {nothing}\n")
    run = publish()
    assert run.status == 2 and "notes.rules:4" in run.err
    assert contents(tmp_path / "out") == before


def test_a_build_deletes_only_what_it_wrote(publish, write, tmp_path):
    own = [write(f"out/{name}", "mine") for name in ("CNAME", ".git/HEAD", "tr/notes/photo.txt")]
    assert publish("--lang", "en,tr").status == 0
    own.append(write("out/tr/notes/rules/index.html", "mine"))
    assert publish("--lang", "en").status == 0
    assert [path.read_text() for path in own] == ["mine"] * 4
    assert set(contents(tmp_path / "out/tr")) == {"notes/photo.txt", "notes/rules/index.html"}


def test_a_build_replaces_a_file_that_is_not_its_own_only_when_forced(publish, write, tmp_path):
    write("out/index.html", "mine")
    run = publish()
    assert run.status == 2 and "--force" in run.err
    assert contents(tmp_path / "out") == {"index.html": b"mine"}
    assert publish("--force").status == 0


def test_neither_a_link_nor_the_record_leads_a_build_out_of_its_folder(publish, write, tmp_path):
    precious = write("elsewhere/precious.txt", "mine")
    stamps = [output._digest(str(precious))]
    write(
        f"out/{output.RECORD}",
        json.dumps({"files": {"../elsewhere/precious.txt": stamps, str(precious): stamps}}),
    )
    assert publish().status == 0
    shutil.rmtree(tmp_path / "out/en")
    (tmp_path / "out/en").symlink_to(precious.parent)
    assert "is in the way" in publish("--force").err
    assert contents(precious.parent) == {"precious.txt": b"mine"}


def test_an_interrupted_build_can_be_run_again(publish, write, tmp_path, monkeypatch):
    publish()
    write("games/notes/notes.rules", NOTES.replace("First", "Second"))
    write_whole = output.write_whole

    def interrupted(path, data):
        if path.endswith("offline.json"):
            raise KeyboardInterrupt
        write_whole(path, data)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(output, "write_whole", interrupted)
        publish()
    write("games/notes/notes.rules", NOTES.replace("First", "Third"))
    assert publish().status == 0
    again = contents(tmp_path / "out")
    shutil.rmtree(tmp_path / "out")
    publish()
    assert contents(tmp_path / "out") == again


@pytest.mark.parametrize("wanted", ["abcabc", "", "xaby", "cba", "aaab"])
def test_a_patch_gives_the_wanted_blocks(wanted):
    standard = list("abcabc")
    steps = patch(standard, list(wanted))
    assert (
        "".join(step if isinstance(step, str) else "".join(standard[slice(*step)]) for step in steps)
        == wanted
    )


def test_plain_mkdocs_builds_the_same_site_and_leaves_its_sources(ludex, stand_ins, tmp_path):
    sources = contents(shipped("site"))
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path / "plain"]
    subprocess.run(command, cwd=shipped(), check=True, capture_output=True)
    assert contents(shipped("site")) == sources
    ludex("site", "build", "-o", tmp_path / "own")
    own = {path: data for path, data in contents(tmp_path / "own").items() if not path.startswith(".")}
    assert contents(tmp_path / "plain") == own


def test_plain_mkdocs_does_not_build_over_the_sources():
    from mkdocs.config import load_config

    assert os.path.relpath(load_config(shipped("mkdocs.yml")).site_dir, shipped()) == os.path.join(
        "build", "site"
    )
