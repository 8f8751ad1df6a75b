"""Who pays whom at an open table, in words, for its page and its sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, ngettext

from games.chips.settling import settle
from games.messages import Refused
from games.table import Table
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.i18n import translate
from scorekeeper.web.money import format_amount
from scorekeeper.web.numbers import figure


@dataclass(frozen=True)
class Payment:
    words: str
    amount: str


@dataclass(frozen=True)
class Settlement:
    worth: str
    payments: Sequence[Payment] = ()
    fault: str = ""  # why there are none, if the stacks do not add up


def known_currency(code: str) -> str:
    """A record from elsewhere may name one that is not listed here. Its amounts are then shown bare."""
    return code if code in CURRENCIES else "XXX"


def settlement(table: Table[Any], names: Sequence[str]) -> Settlement | None:
    """None unless the chips have a worth. `names` is by player."""
    if (worth := table.worth) is None:
        return None
    currency = known_currency(worth.currency)
    said = ngettext(
        "%(chips)s chip is worth %(amount)s.", "%(chips)s chips are worth %(amount)s.", worth.chips
    )
    said %= {"chips": figure(worth.chips), "amount": format_amount(worth.amount, currency)}
    try:
        transfers = settle(tuple(player.net for player in table.players), worth)
    except Refused as refusal:
        fault = gettext("The stacks do not add up, so nobody can be told what to pay.")
        return Settlement(said, fault=f"{fault} {translate(refusal.message)}")
    pays = gettext("%(payer)s pays %(payee)s")
    payments = [
        Payment(pays % {"payer": names[payer], "payee": names[payee]}, format_amount(amount, currency))
        for payer, payee, amount in transfers
    ]
    return Settlement(said, payments)
