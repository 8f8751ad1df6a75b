"""The base class of table events, and the checks on seats and players that several kinds share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from games.game import AnyGame
from games.limits import MAX_PLAYERS
from games.messages import Message, Refused, Text
from games.referee import check_taken
from games.table import Player, Table

NO_SUCH_SEAT = Text("event.no_such_seat", "This table has no seat {number}.")
ALREADY_SEATED = Text("event.already_seated", "{seat} is already at the table.")
NO_SUCH_PLAYER = Text("event.no_such_player", "There is no such player.")

TOLD_LEAVE = Text("told.leave", "{seat} leaves")

Arrival = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]  # the next unused index, or someone who left


@dataclass(frozen=True)
class Event(ABC):
    """Something that happens between deals. Its fields are its keys in the match record."""

    type: ClassVar[str]
    moves_players: ClassVar[bool] = False  # whether it changes who sits in which seat

    @abstractmethod
    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        """The table afterwards, or `Refused`."""

    @abstractmethod
    def describe(self, game: AnyGame) -> Message:
        """The event's line in the history. Its seat numbers refer to `table_for_names`."""

    def table_for_names(self, before: Table[Any], after: Table[Any]) -> Table[Any]:
        """The table in which to look up the names for `describe`: the one before the event, or after it."""
        return before


def occupant(table: Table[Any], seat: int) -> int:
    check_taken(table, seat)
    player = table.seats[seat]
    assert player is not None
    return player


def with_arrival(table: Table[Any], player: int) -> Table[Any]:
    """The table with this player among its players, though not yet in a seat."""
    if player in table.seats:
        raise Refused(ALREADY_SEATED(seat=table.seats.index(player)))
    if player > len(table.players):
        raise Refused(NO_SUCH_PLAYER())
    return replace(table, players=table.players + (Player(),) * (player == len(table.players)))
