"""Checks `ludex verify` against plain evaluation, on every mutant of the shipped games.

python benchmarks/verify_soundness.py [SHARE]

A mutant changes one number, comparison or operator, or drops one table row or clause. Each witness is
replayed, and each claim ("the same", "no gap", "dead", "impossible", "always") is put to random inputs,
or to all of them where there are few. With SHARE, such as 0.1, only a seeded part of the mutants is tried.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from kb.base.library import Library, game_file
from tests.review.mutants import Auditor, mutations

SAMPLES = 40
EXHAUSTIVE = 1_000


def main(share):
    counts, kinds, wrong = Counter(), Counter(), 0
    for name, folder in Library().folders.items():
        source, seeded = Path(game_file(folder)).read_text(encoding="utf-8"), random.Random(name)
        mutants = [mutant for mutant in mutations(source) if seeded.random() < share]
        print(f"{name}: {len(mutants)} mutants", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            auditor = Auditor(source, Path(scratch), seeded, SAMPLES, EXHAUSTIVE)
            for kind, rule in mutants:
                kinds[f"made: {kind}"] += 1
                try:
                    auditor.audit(rule)
                except AssertionError as disagreement:
                    wrong += 1
                    print(f"DISAGREEMENT in {name}:\n{rule}{disagreement}\n", flush=True)
            counts += auditor.counts
    for label, count in [
        *kinds.items(),
        *sorted({"unproved": 0, **counts}.items()),
        ("disagreements", wrong),
    ]:
        print(f"{label:<30} {count:>10,}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 1))
