"""Brings a translation up to date by editing its text, so that the translator's lines stay as they are.

Only three things are ever written: lines to fill in, stamps, and comments of two kinds. `#|` gives
the base words that the line below it was made from. `#+` gives what they have since become.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from kb.authoring.translating.slots import ASK, TITLE, WORDS, Slot, filled, indent_of, places, slots
from kb.base.text import printable
from kb.syntax.layout import Line, code_of, outline
from kb.syntax.passages import HeadingKey, PassageKey, keyed_headings, stamp
from kb.syntax.tree import Document, Heading

_BASE, _NEWER = "#|", "#+"
HEADER = ("header", "")


class Editor:
    """`rows` are the translation's lines. Edits are noted by line number, and made by `result`."""

    def __init__(self, base: Document, translation: Document, rows: Sequence[str]) -> None:
        self._ours = {key: heading for key, heading in keyed_headings(base).items() if filled(heading)}
        self._theirs = keyed_headings(translation)
        self._rows = rows
        top = outline(printable("\n".join(rows).replace("\f", " ")), translation.path, [])
        self._lines = {line.number: line for line in top}
        first = min((h.span.line for h in translation.headings if h.kind != "source"), default=len(rows) + 1)
        self._opening = [line for line in top if line.number < first]
        self._unit = next((indent_of(line.children[0].rows[0]) for line in top if line.children), "  ")
        self._replaced: dict[int, str | None] = {}
        self._before: dict[int, list[str]] = defaultdict(list)
        self._after: dict[int, list[str]] = defaultdict(list)
        self.added = self.stamped = 0

    def result(self) -> list[tuple[int | None, str]]:
        """Each line, with its old number if it had one."""
        found: list[tuple[int | None, str]] = []
        for number, row in enumerate(self._rows, 1):
            found += [(None, new) for new in self._before.get(number, ())]
            if (kept := self._replaced.get(number, row)) is not None:
                found.append((number, kept))
            found += [(None, new) for new in self._after.get(number, ())]
        return found

    def stamp_unstamped(self) -> None:
        for key, base in self._ours.items():
            if key in self._theirs and self._theirs[key].stamp is None:
                self._stamp(self._theirs[key], base)
                self.stamped += 1

    def update(self, accepted: Collection[HeadingKey]) -> None:
        """Adds what is missing, in the base text's order. The `accepted` headings are up to date again."""
        self.stamp_unstamped()
        end = opening_end = _end(self._opening)
        for key, base in self._ours.items():
            if heading := self._theirs.get(key):
                is_stale = heading.stamp not in (None, stamp(base))
                if is_stale and (key in accepted or not filled(heading)):
                    self._stamp(heading, base)
                    is_stale = False
                self._complete(heading, base, is_stale)
                end = max(opening_end, _end([self._lines[heading.span.line]]))
            else:
                own, *inner = slots(base)
                self._after[end] += ["", *_comments(_BASE, own, ""), f"{own.blank} @{stamp(base)}"]
                self._after[end] += [line for slot in inner for line in self._new(slot, self._unit)]
                self.added += len(filled(base))

    def _stamp(self, heading: Heading, base: Heading) -> None:
        line = self._lines[heading.span.line]
        number = max(line.number + at for at, row in enumerate(line.rows) if code_of(row).strip())
        row = self._rows[number - 1]
        end = len(code_of(row))
        start = re.sub(r"\s*@[0-9a-f]+$", "", row[:end])
        self._replaced[number] = f"{start} @{stamp(base)}{row[end:]}"

    def _complete(self, heading: Heading, base: Heading, is_stale: bool) -> None:
        line = self._lines[heading.span.line]
        is_header = heading is self._theirs[HEADER]
        children = [inner for inner in self._opening if inner.is_words] if is_header else line.children
        found, done = places(heading, line, children), filled(heading)
        indent = indent_of(children[0].rows[0]) if children else "" if is_header else self._unit
        annotated: dict[int, list[Slot]] = defaultdict(list)
        missing = []
        for slot in slots(base):
            if slot.key in found:
                annotated[found[slot.key].number].append(slot)
            elif slot.key != ASK or not done:  # ways to ask are optional, so a translator may leave them out
                missing.append(slot)
        for number, here in annotated.items():
            is_blank = any(slot.key not in done and slot.key != ASK for slot in here) and bool(filled(base))
            is_blank = is_blank and (here[0].key != TITLE or TITLE in filled(base))
            self._annotate(number, here, is_blank, is_stale)
        # What belongs under an existing line goes in first, before anything that follows that line.
        for slot in sorted(missing, key=lambda slot: _holder(slot.key) not in found):
            holder = found.get(_holder(slot.key))
            if is_header:
                self._after[_end(self._opening)] += ["", *self._new(slot, "")]
            else:
                self._after[_own_end(holder) if holder else _end([line])] += self._new(slot, indent)
            self.added += slot.key != ASK

    def _new(self, slot: Slot, indent: str) -> list[str]:
        indent += (indent or self._unit) if slot.key[0] == "answer" else ""
        return [*_comments(_BASE, slot, indent), indent + slot.blank]

    def _annotate(self, number: int, here: list[Slot], is_blank: bool, is_stale: bool) -> None:
        """Renews the comments above a line. Those that the translator has deleted stay deleted."""
        old: dict[str, list[str]] = {_BASE: [], _NEWER: []}
        above = number - 1
        while above and (row := self._rows[above - 1].lstrip())[:1] == "#":
            if row[:2] in old:
                old[row[:2]].insert(0, self._rows[above - 1])
                self._replaced[above] = None
            above -= 1
        indent = indent_of(self._rows[number - 1])
        current, newer = ([c for slot in here for c in _comments(mark, slot, indent)] for mark in old)
        if is_stale and not is_blank and here[0].key != ASK:
            same = (
                " ".join(old[_BASE]).replace(_BASE, "").split()
                == " ".join(current).replace(_BASE, "").split()
            )
            self._before[number] += old[_BASE] if same else [*old[_BASE], *newer]
        elif is_blank or old[_BASE]:
            self._before[number] += current


def _comments(mark: str, slot: Slot, indent: str) -> list[str]:
    return [f"{indent}{mark} {line}" for line in slot.base]


def _holder(key: PassageKey) -> PassageKey:
    """The line that a missing one goes right under, if there is such a one."""
    return TITLE if key == WORDS else ("question", key[1]) if key[0] == "answer" else ()


def _own_end(line: Line) -> int:
    return line.number + len(line.rows) - 1


def _end(lines: Sequence[Line]) -> int:
    """The number of the last row of these lines and of all that is under them."""
    last = lines[-1]
    return _end(last.children) if last.children else _own_end(last)
