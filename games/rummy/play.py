"""Depth `moves`: the deal as the table sees it, turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.cards import Card, in_order
from games.deck_check import check_cards
from games.entries import Depth, Entry
from games.messages import Plural, Refused, Text
from games.outcome import Outcome
from games.rummy.count import ALREADY_HELD
from games.rummy.deal import RummyDeal
from games.rummy.entries import Discard, Draw, LayOff, LeftInHand, NewMeld, Take
from games.rummy.melds import Meld, lay_off_on, new_meld
from games.rummy.rules import HAND_SIZE, RummyRules
from games.rummy.scoring import score
from games.table import Table

OUT = Text("rummy.out", "The deal is over: {seat} has no card left.")
COUNTING = Text("rummy.counting", "The deal is over: the hands are being entered.")
NOT_OVER = Text("rummy.not_over", "The deal is not over: nobody is out, and the last turn is not done.")
DRAWS_NEXT = Text("rummy.draws_next", "{seat} is the next to draw.")
DRAW_FIRST = Text("rummy.draw_first", "A turn starts with a draw, and {seat} is the next to draw.")
NOT_YOUR_TURN = Text("rummy.not_your_turn", "{seat} is still playing.")
DISCARD_FIRST = Text("rummy.discard_first", "{seat} must discard before anyone draws.")
EMPTY_STOCK = Text("rummy.empty_stock", "The stock is empty.")
SECOND_DISCARD = Text("rummy.second_discard", "A turn has one discard, and {seat} has made it.")
USE_TAKEN = Text("rummy.use_taken", "{seat} must now meld or lay off {card}, taken from the row.")
NOT_IN_ROW = Text("rummy.not_in_row", "{card} is not in the row.")
IN_ROW = Text("rummy.in_row", "{card} is in the row.")
IN_MELD = Text("rummy.in_meld", "{card} is already in a meld.")
TOO_MANY = Text("rummy.too_many", "{seat} does not hold enough unseen cards to have {cards}.")
HAND_SIZE_WRONG = Plural("rummy.hand_size", "{seat} has {count} card left.", "{seat} has {count} cards left.")
STILL_HELD = Text("rummy.still_held", "{seat} must still hold {cards}, taken from the row.")


@dataclass(frozen=True)
class Holding:
    """What the table knows of a player's cards."""

    unseen: int = HAND_SIZE
    known: tuple[Card, ...] = ()

    @property
    def size(self) -> int:
        return self.unseen + len(self.known)


@dataclass(frozen=True, kw_only=True)
class PlayedDeal(RummyDeal):
    stock: int
    holdings: Mapping[int, Holding]
    row: tuple[Card, ...] = ()
    melds: tuple[Meld, ...] = ()
    turn: int | None = None  # who drew last
    must_discard: bool = False
    taken: Card | None = None  # from the row, and not yet used

    @classmethod
    def dealt(cls, table: Table[RummyRules]) -> Self:
        stock = table.rules.deck - HAND_SIZE * len(table.present)
        holdings = dict.fromkeys(table.present, Holding())
        return cls(table=table, depth=Depth.MOVES, stock=stock, holdings=holdings)

    @property
    def next_seat(self) -> int:
        return self.table.left_of(self.table.dealer if self.turn is None else self.turn)

    @property
    def out(self) -> int | None:
        return next((seat for seat, holding in self.holdings.items() if not holding.size), None)

    @property
    def may_end(self) -> bool:
        return self.out is not None or not (self.stock or self.must_discard or self.taken)

    @property
    def seen(self) -> frozenset[Card]:
        melded = (meld.cards for meld in self.melds)
        return frozenset(self.row).union(*melded, *(holding.known for holding in self.holdings.values()))

    def enter(self, entry: Entry) -> Self:
        if isinstance(entry, LeftInHand):
            return self._show(entry)
        assert isinstance(entry, Draw | Discard | Take | NewMeld | LayOff)
        self._check_turn(entry)
        rules = self.table.rules
        match entry:
            case Draw(seat):
                holding = replace(self.holdings[seat], unseen=self.holdings[seat].unseen + 1)
                return replace(self._with(seat, holding), stock=self.stock - 1, turn=seat, must_discard=True)
            case Discard(seat, card):
                if not self.must_discard:
                    raise Refused(SECOND_DISCARD(seat=seat))
                return replace(self._without(seat, [card]), row=(*self.row, card), must_discard=False)
            case Take(seat, card):
                if card not in self.row:
                    raise Refused(NOT_IN_ROW(card=card))
                at = self.row.index(card)
                holding = replace(self.holdings[seat], known=self.holdings[seat].known + self.row[at:])
                return replace(self._with(seat, holding), row=self.row[:at], taken=card)
            case NewMeld(seat, cards):
                melds = (*self.melds, new_meld(rules, seat, cards))
                return replace(self._without(seat, cards), melds=melds, taken=None)
            case LayOff(seat, card):
                after = self._without(seat, [card])
                return replace(after, melds=lay_off_on(rules, self.melds, entry), taken=None)

    def provisional(self) -> Outcome:
        return score(self, self.melds)

    def close(self) -> Outcome:
        if not self.may_end:
            raise Refused(NOT_OVER())
        self.check_all_hands()
        return score(self, self.melds)

    def as_cards(self) -> tuple[Entry, ...]:
        entries: list[Entry] = []
        for meld in self.melds:
            entries.append(NewMeld(meld.owner, meld.first))
            # Lay each card off onto the previous one, which records their order and so the value of an ace.
            onto = meld.first[0]
            for lay_off in meld.lay_offs:
                entries.append(replace(lay_off, onto=onto))
                onto = lay_off.card
        return (*entries, *self.hands.values())

    def _check_turn(self, move: Draw | Discard | Take | NewMeld | LayOff) -> None:
        if self.out is not None:
            raise Refused(OUT(seat=self.out))
        if self.hands:
            raise Refused(COUNTING())
        if self.taken and not (isinstance(move, NewMeld | LayOff) and self.taken in move.cards):
            raise Refused(USE_TAKEN(seat=self.turn or 0, card=self.taken))
        if isinstance(move, Draw):
            if self.must_discard:
                raise Refused(DISCARD_FIRST(seat=self.turn or 0))
            if not self.stock:
                raise Refused(EMPTY_STOCK())
            if move.seat != self.next_seat:
                raise Refused(DRAWS_NEXT(seat=self.next_seat))
        elif move.seat != self.turn:
            if self.turn is not None and (self.must_discard or self.taken or not self.stock):
                raise Refused(NOT_YOUR_TURN(seat=self.turn))
            raise Refused(DRAW_FIRST(seat=self.next_seat))

    def _show(self, hand: LeftInHand) -> Self:
        self.check_first_hand(hand.seat)
        if not self.may_end:
            raise Refused(NOT_OVER())
        holding = self.holdings[hand.seat]
        if len(hand.cards) != holding.size:
            raise Refused(HAND_SIZE_WRONG(seat=hand.seat, count=holding.size))
        if missing := set(holding.known).difference(hand.cards):
            raise Refused(STILL_HELD(seat=hand.seat, cards=in_order(missing)))
        self._without(hand.seat, hand.cards)
        return self._with(hand.seat, Holding(0, hand.cards))

    def _with(self, seat: int, holding: Holding) -> Self:
        return replace(self, holdings={**self.holdings, seat: holding})

    def _without(self, seat: int, cards: Sequence[Card]) -> Self:
        """The deal once these cards have left the seat's hand, if they can have been in it."""
        check_cards(cards, self.table.rules.cards)
        holding = self.holdings[seat]
        new = [card for card in cards if card not in holding.known]
        for card in new:
            if card in self.row:
                raise Refused(IN_ROW(card=card))
            if any(card in meld.cards for meld in self.melds):
                raise Refused(IN_MELD(card=card))
            for other, theirs in self.holdings.items():
                if card in theirs.known:
                    raise Refused(ALREADY_HELD(seat=other, card=card))
        if len(new) > holding.unseen:
            raise Refused(TOO_MANY(seat=seat, cards=in_order(new)))
        kept = tuple(card for card in holding.known if card not in cards)
        return self._with(seat, Holding(holding.unseen - len(new), kept))
