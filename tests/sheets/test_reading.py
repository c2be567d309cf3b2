"""A sheet reads the same however it was saved, and what cannot be read is named with its place."""

import json
import random

import pytest

import kb
from kb.base.library import Library
from kb.model.loading import load_named
from kb.sheets.reader import read_sheet

HEADER = "name,points,dogs,garden_top"
ROWS = ["João,118,1,no", "Işık,131,0,yes", "Begoña,104,2,no"]
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
PAD = ",João,Işık,Begoña\npoints,118,131,104\ndogs,1,0,2\ngarden_top,no,yes,no\n"


@pytest.fixture
def score(ludex, write):
    def run(content, *options, game="domus-domini"):
        data = content.encode() if isinstance(content, str) else content
        return ludex("score", game, write("sheet.csv", data), *options)

    return run


def rows(run):
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)["rows"]


def test_a_clean_sheet_gives_the_line_of_eval_with_names(score, ludex):
    sheet = [
        {"points": 118, "dogs": 1},
        {"points": 131, "garden_top": True},
        {"points": 104, "dogs": 2},
    ]
    request = {"game": "domus-domini", "name": "final_score", "input": {"sheet": sheet}}
    expected = rows(ludex("eval", stdin=json.dumps(request)))
    names = ["João", "Işık", "Begoña"]
    assert rows(score(CLEAN, "--json")) == [{"name": n, **r} for n, r in zip(names, expected, strict=True)]


FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "CRLF and a BOM": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1254": CLEAN.encode("cp1254"),
    "Mac": CLEAN.encode("mac_turkish"),
    "MS-DOS": CLEAN.encode("cp857"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Club night, 3 May, table 2\n\n" + CLEAN,
    "title over semicolons": "Club night, 3 May, table 2, upstairs, late;;;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "upper case": CLEAN.replace(HEADER, "NAME,POİNTS,Dogs,Garden Top").replace("yes", "YES"),
    "English labels": CLEAN.replace(HEADER, "Player,Points scored during the game,Guard dogs,garden_top"),
    "Portuguese labels": CLEAN.replace(HEADER, "Nome,points,CAES DE GUARDA,Jardim no último nível"),
    "sim and não": CLEAN.replace(",no", ",não").replace("yes", "Sim"),
    "evet and hayır": CLEAN.replace(",no", ",HAYIR").replace("yes", "evet"),
    "sí": CLEAN.replace("yes", "SÍ"),
    "Excel's booleans": CLEAN.replace(",no", ",FALSO").replace("yes", "VERDADERO"),
    "ticks": CLEAN.replace(",no", ",").replace("yes", "x"),
    "decimals": CLEAN.replace(",", ";").replace("118", "118,00").replace("131", "131.0"),
    "dash for nothing": CLEAN.replace(",0,", ",-,"),
    "no heading over names": CLEAN.replace("name", ""),
    "pad": PAD,
    "pad with a corner": "Category" + PAD,
    "pad with a title": "Club night,3 May\n\nOyuncu" + PAD,
    "pad with a title and no corner": "Club night,3 May\n" + PAD,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_one(score, form):
    assert rows(score(FORMS[form], "--json")) == rows(score(CLEAN, "--json"))


FAULTS = {
    "unknown column": (CLEAN.replace("dogs", "dgos"), ["line 1, column 3", "“dgos”", "“dogs”"]),
    "unknown row of a pad": (PAD.replace("dogs", "dgos"), ["line 3, column 1", "“dgos”"]),
    "unknown first row of a pad": (PAD.replace("points", "pionts"), ["line 2, column 1", "“pionts”"]),
    "no known column": ("who,score\nAna,1\nBo,2\n", ["line 1, column 1", "“who”"]),
    "column twice": (CLEAN.replace("dogs", "Points"), ["line 1, column 3", "twice"]),
    "unreadable cell": (CLEAN.replace("131", "13l"), ["line 3, column 2", "points", "“13l”"]),
    "thousands": (CLEAN.replace("131", "1.000"), ["line 3, column 2", "“1.000”"]),
    "fraction": (CLEAN.replace("131", "13.5"), ["line 3, column 2", "“13.5”"]),
    "out of bounds": (CLEAN.replace("131", "1000"), ["line 3, column 2", "points", "0 to 999"]),
    "out of bounds on a pad": (PAD.replace("131", "1000"), ["line 2, column 3", "0 to 999"]),
    "not yes or no": (CLEAN.replace("yes", "maybe"), ["line 3, column 4", "“maybe”"]),
    "cell with no heading": (CLEAN.replace("yes", "yes,4"), ["column 5", "no heading"]),
    "totals": (CLEAN + "Total,353,3,\n", ["line 5", "“Total”"]),
    "totals with no label": (CLEAN + ",353,3,\n", ["line 5, column 1", "no player's name"]),
    "pad with its names shifted": (PAD[1:], ["line 1, column 4", "no player's name"]),
    "figures above a pad": ("Track,1,2,3\nname" + PAD, ["line 1, column 1", "above"]),
    "player above the header": (f"Can,99,1,no\n{CLEAN}", ["line 1, column 1", "above"]),
    "remark": (CLEAN + "\nchecked,,,\n", ["line 6", "“checked”"]),
    "short line": (CLEAN + "```\n", ["line 5", "```"]),
    "open quote": (CLEAN.replace("Işık", '"Işık'), ["line 3", "quotation mark"]),
    "one player": (f"{HEADER}\n{ROWS[0]}\n", ["2 to 6 players", "has 1"]),
    "no players": (HEADER, ["no players"]),
    "nothing": ("", ["no players"]),
    "workbook": (b"PK\x03\x04rest", ["Save the sheet as CSV"]),
    "another alphabet": ("name,points\nИван,1\nОльга,2\n".encode("cp1251"), ["line 2", "UTF-8"]),
    "too many lines": (CLEAN + "a,1\n" * 3000, ["limit"]),
    "too many columns": ("a," * 1000, ["limit"]),
    "too big": ("a" * 1_000_001, ["limit of 1 MB"]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_its_place(score, fault):
    content, words = FAULTS[fault]
    run = score(content)
    assert (run.status, run.out) == (2, "")
    assert [word for word in ["sheet.csv", *words] if word not in run.err] == []


def test_western_names_in_windows_1252(score):
    run = score("nombre;points\nBegoña;1\nJosé Ângelo;2\n".encode("cp1252"), "--json")
    assert [row["name"] for row in rows(run)] == ["Begoña", "José Ângelo"]


@pytest.mark.parametrize("heading", ["gems.red", "Gems (red)", "red", "Değerli taşlar: KIRMIZI"])
def test_a_heading_reaches_inside_a_field(score, heading):
    run = score(f"name,{heading}\nA,3\nB,1\nC,0\n", "--json", game="basari")
    assert [row["value"] for row in rows(run)] == [14, 0, 0]


@pytest.mark.parametrize("cell", ['"3,4"', "3 4", '"3; 4"', '"[3, 4]"'])
def test_a_list_in_a_cell(score, cell):
    run = score(f"name,fame\nA,{cell}\nB,\n", "--json", game="house-of-fado")
    assert [row["value"] for row in rows(run)] == [7, 0]


def test_a_guarded_name_loses_its_guard_and_sends_no_control_code(score):
    content = "name,points\n'=SUM(A1),1\n\x1b[2JBo,2\n"
    assert rows(score(content, "--json"))[0]["name"] == "=SUM(A1)"
    assert "\x1b" not in score(content).out


def test_columns_that_fit_only_another_sheet_choose_it(score):
    run = score("name,seat,council\nA,1,0\nB,2,1\n", game="lorenzo")
    assert run.status == 0
    assert "turn order" in run.out.splitlines()[0]


@pytest.mark.parametrize("game", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
@pytest.mark.parametrize("lang", [None, "en", "es", "pt", "tr"])
def test_a_template_is_read_back_with_every_field(ludex, score, game, lang):
    blank = ludex("score", game, "--template", "--players", 3, *(["--lang", lang] if lang else [])).out
    if game == "lorenzo":  # each player needs a seat, which is the last column
        header, *lines = blank.splitlines()
        blank = "\n".join([header, *(f"{line}{seat}" for seat, line in enumerate(lines, 1))])
    assert len(rows(score(blank, "--json", game=game))) == 3
    assert "defaults" not in score(blank, game=game).out


def test_a_template_overwrites_nothing(ludex, write):
    path = write("mine.csv", "kept")
    assert ludex("score", "basari", path, "--template").status == 2
    assert path.read_text() == "kept"


def test_mangled_sheets_give_a_result_or_an_error():
    chance = random.Random(7)
    junk = [
        *(bytes([b]) for b in b',;\t"\n\r\0\xff\xfe-[{'),
        b"name",
        b"points",
        b"9" * 5000,
        b'{"a":',
        b"\n\n",
    ]
    game, outcomes = load_named(Library(), "domus-domini"), set()
    for _ in range(500):
        data = bytearray(chance.choice([CLEAN, PAD]).encode())
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.choice([0, 1, 12])] = chance.choice([b"", *junk])
        try:
            outcomes.add(bool(read_sheet(bytes(data), "sheet.csv", game).rounds))
        except kb.LudexError as error:
            assert "sheet.csv" in str(error)
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
