"""The pad for depth `cards`: who took, and one number or one pile. It saves the whole deal at once."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any

from games.belote import scoring
from games.belote.announcements import best_in
from games.belote.deal import NEEDS_TRUMPS, TOO_MANY_CARDS, BeloteDeal
from games.belote.entries import Announce, Count, HasBelote, Take, Tally
from games.belote.pack import ALL_TRICKS, CAPOT, DECK, HAND, SCORING, SEATS
from games.cards import in_order
from games.deck_check import check_cards
from games.entries import Adjust, Entry
from games.form_input import Fields, Incomplete, Question, Reply, Taps
from games.formatter import SUIT_NAMES
from games.messages import Refused, Text
from games.pad import Batch, Pad

WHO_TOOK = Text("belote.who_took", "Who took?")
TYPE_TRICKS = Text("belote.type_tricks", "Type what one side’s tricks come to, with 10 for the last.")
LEFT_OVER = Text("belote.left_over", "{seat}: {cards} cannot be announced. A card counts only once.")
WAS_IT_CAPOT = Text("belote.was_it_capot", "Did {side} win all eight tricks?")
WAS_CAPOT = Text("belote.was_capot", "Yes, capot: 252")
WAS_NOT_CAPOT = Text("belote.was_not_capot", "No: 162")

NOBODY = "none"


class CardsPad(Pad[BeloteDeal]):
    def show(self, deal: BeloteDeal) -> Mapping[str, Any]:
        return {"deck": DECK, "scoring": SCORING, "seats": SEATS, "suits": SUIT_NAMES}

    def fields(self, deal: BeloteDeal) -> Fields:
        take, count = deal.take, deal.count
        tally = count if isinstance(count, Tally) else None
        return {
            "tab": ["pile" if tally else "count"],
            "taker": [str(take.seat)] if take else [],
            "trump": [deal.trump] if deal.trump else [],
            "belote": [NOBODY if deal.belote is None else str(deal.belote)],
            "counted": ["defenders" if take and count and (take.seat + count.seat) % 2 else "takers"],
            "tricks": [str(count.points)] if isinstance(count, Count) else [],
            "pile": [card for card in tally.cards if card in SCORING] if tally else [],
            "last_trick": ["yes"] if tally and tally.last_trick else [],
            **{
                f"announced-{seat}": [card for each in _announced_by(deal, seat) for card in each.cards]
                for seat in SEATS
            },
        }

    def read(self, deal: BeloteDeal, taps: Taps) -> Batch:
        form = self.filled(deal, taps)
        *play, count = entries = _entries(deal, form)
        if deal.count and entries == _entries(deal, Taps(self.fields(deal))):
            return Batch(close=True)
        counted = _entered(deal, entries)
        # A side that was saved with 162 has been asked already.
        if counted.tricks and ALL_TRICKS in counted.tricks and counted.tricks != deal.tricks:
            side = counted.tricks.index(ALL_TRICKS)
            count = Count(side, CAPOT) if _was_capot(form, side) else count
        return Batch((*play, count), _play(deal), close=True)

    def explain(self, deal: BeloteDeal, taps: Taps) -> Mapping[str, Any]:
        outcome = scoring.outcome(_entered(deal, self.read(deal, taps).add or _play(deal)))
        # The first line says how the take went.
        return {
            "verdict": outcome.lines[0].message,
            "scored": [(side, outcome.points(side)) for side in (0, 1)],
        }


def _play(deal: BeloteDeal) -> tuple[Entry, ...]:
    return tuple(entry for entry in deal.entries if not isinstance(entry, Adjust))


def _entered(deal: BeloteDeal, entries: Iterable[Entry]) -> BeloteDeal:
    """A fresh deal at the same table, with these entries."""
    return reduce(BeloteDeal.enter, entries, BeloteDeal(table=deal.table, depth=deal.depth))


def _entries(deal: BeloteDeal, form: Taps) -> tuple[Entry, ...]:
    """The whole deal as the pad has it, from the take to the count."""
    if (taker := form.choice("taker", SEATS)) is None:
        raise Incomplete(WHO_TOOK())
    trump: Any = form.text("trump") if form.text("trump") in SUIT_NAMES else None
    belote = form.choice("belote", SEATS)
    return (
        Take(taker, trump),
        *([] if belote is None else [HasBelote(belote)]),
        *_announcements(deal, form),
        _count(form, (taker + (form.text("counted") == "defenders")) % len(SEATS)),
    )


def _announcements(deal: BeloteDeal, form: Taps) -> Iterator[Announce]:
    for seat in SEATS:
        cards, saved = form.cards(f"announced-{seat}"), _announced_by(deal, seat)
        check_cards(cards, DECK)
        if cards and form.text("trump") not in SUIT_NAMES:
            raise Incomplete(NEEDS_TRUMPS())
        if set(cards) == {card for each in saved for card in each.cards}:
            yield from saved
            continue
        if len(cards) > HAND:
            raise Refused(TOO_MANY_CARDS(seat=seat))
        made = best_in(cards)
        if left := set(cards).difference(*(each.cards for each in made)):
            raise Incomplete(LEFT_OVER(seat=seat, cards=in_order(left)))
        yield from (Announce(seat, each.cards) for each in made)


def _count(form: Taps, seat: int) -> Count | Tally:
    """The pile while its tab is open. Elsewhere it is the number, if one is typed."""
    if form.text("tab") == "pile":
        return _tally(seat, form)
    if (points := form.number("tricks")) is not None:
        return Count(seat, points)
    if form.cards("pile") or form.text("last_trick"):
        return _tally(seat, form)
    raise Incomplete(TYPE_TRICKS())


def _tally(seat: int, form: Taps) -> Tally:
    if form.text("trump") not in SUIT_NAMES:
        raise Incomplete(NEEDS_TRUMPS())
    return Tally(seat, in_order(form.cards("pile")), bool(form.text("last_trick")))


def _was_capot(form: Taps, side: int) -> bool:
    """The other side may have won a trick that is worth nothing, which only the players can tell."""
    if form.text("capot") not in ("yes", "no"):
        answers = {"yes": WAS_CAPOT, "no": WAS_NOT_CAPOT}
        replies = [Reply(((text(), ()),), {"capot": answer}) for answer, text in answers.items()]
        raise Question(WAS_IT_CAPOT(side=side), replies)
    return form.text("capot") == "yes"


def _announced_by(deal: BeloteDeal, seat: int) -> list[Announce]:
    return [each for each in deal.announced if each.seat == seat]
