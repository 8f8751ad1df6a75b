"""Finds out how many more rounds a small field can play in pairs without a rematch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

Pairs: TypeAlias = list[tuple[int, int]]

HORIZON = 7  # rounds; a draw seldom rules out any that are further ahead
STEPS = 15_000  # for one search, so that a draw stays quick where the answer is hard to find


class Rests(NamedTuple):
    """The rounds that a player has had without playing. Whoever has had fewest sits out next."""

    byes: int
    others: int  # walkovers, and rounds that were drawn without them


def due_to_sit_out(rests: Sequence[Rests], spare: int) -> tuple[list[int], list[int]]:
    """Who must be among the `spare` players that sit out, and who may take the remaining places."""
    if not spare:
        return [], []
    last = sorted(rests)[spare - 1]
    return [p for p, own in enumerate(rests) if own < last], [p for p, own in enumerate(rests) if own == last]


@dataclass(frozen=True)
class Field:
    """Who can still meet whom. Players are numbered from 0, and a set of them is a bit mask."""

    unmet: tuple[int, ...]  # for each player, the set of those whom they can still meet
    rests: tuple[Rests, ...]
    spare: int  # how many sit out in each round

    def after(self, pairs: Pairs) -> Self:
        unmet, rests = list(self.unmet), [own._replace(byes=own.byes + 1) for own in self.rests]
        for pair in pairs:
            for one, other in (pair, pair[::-1]):
                unmet[one] &= ~(1 << other)
                rests[one] = self.rests[one]
        return type(self)(tuple(unmet), tuple(rests), self.spare)

    def has_opponents_for(self, rounds: int) -> bool:
        """A quick count that rules out most hopeless cases."""
        games = sum(min(unmet.bit_count(), rounds) for unmet in self.unmet)
        return games >= rounds * (len(self.unmet) - self.spare)


def as_set(players: Iterable[int]) -> int:
    return sum(1 << player for player in players)


class Lookahead:
    """A backtracking search, which caches its dead ends between calls."""

    def __init__(self) -> None:
        self.steps = 0
        self._limit = 0
        self._dead_ends: set[tuple[Field, int]] = set()

    def longest(self, field: Field) -> list[Pairs]:
        """The most rounds that can be found, up to the horizon."""
        found: list[Pairs] = []
        while len(found) < HORIZON and (longer := self.schedule(field, len(found) + 1)):
            found = longer
        return found

    def schedule(self, field: Field, rounds: int) -> list[Pairs] | None:
        """That many rounds, or None if there are none or the search runs out of steps."""
        self._limit = self.steps + STEPS
        return self._schedule(field, rounds)

    def _schedule(self, field: Field, rounds: int) -> list[Pairs] | None:
        if not rounds:
            return []
        if (field, rounds) in self._dead_ends or not field.has_opponents_for(rounds):
            return None
        must, may = due_to_sit_out(field.rests, field.spare)
        waiting = as_set(range(len(field.unmet))) & ~as_set(must)
        for pairs in self._pairings(field.unmet, waiting, as_set(may), field.spare - len(must)):
            if (later := self._schedule(field.after(pairs), rounds - 1)) is not None:
                return [pairs, *later]
        if self.steps < self._limit:
            self._dead_ends.add((field, rounds))
        return None

    def _pairings(self, unmet: Sequence[int], waiting: int, may_rest: int, spare: int) -> Iterator[Pairs]:
        """Every way to pair the waiting players, except for `spare` of those who may sit out."""
        self.steps += 1
        if self.steps >= self._limit or (waiting & may_rest).bit_count() < spare:
            return
        if waiting.bit_count() == spare:
            yield []
            return
        players = [player for player in range(len(unmet)) if waiting >> player & 1]
        one = min(players, key=lambda player: (unmet[player] & waiting).bit_count())
        waiting &= ~(1 << one)
        if spare and may_rest >> one & 1:
            yield from self._pairings(unmet, waiting, may_rest, spare - 1)
        for other in players:
            if unmet[one] >> other & 1:
                for pairs in self._pairings(unmet, waiting & ~(1 << other), may_rest, spare):
                    yield [(one, other), *pairs]
