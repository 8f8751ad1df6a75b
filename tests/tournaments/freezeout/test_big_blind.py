"""With blinds, a move that evens the tables names nobody until a table says who is due for the big blind."""

from dataclasses import replace

import pytest

from games.messages import Refused
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.freezeout import balancing, buy_ins
from tests.tournaments.evenings import do, url
from tests.tournaments.freezeout.evenings import (
    Button,
    create,
    entrant,
    knock_out,
    look,
    make_moves,
    play_out,
    sizes,
    stacks,
    table,
)


@pytest.fixture
def uneven(db):
    """Tables of ten, eight and ten."""
    tournament = create(30, game="poker")
    knock_out(tournament, 2)
    knock_out(tournament, 2)
    return tournament


def test_a_move_names_the_table_and_the_seat_that_was_left(uneven):
    now = look(uneven)
    (due,) = now.open_moves
    assert not now.moves
    assert (due.table, due.seat) == (2, 2)
    assert [seat.entrant for seat in due.choices] == table(uneven, due.source).players


def test_saying_who_it_is_makes_the_move_once(uneven):
    (due,) = look(uneven).open_moves
    first, second = (seat.entrant for seat in due.choices[4:6])
    do(uneven, balancing.send, due.id, first, table(uneven, due.source).pk)
    for again in (first, second):
        with pytest.raises(Refused, match="no_longer_due"):
            do(uneven, balancing.send, due.id, again)
    now = look(uneven)
    assert (now.seated[first].table, now.seated[first].number, stacks(uneven)[first]) == (2, 2, 1000)
    assert sorted(sizes(uneven)) == [9, 9, 10]
    assert not now.open_moves


def test_a_wrong_name_is_undone_and_the_same_table_is_asked_again(uneven):
    (due,), before = look(uneven).open_moves, look(uneven).seated
    wrong = due.choices[3].entrant
    for _ in range(5):  # either of two tables could be asked
        do(uneven, balancing.send, look(uneven).open_moves[0].id, wrong)
        do(uneven, balancing.move_back, wrong)
        (again,) = look(uneven).open_moves
        assert (look(uneven).seated, replace(again, id=due.id)) == (before, due)
    with pytest.raises(Refused):
        do(uneven, balancing.move_back, wrong)


def test_the_desk_undoes_a_move_later_from_the_players_page_and_only_once(uneven, organiser):
    (due,) = look(uneven).open_moves
    wrong = due.choices[3].entrant
    do(uneven, balancing.send, due.id, wrong)
    on_card = Button(organiser, url("desk", uneven), "/move-back/")
    knock_out(uneven, due.source)
    Button(organiser, url("entrant", uneven, wrong), "/move-back/").press()
    assert (look(uneven).seated[wrong].table, stacks(uneven)[wrong]) == (due.source, 1000)
    assert "has changed since you looked" in on_card.press().text


def test_nobody_goes_back_to_a_table_that_is_full_or_gone(uneven):
    (due,) = look(uneven).open_moves
    do(uneven, balancing.send, due.id, moved := due.choices[3].entrant)
    do(uneven, registration.enter, ["Late", "Later"])
    assert (look(uneven).move_to_undo(moved), sizes(uneven)) == (None, [10, 10, 10])
    while len(sizes(uneven)) > 1:
        knock_out(uneven)
        make_moves(uneven)
    now = look(uneven)
    assert not any(map(now.move_to_undo, now.seated))


def test_only_the_two_tables_can_say_and_only_of_a_player_who_sits_there(uneven):
    (due,) = look(uneven).open_moves
    third = table(uneven, 4 - due.source)
    for attempt in (
        (balancing.send, due.id, due.choices[0].entrant, third.pk),
        (balancing.send, due.id, third.players[0]),
        (balancing.confirm, [due.id]),
        (balancing.move_instead, due.id, due.choices[0].entrant),
    ):
        with pytest.raises(Refused):
            do(uneven, *attempt)
    assert look(uneven).open_moves == [due]


def test_someone_who_cannot_move_about_is_skipped(uneven):
    (due,) = look(uneven).open_moves
    stays = due.choices[0].entrant
    do(uneven, buy_ins.fix, entrant(uneven, stays), fixed=True)
    assert look(uneven).open_moves[0].choices == due.choices[1:]
    with pytest.raises(Refused, match="stays"):
        do(uneven, balancing.send, due.id, stays)


def test_two_moves_wait_side_by_side_and_are_withdrawn_once_needless(uneven):
    (first,) = look(uneven).open_moves
    knock_out(uneven, 2)
    kept, second = look(uneven).open_moves
    assert (kept.id, {kept.source, second.source}) == (first.id, {1, 3})
    do(uneven, registration.enter, ["Late", "Later"])
    assert not look(uneven).open_moves


@pytest.mark.parametrize("seats", [6, 9, 10])
def test_the_final_table_is_a_full_one_and_names_everybody(db, seats):
    tournament = create(seats + 2, game="poker", seats=seats)
    knock_out(tournament)
    make_moves(tournament)
    assert len(sizes(tournament)) == 2
    knock_out(tournament)
    assert sorted(move.seat for move in look(tournament).moves) == list(range(1, seats + 1))
    play_out(tournament)
    assert list(stacks(tournament).values()) == [1000 * (seats + 2)]
