"""Who wins? Compares any hands, outside a match."""

from collections.abc import Mapping
from typing import Any

from games.chips.naming import WINS
from games.chips.pots import compare
from games.form_input import Taps
from games.messages import Message, Refused, Text
from games.pad import Checker
from games.stud.pads.showdown import DECK, Holding, holding, shared_card
from games.stud.pots import in_odd_chip_order
from games.stud.reckoning import HAND_SIZES

MOST_HANDS = 8

TAP_TWO = Text("stud.checker.tap_two", "Tap five to seven cards for each of two hands or more.")
UNFINISHED = Text("stud.checker.unfinished", "Hand {number} needs five to seven cards, and has {entered}.")
SPLIT = Text("stud.checker.split", "Hands {numbers} split the pot: {why}. An odd chip goes to hand {number}.")


class WhoWins(Checker):
    def show(self, rules: Any) -> Mapping[str, Any]:
        return {"deck": DECK, "hands": range(MOST_HANDS)}

    def explain(self, rules: Any, taps: Taps) -> Mapping[str, Any]:
        try:
            shared = shared_card(taps)
            begun = [each for hand in range(MOST_HANDS) if (each := holding(taps, hand, shared)).tapped]
        except Refused as refusal:
            return {"verdict": refusal.message}
        winners, verdict = _verdict(begun)
        return {"holdings": begun, "winners": winners, "verdict": verdict}


def _verdict(holdings: list[Holding]) -> tuple[list[int], Message]:
    for each in holdings:
        if len(each.cards) not in HAND_SIZES:
            return [], UNFINISHED(number=each.seat + 1, entered=len(each.cards))
    hands = {each.seat: best for each in holdings if (best := each.best)}
    if len(hands) < 2:
        return [], TAP_TWO()
    winners, why = compare(in_odd_chip_order(hands))
    if len(winners) == 1:
        return winners, WINS(number=winners[0] + 1, why=why)
    return winners, SPLIT(numbers=[hand + 1 for hand in sorted(winners)], number=winners[0] + 1, why=why)
