"""One result of the referee on the terminal: the answer first, then each rule behind it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from kb.base.locale import say
from kb.cli.printer import Part, Printer
from kb.cli.scores import Scores, cited
from kb.model.game import Entry
from kb.prose.cases import Narrator, settings
from kb.prose.renderer import Renderer
from kb.sheets.scoring import Line


def heading(out: Printer, book: Renderer, title: str) -> None:
    out.line((f"{book.title} · {title}", "bold"))
    if titles := book.house_rules([variant.id for variant in book.game.variants]):
        out.line((f"{say(book.lang, 'book.house_rule')}: {', '.join(titles)}", "yellow"))


class Verdicts:
    def __init__(self, out: Printer, narrator: Narrator, entry: Entry) -> None:
        self._out = out
        self._narrator = narrator
        self._entry = entry
        self._lang = narrator.lang

    def result(self, line: Line, players: int | None) -> None:
        scores = Scores(self._out, self._narrator, self._entry)
        if "rows" in line:
            scores.sheet(line)
        else:
            self._out.line()
            (self._check if "ok" in line else self._tally if "parts" in line else self._value)(line)
            for reason in line["reasons"]:
                if reason["kind"] == "show":
                    self._out.line(
                        (f"{reason['text'] or reason['title']}: ", "dim"), reason["figure"], indent=2
                    )
                elif reason["kind"] == "open" and reason["text"]:
                    self._out.line(("? ", "yellow"), reason["text"], indent=2, hang=2)
            if line.get("ok"):
                counted = self._narrator.game.counted
                self._checked(line["assumed"].get("players", players) if counted else None)
            scores.open_points(line["open"])
        self._assumed(line["assumed"])

    def _check(self, line: Line) -> None:
        mark, key, style = {
            True: ("✓", "allowed", "green"),
            False: ("✗", "refused", "red"),
            None: ("?", "unsettled", "yellow"),
        }[line["ok"]]
        self._out.line((f"{mark} {say(self._lang, f'referee.{key}')}", style))
        for reason in line["reasons"]:
            if reason["kind"] == "require":
                source = (cited(self._narrator, reason["rule"]), "dim" if reason["text"] else "")
                self._out.line("- ", reason["text"], "\n" if reason["text"] else "", source, indent=2, hang=2)

    def _checked(self, players: int | None) -> None:
        rules = self._narrator.game.rules
        required = dict.fromkeys(clause.rule for clause in self._entry.clauses if clause.kind == "require")
        names = [r for r in required if players is None or r not in rules or players in rules[r].counts]
        if names:
            self._out.line(
                (say(self._lang, "referee.checked", rules=", ".join(names)), "dim"), indent=2, hang=2
            )

    def _tally(self, line: Line) -> None:
        total = say(self._lang, "referee.subtotal" if line["open"] else "referee.total")
        self._out.line((f"{total}: {line['value']}", "bold"))
        parts: list[list[Part]] = []
        for reason in line["reasons"]:
            if reason["kind"] == "add":
                figure = "?" if reason["value"] is None else reason["figure"]
                parts.append([figure, f"{reason['text'] or reason['title']} [{reason['rule']}]"])
        self._out.table(parts, right=[0], indent=2)

    def _value(self, line: Line) -> None:
        reasons = line["reasons"]
        if self._entry.kind == "table":
            self._out.table([[reason["text"], (reason["figure"], "bold")] for reason in reasons], indent=2)
        else:
            self._out.line((reasons[-1]["figure"], "bold"))
        if reasons:
            self._out.line((cited(self._narrator, reasons[-1]["rule"]), "dim"), indent=2)

    def _assumed(self, assumed: Mapping[str, Any]) -> None:
        if assumed:
            self._out.line()
            words = " ".join(settings(assumed))
            self._out.line((f"{say(self._lang, 'referee.assumed')}: {words}", "dim"), hang=2)
