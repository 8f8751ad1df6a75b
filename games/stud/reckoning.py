"""A hand at depth `cards`: only what each player paid, who folded, and the hands that were shown."""

from dataclasses import replace

from games.chips.stacks import ante_of, check_payable, check_within_stack
from games.entries import Entry
from games.messages import Refused, Text
from games.stud.entries import Board, Community, Fold, Muck, Paid, Show
from games.stud.hand import Hand, check_unseen, fold, muck, share, show

HAND_SIZES = range(5, 8)

PAID_TWICE = Text("stud.paid_twice", "What {seat} paid is already entered.")
BELOW_ANTE = Text("stud.below_ante", "{seat} paid at least the ante ({ante}), not {chips}.")
LATE_BOARD = Text("stud.late_board", "Cards are already entered for {seat}.")
WRONG_HAND_SIZE = Text("stud.wrong_hand_size", "A shown hand has five to seven cards. {seat} has {entered}.")
FOLDED_ON_TOP = Text(
    "stud.folded_on_top", "{seat} folded, and cannot have paid more ({chips}) than everyone who stayed."
)
UNMATCHED = Text(
    "stud.unmatched", "{seat} stayed in for {chips}, but had to pay {highest}, fold or go all in."
)


def enter(hand: Hand, entry: Entry) -> Hand:
    match entry:
        case Paid():
            return _pay(hand, entry)
        case Fold():
            return fold(hand, entry.seat)
        case Muck():
            return muck(hand, entry.seat)
        case Community():
            return share(hand, entry.card)
        case Board():
            if hand.own_cards(entry.seat):
                raise Refused(LATE_BOARD(seat=entry.seat))
            check_unseen(hand, entry.cards)
            return replace(hand, boards={**hand.boards, entry.seat: entry.cards})
    assert isinstance(entry, Show)
    shown = show(hand, entry.seat, entry.cards)
    if (entered := len(shown.own_cards(entry.seat) + hand.shared)) not in HAND_SIZES:
        raise Refused(WRONG_HAND_SIZE(seat=entry.seat, entered=entered))
    return shown


def check_matched(hand: Hand) -> None:
    highest = max(hand.paid.values(), default=0)
    if hand.folded and all(hand.paid[seat] < highest for seat in hand.still_in):
        raise Refused(FOLDED_ON_TOP(seat=max(hand.folded, key=hand.paid.__getitem__), chips=highest))
    for seat in hand.with_chips:
        if hand.paid[seat] < highest:
            raise Refused(UNMATCHED(seat=seat, chips=hand.paid[seat], highest=highest))


def _pay(hand: Hand, paid: Paid) -> Hand:
    seat, chips = paid.seat, paid.chips
    if any(isinstance(entry, Paid) and entry.seat == seat for entry in hand.entries):
        raise Refused(PAID_TWICE(seat=seat))
    if chips < (ante := ante_of(hand.table, seat)):
        raise Refused(BELOW_ANTE(seat=seat, ante=ante, chips=chips))
    check_within_stack(hand.table, seat, chips)
    check_payable(hand.table, chips)
    return replace(hand, paid={**hand.paid, seat: chips})
