import csv
from io import BytesIO, StringIO

import pytest
from django.urls import reverse
from django.utils import translation
from openpyxl import load_workbook

from scorekeeper.clubs.models import SetUp
from scorekeeper.players.anonymity import make_anonymous, reasons_naming
from scorekeeper.printing.text_fit import can_print
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.rounds import attendance
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.money import format_amount
from tests.exports import evenings as awkward
from tests.printing.reading import pages
from tests.tournaments.evenings import create, create_pairs, do, next_round, play_round, url
from tests.tournaments.freezeout import evenings as freezeout
from tests.tournaments.money.evenings import NAMES, PRIZES, charge, finished, listed, named, taken

pytestmark = pytest.mark.django_db


def paper(client, tournament, **headers):
    text = pages(client.get(reverse("printing:standings", args=[tournament.public]), headers=headers).content)
    return " ".join(" ".join(text).split())


def test_tied_places_share_their_amounts_and_all_see_the_words():
    assert listed(finished()) == [
        ("1", "Ann", "£30.50 + a ham"),
        ("2", "Bo", "£18"),
        ("3=", "Cy", "£6 + =1+1 (shared)"),
        ("3=", "Di", "£6 + =1+1 (shared)"),
    ]


def test_the_proposal_follows_the_field():
    tournament = charge(create(NAMES), proposed=True, prizes=(Prize(words="a cup"),))
    assert [text for *_, text in listed(tournament)] == ["£39 + a cup", "£21"]
    do(tournament, registration.enter, ["Gil", "Hal"])
    assert [text for *_, text in listed(tournament)] == ["£40 + a cup", "£24", "£16"]


def test_in_rounds_nothing_is_won_until_the_end_and_a_no_show_wins_nothing(client):
    tournament = charge(create(NAMES[:4], rounds=3), prizes=PRIZES)
    (table,) = next_round(tournament)
    do(tournament, attendance.withdraw, [named(tournament, "Di").pk], 1)
    awkward.key(table, 30, 20, 10)
    assert listed(tournament) == [("1", "", "£15 + a ham"), ("2", "", "£9"), ("3", "", "£6")]
    for page in ("public", "standings", "projector"):
        assert "£15" in client.get(url(page, tournament)).text
    assert "Prizes to be won 1 £15 + a ham 2 £9" in paper(client, tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    assert sorted(winner for _, winner, _ in listed(tournament)) == NAMES[:3]


def test_a_freezeouts_prizes_are_won_as_players_go_out_and_by_chips_if_it_ends_early():
    tournament = charge(freezeout.create(NAMES[:4]), prizes=PRIZES[:3])
    freezeout.knock_out(tournament)
    third = freezeout.entrant(tournament, freezeout.knock_out(tournament)).person.name
    assert listed(tournament) == [("1", "", "£20 + a ham"), ("2", "", "£12"), ("3", third, "£8")]
    leader = max(freezeout.look(tournament).seats, key=lambda seat: seat.chips).name
    do(tournament, lifecycle.set_finished, finished=True)
    assert listed(tournament)[0] == ("1", leader, "£20 + a ham")


def pairs():
    tournament = create_pairs(5, rounds=1)
    play_round(tournament)
    return tournament


@pytest.mark.parametrize(
    "make",
    [
        pairs,
        awkward.tied,
        awkward.rotation,
        awkward.swiss_with_finals,
        awkward.knockout,
        awkward.third_place,
        awkward.finished_freezeout,
    ],
)
def test_in_any_format_the_winners_get_exactly_the_pool(make):
    tournament = charge(make(), proposed=True, kept=750, coin=50)
    do(tournament, lifecycle.set_finished, finished=True)
    won = prize_list(tournament).won.values()
    assert sum(line.amount for line in won) == taken(tournament).due * 925 // 1000 > 0


def test_the_final_standings_show_the_prizes_everywhere(client, organiser):
    tournament = finished()
    results = reverse("exports:page", args=[tournament.public])
    for address in (
        url("standings", tournament),
        url("player", tournament, named(tournament, "Ann").pk),
        results,
    ):
        assert "£30.50 + a ham" in client.get(address).text
    assert "£30.50 + a ham" in organiser.get(url("desk", tournament)).text
    assert "Ann · a ham</span><b>£30.50" in client.get(url("projector", tournament)).text
    assert "30,50 £ + a ham" in paper(client, tournament, **{"Accept-Language": "pl"})


def test_paper_can_print_every_currency():
    for currency in CURRENCIES:
        with translation.override("fr"):
            assert can_print(format_amount(-123456789, currency)), currency


@pytest.mark.parametrize(
    ("currency", "heading", "first", "third"),
    [("EUR", "(€)", "30,50", "6,00"), ("TND", "(DT)", "3,050", "0,600"), ("JPY", "(¥)", "3050", "600")],
)
def test_exports_have_amounts_as_numbers_and_words_as_text(client, currency, heading, first, third):
    tournament = finished(currency)

    def export(kind):
        address = reverse("exports:standings", args=[tournament.public, kind])
        return client.get(address, headers={"Accept-Language": "fr"}).content

    rows = [row[-3:-1] for row in csv.reader(StringIO(export("csv").decode("utf-8-sig")), delimiter=";")]
    assert rows[0] == [f"Prix en argent {heading}", "Prix"]
    assert [rows[1], rows[3], rows[5]] == [[first, "a ham"], [third, "'=1+1 (à partager)"], ["", ""]]
    amount, words = list(load_workbook(BytesIO(export("xlsx"))).active.rows)[3][-3:-1]
    assert (amount.value, words.data_type) == (float(third.replace(",", ".")), "s")


def test_making_someone_anonymous_takes_their_name_out_of_prizes_and_keeps_their_money():
    tournament = charge(finished(), prizes=(Prize(amount=500, words="Ann’s cake"), Prize(words="a ham")))
    SetUp.objects.create(name="Fridays", rules={}, setup={}, money=tournament.money)
    ann = named(tournament, "Ann").person
    assert reasons_naming([ann]) == make_anonymous([ann]) == ["Ann’s cake"]
    assert listed(tournament) == [("1", f"Anon. {ann.pk}", "£5 + …"), ("2", "Bo", "a ham")]
    assert SetUp.objects.get().money == tournament.money
