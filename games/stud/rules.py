"""The stakes and house rules of a stud table."""

from dataclasses import dataclass, replace
from typing import Literal

from games.chips.rules import ANTE, CHIP, OPEN_TABLE, STACKS, ChipRules
from games.limits import Amount, Positive
from games.messages import Refused, Text
from games.options import MAX_DEALS, Option

BRING_IN_TOO_BIG = Text(
    "stud.bring_in_too_big", "The bring-in ({bring_in}) must be less than the small bet ({small_bet})."
)
SMALL_BET_TOO_BIG = Text(
    "stud.small_bet_too_big", "The small bet ({small_bet}) cannot be more than the big bet ({big_bet})."
)


@dataclass(frozen=True, kw_only=True)
class StudRules(ChipRules):
    stake_keys = ("ante", "bring_in", "small_bet", "big_bet")

    ante: Amount = 2
    bring_in: Positive = 5
    small_bet: Positive = 20
    big_bet: Positive = 40
    max_bets: Positive = 4
    cap_heads_up: bool = True
    open_pair_big_bet: bool = False
    board_ties: Literal["position", "suit"] = "position"

    def check(self, seats: int | None) -> None:
        if self.bring_in >= self.small_bet:
            raise Refused(BRING_IN_TOO_BIG(bring_in=self.bring_in, small_bet=self.small_bet))
        if self.small_bet > self.big_bet:
            raise Refused(SMALL_BET_TOO_BIG(small_bet=self.small_bet, big_bet=self.big_bet))
        super().check(seats)


OPTIONS = (
    STACKS,
    ANTE,
    Option("bring_in", Text("stud.option.bring_in", "Bring-in")(), main=True, midway=True),
    Option("small_bet", Text("stud.option.small_bet", "Small bet")(), main=True, midway=True),
    Option("big_bet", Text("stud.option.big_bet", "Big bet")(), main=True, midway=True),
    OPEN_TABLE,
    replace(MAX_DEALS, label=Text("stud.option.max_deals", "Number of hands")()),
    CHIP,
    Option("max_bets", Text("stud.option.max_bets", "Bets and raises in a round")()),
    Option(
        "cap_heads_up",
        Text("stud.option.cap_heads_up", "That limit also holds between two players")(),
        "flag",
        minor=True,
    ),
    Option(
        "open_pair_big_bet",
        Text("stud.option.open_pair_big_bet", "A pair showing on fourth street allows the big bet")(),
        "flag",
        minor=True,
    ),
    Option(
        "board_ties",
        Text("stud.option.board_ties", "Who starts when up cards are equal")(),
        "choice",
        {
            "position": Text("stud.option.by_position", "The lowest seat")(),
            "suit": Text("stud.option.by_suit", "The highest suit")(),
        },
        minor=True,
    ),
)
