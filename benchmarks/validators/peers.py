"""The same scoring on three rule engines.

Each has its rules parsed beforehand, and works out only the parts. Checking the input and ranking
are left to the direct Python.
"""

from collections.abc import Callable
from typing import Any

import zen
from json_logic import jsonLogic
from simpleeval import EvalWithCompoundTypes

from .direct import CHARACTERS, FAITH, TERRITORIES, Json, ranked, read

TABLES = {"FAITH": FAITH, "TERRITORIES": TERRITORIES, "CHARACTERS": CHARACTERS}
FORMULAS = {
    "faith-table": "FAITH[faith]",
    "final-scoring": "points",
    "score-territories": "TERRITORIES[territories]",
    "score-characters": "CHARACTERS[characters]",
    "score-ventures": "venture_points",
    "score-military": "[5, 2, 0, 0][len([a for a in armies if a > military])]",
    "score-resources": "(wood + stone + servants + coins) // 5",
}


def _scorer(parts: Callable[[Json], Json]) -> Callable[[Json], Json]:
    def score(given: Json) -> Json:
        players = read(given)
        armies = [player["military"] for player in players]
        return ranked(players, [parts({**player, "armies": armies}) for player in players])

    return score


def on_simpleeval() -> Callable[[Json], Json]:
    engine = EvalWithCompoundTypes(functions={"len": len})
    trees = {rule: engine.parse(formula) for rule, formula in FORMULAS.items()}

    def parts(player: Json) -> Json:
        engine.names = {**TABLES, **player}
        return {rule: engine.eval("", previously_parsed=tree) for rule, tree in trees.items()}

    return _scorer(parts)


def on_json_logic() -> Callable[[Json], Json]:
    def var(name: str) -> Json:
        return {"var": name}

    def row(table: str, key: Any) -> Json:
        return {"var": {"cat": [f"{table}.", key]}}

    goods = {"+": [var(name) for name in ("wood", "stone", "servants", "coins")]}
    stronger = {"+": [{">": [var(f"armies.{seat}"), var("military")]} for seat in range(4)]}
    rules = {
        "faith-table": row("FAITH", var("faith")),
        "final-scoring": var("points"),
        "score-territories": row("TERRITORIES", var("territories")),
        "score-characters": row("CHARACTERS", var("characters")),
        "score-ventures": var("venture_points"),
        "score-military": row("MILITARY", stronger),
        "score-resources": {"/": [goods, 5]},
    }

    def parts(player: Json) -> Json:
        data = {**TABLES, "MILITARY": [5, 2, 0, 0], **player}
        return {rule: int(jsonLogic(logic, data)) for rule, logic in rules.items()}

    return _scorer(parts)


def on_zen() -> Callable[[Json], Json]:
    """One compiled expression for the whole table, as each call has a cost of its own."""
    formulas = [
        f"{FAITH}[p.faith]",
        "p.points",
        f"{TERRITORIES}[p.territories]",
        f"{CHARACTERS}[p.characters]",
        "p.venture_points",
        f"[5, 2, 0, 0][{' + '.join(f'(sheet[{at}].military > p.military ? 1 : 0)' for at in range(4))}]",
        "floor((p.wood + p.stone + p.servants + p.coins) / 5)",
    ]
    expression = zen.compile_expression(f"map(sheet, [{', '.join(formulas).replace('p.', '#.')}])")

    def score(given: Json) -> Json:
        players = read(given)
        rows = expression.evaluate({"sheet": players})
        return ranked(players, [dict(zip(FORMULAS, row, strict=True)) for row in rows])

    return score
