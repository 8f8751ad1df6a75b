"""A deal at depth `cards`: declarations as they come, and then a pile is counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.briscan.deal import BriscanDeal
from games.briscan.entries import Claim, Declare, LastStock, Tally, Won
from games.briscan.pack import DECK, HAND, SCORING, SEATS, TRICKS, other, worth
from games.cards import Card, in_order
from games.deck_check import check_cards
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
WON_TWICE = Text("briscan.won_twice", "The tricks that {seat} has won so far are already entered.")
LESS_THAN_WON = Text(
    "briscan.less_than_won", "The count leaves out cards or tricks that {seat} had already won."
)
CLAIM_FAILS = Text(
    "briscan.claim_fails", "{seat} claimed the match in mid-deal, but these points do not win it."
)


@dataclass(frozen=True, kw_only=True)
class CountedDeal(BriscanDeal):
    count: Tally | Claim | None = None
    won: tuple[Won, ...] = ()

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
            case Tally() | Claim() | Won() if self.count:
                raise Refused(COUNTED())
            case Won():
                _check_won(entry, self.won)
                return replace(self, won=(*self.won, entry))._pile(entry.seat, entry.cards)
            case Tally():
                return self._tallied(entry)
            case Claim():
                check_cards(entry.cards + entry.other_cards, DECK)
                deal = self._counting(entry)._pile(entry.seat, entry.cards)
                deal = deal._pile(other(entry.seat), entry.other_cards)
                return deal._bonus("last_five", entry.seat) if entry.last_five else deal
        raise TypeError(entry)

    def _warnings(self, *, closing: bool) -> list[Message]:
        if closing and self.count is None:
            raise Refused(NOT_COUNTED())
        warnings = [
            LESS_THAN_WON(seat=won.seat) for won in self.won if self.count and _lacks(self.count, won)
        ]
        # Not a refusal: correcting an earlier deal may leave a claim short, and play did stop there.
        if isinstance(self.count, Claim) and self.at_target != self.count.seat and not self.table.over:
            warnings.append(CLAIM_FAILS(seat=self.count.seat))
        return warnings

    def _counting(self, count: Tally | Claim) -> Self:
        """The count has the whole piles, so the tricks known before it stop scoring."""
        lines = tuple(line for line in self.lines if line.message.code != PILE.code)
        return replace(self, count=count, lines=lines)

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
        deal = self._counting(tally)._pile(tally.seat, tally.cards)._pile(other(tally.seat), rest)
        if deal.last_stock is None:
            deal = deal._stock_taken(tally.last_stock)
        return deal._played_out(tricks, tally.last_five)

    def _pile(self, seat: int, cards: Iterable[Card]) -> Self:
        scoring = in_order(card for card in cards if card in SCORING)
        return self.scored(Line(seat, worth(scoring), PILE(), scoring)) if scoring else self


def _lacks(count: Tally | Claim, won: Won) -> bool:
    """Whether the count denies the seat a scoring card or a trick that it was known to have won."""
    cards, is_own = set(won.cards).intersection(SCORING), won.seat == count.seat
    if isinstance(count, Claim):
        return not cards.issubset(count.cards if is_own else count.other_cards)
    if is_own:
        return count.tricks < won.tricks or not cards.issubset(count.cards)
    return TRICKS - count.tricks < won.tricks or not cards.isdisjoint(count.cards)


def _check_won(won: Won, earlier: Sequence[Won]) -> None:
    _check_pile(won)
    if any(each.seat == won.seat for each in earlier):
        raise Refused(WON_TWICE(seat=won.seat))
    check_cards([card for each in (*earlier, won) for card in each.cards], DECK)
    if (tricks := sum(each.tricks for each in (*earlier, won))) > TRICKS:
        raise Refused(TRICK_COUNT(tricks=tricks))


def _check_pile(pile: Tally | Won) -> None:
    check_cards(pile.cards, DECK)
    if not 0 <= pile.tricks <= TRICKS:
        raise Refused(TRICK_COUNT(tricks=pile.tricks))
    if len(pile.cards) > (room := 2 * pile.tricks):
        raise Refused(PILE_TOO_BIG(count=pile.tricks, room=room, listed=len(pile.cards)))


def _check_piles(tally: Tally, rest: list[Card]) -> None:
    _check_pile(tally)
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
