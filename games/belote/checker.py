"""The rules page's answer to "what do these cards score?"."""

from collections.abc import Mapping
from typing import Any

from games.belote.announcements import best_in
from games.belote.pack import BELOTE, DECK, HAND, worth
from games.belote.rules import BeloteRules
from games.belote.scoring import KING_AND_QUEEN
from games.belote.sheet import ANNOUNCED, IN_OTHER_SUITS, IN_TRUMPS
from games.cards import Card
from games.deck_check import check_cards
from games.form_input import Taps
from games.formatter import SUIT_NAMES
from games.outcome import Line
from games.pad import Checker


class CardsChecker(Checker):
    def show(self, rules: BeloteRules) -> Mapping[str, Any]:
        return {
            "deck": DECK,
            "suits": SUIT_NAMES,
            "card_values": (IN_TRUMPS, IN_OTHER_SUITS),
            "announcements": ANNOUNCED,
        }

    def explain(self, rules: BeloteRules, taps: Taps) -> Mapping[str, Any]:
        """What the cards are worth in tricks and, if they could be one hand, what it holds."""
        trump = taps.text("trump") if taps.text("trump") in SUIT_NAMES else "h"
        check_cards(cards := taps.cards("cards"), DECK)
        hand = cards if len(cards) <= HAND else ()
        held = [Line(0, each.points, each.name, each.cards) for each in best_in(hand)]
        pair = (Card(f"Q{trump}"), Card(f"K{trump}"))
        belote = [Line(0, BELOTE, KING_AND_QUEEN(), pair)] if set(pair) <= set(hand) else []
        return {"chosen": cards, "worth": worth(cards, trump), "in_hand": belote + held, "announced": held}
