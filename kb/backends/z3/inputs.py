"""An entry's input as variables, and the way back from a solution to JSON.

One input can serve several *sides*: the same entry before and after a house rule. Its variables then
cover what any side accepts, and each side has its own view of them and a condition for accepting them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kb.backends.z3.formulas import Formula, Node
from kb.backends.z3.values import Items, Value, Values, filled
from kb.model.build import bounds
from kb.model.game import Entry, Field, Game
from kb.model.types import Bool, Choice, List, Never, Per, Record, Type, encode

Solution = Mapping[Node, int]
# From a solution, and a side whose unknown fields are left out, to a value and its shortest JSON.
Reader = Callable[[Solution, int], tuple[Any, Any]]
# A position with no more fields than this names them all.
_FEW_FIELDS = 3


class Unlike(Exception):
    """The sides take different kinds of input, so none can serve both."""


def alike(a: Type, b: Type) -> bool:
    """Whether values of the two can be compared, although a house rule may have extended one."""
    if isinstance(a, Never) or isinstance(b, Never):
        return True
    if isinstance(a, Record) and isinstance(b, Record):
        theirs = dict(b.fields)
        return all(alike(kind, theirs[name]) for name, kind in a.fields if name in theirs)
    if isinstance(a, Per) and isinstance(b, Per):
        return alike(a.choice, b.choice) and alike(a.item, b.item)
    if isinstance(a, List) and isinstance(b, List):
        return alike(a.item, b.item)
    if isinstance(a, Choice) and isinstance(b, Choice):
        return all(x == y for x, y in zip(a.options, b.options, strict=False))
    return type(a) is type(b)


def by_players(game: Game, entry: Entry) -> bool:
    """Whether the player count can matter to an entry."""

    def varies(fields: Sequence[Field]) -> bool:
        for field in fields:
            kind, first = field.var.type, game.counts[0]
            while isinstance(kind, List | Per):
                kind = kind.item
            if isinstance(kind, Record) and varies(game.records[kind.name]):
                return True
            for table in (field.types, field.defaults or {}):
                if any(other != table[first] for other in table.values()):
                    return True
        return False

    terms = (term for c in entry.clauses for term in (c.term, c.when, *c.figures) if term)
    return entry.kind == "sheet" or any(game.players in term.free for term in terms) or varies(entry.fields)


@dataclass(frozen=True)
class _Part:
    """By side, its value and whether it is accepted."""

    values: Mapping[int, Value]
    fits: Mapping[int, Formula]
    read: Reader


class Inputs:
    """`count` is None for an entry that is the same at every player count.

    `usual` has each variable's plainest value, and first those that a witness can best do without.
    """

    def __init__(self, values: Values, sides: Sequence[tuple[Game, Entry]], count: int | None) -> None:
        self._v, self._f = values, values.f
        self._games = [game for game, _ in sides]
        self._counts = [min(max(count or 1, game.counts[0]), game.counts[-1]) for game in self._games]
        self.count = count
        self.usual: dict[Node, int] = {}
        self._entries = dict(enumerate(entry for _, entry in sides))

    @cached_property
    def _parts(self) -> tuple[_Part, list[_Part]]:
        """The entry's own fields, and a sheet's rows."""
        fields = {side: entry.fields for side, entry in self._entries.items()}
        shared = self._fields(fields, spelt=all(len(own) <= _FEW_FIELDS for own in fields.values()))
        rows = {side: entry.player.type for side, entry in self._entries.items() if entry.player}
        return shared, [self._part(rows, None) for _ in range(self.count if rows and self.count else 0)][::-1]

    def fields(self, side: int) -> Mapping[str, Value]:
        found: Mapping[str, Value] = self._parts[0].values[side]
        return found

    def rows(self, side: int) -> list[Value]:
        return [row.values[side] for row in self._parts[1]]

    def fits(self, side: int) -> Formula:
        parts = (part.fits[side] for part in (self._parts[0], *self._parts[1]))
        return self._f.all(self.count in (None, self._counts[side]), *parts)

    def json(self, solution: Solution, side: int = -1) -> dict[str, Any]:
        """Mostly without what is at its default. Given a side, without the fields that it lacks."""
        shared, rows = self._parts
        table: dict[str, Any] = {"players": self.count} if self.count else {}
        if rows:
            table = {"sheet": [row.read(solution, side)[1] for row in rows]}
        return {**table, **shared.read(solution, side)[1]}

    def _variable(self, within: tuple[int, int] | None, usual: int) -> Formula:
        variable = self._f.variable(within)
        if isinstance(variable, Node):
            self.usual[variable] = min(max(usual, within[0]), within[1]) if within else usual
        return variable

    def _part(self, kinds: Mapping[int, Type], usual: Any) -> _Part:
        newest = [*kinds.values()][-1]
        self._f.budget.step(8)
        if not all(alike(kind, newest) for kind in kinds.values()):
            raise Unlike
        if records := _those(kinds, Record):
            return self._fields({s: self._games[s].records[kind.name] for s, kind in records.items()}, usual)
        if lists := _those(kinds, List):
            return self._list(lists, usual or ())
        if pers := _those(kinds, Per):
            return self._per(pers, usual or ())
        return self._scalar(kinds, newest, usual or 0)

    def _scalar(self, kinds: Mapping[int, Type], newest: Type, usual: int) -> _Part:
        limits = {side: bounds(kind) for side, kind in kinds.items()}
        within = min(b.low for b in limits.values()), max(b.high for b in limits.values())
        truth = isinstance(newest, Bool)
        variable = self._variable(None if truth else within, bool(usual) if truth else usual)
        widest = max(kinds.values(), key=lambda kind: bounds(kind).high)

        def read(solution: Solution, _: int) -> tuple[Any, Any]:
            value = _solved(variable, solution)
            return value, encode(value, widest)

        fits = {side: truth or self._f.between(b.low, variable, b.high) for side, b in limits.items()}
        return _Part(dict.fromkeys(kinds, variable), fits, read)

    def _list(self, kinds: Mapping[int, List], usual: Sequence[Any]) -> _Part:
        f, longest = self._f, max(kind.longest for kind in kinds.values())
        length = self._variable((min(kind.shortest for kind in kinds.values()), longest), len(usual))
        inner = {side: kind.item for side, kind in kinds.items()}
        slots = [(f.less(at, length), self._part(inner, _at(usual, at))) for at in range(longest)]

        def read(solution: Solution, side: int) -> tuple[Any, Any]:
            found = [item.read(solution, side) for _, item in slots[: _solved(length, solution)]]
            return tuple(value for value, _ in found), [written for _, written in found]

        values, fits = {}, {}
        for side, kind in kinds.items():
            values[side] = Items(tuple((there, item.values[side]) for there, item in slots), packed=True)
            each = (f.any(f.no(there), item.fits[side]) for there, item in slots)
            fits[side] = f.all(f.between(kind.shortest, length, kind.longest), *each)
        return _Part(values, fits, read)

    def _per(self, kinds: Mapping[int, Per], usual: Sequence[Any]) -> _Part:
        """A key that is 0 or no is left out, so a side that lacks its option accepts just that."""
        options = max((kind.choice.options for kind in kinds.values()), key=len)
        known = {side: kind.choice.options for side, kind in kinds.items()}
        items: dict[str, _Part] = {}
        blanks: dict[str, Any] = {}
        for at, option in enumerate(options):
            inner = {side: kind.item for side, kind in kinds.items() if option in known[side]}
            items[option] = self._part(inner, _at(usual, at))
            if all(_may_be_zero(kind) for kind in inner.values()):
                blanks[option] = False if isinstance(next(iter(inner.values())), Bool) else 0
        whole = self._named(items, blanks, known)

        def read(solution: Solution, side: int) -> tuple[Any, Any]:
            value, written = whole.read(solution, side)
            return tuple(value.values()), written

        return _Part({side: filled(whole.values[side].values()) for side in kinds}, whole.fits, read)

    def _fields(self, sides: Mapping[int, Sequence[Field]], usual: Any = None, spelt: bool = False) -> _Part:
        """If `spelt`, a single value that every side knows is written even at its default."""
        by_name: dict[str, dict[int, Field]] = {}
        for side, fields in sides.items():
            for field in fields:
                by_name.setdefault(field.name, {})[side] = field
        parts: dict[str, _Part] = {}
        blanks: dict[str, Any] = {}
        for name, own in reversed(by_name.items()):
            defaults = {s: field.defaults and field.defaults[self._counts[s]] for s, field in own.items()}
            newest = [*defaults.values()][-1]
            kinds = {side: field.types[self._counts[side]] for side, field in own.items()}
            parts[name] = self._part(kinds, (usual or {}).get(name, newest))
            if None in defaults.values():
                continue
            if any(default != newest for default in defaults.values()):
                parts[name] = self._optional(parts[name], defaults)
            elif not (spelt and len(own) == len(sides) and isinstance(newest, int)):
                blanks[name] = newest
        known = {side: [field.name for field in fields] for side, fields in sides.items()}
        return self._named({name: parts[name] for name in by_name}, blanks, known)

    def _optional(self, part: _Part, defaults: Mapping[int, Any]) -> _Part:
        """A field whose default a house rule moves: leaving it out is an input of its own."""
        f, v, given = self._f, self._v, self._variable(None, False)
        return _Part(
            {side: v.choose(given, value, v.constant(defaults[side])) for side, value in part.values.items()},
            {side: f.any(f.no(given), fits) for side, fits in part.fits.items()},
            lambda solution, side: part.read(solution, side) if _solved(given, solution) else (None, None),
        )

    def _named(
        self, parts: Mapping[str, _Part], blanks: Mapping[str, Any], known: Mapping[int, Sequence[str]]
    ) -> _Part:
        """A JSON object. A part that equals its blank is left out; `known` has each side's names."""

        def accepted(side: int, name: str, part: _Part) -> Formula:
            if side in part.fits:
                return part.fits[side]
            value = next(iter(part.values.values()))
            return name in blanks and self._v.equal(value, self._v.constant(blanks[name]))

        def read(solution: Solution, side: int) -> tuple[Any, Any]:
            found = {name: part.read(solution, side) for name, part in parts.items()}
            return {name: value for name, (value, _) in found.items()}, {
                name: written
                for name, (value, written) in found.items()
                if written is not None and value != blanks.get(name) and name in known.get(side, parts)
            }

        values = {side: {name: parts[name].values[side] for name in names} for side, names in known.items()}
        fits = {side: self._f.all(*(accepted(side, *named) for named in parts.items())) for side in known}
        return _Part(values, fits, read)


def _those(kinds: Mapping[int, Type], wanted: type[Any]) -> dict[int, Any]:
    return {side: kind for side, kind in kinds.items() if isinstance(kind, wanted)}


def _at(items: Sequence[Any], place: int) -> Any:
    return items[place] if place < len(items) else None


def _may_be_zero(kind: Type) -> bool:
    return not isinstance(kind, Choice | List | Per | Record) and bounds(kind).low <= 0 <= bounds(kind).high


def _solved(variable: Formula, solution: Solution) -> int:
    return solution[variable] if isinstance(variable, Node) else variable
