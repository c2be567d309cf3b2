"""Lorenzo's final scoring for four players: generated, written directly, and on other rule engines.

Needs `pip install '.[bench]'` and `npm install --prefix benchmarks`. Every contender must give the
same result on every sheet. Passes are interleaved, and each one's best is reported.
"""

import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from validators import direct, peers

from kb.backends.source import javascript_source, python_source
from kb.base.library import Library
from kb.model.loading import load_named

SHEETS = 500
PASSES = 25
USUAL = {"points": 90, "venture_points": 30, "military": 25, "faith": 15, "territories": 6, "characters": 6}


def sheets() -> list[direct.Json]:
    chance = random.Random(1)

    def player(seat: int) -> direct.Json:
        return {**{name: chance.randint(0, USUAL.get(name, 12)) for name in direct.BOUNDS}, "seat": seat}

    return [{"sheet": [player(seat) for seat in chance.sample(range(1, 5), 4)]} for _ in range(SHEETS)]


def microseconds(contenders: Mapping[str, Callable[[Any], Any]], inputs: list[Any]) -> dict[str, float]:
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(PASSES):
        for name, score in contenders.items():
            start = time.process_time()
            for given in inputs:
                score(given)
            best[name] = min(best[name], (time.process_time() - start) * 1e6 / len(inputs))
    return best


def report(times: Mapping[str, float]) -> None:
    first = next(iter(times.values()))
    for name, taken in times.items():
        print(f"{name:22} {taken:9.1f} µs {taken / first:8.2f}×")


def main() -> None:
    game, inputs = load_named(Library(), "lorenzo"), sheets()
    module: dict[str, Any] = {"__name__": "lorenzo"}
    exec(python_source(game), module)
    contenders = {
        "direct Python": direct.final_score,
        "generated Python": lambda given: module["evaluate"]("final_score", given),
        "simpleeval": peers.on_simpleeval(),
        "json-logic": peers.on_json_logic(),
        "zen-engine": peers.on_zen(),
    }
    for name, score in contenders.items():
        assert list(map(score, inputs)) == list(map(direct.final_score, inputs)), f"{name} differs"
    report(microseconds(contenders, inputs))
    with tempfile.TemporaryDirectory() as folder:
        validator = Path(folder, "lorenzo.mjs")
        validator.write_text(javascript_source(game, form="module"), encoding="utf-8")
        command = ["node", str(Path(__file__).parent / "validators/publicodes.mjs"), str(validator)]
        given = json.dumps({"sheets": inputs, "tables": peers.TABLES})
        run = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    print()
    report(json.loads(run.stdout))


if __name__ == "__main__":
    main()
