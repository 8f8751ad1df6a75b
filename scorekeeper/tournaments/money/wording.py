"""Fees and prizes in words, for the organiser."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from scorekeeper.tournaments.money.prizes import PrizeList
from scorekeeper.tournaments.money.takings import Takings
from scorekeeper.tournaments.money.terms import Item, Purchases, Terms
from scorekeeper.web.money import format_amount

ITEMS = {
    Item.ENTRY: pgettext_lazy("a fee", "Entry"),
    Item.RE_ENTRY: pgettext_lazy("a fee", "Re-entry"),
    Item.REBUY: pgettext_lazy("a fee", "Rebuy"),
    Item.ADD_ON: pgettext_lazy("a fee", "Add-on"),
}


def bill(terms: Terms, bought: Purchases) -> list[tuple[str, int]]:
    """A line for each kind of thing that is charged for, with its amount."""
    return [
        (f"{ITEMS[item]} ({bought[item]} × {format_amount(fee, terms.currency)})", bought[item] * fee)
        for item in Item
        if bought.get(item) and (fee := terms.fees.get(item))
    ]


def pool_lines(terms: Terms, bought: Purchases, prizes: PrizeList) -> list[tuple[str, int]]:
    """How the fees become the prizes. The last line is the sum of the others."""
    rest = terms.pool(bought) - prizes.total
    lines = [
        (_("Fees"), terms.price(bought)),
        (_("Kept by the club"), -terms.clubs_part(bought)),
        (_("Added to the pool"), terms.added),
        (_("Left over for the club") if rest > 0 else _("Made up by the club"), -rest),
    ]
    return [*(line for line in lines if line[1]), (_("Prize money"), prizes.total)] if prizes.total else []


def prize_warnings(terms: Terms, bought: Purchases, prizes: PrizeList) -> Iterator[str]:
    pool, field = terms.pool(bought), bought.get(Item.ENTRY, 0)
    promised = terms.prizes_for(field)[:field]
    has_shares = any(prize.share for prize in promised)
    if prizes.total > pool and (pool or has_shares):
        text = _("The fixed prizes come to %(amount)s more than the pool.")
        yield text % {"amount": format_amount(prizes.total - pool, terms.currency)}
    elif has_shares and pool == sum(prize.amount for prize in promised):
        yield _("There is nothing to share out. Set a fee, or add something to the pool.")
    for higher, lower in pairwise(line for line in prizes.lines if line.amount):
        if lower.amount > higher.amount and lower.place != higher.place:
            text = _("Place %(lower)s gets more money than place %(higher)s.")
            yield text % {"lower": lower.place, "higher": higher.place}
    if 0 < field < len(terms.prizes):
        yield _("There are more prizes than entries. Those for the places that nobody fills are not given.")


def fee_warnings(terms: Terms, on_sale: Sequence[Item]) -> Iterator[str]:
    """A fee is easily forgotten, above all for rebuys that were allowed after the fees were set."""
    if terms.fees and (free := [str(ITEMS[item]) for item in on_sale if item not in terms.fees]):
        yield _("Free of charge, since no fee is set: %(items)s.") % {"items": ", ".join(free)}


def unsettled(takings: Takings | None) -> Iterator[str]:
    if takings and (count := len(takings.owing)):
        text = ngettext(
            "%(amount)s is still owed, for %(count)s entry.",
            "%(amount)s is still owed, for %(count)s entries.",
            count,
        )
        yield text % {"amount": format_amount(takings.owed, takings.currency), "count": count}
    if takings and takings.overpaid:
        text = _("%(amount)s has been paid beyond what is due.")
        yield text % {"amount": format_amount(takings.overpaid, takings.currency)}
