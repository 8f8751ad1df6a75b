"""Which cards make a combination, what it is worth, and when it is a repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.briscan.entries import Declare, Kind
from games.briscan.pack import COURTS, DECK, HAND, WORTH
from games.briscan.rules import SCORES, BriscanRules
from games.cards import Card, in_order
from games.deck_check import check_cards
from games.messages import Refused, Text
from games.outcome import Line

LENGTHS = {3: "tierce", 4: "quart", 5: "quint"}

DOUBLED = Text("briscan.doubled", "{sequence}, doubled in trumps")
NOTHING_SHOWN = Text("briscan.nothing_shown", "A declaration needs its cards.")
MISSHAPEN = {
    Kind.SEQUENCE: Text(
        "briscan.no_sequence",
        "{cards}: a sequence is three to five cards of one suit in a row, in the order A K Q J 10 9 8 7.",
    ),
    Kind.FOUR: Text("briscan.no_four", "{cards}: a four is all the aces, tens, kings, queens or jacks."),
    Kind.MARRIAGE: Text("briscan.no_marriage", "{cards}: a marriage is the king and queen of one suit."),
    Kind.COURTS: Text("briscan.no_courts", "{cards}: five courts are five kings, queens or jacks."),
    Kind.BLANKS: Text(
        "briscan.no_blanks", "{cards}: five blanks are five cards with no king, queen or jack."
    ),
    Kind.TRUMP_ACE: Text("briscan.no_trump_ace", "{cards}: that is not the ace of trumps."),
    Kind.FIVE_TRUMPS: Text("briscan.no_five_trumps", "{cards}: that is not five trumps."),
}
IN_A_SEQUENCE = Text("briscan.in_a_sequence", "{card} has already counted in a sequence.")
REPEATED = Text("briscan.repeated", "{combination} ({cards}): this has already counted in this deal.")
NOTHING_NEW = Text(
    "briscan.nothing_new", "{combination}: to count again, they need a card that was not among them before."
)


@dataclass(frozen=True)
class Declared:
    kind: Kind
    line: Line


def appraise(entry: Declare, trumps: str, rules: BriscanRules, earlier: Sequence[Declared] = ()) -> Declared:
    """Score a declaration, given the deal's earlier ones, or raise `Refused`.

    It does not check that the player holds the cards.
    """
    check_cards(entry.cards, DECK)
    kind, cards = entry.kind, in_order(entry.cards)
    if not cards:
        raise Refused(NOTHING_SHOWN())
    if not (key := _key(kind, cards, trumps)):
        raise Refused(MISSHAPEN[kind](cards=cards))
    key = _after(key, entry, [declared.line for declared in earlier if declared.kind is kind])
    points, name = rules.values[key], SCORES[key].name()
    if kind is Kind.SEQUENCE and cards[0].suit == trumps:
        points, name = 2 * points, DOUBLED(sequence=name)
    return Declared(kind, Line(entry.seat, points, name, cards))


def shapes(hand: Sequence[Card], trumps: str) -> Iterator[tuple[Kind, tuple[Card, ...]]]:
    """Every combination in a hand, longest first.

    Fours of a rank that scores nothing are included, so that the player can be told why.
    """
    for kind in Kind:
        for size in range(len(hand), 0, -1):
            for cards in combinations(in_order(hand), size):
                if _key(kind, cards, trumps) or (kind is Kind.FOUR and _all_of_a_rank(cards)):
                    yield kind, cards


def is_declaration(codes: Sequence[str]) -> bool:
    """Whether the cards are one combination of two or more, whatever is trumps."""
    cards = in_order(map(Card, codes))
    return len(cards) > 1 and any(_key(kind, cards, cards[0].suit) for kind in Kind)


def _key(kind: Kind, cards: tuple[Card, ...], trumps: str) -> str | None:
    """The key in `SCORES` for these sorted cards, or None if they are not a combination of this kind."""
    top, ranks, suits = cards[-1], "".join(card.rank for card in cards), {card.suit for card in cards}
    whole_hand = len(cards) == HAND
    match kind:
        case Kind.SEQUENCE if len(suits) == 1 and len(cards) in LENGTHS and ranks in "789TJQKA":
            return f"{LENGTHS[len(cards)]}_{top.rank}"
        case Kind.FOUR if _all_of_a_rank(cards) and top.rank in WORTH:
            return f"four_{top.rank}"
        case Kind.MARRIAGE if len(suits) == 1 and ranks == "QK":
            return "trump_marriage" if top.suit == trumps else "marriage"
        case Kind.COURTS if whole_hand and set(ranks) <= set(COURTS):
            return "courts"
        case Kind.BLANKS if whole_hand and set(ranks).isdisjoint(COURTS):
            return "blanks"
        case Kind.TRUMP_ACE if ranks == "A" and top.suit == trumps:
            return "trump_ace"
        case Kind.FIVE_TRUMPS if whole_hand and suits == {trumps}:
            return "five_trumps"
    return None


def _all_of_a_rank(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 4 and len({card.rank for card in cards}) == 1


def _after(key: str, entry: Declare, same_kind: list[Line]) -> str:
    """The key in `SCORES` to use given earlier declarations of the same kind. Refuses a repeat."""
    cards = in_order(entry.cards)
    if entry.kind in (Kind.COURTS, Kind.BLANKS):
        shown = {card for line in same_kind if line.seat == entry.seat for card in line.cards}
        if shown.issuperset(cards):
            raise Refused(NOTHING_NEW(combination=SCORES[key].name()))
        return f"{key}_again" if shown else key
    # Two fours, marriages or aces share a card only if they are the same, and any two sets of
    # five trumps share at least two.
    for line in same_kind:
        if common := [card for card in cards if card in line.cards]:
            if entry.kind is Kind.SEQUENCE:
                raise Refused(IN_A_SEQUENCE(card=common[-1]))
            raise Refused(REPEATED(combination=line.message, cards=line.cards))
    return key
