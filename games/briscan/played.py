"""A deal at depth `moves`: every card as it is played. Cards that nobody has seen stay unknown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.briscan.deal import BriscanDeal
from games.briscan.entries import Claim, Declare, Exchange, Kind, LastStock, Play, Tally, TurnUp, Won
from games.briscan.pack import DECK, DRAWS, HAND, SCORING, SEATS, TRICKS, beats, other, worth
from games.briscan.rules import SCORES
from games.briscan.tricks import Trick, revokes
from games.cards import Card, in_order
from games.deck_check import check_cards
from games.entries import Entry
from games.messages import Message, Plural, Refused, Text
from games.outcome import Line

TRICK = Text("briscan.trick", "Trick {number}")

PLAYED_OUT = Text("briscan.played_out", "All 16 tricks have been played.")
OUT_OF_TURN = Text("briscan.out_of_turn", "{seat} plays next.")
ALREADY_PLAYED = Text("briscan.already_played", "{card} has already been played.")
FACE_UP = Text("briscan.face_up", "{card} is lying face up under the stock.")
OTHER_HOLDS = Text("briscan.other_holds", "{seat} holds {card}.")
NO_ROOM = Plural(
    "briscan.no_room",
    "{seat} holds {count} card, and is known to have {known_cards}. That leaves no room for {cards}.",
    "{seat} holds {count} cards, and is known to have {known_cards}. That leaves no room for {cards}.",
)
HAND_TOO_SMALL = Plural(
    "briscan.hand_too_small",
    "{seat} holds only {count} card just now.",
    "{seat} holds only {count} cards just now.",
)
STOCK_REMAINS = Text(
    "briscan.stock_remains", "Five trumps count only once the stock is gone, after trick 11."
)
EXCHANGE_TOO_LATE = Text(
    "briscan.exchange_too_late", "A player may exchange the 7 of trumps only before playing to trick 11."
)
AFTER_THE_WIN = Text(
    "briscan.after_the_win", "{seat} reached the target first. What was entered after that does not count."
)
CUT_SHORT = Text("briscan.cut_short", "The deal stopped before the last trick. The points so far stand.")


@dataclass(frozen=True)
class Holding:
    known: frozenset[Card] = frozenset()  # shown, or taken face up
    size: int = HAND

    @property
    def unseen(self) -> int:
        return self.size - len(self.known)

    def without(self, card: Card) -> "Holding":
        return Holding(self.known - {card}, self.size - 1)

    def drawing(self, *face_up: Card) -> "Holding":
        return Holding(self.known.union(face_up), self.size + 1)


@dataclass(frozen=True)
class Win:
    seat: int
    entry: int  # the index of the entry that decided the match


@dataclass(frozen=True, kw_only=True)
class PlayedDeal(BriscanDeal):
    hands: tuple[Holding, ...] = (Holding(), Holding())
    exchanged: bool = False
    tricks: tuple[Trick, ...] = ()
    lead: Card | None = None  # the card led to the unfinished trick
    win: Win | None = None

    @property
    def leader(self) -> int:
        return self.tricks[-1].winner if self.tricks else other(self.table.dealer)

    @property
    def turn(self) -> int:
        return other(self.leader) if self.lead else self.leader

    @property
    def stock(self) -> int:
        """How many cards are left to draw, the face-up one included."""
        return 2 * max(DRAWS - len(self.tricks), 0)

    @property
    def face_up(self) -> Card | None:
        if not self.stock:
            return None
        return self.trump_seven if self.exchanged else self.turn_up

    @property
    def finished(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def gone(self) -> set[Card]:
        return {card for trick in self.tricks for card in trick.cards} | ({self.lead} if self.lead else set())

    def scored(self, line: Line) -> Self:
        if self.win:
            return self
        deal = super().scored(line)
        winner = deal.at_target
        return deal if winner is None else replace(deal, win=Win(winner, len(self.entries)))

    def check_holds(self, seat: int, cards: Sequence[Card]) -> None:
        self._showing(seat, cards)

    def as_cards(self) -> tuple[Entry, ...]:
        """The deal as entries at depth `cards`. A win in mid-deal becomes a claim, and ends them."""
        entries = self.entries[: self.win.entry + 1] if self.win else self.entries
        tricks = self.tricks[: sum(isinstance(entry, Play) for entry in entries) // 2]
        known: list[Entry] = [entry for entry in entries if isinstance(entry, TurnUp | Declare)]
        if not known:
            return ()
        counted = [line.message.code for line in self.lines]
        last_five = SCORES["last_five"].name.code
        # If the match was won during the last trick, a tally would add bonuses that came after the win.
        if len(tricks) == TRICKS and not (self.win and counted[-1] in (TRICK.code, last_five)):
            won, last_stock = sum(trick.winner == 0 for trick in tricks), other(tricks[DRAWS - 1].winner)
            return (*known, Tally(0, _pile(tricks, 0), won, last_stock, _last_five(tricks)))
        if self.last_stock is not None and SCORES["last_stock"].name.code in counted:
            known.append(LastStock(self.last_stock))
        if self.win:
            seat = self.win.seat
            known.append(Claim(seat, _pile(tricks, seat), _pile(tricks, other(seat)), last_five in counted))
        else:
            winners = [trick.winner for trick in tricks]
            known += [
                Won(seat, _pile(tricks, seat), winners.count(seat)) for seat in SEATS if seat in winners
            ]
        return tuple(known)

    def _enter(self, entry: Entry) -> Self:
        if self.finished:
            raise Refused(PLAYED_OUT())
        match entry:
            case Declare():
                deal = self._declared(entry)
                if entry.kind is Kind.FIVE_TRUMPS and self.stock:
                    raise Refused(STOCK_REMAINS())
                return deal._with_hand(entry.seat, self._showing(entry.seat, entry.cards))
            case Exchange():
                return self._exchanged(entry.seat)
            case Play():
                return self._played(entry.seat, entry.card)
        raise TypeError(entry)

    def _warnings(self, *, closing: bool) -> list[Message]:
        kept = [set(hand.known) for hand in self.hands]
        if self.lead:
            kept[self.leader].add(self.lead)
        warnings = list(revokes(self.tricks, kept, self.trumps)) if self.tricks else []
        if self.win and len(self.entries) > self.win.entry + 1:
            warnings.append(AFTER_THE_WIN(seat=self.win.seat))
        if closing and not (self.win or self.finished):
            warnings.append(CUT_SHORT())
        return warnings

    def _showing(self, seat: int, cards: Sequence[Card]) -> Holding:
        """The seat's hand once these cards are seen in it, or `Refused` if they cannot be there."""
        check_cards(cards, DECK)
        hand, gone = self.hands[seat], self.gone
        new = in_order(card for card in cards if card not in hand.known)
        for card in new:
            if card in gone:
                raise Refused(ALREADY_PLAYED(card=card))
            if card == self.face_up:
                raise Refused(FACE_UP(card=card))
            if card in self.hands[other(seat)].known:
                raise Refused(OTHER_HOLDS(seat=other(seat), card=card))
        if len(cards) > hand.size:
            raise Refused(HAND_TOO_SMALL(seat=seat, count=hand.size))
        if len(new) > hand.unseen:
            raise Refused(NO_ROOM(seat=seat, count=hand.size, known_cards=in_order(hand.known), cards=new))
        return Holding(hand.known.union(new), hand.size)

    def _with_hand(self, seat: int, hand: Holding) -> Self:
        return replace(self, hands=tuple(hand if each == seat else self.hands[each] for each in SEATS))

    def _exchanged(self, seat: int) -> Self:
        has_led = self.lead is not None and seat == self.leader
        if self.face_up is None or len(self.tricks) + has_led >= DRAWS:
            raise Refused(EXCHANGE_TOO_LATE())
        hand = self._showing(seat, [self.trump_seven]).without(self.trump_seven).drawing(self.face_up)
        return replace(self._with_hand(seat, hand), exchanged=True)

    def _played(self, seat: int, card: Card) -> Self:
        if seat != self.turn:
            raise Refused(OUT_OF_TURN(seat=self.turn))
        deal = self._with_hand(seat, self._showing(seat, [card]).without(card))
        if self.lead is None:
            return replace(deal, lead=card)
        winner = seat if beats(card, self.lead, self.trumps) else self.leader
        return deal._taken(Trick(self.leader, self.lead, card, winner))

    def _taken(self, trick: Trick) -> Self:
        tricks, loser = (*self.tricks, trick), other(trick.winner)
        deal = replace(self, tricks=tricks, lead=None)
        if points := worth(trick.cards):
            deal = deal.scored(Line(trick.winner, points, TRICK(number=len(tricks)), trick.cards))
        if self.face_up:
            hands = tuple(
                hand.drawing(self.face_up) if seat == loser and not deal.stock else hand.drawing()
                for seat, hand in enumerate(self.hands)
            )
            deal = replace(deal, hands=hands)
        if len(tricks) == DRAWS:
            return deal._stock_taken(loser)
        if deal.finished:
            won = [sum(each.winner == seat for each in tricks) for seat in SEATS]
            return deal._played_out(won, _last_five(tricks))
        return deal


def _pile(tricks: Sequence[Trick], seat: int) -> tuple[Card, ...]:
    won = (card for trick in tricks if trick.winner == seat for card in trick.cards)
    return in_order(card for card in won if card in SCORING)


def _last_five(tricks: Sequence[Trick]) -> int | None:
    winners = {trick.winner for trick in tricks[DRAWS:]}
    return winners.pop() if len(winners) == 1 else None
