"""Time running out, or a computer's clock that jumps, loses no deal."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from scorekeeper.matches.log.corrections import last_change
from scorekeeper.tournaments import clock, lifecycle
from scorekeeper.tournaments.rounds import results
from tests.matches.phones import Phone
from tests.tournaments.evenings import confirm, create, deal, do, fresh, minutes_left, next_round, press, url

pytestmark = pytest.mark.django_db


@pytest.fixture
def computer(monkeypatch):
    """Its two clocks, in minutes. Only the time of day can be set, and only it goes on during a sleep."""
    start, clocks = timezone.now(), SimpleNamespace(day=0, steady=0)
    monkeypatch.setattr(clock, "timezone", SimpleNamespace(now=lambda: start + timedelta(minutes=clocks.day)))
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: 60 * clocks.steady))
    return clocks


def wait(computer, minutes):
    computer.day += minutes
    computer.steady += minutes


def started(players=4, format="rotation"):
    tournament = create(players, format, minutes=40, rules={"max_deals": 9})
    seated = next_round(tournament)
    do(tournament, lifecycle.run_clock, running=True)
    return tournament, *seated


def state(table):
    match = fresh(table).match
    return match.over, [player.total for player in match.table.players]


@pytest.mark.parametrize("back", [5, 60])
def test_setting_the_computers_clock_back_neither_freezes_nor_rewinds_the_round(computer, back):
    tournament, _ = started()
    wait(computer, 10)
    computer.day -= back
    assert minutes_left(tournament) == 30
    wait(computer, 5)
    assert minutes_left(tournament) == 25
    computer.day += back
    assert minutes_left(tournament) == 25


def test_a_clock_that_is_set_forward_and_put_right_again_costs_no_time(computer):
    tournament, _ = started()
    computer.day += 60
    assert minutes_left(tournament) == -20
    computer.day -= 60
    assert minutes_left(tournament) == 40


def test_the_clock_runs_on_after_a_restart_at_an_earlier_time_of_day(computer):
    tournament, _ = started()
    computer.day -= 60
    clock._stopwatch.cache_clear()
    assert minutes_left(tournament) == 40
    wait(computer, 5)
    assert minutes_left(tournament) == 35


def test_adding_time_after_a_sleep_lets_the_tables_play_on_and_can_be_undone(organiser, computer):
    tournament, one, two = started(8)
    computer.day += 60
    for table in (one, two):
        assert deal(table, 1, 2, 3, 4).over
    desk = organiser.get(url("desk", tournament)).text
    assert all(words in desk for words in ("Ended by the clock", "+5 min"))

    press(organiser, url("desk", tournament), url("clock_add", tournament), minutes=5)
    assert state(one) == state(two) == (False, [1, 2, 3, 4])
    assert not deal(one, 1, 1, 1, 1).over
    assert "1 table that the clock had ended is playing on" in organiser.get(url("desk", tournament)).text

    press(organiser, url("desk", tournament), url("stop_again", tournament, 1))
    assert (state(one), state(two)) == ((False, [2, 3, 4, 5]), (True, [1, 2, 3, 4]))
    assert fresh(two).scores == [1, 2, 3, 4]


@pytest.mark.parametrize("minutes", [90, None])
def test_a_longer_round_in_the_set_up_does_the_same(organiser, computer, minutes):
    tournament, table, _ = started(8)
    computer.day += 60
    deal(table, 1, 2, 3, 4)
    do(tournament, lifecycle.set_up, setup=tournament.setup | {"minutes": minutes})
    assert state(table) == (False, [1, 2, 3, 4])
    assert "End again" in organiser.get(url("desk", tournament)).text


@pytest.mark.parametrize("minutes", [90, None])
def test_but_not_once_the_round_is_complete(computer, minutes):
    tournament, table = started()
    computer.day += 60
    deal(table, 1, 2, 3, 4)
    do(tournament, lifecycle.set_up, setup=tournament.setup | {"minutes": minutes})
    assert state(table) == (True, [1, 2, 3, 4])


def test_a_table_that_the_clock_ended_says_so_and_lets_an_organiser_play_on(organiser, client, computer):
    tournament, table = started()
    computer.day += 60
    page, play_on = deal(table, 1, 2, 3, 4).get_absolute_url(), url("play_on", tournament, table.pk)
    assert "Ended by the clock. Ask at the desk" in client.get(page).text
    assert [play_on in each.get(page).text for each in (client, organiser)] == [False, True]
    confirm(organiser, play_on)
    assert state(table) == (False, [1, 2, 3, 4])
    assert "Ended by the clock" not in client.get(page).text


def test_added_time_leaves_alone_what_the_organiser_ended_or_locked(computer):
    tournament, ended, locked = started(8)
    deal(ended, 1, 2, 3, 4)
    do(tournament, results.end, fresh(ended))
    computer.day += 60
    deal(locked, 1, 2, 3, 4)
    do(tournament, results.set_locked, fresh(locked), locked=True)
    do(tournament, lifecycle.add_time, 5)
    assert fresh(ended).done
    assert fresh(locked).done


def test_the_desks_undo_takes_back_the_end_and_not_the_deal(organiser, computer):
    tournament, table = started()
    computer.day += 60
    deal(table, 1, 2, 3, 4)
    for over in (False, True):
        preview = confirm(organiser, url("undo", tournament, table.pk, last_change(table.match).pk))
        assert ("Every deal stays" in preview.text) != over
        assert state(table) == (over, [1, 2, 3, 4])


def test_added_time_also_lifts_the_one_more_deal_that_a_tie_was_given(computer):
    tournament, table, _ = started(8, "knockout")
    computer.day += 60
    deal(table, 50, 20, 20, 0)
    assert deal(table, 0, 1, 2, 0).over
    do(tournament, lifecycle.add_time, 5)
    assert not deal(table, 0, 1, 2, 0).over
    assert fresh(table).match.table.rules == table.match.table.rules


@pytest.mark.parametrize(("saved_at", "redone_at"), [(45, 46), (35, 45), (45, 35)])
def test_a_redone_deal_ends_the_match_if_time_is_up_by_then(computer, saved_at, redone_at):
    _, table = started()
    phone = Phone(table.match)
    wait(computer, saved_at)
    phone.play(1, 2, 3, 4)
    phone.undo()
    wait(computer, redone_at - saved_at)
    assert phone.redo().json()["saved"]
    assert state(table) == (redone_at > 40, [1, 2, 3, 4])
    assert fresh(table).done == (redone_at > 40)
