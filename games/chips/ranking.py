"""Which poker hand beats which."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.cards import RANKS, SUITS, Card


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class HandValue(NamedTuple):
    """The strength of a poker hand. The better hand compares greater."""

    category: Category
    # Indexes into `RANKS`, each once, most significant first. A straight has only its top card.
    order: tuple[int, ...]

    @property
    def ranks(self) -> list[str]:
        return [RANKS[place] for place in self.order]

    @property
    def strength(self) -> int:
        """One number that sorts as the value does."""
        return int(f"{self.category:x}{''.join(f'{place:x}' for place in self.order):0<5}", 16)


class Best(NamedTuple):
    value: HandValue
    five: tuple[Card, ...]  # as they are read out: the set before its kickers


# Keyed by the sizes of the two largest groups of one rank.
SETS = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2, 1): Category.PAIR,
    (1, 1): Category.HIGH_CARD,
}
WHEEL = tuple(map(RANKS.index, "A5432"))


def precedence(card: Card) -> tuple[int, int]:
    """Single cards go by rank, ace high, and then by suit: ♣ ♦ ♥ ♠."""
    return card.height, SUITS.index(card.suit)


def from_the_top(cards: Iterable[Card]) -> list[tuple[int, int]]:
    return sorted(map(precedence, cards), reverse=True)


def value_of(cards: Sequence[Card]) -> HandValue:
    """The value of five cards, or of a board of fewer, where straights and flushes do not count."""
    codes = "".join(cards)
    return _value(codes[::2], codes.count(codes[1]) == 5)


def best_of(cards: Iterable[Card]) -> Best:
    """The best five of five to seven cards, with the higher suit wherever there is a choice."""
    # Combinations keep the cards' order, and `max` keeps the first of equals.
    five = max(combinations(sorted(cards, key=precedence, reverse=True), 5), key=value_of)
    value = value_of(five)
    if value.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return Best(value, five if five[0].rank == value.ranks[0] else (*five[1:], five[0]))
    return Best(value, tuple(sorted(five, key=lambda card: value.ranks.index(card.rank))))


@lru_cache(maxsize=8192)
def _value(ranks: str, flush: bool) -> HandValue:
    groups = sorted(((ranks.count(rank), RANKS.index(rank)) for rank in set(ranks)), reverse=True)
    order = tuple(place for _, place in groups)
    if len(order) == 5 and (order == WHEEL or order[0] - order[4] == 4):
        top = order[1] if order == WHEEL else order[0]
        return HandValue(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, (top,))
    if flush:
        return HandValue(Category.FLUSH, order)
    return HandValue(SETS[groups[0][0], groups[1][0] if len(groups) > 1 else 1], order)
