"""What a tournament charges, and what it promises as prizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import Any, Self

import msgspec

from games.messages import Refused, Text
from scorekeeper.tournaments.engine.prizes import WHOLE, Prize, proposed_shares
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.numbers import format_points

MAX_PLACES = 200
MAX_WORDS = 60

NOT_WHOLE = Text("prizes.not_whole", "The shares add up to {total} per cent. Make that 100.")
RISING = Text("prizes.rising", "Place {place} has a larger share than a place above it.")
KEEPS_TOO_MUCH = Text("prizes.keeps_too_much", "The club cannot keep more than the fees bring in.")


def percent(share: int) -> str:
    """A share as a number of per cent, without the sign."""
    return format_points(Fraction(share, 100))


class Item(StrEnum):
    """What there can be a fee for. A pair's entry is one item."""

    ENTRY = "entry"
    RE_ENTRY = "re_entry"
    REBUY = "rebuy"
    ADD_ON = "add_on"


Purchases = Mapping[Item, int]  # how many of each


class Keeping(StrEnum):
    """How the club's part of the fees is given."""

    SHARE = "share"
    EACH_ENTRY = "each_entry"  # re-entries included
    IN_ALL = "in_all"


@dataclass(frozen=True)
class Terms:
    currency: str = ""  # empty until a fee or a prize is first set
    fees: dict[Item, int] = field(default_factory=dict)  # only those above zero
    kept: int = 0  # an amount or a share
    keeping: Keeping = Keeping.SHARE
    added: int = 0  # to the pool, as by a sponsor
    coin: int = 1  # what shares are rounded to
    proposed: bool = False  # the shares follow the size of the field, and `prizes` holds only words
    prizes: tuple[Prize, ...] = ()

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return msgspec.convert(tournament.money, cls)

    def plain(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data

    @property
    def has_prizes(self) -> bool:
        return self.proposed or bool(self.prizes)

    @property
    def in_use(self) -> bool:
        return self.has_prizes or bool(self.fees)

    def check(self) -> None:
        """Raise `Refused` if its parts do not fit together."""
        shares = [(place, prize.share) for place, prize in enumerate(self.prizes, 1) if prize.share]
        if (total := sum(share for _place, share in shares)) not in (0, WHOLE):
            raise Refused(NOT_WHOLE(total=percent(total)))
        for (_above, larger), (place, share) in pairwise(shares):
            if share > larger:
                raise Refused(RISING(place=place))
        most = {Keeping.SHARE: WHOLE, Keeping.EACH_ENTRY: self.fees.get(Item.ENTRY, 0)}
        if self.kept > most.get(self.keeping, self.kept):
            raise Refused(KEEPS_TOO_MUCH())

    def price(self, bought: Purchases) -> int:
        return sum(self.fees.get(item, 0) * count for item, count in bought.items())

    def clubs_part(self, bought: Purchases) -> int:
        """What the club keeps of the fees for all that was bought. A share is rounded down."""
        fees = self.price(bought)
        if self.keeping is Keeping.SHARE:
            return fees * self.kept // WHOLE
        entries = bought.get(Item.ENTRY, 0) + bought.get(Item.RE_ENTRY, 0)
        return min(fees, self.kept * (entries if self.keeping is Keeping.EACH_ENTRY else 1))

    def pool(self, bought: Purchases) -> int:
        """It counts the fees that are due, paid or not, so that it tells the public nothing of payments."""
        return self.price(bought) - self.clubs_part(bought) + self.added

    def prizes_for(self, field: int) -> tuple[Prize, ...]:
        if not self.proposed:
            return self.prizes
        pairs = zip_longest(self.prizes, proposed_shares(field))
        return tuple(replace(prize or Prize(), share=share or 0) for prize, share in pairs)
