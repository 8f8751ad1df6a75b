"""The pad for depth `cards`: the turn-up, then declaring, and at last counting a pile or claiming."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from games.briscan import declaring, turning_up
from games.briscan.counted import COUNTED, CountedDeal
from games.briscan.entries import Claim, LastStock, Tally
from games.briscan.pack import DECK, SCORING, SEATS, TRICKS, other, worth
from games.cards import Card, in_order
from games.entries import Entry
from games.messages import Plural, Refused, Text
from games.pad import Batch, Pad
from games.taps import Incomplete, Taps

WHOSE_PILE = Text("briscan.whose_pile", "Whose pile is counted? The smaller one is quicker.")
HOW_MANY_TRICKS = Text("briscan.how_many_tricks", "Tap the pile’s scoring cards, then its number of tricks.")
WHO_TOOK_STOCK = Text("briscan.who_took_stock", "Who took the last card of the stock?")
WHO_CLAIMS = Text("briscan.who_claims", "Who claims the match?")
SHORT = Plural("briscan.short", "{seat} needs {count} more point.", "{seat} needs {count} more points.")


class CardsPad(Pad[CountedDeal]):
    def show(self, deal: CountedDeal, taps: Taps) -> Mapping[str, Any]:
        if deal.turn_up is None:
            return {"deck": DECK}
        step = _step(deal, taps)
        tab = "recount" if deal.count and step == deal.count.type else step
        context: dict[str, Any] = {"deck": DECK, "seats": SEATS, "step": step, "tab": tab}
        if step == "declare":
            return context | declaring.show(deal, taps)
        if step == "close":
            return context
        form = _form(deal, taps, step)
        piles = {name: [card for card in SCORING if card in form.all(name)] for name in ("pile", "rival")}
        return context | {
            "scoring": SCORING,
            "seat": form.choice("seat", SEATS),
            "pile": piles["pile"],
            "rival": [card for card in piles["rival"] if card not in piles["pile"]],
            "pile_worth": worth(piles["pile"]),
            "trick_counts": range(TRICKS + 1),
            "tricks": form.choice("tricks", range(TRICKS + 1)),
            "last_stock": form.choice("last_stock", SEATS),
            "last_five": form.choice("last_five", SEATS),
            "both_piles": bool(form.text("both_piles")),
        }

    def read(self, deal: CountedDeal, taps: Taps) -> Batch:
        if deal.turn_up is None or taps.text("turn_up"):
            return turning_up.read(taps)
        if (seat := taps.choice("took_stock", SEATS)) is not None:
            return Batch((LastStock(seat),))
        step = _step(deal, taps)
        if taps.text("do") not in ("", step):
            raise Refused(COUNTED()) if deal.count else Incomplete(WHOSE_PILE())
        if step == "declare":
            return declaring.read(deal, taps)
        if step == "close":
            return Batch(close=True)
        form = _form(deal, taps, step)
        return _tally(deal, form) if step == "tally" else _claim(deal, form)


def _step(deal: CountedDeal, taps: Taps) -> str:
    """Once the cards are counted, perhaps on another phone, only the tab `recount` changes the count."""
    tab = taps.text("tab")
    if deal.count:
        return {"declare": "declare", "recount": deal.count.type}.get(tab, "close")
    return tab if tab == "tally" or (tab == "claim" and deal.table.rules.target) else "declare"


def _form(deal: CountedDeal, taps: Taps, step: str) -> Taps:
    """The taps, or what is known so far if this step's form is only now being opened."""
    if taps.text("form") == step:
        return taps
    count = deal.count
    fields: dict[str, Any] = {"last_stock": [str(deal.last_stock)]}
    if count:
        fields |= {"seat": [str(count.seat)], "pile": count.cards}
    elif step == "claim":
        fields |= {"seat": [str(max(SEATS, key=deal.total))]}
    if isinstance(count, Tally):
        fields |= {"tricks": [str(count.tricks)], "last_five": [str(count.last_five)]}
    if isinstance(count, Claim) and count.other_cards:
        fields |= {"rival": count.other_cards, "both_piles": ["on"]}
    return Taps(fields)


def _tally(deal: CountedDeal, form: Taps) -> Batch:
    if (seat := form.choice("seat", SEATS)) is None:
        raise Incomplete(WHOSE_PILE())
    if (tricks := form.choice("tricks", range(TRICKS + 1))) is None:
        raise Incomplete(HOW_MANY_TRICKS())
    if (last_stock := form.choice("last_stock", SEATS)) is None:
        raise Incomplete(WHO_TOOK_STOCK())
    tally = Tally(seat, in_order(form.cards("pile")), tricks, last_stock, form.choice("last_five", SEATS))
    noted_wrongly = LastStock(other(last_stock))
    return Batch((tally,), _entered(deal, deal.count, noted_wrongly), close=True)


def _claim(deal: CountedDeal, form: Taps) -> Batch:
    if (seat := form.choice("seat", SEATS)) is None:
        raise Incomplete(WHO_CLAIMS())
    pile = form.cards("pile")
    rival: list[Card] = [card for card in form.cards("rival") if card not in pile and form.text("both_piles")]
    last_five = isinstance(deal.count, Claim) and deal.count.seat == seat and deal.count.last_five
    claim = Claim(seat, in_order(pile), in_order(rival), last_five)
    last_stock = form.choice("last_stock", SEATS) if deal.last_stock is None else None
    entries = (claim,) if last_stock is None else (LastStock(last_stock), claim)
    # A claim that is already in may be mended even if it falls short, since play has stopped.
    if not deal.count and (missing := _missing(reduce(CountedDeal.enter, entries, deal), seat)) > 0:
        raise Incomplete(SHORT(seat=seat, count=missing))
    return Batch(entries, _entered(deal, deal.count), close=True)


def _missing(deal: CountedDeal, seat: int) -> int:
    return max(deal.table.rules.target or 0, deal.total(other(seat)) + 1) - deal.total(seat)


def _entered(deal: CountedDeal, *entries: Entry | None) -> tuple[Entry, ...]:
    return tuple(entry for entry in deal.entries if entry in entries)
