"""What the depths `cards` and `moves` share: the turn-up, the declarations and the score lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.briscan.combinations import Declared, appraise
from games.briscan.entries import Declare, TurnUp
from games.briscan.pack import DECK, SEATS, WORTH, other
from games.briscan.rules import SCORES, BriscanRules
from games.cards import Card
from games.deal import Deal
from games.deck_check import check_cards
from games.entries import Entry
from games.messages import Message, Refused, Text
from games.outcome import Highlight, Line, Outcome

TURN_UP_FIRST = Text("briscan.turn_up_first", "The turned-up card comes first, since it sets trumps.")
TURNED_UP = Text("briscan.turned_up", "A card is already turned up: {card}.")
BEST_DECLARATION = Text("briscan.best_declaration", "Best declaration")


@dataclass(frozen=True, kw_only=True)
class BriscanDeal(Deal[BriscanRules]):
    turn_up: Card | None = None
    declared: tuple[Declared, ...] = ()
    last_stock: int | None = None  # the seat that took the last card of the stock

    @property
    def trumps(self) -> str:
        if self.turn_up is None:
            raise Refused(TURN_UP_FIRST())
        return self.turn_up.suit

    @property
    def trump_seven(self) -> Card:
        return Card("7" + self.trumps)

    def total(self, seat: int) -> int:
        """The seat's total in the match, including this deal's points so far."""
        return self.table.total(seat) + Outcome(self.lines).points(seat)

    @property
    def at_target(self) -> int | None:
        """The seat that has reached the target and is ahead of the other."""
        best, target = max(SEATS, key=self.total), self.table.rules.target
        if target is None or self.table.over or self.total(best) == self.total(other(best)):
            return None
        return best if self.total(best) >= target else None

    def enter(self, entry: Entry) -> Self:
        if isinstance(entry, TurnUp):
            return self._turned_up(entry.card)
        if self.turn_up is None:
            raise Refused(TURN_UP_FIRST())
        return self._enter(entry)

    def scored(self, line: Line) -> Self:
        return replace(self, lines=(*self.lines, line))

    def outcome(self, *, closing: bool) -> Outcome:
        counted = [declared.line for declared in self.declared if declared.line in self.lines]
        highlights = tuple(
            Highlight(seat, BEST_DECLARATION(), best.points, best.message, best.cards)
            for seat in SEATS
            if (best := max((x for x in counted if x.seat == seat), key=lambda x: x.points, default=None))
        )
        return Outcome(self.lines, tuple(self._warnings(closing=closing)), highlights)

    def check_holds(self, seat: int, cards: Sequence[Card]) -> None:
        """Raise `Refused` if these cards cannot be in that seat's hand."""
        raise NotImplementedError

    def _enter(self, entry: Entry) -> Self:
        raise NotImplementedError

    def _warnings(self, *, closing: bool) -> list[Message]:
        raise NotImplementedError

    def _turned_up(self, card: Card) -> Self:
        if self.turn_up:
            raise Refused(TURNED_UP(card=self.turn_up))
        check_cards([card], DECK)
        deal = replace(self, turn_up=card)
        return deal._bonus("turn_up", self.table.dealer, card) if card.rank in WORTH else deal

    def _declared(self, entry: Declare) -> Self:
        declared = appraise(entry, self.trumps, self.table.rules, self.declared)
        return replace(self, declared=(*self.declared, declared)).scored(declared.line)

    def _bonus(self, key: str, seat: int, *cards: Card) -> Self:
        return self.scored(Line(seat, self.table.rules.values[key], SCORES[key].name(), cards))

    def _stock_taken(self, seat: int) -> Self:
        return replace(self, last_stock=seat)._bonus("last_stock", seat)

    def _played_out(self, tricks: Sequence[int], last_five: int | None) -> Self:
        """Add the bonuses for the last five tricks and for most tricks. `tricks` is each seat's count."""
        deal = self if last_five is None else self._bonus("last_five", last_five)
        return deal if tricks[0] == tricks[1] else deal._bonus("most_tricks", tricks.index(max(tricks)))
