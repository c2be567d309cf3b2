"""What `import kb` offers."""

import json
import re
from pathlib import Path

import pytest

import kb

ROOT = Path(__file__).parents[2]


def test_the_manual_names_all_that_is_public():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in kb.__all__ if not re.search(rf"`(kb\.)?{name}\b", manual)] == []
    assert all(getattr(kb, name) for name in kb.__all__)


def test_the_manuals_example_runs():
    code = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
    assert "assert" in code
    exec(code, {})


def test_only_an_allowed_move_is_true():
    game = kb.load("basari")
    assert game.check("opens_bidding", {"mine": {"red": 1}})
    assert not game.check("opens_bidding", theirs={"red": 1})
    level = game.check("opens_bidding")
    assert (bool(level), level.ok, level.open) == (False, None, ["bid-first"])


def test_results_follow_language_players_and_house_rules(write):
    variant = write("cheap.rules", 'variant cheap "Cheap" of lorenzo\nset tower_fee = 1\n')
    game = kb.load("Lorenzo il Magnifico", variants=[variant], lang="es")
    assert "1 moneda " in game.rule("tower-fee").text
    assert game.rule("tower-fee", lang="pt-BR").lang == "pt"
    assert game.value("tower_fee") == kb.Value(1, [])
    assert "11 deniers" in kb.load("domus").rule("setup-coins", players=4).text


@pytest.mark.parametrize(
    "call",
    [
        lambda: kb.load("chess"),
        lambda: kb.load("basari", lang="?"),
        lambda: kb.load("basari", ["nope"]),
        lambda: kb.load("basari").rule("nope"),
        lambda: kb.load("basari").check("clash"),
        lambda: kb.load("basari").check("raise_bid", [1]),
        lambda: kb.load("basari").value("clash", choosers=True),
        lambda: kb.load("basari").score([{}]),
        lambda: kb.load("basari").score(3),
        lambda: kb.load("basari").score([{}] * 3, tally="nope"),
    ],
)
def test_every_error_has_one_base(call):
    with pytest.raises(kb.LudexError) as caught:
        call()
    assert len(str(caught.value)) > 10


def test_every_language_has_every_phrase_with_the_same_details():
    def details(path):
        phrases = json.loads(path.read_text(encoding="utf-8"))
        return {key: set(re.findall(r"\{\w+\}", phrase)) for key, phrase in phrases.items()}

    for english in (ROOT / "kb/locales/en").glob("*.json"):
        for lang in ("es", "pt", "tr"):
            assert details(ROOT / "kb/locales" / lang / english.name) == details(english), (
                lang,
                english.name,
            )
