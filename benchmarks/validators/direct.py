"""Lorenzo's final scoring as a programmer would write it: the same checks on input, and the same result."""

from typing import Any

FAITH = [0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 22, 25, 30]
TERRITORIES = [0, 0, 0, 1, 4, 10, 20]
CHARACTERS = [0, 1, 3, 6, 10, 15, 21]
BOUNDS = {
    "points": (-200, 999),
    "territories": (0, 6),
    "characters": (0, 6),
    "venture_points": (0, 999),
    "military": (0, 999),
    "wood": (0, 200),
    "stone": (0, 200),
    "servants": (0, 200),
    "coins": (0, 200),
    "faith": (0, 15),
    "seat": (1, 4),
}
DEFAULTS = {**dict.fromkeys(BOUNDS, 0), "seat": 1}

Json = dict[str, Any]


def read(given: Any) -> list[Json]:
    if not isinstance(given, dict) or given.keys() - {"sheet", "players"}:
        raise ValueError("expected an object with a sheet")
    sheet = given.get("sheet")
    if (
        not isinstance(sheet, list)
        or not 2 <= len(sheet) <= 4
        or given.get("players", len(sheet)) != len(sheet)
    ):
        raise ValueError("expected 2 to 4 players")
    players = []
    for row in sheet:
        if not isinstance(row, dict):
            raise ValueError("expected a player")
        for name, value in row.items():
            if name not in BOUNDS:
                raise ValueError(f"there is no field {name}")
            low, high = BOUNDS[name]
            if type(value) is not int or not low <= value <= high:
                raise ValueError(f"{name} must be from {low} to {high}")
        players.append({**DEFAULTS, **row})
    seats = {player["seat"] for player in players}
    if max(seats) > len(players) or (len(seats) < len(players) and seats != {1}):
        raise ValueError("each player needs a seat of their own")
    return players


def ranked(players: list[Json], parts: list[Json]) -> Json:
    totals = [sum(part.values()) for part in parts]
    keys = [(total, -player["seat"]) for total, player in zip(totals, players, strict=True)]
    order = sorted(keys, reverse=True)
    return {
        "rows": [
            {"value": key[0], "parts": part, "open": [], "rank": order.index(key) + 1}
            for key, part in zip(keys, parts, strict=True)
        ]
    }


def final_score(given: Any) -> Json:
    try:
        players = read(given)
    except ValueError as fault:
        return {"error": str(fault)}
    armies = [player["military"] for player in players]
    parts = []
    for player in players:
        stronger = sum(army > player["military"] for army in armies)
        parts.append(
            {
                "faith-table": FAITH[player["faith"]],
                "final-scoring": player["points"],
                "score-territories": TERRITORIES[player["territories"]],
                "score-characters": CHARACTERS[player["characters"]],
                "score-ventures": player["venture_points"],
                "score-military": 5 if stronger == 0 else 2 if stronger == 1 else 0,
                "score-resources": (player["wood"] + player["stone"] + player["servants"] + player["coins"])
                // 5,
            }
        )
    return ranked(players, parts)
