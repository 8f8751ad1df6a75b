"""The 32 cards, and what they are worth in a trick."""

from collections.abc import Iterable

from games.cards import Card, deck

DECK = deck("7")
SCORING = deck("9")  # a nine scores only in trumps
HAND = 8
SEATS = range(4)

TRUMP_WORTH = {"J": 20, "9": 14, "A": 11, "T": 10, "K": 4, "Q": 3}
PLAIN_WORTH = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
LAST_TRICK = 10
ALL_TRICKS = 162
CAPOT = 252
BELOTE = 20


def worth(cards: Iterable[Card], trump: str) -> int:
    return sum((TRUMP_WORTH if card.suit == trump else PLAIN_WORTH).get(card.rank, 0) for card in cards)
