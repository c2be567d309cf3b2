"""How often `ludex ask` finds the right rule, by language and by kind of question.

Questions are JSON Lines with `game`, `lang`, `q`, `rules` and `kind`. Each file's odd lines are for
tuning and its even lines are held out, so tune with `--half tuning` and report the default.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import kb
from kb.base.library import Library

HALVES = {"held-out": slice(1, None, 2), "tuning": slice(0, None, 2), "all": slice(None)}
PRACTICE = Path(__file__).parent.parent / "tests/data/questions"

Question = dict[str, Any]
Outcome = tuple[Question, kb.Answer]


def read_questions(paths: Sequence[Path], half: str) -> Iterator[Question]:
    for path in paths:
        for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
            lines = [line for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
            yield from map(json.loads, lines[HALVES[half]])


def without_ask_lines(rulesets: str | None, folder: Path, *, bare: bool = False) -> Path:
    """A copy of the games. A `bare` one is like an imported book: one language, and no synonyms."""
    for name, source in Library(rulesets).folders.items():
        shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("variants"))
    for file in folder.glob("*/*.rules"):
        text = re.sub(r"(?m)^[ \t]+ask .*\n", "", file.read_text("utf-8"))
        file.write_text(re.sub(r'(?m)^(term .*?) also ".*"', r"\1", text) if bare else text, "utf-8")
        if bare and len(file.suffixes) > 1:
            file.unlink()
    return folder


def is_right(question: Question, hits: Sequence[kb.Hit]) -> bool:
    return any(hit.game == question["game"] and hit.rule in question["rules"] for hit in hits)


def share(outcomes: Sequence[Outcome], holds: Callable[[Question, kb.Answer], bool]) -> str:
    return f"{100 * sum(holds(*outcome) for outcome in outcomes) / len(outcomes):.1f}%" if outcomes else "-"


def row(name: str, outcomes: Sequence[Outcome]) -> None:
    covered = [outcome for outcome in outcomes if outcome[0]["rules"]]
    silent = [outcome for outcome in outcomes if not outcome[0]["rules"]]
    cells = [
        len(covered),
        share(covered, lambda question, answer: is_right(question, answer.results[:1])),
        share(covered, lambda question, answer: is_right(question, answer.results[:3])),
        share(covered, lambda _, answer: not answer.answered),
        len(silent),
        share(silent, lambda _, answer: not answer.answered),
    ]
    print(f"{name:<34}" + "".join(f"{cell:>13}" for cell in cells))


def is_shown(question: Question, answer: kb.Answer) -> bool:
    """Whether the right rule is the answer, or one of those shown when several games fit."""
    firsts = {hit.game: hit for hit in reversed(answer.results)}
    return is_right(question, [firsts[game] for game in answer.games])


def report(questions: list[Question], rulesets: str | None, scratch: Path, misses: bool) -> None:
    def asked(*given: str, games: str | Path | None = rulesets, only: str = "") -> list[Outcome]:
        chosen = (question for question in questions if only in ("", question["lang"]))
        return [(q, kb.ask(q["q"], rulesets=games, **{key: q[key] for key in given})) for q in chosen]

    heads = ("answerable", "first", "first three", "declined", "unanswerable", "declined")
    print(" " * 34 + "".join(f"{head:>13}" for head in heads))
    outcomes = asked("game", "lang")
    row("game and language given", outcomes)
    for key in ("lang", "kind"):
        for value in dict.fromkeys(question.get(key) for question in questions):
            row(f"  {value}", [outcome for outcome in outcomes if outcome[0].get(key) == value])
    row("language not given", guessed := asked("game"))
    row("neither given", neither := asked())
    row("no ask lines", asked("game", "lang", games=without_ask_lines(rulesets, scratch / "prose")))
    bare = without_ask_lines(rulesets, scratch / "bare", bare=True)
    row("nor synonyms, nor translations: en", asked("game", "lang", games=bare, only="en"))
    print("\nLanguage worked out rightly:", share(guessed, lambda q, answer: answer.lang == q["lang"]))
    covered = [outcome for outcome in neither if outcome[0]["rules"]]
    print("With neither given, the right rule is shown as an answer:", share(covered, is_shown))
    print(
        "With neither given, several games answer:", share(covered, lambda _, answer: len(answer.games) > 1)
    )
    for question, answer in outcomes if misses else ():
        if answer.answered != bool(question["rules"]) or (answer.answered and not is_shown(question, answer)):
            found = [hit.rule for hit in answer.results[:3]]
            print(question["q"], question["rules"], found, "" if answer.answered else "declined")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[PRACTICE], help="files, or folders of them")
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--rulesets", help="a folder of your own games")
    parser.add_argument("--misses", action="store_true", help="list the questions that went wrong")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"LUDEX_CACHE": os.path.join(scratch, "cache"), "LUDEX_LANG": "C"}
        report(list(read_questions(args.paths, args.half)), args.rulesets, Path(scratch), args.misses)


if __name__ == "__main__":
    main()
