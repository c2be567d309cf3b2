"""Scores a sheet that has been read: round by round, and with and without house rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kb.backends.validator import FieldError, Validator
from kb.base.errors import InputError, LudexError
from kb.base.locale import say
from kb.model.game import Game
from kb.model.interpret import GapReached, evaluate
from kb.sheets.places import PlacedError
from kb.sheets.reader import Round, Sheet

Line = dict[str, Any]


def score(sheet: Sheet, game: Game, lang: str, players: int | None = None) -> Line:
    """The sheet's line, with names and reasons. Of several rounds, `rows` has the totals."""
    validator = Validator(game)
    lines = {}
    for number, played in sheet.rounds.items():
        given = {**played.shared, "sheet": played.rows, **({} if players is None else {"players": players})}
        try:
            rows = validator.evaluate(sheet.entry.name, given, lang, explain=True)["rows"]
        except FieldError as fault:
            raise _placed(fault, sheet.path, played) from None
        _require_round(number, sheet, game)
        names = [name or say(lang, "book.seat", number=at) for at, name in enumerate(played.names, 1)]
        lines[number] = [{"name": name, **row} for name, row in zip(names, rows, strict=True)]
    if len(lines) == 1:
        return {"rows": lines.popitem()[1]}
    rounds = [{"round": number, "rows": rows} for number, rows in lines.items()]
    return {"rows": _totals(lines, sheet.path), "rounds": rounds}


def _placed(fault: FieldError, path: str, played: Round) -> PlacedError:
    """The referee's complaint, at the cell that it is about."""
    inside = (
        cell for key, cell in played.places.items() if f"{fault.path}.".startswith((f"{key}.", f"{key}["))
    )
    cell, words = next(inside, None), str(fault)
    if cell is None:
        return PlacedError(LudexError(words.removeprefix("sheet: ")), path)
    cause = LudexError(words.partition("].")[2] if words.startswith("sheet[") else words)
    return PlacedError(cause, path, cell.line, cell.column)


def _require_round(number: int, sheet: Sheet, game: Game) -> None:
    played, times = sheet.rounds[number], game.entries[sheet.entry.name].times
    try:
        last = evaluate(times, {game.players: len(played.rows)}) if times else None
    except GapReached:
        return
    if isinstance(last, int) and (cell := played.places.get("round")) and not 1 <= number <= last:
        cause = InputError("input.number", low=1, high=last, found=number)
        raise PlacedError(PlacedError(cause, "round"), sheet.path, cell.line, cell.column)


def _totals(rounds: Mapping[int, Sequence[Line]], path: str) -> list[Line]:
    """Players are matched by name. Those who are level share a rank: a round's tie-breaks settle only it."""
    totals: dict[str, Line] = {}
    for number, rows in rounds.items():
        names = Counter(row["name"] for row in rows)
        if odd := [name for name in (*names, *totals) if names[name] != 1 or (totals and name not in totals)]:
            raise PlacedError(InputError("sheets.round_names", round=number, name=odd[0]), path)
        for row in rows:
            total = totals.setdefault(row["name"], {"name": row["name"], "value": 0, "parts": {}, "open": []})
            total["value"] += row["value"]
            total["open"] = sorted({*total["open"], *row["open"]})
            for rule, part in row["parts"].items():
                total["parts"][rule] = total["parts"].get(rule, 0) + part
    known = not any(row["open"] and row["rank"] is None for rows in rounds.values() for row in rows)
    values = sorted((total["value"] for total in totals.values()), reverse=True)
    return [
        {**total, "rank": values.index(total["value"]) + 1 if known else None} for total in totals.values()
    ]


def winners(line: Line) -> list[int] | None:
    """The positions of the rows that come first, if that is known. Unranked rows go by their totals."""
    rows = line.get("rows", ())
    if not rows or any(row["open"] for row in rows):
        return None
    best = max(row["value"] for row in rows)
    return [at for at, row in enumerate(rows) if row["value"] == best and row["rank"] in (1, None)]


@dataclass(frozen=True)
class Comparison:
    """`before` is an error line if the standard game cannot hold the sheet. `unused` are fields it lacks.

    A sheet of seats or of income is no `contest`, and has no winner.
    """

    before: Line
    after: Line
    unused: tuple[str, ...]
    contest: bool = False

    @property
    def winner_changes(self) -> bool | None:
        before, after = winners(self.before), winners(self.after)
        return None if before is None or after is None or not self.contest else before != after


def compare(sheet: Sheet, standard: Game, changed: Game, lang: str, players: int | None = None) -> Comparison:
    after = score(sheet, changed, lang, players)
    entry = standard.entries.get(sheet.entry.name)
    if entry is None or entry.kind != "sheet":
        return Comparison(
            {"error": say(lang, "library.sheet", game=standard.id, name=sheet.entry.name)}, after, ()
        )
    fields = {field.name for field in (*entry.fields, *standard.records[entry.record or ""])}
    unused: dict[str, None] = {}

    def known(given: Mapping[str, Any]) -> dict[str, Any]:
        unused.update({name: None for name in given if name not in fields})
        return {name: value for name, value in given.items() if name in fields}

    rounds = {
        number: replace(played, rows=list(map(known, played.rows)), shared=known(played.shared))
        for number, played in sheet.rounds.items()
    }
    try:
        before = score(replace(sheet, rounds=rounds), standard, lang, players)
    except LudexError as fault:
        before = {"error": fault.message(lang)}
    contest = (
        bool(entry.times) or entry.name == "final_score" or any(c.kind == "tiebreak" for c in entry.clauses)
    )
    return Comparison(before, after, tuple(unused), contest)
