"""What can change at any table: the order of play, the dealer and the rules, and the end of the match."""

from dataclasses import dataclass, replace
from typing import Any

from games.decoding import decode_rules, plain
from games.events.base import Event
from games.game import AnyGame
from games.limits import Seat
from games.messages import Message, Refused, Text
from games.referee import check_taken
from games.table import Table

BAD_ORDER = Text("event.bad_order", "The new order must name every seat once.")
PARTNERS_APART = Text("event.partners_apart", "Partners must stay opposite each other.")
FIXED_RULE = Text("event.fixed_rule", "The rule “{rule}” cannot change once the match has begun.")

TOLD_RESEAT = Text("told.reseat", "New order: {seats}")
TOLD_DEALER = Text("told.dealer", "{seat} deals next")
TOLD_KEPT_DEALER = Text("told.kept_dealer", "{seat} stays the dealer of a deal whose moves were recorded")
TOLD_RULES = Text("told.rules", "New rules: {changes}")
TOLD_RULE = Text("told.rule", "{rule}: {value}")
TOLD_END = Text("told.end", "The match is ended")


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
class End(Event):
    type = "end"

    def apply(self, game: AnyGame, table: Table[Any]) -> Table[Any]:
        return replace(table, ended=True)

    def describe(self, game: AnyGame) -> Message:
        return TOLD_END()
