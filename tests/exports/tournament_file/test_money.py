import pytest

from scorekeeper.clubs.models import Club, Person
from scorekeeper.tournaments.freezeout import rebuys
from scorekeeper.tournaments.models import Tournament
from tests.exports.tournament_file.files import imported, saved, upload
from tests.tournaments.evenings import create, do
from tests.tournaments.freezeout import evenings as freezeout
from tests.tournaments.money.evenings import NAMES, charge, finished, listed, named, pay, taken

pytestmark = pytest.mark.django_db


def with_a_rebuy():
    tournament = charge(
        freezeout.create(NAMES, game="poker", **freezeout.REBUYS), "PLN", proposed=True, kept=500
    )
    do(tournament, rebuys.rebuy, named(tournament, "Ann").pk)
    return tournament


def accounts(tournament):
    return [(each.player.name, each.due, each.payments) for each in taken(tournament).accounts.values()]


@pytest.mark.parametrize("make", [finished, with_a_rebuy])
def test_fees_payments_and_prizes_survive_the_file(organiser, make):
    tournament = make()
    for total in (400, 1000):
        pay(tournament, named(tournament, "Ann").pk, total)
    Club.objects.update(currency="EUR")
    Person.objects.update(regular=False)
    copy = imported(organiser, file := saved(organiser, tournament))
    assert accounts(copy) == accounts(tournament)
    assert accounts(copy)[0][2] == (400, 600)
    assert (copy.money, listed(copy)) == (tournament.money, listed(tournament))
    assert saved(organiser, copy) == file


def test_they_add_keys_but_need_no_later_version(organiser):
    without = saved(organiser, tournament := create(NAMES))
    file = saved(organiser, charge(tournament))
    assert file.pop("money")["fees"]["entry"] == 1000
    assert file == without
    assert "payments" not in file["players"][0]


@pytest.mark.parametrize(
    ("money", "refusal"),
    [
        (None, "“payments” cannot be"),
        ([], "“money” cannot be"),
        ({}, "“currency” is missing"),
        ({"currency": "ZZZ"}, "“currency” cannot be"),
        *(
            ({"currency": "EUR", **keys}, f"The fees and prizes: {refusal}")
            for keys, refusal in [
                ({"fees": {"entry": 12.5}}, "“fees” cannot be"),
                ({"fees": {"entry": -1}}, "“fees” cannot be"),
                ({"fees": {"parking": 1}}, "“fees” cannot be"),
                ({"added": 10**30}, "“added” cannot be"),
                ({"coin": 0}, "“coin” cannot be"),
                ({"keeping": "most"}, "“keeping” cannot be"),
                ({"kept": 10_001}, "The club cannot keep more"),
                ({"prizes": [{"share": 5000}]}, "The shares add up to 50 per cent"),
                ({"prizes": [{"share": 1}, {"share": 9999}]}, "Place 2 has a larger share"),
                ({"prizes": [{"amount": 5}], "proposed": True}, "“amount” cannot be"),
                ({"prizes": [{"words": 5}]}, "“words” cannot be"),
                ({"prizes": [{"words": "ham" * 50}]}, "“hamhamhamhamhamhamha…” is too long"),
                ({"prizes": [{}] * 201}, "“prizes” cannot be"),
            ]
        ),
    ],
)
def test_bad_fees_and_prizes_are_refused(organiser, money, refusal):
    file = saved(organiser, create(NAMES)) | {"money": money}
    file["players"][0]["payments"] = [500]
    assert refusal in upload(organiser, file).context["refusal"]
    assert Tournament.with_hidden.count() == 1


@pytest.mark.parametrize("payments", [[0], [-5], [1.5], ["5"], 5, [10**30], [1] * 101])
def test_bad_payments_are_refused(organiser, payments):
    file = saved(organiser, charge(create(NAMES)))
    file["players"][0]["payments"] = payments
    assert "“payments” cannot be" in upload(organiser, file).context["refusal"]
