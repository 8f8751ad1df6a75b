"""The rules that every game of chips has."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta

from games.limits import Amount, Positive
from games.messages import Refused, Text
from games.options import Option
from games.table import Rules

WRONG_STACKS = Text("stud.wrong_stacks", "Give one stack for everyone, or one for each player.")
NOT_IN_CHIPS = Text("stud.not_in_chips", "{chips} cannot be paid when the smallest chip is {chip}.")


@dataclass(frozen=True, kw_only=True)
class ChipRules(Rules):
    # The keys of the amounts that rise from level to level in a freezeout, as a table reads them out.
    stake_keys: ClassVar[tuple[str, ...]]

    stacks: Positive | Annotated[tuple[Positive, ...], Meta(min_length=1)] = 1000
    ante: Amount = 0
    chip: Positive = 1
    open_table: bool = False

    @property
    def stakes(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in self.stake_keys}

    def stack(self, seat: int) -> int:
        return self.stacks if isinstance(self.stacks, int) else self.stacks[seat]

    def check(self, seats: int | None) -> None:
        if seats is not None and not isinstance(self.stacks, int) and len(self.stacks) != seats:
            raise Refused(WRONG_STACKS())
        # The starting stacks no longer matter when the smallest chip is raised in mid-match.
        stacks = [self.stack(seat) for seat in range(seats or 0)]
        for chips in (*self.stakes.values(), *stacks):
            if chips % self.chip:
                raise Refused(NOT_IN_CHIPS(chips=chips, chip=self.chip))


C = TypeVar("C", bound=ChipRules)

STACKS = Option("stacks", Text("stud.option.stacks", "Starting chips")(), main=True)
ANTE = Option("ante", Text("stud.option.ante", "Ante")(), main=True, midway=True)
CHIP = Option("chip", Text("stud.option.chip", "Smallest chip")(), midway=True, minor=True)
OPEN_TABLE = Option(
    "open_table",
    Text("stud.option.open_table", "Open table, instead of playing to the last chip")(),
    "flag",
    main=True,
    minor=True,
)
