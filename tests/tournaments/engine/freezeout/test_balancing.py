from random import Random

import pytest

from scorekeeper.tournaments.engine.freezeout.balancing import PlannedMove, Reason, Room, draw, plan, seat_for


def room(*pictures, **more):
    """An x is a player, whose id is ten times the table plus the seat."""
    tables = {
        number: [10 * number + seat if mark == "x" else None for seat, mark in enumerate(picture)]
        for number, picture in enumerate(pictures, start=1)
    }
    return Room(tables, len(pictures[0]), **more)


def made(before, moves):
    tables = {number: list(seats) for number, seats in before.tables.items()}
    for move in moves:
        tables[move.source][tables[move.source].index(move.player)] = None
    for move in moves:
        assert tables[move.target][move.seat] is None
        tables[move.target][move.seat] = move.player
    return Room({number: seats for number, seats in tables.items() if any(seats)}, before.size)


@pytest.mark.parametrize(("players", "sizes"), [(2, [2]), (8, [8]), (9, [5, 4]), (23, [8, 8, 7])])
def test_the_draw_fills_as_few_tables_as_it_can_evenly(players, sizes):
    tables = draw(range(players), 8, Random(1), fixed=[1])
    assert [len(table) for table in tables] == sizes
    assert sorted(player for table in tables for player in table) == list(range(players))
    assert 1 in tables[0]


def test_the_player_in_the_vacated_seat_moves():
    before = room("xxxxxxx.", "xxx.xx..", vacated={2: [3, 6]})
    assert plan(before, [], Random(1)) == [PlannedMove(13, 1, 2, 3, Reason.BALANCE)]


@pytest.mark.parametrize(("fixed", "player"), [((), 10), ((10,), 11)])
def test_or_else_the_next_clockwise_who_can(fixed, player):
    before = room("xxxxxxx.", "xxxxx...", vacated={2: [7]}, fixed=fixed)
    assert plan(before, [], Random(1)) == [PlannedMove(player, 1, 2, 7, Reason.BALANCE)]


def test_a_difference_of_one_moves_nobody():
    assert plan(room("xxxxxx..", "xxxxx...", "xxxxxx.."), [], Random(1)) == []


def test_a_table_is_broken_as_soon_as_the_others_have_room():
    moves = plan(room("xxxxxx..", "xxxxx...", "xxxxx...", fixed=[20]), [], Random(1))
    assert {(move.source, move.reason) for move in moves} == {(3, Reason.BREAK)}
    assert len(moves) == 5


def test_the_last_eight_are_all_drawn_again():
    before = room("xxxx....", "x.x.x.x.")
    draws = [plan(before, [], Random(seed)) for seed in range(20)]
    for moves in draws:
        assert [(move.target, move.seat) for move in moves] == [(1, seat) for seat in range(8)]
    assert len({moves[0].player for moves in draws}) > 4


def test_a_latecomer_sits_at_the_shortest_table_that_stays():
    before = room("xxxxxx..", "xxxxxx..", "xx......")
    assert seat_for(before, [], Random(1))[0] == 3
    assert seat_for(before, plan(before, [], Random(1)), Random(1))[0] in (1, 2)
    assert seat_for(room("xxxxxxxx"), [], Random(1)) is None


@pytest.mark.parametrize(
    "pictures",
    [("xxxxxxx.", "xxxxxxx.", "xxxxx..."), ("xxxxxx..", "xxxxxx..", "xxxx....")],
    ids=["to even the tables", "to break one"],
)
def test_a_latecomer_takes_the_seat_that_makes_a_move_needless(pictures):
    before = room(*pictures)
    for rng in map(Random, range(20)):
        moves = plan(before, [], rng)
        assert moves
        assert seat_for(before, moves, rng)[0] == 3


def test_any_room_comes_out_even_and_named_moves_stand():
    rng = Random(1)
    for _ in range(300):
        tables = ["x" + "".join(rng.choices("xx.", k=7)) for _ in range(rng.randint(2, 7))]
        before = room(*tables)
        moves = plan(before, [], rng)
        after = made(before, moves)
        sizes = [len(after.players(table)) for table in after.tables]
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == -(-sum(sizes) // 8)
        assert set(plan(before, moves, rng)) == set(moves)
        if moves and moves[0].reason is not Reason.FINAL:
            first, *rest = rng.sample(moves, len(moves))
            assert set(plan(made(before, [first]), moves, rng)) == set(rest)
