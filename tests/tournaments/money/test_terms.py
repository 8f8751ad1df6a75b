import pytest
from django.urls import reverse

from scorekeeper.clubs.models import Club, SetUp
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.terms import Item, Keeping, Terms
from tests.tournaments.evenings import create, url
from tests.tournaments.freezeout import evenings as freezeout
from tests.tournaments.money.evenings import (
    NAMES,
    PRIZES,
    charge,
    listed,
    named,
    pay,
    save_terms,
    taken,
    terms_form,
)
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db

OWN = {"entry": "10", "prize_money": "own"}


@pytest.fixture(autouse=True)
def _in_no_country(settings):
    settings.TIME_ZONE = "UTC"


def test_the_first_currency_becomes_the_clubs_and_a_tournament_keeps_its_own(organiser):
    first, second, third = (create(0) for _ in range(3))
    assert terms_form(organiser, first).fields["currency"] == ["GBP"]
    save_terms(organiser, first, entry="12,5 zł", currency="PLN")
    assert (Terms.of(first).fees, Club.current().currency) == ({Item.ENTRY: 1250}, "PLN")
    save_terms(organiser, second, entry="1 200")
    assert (Terms.of(second).currency, Terms.of(second).fees) == ("PLN", {Item.ENTRY: 120000})
    assert Window(organiser, reverse("clubs:identity"), "currency").save(currency="EUR")
    assert [terms_form(organiser, each).fields["currency"] for each in (first, third)] == [["PLN"], ["EUR"]]


def test_an_open_form_keeps_its_currency_when_the_club_gets_another(organiser):
    first, second = create(0), create(0)
    opened = terms_form(organiser, first)
    save_terms(organiser, second, entry="5", currency="EUR")
    opened.send(entry="10")
    assert opened.save()
    first.refresh_from_db()
    assert Terms.of(first).currency == "GBP"


def test_only_the_fees_that_the_format_has_are_asked_for(organiser):
    def asked(tournament):
        return [item for item in Item if item in terms_form(organiser, tournament).fields]

    assert asked(create(0)) == asked(freezeout.create(0, drawn=False, re_entries=0)) == [Item.ENTRY]
    assert asked(freezeout.create(0, game="poker", drawn=False, **freezeout.REBUYS)) == list(Item)


@pytest.mark.parametrize(
    ("kept", "keeping", "pool"),
    [("12,5 %", "share", 5250), ("1.50", "each_entry", 5100), ("99", "in_all", 0)],
)
def test_what_the_club_keeps_comes_off_the_pool(organiser, kept, keeping, pool):
    tournament = create(NAMES)
    save_terms(organiser, tournament, entry="10", prize_money="proposed", kept=kept, keeping=keeping)
    assert Terms.of(tournament).pool({Item.ENTRY: 6}) == pool


def test_own_shares_start_from_the_proposal_and_mix_with_amounts_and_words(organiser):
    tournament = create(NAMES)
    preview = save_terms(organiser, tournament, **OWN, amount__3="5", words__1="a ham", words__4="a pencil")
    assert "With 6 entries" in preview.text
    expected = [("1", "", "£36 + a ham"), ("2", "", "£19"), ("3", "", "£5"), ("4", "", "a pencil")]
    assert listed(tournament) == expected
    assert "words-5" in terms_form(organiser, tournament).fields


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"entry": "1.200"}, "could be read in two ways"),
        ({"entry": "-5"}, "is not an amount"),
        ({"share__1": "60"}, "add up to 95 per cent"),
        ({"share__1": "35", "share__2": "65"}, "Place 2 has a larger share"),
        ({"share__1": "lots"}, "is not a share"),
        ({"kept": "101"}, "is not a share"),
        ({"kept": "11", "keeping": "each_entry"}, "cannot keep more"),
        ({"currency": "???"}, "valid choice"),
        ({"prize_money": "all"}, "valid choice"),
    ],
)
def test_bad_terms_are_refused_and_what_was_typed_stays(organiser, typed, refusal):
    tournament = create(NAMES)
    preview = save_terms(organiser, tournament, **OWN | typed, words__1="a ham")
    assert refusal in preview.context["refusal"]
    assert 'value="a ham"' in preview.text
    assert (tournament.money, Club.current().currency) == ({}, "")


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ({"amount__3": "70"}, "The fixed prizes come to £10 more than the pool."),
        ({"amount__3": "20"}, "Place 3 gets more money than place 2."),
        ({"amount__3": "60"}, "There is nothing to share out."),
        ({"entry": ""}, "There is nothing to share out."),
        ({"words__7": "a pencil"}, "There are more prizes than entries."),
    ],
)
def test_doubtful_terms_are_saved_with_a_warning(organiser, typed, warning):
    tournament = create(NAMES)
    assert warning in save_terms(organiser, tournament, **OWN | typed).text
    assert warning in organiser.get(url("money", tournament)).text


def test_chips_that_are_on_sale_for_nothing_are_pointed_out(organiser):
    tournament = freezeout.create(NAMES, game="poker", **freezeout.REBUYS)
    warning = "Free of charge, since no fee is set: Re-entry, Add-on."
    assert warning in save_terms(organiser, tournament, entry="10", rebuy="5").text
    assert warning in organiser.get(url("money", tournament)).text
    assert "Free of charge" not in save_terms(organiser, tournament, re_entry="10", add_on="5").text


@pytest.mark.parametrize("language", ["en", "fr", "pl"])
@pytest.mark.parametrize("currency", ["EUR", "TND", "JPY"])
def test_an_untouched_form_changes_nothing(organiser, settings, language, currency):
    organiser.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    prizes = (Prize(6650, 1250, "a ham"), Prize(), Prize(3350))
    terms = {"fees": {Item.ENTRY: 123456}, "kept": 1500, "keeping": Keeping.EACH_ENTRY, "prizes": prizes}
    before = charge(tournament := create(NAMES), currency, **terms).money
    assert save_terms(organiser, tournament).context["seen"]
    assert tournament.money == before


def test_an_open_form_keeps_what_another_organiser_has_changed(organiser):
    tournament = charge(create(NAMES), fees={Item.ENTRY: 500})
    window = terms_form(organiser, tournament)
    save_terms(organiser, tournament, entry="7")
    window.send({"words-1": "a ham"}, _redraw="1")
    assert window.save()
    tournament.refresh_from_db()
    assert (Terms.of(tournament).fees, listed(tournament)) == ({Item.ENTRY: 700}, [("1", "", "a ham")])


def test_emptying_the_form_turns_it_all_off(organiser):
    tournament = charge(create(NAMES), proposed=True)
    save_terms(organiser, tournament, entry="", prize_money="none")
    assert tournament.money == {}


def test_next_weeks_evening_and_a_saved_set_up_keep_the_terms_but_no_payments(organiser):
    tournament = charge(create(NAMES), prizes=PRIZES)
    pay(tournament, named(tournament, "Ann").pk, 1000)
    organiser.post(reverse("tournaments:set_ups"), {"tournament": tournament.pk, "name": "Fridays"})
    for query in (f"like={tournament.pk}", f"setup={SetUp.objects.get().pk}"):
        assert Window(organiser, f"{reverse('tournaments:new')}?{query}", "date").save()
        copy = Tournament.objects.latest("pk")
        assert (copy.pk > tournament.pk, copy.money, taken(copy).paid) == (True, tournament.money, 0)
    assert Window(organiser, url("set_up", tournament), "date").save(name="Renamed")
    assert taken(tournament).terms.prizes == PRIZES
