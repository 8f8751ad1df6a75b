from collections import Counter
from fractions import Fraction

import pytest

from games.events import Reseat
from games.messages import Refused
from scorekeeper.exports.results_grid import results_grid
from scorekeeper.exports.tournament_file import reading
from scorekeeper.exports.tournament_file.building import build
from scorekeeper.exports.tournament_file.writing import dump
from scorekeeper.matches.log import write
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.rounds import attendance, results, swaps
from scorekeeper.tournaments.rounds.config import Partners
from scorekeeper.tournaments.rounds.schedule import Schedule
from tests.tournaments.evenings import (
    PHONE,
    confirm,
    create,
    deal,
    do,
    fresh,
    key,
    next_round,
    play_round,
    rows,
    tables,
    url,
)

pytestmark = pytest.mark.django_db


def evening(players, format="rotation", **setup):
    return create(players, format, "belote", partners=Partners.CHANGING, **{"rounds": 3} | setup)


def standing(tournament):
    tournament.refresh_from_db()
    return {row.player: row for row in Schedule(tournament).standings}


def test_each_player_gets_their_sides_result():
    tournament = evening(9)
    won, tied = next_round(tournament)
    key(won, 1100, 900)
    key(tied, 972, 972)
    figures = {
        pk: (row.place_points, row.game_points, row.margin, row.wins)
        for pk, row in standing(tournament).items()
    }
    half = Fraction(1, 2)
    assert [figures[each] for each in won.seats] == [(1, 1100, 100, 1), (0, 900, -100, 0)] * 2
    assert {figures[each] for each in tied.seats} == {(half, 972, 0, half)}
    assert figures[won.round.byes[0]] == (half, 0, 0, 0)
    assert standing(tournament)[won.seats[2]].results[0].opponents == tuple(won.seats[1::2])


@pytest.mark.parametrize("format", ["rotation", "swiss"])
def test_nobody_has_a_partner_twice_or_sits_out_twice(format):
    tournament = evening(10, format, rounds=4, rank_by="game_points")
    played = [table for _ in range(4) for table in play_round(tournament)]
    assert set(Counter(frozenset(side) for table in played for side in table.sides).values()) == {1}
    assert set(Counter(each for round in tournament.rounds.all() for each in round.byes).values()) == {1}
    grid = results_grid(tournament)
    assert grid.headings[3:5] == ["Player", "Partner"]
    partners = {(row[0], row[3]): row[4] for row in grid.rows if row[4]}
    assert len(partners) == 32
    assert all(partners[round, other] == one for (round, one), other in partners.items())
    assert dump(build(reading.load(dump(tournament)), {}, "request")) == dump(tournament)


def test_someone_who_sits_out_takes_the_seat_of_someone_who_leaves(organiser):
    tournament = evening(9)
    table = next_round(tournament)[0]
    leaving, (resting,) = table.seats[1], table.round.byes
    preview = confirm(organiser, url("withdraw", tournament, leaving), first=1)
    assert f"{Schedule(tournament).players[resting].name}: Round 1, table 1." in preview.text
    assert fresh(table).seats == [table.seats[0], resting, *table.seats[2:]]
    assert all(each.is_played and not each.done for round in (1, 2, 3) for each in tables(tournament, round))
    do(tournament, attendance.bring_back, leaving, 1)
    assert fresh(table).round.resting == [leaving]


def test_a_stand_in_is_new_to_their_partner_if_anyone_who_sits_out_is():
    tournament = evening(11, rounds=6)
    next_round(tournament)
    schedule = Schedule(tournament)
    sides = [set(side) for table in schedule.tables_in(schedule.rounds) for side in table.sides]
    last = schedule.rounds[-1]
    leaving, left = next(
        side
        for table in schedule.tables(last)
        for side in (*table.sides, *(each[::-1] for each in table.sides))
        if {side[1], last.byes[0]} in sides and any({side[1], each} not in sides for each in last.byes)
    )
    do(tournament, attendance.withdraw, [leaving], 6)
    (now,) = (set(side) for table in tables(tournament, 6) for side in table.sides if left in side)
    assert now not in sides


def test_three_who_are_left_sit_out_until_a_latecomer_makes_up_the_four(organiser):
    tournament = evening(8, "swiss")
    short, full = next_round(tournament)
    do(tournament, attendance.withdraw, short.seats[:1], 1)
    assert (fresh(short).is_played, fresh(short).done) == (False, True)
    deal(full, 100, 62)
    assert organiser.get(url("public", tournament)).text.count("sits out") == 3
    assert dump(build(reading.load(dump(tournament)), {}, "request")) == dump(tournament)
    (late,) = do(tournament, registration.enter, ["Zoé"])
    do(tournament, attendance.join, late.pk, short.number)
    key(short, 5, 9)
    assert rows(tournament)[late.pk].figures[0] == 0
    assert rows(tournament)[short.seats[1]].figures[0] == 1


def test_two_short_tables_make_one_full_one_and_the_next_round_is_drawn():
    tournament = evening(8, "swiss")
    one, other = next_round(tournament)
    do(tournament, attendance.withdraw, [one.seats[0], other.seats[0]], 1)
    assert [len(fresh(each).present) for each in (one, other)] == [4, 2]
    key(one, 9, 5)
    assert [standing(tournament)[each].place_points for each in fresh(other).present] == [Fraction(1, 2)] * 2
    assert len(next_round(tournament)) == 1


def test_the_next_round_is_drawn_after_those_left_have_made_a_table_with_latecomers():
    tournament = evening(8, "swiss")
    short, full = next_round(tournament)
    do(tournament, attendance.withdraw, short.seats[:2], 1)
    late = do(tournament, registration.enter, ["Yann", "Zoé"])
    (new,) = do(tournament, attendance.seat_together, [*short.seats[2:], *(each.pk for each in late)])
    key(new, 9, 5)
    key(full, 9, 5)
    assert len(next_round(tournament)) == 2


def test_keyed_totals_are_shown_and_saved_after_partners_changed_chairs(organiser):
    tournament = evening(4, rank_by="game_points")
    (table,) = next_round(tournament)
    write.record(table.match, AddEvents([Reseat((2, 1, 0, 3))]), PHONE)
    first, second, third, fourth = table.seats
    preview = confirm(
        organiser, url("key_in", tournament, 1), **{f"total-{third}": 70, f"total-{second}": 40}
    )
    names = Schedule(tournament).names
    assert "{} &amp; {} 70, {} &amp; {} 40.".format(*names([first, third, second, fourth])) in preview.text
    assert [rows(tournament)[each].figures[0] for each in table.seats] == [70, 40, 70, 40]


def test_a_score_stays_with_the_seat_when_players_are_swapped():
    tournament = evening(8, rank_by="game_points")
    first, second = next_round(tournament)
    deal(first, 100, 62)
    one, other = first.seats[2], second.seats[1]
    with pytest.raises(Refused) as refusal:
        do(tournament, swaps.swap, 1, one, other, scores_follow=True)
    assert refusal.value.message == swaps.SHARED_SCORE()
    do(tournament, swaps.swap, 1, one, other)
    do(tournament, results.end, first)
    assert [rows(tournament)[each].figures[0] for each in (first.seats[0], other)] == [100, 100]
