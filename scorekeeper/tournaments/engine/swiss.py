"""One round by the standings."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from scorekeeper.tournaments.engine.model import Evening
from scorekeeper.tournaments.engine.pins import gather
from scorekeeper.tournaments.engine.ranking import seeded
from scorekeeper.tournaments.engine.search import REPEAT, SMALL_FIELD, Search
from scorekeeper.tournaments.engine.tally import Tables, Tally

NEIGHBOURS = 24  # pairing among these alone is far quicker, and nearly always enough

# Each of these outweighs any sum of those below it.
BROKEN_PIN = 10**30
REMATCH = 10**24
HIGHER_BYE = 10**20
POINTS_APART = 10**11
PLACES_APART = 10**3


def swiss(evening: Evening, tally: Tally, sizes: Sequence[int], rng: Random) -> Tables:
    rows = seeded(evening, rng)
    order = [tally.index[row.player] for row in rows]
    bench = sorted(order, key=tally.byes.__getitem__, reverse=True)[sum(sizes) :]
    if sizes[0] == 2:
        levels = groupby(rows, key=lambda row: row.points)
        level = {tally.index[row.player]: index for index, (_, same) in enumerate(levels) for row in same}
        # A single bye is left to the matching, which moves it up if that avoids a rematch.
        tables = _pairs(order if len(bench) == 1 else [p for p in order if p not in bench], level, tally, rng)
    else:
        tables = _neighbours(order, bench, sizes, tally, rng)
    rank = {player: index for index, player in enumerate(order)}
    return tally.named(sorted(tables, key=lambda table: sorted(rank[player] for player in table)))


def _pairs(order: list[int], level: dict[int, int], tally: Tally, rng: Random) -> Tables:
    import rustworkx  # it brings numpy, which nothing else needs

    count, pins = len(order), tally.pins
    parties = Counter(pins.values())
    fewest = min(tally.byes[player] for player in order)
    may_rest = [rank for rank in range(count) if count % 2 and tally.byes[order[rank]] == fewest]

    def cost(high: int, low: int) -> int:
        if low == count:
            return HIGHER_BYE * (may_rest[-1] - high)
        one, other = order[high], order[low]
        broken = 0
        if pins and pins.get(one) != pins.get(other):
            both = one in pins and other in pins
            broken = 1000 * both + sum(parties[pins[p]] > 1 for p in (one, other) if p in pins)
        return (
            BROKEN_PIN * broken
            + REMATCH * tally.met[one][other] ** 2
            + POINTS_APART * (level[one] - level[other]) ** 2
            + PLACES_APART * (low - high) ** 2
            + rng.getrandbits(8)
        )

    partners = [
        (high, low)
        for high in range(count)
        if parties[pins.get(order[high], 0)] > 1
        for low in range(high + 1, count)
        if pins.get(order[low]) == pins[order[high]]
    ]
    for reach in (NEIGHBOURS, count):
        edges = [(high, low) for high in range(count) for low in range(high + 1, count)[:reach]]
        edges += [(high, low) for high, low in partners if low - high > reach]
        edges += [(rank, count) for rank in may_rest]
        graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
        graph.add_nodes_from([None] * (count + count % 2))
        graph.add_edges_from([(high, low, 10**4 * BROKEN_PIN - cost(high, low)) for high, low in edges])
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        pairs = sorted(sorted(pair) for pair in matching)
        if count <= reach or all(cost(*pair) < HIGHER_BYE for pair in pairs):
            break
    return [[order[high], order[low]] for high, low in pairs if low < count]


def _neighbours(
    order: list[int], bench: list[int], sizes: Sequence[int], tally: Tally, rng: Random
) -> Tables:
    seated = [player for player in order if player not in bench]
    tables = _cut(seated, sizes, tally.short_tables)
    gather(tables, tally.pins)
    rank = {player: index for index, player in enumerate(order)}
    search = Search([[*tables, bench]], tally, rng, [rank[player] for player in range(len(order))])
    effort = min(200_000, 20 * len(order) ** 2, 1000 * len(order))
    search.anneal(effort, 4)
    if search.cost >= search.floor + REPEAT and len(order) <= SMALL_FIELD:
        search.anneal(effort, 0.3 * REPEAT)
        search.anneal(effort, 4)
    return tables


def _cut(seated: list[int], sizes: Sequence[int], short_tables: list[int]) -> Tables:
    """Cut the standings into tables, with the short ones where players have had fewest, or else lowest."""
    full = sizes[0]
    shorts = sum(size < full for size in sizes)
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}  # by the number of short tables so far
    for done in range(len(sizes)):
        options = []
        for used, (cost, cut) in best.items():
            options.append((used, cost, (*cut, 0)))
            if used < shorts:
                start = done * full - used
                more = sum(short_tables[player] for player in seated[start : start + full - 1])
                options.append((used + 1, cost + more, (*cut, 1)))
        best = {used: (cost, cut) for used, cost, cut in sorted(options, reverse=True)}
    queue = iter(seated)
    return [[next(queue) for _ in range(full - short)] for short in best[shorts][1]]
