"""What is due, and what has been paid. Payments are for organisers' eyes only."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language

from games.messages import Text
from scorekeeper.tournaments.entrants import EntrantInfo, alphabetical, players
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.terms import Item, Purchases, Terms
from scorekeeper.web.writes import Facts, Seen, hashed

ACCOUNT = Text("fact.account", "what they owe or have paid")


def purchases(tournament: Tournament) -> Mapping[int, Purchases]:
    """By entrant, for those who take part."""
    return tournament.cached("purchases", lambda: format_of(tournament).purchases(tournament))


def in_all(bought: Mapping[int, Purchases]) -> Counter[Item]:
    total = Counter[Item]()
    for own in bought.values():
        for item, count in own.items():
            total[item] += count
    return +total


@dataclass(frozen=True)
class Account:
    """One entrant's."""

    player: EntrantInfo
    currency: str
    bought: Purchases
    due: int
    payments: tuple[int, ...]
    asked: int  # what the "paid" tick makes it up to. Someone who waits for a seat is asked for their entry

    @property
    def paid(self) -> int:
        return sum(self.payments)

    @property
    def owes(self) -> int:
        return max(0, self.due - self.paid)

    @property
    def overpaid(self) -> int:
        return max(0, self.paid - self.due)

    @property
    def to_pay(self) -> int:
        return max(0, self.asked - self.paid)

    @property
    def after_tick(self) -> int:
        """What they have paid once the tick is pressed. Unticking takes back the latest payment only."""
        return self.asked if self.to_pay else sum(self.payments[:-1])

    @property
    def facts(self) -> Facts:
        return {ACCOUNT: (self.currency, self.due, self.asked, self.paid)}

    @property
    def seen(self) -> Seen:
        return hashed(self.facts)


@dataclass(frozen=True)
class Takings:
    terms: Terms
    accounts: dict[int, Account]  # by entrant, in the order of their names

    @classmethod
    def under(cls, terms: Terms, tournament: Tournament) -> "Takings":
        payments = dict(tournament.entrants.values_list("pk", "payments"))
        everyone, accounts = purchases(tournament), {}
        for player in alphabetical(players(tournament).values()):
            bought = everyone.get(player.id, {})
            waiting = not (bought or player.withdrawn or tournament.finished)
            asked = terms.price({Item.ENTRY: 1} if waiting else bought)
            paid = tuple(payments.get(player.id, ()))
            accounts[player.id] = Account(player, terms.currency, bought, terms.price(bought), paid, asked)
        return cls(terms, accounts)

    @property
    def currency(self) -> str:
        return self.terms.currency

    @cached_property
    def bought(self) -> Counter[Item]:
        return in_all({entrant: account.bought for entrant, account in self.accounts.items()})

    @property
    def due(self) -> int:
        return self.terms.price(self.bought)

    @property
    def paid(self) -> int:
        return sum(account.paid for account in self.accounts.values())

    @cached_property
    def owing(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.owes]

    @property
    def owed(self) -> int:
        return sum(account.owes for account in self.owing)

    @cached_property
    def to_repay(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.overpaid]

    @property
    def overpaid(self) -> int:
        return sum(account.overpaid for account in self.to_repay)


def takings(tournament: Tournament) -> Takings | None:
    """None if there is no fee, and nothing has been paid."""
    if not tournament.money:
        return None
    found = tournament.cached(
        ("takings", get_language()), lambda: Takings.under(Terms.of(tournament), tournament)
    )
    return found if found.terms.fees or found.paid else None
