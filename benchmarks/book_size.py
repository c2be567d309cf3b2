"""What a 15,000-rule book costs against a 1,500-rule one, from Markdown to a site.

Each stage is a command in a process of its own, with an empty cache, so the later ones compile too.
The cost is processor time, less that of the same command on a book of one chapter, so that
starting Python does not flatter the ratio. The best of a few passes is reported.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from itertools import accumulate, product
from pathlib import Path

RULES_IN_A_TOPIC, TOPICS_IN_A_CHAPTER = 5, 10
CHAPTER = RULES_IN_A_TOPIC * TOPICS_IN_A_CHAPTER
COMMON = "the a of to each player may must not card turn round point take place score move when if and or"
SYLLABLES = [first + second for first, second in product("bdfgklmnprstv", "aeiou")]
STAGES = {
    "import": ["import", "book.md", "--game", "book", "--lang", "en"],
    "compile": ["compile", "./book", "--to", "python", "-o", "book.py"],
    "index": ["ask", "when may a player take a card?", "--game", "./book"],
    "verify": ["verify", "book"],
    "publish": ["site", "build", "--game", "./book", "-o", "site"],
}


def book(rules: int) -> str:
    """Numbered rules that cite each other. As in real text, the n-th word is 1/n as common as the first."""
    chance = random.Random(1)
    vocabulary = COMMON.split() + ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))

    def words(count: int) -> str:
        return " ".join(chance.choices(vocabulary, cum_weights=weights, k=count)).capitalize()

    lines = ["# Book"]
    for chapter in range(1, rules // CHAPTER + 1):
        lines.append(f"## {chapter}. {words(3)}")
        for topic in range(1, TOPICS_IN_A_CHAPTER + 1):
            lines.append(f"### {chapter}.{topic} {words(3)}")
            for rule in range(1, RULES_IN_A_TOPIC + 1):
                title = f"**{words(3)}.** " if rule % 2 else ""
                cited = f"{chance.randint(1, chapter)}.{topic}.1"
                lines.append(f"{chapter}.{topic}.{rule} {title}{words(18)}. {words(12)} (see {cited}).")
            lines.append(f"- {words(4)}\n- {words(4)}")
    return "\n\n".join(lines) + "\n"


def costs(rules: int) -> dict[str, tuple[float, float]]:
    """Each stage's seconds and megabytes."""
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "book.md").write_text(book(rules), encoding="utf-8")
        for stage, words in STAGES.items():
            environment = {**os.environ, "LUDEX_CACHE": os.path.join(folder, f"cache-{stage}")}
            with tempfile.TemporaryFile() as log:
                command = [sys.executable, "-m", "kb", *words]
                process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
                _, status, usage = os.wait4(process.pid, 0)
                log.seek(0)
                output = log.read().decode()
            unanswered = stage == "index" and "Traceback" not in output
            assert os.waitstatus_to_exitcode(status) <= unanswered, output
            assert stage != "import" or f"Rules: {rules}." in output, output
            found[stage] = (usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=3)
    sizes = (CHAPTER, 1_500, 15_000)
    passes = [{size: costs(size) for size in sizes} for _ in range(parser.parse_args().passes)]
    print("| stage | 1,500 rules | 15,000 rules | ratio | memory at 15,000 |\n" + "| --- " * 5 + "|")
    for stage in STAGES:
        start, small, large = (min(run[size][stage][0] for run in passes) for size in sizes)
        per_rule = [
            (seconds - start) / (size - CHAPTER)
            for seconds, size in zip((small, large), sizes[1:], strict=True)
        ]
        ratio, memory = 10 * per_rule[1] / per_rule[0], passes[0][sizes[-1]][stage][1]
        print(f"| {stage} | {small:.1f} s | {large:.1f} s | {ratio:.1f} | {memory:.0f} MB |")


if __name__ == "__main__":
    main()
