"""The pots of a stud hand, in which players may muck, and odd chips go by the cards."""

from collections.abc import Iterable, Mapping

from games.chips import pots
from games.chips.pots import OTHERS_FOLDED, Award, Pot
from games.chips.ranking import Best, best_of, from_the_top
from games.messages import Refused, Text
from games.stud.hand import Hand

# These are shown after a colon, so they start in lower case.
OTHERS_MUCKED = Text("stud.why.others_mucked", "the others in it mucked")
LAST_TO_MUCK = Text("stud.why.last_to_muck", "the last to muck keeps it")

HANDS_MISSING = Text("stud.hands_missing", "Still to show or muck: {seats}.")


def uncalled(hand: Hand) -> dict[int, int]:
    return pots.uncalled(hand.paid, hand.still_in)


def final_pots(hand: Hand) -> list[Pot]:
    return pots.final_pots(hand.paid, hand.still_in)


def pots_so_far(hand: Hand) -> list[Pot]:
    """The pots in mid-hand, where a player who still has chips counts as being in every pot."""
    highest = max(hand.paid.values(), default=0)
    return pots.split_into_pots(
        hand.paid, {seat: highest if hand.chips(seat) else hand.paid[seat] for seat in hand.still_in}
    )


def shown_hands(hand: Hand) -> dict[int, Best]:
    return {seat: best_of(hand.own_cards(seat) + hand.shared) for seat in hand.shown}


def unshown(hand: Hand) -> list[int]:
    """The seats whose hands are still needed to settle some pot."""
    rivals = (_left_in(pot, hand.mucked) for pot in final_pots(hand))
    return sorted({seat for seats in rivals if len(seats) > 1 for seat in seats} - hand.shown.keys())


def awards(hand: Hand) -> list[Award]:
    """Every pot with its winners, or `Refused` while one of them lacks a hand."""
    if missing := unshown(hand):
        raise Refused(HANDS_MISSING(seats=missing))
    hands = shown_hands(hand)
    return [_award(hand, pot, hands) for pot in final_pots(hand)]


def in_odd_chip_order(hands: Mapping[int, Best]) -> dict[int, Best]:
    """The hand with the highest card first, by rank and then by suit."""
    return dict(sorted(hands.items(), key=lambda item: from_the_top(item[1].five), reverse=True))


def _left_in(pot: Pot, mucked: Iterable[int]) -> list[int]:
    seats = list(pot.seats)
    for seat in mucked:
        if seat in seats and len(seats) > 1:
            seats.remove(seat)
    return seats


def _award(hand: Hand, pot: Pot, hands: Mapping[int, Best]) -> Award:
    rivals = _left_in(pot, hand.mucked)
    if len(rivals) == 1:
        mucked = LAST_TO_MUCK if rivals[0] in hand.mucked else OTHERS_MUCKED
        return pots.unopposed(pot, rivals[0], OTHERS_FOLDED() if len(pot.seats) == 1 else mucked())
    return pots.contested(pot, in_odd_chip_order({seat: hands[seat] for seat in rivals}), hand.rules.chip)
