"""Checks of amounts against the players' stacks, at any depth."""

from math import gcd

from games.chips.rules import NOT_IN_CHIPS, C
from games.messages import Message, Plural, Refused, Text
from games.table import Table

NEEDS_TWO = Text("stud.needs_two", "A hand needs two players with chips.")
NO_CHIPS_LEFT = Text("stud.no_chips_left", "Someone in this hand had already run out of chips.")
OVER_STACK = Text("stud.over_stack", "{seat} has only {stack}, and cannot have put in {chips}.")
CHIPS_MISSING = Plural(
    "stud.chips_missing",
    "{count} chip is missing: more was lost than won.",
    "{count} chips are missing: more was lost than won.",
)
CHIPS_OVER = Plural(
    "stud.chips_over",
    "There is {count} chip too many: more was won than lost.",
    "There are {count} chips too many: more was won than lost.",
)


def dealt_in(table: Table[C]) -> list[int]:
    return [seat for seat in table.present if table.total(seat) > 0]


def not_dealt_in(table: Table[C]) -> set[int]:
    """A phone with no connection still offers these seats, if their players ran out in a hand that waits."""
    return set(range(len(table.seats))).difference(dealt_in(table))


def ante_of(table: Table[C], seat: int) -> int:
    return min(table.rules.ante, table.total(seat))


def check_players(table: Table[C]) -> None:
    # A hand recorded after the end of the match is kept, so it skips this check.
    if len(dealt_in(table)) < 2 and not table.over:
        raise Refused(NEEDS_TWO())


def check_within_stack(table: Table[C], seat: int, chips: int) -> None:
    if chips > table.total(seat):
        raise Refused(OVER_STACK(seat=seat, stack=table.total(seat), chips=chips))


def check_payable(table: Table[C], chips: int) -> None:
    # When the smallest chip is raised, smaller ones stay in play for as long as some stack needs them.
    smallest = gcd(table.rules.chip, *map(table.total, table.taken))
    if chips % smallest:
        raise Refused(NOT_IN_CHIPS(chips=abs(chips), chip=smallest))


def surplus(table: Table[C]) -> int:
    return table.surplus if table.rules.open_table else 0


def check_balanced(table: Table[C], gain: int) -> None:
    """Refuse a net gain unless it is zero, or exactly cancels the surplus left by earlier counts."""
    if gain not in (0, -surplus(table)):
        raise Refused(imbalance(gain))


def imbalance(gain: int) -> Message:
    return (CHIPS_OVER if gain > 0 else CHIPS_MISSING)(count=abs(gain))
