"""What a site of 40 games costs against one of 4, and whether a game's pages grow with it.

The games are copies of the shipped ones, house rules and all, under new ids. Each build is a
process of its own with an empty cache, and the cost is its processor time.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kb.base.library import Library


def copy_game(source: Path, name: str, into: Path) -> None:
    header = re.compile(rf"^(game|translation) {source.name} |(?<=\" of ){source.name}$", re.MULTILINE)
    for path in Path(shutil.copytree(source, into / name)).rglob("*.rules"):
        text = header.sub(lambda found: found[0].replace(source.name, name), path.read_text("utf-8"))
        path.unlink()
        path.with_name(path.name.replace(f"{source.name}.", f"{name}.")).write_text(text, "utf-8")


def measure(copies: int, languages: str) -> tuple[int, float, float, int]:
    """How many games; the seconds and megabytes of the build; the bytes of one game's pages."""
    with tempfile.TemporaryDirectory() as work:
        names = []
        for number in range(copies):
            for game, folder in Library().folders.items():
                names.append(f"{game}-{number}")
                copy_game(Path(folder), names[-1], Path(work, "games"))
        words = ["site", "build", "--rulesets", "games", "--game", ",".join(names), "--lang", languages]
        environment = {**os.environ, "LUDEX_CACHE": os.path.join(work, "cache")}
        process = subprocess.Popen([sys.executable, "-m", "kb", *words], cwd=work, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        pages = Path(work, "ludex-site").glob(f"*/{names[0]}/**/index.html")
        size = sum(page.stat().st_size for page in pages)
    return len(names), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="en,es,pt,tr")
    rows = [measure(copies, parser.parse_args().lang) for copies in (1, 10)]
    print("| games | build | ratio | memory | one game's pages |\n" + "| --- " * 5 + "|")
    for games, seconds, memory, size in rows:
        print(
            f"| {games} | {seconds:.0f} s | {seconds / rows[0][1]:.1f} | {memory:.0f} MB | {size:,} bytes |"
        )


if __name__ == "__main__":
    main()
