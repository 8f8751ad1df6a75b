"""Poker hands in words: what each is called, and why one beats another."""

from games.chips.ranking import Category, HandValue
from games.messages import Message, Text

ROYAL_FLUSH = Text("stud.hand.royal_flush", "Royal flush")
STRAIGHT_FLUSH = Text("stud.hand.straight_flush", "Straight flush, {rank} high")
FOUR_OF_A_KIND = Text("stud.hand.four_of_a_kind", "Four of a kind, {ranks}")
FULL_HOUSE = Text("stud.hand.full_house", "Full house, {high_ranks} over {low_ranks}")
FLUSH = Text("stud.hand.flush", "Flush, {rank} high")
STRAIGHT = Text("stud.hand.straight", "Straight, {rank} high")
THREE_OF_A_KIND = Text("stud.hand.three_of_a_kind", "Three of a kind, {ranks}")
TWO_PAIR = Text("stud.hand.two_pair", "Two pair, {high_ranks} and {low_ranks}, {rank} kicker")
PAIR = Text("stud.hand.pair", "Pair of {ranks}, {rank} kicker")
HIGH_CARD = Text("stud.hand.high_card", "High card, {rank}")

CATEGORIES = {
    Category.STRAIGHT_FLUSH: Text("stud.kind.straight_flush", "a straight flush"),
    Category.FOUR_OF_A_KIND: Text("stud.kind.four_of_a_kind", "four of a kind"),
    Category.FULL_HOUSE: Text("stud.kind.full_house", "a full house"),
    Category.FLUSH: Text("stud.kind.flush", "a flush"),
    Category.STRAIGHT: Text("stud.kind.straight", "a straight"),
    Category.THREE_OF_A_KIND: Text("stud.kind.three_of_a_kind", "three of a kind"),
    Category.TWO_PAIR: Text("stud.kind.two_pair", "two pair"),
    Category.PAIR: Text("stud.kind.pair", "a pair"),
    Category.HIGH_CARD: Text("stud.kind.high_card", "a high card"),
}

# These are shown after a colon, so they start in lower case.
BY_CATEGORY = Text("stud.why.category", "{better} beats {worse}")
BY_SET = Text("stud.why.set", "{better_ranks} beat {worse_ranks}")
BY_SECOND_SET = Text("stud.why.second_set", "the second pair decides, {better_ranks} against {worse_ranks}")
BY_FULL_PAIR = Text("stud.why.full_pair", "the pair decides, {better_ranks} against {worse_ranks}")
BY_KICKER = Text("stud.why.kicker", "the kicker decides, {better_rank} against {worse_rank}")
BY_TOP_CARD = Text("stud.why.top_card", "the top card decides, {better_rank} against {worse_rank}")
BY_LOWER_CARD = Text(
    "stud.why.lower_card", "the first card that differs decides, {better_rank} against {worse_rank}"
)
EQUAL = Text("stud.why.equal", "the best five cards are equal")

WINS = Text("stud.checker.wins", "Hand {number} wins: {why}.")


def hand_name(value: HandValue) -> Message:
    ranks = value.ranks
    match value.category:
        case Category.STRAIGHT_FLUSH:
            return ROYAL_FLUSH() if ranks[0] == "A" else STRAIGHT_FLUSH(rank=ranks[0])
        case Category.FOUR_OF_A_KIND:
            return FOUR_OF_A_KIND(ranks=ranks[0])
        case Category.FULL_HOUSE:
            return FULL_HOUSE(high_ranks=ranks[0], low_ranks=ranks[1])
        case Category.FLUSH:
            return FLUSH(rank=ranks[0])
        case Category.STRAIGHT:
            return STRAIGHT(rank=ranks[0])
        case Category.THREE_OF_A_KIND:
            return THREE_OF_A_KIND(ranks=ranks[0])
        case Category.TWO_PAIR:
            return TWO_PAIR(high_ranks=ranks[0], low_ranks=ranks[1], rank=ranks[2])
        case Category.PAIR:
            return PAIR(ranks=ranks[0], rank=ranks[1])
        case Category.HIGH_CARD:
            return HIGH_CARD(rank=ranks[0])


def decider(best: HandValue, next_best: HandValue) -> Message:
    """What separates the two hands, if anything."""
    if best == next_best:
        return EQUAL()
    if best.category != next_best.category:
        return BY_CATEGORY(better=CATEGORIES[best.category](), worse=CATEGORIES[next_best.category]())
    pairs = enumerate(zip(best.ranks, next_best.ranks, strict=True))
    place, (better, worse) = next((place, pair) for place, pair in pairs if pair[0] != pair[1])
    match best.category, place:
        case Category.HIGH_CARD | Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH, _:
            return (BY_LOWER_CARD if place else BY_TOP_CARD)(better_rank=better, worse_rank=worse)
        case _, 0:
            return BY_SET(better_ranks=better, worse_ranks=worse)
        case Category.TWO_PAIR, 1:
            return BY_SECOND_SET(better_ranks=better, worse_ranks=worse)
        case Category.FULL_HOUSE, 1:
            return BY_FULL_PAIR(better_ranks=better, worse_ranks=worse)
        case _:
            return BY_KICKER(better_rank=better, worse_rank=worse)
