"""The 32 cards: what they are worth in a trick, and which beats which."""

from collections.abc import Iterable

from games.cards import Card, deck

DECK = deck("7")
SEATS = (0, 1)
HAND = 5
TRICKS = 16
DRAWS = 11  # how many tricks are followed by a draw

TRICK_ORDER = "789JQKTA"
COURTS = "JQK"
WORTH = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
SCORING = tuple(card for card in DECK if card.rank in WORTH)


def other(seat: int) -> int:
    return 1 - seat


def worth(cards: Iterable[Card]) -> int:
    return sum(WORTH.get(card.rank, 0) for card in cards)


def beats(reply: Card, lead: Card, trumps: str) -> bool:
    if reply.suit == lead.suit:
        return TRICK_ORDER.index(reply.rank) > TRICK_ORDER.index(lead.rank)
    return reply.suit == trumps
