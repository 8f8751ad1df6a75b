"""Improves a seating by simulated annealing.

Effort is counted in steps, not in time, so the same seed always gives the same result.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import log
from random import Random
from typing import TypeAlias

from scorekeeper.tournaments.engine.pairing.history import MeetingHistory, Tables

# A meeting costs REPEAT for each time that the pair has met before. A seat at a short table costs SHORT for
# each time that the player has had one. Rising costs make the search spread both evenly.
REPEAT = 10_000
SHORT = 12_000
SMALL_FIELD = 64  # players; up to this size good seatings are rare, and worth more tries
REACH = 5  # how many tables on either side to search for a swap

EMPTY = -1  # the free chair at a short table, which can be swapped with like a player

# the round, then a table and the player who leaves it, for each side
Swap: TypeAlias = tuple[int, int, int, int, int]


class Search:
    """One search, which edits `rounds` in place. The last "table" of each round holds those who sit out."""

    def __init__(
        self,
        rounds: list[Tables],
        history: MeetingHistory,
        rng: Random,
        ranks: Sequence[int] = (),
        short_cost: int = SHORT,
    ) -> None:
        """With `ranks`, tables are in the order of the standings, and neighbours are kept together."""
        self.rounds, self.history, self.rng, self.ranked = rounds, history, rng, bool(ranks)
        self.short_cost = short_cost
        self.bench = len(rounds[0]) - 1
        self.full = max(map(len, rounds[0][:-1]))
        self.met = [row[:] for row in history.met]
        self.costs = [[REPEAT * times for times in row] for row in history.met]
        for row, rank in zip(self.costs, ranks, strict=False):
            row[:] = [cost + (rank - other) ** 2 for cost, other in zip(row, ranks, strict=True)]
        self.short_tables = history.short_tables[:]
        self.repeats = [sum(times * (times - 1) // 2 for times in row if times) for row in history.met]
        self.unevenness = sum(repeats * repeats for repeats in self.repeats)
        self.sits_out: list[list[int]] = [[] for _ in history.ids]
        self.fixed = history.pinned_together()
        self.cost = 0
        meetings = short_seats = 0
        for number, tables in enumerate(rounds):
            for player in tables[-1]:
                self.sits_out[player].append(number)
            for table in tables[:-1]:
                meetings += len(table) * (len(table) - 1) // 2
                for one, other in combinations(table, 2):
                    self._meet(one, other, 1)
                if len(table) < self.full:
                    short_seats += len(table)
                    for player in table:
                        self._sit_short(player, 1)
        pairs = chain.from_iterable(row[:index] for index, row in enumerate(history.met))
        self.fair_share = -(-sum(self.short_tables) // len(history.ids))  # of short tables, rounded up
        self.floor = REPEAT * _least(pairs, meetings) + self.short_cost * _least(
            history.short_tables, short_seats
        )

    @property
    def score(self) -> tuple[int, int]:
        return self.cost, self.unevenness

    def anneal(self, effort: int, heat: float) -> None:
        """Simulated annealing: accept some worse swaps at first, and end on the best seating seen."""
        random, best = self.rng.random, self.score
        since_best: list[Swap] = []
        left = effort
        while left > 0 and self.cost > (self.floor if heat else 0):
            left -= 1
            number, at = int(random() * len(self.rounds)), int(random() * self.bench)
            table = self.rounds[number][at]
            player = table[int(random() * len(table))]
            if not (self.ranked or self._wronged(player, table) or random() < 0.1):
                continue
            left -= min(self.bench + 1, 2 * REACH + 1) * self.full * (self.full + 2) // 6
            change, swap = min(self._swaps(number, at, player), default=(0, None))
            if swap is None or int(change) > -heat * (0.5 + left / effort / 2) * log(1 - random()):
                continue
            before = self.score
            self._swap(swap)
            left -= 2 * self.full
            if not heat and self.score > before:
                self._swap_back(swap)
            elif self.score <= best:
                best, since_best = self.score, []
            else:
                since_best.append(swap)
        for swap in reversed(since_best):
            self._swap_back(swap)

    def _wronged(self, player: int, table: list[int]) -> bool:
        row, turns = self.met[player], self.short_tables[player]
        if turns > self.fair_share if len(table) < self.full else turns < self.fair_share - 1:
            return True
        return max([row[other] for other in table]) > 1

    def _swaps(self, number: int, at: int, player: int) -> Iterator[tuple[float, Swap]]:
        """What each swap of one player would add to the cost, with a random fraction to settle ties."""
        tables, costs, shorts, random = self.rounds[number], self.costs, self.short_tables, self.rng.random
        if player in self.fixed:
            return
        mates = [other for other in tables[at] if other != player]
        mine, short = costs[player], len(tables[at]) < self.full
        leaving = sum([mine[mate] for mate in mates]) - REPEAT * len(mates)
        for to in self._tables_to_try(at):
            if to == at:
                continue
            table = tables[to]
            joining = sum([mine[other] for other in table]) - leaving + REPEAT * (len(table) - 1)
            shift = (len(table) < self.full) - short
            if shift > 0 and not self.ranked and self._pins_allow(player, mates, EMPTY, table):
                turns = sum([shorts[mate] for mate in mates]) - sum([shorts[other] - 1 for other in table])
                change = joining - REPEAT * (len(table) - 1) + self.short_cost * turns
                yield change + random(), (number, at, player, to, EMPTY)
            for other in table:
                if self.history.pins and not self._pins_allow(player, mates, other, table):
                    continue
                theirs = costs[other]
                change = joining - mine[other]
                for mate in mates:
                    change += theirs[mate]
                for mate in table:
                    change -= theirs[mate]
                if shift:
                    change += self.short_cost * (shift * (shorts[player] - shorts[other]) + 1)
                yield change + random(), (number, at, player, to, other)
        for other in () if self.ranked else tables[-1][: self.full]:
            if self._may_sit_out(player, other, number):
                change = sum([costs[other][mate] for mate in mates]) - leaving
                change += short * self.short_cost * (shorts[other] - shorts[player] + 1)
                yield change + random(), (number, at, player, self.bench, other)

    def _tables_to_try(self, at: int) -> Sequence[int]:
        if self.ranked:
            return range(max(0, at - REACH), min(self.bench, at + REACH + 1))
        start = int(self.rng.random() * self.bench)
        return [(start + step) % self.bench for step in range(min(self.bench, 2 * REACH))]

    def _pins_allow(self, player: int, mates: list[int], other: int, table: list[int]) -> bool:
        pins = self.history.pins
        if other in pins and (other in self.fixed or any(mate in pins for mate in mates)):
            return False
        return player not in pins or not any(mate in pins for mate in table if mate != other)

    def _may_sit_out(self, player: int, other: int, number: int) -> bool:
        """Whether `player` can take over the bye of `other` in this round and keep the byes fair.

        They must have had equally many until this round, and neither may have one later.
        """
        history, mine, theirs = self.history, self.sits_out[player], self.sits_out[other]
        return (
            other not in history.pins
            and max(mine + theirs) == number
            and history.byes[player] + len(mine) + 1 == history.byes[other] + len(theirs)
            and history.missed[player] <= history.missed[other]
        )

    def _swap(self, swap: Swap) -> None:
        number, at, player, to, other = swap
        for index, goes, comes in ((at, player, other), (to, other, player)):
            table = self.rounds[number][index]
            if index == self.bench:
                table[table.index(goes)] = comes
                self.sits_out[goes].remove(number)
                self.sits_out[comes].append(number)
                continue
            for each in table if len(table) < self.full else ():
                self._sit_short(each, -1)
            if goes != EMPTY:
                table.remove(goes)
                for mate in table:
                    self._meet(goes, mate, -1)
            if comes != EMPTY:
                for mate in table:
                    self._meet(comes, mate, 1)
                table.append(comes)
            for each in table if len(table) < self.full else ():
                self._sit_short(each, 1)

    def _swap_back(self, swap: Swap) -> None:
        number, at, player, to, other = swap
        self._swap((number, at, other, to, player))

    def _meet(self, one: int, other: int, step: int) -> None:
        times, cost = self.met[one][other], self.costs[one][other]
        self.met[one][other] = self.met[other][one] = times + step
        self.costs[one][other] = self.costs[other][one] = cost + step * REPEAT
        self.cost += cost if step > 0 else REPEAT - cost
        if change := times if step > 0 else 1 - times:
            repeats = self.repeats
            self.unevenness += 2 * change * (repeats[one] + repeats[other] + change)
            repeats[one] += change
            repeats[other] += change

    def _sit_short(self, player: int, step: int) -> None:
        times = self.short_tables[player]
        self.short_tables[player] += step
        self.cost += self.short_cost * (times if step > 0 else 1 - times)


def _least(counts: Iterable[int], more: int) -> int:
    """The lowest cost of adding 1 to the counts `more` times, if each addition costs the count's value."""
    levels = Counter(counts)
    total = level = lowest = 0
    while more > 0:
        lowest += levels[level]
        total += level * min(more, lowest)
        more -= lowest
        level += 1
    return total
