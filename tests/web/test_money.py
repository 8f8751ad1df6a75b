from random import Random

import pytest
from babel.numbers import get_currency_precision, get_territory_currencies
from django import forms
from django.utils import translation

from games.messages import Unreadable
from scorekeeper.web.currencies import CURRENCIES, likely_currency
from scorekeeper.web.money import MAX_AMOUNT, AmountField, format_amount, format_number, read_amount

LANGUAGES = ["en", "fr", "pl"]


@pytest.mark.parametrize(
    ("language", "amount", "currency", "text"),
    [
        ("en", 1250, "GBP", "£12.50"),
        ("en", 120000, "EUR", "€1,200"),
        ("en", 1205, "PLN", "12.05 zł"),
        ("en", -500, "GBP", "−£5"),
        ("en", 1200, "JPY", "¥1,200"),
        ("en", 1250, "XXX", "12.50"),
        ("fr", 1250, "EUR", "12,50 €"),
        ("fr", 120000, "GBP", "1 200 £"),
        ("fr", 1500, "TND", "1,500 DT"),
        ("fr", 2500, "XOF", "2 500 FCFA"),
        ("pl", 1250, "PLN", "12,50 zł"),
        ("pl", 0, "PLN", "0 zł"),
    ],
)
def test_an_amount_is_shown_in_the_readers_way(language, amount, currency, text):
    with translation.override(language):
        assert format_amount(amount, currency) == text.replace(" ", "\N{NO-BREAK SPACE}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        ("12,5", "EUR", 1250),
        ("12.50", "EUR", 1250),
        (" 1 200 ", "EUR", 120000),
        ("1\N{NARROW NO-BREAK SPACE}200,05\N{NO-BREAK SPACE}€", "EUR", 120005),
        ("1,200.50", "GBP", 120050),
        ("1.200,50", "EUR", 120050),
        ("1.200.000", "EUR", 120000000),
        ("1'200.50", "CHF", 120050),
        ("5 €", "EUR", 500),
        ("€5", "EUR", 500),
        ("5 Euros", "EUR", 500),
        ("2€50", "EUR", 250),
        ("20 zl", "PLN", 2000),
        ("20 ZŁ", "PLN", 2000),
        ("PLN 20", "PLN", 2000),
        (",5", "EUR", 50),
        ("12,", "EUR", 1200),
        ("0", "EUR", 0),
        ("500,00", "JPY", 500),
        ("1,5", "TND", 1500),
        ("0,250", "TND", 250),
    ],
)
def test_an_amount_is_read_however_it_is_typed(language, typed, currency, amount):
    with translation.override(language):
        assert read_amount(typed, currency) == amount


@pytest.mark.parametrize(
    ("language", "typed", "currency", "code"),
    [
        ("en", "1.200", "EUR", "ambiguous"),
        ("fr", "1.200", "EUR", "ambiguous"),
        ("fr", "12,500", "EUR", "ambiguous"),
        ("pl", "1.200", "TND", "ambiguous"),
        ("en", "0.125", "EUR", "too_fine"),
        ("en", "12.5", "JPY", "too_fine"),
        ("en", "9" * 500, "EUR", "too_large"),
        *(
            ("fr", typed, "EUR", "not_an_amount")
            for typed in [
                *("", "€", ",", "-5", "5 £", "12 50", "1 20", "1,2,3", "1,200,5", "1e3", "2€5", "5%", "½"),
                *("٥", "5²", "1e10", "1.200 000", "€5€", "five", "5 10 €", "5" + " " * 200 + "x"),
            ]
        ),
    ],
)
def test_what_could_be_misread_is_refused(language, typed, currency, code):
    with translation.override(language), pytest.raises(Unreadable) as refusal:
        read_amount(typed, currency)
    assert refusal.value.message.code == f"money.{code}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_is_shown_reads_back_as_the_same_amount(language):
    rng = Random(1)
    with translation.override(language):
        for currency in CURRENCIES:
            for _ in range(40):
                amount = min(rng.randrange(10 ** rng.randint(1, 8)) * 10 ** rng.randint(0, 3), MAX_AMOUNT)
                assert read_amount(format_amount(amount, currency), currency) == amount
                assert read_amount(format_number(amount, currency), currency) == amount


def test_a_field_shows_and_gives_the_smallest_unit():
    class Form(forms.Form):
        fee = AmountField("EUR", initial=1250)

    with translation.override("fr"):
        assert 'value="12,50"' in str(Form()["fee"])
        assert not Form({"fee": "12.5 €"}).has_changed()
        assert Form({"fee": "1.250"}).errors.keys() == {"fee"}
        assert Form.base_fields["fee"].clean(" ") is None


def test_the_currencies_agree_with_the_unicode_locale_data():
    for code, currency in CURRENCIES.items():
        # Editions of that data differ over whether these still have a hundredth part.
        assert currency.digits == get_currency_precision(code) or code in ("HUF", "RSD")
        for country in currency.countries.split():
            assert code in get_territory_currencies(country) or country == "BG"


@pytest.mark.parametrize(
    ("zone", "language", "currency"),
    [
        ("Europe/Warsaw", "en", "PLN"),
        ("America/Toronto", "fr", "CAD"),
        ("UTC", "fr", "EUR"),
        ("UTC", "pl", "PLN"),
    ],
)
def test_the_first_guess_goes_by_the_time_zone_and_then_the_language(settings, zone, language, currency):
    settings.TIME_ZONE = zone
    with translation.override(language):
        assert likely_currency() == currency
