"""Keeps a player who cannot move about at one table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from games.messages import Plural, Refused, Text
from scorekeeper.tournaments.engine.pairing.history import Tables

BAD_NUMBER = Text("pins.bad_number", "Tables are numbered from 1. Choose one of them.")
TOO_MANY_TABLES = Plural(
    "pins.too_many_tables",
    "Players are pinned to more tables than the {count} in play. Remove a pin.",
    "Players are pinned to more tables than the {count} in play. Remove a pin.",
)
CROWDED = Text("pins.crowded", "Table {number} has room for {size}. Pin fewer to it.")


def check_pins(pins: Mapping[int, int], sizes: Sequence[int]) -> None:
    pinned = Counter(pins.values()).most_common()
    if len(pinned) > len(sizes):
        raise Refused(TOO_MANY_TABLES(count=len(sizes)))
    for (number, players), size in zip(pinned, sizes, strict=False):
        if players > size:
            raise Refused(CROWDED(number=number, size=size))


def gather(tables: Tables, pins: Mapping[int, int]) -> None:
    """Swap players until those pinned to one table sit together, and apart from all other pins."""
    if not pins:
        return
    where = {player: index for index, table in enumerate(tables) for player in table}
    parties: dict[int, list[int]] = {}
    for player, number in pins.items():
        if player in where:
            parties.setdefault(number, []).append(player)
    free = set(range(len(tables)))
    for party in sorted(parties.values(), key=len, reverse=True):
        home = min((abs(t - where[party[0]]), t) for t in free if len(tables[t]) >= len(party))[1]
        free.remove(home)
        for player in party:
            away = where[player]
            if away != home:
                other = min((p for p in tables[home] if p not in party), key=lambda p: p in pins)
                tables[home][tables[home].index(other)] = player
                tables[away][tables[away].index(player)] = other
                where[player], where[other] = home, away


def table_numbers(tables: Tables, pins: Mapping[int, int]) -> list[int]:
    """A table takes the number that one of its players is pinned to, and the rest count up from 1."""
    if any(number < 1 for number in pins.values()):
        raise Refused(BAD_NUMBER())
    claimed: dict[int, int] = {}
    taken: set[int] = set()
    for index, table in enumerate(tables if pins else ()):
        wanted = [pins[player] for player in table if player in pins and pins[player] not in taken]
        if wanted:
            claimed[index] = wanted[0]
            taken.add(wanted[0])
    free = (number for number in count(1) if number not in taken)
    return [claimed.get(index) or next(free) for index in range(len(tables))]
