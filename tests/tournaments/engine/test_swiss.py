from dataclasses import replace

import pytest

from scorekeeper.tournaments.engine import Format, draw, repeated_meetings, standings
from tests.tournaments.engine.evenings import after, field, play, refusal, scored, seating, spread


@pytest.mark.parametrize("seed", range(5))
def test_nobody_of_seven_gets_a_second_bye(seed):
    rounds = play(field(7, 2), Format.SWISS, 7, seed=seed).rounds
    assert sorted(player for each in rounds for player in each.byes) == list(range(7))


def test_winners_meet_and_the_lowest_has_the_bye():
    evening = after(field(7, 2), scored({0: 9, 1: 1}, {2: 8, 3: 2}, {4: 7, 5: 3}, byes=[6]))
    (drawn,) = draw(evening, Format.SWISS)
    assert drawn.byes == (1,)
    assert [sorted(table.players) for table in drawn.tables] == [[0, 2], [4, 6], [3, 5]]


def can_pair(players, met):
    if not players:
        return True
    first, *rest = players
    return any({first, p} not in met and can_pair([q for q in rest if q != p], met) for p in rest)


@pytest.mark.parametrize("players", [5, 6, 7, 8, 9])
@pytest.mark.parametrize("seed", range(4))
def test_no_rematch_while_one_can_be_avoided(players, seed):
    evening = field(players, 2)
    for _ in range(players - 1):
        met = [set(table.players) for each in evening.rounds for table in each.tables]
        may_rest = set(range(players)).difference(*(each.byes for each in evening.rounds))
        fields = [[p for p in range(players) if p != bye] for bye in (may_rest if players % 2 else [None])]
        evening = play(evening, Format.SWISS, seed=seed)
        rematch = any(set(table.players) in met for table in evening.rounds[-1].tables)
        assert rematch != any(can_pair(each, met) for each in fields)


def test_a_long_swiss_looks_beyond_near_neighbours():
    assert not repeated_meetings(play(field(40, 2), Format.SWISS, 32, score=lambda p: -p).rounds)


def test_larger_tables_are_neighbours_who_have_not_met():
    evening = play(field(16, 4), Format.SWISS)
    (drawn,) = draw(evening, Format.SWISS)
    points = {row.player: row.points for row in standings(evening)}
    assert [{points[p] for p in table.players} for table in drawn.tables] == [{3}, {2}, {1}, {0}]


@pytest.mark.parametrize(("players", "rounds"), [(16, 3), (23, 4), (35, 5), (101, 6)])
def test_larger_tables_avoid_repeats_and_share_short_tables(players, rounds):
    played = play(field(players, 4), Format.SWISS, rounds).rounds
    assert not repeated_meetings(played)
    short = [p for each in played for table in each.tables if len(table.players) < 4 for p in table.players]
    assert spread(short, range(players)) <= 1


def test_two_pinned_to_one_table_are_paired():
    evening = play(replace(field(60, 2), pins={0: 4, 59: 4}), Format.SWISS, 3, score=lambda p: -p)
    assert all([0, 59] in seating(each) for each in evening.rounds)


def test_rounds_cannot_be_drawn_ahead():
    assert "one round at a time" in refusal(draw, field(8, 2), Format.SWISS, rounds=2)
