"""The form that says what an open table's chips are worth."""

from contextlib import suppress
from typing import Any

from games.events import NO_WORTH_HERE, NewWorth
from games.form_input import Incomplete
from games.messages import Refused, Text
from scorekeeper.clubs.models import Club
from scorekeeper.matches.display.settlement import known_currency, settlement
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.models import Match
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.corrections import UNCHANGED
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.money import currency_choices, format_number, read_amount

TYPE_WORTH = Text("task.type_worth", "Type a number of chips and what they are worth, such as one buy-in.")
AT_LEAST_ONE = Text("task.at_least_one_chip", "The number of chips must be at least 1.")


class SetWorth(TableFormView):
    template = "matches/tasks/worth.html"
    for_those_in_charge = True

    def currency(self, match: Match) -> str:
        """The table keeps the one that it was first given, even if the club's has changed since."""
        if (chosen := self.taps.text("currency")) in CURRENCIES:
            return chosen
        worth = match.table.worth
        return known_currency(worth.currency) if worth else Club.current().usual_currency

    def usual_chips(self, match: Match) -> int:
        table = match.table
        return table.worth.chips if table.worth else self.game.starting_total(table.rules, 0)

    def typed_amount(self, match: Match) -> str:
        if typed := self.taps.all("amount"):
            return typed[-1]
        worth = match.table.worth
        return format_number(worth.amount, known_currency(worth.currency)) if worth else ""

    def event(self, match: Match) -> NewWorth:
        if not self.game.may_settle(match.table):
            raise Refused(NO_WORTH_HERE())
        currency, typed = self.currency(match), self.typed_amount(match).strip()
        chips = self.taps.number("chips") if self.taps.all("chips") else self.usual_chips(match)
        if chips is None or not (typed or match.table.worth):
            raise Incomplete(TYPE_WORTH())
        if chips < 1:
            raise Refused(AT_LEAST_ONE())
        return NewWorth(chips, read_amount(typed, currency) if typed else 0, currency)

    def show(self) -> dict[str, Any]:
        match, settled = self.visit.match, None
        with suppress(Refused):  # the preview says why
            settled = settlement(self.event(match).apply(self.game, match.table), self.visit.names.by_player)
        currency = self.currency(match)
        return {
            "chips": self.usual_chips(match),
            "amount": self.typed_amount(match),
            "currency": currency,
            "symbol": CURRENCIES[currency].symbol,
            # Until the club has a currency, that is only a guess.
            "currencies": [] if Club.current().currency == currency else currency_choices(),
            "settlement": settled,
        }

    def action(self, match: Match) -> AddEvents:
        if (event := self.event(match)).worth == match.table.worth:
            raise Incomplete(UNCHANGED())
        return AddEvents([event])
