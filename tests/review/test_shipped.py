"""All that ships verifies clean, and `verify` agrees with plain evaluation on mutants of it."""

import json
import random
from pathlib import Path

import pytest

from kb.base.library import Library, game_file, variant_files
from kb.model.loading import load_named
from tests.differential.programs import program
from tests.review.mutants import Auditor, mutations

GAMES = ("basari", "domus-domini", "house-of-fado", "lorenzo")
UNOFFICIAL = {"en": "unofficial", "es": "no oficial", "pt": "não oficia", "tr": "resmî olmayan"}


@pytest.mark.parametrize("name", GAMES)
def test_it_verifies_clean(ludex, name):
    run = ludex("verify", name, "--strict")
    assert run.status == 0, run.out
    assert run.out.count("✓") == 1 + len(variant_files(Library().find(name))) > 2


@pytest.mark.parametrize("name", GAMES)
def test_house_rules_say_that_they_are_unofficial(name):
    game = load_named(Library(), name, [*variant_files(Library().find(name))])
    for variant in game.variants:
        for lang, word in UNOFFICIAL.items():
            assert word in " ".join(variant.description.texts[lang].source.lower().split()), (
                variant.id,
                lang,
            )


def test_a_seventh_card_outgrows_lorenzos_tables(ludex, write):
    path = write("seven.rules", 'variant seven "Seven" of lorenzo\nlanguage en\nset card_limit = 7')
    problems = json.loads(ludex("verify", path, "--json").out)["problems"]
    assert {(p["code"], p["line"], p["rule"], p["hint"].split("\n")[1]) for p in problems} == {
        ("gap", 3, "territory-military", "set military_required[7] = 18"),
        ("gap", 3, "score-territories", "set territory_points[7] = 20"),
        ("gap", 3, "score-characters", "set character_points[7] = 21"),
    }


@pytest.mark.parametrize("name", GAMES)
def test_mutants_of_the_shipped_games(tmp_path, name):
    source, seeded = Path(game_file(Library().find(name))).read_text(encoding="utf-8"), random.Random(name)
    auditor, rules = Auditor(source, tmp_path, seeded, samples=20, exhaustive=300), list(mutations(source))
    for kind in ("number", "comparison", "operator", "row", "clause"):
        auditor.audit(seeded.choice([rule for own, rule in rules if own == kind]))
    assert (
        auditor.counts["differ"] and auditor.counts["witnesses replayed"] and not auditor.counts["unproved"]
    )


def test_mutants_of_generated_games(tmp_path):
    gaps = 0
    for seed in range(8):
        source, seeded = program(seed), random.Random(seed)
        auditor = Auditor(source, tmp_path, seeded, samples=20, exhaustive=300)
        auditor.audit(seeded.choice(list(mutations(source)))[1])
        gaps += auditor.counts["gap"]
    assert gaps


def test_the_audit_catches_a_prover_that_is_wrong(tmp_path, monkeypatch):
    source = Path(game_file(Library().find("lorenzo"))).read_text(encoding="utf-8")
    rule = next(rule for _, rule in mutations(source) if "coins > tower_fee" in rule)
    monkeypatch.setattr("kb.review.aspects.Aspects.all", lambda _: {})
    with pytest.raises(AssertionError, match="a rule that differs"):
        Auditor(source, tmp_path, random.Random(1), samples=200, exhaustive=0).audit(rule)
