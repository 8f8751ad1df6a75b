import pytest
from django.urls import reverse

from games.messages import Refused
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.freezeout import buy_ins, rebuys
from scorekeeper.tournaments.money.terms import Item
from scorekeeper.tournaments.rounds import attendance
from tests.clubs.editing import merge
from tests.tournaments.evenings import create, create_pairs, do, next_round, play_round, press, url
from tests.tournaments.freezeout import evenings as freezeout
from tests.tournaments.money.evenings import NAMES, charge, named, pay, taken, tick

pytestmark = pytest.mark.django_db


def sums(tournament):
    now = taken(tournament)
    assert now.due - now.owed + now.overpaid == now.paid
    return now.due, now.paid, now.owed, now.overpaid


def test_nothing_about_money_shows_until_a_fee_or_a_prize_is_set(organiser):
    tournament = create(NAMES)
    play_round(tournament)
    ann = named(tournament, "Ann").pk
    for page in [
        ("players",),
        ("entrant", ann),
        ("public",),
        ("standings",),
        ("projector",),
        ("player", ann),
    ]:
        text = organiser.get(url(page[0], tournament, *page[1:])).text.lower()
        assert not [word for word in ("paid", "prize", "owed", "£", "€") if word in text], page
    assert "currency" not in organiser.get(reverse("clubs:identity")).text
    assert "prize" not in organiser.get(reverse("tournaments:new"), {"like": tournament.pk}).text
    assert organiser.get(url("money", tournament)).url == url("fees", tournament)


def test_one_tick_takes_the_fee_and_checks_in_and_a_double_click_does_it_once(organiser):
    tournament = charge(create(NAMES))
    click = tick(organiser, tournament, named(tournament, "Ann").pk)
    answer, again = click(), click()
    assert (named(tournament, "Ann").payments, named(tournament, "Ann").checked_in) == ([1000], True)
    assert "Checked in: 1 of 6" in answer.text
    assert "Taken: £10 · Still owed: £50" in again.text
    log = organiser.get(reverse("clubs:actions"), headers={"Accept-Language": "fr"}).text
    assert log.count("10\N{NO-BREAK SPACE}£ pour Ann") == 1


def test_someone_who_paid_and_then_rebuys_owes_the_rebuy_and_unticking_takes_back_only_that(organiser):
    tournament = charge(freezeout.create(NAMES, game="poker", **freezeout.REBUYS))
    ann = named(tournament, "Ann").pk
    tick(organiser, tournament, ann)()
    do(tournament, rebuys.rebuy, ann)
    do(tournament, rebuys.add_on, [ann])
    assert (taken(tournament).accounts[ann].owes, sums(tournament)) == (800, (6800, 1000, 5800, 0))
    tick(organiser, tournament, ann)()
    assert named(tournament, "Ann").payments == [1000, 800]
    tick(organiser, tournament, ann)()
    assert named(tournament, "Ann").payments == [1000]


def test_a_tick_takes_only_the_amount_that_it_showed(organiser):
    tournament = charge(create(NAMES))
    click = tick(organiser, tournament, named(tournament, "Ann").pk)
    charge(tournament, fees={Item.ENTRY: 1500})
    assert click()["HX-Refresh"] == "true"
    assert "what they owe or have paid" in organiser.get(url("players", tournament)).text
    assert sums(tournament) == (9000, 0, 9000, 0)


def test_two_organisers_who_tick_one_player_do_not_undo_each_other(organiser):
    tournament = charge(create(NAMES))
    for click in [tick(organiser, tournament, named(tournament, "Ann").pk) for _ in range(2)]:
        click()
    assert named(tournament, "Ann").payments == [1000]


def test_a_changed_fee_leaves_the_payments_as_they_were(organiser):
    tournament = charge(create(NAMES[:2]))
    pay(tournament, ann := named(tournament, "Ann").pk, 1000)
    assert sums(charge(tournament, fees={Item.ENTRY: 1250})) == (2500, 1000, 1500, 0)
    assert sums(charge(tournament, fees={Item.ENTRY: 800})) == (1600, 1000, 800, 200)
    assert sums(charge(tournament, fees={})) == (0, 1000, 0, 1000)
    press(organiser, url("money", tournament), url("pay", tournament, ann))
    assert taken(tournament) is None


def test_a_no_show_is_not_charged_but_someone_who_played_and_left_is(organiser):
    tournament = charge(create(NAMES, table_size=3, rounds=3))
    ann, bo, cy = (named(tournament, name).pk for name in NAMES[:3])
    pay(tournament, ann, 1000)
    next_round(tournament)
    do(tournament, attendance.withdraw, [ann, bo], 1)
    do(tournament, attendance.withdraw, [cy], 2)
    assert sums(tournament) == (4000, 1000, 4000, 1000)
    assert [account.player.name for account in taken(tournament).owing] == NAMES[2:]
    assert "£10 has been paid beyond what is due." in organiser.get(url("finish", tournament)).text
    do(tournament, attendance.bring_back, ann, 1)
    assert sums(tournament) == (5000, 1000, 4000, 0)


def test_a_latecomer_who_never_got_a_seat_is_not_charged_in_the_end():
    tournament = charge(create(NAMES, table_size=3, rounds=1))
    play_round(tournament)
    do(tournament, registration.enter, ["Late"])
    assert taken(tournament).due == 7000
    do(tournament, lifecycle.set_finished, finished=True)
    assert taken(tournament).due == 6000


def test_someone_who_has_paid_is_struck_off_only_once_it_is_given_back(organiser):
    tournament = charge(create(NAMES))
    pay(tournament, ann := named(tournament, "Ann").pk, 1000)
    page = url("entrant", tournament, ann)
    assert "They have paid £10." in press(organiser, page, url("strike_off", tournament, ann)).text
    press(organiser, page, url("pay", tournament, ann), paid="0")
    press(organiser, page, url("strike_off", tournament, ann))
    assert sums(tournament) == (5000, 0, 5000, 0)
    assert "Took £10 off what was paid by Ann." in organiser.get(reverse("clubs:actions")).text


def test_deleting_a_tournament_asks_about_its_payments(organiser):
    tournament = charge(create(NAMES))
    assert "who has paid" not in organiser.get(url("set_up", tournament)).text
    pay(tournament, named(tournament, "Ann").pk, 1000)
    assert "who has paid too (£10 in all)" in organiser.get(url("set_up", tournament)).text


def test_a_freezeout_charges_for_the_chips_that_it_has_given_out(organiser):
    tournament = charge(freezeout.create(NAMES, drawn=False))
    everyone = [named(tournament, name).pk for name in NAMES]
    assert sums(tournament) == (6000, 0, 6000, 0)
    for entrant in everyone[:5]:
        tick(organiser, tournament, entrant)()
    do(tournament, buy_ins.draw)
    assert sums(tournament) == (5000, 5000, 0, 0)
    tick(organiser, tournament, everyone[5])()
    assert sums(tournament) == (5000, 6000, 0, 1000)
    do(tournament, buy_ins.buy_in, [named(tournament, "Flo")])
    out = freezeout.entrant(tournament, freezeout.knock_out(tournament))
    do(tournament, buy_ins.buy_in, [out])
    assert sums(tournament) == (6800, 6000, 800, 0)
    tick(organiser, tournament, out.pk)()
    do(tournament, buy_ins.cancel, out)
    assert sums(tournament) == (6000, 6800, 0, 800)


def test_a_pair_pays_once_and_half_can_be_written_down_even_after_the_end(organiser):
    tournament = charge(create_pairs(4, rounds=1))
    play_round(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    pair = named(tournament, "North 1").pk
    page, button = url("entrant", tournament, pair), url("pay", tournament, pair)
    assert "is not an amount" in press(organiser, page, button, paid="half").text
    press(organiser, page, button, paid="£5")
    assert sums(tournament) == (4000, 500, 3500, 0)
    assert "Entry, for the pair" in organiser.get(url("fees", tournament)).text


@pytest.mark.parametrize("keep_first", [True, False])
def test_merging_two_entries_of_one_person_keeps_both_payments(keep_first):
    tournament = charge(create(["Ann Lee", "Anne Lee", "Bo"]))
    twins = [named(tournament, name) for name in ("Ann Lee", "Anne Lee")]
    pay(tournament, twins[0].pk, 1000), pay(tournament, twins[1].pk, 400)
    kept, duplicate = twins if keep_first else twins[::-1]
    merge(kept.person, [duplicate.person])
    assert sums(tournament) == (2000, 1400, 1000, 400)


def test_payments_are_never_read_as_another_size_of_unit():
    tournament = charge(create(NAMES))
    pay(tournament, named(tournament, "Ann").pk, 1000)
    assert taken(charge(tournament, "EUR")).paid == 1000
    with pytest.raises(Refused, match="other_units"):
        charge(tournament, "JPY")
