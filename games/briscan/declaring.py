"""Finds every declaration in the cards that a player shows, for both pads and the checker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.briscan.combinations import Declared, shapes
from games.briscan.deal import BriscanDeal
from games.briscan.entries import Declare, Kind
from games.briscan.pack import DECK, HAND, SEATS
from games.cards import Card
from games.deck_check import check_cards
from games.form_input import Incomplete, Question, Reply, Taps
from games.messages import Message, Refused, Text, signed
from games.pad import Batch

TAP_SHOWN = Text("briscan.tap_shown", "Tap the cards that are shown, or slide along a sequence or a four.")
TOO_MANY_SHOWN = Text("briscan.too_many_shown", "A hand has only five cards.")
NOTHING_YET = Text("briscan.nothing_yet", "These cards score nothing so far.")
WHO_DECLARES = Text("briscan.who_declares", "Tap the name of the player who declares.")
WHAT_DECLARED = Text("briscan.what_declared", "What does {seat} declare?")
IS_STOCK_GONE = Text(
    "briscan.is_stock_gone", "What does {seat} declare? Five trumps count only once the stock is gone."
)
WITH = Text("briscan.with", "{combination}: yes")
WITHOUT = Text("briscan.without", "{combination}: not now")
IN_ALL = Text("briscan.in_all", "{points} in all")


@dataclass(frozen=True)
class Offer:
    kind: Kind
    name: Message
    points: int
    cards: tuple[Card, ...]

    @property
    def key(self) -> str:
        return f"{self.kind}-{''.join(self.cards)}"


@dataclass(frozen=True)
class Menu:
    """What the shown cards score for one seat, and why the rest does not count."""

    offers: tuple[Offer, ...] = ()
    reasons: tuple[Message, ...] = ()

    @property
    def points(self) -> int:
        return sum(offer.points for offer in self.offers)


def read_hand(taps: Taps) -> tuple[Card, ...]:
    hand = taps.cards("shown")
    check_cards(hand, DECK)
    if not hand:
        raise Incomplete(TAP_SHOWN())
    if len(hand) > HAND:
        raise Refused(TOO_MANY_SHOWN())
    return hand


def menu(seat: int, hand: Sequence[Card], trumps: str, appraise: Callable[[Declare], Declared]) -> Menu:
    offers: list[Offer] = []
    reasons: list[Message] = []
    runs_met = 0
    for kind, cards in shapes(hand, trumps):
        runs_met += kind is Kind.SEQUENCE
        try:
            line = appraise(Declare(seat, kind, cards)).line
            offers.append(Offer(kind, line.message, line.points, cards))
        except Refused as refusal:
            # The shorter parts of a run would only repeat its reason.
            if refusal.message not in reasons and not (kind is Kind.SEQUENCE and runs_met > 1):
                reasons.append(refusal.message)
    # Any two sequences within five cards share a card, so only one can count.
    runs = [offer for offer in offers if offer.kind is Kind.SEQUENCE]
    best = [max(runs, key=lambda run: run.points)] if runs else []
    return Menu((*best, *(offer for offer in offers if offer not in runs)), tuple(reasons))


def explain(deal: BriscanDeal, taps: Taps) -> dict[str, object]:
    """Each seat's menu, and the one that scores most."""
    menus = [_menu_in_deal(deal, seat, read_hand(taps)) for seat in SEATS]
    return {"menus": menus, "menu": max(menus, key=lambda each: (each.points, len(each.offers)))}


def read(deal: BriscanDeal, taps: Taps) -> Batch:
    """All that the shown cards score. Each seat has its own button, and nothing is saved without one."""
    hand, seat = read_hand(taps), taps.choice("declarer", SEATS)
    menus = [_menu_in_deal(deal, each, hand) for each in SEATS if seat in (None, each)]
    if not any(each.offers for each in menus):
        reasons = [reason for each in menus for reason in each.reasons]
        raise Refused(reasons[0]) if reasons else Incomplete(NOTHING_YET())
    if seat is None:
        raise Incomplete(WHO_DECLARES())
    offers = _chosen(deal, seat, menus[0].offers, taps)
    return Batch(tuple(Declare(seat, offer.kind, offer.cards) for offer in offers))


def _menu_in_deal(deal: BriscanDeal, seat: int, hand: Sequence[Card]) -> Menu:
    try:
        deal.check_holds(seat, hand)
    except Refused as refusal:
        return Menu(reasons=(refusal.message,))
    return menu(seat, hand, deal.trumps, lambda entry: deal.enter(entry).declared[-1])


def _chosen(deal: BriscanDeal, seat: int, offers: Sequence[Offer], taps: Taps) -> Sequence[Offer]:
    """The offers that are declared, or a `Question`, whose reply lists them in the field `ticked`."""
    ticked = " ".join(taps.all("ticked"))
    if replied := [offer for offer in offers if offer.key in ticked]:
        return replied
    doubtful = [offer for offer in offers if _is_doubtful(deal, offer, offers)]
    if not doubtful or ticked == "all":
        return offers
    left_out = (some for size in range(len(doubtful) + 1) for some in combinations(doubtful, size))
    ways = ([offer for offer in offers if offer not in some] for some in left_out)
    question = IS_STOCK_GONE if doubtful[-1].kind is Kind.FIVE_TRUMPS else WHAT_DECLARED
    raise Question(question(seat=seat), [_reply(way, doubtful) for way in ways if way])


def _is_doubtful(deal: BriscanDeal, offer: Offer, offers: Sequence[Offer]) -> bool:
    if offer.kind is Kind.FIVE_TRUMPS:
        return deal.last_stock is None
    # A player who shows a whole hand may be keeping a sequence in it back, to lengthen it.
    shows_hand = any(len(each.cards) == HAND for each in offers)
    return offer.kind is Kind.SEQUENCE and len(offer.cards) < HAND and shows_hand


def _reply(offers: Sequence[Offer], doubtful: Sequence[Offer]) -> Reply:
    lines = [(WITH if offer in offers else WITHOUT)(combination=offer.name) for offer in doubtful]
    lines.append(IN_ALL(points=signed(sum(offer.points for offer in offers))))
    return Reply(tuple((line, ()) for line in lines), {"ticked": " ".join(offer.key for offer in offers)})
