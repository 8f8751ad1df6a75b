"""Poker's implementation of `Game`."""

from dataclasses import replace
from typing import Any

from games.chips.game import ALL_IN_SUMMARY, RANKS_SUMMARY, ChipGame
from games.entries import Depth
from games.messages import Message, Text
from games.poker.blinds import RisingBlinds
from games.poker.checker import WhoWins
from games.poker.pad import CountPad
from games.poker.rules import OPTIONS, SEATS, PokerRules
from games.sheet import TOTAL, Sheet
from games.table import Table

BLINDS = Text("poker.blinds", "Blinds {small_blind}/{big_blind}")
BLINDS_AND_ANTE = Text("poker.blinds_and_ante", "Blinds {small_blind}/{big_blind}, ante {ante}")
CHIPS = Text("poker.sheet.chips", "Chips")
TOP_UP = Text("poker.sheet.top_up", "Top-up")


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
    order = 5
    seats = SEATS
    table_size = 9
    rising_stakes = RisingBlinds()
    rules_type = PokerRules
    options = OPTIONS
    pads = {Depth.POINTS: CountPad()}
    checker = WhoWins()
    deal_title = Text("poker.deal_title", "Count {number}")
    records_hands = False
    has_blinds = True

    def proposed(self, players: int, *, tournament: bool) -> PokerRules:
        return PokerRules(open_table=True)

    def sheet(self, rules: PokerRules) -> Sheet:
        return Sheet(
            columns=(replace(TOTAL, heading=CHIPS()),), blank_row=TOP_UP() if rules.open_table else None
        )

    def stage(self, table: Table[PokerRules]) -> Message:
        return (BLINDS_AND_ANTE if table.rules.ante else BLINDS)(**table.rules.stakes)
