"""A deal at depth `cards`: declarations as they come, and then a pile is counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.briscan.deal import BriscanDeal
from games.briscan.entries import Claim, Declare, LastStock, Tally
from games.briscan.pack import HAND, SCORING, SEATS, TRICKS, check_cards, other, worth
from games.cards import Card, in_order
from games.entries import Entry
from games.messages import Message, Plural, Refused, Text
from games.outcome import Line
from games.referee import check_taken

PILE = Text("briscan.pile", "Cards won")

OTHERS_CARD = Text("briscan.others_card", "{seat} has already declared {card}.")
STOCK_TAKEN = Text("briscan.stock_taken", "The last card of the stock is already entered for {seat}.")
COUNTED = Text("briscan.counted", "The cards of this deal are already counted.")
NOT_COUNTED = Text("briscan.not_counted", "Count one player’s pile to finish the deal.")
TRICK_COUNT = Text("briscan.trick_count", "A player wins from 0 to 16 tricks, not {tricks}.")
PILE_TOO_BIG = Plural(
    "briscan.pile_too_big",
    "Too many cards for {count} trick: at most {room}, and this pile has {listed}.",
    "Too many cards for {count} tricks: at most {room}, and this pile has {listed}.",
)
REST_TOO_BIG = Plural(
    "briscan.rest_too_big",
    "{seat} would have {count} scoring card, but has tricks for only {room}. Is one missing from this pile?",
    "{seat} would have {count} scoring cards, but has tricks for only {room}. Is one missing from this pile?",
)
FEW_FOR_LAST_FIVE = Text(
    "briscan.few_for_last_five",
    "Too few tricks for {seat}: {tricks}. Winning the last five takes five, and six for the player who did "
    "not take the last card of the stock, and so won trick 11.",
)
FEW_FOR_SHARED = Text(
    "briscan.few_for_shared",
    "Too few tricks for {seat}: {tricks}. If nobody won all the last five, each player won one of them, "
    "and the player who did not take the last card of the stock also won trick 11.",
)
FEW_FOR_STOCK = Text(
    "briscan.few_for_stock", "{seat} has no trick, so lost trick 11 and took the last card of the stock."
)
CLAIM_FAILS = Text(
    "briscan.claim_fails", "{seat} claimed the match in mid-deal, but these points do not win it."
)


@dataclass(frozen=True, kw_only=True)
class CountedDeal(BriscanDeal):
    count: Tally | Claim | None = None

    def check_holds(self, seat: int, cards: Sequence[Card]) -> None:
        theirs = {card for each in self.declared if each.line.seat != seat for card in each.line.cards}
        for card in in_order(cards):
            if card in theirs and card != self.trump_seven:
                raise Refused(OTHERS_CARD(seat=other(seat), card=card))

    def _enter(self, entry: Entry) -> Self:
        match entry:
            case Declare():
                self.check_holds(entry.seat, entry.cards)
                return self._declared(entry)
            case LastStock():
                if self.last_stock is not None:
                    raise Refused(STOCK_TAKEN(seat=self.last_stock))
                return self._stock_taken(entry.seat)
            case Tally() | Claim() if self.count:
                raise Refused(COUNTED())
            case Tally():
                return self._tallied(entry)
            case Claim():
                check_cards(entry.cards + entry.other_cards)
                deal = replace(self, count=entry)._pile(entry.seat, entry.cards)
                deal = deal._pile(other(entry.seat), entry.other_cards)
                return deal._bonus("last_five", entry.seat) if entry.last_five else deal
        raise TypeError(entry)

    def _warnings(self, *, closing: bool) -> list[Message]:
        if closing and self.count is None:
            raise Refused(NOT_COUNTED())
        # Not a refusal: correcting an earlier deal may leave a claim short, and play did stop there.
        if isinstance(self.count, Claim) and self.at_target != self.count.seat and not self.table.over:
            return [CLAIM_FAILS(seat=self.count.seat)]
        return []

    def _tallied(self, tally: Tally) -> Self:
        for seat in (tally.last_stock, tally.last_five):
            if seat is not None:
                check_taken(self.table, seat)
        if self.last_stock not in (None, tally.last_stock):
            raise Refused(STOCK_TAKEN(seat=other(tally.last_stock)))
        tricks = [tally.tricks if seat == tally.seat else TRICKS - tally.tricks for seat in SEATS]
        rest = [card for card in SCORING if card not in tally.cards]
        _check_piles(tally, rest)
        _check_tricks(tally, tricks)
        deal = replace(self, count=tally)._pile(tally.seat, tally.cards)._pile(other(tally.seat), rest)
        if deal.last_stock is None:
            deal = deal._stock_taken(tally.last_stock)
        return deal._played_out(tricks, tally.last_five)

    def _pile(self, seat: int, cards: Iterable[Card]) -> Self:
        scoring = in_order(card for card in cards if card in SCORING)
        return self.scored(Line(seat, worth(scoring), PILE(), scoring)) if scoring else self


def _check_piles(tally: Tally, rest: list[Card]) -> None:
    check_cards(tally.cards)
    if not 0 <= tally.tricks <= TRICKS:
        raise Refused(TRICK_COUNT(tricks=tally.tricks))
    if len(tally.cards) > (room := 2 * tally.tricks):
        raise Refused(PILE_TOO_BIG(count=tally.tricks, room=room, listed=len(tally.cards)))
    if len(rest) > (room := 2 * (TRICKS - tally.tricks)):
        raise Refused(REST_TOO_BIG(seat=other(tally.seat), count=len(rest), room=room))


def _check_tricks(tally: Tally, tricks: list[int]) -> None:
    for seat in SEATS:
        if tally.last_five is None:
            late, refusal = 1, FEW_FOR_SHARED
        elif tally.last_five == seat:
            late, refusal = HAND, FEW_FOR_LAST_FIVE
        else:
            late, refusal = 0, FEW_FOR_STOCK
        won_eleventh = seat != tally.last_stock
        if tricks[seat] < won_eleventh + late:
            raise Refused(refusal(seat=seat, tricks=tricks[seat]))
