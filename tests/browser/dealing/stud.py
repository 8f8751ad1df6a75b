"""Random stud hands for six that end in a showdown of two, entered by touch at depth `cards`."""

from dataclasses import dataclass

from games import referee
from games.cards import Card
from games.chips.ranking import best_of
from games.entries import Depth
from games.stud import GAME
from games.stud.entries import Show
from tests.browser.table import choose, start_match
from tests.games.stud.player import Dealer

NAMES = ["Ann", "Bob", "Celina", "Dominique", "Ewa", "Filip"]


@dataclass(frozen=True)
class PlayedHand:
    called: int
    folded_for: dict[int, int]  # those who paid more than the ante
    shown: dict[int, tuple[Card, ...]]
    points: list[int]


def start(page):
    start_match(page, "stud", NAMES, stacks=5000)
    choose(page, "Cards")


def random_deal(rng, table):
    """Played out bet by bet, and dealt again until two players stay. Each shows their best five."""
    while True:
        (dealer := Dealer(rng, table)).play()
        entries = dealer.summary()
        shown = {entry.seat: best_of(entry.cards).five for entry in entries if isinstance(entry, Show)}
        if len(dealer.live) == len(shown) == 2:
            break
    outcome = referee.close(GAME, referee.enter_all(GAME, referee.begin(GAME, table, Depth.CARDS), entries))
    return PlayedHand(
        called=max(dealer.paid.values()),
        folded_for={
            seat: paid for seat, paid in dealer.paid.items() if seat not in shown and paid > table.rules.ante
        },
        shown=dict(sorted(shown.items())),
        points=[outcome.points(seat) for seat in table.taken],
    )


def enter(finger, deal):
    before, page = finger.actions, finger.page
    for seat in deal.shown:
        finger.touch(page.locator(f'[name="stayed"][value="{seat}"]'))
    finger.type(deal.called)
    for seat, chips in deal.folded_for.items():
        finger.touch(page.locator(f'[name="paid-{seat}"]'))
        finger.type(chips)
    finger.radio("step", "showdown")
    for seat, cards in deal.shown.items():
        finger.radio("brush", f"hand-{seat}")
        finger.mark(cards)
    finger.press("Save the hand")
    return finger.actions - before
