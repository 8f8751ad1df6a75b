"""The currencies that a club can choose from, and a first guess at its own."""

from functools import cache
from importlib import resources
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language


class Currency(NamedTuple):
    symbol: str
    digits: int  # after the decimal point. Stored amounts depend on it, so it must never change
    countries: str  # where it is the first guess
    words: str = ""  # what else people type beside an amount


# By ISO 4217 code.
CURRENCIES = {
    "EUR": Currency(
        "€",
        2,
        "AD AT BE BG CY DE EE ES FI FR GF GP GR HR IE IT LT LU LV MC ME MQ MT NL PM PT RE SI SK SM YT",
        "e euro euros",
    ),
    "GBP": Currency("£", 2, "GB GG IM JE", "pound pounds livre livres funt funty funtów"),
    "PLN": Currency("zł", 2, "PL", "zl złoty złote złotych zloty zlote zlotych zlotys"),
    "USD": Currency("$", 2, "US EC PR SV", "dollar dollars"),
    "AUD": Currency("$", 2, "AU", "dollar dollars"),
    "BRL": Currency("R$", 2, "BR"),
    "CAD": Currency("$", 2, "CA", "dollar dollars"),
    "CHF": Currency("CHF", 2, "CH LI", "fr fr. franc francs"),
    "CZK": Currency("Kč", 2, "CZ", "kc"),
    "DKK": Currency("kr", 2, "DK", "kr."),
    "DZD": Currency("DA", 2, "DZ"),
    "HKD": Currency("$", 2, "HK", "dollar dollars"),
    "HUF": Currency("Ft", 0, "HU"),
    "ILS": Currency("ILS", 2, "IL", "₪"),
    "INR": Currency("₹", 2, "IN", "rs rs."),
    "ISK": Currency("kr", 0, "IS", "kr."),
    "JPY": Currency("¥", 0, "JP", "yen"),
    "KES": Currency("KSh", 2, "KE"),
    "MAD": Currency("DH", 2, "MA"),
    "MUR": Currency("Rs", 2, "MU"),
    "MXN": Currency("$", 2, "MX"),
    "NGN": Currency("₦", 2, "NG"),
    "NOK": Currency("kr", 2, "NO", "kr."),
    "NZD": Currency("$", 2, "NZ", "dollar dollars"),
    "PHP": Currency("₱", 2, "PH"),
    "RON": Currency("lei", 2, "RO"),
    "RSD": Currency("RSD", 2, "RS"),
    "SEK": Currency("kr", 2, "SE", "kr."),
    "SGD": Currency("$", 2, "SG", "dollar dollars"),
    "TND": Currency("DT", 3, "TN"),
    "TRY": Currency("₺", 2, "TR", "tl"),
    "UAH": Currency("₴", 2, "UA"),
    "XAF": Currency("FCFA", 0, "CF CG CM GA GQ TD", "f cfa"),
    "XOF": Currency("FCFA", 0, "BF BJ CI GW ML NE SN TG", "f cfa"),
    "XPF": Currency("FCFP", 0, "NC PF WF", "f cfp"),
    "ZAR": Currency("R", 2, "ZA"),
    # The standard's code for no currency: for tokens, or money that is not listed here.
    "XXX": Currency("", 2, ""),
}

BY_LANGUAGE = {"en": "GBP", "fr": "EUR", "pl": "PLN"}


def likely_currency() -> str:
    """A guess from the country of the computer's time zone, or else from the reader's language."""
    return _of_time_zone(settings.TIME_ZONE) or BY_LANGUAGE.get(get_language(), "EUR")


@cache
def _of_time_zone(zone: str) -> str | None:
    lines = resources.files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8").splitlines()
    country = next((line[:2] for line in lines if line.split("\t")[2:3] == [zone]), None)
    return next((code for code, each in CURRENCIES.items() if country in each.countries.split()), None)
