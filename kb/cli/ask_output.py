"""A reply in the terminal: the answer first, then where it is from, then where to go next."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from kb.base.library import game_id
from kb.base.locale import say
from kb.cli.printer import Part, Printer
from kb.search.replies import Found, Reply

_NEAREST = 3
# Fewer games than this are indexed before anybody wonders.
_MANY = 10


class Notices:
    """What is said on standard error while the games are gathered."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._told: set[str] = set()

    def progress(self, done: int, total: int) -> None:
        """A terminal has one line that changes, and a log a line for each tenth."""
        out, words = Printer(sys.stderr), say(self._lang, "ask.indexing", done=done, total=total)
        if out.terminal:
            out.status(words if done < total else "")
        elif total >= _MANY and (done % (total // _MANY) == 0 or done == total):
            out.line(words)

    def broken(self, folder: str) -> None:
        if folder not in self._told:
            self._told.add(folder)
            words = say(self._lang, "cli.broken_game", name=game_id(folder), path=folder)
            Printer(sys.stderr).line(words, wrap=False)


def print_reply(out: Printer, question: str, reply: Reply, args: Namespace) -> None:
    if args.json:
        out.json(reply.as_json(args.why))
        return
    page = _Page(out, reply.asked_in, args.rulesets)
    if not reply.answers:
        page.nearest(reply.results)
    elif len(reply.answers) == 1:
        page.answer(reply.answers[0])
        page.next_steps(reply.answers[0], reply.results)
    else:
        page.several(reply.answers)
    if args.why:
        page.why(question, reply.results)


class _Page:
    def __init__(self, out: Printer, lang: str, rulesets: str | None) -> None:
        self.out = out
        self.lang = lang
        self._rulesets = ["--rulesets", rulesets] if rulesets else []

    def answer(self, found: Found) -> None:
        out, card, game = self.out, found.card, found.game
        count = say(self.lang, "book.player" if game.players == 1 else "book.players", count=game.players)
        place = " · ".join([game.title, *([count] if game.players else [])])
        out.line((card.title, "bold"), (f"  [{card.id}] · {place}", "dim"), hang=2)
        self._warnings(found)
        for row in found.row_words:
            out.line((row, "green"), indent=2, hang=2)
        if found.faq and found.faq[0] != card.title:
            out.line(
                (found.faq[0], "cyan"), (f"  [{found.match.faq}]" if found.match.faq else "", "dim"), indent=2
            )
        if found.faq:
            out.text(found.faq[1], 2)
        if card.text and (found.faq or found.row_words):
            out.line()
        if card.silent:
            self._note("book.open", card.text, "yellow")
        elif card.text:
            out.text(card.text, 2)
        for kind, words in card.notes:
            self._note(f"book.{kind}", words, "dim" if kind == "added" else "yellow")
        for source in card.sources:
            self._note("book.source", (source, "dim"))

    def _warnings(self, found: Found) -> None:
        card, game, warnings = found.card, found.game, []
        if card.house_rules:
            warnings.append(f"{say(self.lang, 'book.house_rule')}: {', '.join(card.house_rules.values())}")
        if game.unseated and game.counts:
            low, high = game.counts
            details = {"game": game.title, "low": low, "high": high, "players": game.unseated}
            warnings.append(say(self.lang, "library.players", **details))
        if card.only:
            warnings.append(say(self.lang, "book.only", players=card.only))
        if card.untranslated:
            warnings.append(say(self.lang, "book.untranslated", lang=card.untranslated))
        if card.stale:
            warnings.append(say(self.lang, "book.stale"))
        for warning in warnings:
            self.out.line((warning, "yellow"), indent=2, hang=2)

    def _note(self, label: str, words: Part, style: str = "dim") -> None:
        self.out.line((say(self.lang, label) + ": ", style), words, indent=2, hang=2)

    def next_steps(self, found: Found, results: list[Found]) -> None:
        """The runner-up comes first, since it is the answer when the best is not."""
        near = [(other.card.id, other.card.title) for other in results if other.game.id == found.game.id][1:]
        related = list(dict.fromkeys([*near[:2], *found.card.related, *near[2:]]))[:_NEAREST]
        command = found.check_words()
        if related or command:
            self.out.line()
        if related:
            self.out.line((say(self.lang, "book.related") + ":", "dim"))
        for name, title in related:
            self.out.line(title, (f"  [{name}]", "dim"), indent=2, hang=2)
        if command:
            self.out.line((say(self.lang, "ask.check") + ":", "dim"))
            self._command(command)

    def _command(self, words: list[str]) -> None:
        from shlex import join

        self.out.line((join([*words, *self._rulesets]), "cyan"), indent=2, wrap=False)

    def several(self, answers: list[Found]) -> None:
        games = ", ".join(found.game.id for found in answers)
        self.out.line((say(self.lang, "ask.several", games=games), "yellow"))
        for found in answers:
            self.out.line()
            self.answer(found)

    def nearest(self, results: list[Found]) -> None:
        self.out.line((say(self.lang, "ask.not_covered"), "yellow"))
        if not results:
            return
        self.out.line()
        self.out.line((say(self.lang, "ask.nearest") + ":", "dim"))
        for found in results[:_NEAREST]:
            self.out.line(
                found.card.title, (f"  [{found.card.id}] · {found.game.title}", "dim"), indent=2, hang=2
            )
        first = results[0]
        self.out.line((say(self.lang, "ask.read") + ":", "dim"))
        self._command(
            ["ludex", "show", first.game.name, first.card.id, "--lang", self.lang, *first.game.options]
        )

    def why(self, question: str, results: list[Found]) -> None:
        out, lang = self.out, self.lang
        for found in results[:_NEAREST]:
            why = found.why()
            out.line()
            out.line(
                (f"{found.score:.2f}", "bold"),
                f"  {found.card.title}",
                (f"  [{found.card.id}] · {found.game.title}", "dim"),
            )
            if why["matched"]:
                self._note(
                    "ask.matched", ", ".join(f"{w} {points:.1f}" for w, points in why["matched"].items())
                )
            if why["line"]:
                self._note("ask.closest", f"“{why['line']}” ({found.match.alike:.0%})")
            if why["unknown"]:
                self._note("ask.unknown", ", ".join(why["unknown"]))
        out.line()
        path = os.path.normpath(results[0].game.path) if results else say(lang, "ask.the_file")
        out.line((say(lang, "ask.teach", path=path), "dim"))
        escaped = "".join("\\" * (sign in '"\\{}[]“”') + sign for sign in " ".join(question.split()))
        out.line((f'ask "{escaped}"', "cyan"), indent=2, wrap=False)
