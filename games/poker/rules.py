"""The stakes of a table that plays with blinds."""

from dataclasses import dataclass, replace

from games.chips.rules import ANTE, CHIP, OPEN_TABLE, STACKS, ChipRules
from games.limits import Positive
from games.messages import Refused, Text
from games.options import Option

SEATS = range(2, 11)

SMALL_BLIND_TOO_BIG = Text(
    "poker.small_blind_too_big",
    "The small blind ({small_blind}) cannot be more than the big blind ({big_blind}).",
)


@dataclass(frozen=True, kw_only=True)
class PokerRules(ChipRules):
    stake_keys = ("small_blind", "big_blind", "ante")

    max_deals: None = None  # nobody counts the hands
    small_blind: Positive = 5
    big_blind: Positive = 10

    def check(self, seats: int | None) -> None:
        if self.small_blind > self.big_blind:
            raise Refused(SMALL_BLIND_TOO_BIG(small_blind=self.small_blind, big_blind=self.big_blind))
        super().check(seats)


OPTIONS = (
    STACKS,
    Option("small_blind", Text("poker.option.small_blind", "Small blind")(), main=True, midway=True),
    Option("big_blind", Text("poker.option.big_blind", "Big blind")(), main=True, midway=True),
    replace(ANTE, main=False, minor=True),
    CHIP,
    replace(OPEN_TABLE, main=False),
)
