"""Seats and chips at an open table, where players come and go and a free seat stays free."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from msgspec import Meta

from games.events.base import NO_SUCH_SEAT, TOLD_LEAVE, Arrival, Event, occupant, with_arrival
from games.game import AnyGame
from games.limits import Amount, Number, Positive, Seat
from games.messages import Message, Refused, Text, signed
from games.table import Table, Worth

CLOSED_TABLE = Text("event.closed_table", "Players cannot come, go or buy chips in this match.")
SEAT_TAKEN = Text("event.seat_taken", "{seat} already sits there.")
ODD_CHIPS = Text("event.odd_chips", "{chips} cannot be made of chips of {chip}.")
STACK_TOO_SHORT = Text("event.stack_too_short", "{seat} has only {chips}.")
NO_WORTH_HERE = Text("event.no_worth_here", "Only an open table outside a tournament is settled up.")

TOLD_SIT = Text("told.sit", "{seat} sits down with {chips}")
TOLD_LEAVE_WITH = Text("told.leave_with", "{seat} leaves with {chips}")
TOLD_SIT_OUT = Text("told.sit_out", "{seat} sits out")
TOLD_SIT_IN = Text("told.sit_in", "{seat} is back")
TOLD_TOP_UP = Text("told.top_up", "{seat} tops up by {chips}")
TOLD_COUNT = Text("told.count", "{seat} counts {chips}")
TOLD_ADJUST_STACK = Text("told.adjust_stack", "{seat}: adjustment of {chips}, after a correction")
TOLD_WORTH = Text("told.worth", "The worth of the chips is set")
TOLD_NO_WORTH = Text("told.no_worth", "The worth of the chips is taken away")


@dataclass(frozen=True)
class Sit(Event):
    type = "sit"
    moves_players = True

    seat: Seat
    player: Arrival
    chips: Amount = 0

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        if not 0 <= self.seat < game.seats[-1]:
            raise Refused(NO_SUCH_SEAT(number=self.seat + 1))
        if self.seat in table.taken:
            raise Refused(SEAT_TAKEN(seat=self.seat))
        table = _seated(with_arrival(table, self.player), self.seat, self.player)
        # Someone who comes back keeps their net result, whatever they bring this time.
        net = table.players[self.player].net
        return table.with_player(self.player, total=self.chips, bought=self.chips - net)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_SIT(seat=self.seat, chips=self.chips)

    def table_for_names(self, before: Table[Any], after: Table[Any]) -> Table[Any]:
        return after


@dataclass(frozen=True)
class Leave(Event):
    type = "leave"
    moves_players = True

    seat: Seat
    chips: Amount | None = None  # as counted, where the table has not recorded every hand

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        player = occupant(table, self.seat)
        if self.chips is not None:
            table = Count(self.seat, self.chips).apply(game, table)
        return _seated(replace(table, away=table.away - {player}), self.seat, None)

    def describe(self, game: AnyGame) -> Message:
        if self.chips is None:
            return TOLD_LEAVE(seat=self.seat)
        return TOLD_LEAVE_WITH(seat=self.seat, chips=self.chips)


@dataclass(frozen=True)
class SitOut(Event):
    type = "sit_out"

    seat: Seat

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        return replace(table, away=table.away | {occupant(table, self.seat)})

    def describe(self, game: AnyGame) -> Message:
        return TOLD_SIT_OUT(seat=self.seat)


@dataclass(frozen=True)
class SitIn(Event):
    type = "sit_in"

    seat: Seat

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        return replace(table, away=table.away - {occupant(table, self.seat)})

    def describe(self, game: AnyGame) -> Message:
        return TOLD_SIT_IN(seat=self.seat)


@dataclass(frozen=True)
class TopUp(Event):
    type = "top_up"

    seat: Seat
    chips: Positive

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        # Only top-ups must be in whole chips: moved or counted stacks may predate a larger smallest chip.
        if self.chips % (chip := game.smallest_chip(table.rules)):
            raise Refused(ODD_CHIPS(chips=self.chips, chip=chip))
        player = occupant(table, self.seat)
        was = table.players[player]
        return table.with_player(player, total=was.total + self.chips, bought=was.bought + self.chips)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_TOP_UP(seat=self.seat, chips=self.chips)


@dataclass(frozen=True)
class Count(Event):
    """Sets a stack to the chips counted. The difference counts as won or lost."""

    type = "count"

    seat: Seat
    chips: Amount

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        return table.with_player(occupant(table, self.seat), total=self.chips)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_COUNT(seat=self.seat, chips=self.chips)


@dataclass(frozen=True)
class AdjustStack(Event):
    """Changes a moved player's stack after a hand at their previous table was corrected."""

    type = "adjust_stack"

    seat: Seat
    chips: Number

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        _check_open(game, table)
        player = occupant(table, self.seat)
        was = table.players[player]
        if was.total + self.chips < 0:
            raise Refused(STACK_TOO_SHORT(seat=self.seat, chips=was.total))
        return table.with_player(player, total=was.total + self.chips, bought=was.bought + self.chips)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_ADJUST_STACK(seat=self.seat, chips=signed(self.chips))


@dataclass(frozen=True)
class NewWorth(Event):
    """What an open table's chips are worth, for the whole match. An amount of 0 takes that back."""

    type = "worth"

    chips: Positive
    amount: Amount  # in the currency's smallest unit
    currency: Annotated[str, Meta(pattern=r"^[A-Z]{3}\Z")]

    @property
    def worth(self) -> Worth | None:
        return Worth(self.chips, self.amount, self.currency) if self.amount else None

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        if not game.may_settle(table):
            raise Refused(NO_WORTH_HERE())
        return replace(table, worth=self.worth)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_WORTH() if self.amount else TOLD_NO_WORTH()


def _seated(table: Table[Any], seat: int, player: int | None) -> Table[Any]:
    seats = [*table.seats, *[None] * (seat + 1 - len(table.seats))]
    seats[seat] = player
    return replace(table, seats=tuple(seats))


def _check_open(game: AnyGame, table: Table[Any]) -> None:
    if not game.is_open(table.rules):
        raise Refused(CLOSED_TABLE())
