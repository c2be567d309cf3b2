"""`check`, `eval` and `compile`."""

import json
import shlex
import subprocess
import sys

import pytest

from kb.base.library import Library
from kb.model.loading import load_named
from kb.prose.cases import check_command

TOWER = ["check", "lorenzo", "place_in_tower", "tower=territory", "floor=3"]
FAITH = '{"game": "lorenzo", "name": "faith_points", "input": {"faith": 6}}'
SEVEN = {"value": 7, "open": []}


def lines(run):
    return [json.loads(line) for line in run.out.splitlines()]


def test_a_verdict_gives_every_reason_and_what_it_assumed(ludex):
    run = ludex(*TOWER, "die=4", "occupied=yes", "coins=2")
    assert run.status == 1
    for words in ["needs a value of 5", "[tower-floors]", "pay 3 coins", "[tower-fee]", "servants=0"]:
        assert words in run.out
    assert ludex(*TOWER, "die=5").status == 0


def test_an_open_case_is_no_answer(ludex):
    run = ludex("check", "basari", "opens_bidding", "mine.red=1", "theirs.red=1")
    assert run.status == 1
    assert "do not settle" in run.out


def test_options_may_come_between_fields_and_values_may_be_in_words(ludex):
    run = ludex(
        "check", "lorenzo", "place_in_tower", "tower=Edificio", "--lang", "es", "Occupied=sí", "--json"
    )
    assert json.loads(run.out)["broken"] == ["tower-fee"]


def test_a_gap_names_its_rule(ludex, write):
    variant = write("seven.rules", 'variant seven "Seven" of lorenzo\nset card_limit = 7\n')
    run = ludex("check", "lorenzo", "final_score", "territories=7", 'others=[{"seat":2}]', "--with", variant)
    assert run.status == 1
    assert "score-territories" in run.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["basari", "round_score", "merchnts=15"], "“merchants”"),
        (["basari", "raise_bd"], "“raise_bid”"),
        (["basari", "raise_bid", "offer.rde=1"], "“offer.red”"),
        (["basari", "raise_bid", "offer=3"], "after a dot"),
        (["basari", "raise_bid", "offer={red"], "not JSON"),
        (["basari", "raise_bid", "offer.red=1", "offer.red=2"], "twice"),
        (["lorenzo", "place_in_tower", "tower=teritory"], "“territory”"),
        (["lorenzo", "place_in_tower", "tower=venture", "floor=5"], "1 to 4"),
        (["lorenzo", "place_in_tower", "tower=venture", "occupied"], "field=value"),
        (["lorenzo", "place_in_tower"], "tower: this is needed"),
        (["lorenzo", "starting_coins", "players=3", "--players", "4"], "twice"),
    ],
)
def test_bad_fields(ludex, words, message):
    run = ludex("check", *words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("name", ["basari", "domus-domini", "house-of-fado", "lorenzo"])
def test_every_example_can_be_pasted_as_a_command(ludex, name):
    examples = [example for rule in load_named(Library(), name).rules.values() for example in rule.examples]
    requests = (json.dumps({"game": name, "name": e.entry, "input": e.input}) for e in examples)
    expected = lines(ludex("eval", "--explain", stdin="\n".join(requests)))
    commands = (shlex.split(check_command(name, e.entry, e.input))[1:] for e in examples)
    assert [json.loads(ludex(*command, "--json").out) for command in commands] == expected


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b"[]",
        b"\xff\x00x",
        b"[" * 100_000,
        b" " * 1_000_001 + b"1",
        b'{"name": "x"}',
        b'{"game": 3, "name": "x"}',
        b'{"game": "chess", "name": "x"}',
        b'{"game": "lorenzo", "name": ["x"]}',
        b'{"game": "lorenzo", "name": "rounds", "variants": "x"}',
        b'{"game": "lorenzo", "name": "rounds", "variants": ["\\u0000"]}',
        b'{"game": "lorenzo", "name": "rounds", "variant": ["seven-cards"]}',
        b'{"game": "lorenzo", "name": "rounds", "lang": 1}',
        b'{"game": "lorenzo", "name": "\\ud800"}',
        *(
            FAITH.replace("6", bad).encode()
            for bad in ["true", "6.5", '"6"', "NaN", "9" * 5000, '6, "faith": 7']
        ),
    ],
    ids=lambda line: ascii(line[-30:]),
)
def test_eval_answers_a_bad_line_and_goes_on(ludex, line):
    run = ludex("eval", stdin=b"\n".join([FAITH.encode(), line, FAITH.encode()]))
    first, bad, last = lines(run)
    assert (first, list(bad), last, run.status) == (SEVEN, ["error"], SEVEN, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
def test_eval_reads_lines_as_people_save_them(ludex, encoding, end):
    assert lines(ludex("eval", stdin=(FAITH + end + FAITH).encode(encoding))) == [SEVEN, SEVEN]


def test_eval_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-m", "kb", "eval"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write(FAITH + "\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline()) == SEVEN


@pytest.mark.parametrize(
    ("to", "name", "runner"),
    [("python", "v.py", [sys.executable, "-I", "-S"]), ("js", "v.js", ["node"]), ("js", "v.mjs", ["node"])],
)
def test_a_compiled_validator_runs_alone_and_is_stable(ludex, tmp_path, to, name, runner):
    path = tmp_path / name
    assert ludex("compile", "lorenzo", "--to", to, "-o", path).status == 0
    first = path.read_bytes()
    assert ludex("compile", "lorenzo", "--to", to, "-o", path).status == 0
    assert path.read_bytes() == first
    run = subprocess.run([*runner, path], input=FAITH + "\n{\n", capture_output=True, text=True, cwd=tmp_path)
    good, bad = map(json.loads, run.stdout.splitlines())
    assert (good, list(bad)) == (SEVEN, ["error"])


def test_compile_keeps_a_file_that_it_did_not_write(ludex, write):
    path = write("mine.py", "print('mine')\n")
    assert ludex("compile", "basari", "--to", "python", "-o", path).status == 2
    assert path.read_text() == "print('mine')\n"


@pytest.mark.parametrize(
    ("to", "name", "runner"), [("python", "v.py", sys.executable), ("js", "v.js", "node")]
)
def test_a_compiled_validator_reads_a_line_as_eval_does(ludex, tmp_path, to, name, runner):
    requests = [
        {"name": "starting_coins", "players": 4, "id": 1},
        {"name": "interest", "lent": 9},
        {"name": "interest", "with": ["market-price"]},
        {"name": "final_score", "sheet": []},
    ]
    text = "".join(json.dumps({"game": "domus-domini", **request}) + "\n" for request in requests)
    expected = lines(ludex("eval", stdin=text))
    assert [line.get("value", "error") for line in expected] == [11, "error", "error", "error"]
    ludex("compile", "domus-domini", "--to", to, "-o", tmp_path / name)
    run = subprocess.run([runner, tmp_path / name], input=text, capture_output=True, encoding="utf-8")
    assert list(map(json.loads, run.stdout.splitlines())) == expected
