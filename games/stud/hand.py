"""A hand of stud in progress, and the entries that the depths `cards` and `moves` share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.cards import Card
from games.chips.stacks import ante_of, dealt_in
from games.deal import Deal
from games.entries import Depth
from games.messages import Message, Refused, Text
from games.stud.rules import StudRules
from games.table import Table

FIRST_STREET = 3
LAST_STREET = 7

CARD_TAKEN = Text("stud.card_taken", "{card} is already entered for {seat}.")
CARD_SHARED = Text("stud.card_shared", "{card} is already the shared card.")
CARD_TWICE = Text("stud.card_twice", "{card} is in this hand twice.")
HAS_FOLDED = Text("stud.has_folded", "{seat} has already folded.")
HAS_MUCKED = Text("stud.has_mucked", "{seat} has already mucked.")
HAS_SHOWN = Text("stud.has_shown", "{seat} has already shown a hand.")
LAST_CANNOT_FOLD = Text("stud.last_cannot_fold", "{seat} is the last player left, and cannot fold.")
SECOND_COMMUNITY = Text("stud.second_community", "There is only one shared card, and it is {card}.")
COMMUNITY_AFTER_SHOW = Text("stud.community_after_show", "The shared card comes before any hand is shown.")


@dataclass(frozen=True, kw_only=True)
class BettingRound:
    """The betting on one street. Its amounts count from the start of the street."""

    turn: int | None  # None once it is over
    why: Message  # why its first player starts
    bet: int  # the size of a wager
    forced: int | None = None  # the seat with the lowest up card, which must bring in and may not fold
    open_pair: bool = False  # an open pair allows a big bet
    put: Mapping[int, int] = field(default_factory=dict)  # the chips put in by each seat that has acted
    high: int = 0  # what must be matched
    last_full: int = 0  # what the last full wager came to
    wagers: int = 0  # how many full wagers have been made
    acted: frozenset[int] = frozenset()  # the seats that have acted since the last full wager
    uncapped: bool = False

    def to_call(self, seat: int) -> int:
        return self.high - self.put.get(seat, 0)


@dataclass(frozen=True, kw_only=True)
class Hand(Deal[StudRules]):
    paid: Mapping[int, int]  # by each seat that is dealt in, in seat order
    folded: tuple[int, ...] = ()
    mucked: tuple[int, ...] = ()  # in the order in which they did
    shown: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)
    community: Card | None = None
    boards: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)  # the up cards
    # At depth `moves` only.
    street: int = FIRST_STREET
    round: BettingRound | None = None  # None until the street's up cards are all in

    @property
    def rules(self) -> StudRules:
        return self.table.rules

    @property
    def still_in(self) -> list[int]:
        """Those who have not folded."""
        return [seat for seat in self.paid if seat not in self.folded]

    @property
    def with_chips(self) -> list[int]:
        return [seat for seat in self.still_in if self.chips(seat)]

    @property
    def shared(self) -> tuple[Card, ...]:
        return (self.community,) if self.community else ()

    @property
    def seen(self) -> list[Card]:
        return [*(card for seat in self.paid for card in self.own_cards(seat)), *self.shared]

    def chips(self, seat: int) -> int:
        """What the seat has not put in yet."""
        return self.table.total(seat) - self.paid[seat]

    def own_cards(self, seat: int) -> tuple[Card, ...]:
        return self.boards.get(seat, ()) + self.shown.get(seat, ())


def ante_up(table: Table[StudRules], depth: Depth) -> Hand:
    return Hand(table=table, depth=depth, paid={seat: ante_of(table, seat) for seat in dealt_in(table)})


def fold(hand: Hand, seat: int) -> Hand:
    check_undeclared(hand, seat)
    if hand.still_in == [seat]:
        raise Refused(LAST_CANNOT_FOLD(seat=seat))
    return replace(hand, folded=(*hand.folded, seat))


def muck(hand: Hand, seat: int) -> Hand:
    check_undeclared(hand, seat)
    return replace(hand, mucked=(*hand.mucked, seat))


def show(hand: Hand, seat: int, cards: tuple[Card, ...]) -> Hand:
    check_undeclared(hand, seat)
    check_unseen(hand, cards)
    return replace(hand, shown={**hand.shown, seat: cards})


def share(hand: Hand, card: Card) -> Hand:
    if hand.community:
        raise Refused(SECOND_COMMUNITY(card=hand.community))
    if hand.shown:
        raise Refused(COMMUNITY_AFTER_SHOW())
    check_unseen(hand, [card])
    return replace(hand, community=card)


def check_undeclared(hand: Hand, seat: int) -> None:
    for seats, refusal in ((hand.folded, HAS_FOLDED), (hand.mucked, HAS_MUCKED), (hand.shown, HAS_SHOWN)):
        if seat in seats:
            raise Refused(refusal(seat=seat))


def check_unseen(hand: Hand, cards: Sequence[Card]) -> None:
    for card in cards:
        if card == hand.community:
            raise Refused(CARD_SHARED(card=card))
        if cards.count(card) > 1:
            raise Refused(CARD_TWICE(card=card))
        for seat in hand.paid:
            if card in hand.own_cards(seat):
                raise Refused(CARD_TAKEN(card=card, seat=seat))
