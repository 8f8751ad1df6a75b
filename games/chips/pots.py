"""The main pot and the side pots: what is in each, and who takes it. `paid` is what each seat put in."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from games.chips.naming import decider
from games.chips.ranking import Best
from games.messages import Message, Text

POT = Text("stud.pot", "Pot")
MAIN_POT = Text("stud.main_pot", "Main pot")
SIDE_POT = Text("stud.side_pot", "Side pot")
NUMBERED_SIDE_POT = Text("stud.numbered_side_pot", "Side pot {number}")

# This is shown after a colon, so it starts in lower case.
OTHERS_FOLDED = Text("stud.why.others_folded", "the others folded")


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


def uncalled(paid: Mapping[int, int], still_in: Collection[int]) -> dict[int, int]:
    """The chips, if any, that one player put in beyond everyone else."""
    second = sorted([0, 0, *paid.values()])[-2]
    return {seat: paid[seat] - second for seat in still_in if paid[seat] > second}


def final_pots(paid: Mapping[int, int], still_in: Collection[int]) -> list[Pot]:
    back = uncalled(paid, still_in)
    called = {seat: chips - back.get(seat, 0) for seat, chips in paid.items()}
    return split_into_pots(called, {seat: called[seat] for seat in still_in})


def split_into_pots(paid: Mapping[int, int], reach: Mapping[int, int]) -> list[Pot]:
    """Split the chips into pots. `reach` is the most that each seat still in can win from any one player."""
    levels = sorted(set(reach.values()))
    pots: list[Pot] = []
    for number, level in enumerate(levels):
        chips = sum(min(amount, level) for amount in paid.values()) - sum(pot.chips for pot in pots)
        seats = tuple(seat for seat, amount in reach.items() if amount >= level)
        pots.append(Pot(_name(number, len(levels)), chips, seats))
    return pots


def compare(hands: Mapping[int, Best]) -> tuple[list[int], Message]:
    """The winners among two hands or more, in the order of `hands`, and what decided it."""
    best, next_best, *_ = sorted((hand.value for hand in hands.values()), reverse=True)
    return [seat for seat, hand in hands.items() if hand.value == best], decider(best, next_best)


def unopposed(pot: Pot, seat: int, why: Message) -> Award:
    return Award(pot, (Share(seat, pot.chips),), why)


def contested(pot: Pot, hands: Mapping[int, Best], chip: int) -> Award:
    """The pot, shared by the best of two hands or more. Odd chips go singly, in the order of `hands`."""
    winners, why = compare(hands)
    if len(winners) == 1:
        return unopposed(pot, winners[0], why)
    even = pot.chips // (chip * len(winners)) * chip
    odd = pot.chips - even * len(winners)
    # After the smallest chip is raised, the last odd chip may be less than a whole one.
    shares = (Share(seat, even, max(0, min(chip, odd - turn * chip))) for turn, seat in enumerate(winners))
    return Award(pot, tuple(shares), why)


def takings(settled: Iterable[Award]) -> dict[int, int]:
    """What each winner takes from all the pots together."""
    won: dict[int, int] = {}
    for award in settled:
        for share in award.shares:
            won[share.seat] = won.get(share.seat, 0) + share.chips
    return won


def _name(number: int, pots: int) -> Message:
    if number == 0:
        return POT() if pots == 1 else MAIN_POT()
    return SIDE_POT() if pots == 2 else NUMBERED_SIDE_POT(number=number)
