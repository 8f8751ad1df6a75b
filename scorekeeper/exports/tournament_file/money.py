"""The file's fees and prizes. Amounts are whole numbers of the currency's smallest unit."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta

from games.decoding import decode
from games.limits import tidy
from games.messages import Text
from scorekeeper.exports.tournament_file.common import IN_PLAYERS, FileChecker, Head, at, require
from scorekeeper.tournaments.engine.prizes import WHOLE, Prize
from scorekeeper.tournaments.money.terms import MAX_PLACES, MAX_WORDS, Item, Keeping, Terms
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.money import MAX_AMOUNT

IN_MONEY = Text("file.in_money", "The fees and prizes")

Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]


@dataclass
class FilePrize:
    share: Annotated[int, Meta(ge=0, le=WHOLE)] = 0
    amount: Amount = 0
    words: str = ""


@dataclass
class FileTerms:
    currency: str
    fees: dict[Item, Amount] = field(default_factory=dict)
    kept: Amount = 0
    keeping: Keeping = Keeping.SHARE
    added: Amount = 0
    coin: Annotated[int, Meta(ge=1, le=MAX_AMOUNT)] = 1
    proposed: bool = False
    prizes: Annotated[list[Any], Meta(max_length=MAX_PLACES)] = field(default_factory=list)


def read(head: Head, check: FileChecker) -> dict[str, Any]:
    """The value for `Tournament.money`."""
    if head.money is None:
        with at(IN_PLAYERS()):
            for player in check.players.values():
                require(not player.payments, "payments", player.payments)  # they would be in no currency
        return {}
    with at(IN_MONEY()):
        file = decode(head.money, FileTerms)
        require(file.currency in CURRENCIES, "currency", file.currency)
        fees = {item: fee for item, fee in file.fees.items() if fee}
        prizes = tuple(_prize(decode(each, FilePrize), proposed=file.proposed) for each in file.prizes)
        terms = Terms(
            file.currency, fees, file.kept, file.keeping, file.added, file.coin, file.proposed, prizes
        )
        terms.check()
    return terms.plain()


def _prize(prize: FilePrize, *, proposed: bool) -> Prize:
    if proposed:
        require(not prize.share, "share", prize.share)
        require(not prize.amount, "amount", prize.amount)
    return Prize(prize.share, prize.amount, tidy(prize.words, MAX_WORDS))
