"""The pad for depth `points`: the stacks as they are counted, or what each player won or lost."""

from collections.abc import Mapping
from typing import Any

from games.chips.rules import ChipRules
from games.chips.stacks import NO_CHIPS_LEFT, check_players, dealt_in, not_dealt_in, surplus
from games.counting import check_confirmed, miscount
from games.deal import Deal
from games.entries import Adjust, Points
from games.form_input import Fields, Incomplete, Taps
from games.messages import Message, Refused, Text
from games.pad import Batch, Pad
from games.points_pad import points_fields

NAMES_IN_A_HINT = 2  # more may not fit the pad's two lines

COUNT_STACKS = Text(
    "stud.pad.count_stacks", "Count the stacks, which come to {chips}. The last is filled in for you."
)
TYPE_GAINS = Text("stud.pad.type_gains", "Type what each won or lost. The last is filled in for you.")
STILL_TO_BALANCE = Text("stud.pad.still_to_balance", "Still to enter: {seats}. That must come to {chips}.")
REST_TO_BALANCE = Text("stud.pad.rest_to_balance", "The rest must come to {chips}.")
NOT_COUNTED = Text(
    "stud.pad.not_counted",
    "{miscount} Not counted here: {seats}. If that is why, count them under “Seats and chips” first.",
)
NEGATIVE_STACK = Text("stud.pad.negative_stack", "A stack cannot be below zero.")


class ChipsPad(Pad[Deal[ChipRules]]):
    def show(self, deal: Deal[ChipRules]) -> Mapping[str, Any]:
        return {"seats": dealt_in(deal.table), "in_play": in_play(deal)}

    def fields(self, deal: Deal[ChipRules]) -> Fields:
        """A hand that already has points opens on them, and not on the stacks."""
        before, typed = _stacks(deal), {entry.seat: entry.points for entry in _typed(deal)}
        points = points_fields(deal)
        return {
            **points,
            **{
                f"stack-{seat}": [str(before[seat] + typed[seat])] if seat in typed else [] for seat in before
            },
            **({"mode": ["points"]} if any(points.values()) else {}),
        }

    def read(self, deal: Deal[ChipRules], taps: Taps) -> Batch:
        check_players(deal.table)
        # An untouched pad has sent no mode, and is on the one that it opened with.
        counted = taps.text("mode") == "stacks" if taps else "mode" not in self.fields(deal)
        taps = self.filled(deal, taps)
        points = _counted(deal, taps) if counted else _numbers(deal, taps, "points", 0, TYPE_GAINS())
        added = tuple(Points(*pair) for pair in points.items())
        return Batch(add=added, drop=_typed(deal), close=True, counted=counted)


def _typed(deal: Deal[ChipRules]) -> tuple[Points, ...]:
    return tuple(entry for entry in deal.entries if isinstance(entry, Points))


def _stacks(deal: Deal[ChipRules]) -> dict[int, int]:
    """Each player's stack before this hand's wins and losses, with its adjustments."""
    stacks = {seat: deal.table.total(seat) for seat in dealt_in(deal.table)}
    for entry in deal.entries:
        if isinstance(entry, Adjust) and entry.seat in stacks:
            stacks[entry.seat] += entry.points
    return stacks


def in_play(deal: Deal[ChipRules]) -> int:
    return sum(_stacks(deal).values()) - surplus(deal.table)


def _numbers(deal: Deal[ChipRules], taps: Taps, prefix: str, due: int, hint: Message) -> dict[int, int]:
    """Every seat's number. If some are blank, raises `Incomplete` with what they must add up to."""
    if any(taps.number(f"{prefix}-{seat}") for seat in not_dealt_in(deal.table)):
        raise Refused(NO_CHIPS_LEFT())
    typed = {seat: taps.number(f"{prefix}-{seat}") for seat in dealt_in(deal.table)}
    numbers = {seat: number for seat, number in typed.items() if number is not None}
    if not numbers:
        raise Incomplete(hint)
    if blank := [seat for seat in typed if seat not in numbers]:
        rest, is_short = due - sum(numbers.values()), len(blank) <= NAMES_IN_A_HINT
        raise Incomplete(
            STILL_TO_BALANCE(seats=blank, chips=rest) if is_short else REST_TO_BALANCE(chips=rest)
        )
    return numbers


def _counted(deal: Deal[ChipRules], taps: Taps) -> dict[int, int]:
    table, before, due = deal.table, _stacks(deal), in_play(deal)
    stacks = _numbers(deal, taps, "stack", due, COUNT_STACKS(chips=due))
    if any(stack < 0 for stack in stacks.values()):
        raise Refused(NEGATIVE_STACK())
    counted = sum(stacks.values())
    if doubt := miscount(counted, due):
        if counted != sum(before.values()):
            away = [seat for seat in table.taken if seat not in table.present]
            raise Refused(NOT_COUNTED(miscount=doubt, seats=away) if away else doubt)
        # The earlier count may have been the wrong one, or its chips may have gone to another table.
        check_confirmed(doubt, taps)
    return {seat: stack - before[seat] for seat, stack in stacks.items()}
