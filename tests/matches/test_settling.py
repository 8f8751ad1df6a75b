"""An open table that ends with who pays whom."""

import json

import pytest
from django.urls import reverse

from games.record import BadRecord, dump_record, load_record, read_record
from scorekeeper.clubs.models import Club
from scorekeeper.matches.log.import_export import export
from tests.matches.phones import Phone, import_record, new_match, text_of, ways_on
from tests.printing.reading import pages

pytestmark = pytest.mark.django_db

NAMES = "Anna", "Ben", "Celina"
TEN_A_BUY_IN = {"chips": "1000", "amount": "10"}
PAYMENTS = "Ben pays Anna €8.75", "Ben pays Celina €4"


@pytest.fixture(autouse=True)
def in_euros():
    Club.objects.update_or_create(pk=1, defaults={"currency": "EUR"})


def save(phone, page, fields):
    answer = phone.send(page, fields).json()
    assert answer["saved"], answer


def evening(game="poker"):
    """Ben tops up, and Celina leaves early."""
    phone = Phone(new_match(game, NAMES, open_table=True))
    save(phone, "seats/", {"what": "top_up", "player": 1, "chips-top_up": 1000})
    save(phone, "seats/", {"what": "leave", "player": 2, "chips-leave": 1400})
    return phone


def finished(game="poker"):
    save(phone := evening(game), "end/", {"stack-0": 1875, "stack-1": 725})
    return phone


def shown(phone):
    return text_of(phone.client.get(phone.home))


def printed(phone):
    return " ".join(
        pages(phone.client.get(reverse("printing:match_sheet", args=[phone.match.link.public])).content)
    )


@pytest.mark.parametrize("game", ["poker", "stud"])
def test_a_worth_brings_the_payments_to_the_page_and_the_sheet(game):
    phone = finished(game)
    assert "Work out who pays whom" in shown(phone)
    assert "Ben pays" not in shown(phone) + printed(phone)
    previewed = text_of(phone.draw("worth/", TEN_A_BUY_IN))
    save(phone, "worth/", TEN_A_BUY_IN)
    watched = text_of(phone.client.get(phone.match.public_url))
    for text in (previewed, shown(phone), watched, printed(phone)):
        assert all(payment in text for payment in PAYMENTS)
    assert "1000 chips are worth €10." in shown(phone)


def test_a_worth_given_during_play_waits_for_the_end():
    save(phone := evening(), "worth/", TEN_A_BUY_IN)
    assert "pays" not in shown(phone) + printed(phone)
    save(phone, "end/", {"stack-0": 1875, "stack-1": 725})
    assert PAYMENTS[0] in shown(phone)


def test_a_worth_can_be_changed_emptied_and_undone():
    save(phone := finished(), "worth/", TEN_A_BUY_IN)
    save(phone, "worth/", {"chips": "100", "amount": "2.50"})
    assert "Ben pays Celina €10" in shown(phone)
    save(phone, "worth/", {"chips": "100", "amount": ""})
    assert "Ben pays" not in shown(phone)
    assert phone.undo().json()["saved"]
    assert "Ben pays Celina €10" in shown(phone)


def test_the_payments_keep_their_currency_and_follow_the_readers_language():
    save(phone := finished(), "worth/", TEN_A_BUY_IN)
    Club.objects.update(currency="PLN")
    assert "8,75 €" in text_of(phone.client.get(phone.home, headers={"Accept-Language": "fr"}))


def test_stacks_that_do_not_add_up_say_by_how_much_and_nobody_is_told_to_pay():
    save(phone := evening(), "worth/", TEN_A_BUY_IN)
    short = {"stack-0": 1850, "stack-1": 725}
    (sure,) = ways_on(phone.send("end/", short).json()).values()
    save(phone, "end/", short | sure)
    for text in (shown(phone), printed(phone)):
        assert "25 chips are missing" in text
        assert "Ben pays" not in text


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"chips": "0", "amount": "10"}, "at least 1"),
        ({"chips": "", "amount": "10"}, "Type a number of chips"),
        ({"chips": "1000", "amount": "-5"}, "is not an amount"),
        ({"chips": "1000", "amount": "0.001"}, "too many decimals"),
    ],
)
def test_a_bad_worth_is_explained_and_not_saved(fields, told):
    phone = finished()
    assert told in text_of(phone.draw("worth/", fields))
    assert not phone.send("worth/", fields).json()["saved"]
    assert phone.look().match.table.worth is None


def test_a_game_to_the_last_chip_has_no_worth():
    phone = Phone(new_match("stud", NAMES))
    assert "What the chips are worth" not in shown(phone)
    assert not phone.send("worth/", TEN_A_BUY_IN).json()["saved"]


def test_the_record_keeps_the_worth_and_names_none_without_one():
    phone = finished()
    assert "worth" not in json.dumps(dump_record(export(phone.match)))
    save(phone, "worth/", TEN_A_BUY_IN)
    data = dump_record(export(phone.match))
    assert data["events"][-1] == {
        "after": 0,
        "type": "worth",
        "chips": 1000,
        "amount": 1000,
        "currency": "EUR",
    }
    assert PAYMENTS[0] in shown(Phone(import_record(read_record(json.dumps(data).encode()))))
    data["events"][-1]["currency"] = "QQQ"
    assert "Ben pays Anna 8.75" in shown(Phone(import_record(load_record(data))))
    data["events"][-1]["currency"] = "euros"
    with pytest.raises(BadRecord):
        load_record(data)


def test_a_table_that_records_no_hands_speaks_of_none_and_needs_the_chips_of_whoever_leaves():
    phone = evening()
    assert "Poker Blinds 5/10" in shown(phone)
    assert "Ben in for 2000" in shown(phone)
    assert "Hand 1" not in shown(phone) + printed(phone)
    assert not phone.send("seats/", {"what": "leave", "player": 0, "chips-leave": ""}).json()["saved"]


def test_a_worth_from_a_stale_page_does_not_replace_another_unasked():
    phone = finished()
    stale = phone.open("worth/")
    save(phone, "worth/", TEN_A_BUY_IN)
    answer = phone.send("worth/", stale | {"chips": "1000", "amount": "50"}).json()
    assert (answer["saved"], list(ways_on(answer))) == (False, ["Save mine all the same"])
    assert PAYMENTS[0] in shown(phone)
