"""Times `ludex verify` as a user runs it: a new process, start-up and compiling included.

python benchmarks/verify_speed.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kb.base.library import Library, variant_files

RUNS = 3
REWRITTEN = """
replace rule score-majority "Gem majorities"
  > The most gems of a colour score it: {majority_points}.
  in round_score
    add sum(majority_points[c] for c in Colour if player.gems[c] > max(o.gems[c] for o in others))
"""
NEEDLE = """
extend rule score-ventures
  in final_score
    add 1 when (player.points * 7919 + player.military * 104729 + player.venture_points) % 1000003 == 4242
"""
TOO_HARD = """
always cubes "No cube is the sum of two"
  a: 1..100000
  b: 1..100000
  c: 1..100000
  require a * a * a + b * b * b != c * c * c
"""
OWN = {
    "one line that leaves three gaps": ("lorenzo", "set card_limit = 7", "error[gap]"),
    "rewritten logic, proved the same": ("basari", REWRITTEN, "Proved the same"),
    "a change on one input in a million": ("lorenzo", NEEDLE, "ludex check"),
    "a statement too hard to prove": ("lorenzo", TOO_HARD, "warning[unproved]"),
    "a hundred players": ("lorenzo", "set players = 2..100", "warning[unproved]"),
}


def processor_time():
    return os.times().children_user + os.times().children_system


def medians(times):
    return tuple(map(statistics.median, zip(*times, strict=True)))


def seconds(words, expected, runs=RUNS):
    """The medians of wall-clock and processor time, each run with an empty cache."""
    times = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            settings = {**os.environ, "LUDEX_CACHE": cache, "LUDEX_LANG": "en"}
            command = [sys.executable, "-m", "kb", *map(str, words)]
            start, used = time.perf_counter(), processor_time()
            done = subprocess.run(command, env=settings, capture_output=True, text=True)
            times.append((time.perf_counter() - start, processor_time() - used))
        assert expected in done.stdout, done.stdout + done.stderr
    return medians(times)


def prose_book(folder, rules):
    lines = [
        f'rule r{n} "Rule {n}"\n  > Words about [the first rule](#r0), number {n}.' for n in range(rules)
    ]
    path = folder / f"book{rules}.rules"
    path.write_text("\n".join([f'game book{rules} "Book"', *lines]), encoding="utf-8")
    return path


def main():
    unit = seconds(["show", "lorenzo", "card-limit"], "card-limit")

    def report(name, taken):
        print(f"{name:<48} {taken[0]:6.2f} s {taken[1]:6.2f} s {taken[1] / unit[1]:6.1f} ×", flush=True)

    print(f"{'':<48} {'wall':>8} {'CPU':>8} {'ratio':>8}")
    report("compiling Lorenzo, to show one rule", unit)
    variants = [path for folder in Library().folders.values() for path in variant_files(folder).values()]
    each = [seconds(["verify", path], "No problems", runs=1) for path in variants]
    report(f"a shipped house rule: median of {len(each)}", medians(each))
    report("a shipped house rule: slowest", max(each))
    report("everything shipped", seconds(["verify", "--strict"], "No problems", runs=1))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "mine.rules"
        for name, (game, text, expected) in OWN.items():
            path.write_text(f'variant mine "Mine" of {game}\n{text}', encoding="utf-8")
            report(name, seconds(["verify", path], expected))
        for rules in (1_500, 15_000):
            book = prose_book(Path(scratch), rules)
            report(f"a book of {rules:,} rules in prose", seconds(["verify", book], "No problems", runs=1))


if __name__ == "__main__":
    main()
