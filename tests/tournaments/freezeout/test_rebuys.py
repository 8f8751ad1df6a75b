from dataclasses import fields, replace

import pytest

from games.messages import Refused
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Action
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.freezeout import buy_ins, eliminations, rebuys
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.standings import standings
from tests.tournaments.evenings import PHONE, do
from tests.tournaments.freezeout.evenings import (
    POKER,
    REBUYS,
    Button,
    at_minute,
    begin_hand,
    correct,
    count,
    create,
    entrant,
    knock_out,
    look,
    play_hand,
    stacks,
    table,
    tap_out,
)


@pytest.fixture(params=["stud", "poker"])
def night(db, request):
    return create(6, game=request.param, **REBUYS)


def players(tournament):
    return table(tournament, 1).players


def last_logged():
    return actions.describe([Action.objects.latest("pk")])[0][1]


def test_there_are_none_unless_they_are_set_up(db):
    tournament = create(4)
    first = players(tournament)[0]
    assert not look(tournament).may_rebuy(first)
    assert not look(tournament).may_add_on(first)
    for attempt in ((rebuys.rebuy, first), (rebuys.add_on, [first])):
        with pytest.raises(Refused):
            do(tournament, *attempt)
    assert standings(tournament).columns == ("Chips", "Knock-outs", "Entries")


def test_a_rebuy_adds_to_the_stack_the_chips_in_play_and_the_standings(night):
    first = players(night)[0]
    do(night, rebuys.rebuy, first)
    now = look(night)
    assert (stacks(night)[first], now.in_play, now.average) == (1800, 6800, 1133)
    assert last_logged() == f"Gave {now.name(first)} a rebuy."
    shown = standings(night)
    assert shown.columns[3:] == ("Rebuys", "Add-on")
    assert next(row.figures[1:] for row in shown.rows if row.entrant == first) == (0, 1, 1, 0)


def test_someone_who_was_marked_out_rebuys_into_their_seat_and_it_can_be_taken_back(night):
    first, second, *_ = players(night)
    knock_out(night)
    knock_out(night)
    before = look(night).places, stacks(night)
    do(night, rebuys.rebuy, first, table(night, 1).pk)
    now = look(night)
    assert (now.seated[first].number, stacks(night)[first], now.places[second]) == (1, 800, 6)
    do(night, rebuys.take_back_rebuy, first)
    assert (look(night).places, stacks(night)) == before
    do(night, rebuys.rebuy, first)
    assert stacks(night)[first] == 800


def test_a_rebuy_withdraws_the_move_that_going_out_had_called_for(db):
    tournament = create(11, game="poker", **REBUYS)
    out = knock_out(tournament)
    assert look(tournament).moves
    do(tournament, rebuys.rebuy, out)
    assert not look(tournament).moves


def test_rebuys_end_at_the_limit_and_with_going_home(night):
    first, second, *_ = players(night)
    do(night, rebuys.rebuy, first)
    do(night, rebuys.rebuy, first)
    do(night, eliminations.retire, entrant(night, second))
    for player in (first, second):
        with pytest.raises(Refused, match="no_rebuy"):
            do(night, rebuys.rebuy, player)


def test_both_are_on_sale_through_the_break_after_their_level(night):
    first, second, *_ = players(night)
    at_minute(night, 24)
    do(night, rebuys.rebuy, first)
    do(night, rebuys.add_on, [first])
    at_minute(night, 25)
    assert not look(night).may_rebuy(second)
    assert not look(night).may_add_on(second)
    for attempt in ((rebuys.rebuy, second), (rebuys.add_on, [second])):
        with pytest.raises(Refused, match="rebuys_closed"):
            do(night, *attempt)
    do(night, rebuys.take_back_add_on, first)
    assert stacks(night)[first] == 1800


def test_the_add_on_goes_to_several_at_once_and_to_each_only_once(db):
    tournament = create(12, game="poker", **REBUYS)
    everyone = list(stacks(tournament))
    do(tournament, rebuys.add_on, everyone[:3] + everyone[:1])
    assert do(tournament, rebuys.add_on, everyone[:-1]) == everyone[3:-1]
    assert list(stacks(tournament).values()) == [2500] * 11 + [1000]
    with pytest.raises(Refused, match="no_add_on"):
        do(tournament, rebuys.add_on, everyone[:1])


def test_a_table_sells_only_to_its_own_players(db):
    tournament = create(12, game="poker", **REBUYS)
    elsewhere, at = players(tournament)[0], table(tournament, 2).pk
    with pytest.raises(Refused):
        do(tournament, rebuys.rebuy, elsewhere, at)


def test_no_chips_are_bought_in_the_middle_of_a_hand(db):
    tournament = create(4, **REBUYS)
    begin_hand(tournament, 1)
    with pytest.raises(Refused, match="in_a_hand"):
        do(tournament, rebuys.rebuy, players(tournament)[0])


def test_correcting_the_hand_before_a_rebuy_gives_the_player_both(db):
    tournament = create(4, **REBUYS)
    first = players(tournament)[0]
    hand = play_hand(tournament, 1, {0: -1000, 1: 1000})
    do(tournament, rebuys.rebuy, first)
    correct(tournament, 1, hand, {0: -900, 1: 900})
    assert stacks(tournament)[first] == 900
    do(tournament, rebuys.take_back_rebuy, first)
    assert stacks(tournament)[first] == 100


def test_chips_that_were_never_bought_are_taken_from_whoever_has_them_now(night):
    first, second, *_ = players(night)
    do(night, rebuys.rebuy, first)
    tap_out(night, first, second)
    do(night, rebuys.take_back_rebuy, first)
    assert (stacks(night)[second], look(night).rebuys) == (2000, 0)
    with pytest.raises(Refused):
        do(night, rebuys.take_back_rebuy, first)


def test_no_stack_changes_if_a_count_has_found_them_missing(night):
    first, second, *_ = players(night)
    do(night, rebuys.add_on, [first])
    count(night, 1, {first: 400, second: 1600})
    assert look(night).difference == -1500
    do(night, rebuys.take_back_add_on, first)
    assert (stacks(night)[first], stacks(night)[second]) == (400, 1600)


def test_but_a_miscount_elsewhere_does_not_spare_the_stack(night):
    first, second, *_ = players(night)
    count(night, 1, {first: 1000, second: 100})
    do(night, rebuys.rebuy, first)
    do(night, rebuys.take_back_rebuy, first)
    assert (look(night).seated[first].chips, look(night).difference) == (1000, -900)


def test_chips_that_have_been_lost_cannot_be_taken_back(night):
    first, second, *_ = players(night)
    do(night, rebuys.rebuy, first)
    count(night, 1, {first: 800, second: 2000})
    with pytest.raises(Refused, match="played_with"):
        do(night, rebuys.take_back_rebuy, first)


def test_an_entry_with_a_rebuy_stands_until_that_is_taken_back(night):
    first, second, *_ = players(night)
    do(night, rebuys.rebuy, first)
    count(night, 1, {first: 1000, second: 1800})
    with pytest.raises(Refused, match="has_played"):
        do(night, buy_ins.cancel, entrant(night, first))


def test_the_chips_for_each_are_fixed_once_one_is_sold(night):
    def change(**choices):
        do(night, lifecycle.set_up, setup=replace(look(night).setup, **choices).plain())

    do(night, rebuys.rebuy, players(night)[0])
    change(add_on_chips=2000, rebuy_limit=None, rebuy_until=3)
    do(night, rebuys.add_on, players(night)[:1])
    for choices in ({"rebuy_chips": 0}, {"add_on_chips": 1500}, {"seats": 6}):
        with pytest.raises(Refused):
            change(**choices)
    assert look(night).in_play == 8800


@pytest.mark.parametrize("until", range(1, 12))
def test_the_proposed_chips_can_make_an_add_on_in_the_last_break_for_it(db, until):
    chosen = replace(FreezeoutConfig.usual(POKER), add_on_chips=2750, rebuy_until=until)
    setup = chosen.with_proposed_levels(POKER, 200)
    setup.check(POKER)
    tournament = create(
        4, game="poker", **{field.name: getattr(setup, field.name) for field in fields(setup)}
    )
    at_minute(tournament, [stage for stage in setup.stages if stage.number == until][-1].start // 60)
    do(tournament, rebuys.add_on, players(tournament))
    assert look(tournament).average == 7750


def test_a_stale_undo_of_a_hand_is_refused_once_another_who_lost_it_has_rebought(client, night):
    first, second, winner, *_ = players(night)
    at = table(night, 1)
    do(night, eliminations.knock_out, at, [[first], [second]], winner, PHONE)
    undo = Button(client, at.match.get_absolute_url(), "/undo/")
    do(night, rebuys.rebuy, second)
    assert "has changed since you looked" in undo.press().text
    assert (first in look(night).exits, stacks(night)[second]) == (True, 800)
