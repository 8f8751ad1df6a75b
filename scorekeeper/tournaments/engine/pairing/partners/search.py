"""Improves a seating of changing partners by simulated annealing, with effort counted in steps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import comb, log
from random import Random
from typing import TypeAlias

from scorekeeper.tournaments.engine.pairing.history import MeetingHistory, Tables
from scorekeeper.tournaments.engine.pairing.partners.seats import meetings
from scorekeeper.tournaments.engine.types import TournamentState

# What a seating can cost. Each outweighs any sum of those below it, and rises each time that it recurs.
SAME_PARTNER = 2**80
THIRD_MEETING = 2**60  # as opponents
PLACES_APART = 2**36  # in a draw by the standings
SAME_OPPONENT = 2**18
BOTH_WAYS = 1  # two players are partners in one round and opponents in another

REACH = 4  # how many tables on either side to search for a move

Move: TypeAlias = tuple[tuple[int, int], ...]  # the seats to swap


class Costs:
    """What two players' meetings cost, by their tally: 1 for each as opponents, and `partner` as partners."""

    def __init__(self, state: TournamentState, history: MeetingHistory, tables: int, rounds: int) -> None:
        self.partner = len(state.rounds) + rounds + 2
        self.of = [
            SAME_PARTNER * comb(together, 2) + _as_opponents(against) + BOTH_WAYS * together * against
            for together, against in product(range(self.partner), repeat=2)
        ]
        self.new_partner, self.new_opponent = (
            [after - before for before, after in zip(self.of, self.of[step:], strict=False)]
            for step in (self.partner, 1)
        )
        self.past: Counter[tuple[int, int]] = Counter()
        for step, as_partners in ((self.partner, True), (1, False)):
            for pair, times in meetings(state.rounds, as_partners=as_partners).items():
                if len(known := history.known(pair)) == 2:
                    self.past[known[0], known[1]] += step * times
        tallies, pairs = self.past.values(), comb(len(history.ids), 2)
        together = _evened((tally // self.partner for tally in tallies), pairs, 2 * tables * rounds)
        against = _evened((tally % self.partner for tally in tallies), pairs, 4 * tables * rounds)
        self.floor = (  # no seating costs less
            sum(many * SAME_PARTNER * comb(times, 2) for times, many in together.items())
            + sum(many * _as_opponents(times) for times, many in against.items())
            + sum(BOTH_WAYS * (tally // self.partner) * (tally % self.partner) for tally in tallies)
        )

    def so_far(self, one: int, other: int) -> int:
        """The tally of two players before this draw."""
        return self.past[min(one, other), max(one, other)]


class Search:
    """One search. A round is a list of seats, four to a table, followed by those who sit out.

    The partner of seat s is at s ^ 2, and its opponents are at s ^ 1 and s ^ 3.
    """

    def __init__(
        self,
        rounds: list[Tables],
        history: MeetingHistory,
        costs: Costs,
        rng: Random,
        ranks: Sequence[int] = (),
        *,
        keep_sides: bool = False,
    ) -> None:
        """The last "table" of each round sits out. With `ranks`, tables are in the order of the standings."""
        self.rounds = [list(chain(*tables)) for tables in rounds]
        self.history, self.costs, self.rng, self.ranks = history, costs, rng, ranks
        self.keep_sides = keep_sides
        self.seats = 4 * (len(rounds[0]) - 1)
        self.fixed = history.pinned_together()
        self.tallies = [[0] * len(history.ids) for _ in history.ids]
        self.sits_out: list[list[int]] = [[] for _ in history.ids]
        self.cost, self.floor = 0, costs.floor
        for (one, other), tally in costs.past.items():
            self._meet(one, other, tally)
        for number, players in enumerate(self.rounds):
            for seat in range(self.seats):
                self._meet(players[seat], players[seat + 1 if seat % 4 < 3 else seat - 3], 1)
                if seat % 4 < 2:
                    self._meet(players[seat], players[seat + 2], costs.partner)
            for player in players[self.seats :]:
                self.sits_out[player].append(number)
            if ranks:
                self.cost += self._apart(players[: self.seats])
                self.floor += self._apart(sorted(players[: self.seats], key=ranks.__getitem__))

    def tables(self) -> list[Tables]:
        return [[players[at : at + 4] for at in range(0, self.seats, 4)] for players in self.rounds]

    def settled(self, weight: int) -> bool:
        """Whether the costs of this weight and above are as low as they can be."""
        return self.cost // weight <= self.floor // weight

    def anneal(self, weight: int, effort: int, heat: float = 0.3) -> int:
        """Work on the costs of this weight and above, and end on the best seating seen.

        Returns the effort that was not needed.
        """
        random, best = self.rng.random, self.cost
        since_best: list[tuple[int, Move]] = []
        idly = min(0.1, 10 / (self.seats * len(self.rounds)))  # how often to move someone who is content
        left, goal = effort, (self.floor // weight + 1) * weight
        while left > 0 and self.cost >= goal:
            left -= 1
            number, seat = int(random() * len(self.rounds)), int(random() * self.seats)
            if self._share(self.rounds[number], seat) < weight and weight != PLACES_APART and random() > idly:
                continue
            left -= 6 + 6 * min(self.seats // 4, 2 * REACH + 1)
            allowed = -heat * weight * (0.5 + left / effort / 2) * log(1 - random())
            moves = [(change, random(), move) for change, move in self._moves(number, seat, allowed + weight)]
            if not moves:
                continue
            change, _, move = min(moves)
            if change > allowed:
                continue
            left -= 6 * len(move)
            self._make(number, move)
            if self.cost <= best:
                best, since_best = self.cost, []
            else:
                since_best.append((number, move))
        for number, move in reversed(since_best):
            self._make(number, move)
        return max(0, left)

    def _share(self, players: list[int], seat: int) -> int:
        """What would be saved if this seat were empty."""
        row, costs = self.tallies[players[seat]], self.costs
        return (
            costs.new_partner[row[players[seat ^ 2]] - costs.partner]
            + costs.new_opponent[row[players[seat ^ 1]] - 1]
            + costs.new_opponent[row[players[seat ^ 3]] - 1]
        )

    def _moves(self, number: int, seat: int, limit: float) -> Iterator[tuple[int, Move]]:
        """The moves of one player, alone or with their partner, that add no more than `limit` to the cost."""
        players = self.rounds[number]
        for change, move in chain(self._at_table(players, seat), self._elsewhere(number, seat)):
            total = change + self._further_apart(players, move) if self.ranks else change
            if total > limit or (self.keep_sides and len(move) == 1):
                continue
            if not self.history.pins or self._pins_allow(players, move):
                yield total, move

    def _at_table(self, players: list[int], seat: int) -> Iterator[tuple[int, Move]]:
        cost, step = self.costs.of, self.costs.partner - 1
        for to in (seat ^ 1, seat ^ 3):
            change = 0
            for one, other in ((seat, to), (to, seat)):
                row = self.tallies[players[one]]
                old, new = row[players[one ^ 2]], row[players[other ^ 2]]
                change += cost[old - step] - cost[old] + cost[new + step] - cost[new]
            yield change, ((seat, to),)

    def _elsewhere(self, number: int, seat: int) -> Iterator[tuple[int, Move]]:
        players, tallies, step = self.rounds[number], self.tallies, self.costs.partner
        partner, opponent = self.costs.new_partner, self.costs.new_opponent
        mate, left, right = players[seat ^ 2], players[seat ^ 1], players[seat ^ 3]
        mine, mates = tallies[players[seat]], tallies[mate]
        alone = opponent[mine[left] - 1] + opponent[mine[right] - 1]
        together = alone + opponent[mates[left] - 1] + opponent[mates[right] - 1]
        alone += partner[mine[mate] - step]
        for at in self._tables_to_try(seat // 4):
            for first in (4 * at, 4 * at + 1):
                third, fourth = players[first ^ 1], players[first ^ 3]
                joining = opponent[mine[third]] + opponent[mine[fourth]]
                both = joining + opponent[mates[third]] + opponent[mates[fourth]] - together
                for to in (first, first ^ 2):
                    theirs, other = tallies[players[to]], players[to ^ 2]
                    coming = opponent[theirs[left]] + opponent[theirs[right]]
                    coming -= opponent[theirs[third] - 1] + opponent[theirs[fourth] - 1]
                    both += coming
                    partners = partner[mine[other]] + partner[theirs[mate]] - partner[theirs[other] - step]
                    yield joining + coming + partners - alone, ((seat, to),)
                yield both, ((seat, first), (seat ^ 2, first ^ 2))
        for to in () if self.ranks else range(self.seats, len(players))[:4]:
            if self._may_sit_out(players[seat], players[to], number):
                theirs = tallies[players[to]]
                coming = partner[theirs[mate]] + opponent[theirs[left]] + opponent[theirs[right]]
                yield coming - alone, ((seat, to),)

    def _tables_to_try(self, at: int) -> list[int]:
        tables = self.seats // 4
        if self.ranks:
            return [to for to in range(max(0, at - REACH), min(tables, at + REACH + 1)) if to != at]
        start = int(self.rng.random() * tables)
        return [to for step in range(min(tables, 2 * REACH)) if (to := (start + step) % tables) != at]

    def _may_sit_out(self, player: int, other: int, number: int) -> bool:
        """Whether `player` can take over the bye of `other`: they have had as many, and none later."""
        history, mine, theirs = self.history, self.sits_out[player], self.sits_out[other]
        return (
            history.byes[player] + len(mine) + 1 == history.byes[other] + len(theirs)
            and max(mine + theirs) == number
            and history.missed[player] <= history.missed[other]
        )

    def _pins_allow(self, players: list[int], move: Move) -> bool:
        """Whether those pinned to one table stay together, and apart from all other pins."""
        pins, comes = self.history.pins, {a: players[b] for swap in move for a, b in (swap, swap[::-1])}
        here, there = (seat - seat % 4 for seat in move[0])
        return here == there or (
            self.fixed.isdisjoint(comes.values())
            and all(
                len({pins[p] for s in range(at, at + 4) if (p := comes.get(s, players[s])) in pins}) < 2
                for at in (here, there)
                if at < self.seats
            )
        )

    def _apart(self, players: list[int]) -> int:
        """The cost of the places between every two at a table, squared."""
        places = [self.ranks[player] for player in players]
        totals = (sum(places[at : at + 4]) for at in range(0, len(places), 4))
        return PLACES_APART * (4 * sum(place**2 for place in places) - sum(total**2 for total in totals))

    def _further_apart(self, players: list[int], move: Move) -> int:
        """How much a move adds to `_apart`."""
        ranks, here, there = self.ranks, move[0][0] & ~3, move[0][1] & ~3
        if here == there:
            return 0
        shift = gap = 0
        for seat, to in move:
            shift += ranks[players[to]] - ranks[players[seat]]
        for seat in range(4):
            gap += ranks[players[there + seat]] - ranks[players[here + seat]]
        return PLACES_APART * 2 * shift * (gap - shift)

    def _make(self, number: int, move: Move) -> None:
        """Make a move. Making it again takes it back."""
        players = self.rounds[number]
        if self.ranks:
            self.cost += self._further_apart(players, move)
        for seat, to in move:
            for here, there in ((seat, to), (to, seat)):
                goes, comes = players[here], players[there]
                if here >= self.seats:
                    self.sits_out[goes].remove(number)
                    self.sits_out[comes].append(number)
                    continue
                for beside, step in ((here ^ 1, 1), (here ^ 2, self.costs.partner), (here ^ 3, 1)):
                    if beside != there:
                        self._meet(goes, players[beside], -step)
                        self._meet(comes, players[beside], step)
            players[seat], players[to] = players[to], players[seat]

    def _meet(self, one: int, other: int, step: int) -> None:
        tally, cost = self.tallies[one][other], self.costs.of
        self.tallies[one][other] = self.tallies[other][one] = tally + step
        self.cost += cost[tally + step] - cost[tally]


def _as_opponents(times: int) -> int:
    return THIRD_MEETING * comb(max(0, times - 1), 2) + SAME_OPPONENT * comb(times, 2)


def _evened(counts: Iterable[int], pairs: int, more: int) -> Counter[int]:
    """How many pairs have each count, once `more` meetings have gone to those with the fewest."""
    levels = Counter(counts)
    levels[0] += pairs - levels.total()
    level = 0
    while more:
        raised = min(more, levels[level])
        levels[level] -= raised
        levels[level + 1] += raised
        more -= raised
        level += 1
    return levels
