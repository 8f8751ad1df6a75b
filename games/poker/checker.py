"""Who wins? Settles a hold'em or Omaha showdown, outside a match."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.cards import Card, deck
from games.chips.naming import WINS, hand_name
from games.chips.pots import compare, takings, uncalled
from games.chips.ranking import Best
from games.form_input import Incomplete, Taps
from games.messages import Message, Refused, Text
from games.pad import Checker
from games.poker.rules import SEATS, PokerRules
from games.poker.showdown import BOARD, Variant, awards, best_hand

HANDS = range(SEATS[-1])

TAP_BOARD = Text("poker.checker.tap_board", "Tap the five cards of the board, and then each hand.")
TAP_HANDS = Text("poker.checker.tap_hands", "Tap two hands or more, starting on the dealer’s left.")
BOARD_TOO_BIG = Text("poker.checker.board_too_big", "The board has five cards, not {entered}.")
UNFINISHED = Text("poker.checker.unfinished", "Hand {number} needs {needed} cards, and has {entered}.")
TWICE = Text("poker.checker.twice", "{card} is in two places.")
PUT_IN_NOTHING = Text("poker.checker.put_in_nothing", "Hand {number} cannot have put in {chips}.")
FOLDED_ON_TOP = Text(
    "poker.checker.folded_on_top",
    "Hand {number} has no cards, so it folded. It cannot have put in more than all who stayed.",
)
SPLIT = Text("poker.checker.split", "Hands {numbers} split the pot: {why}.")


@dataclass(frozen=True)
class ShownHand:
    seat: int
    hole: tuple[Card, ...]
    best: Best | None  # None until the hand and the board are whole

    @property
    def name(self) -> Message | None:
        return hand_name(self.best.value) if self.best else None


class WhoWins(Checker):
    def show(self, rules: PokerRules) -> Mapping[str, Any]:
        return {"deck": deck(), "seats": HANDS, "variants": list(Variant)}

    def explain(self, rules: PokerRules, taps: Taps) -> Mapping[str, Any]:
        variant = Variant.OMAHA if taps.text("variant") == Variant.OMAHA else Variant.HOLDEM
        shown: list[ShownHand] = []
        try:
            shown = _shown(variant, taps)
            hands = _whole(variant, shown, taps)
            return {"hands": shown} | _result(hands, _paid(hands, taps), rules.chip)
        except Refused as refusal:
            return {"hands": shown, "verdict": refusal.message, "refused": type(refusal) is not Incomplete}


def _shown(variant: Variant, taps: Taps) -> list[ShownHand]:
    board = taps.cards("board")
    holes = {seat: cards for seat in HANDS if (cards := taps.cards(f"hand-{seat}"))}
    for card, times in Counter(sum(holes.values(), board)).items():
        if times > 1:
            raise Refused(TWICE(card=card))
    whole = {seat for seat, hole in holes.items() if len(hole) == variant.hole_cards and len(board) == BOARD}
    return [
        ShownHand(seat, hole, best_hand(variant, hole, board) if seat in whole else None)
        for seat, hole in holes.items()
    ]


def _whole(variant: Variant, shown: list[ShownHand], taps: Taps) -> dict[int, Best]:
    """Each seat's best hand, or `Refused` while the showdown lacks a card or has one too many."""
    if (entered := len(taps.cards("board"))) != BOARD:
        raise Refused(BOARD_TOO_BIG(entered=entered)) if entered > BOARD else Incomplete(TAP_BOARD())
    for hand in shown:
        if (entered := len(hand.hole)) != variant.hole_cards:
            kind = Refused if entered > variant.hole_cards else Incomplete
            raise kind(UNFINISHED(number=hand.seat + 1, needed=variant.hole_cards, entered=entered))
    if len(shown) < 2:
        raise Incomplete(TAP_HANDS())
    return {hand.seat: hand.best for hand in shown if hand.best}


def _paid(hands: Mapping[int, Best], taps: Taps) -> dict[int, int]:
    """What each put in, or nothing if no amount is typed. A hand with no amount has called the largest."""
    typed = {seat: chips for seat in HANDS if (chips := taps.number(f"paid-{seat}")) is not None}
    for seat, chips in typed.items():
        if chips < 0 or (chips == 0 and seat in hands):
            raise Refused(PUT_IN_NOTHING(number=seat + 1, chips=chips))
    if not any(typed.values()):
        return {}
    highest = max(typed, key=typed.__getitem__)
    paid = dict.fromkeys(hands, typed[highest]) | typed
    if all(paid[seat] < typed[highest] for seat in hands):
        raise Refused(FOLDED_ON_TOP(number=highest + 1))
    return paid


def _result(hands: Mapping[int, Best], paid: Mapping[int, int], chip: int) -> dict[str, Any]:
    if paid:
        settled = awards(hands, paid, chip)
        return {"awards": settled, "returned": uncalled(paid, hands), "winners": takings(settled)}
    winners, why = compare(hands)
    numbers = [seat + 1 for seat in winners]
    verdict = WINS(number=numbers[0], why=why) if len(winners) == 1 else SPLIT(numbers=numbers, why=why)
    return {"winners": dict.fromkeys(winners, 0), "verdict": verdict}
