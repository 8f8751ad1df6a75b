"""A hand as score lines: what each player paid, showed and won."""

from collections.abc import Iterator

from games.chips.naming import hand_name
from games.chips.pots import Award, takings
from games.entries import Depth
from games.messages import Text
from games.outcome import Highlight, Line, Outcome
from games.stud import reckoning, streets
from games.stud.hand import Hand
from games.stud.pots import awards, shown_hands, uncalled

PAID = Text("stud.line.paid", "Paid in")
PAID_ALL = Text("stud.line.paid_all", "All in")
PAID_AND_FOLDED = Text("stud.line.folded", "Paid in, then folded")
MUCKED = Text("stud.line.mucked", "Mucked")
RETURNED = Text("stud.line.returned", "Uncalled bet returned")
WON = Text("stud.line.won", "{pot}: {why}")
SPLIT = Text("stud.line.split", "{pot} of {chips}, split: {why}")
ODD_CHIP = Text("stud.line.odd_chip", "{pot}: odd chip, for the higher card or suit")

BEST_HAND = Text("stud.highlight.best_hand", "Best hand shown")
BIGGEST_POT = Text("stud.highlight.biggest_pot", "Biggest pot")
CHIPS_WON = Text("stud.highlight.chips", "{chips} in one hand")


def settle(hand: Hand) -> list[Award]:
    """Who takes each pot, or `Refused` if the hand cannot end like this."""
    if hand.depth is Depth.MOVES:
        streets.check_played_out(hand)
    else:
        reckoning.check_matched(hand)
    return awards(hand)


def outcome(hand: Hand) -> Outcome:
    settled = settle(hand)
    lines = [*payments(hand), *(Line(seat, chips, RETURNED()) for seat, chips in uncalled(hand).items())]
    lines += [Line(seat, 0, MUCKED()) for seat in hand.mucked]
    highlights = []
    for seat, best in shown_hands(hand).items():
        lines.append(Line(seat, 0, hand_name(best.value), best.five))
        highlights.append(Highlight(seat, BEST_HAND(), best.value.strength, hand_name(best.value), best.five))
    lines += (line for award in settled for line in _winnings(award))
    for seat, chips in takings(settled).items():
        highlights.append(Highlight(seat, BIGGEST_POT(), chips, CHIPS_WON(chips=chips)))
    return Outcome((*lines, *hand.lines), highlights=tuple(highlights))


def payments(hand: Hand) -> Iterator[Line]:
    for seat, chips in hand.paid.items():
        if chips:
            text = PAID_AND_FOLDED if seat in hand.folded else PAID if hand.chips(seat) else PAID_ALL
            yield Line(seat, -chips, text())


def _winnings(award: Award) -> Iterator[Line]:
    pot, why = award.pot, award.why
    split = len(award.shares) > 1
    message = SPLIT(pot=pot.name, chips=pot.chips, why=why) if split else WON(pot=pot.name, why=why)
    for share in award.shares:
        yield Line(share.seat, share.even, message)
        if share.odd:
            yield Line(share.seat, share.odd, ODD_CHIP(pot=pot.name))
