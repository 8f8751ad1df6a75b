"""Poker's implementation of `Game`."""

from typing import Any

from games.chips.game import ALL_IN_SUMMARY, RANKS_SUMMARY, ChipGame
from games.chips.pad import ChipsPad
from games.entries import Depth
from games.messages import Text
from games.poker.blinds import RisingBlinds
from games.poker.rules import OPTIONS, PokerRules


class Poker(ChipGame[PokerRules, Any]):
    key = "poker"
    name = Text("poker.name", "Poker")
    tagline = Text("poker.tagline", "Hold’em, Omaha or any game with blinds: buy-ins, and who pays whom.")
    summary = (
        Text(
            "poker.summary.deal",
            "The two players after the dealer put in the small and the big blind. Each player gets two "
            "cards, or four in Omaha. Five are turned up for all: three, then one, then one. "
            "Each step has a round of betting.",
        ),
        Text(
            "poker.summary.hand",
            "In hold’em, a hand is any five of your own cards and the board. In Omaha, it is exactly two of "
            "your own and three of the board.",
        ),
        RANKS_SUMMARY,
        ALL_IN_SUMMARY,
    )
    order = 4
    seats = range(2, 11)
    table_size = 9
    rising_stakes = RisingBlinds()
    rules_type = PokerRules
    options = OPTIONS
    pads = {Depth.POINTS: ChipsPad()}
    deal_title = Text("poker.deal_title", "Count {number}")
    records_hands = False
    has_blinds = True

    def proposed(self, players: int, *, tournament: bool) -> PokerRules:
        return PokerRules(open_table=True)
