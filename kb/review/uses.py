"""Who uses whom: which names a change spreads to, and which entries nothing else calls."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kb.model.game import Entry, Game, reachable


class Users:
    """The reverse of `Game.reach`."""

    def __init__(self, game: Game) -> None:
        self._users: dict[str, list[str]] = {}
        for name, used in game.uses.items():
            for other in used:
                self._users.setdefault(other, []).append(name)

    def of(self, names: Iterable[str]) -> set[str]:
        """These names, and all that use them at any depth."""
        return reachable(names, self._users)


def changed_values(game: Game) -> set[str]:
    """Those that a house rule writes, unless it plainly leaves them as they were."""
    return {name for name, value in game.values.items() if any(not write.idle for write in value.writes)}


def counts_of(game: Game, entry: Entry) -> Sequence[int]:
    """A value counts only where its rule applies."""
    rule = game.rules.get(game.values[entry.name].rule) if entry.name in game.values else None
    return rule.counts if rule else game.counts


def roots(game: Game) -> list[Entry]:
    """The entries that are judged on every input. A helper is judged only where other logic calls it."""
    called: set[str] = set()
    for name, used in game.uses.items():
        entry = game.entries.get(name)
        if entry is None or entry.kind != "always":
            spoken = (clause.words.uses for clause in (entry.clauses if entry else ()) if clause.words)
            called |= used.union(*spoken) - {name}
    return [
        entry
        for entry in game.entries.values()
        if entry.name not in game.values or entry.name not in called or (entry.listed and entry.fields)
    ]
