"""An answer as data. These are tuples, not dataclasses, which take a sixth of the start-up to import."""

from __future__ import annotations

from typing import Any, NamedTuple, TypedDict

from kb.search.clues import Clue
from kb.search.numbers import Row
from kb.search.ranking import Match


class Check(TypedDict):
    """What `ludex check` takes to settle a case of a rule: `field=value` words, blank and for an example.

    `number` is the rule's only numeric field, if it has just one, with its bounds at each player count.
    """

    # The entry's, or nothing.
    name: list[str]
    blank: list[str]
    example: list[str]
    number: tuple[str, dict[int, tuple[int, int]]] | None


class Card(NamedTuple):
    """A rule in words. One that is `silent` has only an open point, which is its text."""

    id: str
    title: str
    text: str
    # For each table, each row's lowest key, highest key and words.
    tables: list[list[tuple[int, int, str]]]
    # By id, the question and the answer.
    faqs: dict[str, tuple[str, str]]
    # Each one's kind and words.
    notes: list[tuple[str, str]]
    sources: list[str]
    # The player counts that it is for, if not for all.
    only: str
    # The titles of those that touched it, by id.
    house_rules: dict[str, str]
    silent: bool
    # The language that it is in for want of a translation.
    untranslated: str
    stale: bool
    # Each one's id and title.
    related: list[tuple[str, str]]
    lines: list[str]
    check: Check | None


class Source(NamedTuple):
    """The game that a result is from. `name` and `variants` are as the user would type them.

    `players` is the count that its figures are for. `unseated` is one asked for that is not in `counts`.
    """

    id: str
    title: str
    name: str
    variants: tuple[str, ...]
    counts: tuple[int, int] | None
    players: int | None
    unseated: int | None
    # The file that has its words in this language.
    path: str
    clues: list[Clue]

    @property
    def options(self) -> list[str]:
        """Those that make another command use the same count and house rules."""
        count = ["--players", str(self.players)] if self.players else []
        return count + [word for variant in self.variants for word in ("--with", variant)]


class Found(NamedTuple):
    game: Source
    card: Card
    match: Match
    rows: list[Row]
    score: float

    @property
    def row_words(self) -> list[str]:
        """The rows asked about that the table has at this player count."""
        tables = self.card.tables
        rows = (row for meant in self.rows for row in tables[meant.table] if row[0] <= meant.key <= row[1])
        return list(dict.fromkeys(words for _, _, words in rows))

    @property
    def faq(self) -> tuple[str, str] | None:
        """The entry that matched. A rule that has no words of its own is its first entry."""
        if self.match.faq:
            return self.card.faqs[self.match.faq]
        return None if self.card.text else next(iter(self.card.faqs.values()), None)

    @property
    def text(self) -> str:
        """The rows asked about, the FAQ entry that fits, then the rule."""
        return "\n\n".join(
            filter(None, ["\n".join(self.row_words), "\n".join(self.faq or ()), self.card.text])
        )

    def check_words(self) -> list[str]:
        """The command that would settle a case of this rule, with the asker's numbers where they fit."""
        check, game = self.card.check, self.game
        if check is None:
            return []
        fields = check["example"] or check["blank"]
        if game.players:  # the example may not be possible at this count
            fields = check["blank"]
        if check["number"] and self.row_words:
            (name, bounds), key = check["number"], self.rows[0].key
            counts = [game.players] if game.players else bounds
            if count := next((c for c in counts if bounds[c][0] <= key <= bounds[c][1]), None):
                fields = [f"{name}={key}" if word.startswith(name + "=") else word for word in check["blank"]]
                fields += [f"players={count}"] if not game.players and count != min(bounds) else []
        return ["ludex", "check", game.name, *check["name"], *fields, *game.options]

    def why(self) -> dict[str, Any]:
        """The points that each word brought, the rule's closest line, and the words not in the book."""
        matched: dict[str, float] = {}
        for clue in self.game.clues:
            if (points := clue.evidence.get(self.match.rule, 0)) >= 0.05:
                word = clue.typed if clue.typed == clue.word.text else f"{clue.typed} → {clue.word.text}"
                matched[word] = round(matched.get(word, 0) + points, 1)
        return {
            "matched": dict(sorted(matched.items(), key=lambda item: -item[1])),
            "line": self.card.lines[self.match.line] if self.match.alike else None,
            "unknown": [clue.typed for clue in self.game.clues if clue.word.carries and not clue.known],
        }


class Reply(NamedTuple):
    """`results` are best first. `answers` has the best, or one for each game if several fit equally.

    `lang` is the language that the results are in, and `asked_in` the one to speak to the user in.
    """

    lang: str
    asked_in: str
    results: list[Found]
    answers: list[Found]
    # Whether the question itself named the game.
    named: bool = False

    def as_json(self, why: bool = False) -> dict[str, Any]:
        results = [
            {
                "game": found.game.id,
                "rule": found.card.id,
                "title": found.card.title,
                "text": found.text,
                "score": round(found.score, 3),
                "faq": found.match.faq,
                "notes": [{"kind": kind, "text": words} for kind, words in found.card.notes],
                "sources": found.card.sources,
                "house_rules": list(found.card.house_rules),
                **({"why": found.why()} if why else {}),
            }
            for found in self.results
        ]
        games = [found.game.id for found in self.answers]
        return {"answered": bool(self.answers), "lang": self.lang, "results": results, "games": games}
