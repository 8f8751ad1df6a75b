"""Draws a Swiss round, which seats players with those near them in the standings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, groupby, islice, product
from random import Random
from typing import TypeAlias

from scorekeeper.tournaments.engine.pairing.annealing import REPEAT, SMALL_FIELD, Search
from scorekeeper.tournaments.engine.pairing.history import MeetingHistory, Tables
from scorekeeper.tournaments.engine.pairing.lookahead import (
    Field,
    Lookahead,
    Pairs,
    Rests,
    as_set,
    due_to_sit_out,
)
from scorekeeper.tournaments.engine.pairing.matching import cheapest_pairs
from scorekeeper.tournaments.engine.pairing.pins import gather
from scorekeeper.tournaments.engine.scoring.ranking import seeded
from scorekeeper.tournaments.engine.types import TournamentState

NEIGHBOURS = 24  # places apart; searching only this far is much quicker, and nearly always enough
LOOKS_AHEAD = 24  # in fields up to this size, a draw keeps the later rounds free of rematches too
# Past these limits, the look-ahead accepts a pairing that is further from the standings.
MOST_PAIRINGS = 100
MOST_STEPS = 100_000

# Each of these outweighs any sum of those below it.
BROKEN_PIN = 10**30
REMATCH = 10**24
HIGHER_BYE = 10**20
POINTS_APART = 10**11
PLACES_APART = 10**3

Costs: TypeAlias = dict[tuple[int, int], int]  # by pair of ranks, the higher first


def swiss(state: TournamentState, history: MeetingHistory, sizes: Sequence[int], rng: Random) -> Tables:
    rows = seeded(state, rng)
    order = [history.index[row.player] for row in rows]
    rests = _rests(state, history)
    bench = sorted(order, key=rests.__getitem__, reverse=True)[sum(sizes) :]
    if sizes[0] == 2:
        levels = groupby(rows, key=lambda row: row.points)
        level = {history.index[row.player]: index for index, (_, same) in enumerate(levels) for row in same}
        # The matching chooses who sits out, so that a bye can move up to avoid a rematch.
        # That would be slow with many byes in a large field, which has opponents enough anyway.
        chooses = len(bench) == 1 or len(order) <= LOOKS_AHEAD
        players = order if chooses else [player for player in order if player not in bench]
        tables = PairMatching(players, level, rests, len(players) - sum(sizes), history, rng).tables()
    else:
        tables = _neighbours(order, bench, sizes, history, rng)
    rank = {player: index for index, player in enumerate(order)}
    return history.named(sorted(tables, key=lambda table: sorted(rank[player] for player in table)))


def _rests(state: TournamentState, history: MeetingHistory) -> list[Rests]:
    alone = (table.present for past in state.rounds for table in past.tables if len(table.present) == 1)
    walkovers = Counter(player for present in alone for player in history.known(present))
    return [Rests(byes, walkovers[player]) for player, byes in enumerate(history.byes)]


class PairMatching:
    """Pairs players by minimum-cost matching.

    Players are identified by their rank in `order`. Each bye is a dummy opponent, ranked after them all.
    """

    def __init__(
        self,
        order: list[int],
        level: dict[int, int],
        rests: list[Rests],
        spare: int,
        history: MeetingHistory,
        rng: Random,
    ) -> None:
        self.order, self.level, self.spare, self.history, self.rng = order, level, spare, history, rng
        self.count = len(order)
        self.rests = [rests[player] for player in order]
        self.parties = Counter(history.pins.values())
        self.must_rest, self.may_rest = due_to_sit_out(self.rests, spare)

    def tables(self) -> Tables:
        for reach in (NEIGHBOURS, self.count):
            costs = {edge: self._cost(*edge) for edge in self._edges(reach)}
            pairs = cheapest_pairs(costs)
            if self.count <= reach or all(costs[pair] < HIGHER_BYE for pair in pairs):
                break
        if self.count <= LOOKS_AHEAD:
            pairs = self._keeping_later_rounds(costs, pairs)
        return [[self.order[high], self.order[low]] for high, low in pairs if low < self.count]

    def _edges(self, reach: int) -> Pairs:
        """Who might meet: those within `reach` places, and those who are pinned to one table."""
        order, pins = self.order, self.history.pins
        ranks = [rank for rank in range(self.count) if rank not in self.must_rest]
        edges = [(high, low) for at, high in enumerate(ranks, 1) for low in ranks[at : at + reach]]
        together = [rank for rank in ranks if self._has_partner(order[rank])]
        edges += [pair for pair in combinations(together, 2) if pins[order[pair[0]]] == pins[order[pair[1]]]]
        byes = range(self.count, self.count + self.spare - len(self.must_rest))
        return edges + list(product(self.may_rest, byes))

    def _has_partner(self, player: int) -> bool:
        return self.parties[self.history.pins.get(player, 0)] > 1

    def _cost(self, high: int, low: int) -> int:
        if low >= self.count:
            return HIGHER_BYE * (self.may_rest[-1] - high)
        one, other, pins = self.order[high], self.order[low], self.history.pins
        broken = 0
        if pins and pins.get(one) != pins.get(other):
            broken = (
                1000 * (one in pins and other in pins) + self._has_partner(one) + self._has_partner(other)
            )
        return (
            BROKEN_PIN * broken
            + REMATCH * self.history.met[one][other] ** 2
            + POINTS_APART * (self.level[one] - self.level[other]) ** 2
            + PLACES_APART * (low - high) ** 2
            + self.rng.getrandbits(8)
        )

    def _keeping_later_rounds(self, costs: Costs, best: Pairs) -> Pairs:
        """The cheapest pairing after which the most rounds can still be played without a rematch.

        It does not ask how many rounds are planned, since the organiser may add more.
        """
        # Two players pinned to one table meet in every round, so leave them out of the look-ahead.
        fixed = [pair for pair in best if pair[1] < self.count and self._has_partner(self.order[pair[0]])]
        ranks = [rank for rank in range(self.count) if not any(rank in pair for pair in fixed)]
        place = {rank: index for index, rank in enumerate(ranks)}
        unmet = (
            as_set(place[other] for other in ranks if other != one and self._is_new(*sorted((one, other))))
            for one in ranks
        )
        field = Field(tuple(unmet), tuple(self.rests[rank] for rank in ranks), self.spare)
        lookahead = Lookahead()
        if len(ranks) < self.spare + 2 or len(longest := lookahead.longest(field)) < 2:
            return best

        taken = {rank for pair in fixed for rank in pair}
        fresh = {pair: cost for pair, cost in costs.items() if cost < REMATCH and taken.isdisjoint(pair)}
        for pairs in islice(_cheapest_first(fresh, len(best) - len(fixed)), MOST_PAIRINGS):
            games = [(place[high], place[low]) for high, low in pairs if low < self.count]
            if lookahead.schedule(field.after(games), len(longest) - 1):
                return fixed + pairs
            if lookahead.steps > MOST_STEPS:
                break
        return fixed + [(ranks[one], ranks[other]) for one, other in longest[0]]

    def _is_new(self, high: int, low: int) -> bool:
        """Whether they can meet without a rematch or a broken pin."""
        return self._cost(high, low) < REMATCH


def _cheapest_first(costs: Costs, size: int) -> Iterator[Pairs]:
    """Every way to make `size` pairs, in order of cost (Murty's method)."""
    queue: list[tuple[int, Pairs, int, Costs]] = []

    def offer(kept: Pairs, allowed: Costs) -> None:
        if len(pairs := kept + cheapest_pairs(allowed)) == size:
            heappush(queue, (sum(costs[pair] for pair in pairs), pairs, len(kept), allowed))

    offer([], costs)
    while queue:
        _, pairs, kept, allowed = heappop(queue)
        yield pairs
        # Any other pairing shares some first pairs with this one, and lacks the next.
        for index in range(kept, size):
            offer(pairs[:index], {pair: cost for pair, cost in allowed.items() if pair != pairs[index]})
            allowed = {pair: cost for pair, cost in allowed.items() if not set(pair) & set(pairs[index])}


def _neighbours(
    order: list[int], bench: list[int], sizes: Sequence[int], history: MeetingHistory, rng: Random
) -> Tables:
    seated = [player for player in order if player not in bench]
    tables = _cut(seated, sizes, history.short_tables)
    gather(tables, history.pins)
    rank = {player: index for index, player in enumerate(order)}
    search = Search([[*tables, bench]], history, rng, [rank[player] for player in range(len(order))])
    effort = min(200_000, 20 * len(order) ** 2, 1000 * len(order))
    search.anneal(effort, 4)
    if search.cost >= search.floor + REPEAT and len(order) <= SMALL_FIELD:
        search.anneal(effort, 0.3 * REPEAT)
        search.anneal(effort, 4)
    return tables


def _cut(seated: list[int], sizes: Sequence[int], short_tables: list[int]) -> Tables:
    """Cut the standings into tables. Short ones go to players who have had fewest, or else to the lowest."""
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
