"""From a heading, or the left side of `field=value`, to the place in the input that it names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kb.base.errors import InputError
from kb.base.text import brief
from kb.model.game import Field, Game, Wording
from kb.model.types import Per, Record, Type
from kb.sheets.words import plain, spellings


@dataclass(frozen=True)
class Member:
    """A field, or an option inside a `per` field."""

    name: str
    kind: Type
    label: Wording | None = None


@dataclass(frozen=True)
class Slot:
    """The members on the way to one value."""

    members: tuple[Member, ...]

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members)

    @property
    def kind(self) -> Type:
        return self.members[-1].kind

    def __str__(self) -> str:
        return ".".join(self.path)

    def label(self, lang: str) -> str:
        return ": ".join(m.label.plain(lang) if m.label else m.name for m in self.members)

    def fill(self, given: dict[str, Any], value: Any) -> None:
        """Puts the value in its place, which must be empty."""
        for name in self.path[:-1]:
            given = given.setdefault(name, {})
            if not isinstance(given, dict):
                raise InputError("input.twice", name=name)
        if self.path[-1] in given:
            raise InputError("input.twice", name=str(self))
        given[self.path[-1]] = value


def members_of(fields: Iterable[Field]) -> list[Member]:
    return [Member(field.name, field.var.type, field.label) for field in fields]


class Headings:
    def __init__(self, game: Game, members: Sequence[Member]) -> None:
        self._game = game
        self._members = members
        self._spellings: dict[Wording | None, set[str]] = {}
        self._found: dict[str, list[Slot]] = {}

    def _inside(self, kind: Type) -> list[Member]:
        if isinstance(kind, Per):
            labels, choice = self._game.labels, kind.choice
            return [Member(name, kind.item, labels.get((choice.name, name))) for name in choice.options]
        return members_of(self._game.records[kind.name]) if isinstance(kind, Record) else []

    def leaves(self, members: Sequence[Member] | None = None) -> Iterator[Slot]:
        """Every place that takes one cell."""
        for member in self._members if members is None else members:
            inner = [slot.members for slot in self.leaves(self._inside(member.kind))]
            yield from (Slot((member, *rest)) for rest in inner or [()])

    def matches(self, heading: str) -> list[Slot]:
        """Its exact name wins, then names in any case, then labels, then an option alone (`red`)."""
        if heading not in self._found:
            words = plain(heading[:300])
            found = list(self._search(words, self._members)) or [
                Slot((member, *slot.members))
                for member in self._members
                if isinstance(member.kind, Per)
                for slot in self._search(words, self._inside(member.kind))
            ]
            exact = [slot for slot in found if str(slot) == heading]
            self._found[heading] = exact or [slot for slot in found if plain(str(slot)) == words] or found
        return self._found[heading]

    def find(self, heading: str) -> Slot | None:
        found = self.matches(heading)
        if len(found) > 1:
            raise InputError("library.several", name=brief(heading), names=", ".join(map(str, found[:12])))
        return found[0] if found else None

    def _search(self, words: str, members: Sequence[Member]) -> Iterator[Slot]:
        for member in members:
            if member.label not in self._spellings:
                self._spellings[member.label] = spellings(member.label)
            for spelling in sorted({plain(member.name), *self._spellings[member.label]}):
                if words == spelling:
                    yield Slot((member,))
                elif words.startswith(spelling + " "):
                    rest = self._search(words[len(spelling) + 1 :], self._inside(member.kind))
                    yield from (Slot((member, *slot.members)) for slot in rest)
