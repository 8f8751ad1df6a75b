"""The form for a tournament's fees and prizes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.messages import Refused, Text, Unreadable
from games.options import AS_IS
from scorekeeper.clubs.models import Club
from scorekeeper.tournaments.engine.prizes import WHOLE, Prize, proposed_shares
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.forms import EXPECTED
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.takings import in_all, purchases
from scorekeeper.tournaments.money.terms import MAX_PLACES, MAX_WORDS, Item, Keeping, Terms, percent
from scorekeeper.tournaments.money.wording import ITEMS
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.forms import EditForm, LineField
from scorekeeper.web.i18n import translate
from scorekeeper.web.money import AmountField, CurrencyField, format_number
from scorekeeper.web.numbers import read_points

FEWEST_ROWS = 3
COLUMNS = ("share", "amount", "words")

NOT_A_SHARE = Text("prizes.not_a_share", "“{typed}” is not a share. Type a percentage, such as 25 or 12.5.")


class PrizeMoney(StrEnum):
    NONE = "none"
    PROPOSED = "proposed"
    OWN = "own"

    @classmethod
    def of(cls, terms: Terms) -> "PrizeMoney":
        if terms.proposed:
            return cls.PROPOSED
        return cls.OWN if any(prize.share or prize.amount for prize in terms.prizes) else cls.NONE


class ShareField(forms.Field):
    """A percentage with two decimals at most, as a number of hundredths of a per cent."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "maxlength": 10})
        super().__init__(required=False, widget=widget, **kwargs)

    def to_python(self, value: Any) -> int:
        typed = (value or "").strip()
        try:
            if 0 <= (share := int(100 * read_points(typed.removesuffix("%") or "0"))) <= WHOLE:
                return share
        except Unreadable:
            pass
        raise forms.ValidationError(translate(NOT_A_SHARE(typed=typed[:20])))

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.to_python(data) != initial)
        except forms.ValidationError:
            return True


@dataclass(frozen=True)
class PrizeRow:
    place: int
    proposed: str  # its share in the proposal, if it has one
    share: forms.BoundField
    amount: forms.BoundField
    words: forms.BoundField


class TermsForm(EditForm):
    currency = CurrencyField()
    prize_money = forms.ChoiceField(
        label=_("Prize money"),
        choices=[
            (PrizeMoney.NONE, pgettext_lazy("prize money", "None")),
            (PrizeMoney.PROPOSED, _("Shares that follow the number of entries")),
            (PrizeMoney.OWN, _("My own shares or fixed amounts")),
        ],
    )
    keeping = forms.ChoiceField(
        choices=[
            (Keeping.SHARE, _("per cent of the fees")),
            (Keeping.EACH_ENTRY, _("from each entry")),
            (Keeping.IN_ALL, _("in all")),
        ]
    )

    def __init__(self, sent: QueryDict, tournament: Tournament) -> None:
        saved, format = Terms.of(tournament), format_of(tournament)
        # Until the tournament has a currency, it is the one on the screen, whatever the club's has become.
        shown = sent.get("currency", "")
        usual = saved.currency or (shown if shown in CURRENCIES else Club.current().usual_currency)
        currency = asked if (asked := _edited(sent, "currency", usual)) in CURRENCIES else usual
        bought = in_all(purchases(tournament))
        self.items = [item for item in Item if item in format.on_sale(tournament) or bought[item]]
        self.proposal = proposed_shares(bought[Item.ENTRY] or EXPECTED)
        typed = [n for n in range(1, MAX_PLACES + 1) if any(sent.get(f"{each}-{n}") for each in COLUMNS)]
        places = min(max(FEWEST_ROWS, len(saved.prizes), len(self.proposal), *typed) + 1, MAX_PLACES)
        self.places = range(1, places + 1)

        more: dict[str, forms.Field] = {item: AmountField(currency, label=ITEMS[item]) for item in self.items}
        if format.of_pairs(tournament):
            more[Item.ENTRY].label = _("Entry, for the pair")
        keeps_share = _edited(sent, "keeping", saved.keeping) == Keeping.SHARE
        more["kept"] = ShareField() if keeps_share else AmountField(currency)
        more["kept"].label = _("The club keeps")
        more["added"] = AmountField(currency, label=_("Added to the pool"))
        more["coin"] = AmountField(currency, label=_("Round shares to"))
        for place in self.places:
            more[f"share-{place}"] = ShareField()
            more[f"amount-{place}"] = AmountField(currency)
            more[f"words-{place}"] = LineField(max_length=MAX_WORDS, required=False)
        super().__init__(sent, more)
        self.symbol = CURRENCIES[currency].symbol
        self.fields["keeping"].widget.attrs["aria-label"] = gettext("How the club’s part is counted")
        self._name_cells()
        self._follow(saved, usual)

    def _name_cells(self) -> None:
        names = gettext("Place %(place)s: share"), gettext("Place %(place)s: fixed amount")
        for place in self.places:
            for column, name in zip(COLUMNS, (*names, gettext("Place %(place)s: in words")), strict=True):
                field = self.fields[f"{column}-{place}"]
                field.label = field.widget.attrs["aria-label"] = name % {"place": place}
            hint = gettext("such as a ham") if place == 1 else gettext("in words")
            self.fields[f"words-{place}"].widget.attrs["placeholder"] = hint

    def _follow(self, saved: Terms, currency: str) -> None:
        """An organiser's own shares start from the proposal."""

        def number(amount: int) -> str:
            return format_number(amount, currency) if amount else ""

        def share(hundredths: int) -> str:
            return percent(hundredths) if hundredths else ""

        prize_money = PrizeMoney.of(saved)
        shares = [prize.share for prize in saved.prizes] if prize_money is PrizeMoney.OWN else self.proposal
        values: dict[str, object] = {item: number(saved.fees.get(item, 0)) for item in self.items}
        for place in self.places:
            (prize,) = saved.prizes[place - 1 : place] or [Prize()]
            values[f"share-{place}"] = share(sum(shares[place - 1 : place]))
            values[f"amount-{place}"], values[f"words-{place}"] = number(prize.amount), prize.words
        self.follow(
            currency=currency,
            prize_money=prize_money,
            keeping=saved.keeping,
            kept=(share if saved.keeping is Keeping.SHARE else number)(saved.kept),
            added=number(saved.added),
            coin=number(saved.coin) if saved.currency else "1",
            **values,
        )

    @property
    def fee_fields(self) -> list[forms.BoundField]:
        return [self[item] for item in self.items]

    @property
    def prize_rows(self) -> list[PrizeRow]:
        """As many as are in use, and an empty one."""
        chosen = self.data["prize_money"]
        columns = COLUMNS if chosen == PrizeMoney.OWN else ["words"]
        shares = dict(enumerate(map(percent, self.proposal), 1)) if chosen == PrizeMoney.PROPOSED else {}
        used = [place for place in self.places if any(self.data[f"{each}-{place}"] for each in columns)]
        return [
            PrizeRow(place, shares.get(place, ""), *(self[f"{each}-{place}"] for each in COLUMNS))
            for place in self.places[: max(FEWEST_ROWS, max([0, *shares, *used]) + 1)]
        ]

    def read(self) -> Terms:
        """The terms, or `Refused`. Fields that the chosen kind of prize money hides are ignored."""
        prize_money, currency = PrizeMoney(self._take("prize_money")), self._take("currency")
        fees = {item: fee for item in self.items if (fee := self._take(item))}
        prizes = []
        for place in self.places:
            own = prize_money is PrizeMoney.OWN
            share, amount = (self._take(f"{each}-{place}") or 0 if own else 0 for each in COLUMNS[:2])
            prizes.append(Prize(share, amount, self._take(f"words-{place}")))
        while prizes and prizes[-1] == Prize():
            prizes.pop()
        if prize_money is PrizeMoney.NONE:
            return Terms(currency, fees, coin=10 ** CURRENCIES[currency].digits, prizes=tuple(prizes))
        kept, added, coin = (self._take(name) or 0 for name in ("kept", "added", "coin"))
        keeping, proposed = Keeping(self._take("keeping")), prize_money is PrizeMoney.PROPOSED
        return Terms(currency, fees, kept, keeping, added, coin or 1, proposed, tuple(prizes))

    def _take(self, name: str) -> Any:
        for error in self[name].errors:
            raise Refused(AS_IS(value=str(error)))
        return self.cleaned_data[name]


def _edited(sent: QueryDict, name: str, saved: str) -> str:
    """A choice that decides how other fields are read, and so is needed before they exist."""
    return saved if sent.get(name) == sent.get(f"initial-{name}") else sent.get(name, "")
