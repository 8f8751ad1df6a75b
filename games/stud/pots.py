"""The main pot and the side pots: what is in each, and who takes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.chips.naming import decider
from games.chips.ranking import Best, best_of, from_the_top
from games.messages import Message, Refused, Text
from games.stud.hand import Hand

POT = Text("stud.pot", "Pot")
MAIN_POT = Text("stud.main_pot", "Main pot")
SIDE_POT = Text("stud.side_pot", "Side pot")
NUMBERED_SIDE_POT = Text("stud.numbered_side_pot", "Side pot {number}")

# These are shown after a colon, so they start in lower case.
OTHERS_FOLDED = Text("stud.why.others_folded", "the others folded")
OTHERS_MUCKED = Text("stud.why.others_mucked", "the others in it mucked")
LAST_TO_MUCK = Text("stud.why.last_to_muck", "the last to muck keeps it")

HANDS_MISSING = Text("stud.hands_missing", "Still to show or muck: {seats}.")


@dataclass(frozen=True)
class Pot:
    name: Message
    chips: int
    seats: tuple[int, ...]  # the seats that can win it


@dataclass(frozen=True)
class Share:
    seat: int
    even: int
    odd: int = 0

    @property
    def chips(self) -> int:
        return self.even + self.odd


@dataclass(frozen=True)
class Award:
    pot: Pot
    shares: tuple[Share, ...]
    why: Message


def uncalled(hand: Hand) -> dict[int, int]:
    """The chips, if any, that one player put in beyond everyone else."""
    second = sorted([0, 0, *hand.paid.values()])[-2]
    return {seat: hand.paid[seat] - second for seat in hand.still_in if hand.paid[seat] > second}


def final_pots(hand: Hand) -> list[Pot]:
    back = uncalled(hand)
    called = {seat: chips - back.get(seat, 0) for seat, chips in hand.paid.items()}
    return _pots(called, {seat: called[seat] for seat in hand.still_in})


def pots_so_far(hand: Hand) -> list[Pot]:
    """The pots in mid-hand, where a player who still has chips counts as being in every pot."""
    highest = max(hand.paid.values(), default=0)
    return _pots(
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


def takings(settled: Iterable[Award]) -> dict[int, int]:
    """What each winner takes from all the pots together."""
    won: dict[int, int] = {}
    for award in settled:
        for share in award.shares:
            won[share.seat] = won.get(share.seat, 0) + share.chips
    return won


def compare(hands: Mapping[int, Best]) -> tuple[list[int], Message]:
    """The winners among two hands or more, in the order in which odd chips go, and what decided it."""
    order = sorted(hands, key=lambda seat: (hands[seat].value, from_the_top(hands[seat].five)), reverse=True)
    best, next_best = hands[order[0]].value, hands[order[1]].value
    return [seat for seat in order if hands[seat].value == best], decider(best, next_best)


def _pots(paid: Mapping[int, int], reach: Mapping[int, int]) -> list[Pot]:
    """Split the chips into pots. `reach` is the most that each seat still in can win from any one player."""
    levels = sorted(set(reach.values()))
    pots: list[Pot] = []
    for number, level in enumerate(levels):
        chips = sum(min(amount, level) for amount in paid.values()) - sum(pot.chips for pot in pots)
        seats = tuple(seat for seat, amount in reach.items() if amount >= level)
        pots.append(Pot(_name(number, len(levels)), chips, seats))
    return pots


def _name(number: int, pots: int) -> Message:
    if number == 0:
        return POT() if pots == 1 else MAIN_POT()
    return SIDE_POT() if pots == 2 else NUMBERED_SIDE_POT(number=number)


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
        return Award(
            pot, (Share(rivals[0], pot.chips),), OTHERS_FOLDED() if len(pot.seats) == 1 else mucked()
        )
    winners, why = compare({seat: hands[seat] for seat in rivals})
    if len(winners) == 1:
        return Award(pot, (Share(winners[0], pot.chips),), why)
    chip = hand.rules.chip
    even = pot.chips // (chip * len(winners)) * chip
    odd = pot.chips - even * len(winners)
    # After the smallest chip is raised, the last odd chip may be less than a whole one.
    shares = (Share(seat, even, max(0, min(chip, odd - turn * chip))) for turn, seat in enumerate(winners))
    return Award(pot, tuple(shares), why)
