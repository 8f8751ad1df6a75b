"""Reads and formats amounts of money. An amount is a whole number of its currency's smallest unit."""

import re
from typing import Any

from django import forms
from django.utils.formats import get_format, number_format
from django.utils.translation import gettext, gettext_lazy

from games.messages import Refused, Text, Unreadable
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import decimal_point

MAX_AMOUNT = 10**11  # in the smallest unit
MAX_TYPED = 24  # characters

NOT_AN_AMOUNT = Text("money.not_an_amount", "“{typed}” is not an amount. Type one such as {example}.")
AMBIGUOUS = Text(
    "money.ambiguous", "“{typed}” could be read in two ways. For thousands, type {thousands} instead."
)
TOO_FINE = Text("money.too_fine", "“{typed}” has too many decimals: the smallest amount is {smallest}.")
TOO_LARGE = Text("money.too_large", "“{typed}” is too large an amount.")

# Thousands are parted by one kind of mark throughout, and the decimals by another.
NUMBER = re.compile(
    r"(?P<units>[1-9][0-9]{0,2}(?P<mark>[ .,'’])[0-9]{3}(?:(?P=mark)[0-9]{3})*|[0-9]*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]*))?"
)
# One point or comma before three digits, which marks thousands in some countries and decimals in others.
EITHER_WAY = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")


def format_amount(amount: int, currency: str) -> str:
    """Such as "£12.50", "12,50 €" or "1 200 zł", for the reader's language. It never breaks across lines."""
    symbol = CURRENCIES[currency].symbol
    number = format_number(abs(amount), currency, grouped=True)
    if symbol and not symbol[-1].isalpha() and get_format("CURRENCY_SIGN_FIRST"):
        text = symbol + number
    else:
        text = f"{number}\N{NO-BREAK SPACE}{symbol}".strip()
    return f"−{text}" if amount < 0 else text


def format_number(amount: int, currency: str, *, grouped: bool = False) -> str:
    """An amount of zero or more without its symbol, as a field shows it. A whole one has no decimals."""
    digits = CURRENCIES[currency].digits
    units, rest = divmod(amount, 10**digits)
    text = number_format(units, force_grouping=True) if grouped else str(units)
    return f"{text}{decimal_point()}{rest:0{digits}}" if rest else text


def read_amount(typed: str, currency: str) -> int:
    """An amount of zero or more, typed in the way of any of the languages. Raises `Unreadable`."""
    digits, quoted = CURRENCIES[currency].digits, typed.strip()[:20]
    text = _without_currency(" ".join(typed.lower().split()), currency)
    if doubt := EITHER_WAY.fullmatch(text):
        units, mark, rest = doubt.groups()
        if mark == get_format("THOUSAND_SEPARATOR"):
            text = units + rest
        elif mark == decimal_point() and digits == len(rest):
            return int(units + rest)
        else:
            raise Unreadable(AMBIGUOUS(typed=quoted, thousands=units + rest))
    if not (number := NUMBER.fullmatch(text)) or not (number["units"] or number["decimals"]):
        example = format_number(1250 if digits < 3 else 12500, currency)
        raise Unreadable(NOT_AN_AMOUNT(typed=quoted, example=example))
    decimals = (number["decimals"] or "").rstrip("0")
    if len(decimals) > digits:
        raise Unreadable(TOO_FINE(typed=quoted, smallest=format_amount(1, currency)))
    amount = re.sub("[^0-9]", "", f"0{number['units']}") + decimals.ljust(digits, "0")
    if len(amount) > MAX_TYPED or int(amount) > MAX_AMOUNT:
        raise Unreadable(TOO_LARGE(typed=quoted))
    return int(amount)


def _without_currency(text: str, currency: str) -> str:
    """Take this currency's name off either end, or out of the middle of "12€50". Another's stays."""
    symbol, digits, _countries, words = CURRENCIES[currency]
    name = "|".join(map(re.escape, f"{currency} {symbol} {words}".lower().split()))
    if symbol and digits == 2 and (inside := re.fullmatch(rf"(\d+) ?{re.escape(symbol)} ?(\d\d)", text)):
        return f"{inside[1]}.{inside[2]}"
    if beside := re.fullmatch(rf"(?:{name}) ?([0-9.,].*)|(.*[0-9.,]) ?(?:{name})", text):
        return beside[1] or beside[2]
    return text


class AmountField(forms.Field):
    """An amount in the smallest unit, as its initial value is. It is None if it is left empty."""

    def __init__(self, currency: str, *, blank: object = "", **kwargs: Any) -> None:
        attrs = {"inputmode": "decimal", "maxlength": MAX_TYPED, "autocomplete": "off", "placeholder": blank}
        super().__init__(**{"required": False, "widget": forms.TextInput(attrs), **kwargs})
        self.currency = currency

    def prepare_value(self, value: Any) -> Any:
        return format_number(value, self.currency) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value is None or isinstance(value, int):
            return value
        try:
            return read_amount(value, self.currency) if value.strip() else None
        except Refused as refusal:
            raise forms.ValidationError(translate(refusal.message)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True


def currency_choices() -> list[tuple[str, str]]:
    return [
        (code, gettext("No symbol") if not symbol else code if symbol == code else f"{code} ({symbol})")
        for code, (symbol, *_rest) in CURRENCIES.items()
    ]


class CurrencyField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"label": gettext_lazy("Currency"), "choices": currency_choices, **kwargs})
