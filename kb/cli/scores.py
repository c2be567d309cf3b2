"""A scored sheet on the terminal: who won, and where each point came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kb.base.locale import say
from kb.base.text import brief
from kb.cli.printer import Part, Printer
from kb.model.game import Entry
from kb.prose.cases import Narrator
from kb.prose.renderer import Renderer
from kb.sheets.scoring import Comparison, Line, winners


def cited(narrator: Narrator, rule: str) -> str:
    return f"{narrator.rule_title(rule)} [{rule}]"


class Scores:
    def __init__(self, out: Printer, narrator: Narrator, entry: Entry) -> None:
        self._out = out
        self._narrator = narrator
        self._entry = entry
        self._lang = narrator.lang

    def _say(self, key: str, **details: object) -> str:
        return say(self._lang, f"referee.{key}", **details)

    def _names(self, rows: Sequence[Line]) -> list[str]:
        names = (row.get("name") or say(self._lang, "book.seat", number=at) for at, row in enumerate(rows, 1))
        return [brief(str(name), 40) for name in names]

    def sheet(self, line: Line) -> None:
        rows = line["rows"]
        self._standings(rows)
        if "rounds" not in line:
            self._tie_breaks(rows)
        elif len(winners(line) or ()) > 1:
            self._out.line((self._say("level_totals"), "yellow"), indent=2)
        self._parts(line)
        for name, row in zip(self._names(rows), rows, strict=True):
            for reason in row.get("reasons", ()):
                if reason["kind"] == "show":
                    self._out.line(
                        (f"{name} · {reason['text'] or reason['title']}: ", "dim"), reason["figure"], hang=2
                    )
        self.open_points(dict.fromkeys(rule for row in rows for rule in row["open"]))

    def _standings(self, rows: Sequence[Line]) -> None:
        table: list[list[Part]] = []
        for name, row in sorted(zip(self._names(rows), rows, strict=True), key=lambda r: r[1]["rank"] or 0):
            style = "green" if row["rank"] == 1 else ""
            cells: list[Part] = [(f"{row['rank']}.", style)] if row["rank"] else []
            table.append([*cells, (name, style), (str(row["value"]), style), (self._unsure(row), "yellow")])
        self._out.line()
        self._out.table(table, right=[len(table[0]) - 2], indent=2)

    @staticmethod
    def _unsure(row: Line) -> str:
        return "+ ?" if row["open"] and row["rank"] is None else ""

    def _tie_breaks(self, rows: Sequence[Line]) -> None:
        rules = dict.fromkeys(clause.rule for clause in self._entry.clauses if clause.kind == "tiebreak")
        titles = "; ".join(cited(self._narrator, rule) for rule in rules)
        if sum(row["rank"] == 1 and not row["open"] for row in rows) > 1:
            self._out.line((self._say("tie_stands", rules=titles), "yellow"), indent=2)
        elif len({(row["value"], row["rank"]) for row in rows}) > len({row["value"] for row in rows}):
            self._out.line(self._say("tie_broken", rules=titles), indent=2)

    def _parts(self, line: Line) -> None:
        rows = line["rows"]
        table: list[list[Part]] = [["", *((brief(name, 14), "bold") for name in self._names(rows))]]
        for rule in dict.fromkeys(clause.rule for clause in self._entry.clauses if clause.kind == "add"):
            table.append([cited(self._narrator, rule), *(str(row["parts"].get(rule, "?")) for row in rows)])
        table.append([(self._say("total"), "bold"), *((str(row["value"]), "bold") for row in rows)])
        for played in line.get("rounds", ()):
            values = {row["name"]: str(row["value"]) for row in played["rows"]}
            table.append(
                [(self._say("round", number=played["round"]), "dim"), *(values[r["name"]] for r in rows)]
            )
        self._out.line()
        self._figures(table)

    def _figures(self, table: list[list[Part]]) -> None:
        """Words and then figures, or on a narrow terminal figures and then words, which can be wrapped."""
        columns = list(zip(*table, strict=True))
        width = sum(2 + max(len(c if isinstance(c, str) else c[0]) for c in column) for column in columns)
        if width <= self._out.columns:
            self._out.table(table, right=range(1, len(columns)), indent=2)
        else:
            self._out.table([[*row[1:], row[0]] for row in table], right=range(len(columns) - 1), indent=2)

    def open_points(self, rules: Iterable[str]) -> None:
        """Each silent rule, with what its author says of it."""
        game = self._narrator.game
        for rule in rules:
            from kb.prose.markup import text  # slow to import, and seldom needed

            self._out.line()
            self._out.line((f"? {self._say('open')}: ", "yellow"), cited(self._narrator, rule), hang=2)
            remarks = Renderer(game, self._lang).rule(rule).remarks if rule in game.rules else ()
            for remark in remarks:
                if remark.kind == "open":
                    self._out.text(text(remark.words), 2)

    def comparison(self, comparison: Comparison) -> None:
        before, after = comparison.before, comparison.after
        self._out.line()
        if "error" in before:
            self._out.line((self._say("standard_cannot", cause=before["error"]), "yellow"), hang=2)
            return
        table: list[list[Part]] = [
            ["", (self._say("standard"), "bold"), (self._say("with_house_rules"), "bold")]
        ]
        for name, *sides in zip(self._names(after["rows"]), before["rows"], after["rows"], strict=True):
            ranks = (f"({row['rank']}.)" if row["rank"] else self._unsure(row) for row in sides)
            table.append([name, *(f"{row['value']} {rank}" for row, rank in zip(sides, ranks, strict=True))])
        self._out.table(table, right=[1, 2], indent=2)
        if comparison.unused:
            self._out.line((self._say("unused", names=", ".join(comparison.unused)), "dim"), indent=2)
        if not comparison.contest:
            return
        was, now = (self._winners(line) for line in (before, after))
        verdict = {True: "winner_changes", False: "winner_stays", None: "winner_open"}[
            comparison.winner_changes
        ]
        self._out.line()
        self._out.line((self._say(verdict, before=was, after=now), "bold"))

    def _winners(self, line: Line) -> str:
        names = self._names(line["rows"])
        return ", ".join(names[at] for at in winners(line) or ()) or say(self._lang, "input.unknown")
