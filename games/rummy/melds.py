"""Sets and runs, and how they grow on the table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Self

from games.cards import SUITS, Card, in_order
from games.deck_check import check_cards
from games.messages import Message, Refused, Text
from games.rummy.entries import Answer, LayOff
from games.rummy.rules import DECKS, RummyRules

TOO_SHORT = Text("rummy.too_short", "A meld needs three cards or more.")
MIXED = Text("rummy.mixed", "{cards} is no meld: a set has one rank, and a run has one suit.")
GAP = Text("rummy.gap", "{cards} is no meld: a run cannot have a gap.")
CORNER = Text("rummy.corner", "{cards} is no meld: an ace can start or end a run, but not be in the middle.")
NO_MELD_YET = Text("rummy.no_meld_yet", "{seat} cannot lay off {cards} without having made a meld.")
NO_SUCH_MELD = Text("rummy.no_such_meld", "{card} cannot be laid off on {onto_card}, which is in no meld.")
DOES_NOT_FIT = Text("rummy.does_not_fit", "{card} cannot be laid off on {cards}: that would be no meld.")

SET = Text("rummy.line.set", "Set of {ranks}")
RUN = Text("rummy.line.run", "Run {first_card} to {last_card}")
LOW_RUN = Text("rummy.line.low_run", "Run {first_card} to {last_card}, ace low")

Shapes = Mapping[frozenset[Card], tuple[Card, ...]]


def shapes(rules: RummyRules) -> Shapes:
    """Every meld that the deck can make, with its cards in the order in which they lie."""
    return _shapes(rules.deck, rules.wrap)


@cache
def _shapes(size: int, wrap: bool) -> Shapes:
    suits = [tuple(card for card in DECKS[size] if card.suit == suit) for suit in SUITS]
    found = [some for rank in zip(*suits, strict=True) for n in (3, 4) for some in combinations(rank, n)]
    for suit in suits:
        line = suit * 2 if wrap else (suit[-1], *suit)
        found += [line[at : at + n] for n in range(3, len(suit)) for at in range(len(line) - n + 1)]
        found.append(suit)
    return {frozenset(cards): cards for cards in found}


def is_set(cards: Iterable[Card]) -> bool:
    return len({card.rank for card in cards}) == 1


def makes_ace_low(cards: Collection[Card]) -> bool:
    """Whether these are a run with an ace and no king."""
    ranks = {card.rank for card in cards}
    return len(ranks) > 1 and "A" in ranks and "K" not in ranks


@dataclass(frozen=True)
class Meld:
    owner: int
    first: tuple[Card, ...]  # as its owner put it down
    lay_offs: tuple[LayOff, ...] = ()  # in the order in which they came
    low_ace: bool = False

    @property
    def cards(self) -> frozenset[Card]:
        return frozenset((*self.first, *(lay_off.card for lay_off in self.lay_offs)))

    def spread(self, rules: RummyRules) -> tuple[Card, ...]:
        return spread(rules, self.cards, low_ace=self.low_ace)

    def extended(self, lay_off: LayOff) -> Self:
        # An ace keeps the value that it had when it was laid.
        low_ace = self.low_ace or makes_ace_low(self.cards | {lay_off.card})
        return replace(self, lay_offs=(*self.lay_offs, lay_off), low_ace=low_ace)

    def answers(self, rules: RummyRules) -> list[Answer]:
        """How each of its cards counts."""
        seats = dict.fromkeys(self.first, self.owner)
        seats |= {lay_off.card: self.scorer(rules, lay_off) for lay_off in self.lay_offs}
        return [Answer(seat, card, self.low_ace and card.rank == "A") for card, seat in seats.items()]

    def scorer(self, rules: RummyRules, lay_off: LayOff) -> int:
        return self.owner if rules.lay_off_scores == "owner" else lay_off.seat


def spread(rules: RummyRules, cards: Iterable[Card], *, low_ace: bool) -> tuple[Card, ...]:
    """A meld's cards from left to right. In a whole suit the ace could lie at either end."""
    lying = shapes(rules)[frozenset(cards)]
    return (lying[-1], *lying[:-1]) if low_ace and len(lying) == rules.deck // len(SUITS) else lying


def new_meld(rules: RummyRules, owner: int, cards: Sequence[Card]) -> Meld:
    """Make a meld of the cards, or raise `Refused` with the reason why they are not one."""
    check_cards(cards, rules.cards)
    if lying := shapes(rules).get(frozenset(cards)):
        return Meld(owner, lying, low_ace=makes_ace_low(cards))
    if len(cards) < 3:
        raise Refused(TOO_SHORT())
    if len({card.suit for card in cards}) > 1:
        raise Refused(MIXED(cards=in_order(cards)))
    if round_the_corner := _shapes(rules.deck, True).get(frozenset(cards)):
        raise Refused(CORNER(cards=round_the_corner))
    raise Refused(GAP(cards=in_order(cards)))


def lay_off_on(rules: RummyRules, melds: tuple[Meld, ...], lay_off: LayOff) -> tuple[Meld, ...]:
    """The melds with the card in its place, or `Refused`."""
    if all(meld.owner != lay_off.seat for meld in melds):
        raise Refused(NO_MELD_YET(seat=lay_off.seat, cards=lay_off.cards))
    target = next((meld for meld in melds if lay_off.onto in meld.cards), None)
    if target is None:
        raise Refused(NO_SUCH_MELD(card=lay_off.card, onto_card=lay_off.onto))
    if target.cards | {lay_off.card} not in shapes(rules):
        raise Refused(DOES_NOT_FIT(card=lay_off.card, cards=target.spread(rules)))
    return tuple(meld.extended(lay_off) if meld is target else meld for meld in melds)


def named(lying: Sequence[Card], *, low_ace: bool) -> Message:
    if is_set(lying):
        return SET(ranks=lying[0].rank)
    low = low_ace and any(card.rank == "A" for card in lying)
    return (LOW_RUN if low else RUN)(first_card=lying[0], last_card=lying[-1])
