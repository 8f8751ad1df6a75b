"""Who sits where: the first draw, a seat for a latecomer, and the moves that keep the tables even."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

MIN_SEATS = 4  # that a table may be limited to

Seats = Sequence[int | None]  # the player in each of a table's seats


class Reason(StrEnum):
    BALANCE = "balance"
    BREAK = "break"
    FINAL = "final"


@dataclass(frozen=True)
class PlannedMove:
    player: int | None  # None until the table has said who is due for the big blind
    source: int  # tables, by number
    target: int
    seat: int  # from 0
    reason: Reason


@dataclass(frozen=True)
class Room:
    tables: Mapping[int, Seats]  # those in play, by number
    size: int  # the seats at each
    # the seats that players have left at each table, latest first
    vacated: Mapping[int, Sequence[int]] = field(default_factory=dict)
    fixed: Collection[int] = ()  # players who cannot move about
    has_blinds: bool = False  # a table is evened by whoever is due for the big blind, which only it knows

    def players(self, table: int) -> list[int]:
        return [player for player in self.tables[table] if player is not None]

    def free(self, table: int, moves: Collection[PlannedMove] = ()) -> list[int]:
        promised = {move.seat for move in moves if move.target == table}
        return [
            seat for seat, player in enumerate(self.tables[table]) if player is None and seat not in promised
        ]

    def anchored(self, table: int) -> bool:
        return any(player in self.fixed for player in self.players(table))


def tables_for(players: int, size: int) -> int:
    return -(-players // size)


def draw(players: Collection[int], seats: int, rng: Random, fixed: Collection[int] = ()) -> list[list[int]]:
    """Seat the players evenly at as few tables as possible. Those in `fixed` fill the first table first."""
    waiting = sorted(rng.sample(sorted(players), len(players)), key=lambda player: player not in fixed)
    tables = []
    for left in range(tables_for(len(waiting), seats), 0, -1):
        size = -(-len(waiting) // left)
        tables.append(rng.sample(waiting[:size], size))
        del waiting[:size]
    return tables


def seat_for(room: Room, moves: Collection[PlannedMove], rng: Random) -> tuple[int, int] | None:
    """A table and a random seat for a latecomer, at the shortest table that is not being broken up.

    None if every table is full. A pending move counts only if its table will be broken up even with the
    newcomer seated. Other moves are ignored, since the newcomer may make them unnecessary.
    """
    players = 1 + sum(len(room.players(table)) for table in room.tables)
    spare = len(room.tables) - tables_for(players, room.size)
    sources = {move.source for move in moves if move.reason is Reason.BREAK}
    breaking = sorted(sources, key=lambda table: (len(room.players(table)), table))[: max(0, spare)]
    named, moves = moves, [move for move in moves if move.source in breaking]

    def size(table: int) -> int:
        return len(room.players(table)) + sum(
            (move.target == table) - (move.source == table) for move in moves
        )

    tables = [table for table in room.tables if room.free(table, moves)]
    if not tables:
        return None
    table = min(tables, key=lambda table: (table in breaking, size(table), rng.random()))
    return table, rng.choice(room.free(table, named) or room.free(table, moves))


def plan(room: Room, named: Sequence[PlannedMove], rng: Random) -> list[PlannedMove]:
    """The moves that balance the tables, in any order.

    `named` are the moves already announced, which are kept for as long as they are still right.
    """
    players = [player for table in room.tables for player in room.players(table)]
    if len(room.tables) < 2:
        return []
    named = [
        move
        for move in named
        if move.source in room.tables and move.player in (None, *room.players(move.source))
    ]
    if len(players) <= room.size:
        return _final_table(room, named, rng)

    breaking = {move.source for move in named if move.reason is Reason.BREAK}
    by_turn = sorted(
        room.tables,
        key=lambda table: (
            room.anchored(table),
            table not in breaking,
            len(room.players(table)),
            rng.random(),
        ),
    )
    broken = by_turn[: len(by_turn) - tables_for(len(players), room.size)]
    sizes = {table: len(room.players(table)) for table in room.tables if table not in broken}
    standing = [
        move
        for move in named
        if move.reason is (Reason.BREAK if move.source in broken else Reason.BALANCE)
        if move.target in sizes and room.tables[move.target][move.seat] is None
    ]
    planner = _Planner(room, sizes, standing, rng)
    planner.break_up(broken)
    planner.balance()
    return planner.moves


def _final_table(room: Room, named: Sequence[PlannedMove], rng: Random) -> list[PlannedMove]:
    """Draw the final table. Everyone has a move, since those already at it change seats too."""
    where = {player: table for table in room.tables for player in room.players(table)}
    if {move.player for move in named if move.reason is Reason.FINAL and move.seat < len(where)} == set(
        where
    ):
        return list(named)
    final = min(room.tables, key=lambda table: (not room.anchored(table), table))
    drawn = rng.sample(sorted(where), len(where))
    return [
        PlannedMove(player, where[player], final, seat, Reason.FINAL) for seat, player in enumerate(drawn)
    ]


@dataclass
class _Planner:
    room: Room
    sizes: dict[int, int]  # of the tables that stay, after the moves so far
    standing: list[PlannedMove]  # announced earlier, and still possible
    rng: Random
    moves: list[PlannedMove] = field(default_factory=list)

    def break_up(self, broken: Sequence[int]) -> None:
        leaving: dict[int | None, int] = {
            player: table for table in broken for player in self.room.players(table)
        }
        while leaving:
            move = self._named(broken)
            if move is None:
                promised = {move.player for move in self.standing}
                player = self.rng.choice(
                    [player for player in leaving if player not in promised] or [*leaving]
                )
                target = self.rng.choice(self._tables_of(min(self.sizes.values())))
                move = PlannedMove(
                    player, leaving[player], target, self.rng.choice(self._free(target)), Reason.BREAK
                )
            del leaving[move.player]
            self._add(move)

    def balance(self) -> None:
        while (most := max(self.sizes.values())) - (fewest := min(self.sizes.values())) > 1:
            move = self._named(self._tables_of(most))
            if move is None:
                source, target = (self.rng.choice(self._tables_of(size)) for size in (most, fewest))
                free = self._free(target)
                seat = next((seat for seat in self.room.vacated.get(target, ()) if seat in free), free[0])
                player = None if self.room.has_blinds else self._clockwise(source, seat)
                move = PlannedMove(player, source, target, seat, Reason.BALANCE)
            self.sizes[move.source] -= 1
            self._add(move)

    def _clockwise(self, table: int, seat: int) -> int:
        """The first player clockwise from this seat, preferring one who can move and is not moving yet."""
        seats, moving = self.room.tables[table], {move.player for move in self.moves}
        around = [player for player in (*seats[seat:], *seats[:seat]) if player is not None]
        return min(around, key=lambda player: (player in moving, player in self.room.fixed))

    def _named(self, sources: Collection[int]) -> PlannedMove | None:
        shortest = self._tables_of(min(self.sizes.values()))
        return next(
            (move for move in self.standing if move.source in sources and move.target in shortest), None
        )

    def _tables_of(self, size: int) -> list[int]:
        return [table for table in self.sizes if self.sizes[table] == size]

    def _free(self, table: int) -> list[int]:
        return self.room.free(table, self.moves)

    def _add(self, move: PlannedMove) -> None:
        self.moves.append(move)
        self.sizes[move.target] += 1
        self.standing = [
            other
            for other in self.standing
            if (other.player is None or other.player != move.player)
            and (other.target, other.seat) != (move.target, move.seat)
        ]
