"""Checks cards against a game that is played with one deck, perhaps without its lowest ranks."""

from collections.abc import Sequence

from games.cards import Card
from games.messages import Refused, Text

NOT_IN_DECK = Text("deck.not_in_deck", "{card} is not in the deck, which goes from {lowest} to ace.")
LISTED_TWICE = Text("deck.listed_twice", "{card} is listed twice.")


def check_cards(cards: Sequence[Card], deck: Sequence[Card]) -> None:
    """`deck` is in the order of `games.cards.deck`."""
    for index, card in enumerate(cards):
        if card not in deck:
            raise Refused(NOT_IN_DECK(card=card, lowest=deck[0].height))
        if card in cards[:index]:
            raise Refused(LISTED_TWICE(card=card))
