"""Small match records for tests."""

import json

from games.record import BadRecord, read_record


def typed(*points, **more):
    entries = [
        {"type": "points", "seat": seat, "points": n} for seat, n in enumerate(points) if n is not None
    ]
    return {"depth": "points", "entries": entries, **more}


def record(*deals, game="rummy", players=("Anna", "Ben"), **more):
    return {"format": 1, "game": game, "players": list(players), "deals": list(deals), **more}


def scored(data):
    return read_record(json.dumps(data).encode()).replay


def totals(data):
    return [player.total for player in scored(data).table.players]


def fault(data):
    try:
        read_record(data if isinstance(data, bytes) else json.dumps(data).encode())
    except BadRecord as bad:
        return bad.fault
    raise AssertionError("it was accepted")
