from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse

from games.messages import Refused
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import Undo, last_change
from scorekeeper.matches.models import Change
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.freezeout import buy_ins, level_clock
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.timer import Timer
from tests.matches.phones import Phone, points, text_of
from tests.tournaments.evenings import PHONE, confirm, do, url
from tests.tournaments.freezeout.evenings import (
    LEVELS,
    Button,
    at_minute,
    begin_hand,
    create,
    desk_url,
    look,
    make_moves,
    play_hand,
    press,
    save_as_played_before,
    table,
    table_url,
    throw_in,
)
from tests.tournaments.windows import Window


@pytest.fixture
def tournament(db):
    return create(4)


def reading(tournament):
    now = level_clock.now(Tournament.objects.get(pk=tournament.pk))
    return now.stage.index, round(now.left / 60)


def small_bet(tournament):
    return table(tournament, 1).match.table.rules.small_bet


def board(client, tournament):
    return text_of(client.get(table(tournament, 1).match.get_absolute_url()))


def test_the_clock_runs_on_while_the_server_is_down(tournament):
    do(tournament, lifecycle.run_clock, running=True)
    Tournament.objects.update(clock_since=tournament.clock_since - timedelta(minutes=22))
    assert reading(tournament) == (2, 3)


def test_time_is_added_to_this_level_and_never_leads_into_another(tournament):
    at_minute(tournament, 11)
    do(tournament, lifecycle.add_time, 5)
    assert reading(tournament) == (1, 14)
    do(tournament, lifecycle.add_time, -30)
    assert reading(tournament) == (2, 5)


def test_two_organisers_who_skip_together_skip_one_level(organiser, tournament):
    for button in [Button(organiser, url("desk", tournament), "/clock/add/") for _ in range(2)]:
        organiser.post(desk_url("go_to", tournament), button.fields | {"stage": 1})
    assert (reading(tournament), small_bet(tournament)) == ((1, 10), 30)
    with pytest.raises(Refused):
        do(tournament, level_clock.go_to, 3)
    do(tournament, level_clock.go_to, 0)
    assert reading(tournament) == (0, 10)


def test_editing_the_levels_keeps_the_place(tournament):
    at_minute(tournament, 13)
    longer = replace(
        FreezeoutConfig.of(tournament), levels=tuple(replace(level, minutes=20) for level in LEVELS)
    )
    do(tournament, lifecycle.set_up, setup=longer.plain())
    assert reading(tournament) == (1, 17)
    with pytest.raises(Refused):
        do(tournament, lifecycle.set_up, setup=replace(longer, stack=2000).plain())


def test_a_new_level_applies_from_the_next_hand(client, tournament):
    play_hand(tournament, 1, {})
    at_minute(tournament, 10)
    assert "The new stakes begin with the next hand. This one has ante 2" in board(client, tournament)
    assert small_bet(tournament) == 20
    play_hand(tournament, 1, {})
    assert small_bet(tournament) == 30


def test_a_table_that_has_not_dealt_can_take_the_new_stakes_at_once(client, tournament):
    play_hand(tournament, 1, {})
    at_minute(tournament, 10)
    press(client, table(tournament, 1).match.get_absolute_url(), "/deal-now/")
    assert small_bet(tournament) == 30


def test_an_old_page_does_not_say_that_no_cards_are_out_for_a_later_hand(client, tournament):
    play_hand(tournament, 1, {})
    at_minute(tournament, 10)
    button = Button(client, table(tournament, 1).match.get_absolute_url(), "/deal-now/")
    play_hand(tournament, 1, {})
    at_minute(tournament, 36)
    assert "has changed since you looked" in button.press().text
    assert small_bet(tournament) == 30


def test_the_timer_raises_the_stakes_and_looking_at_a_page_never_does(client, tournament):
    do(tournament, lifecycle.run_clock, running=True)
    (timer := Timer()).step()
    Tournament.objects.update(clock_banked=601)
    match, written = table(tournament, 1).match, Change.objects.count()
    for address in (match.get_absolute_url(), match.public_url, table_url("count", table(tournament, 1))):
        assert client.get(address).status_code == 200
    assert (Change.objects.count(), small_bet(tournament)) == (written, 20)
    timer.step()
    assert small_bet(tournament) == 30


def test_editing_the_level_in_play_changes_the_stakes(tournament):
    levels = (replace(LEVELS[0], stakes=LEVELS[0].stakes | {"small_bet": 25, "big_bet": 50}), *LEVELS[1:])
    do(tournament, lifecycle.set_up, setup=replace(FreezeoutConfig.of(tournament), levels=levels).plain())
    assert small_bet(tournament) == 25


def test_a_table_that_opens_late_has_the_stakes_of_the_level(db):
    tournament = create(8)
    at_minute(tournament, 11)
    do(tournament, registration.enter, ["Late"])
    make_moves(tournament)
    assert table(tournament, 2).match.table.rules.small_bet == 30


def test_overdue_stakes_come_when_the_hand_that_held_them_up_is_undone(tournament):
    begin_hand(tournament, 1)
    at_minute(tournament, 11)
    assert small_bet(tournament) == 20
    match = table(tournament, 1).match
    write.record(match, Undo(last_change(match).pk), PHONE)
    assert small_bet(tournament) == 30


def test_the_first_hand_after_a_break_has_the_new_stakes(client, tournament):
    at_minute(tournament, 19)
    play_hand(tournament, 1, {})
    at_minute(tournament, 21)
    assert "Change up every chip smaller than 5" in board(client, tournament)
    assert small_bet(tournament) == 30, "a hand may have run into the break"
    at_minute(tournament, 25)
    assert small_bet(tournament) == 50


def test_a_hand_in_progress_keeps_its_stakes_until_it_is_thrown_in(client, tournament):
    begin_hand(tournament, 1)
    at_minute(tournament, 26)
    page = press(client, table(tournament, 1).match.get_absolute_url(), "/deal-now/")
    assert "in the middle of a hand" in page.text
    assert small_bet(tournament) == 20
    throw_in(tournament, 1)
    assert small_bet(tournament) == 50


def test_the_projector_is_drawn_again_when_time_alone_changes_the_level(client, tournament):
    address, poll = url("projector", tournament), {"HX-Request": "true"}
    do(tournament, lifecycle.run_clock, running=True)
    (timer := Timer()).step()
    for banked, words in ((601, "Level 2"), (10**5, "The last level goes on")):
        seen = {"version": client.get(address).context["version"]}
        timer.step()
        assert client.get(address, seen, headers=poll).status_code == 204
        Tournament.objects.update(clock_banked=banked)
        timer.step()
        assert words in client.get(address, seen, headers=poll).text


def test_hands_that_waited_while_the_computer_slept_keep_the_stakes_they_were_played_at(tournament):
    play_hand(tournament, 1, {})
    phone = Phone(table(tournament, 1).match)
    at_minute(tournament, 60)
    for hand, minutes in enumerate((50, 30, 10)):
        fields = points(-12, 12, 0, 0) | {"_after": hand or "", "_waited": minutes * 60_000}
        assert phone.enter("points", fields, key=str(hand + 1)).json()["saved"]
    assert (table(tournament, 1).stacks[:2], small_bet(tournament)) == ([964, 1036], 20)
    play_hand(tournament, 1, {})
    assert small_bet(tournament) == 100


def test_one_form_puts_the_level_the_stakes_and_late_entry_right(organiser, db):
    tournament = create(12)
    for number in (1, 2):
        play_hand(tournament, number, {})
    at_minute(tournament, 60)
    for number in (1, 2):
        play_hand(tournament, number, {0: -12, 1: 12})
    begin_hand(tournament, 2)
    assert (small_bet(tournament), buy_ins.may_enter(tournament)) == (100, False)
    address = desk_url("set_clock", tournament)
    assert address in organiser.get(url("desk", tournament)).text
    assert confirm(organiser, address, stage=1, minutes=7).context["notes"] == [
        "Level 2, with 7 min left. Every hand that was entered stays.",
        "Late entry opens again.",
        "Table 2 is in the middle of a hand, and gets these stakes with its next.",
    ]
    assert (reading(tournament), small_bet(tournament)) == ((1, 7), 30)
    assert table(tournament, 1).stacks[:2] == [988, 1012]
    (late,) = do(tournament, registration.enter, ["Latecomer"])
    assert late.pk in look(tournament).seated
    log = organiser.get(reverse("clubs:actions"), {"scope": tournament.scope})
    assert "Set the clock: Level 2, with 7 minutes left." in log.text


@pytest.mark.parametrize(("stage", "minutes"), [(1, 0), (1, 11), (5, None)])
def test_the_clock_cannot_be_set_outside_the_levels(tournament, stage, minutes):
    with pytest.raises(Refused):
        do(tournament, level_clock.set_clock, stage, minutes)


def test_other_tables_hands_do_not_hold_up_setting_the_clock(organiser, tournament):
    window = Window(organiser, desk_url("set_clock", tournament), "stage")
    window.send(stage=1)
    play_hand(tournament, 1, {0: -12, 1: 12})
    assert window.save()
    assert small_bet(tournament) == 30


def test_a_first_hand_that_waited_through_a_rise_in_the_smallest_chip_can_be_kept(tournament):
    phone = Phone(table(tournament, 1).match)
    at_minute(tournament, 60)
    fields = points(-12, 12, 0, 0) | {"_waited": 3_000_000}
    assert save_as_played_before(phone, fields, phone.enter("points", fields))
    assert table(tournament, 1).stacks[:2] == [988, 1012]
