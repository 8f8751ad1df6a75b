"""A hold'em or Omaha showdown: each player's best hand, and who takes each pot."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import combinations

from games.cards import Card
from games.chips import pots
from games.chips.pots import OTHERS_FOLDED, Award
from games.chips.ranking import Best, best_of, value_of

BOARD = 5


class Variant(StrEnum):
    HOLDEM = "holdem"
    OMAHA = "omaha"

    @property
    def hole_cards(self) -> int:
        return 4 if self is Variant.OMAHA else 2


def best_hand(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> Best:
    """Any five cards in hold'em. In Omaha, exactly two of the player's own and three of the board."""
    if variant is Variant.HOLDEM:
        return best_of([*hole, *board])
    fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return best_of(max(fives, key=value_of))


def awards(hands: Mapping[int, Best], paid: Mapping[int, int], chip: int) -> list[Award]:
    """Every pot with its winners. Those in `paid` who have no hand have folded.

    Seats are numbered from the dealer's left, which is the order in which odd chips go.
    """
    return [
        pots.contested(pot, {seat: hands[seat] for seat in pot.seats}, chip)
        if len(pot.seats) > 1
        else pots.unopposed(pot, pot.seats[0], OTHERS_FOLDED())
        for pot in pots.final_pots(paid, sorted(hands))
    ]
