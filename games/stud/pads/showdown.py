"""Several players' cards tapped on one deck, and who wins with them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from games.cards import Card, deck, in_order
from games.chips.naming import hand_name
from games.chips.pad import NAMES_IN_A_HINT
from games.chips.pots import Award, takings
from games.chips.ranking import Best, best_of
from games.entries import Entry
from games.form_input import Incomplete, Taps
from games.messages import Message, Refused, Text
from games.stud.entries import Muck, Show
from games.stud.hand import Hand
from games.stud.pots import uncalled, unshown
from games.stud.reckoning import HAND_SIZES
from games.stud.scoring import settle

DECK = deck()

# From this many players, the deck can run short of last cards.
CROWDED = 7

TAP_HANDS = Text("stud.pad.tap_hands", "Tap the cards of {seats}, or tick “Mucks”.")
TAP_ALL_HANDS = Text("stud.pad.tap_all_hands", "Tap each player’s cards, or tick “Mucks”.")
ONE_SHARED = Text("stud.pad.one_shared", "There can be only one shared card.")


@dataclass(frozen=True)
class Holding:
    """One player's cards."""

    seat: int
    tapped: tuple[Card, ...]
    given: tuple[Card, ...]  # up cards, and the shared card

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.given + self.tapped

    @property
    def best(self) -> Best | None:
        return best_of(self.cards) if len(set(self.cards)) == len(self.cards) in HAND_SIZES else None

    @property
    def arranged(self) -> tuple[Card, ...]:
        """The best five, and then the rest."""
        five = best.five if (best := self.best) else ()
        return (*five, *(card for card in self.cards if card not in five))

    @property
    def name(self) -> Message | None:
        return hand_name(best.value) if (best := self.best) else None


@dataclass(frozen=True)
class ShowdownResult:
    awards: list[Award]
    returned: dict[int, int]

    @property
    def winners(self) -> dict[int, int]:
        return takings(self.awards)


def holding(taps: Taps, seat: int, given: Sequence[Card]) -> Holding:
    return Holding(seat, in_order(taps.cards(f"hand-{seat}")), tuple(given))


def shared_card(taps: Taps) -> tuple[Card, ...]:
    if len(cards := taps.cards("shared")) > 1:
        raise Refused(ONE_SHARED())
    return cards


def muckers(taps: Taps, among: Sequence[int]) -> list[int]:
    """The seats ticked as mucking, in the order of ticking. Version 0.1.0 sent that order as `mucked`."""
    ticked = {str(seat): seat for seat in among if str(seat) in taps.all("muck")}
    return [
        ticked[code] for code in dict.fromkeys([*taps.all("mucked"), *taps.all("muck")]) if code in ticked
    ]


def declarations(holdings: Sequence[Holding], mucked: Iterable[int], least: int) -> list[Entry]:
    """The `Show` and `Muck` entries. Raises `Incomplete` if a hand has some cards, but fewer than `least`."""
    begun = [each for each in holdings if each.tapped]
    if short := [each.seat for each in begun if len(each.cards) < least]:
        empty = [each.seat for each in holdings if not each.tapped]
        raise _unshown(sorted(short + empty))
    return [*(Show(each.seat, each.tapped) for each in begun), *map(Muck, mucked)]


def check_all_shown(hand: Hand) -> None:
    if missing := unshown(hand):
        raise _unshown(missing)


def result_of(play_out: Callable[[], Hand]) -> ShowdownResult | None:
    """Who wins each pot, or None if the taps do not settle that yet. The preview says why."""
    try:
        hand = play_out()
        return ShowdownResult(settle(hand), uncalled(hand))
    except Refused:
        return None


def _unshown(seats: list[int]) -> Incomplete:
    return Incomplete(TAP_HANDS(seats=seats) if len(seats) <= NAMES_IN_A_HINT else TAP_ALL_HANDS())
