"""Joining and quitting a game of points, where the seats close up."""

from dataclasses import dataclass, replace
from typing import Any

from games.events.base import NO_SUCH_SEAT, TOLD_LEAVE, Arrival, Event, occupant, with_arrival
from games.game import AnyGame
from games.limits import Number, Seat
from games.messages import Message, Refused, Text, signed
from games.table import Table

FIXED_PLAYERS = Text("event.fixed_players", "Players cannot join or leave this match.")
TABLE_FULL = Text("event.table_full", "The table is full: this game is for {most} players at most.")
TOO_FEW_LEFT = Text("event.too_few_left", "This game needs {least} players. End the match instead.")
STARTS_AT_TARGET = Text("event.starts_at_target", "A newcomer must start below the target of {target}.")
KEEPS_TOTAL = Text("event.keeps_total", "Someone who comes back keeps the total that they left with.")

TOLD_JOIN = Text("told.join", "{seat} joins")
TOLD_JOIN_WITH = Text("told.join_with", "{seat} joins with a total of {total}")


@dataclass(frozen=True)
class Join(Event):
    """Someone pulls up a chair in a game of points. Later seats move along, and the same player deals."""

    type = "join"
    moves_players = True

    seat: Seat
    player: Arrival
    total: Number = 0  # what a newcomer starts with

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_may_join(game, table)
        is_new, after = self.player >= len(table.players), with_arrival(table, self.player)
        if len(table.seats) >= game.seats[-1]:
            raise Refused(TABLE_FULL(most=game.seats[-1]))
        if not 0 <= self.seat <= len(table.seats):
            raise Refused(NO_SUCH_SEAT(number=self.seat + 1))
        if (target := game.target(table.rules)) is not None and self.total >= target:
            raise Refused(STARTS_AT_TARGET(target=target))
        if is_new:
            after = after.with_player(self.player, total=self.total)
            after = replace(after, withdrawn=table.withdrawn | {self.player})
        elif self.total:
            raise Refused(KEEPS_TOTAL())
        return replace(
            after,
            seats=(*table.seats[: self.seat], self.player, *table.seats[self.seat :]),
            dealer=table.dealer + (self.seat <= table.dealer),
            withdrawn=after.withdrawn if table.over else after.withdrawn - {self.player},
        )

    def describe(self, game: AnyGame) -> Message:
        if self.total:
            return TOLD_JOIN_WITH(seat=self.seat, total=signed(self.total))
        return TOLD_JOIN(seat=self.seat)

    def table_for_names(self, before: Table[Any], after: Table[Any]) -> Table[Any]:
        return after


@dataclass(frozen=True)
class Quit(Event):
    """Someone leaves a game of points, and the others close up. If they were to deal, the next one does."""

    type = "quit"
    moves_players = True

    seat: Seat

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_may_join(game, table)
        player = occupant(table, self.seat)
        seats = tuple(other for other in table.seats if other != player)
        if len(seats) < game.seats[0]:
            raise Refused(TOO_FEW_LEFT(least=game.seats[0]))
        return replace(
            table,
            seats=seats,
            dealer=(table.dealer - (self.seat < table.dealer)) % len(seats),
            withdrawn=table.withdrawn if table.over else table.withdrawn | {player},
        )

    def describe(self, game: AnyGame) -> Message:
        return TOLD_LEAVE(seat=self.seat)


def _check_may_join(game: AnyGame, table: Table[Any]) -> None:
    if not game.may_join(table.rules):
        raise Refused(FIXED_PLAYERS())
