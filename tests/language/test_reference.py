"""The examples in docs/language.md are true."""

import json
import re
from pathlib import Path

import pytest

import kb

PAGE = (Path(__file__).parents[2] / "docs/language.md").read_text(encoding="utf-8")
GAME, TRANSLATION, VARIANT = re.findall(r"```rules\n(.*?)```", PAGE, re.DOTALL)
EXPRESSIONS = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", PAGE.split("## Expressions")[1].split("##")[0], re.M)


def test_its_files_verify(write):
    folder = write("orchard/orchard.rules", GAME).parent
    assert not kb.verify(folder).problems
    write("orchard/orchard.pt.rules", TRANSLATION)
    write("orchard/variants/big-orchards.rules", VARIANT)
    assert kb.verify(folder).ok
    game = kb.load(folder, ["big-orchards"], lang="pt")
    assert game.rule("planting", players=2).text == "Cada árvore custa 3 moedas. O limite é 6."


@pytest.mark.parametrize(("expression", "value"), EXPRESSIONS)
def test_its_expressions(write, expression, value):
    path = write("orchard/orchard.rules", f"{GAME}  value it = {expression}\n")
    assert kb.load(path).value("it").value == json.loads(value)
