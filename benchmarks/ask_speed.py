"""What `ludex ask` costs: a whole process, a warm question, and both with many games installed.

Times are the least of several runs, taken in turns so that a busy machine slows all alike.
"""

from __future__ import annotations

import argparse
import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from ask_accuracy import PRACTICE, read_questions

import kb
from kb.search.lexicon import general_words

LUDEX = [sys.executable, "-c", "from kb.cli.main import run; run()", "ask"]
QUESTION = "¿cuánto cuesta entrar en una torre ocupada?"
CASES = {
    "--game lorenzo": [QUESTION, "--game", "lorenzo"],
    "--game magnifico (a loose name)": [QUESTION, "--game", "magnifico"],
    "the game named in the question": [f"En Lorenzo, {QUESTION}"],
    "no game named": [QUESTION],
    "no game named, and several fit": ["who wins a tie?"],
}
# A child's peak memory starts from its parent's, so it is measured under a small one.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def write_games(folder: Path, count: int, rules: int = 20) -> None:
    """Each has everyday words, words of its own, and `ask` lines."""
    everyday = general_words("en")
    for number in range(count):
        chance = random.Random(number)
        own = [
            "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in "123") for _ in range(40)
        ]

        def words(length: int, chance: random.Random = chance, own: list[str] = own) -> str:
            return " ".join(chance.choice(own if chance.random() < 0.3 else everyday) for _ in range(length))

        lines = [f'game game-{number} "{own[0].title()} {own[1].title()}"', "players 2..4"]
        for rule in range(rules):
            lines += [
                f'rule r{rule} "{words(3)}"',
                f"  > {words(40)}.",
                f'  ask "{words(6)}?", "{words(6)}?"',
            ]
        (folder / f"game-{number}").mkdir(parents=True)
        (folder / f"game-{number}/game-{number}.rules").write_text("\n".join(lines) + "\n")


def seconds(command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def in_turns(commands: Sequence[Sequence[str]], runs: int = 15) -> list[float]:
    return [min(times) for times in zip(*([seconds(c) for c in commands] for _ in range(runs)), strict=True)]


def megabytes(command: Sequence[str]) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def warm_questions() -> None:
    questions = list(read_questions([PRACTICE], "all"))
    for name, given in {"game and language given": ("game", "lang"), "neither given": ()}.items():
        for _ in ("to open the indexes", "to time"):
            times = []
            for question in questions:
                start = time.process_time()
                kb.ask(question["q"], **{key: question[key] for key in given})
                times.append(time.process_time() - start)
        print(f"A warm question, {name}: {1000 * median(times):.2f} ms of CPU (median)")


def indexing(scratch: Path, count: int) -> Path:
    for size in (count // 10, count):
        write_games(folder := scratch / str(size), size)
        before = sum(os.times()[2:4])
        peak = megabytes([*LUDEX, QUESTION, "--rulesets", str(folder)])
        taken = sum(os.times()[2:4]) - before
        print(
            f"Indexing {size} games: {taken:.1f} s of CPU, {1000 * taken / size:.0f} ms a game, {peak:.0f} MB"
        )
    with (folder / "game-0/game-0.rules").open("a") as file:
        file.write('  ask "one more line"\n')
    print(f"After an edit to one: {seconds([*LUDEX, QUESTION, '--rulesets', str(folder)]):.2f} s")
    return folder


def main() -> None:
    compileall.compile_dir(os.path.dirname(kb.__file__), quiet=1)  # as installing it does
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    count = parser.parse_args().games
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LUDEX_CACHE"] = os.path.join(scratch, "cache")
        print(f"The first question, which indexes the shipped games: {seconds([*LUDEX, QUESTION]):.1f} s")
        warm_questions()
        many = ["--rulesets", str(indexing(Path(scratch), count))]
        print(f"\n{'':<33}{'shipped games':>36}{f'and {count} more':>38}")
        for name, words in CASES.items():
            commands = [[sys.executable, "-c", "pass"], [*LUDEX, *words], [*LUDEX, *words, *many]]
            bare, few, more = in_turns(commands)
            small, large = map(megabytes, commands[1:])
            print(
                f"{name:<33}{1000 * few:6.0f} ms = {few / bare:.1f} x bare Python, {small:.0f} MB"
                f"{1000 * more:11.0f} ms = {more / few:.1f} x that, {large:.0f} MB"
            )


if __name__ == "__main__":
    main()
