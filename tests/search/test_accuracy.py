"""Floors that catch a broken ranking. The held-out questions are left to benchmarks/ask_accuracy.py."""

import json
from pathlib import Path

import pytest

import kb
from kb.base.library import Library
from kb.model.loading import load_named

FILES = sorted((Path(__file__).parent.parent / "data/questions").glob("*.jsonl"))
TUNING = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()[::2]]


def test_the_tuning_questions_are_answered_with_the_language_worked_out():
    asked = [(question, kb.ask(question["q"], game=question["game"])) for question in TUNING]
    covered = [(question, answer) for question, answer in asked if question["rules"]]
    silent = [answer for question, answer in asked if not question["rules"]]
    right = sum(answer.answered and answer.results[0].rule in q["rules"] for q, answer in covered)
    assert right >= 0.9 * len(covered)
    assert sum(not answer.answered for answer in silent) >= 0.65 * len(silent)
    assert sum(answer.lang == question["lang"] for question, answer in asked) >= 0.98 * len(asked)


@pytest.mark.parametrize("name", [file.stem for file in FILES])
def test_every_rule_has_eight_ask_lines_a_language_and_is_found_by_its_first(name):
    game = load_named(Library(), name)
    for rule in game.rules.values():
        for lang in game.languages:
            assert len(rule.asks[lang]) >= 8, (rule.id, lang)
            answer = kb.ask(rule.asks[lang][0], game=name, lang=lang)
            assert answer.answered
            assert rule.id in [hit.rule for hit in answer.results[:2]], rule.asks[lang][0]
