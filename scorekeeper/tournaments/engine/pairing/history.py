"""Who has met whom, sat out or been at a short table so far."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import TypeAlias

from scorekeeper.tournaments.engine.types import TournamentState

Tables: TypeAlias = list[list[int]]


class MeetingHistory:
    """Counts for those still playing, who are renumbered from 0 so that they can index plain lists."""

    def __init__(self, state: TournamentState) -> None:
        self.ids = state.playing
        self.index = {player: index for index, player in enumerate(self.ids)}
        self.pins = {self.index[p]: number for p, number in sorted(state.pins.items()) if p in self.index}
        count = len(self.ids)
        self.met = [[0] * count for _ in range(count)]
        self.byes = [0] * count
        self.short_tables = [0] * count
        self.missed = [len(state.rounds)] * count
        for past in state.rounds:
            for player in self.known(past.byes):
                self.byes[player] += 1
                self.missed[player] -= 1
            full = max((len(table.players) for table in past.tables), default=0)
            for table in past.tables:
                seated = self.known(table.present)
                for player in seated:
                    self.short_tables[player] += len(table.present) < full
                    self.missed[player] -= 1
                for one, other in permutations(seated, 2):
                    self.met[one][other] += 1

    def pinned_together(self) -> set[int]:
        """Those who share their pinned table with another pinned player."""
        parties = Counter(self.pins.values())
        return {player for player, number in self.pins.items() if parties[number] > 1}

    def known(self, ids: Sequence[int]) -> list[int]:
        return [self.index[player] for player in ids if player in self.index]

    def named(self, tables: Tables) -> Tables:
        return [[self.ids[player] for player in table] for table in tables]
