"""Inputs for an entry, as JSON: at random, or all of them. Nothing here knows how Z3 sees an input."""

from itertools import product
from math import prod

from kb.model.types import Bool, Choice, Int, List, Per


class Cases:
    """Random numbers lean to the ends of their range, to small ones, and to those in `telling`."""

    def __init__(self, game, random, telling=()):
        self.game = game
        self.random = random
        self.telling = sorted(telling)

    def one(self, entry):
        count = self.random.choice(self.game.counts)
        given = self.fields(entry.fields, count)
        if entry.record:
            rows = [self.fields(self.game.records[entry.record], count) for _ in range(count)]
            return {"sheet": [self.like(row, rows[0]) for row in rows], **given}
        return {"players": count, **given}

    def like(self, row, first):
        """Ties are where sheets go wrong."""
        share = self.random.choice([0, 0, 0.5, 0.9])
        return {name: (first if self.random.random() < share else row).get(name, row[name]) for name in row}

    def fields(self, fields, count):
        kept = (field for field in fields if not field.defaults or self.random.random() < 0.85)
        return {field.name: self.value(field.types[count], count) for field in kept}

    def value(self, kind, count):
        pick = self.random.choice
        match kind:
            case Int(low, high):
                small = self.random.randint(-3, 8)
                near = pick(self.telling or [0]) + pick([-1, 0, 0, 1])
                wanted = pick([low, high, small, small, near, near, self.random.randint(low, high)])
                return wanted if low <= wanted <= high else self.random.randint(low, min(high, low + 9))
            case Bool():
                return pick([False, True])
            case Choice(_, options):
                return pick(options)
            case List(item, shortest, longest):
                return [self.value(item, count) for _ in range(self.random.randint(shortest, longest))]
            case Per(item, choice):
                return {key: self.value(item, count) for key in choice.options if self.random.random() < 0.8}
        return self.fields(self.game.records[kind.name], count)


def every_case(game, entry, most):
    """None if there are more than `most`, or if a field is not a number, an option or yes/no."""
    cases = []
    for count in game.counts:
        ranges = [_all_of(field.types[count]) for field in entry.fields]
        if entry.record or None in ranges or len(cases) + prod(map(len, ranges)) > most:
            return None
        names = [field.name for field in entry.fields]
        cases += [{"players": count, **dict(zip(names, row, strict=True))} for row in product(*ranges)]
    return cases


def _all_of(kind):
    if isinstance(kind, Int):
        return range(kind.low, kind.high + 1)
    return kind.options if isinstance(kind, Choice) else (False, True) if isinstance(kind, Bool) else None
