"""What happens at a table between deals."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from games.decoding import decode_rules, plain
from games.game import AnyGame
from games.limits import MAX_PLAYERS, Amount, Number, Positive, Seat
from games.messages import Message, Refused, Text, signed
from games.referee import check_taken
from games.table import Player, Table, Worth

CLOSED_TABLE = Text("event.closed_table", "Players cannot come, go or buy chips in this match.")
NO_SUCH_SEAT = Text("event.no_such_seat", "This table has no seat {number}.")
SEAT_TAKEN = Text("event.seat_taken", "{seat} already sits there.")
ALREADY_SEATED = Text("event.already_seated", "{seat} is already at the table.")
NO_SUCH_PLAYER = Text("event.no_such_player", "There is no such player.")
ODD_CHIPS = Text("event.odd_chips", "{chips} cannot be made of chips of {chip}.")
STACK_TOO_SHORT = Text("event.stack_too_short", "{seat} has only {chips}.")
BAD_ORDER = Text("event.bad_order", "The new order must name every seat once.")
PARTNERS_APART = Text("event.partners_apart", "Partners must stay opposite each other.")
FIXED_RULE = Text("event.fixed_rule", "The rule “{rule}” cannot change once the match has begun.")
FIXED_PLAYERS = Text("event.fixed_players", "Players cannot join or leave this match.")
TABLE_FULL = Text("event.table_full", "The table is full: this game is for {most} players at most.")
TOO_FEW_LEFT = Text("event.too_few_left", "This game needs {least} players. End the match instead.")
STARTS_AT_TARGET = Text("event.starts_at_target", "A newcomer must start below the target of {target}.")
KEEPS_TOTAL = Text("event.keeps_total", "Someone who comes back keeps the total that they left with.")
NO_WORTH_HERE = Text("event.no_worth_here", "Only an open table outside a tournament is settled up.")

TOLD_JOIN = Text("told.join", "{seat} joins")
TOLD_JOIN_WITH = Text("told.join_with", "{seat} joins with a total of {total}")
TOLD_SIT = Text("told.sit", "{seat} sits down with {chips}")
TOLD_LEAVE = Text("told.leave", "{seat} leaves")
TOLD_LEAVE_WITH = Text("told.leave_with", "{seat} leaves with {chips}")
TOLD_SIT_OUT = Text("told.sit_out", "{seat} sits out")
TOLD_SIT_IN = Text("told.sit_in", "{seat} is back")
TOLD_TOP_UP = Text("told.top_up", "{seat} tops up by {chips}")
TOLD_COUNT = Text("told.count", "{seat} counts {chips}")
TOLD_ADJUST_STACK = Text("told.adjust_stack", "{seat}: adjustment of {chips}, after a correction")
TOLD_RESEAT = Text("told.reseat", "New order: {seats}")
TOLD_DEALER = Text("told.dealer", "{seat} deals next")
TOLD_KEPT_DEALER = Text("told.kept_dealer", "{seat} stays the dealer of a deal whose moves were recorded")
TOLD_RULES = Text("told.rules", "New rules: {changes}")
TOLD_RULE = Text("told.rule", "{rule}: {value}")
TOLD_WORTH = Text("told.worth", "The worth of the chips is set")
TOLD_NO_WORTH = Text("told.no_worth", "The worth of the chips is taken away")
TOLD_END = Text("told.end", "The match is ended")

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
        is_new, after = self.player >= len(table.players), _with_arrival(table, self.player)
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
        player = _occupant(table, self.seat)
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
        table = _seated(_with_arrival(table, self.player), self.seat, self.player)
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
        player = _occupant(table, self.seat)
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
        return replace(table, away=table.away | {_occupant(table, self.seat)})

    def describe(self, game: AnyGame) -> Message:
        return TOLD_SIT_OUT(seat=self.seat)


@dataclass(frozen=True)
class SitIn(Event):
    type = "sit_in"

    seat: Seat

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        return replace(table, away=table.away - {_occupant(table, self.seat)})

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
        player = _occupant(table, self.seat)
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
        return table.with_player(_occupant(table, self.seat), total=self.chips)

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
        player = _occupant(table, self.seat)
        was = table.players[player]
        if was.total + self.chips < 0:
            raise Refused(STACK_TOO_SHORT(seat=self.seat, chips=was.total))
        return table.with_player(player, total=was.total + self.chips, bought=was.bought + self.chips)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_ADJUST_STACK(seat=self.seat, chips=signed(self.chips))


@dataclass(frozen=True)
class Reseat(Event):
    """Players change chairs. Their totals, and the turn to deal, go with them."""

    type = "reseat"
    moves_players = True

    order: tuple[Seat, ...]  # for each seat, where its new player sat before

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        if sorted(self.order) != list(range(len(table.seats))):
            raise Refused(BAD_ORDER())
        if any(self.order[side[-1]] not in table.side_of(self.order[side[0]]) for side in table.sides):
            raise Refused(PARTNERS_APART())
        seats = tuple(table.seats[old] for old in self.order)
        return replace(table, seats=seats, dealer=self.order.index(table.dealer))

    def describe(self, game: AnyGame) -> Message:
        return TOLD_RESEAT(seats=self.order)


@dataclass(frozen=True)
class NewDealer(Event):
    type = "dealer"

    seat: Seat

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        check_taken(table, self.seat)
        return replace(table, dealer=self.seat)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_DEALER(seat=self.seat)


@dataclass(frozen=True)
class KeptDealer(NewDealer):
    """A dealer set by the app, because the next deal's recorded moves are valid only with that dealer."""

    type = "kept_dealer"

    def describe(self, game: AnyGame) -> Message:
        return TOLD_KEPT_DEALER(seat=self.seat)


@dataclass(frozen=True)
class NewRules(Event):
    """A new target, or new stakes. Deals already closed keep their scores."""

    type = "rules"

    rules: dict[str, Any]  # only those that change

    @property
    def only_moves_the_end(self) -> bool:
        return self.rules.keys() <= {"target", "max_deals"}

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        midway = {option.key for option in game.options if option.midway}
        rules = decode_rules(game, plain(table.rules) | self.rules, None)
        if fixed := sorted(self.rules.keys() - midway):
            raise Refused(FIXED_RULE(rule=fixed[0]))
        return replace(table, rules=rules)

    def describe(self, game: AnyGame) -> Message:
        changed = [option for option in game.options if option.key in self.rules]
        return TOLD_RULES(
            changes=[
                TOLD_RULE(rule=option.label, value=option.worded(self.rules[option.key]))
                for option in changed
            ]
        )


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


@dataclass(frozen=True)
class End(Event):
    type = "end"

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        return replace(table, ended=True)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_END()


EVENTS: tuple[type[Event], ...] = (
    Join,
    Quit,
    Sit,
    Leave,
    SitOut,
    SitIn,
    TopUp,
    Count,
    AdjustStack,
    Reseat,
    NewDealer,
    KeptDealer,
    NewRules,
    NewWorth,
    End,
)


def _occupant(table: Table[Any], seat: int) -> int:
    check_taken(table, seat)
    player = table.seats[seat]
    assert player is not None
    return player


def _with_arrival(table: Table[Any], player: int) -> Table[Any]:
    """The table with this player among its players, though not yet in a seat."""
    if player in table.seats:
        raise Refused(ALREADY_SEATED(seat=table.seats.index(player)))
    if player > len(table.players):
        raise Refused(NO_SUCH_PLAYER())
    return replace(table, players=table.players + (Player(),) * (player == len(table.players)))


def _seated(table: Table[Any], seat: int, player: int | None) -> Table[Any]:
    seats = [*table.seats, *[None] * (seat + 1 - len(table.seats))]
    seats[seat] = player
    return replace(table, seats=tuple(seats))


def _check_open(game: AnyGame, table: Table[Any]) -> None:
    if not game.is_open(table.rules):
        raise Refused(CLOSED_TABLE())


def _check_may_join(game: AnyGame, table: Table[Any]) -> None:
    if not game.may_join(table.rules):
        raise Refused(FIXED_PLAYERS())
