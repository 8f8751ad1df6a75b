"""Sequences and fours of a kind: what each is worth, and which is the better."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from games.belote.pack import DECK, HAND
from games.cards import SUITS, Card, in_order
from games.deck_check import check_cards
from games.messages import Message, Refused, Text

FOURS = {"J": 200, "9": 150, "A": 100, "T": 100, "K": 100, "Q": 100}  # the best first
SEQUENCES = {3: 20, 4: 50, 5: 100}  # by length; a longer one is worth the same as five

FOUR = Text("belote.four", "Four {ranks}")
SEQUENCE_NAMES = {
    3: Text("belote.three_in_sequence", "Three in sequence"),
    4: Text("belote.four_in_sequence", "Four in sequence"),
    5: Text("belote.five_in_sequence", "Five or more in sequence"),
}
NO_ANNOUNCEMENT = Text(
    "belote.no_announcement",
    "An announcement is three or more cards in sequence in one suit, or four of a kind from nines up.",
)


@dataclass(frozen=True)
class Announcement:
    name: Message
    points: int
    cards: tuple[Card, ...]  # lowest first

    def strength(self, trump: str | None) -> tuple[int, ...]:
        """The most points, then a four before a sequence, then the higher top card, then trumps."""
        top = self.cards[-1]
        if top.rank == self.cards[0].rank:
            return self.points, 1, -list(FOURS).index(top.rank)
        return self.points, 0, top.height, top.suit == trump


def appraise(cards: Sequence[Card]) -> Announcement:
    """The announcement that these cards make, or `Refused`."""
    check_cards(cards, DECK)
    if found := _announcement(in_order(cards)):
        return found
    raise Refused(NO_ANNOUNCEMENT())


def is_announcement(codes: Sequence[str]) -> bool:
    return _announcement(in_order(map(Card, codes))) is not None


def best_in(hand: Collection[Card]) -> list[Announcement]:
    """The announcements that make the most of a hand, with no card in two of them. The best comes first."""
    assert len(hand) <= HAND  # the search would be slow for many more
    ways = ([each, *best_in(set(hand) - set(each.cards))] for each in _held_in(in_order(hand)))
    return max(ways, key=_merit, default=[])


def _merit(way: list[Announcement]) -> tuple[object, ...]:
    cards = sum(len(each.cards) for each in way)
    return sum(each.points for each in way), cards, [each.strength(None) for each in way]


def _held_in(hand: tuple[Card, ...]) -> Iterator[Announcement]:
    fours = (tuple(Card(rank + suit) for suit in SUITS) for rank in FOURS)
    runs = (hand[start:end] for end in range(len(hand) + 1) for start in range(end))
    for cards in (*fours, *runs):
        if set(cards) <= set(hand) and (found := _announcement(cards)):
            yield found


def _announcement(cards: tuple[Card, ...]) -> Announcement | None:
    if len(cards) < min(SEQUENCES):
        return None
    low, top = cards[0], cards[-1]
    if len(cards) == 4 and top.rank in FOURS and all(card.rank == top.rank for card in cards):
        return Announcement(FOUR(ranks=top.rank), FOURS[top.rank], cards)
    if low.suit == top.suit and top.height - low.height == len(cards) - 1:
        length = min(len(cards), max(SEQUENCES))
        return Announcement(SEQUENCE_NAMES[length](), SEQUENCES[length], cards)
    return None
