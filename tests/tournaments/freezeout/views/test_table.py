import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.cards import Card
from games.entries import Depth
from games.match import DealRecord
from games.stud.entries import Up
from scorekeeper.matches.log.deal_commands import EnterDeal
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Match
from scorekeeper.tournaments import lifecycle
from scorekeeper.web.edits import Edits
from tests.matches.phones import Phone, points, text_of
from tests.tournaments.evenings import PHONE, do
from tests.tournaments.freezeout.evenings import (
    Button,
    create,
    knock_out,
    look,
    make_moves,
    play_hand,
    press,
    sizes,
    table,
    table_url,
)
from tests.tournaments.windows import Window


@pytest.fixture
def tournament(db):
    return create(20)


def test_a_resend_is_told_that_it_is_saved_though_the_tournament_has_finished_since(client, tournament):
    at = table(tournament, 1)
    loser, winner, other, *_ = at.players
    address = f"{table_url('out', at)}?out={loser}"
    fields = Window(client, address, "winner").fields
    client.post(address, fields | {"winner": winner})
    do(tournament, lifecycle.set_finished, finished=True)
    assert "notice error" not in client.post(address, fields | {"winner": winner}, follow=True).text
    assert "has locked this result" in client.post(address, fields | {"winner": other}, follow=True).text


def test_two_taps_knock_a_player_out_once_and_one_undoes_it(client, tournament):
    at = table(tournament, 1)
    loser, winner, *_ = at.players
    address = f"{table_url('out', at)}?out={loser}"
    assert f"?out={loser}" in client.get(table_url("out", at)).text.replace("&amp;", "")
    assert "Who took the chips?" in client.get(address).text
    fields = Window(client, address, "winner").fields
    for _ in range(2):
        page = client.post(address, fields | {"winner": winner}, follow=True)
    assert "is out, in place 20." in text_of(page)
    assert "notice error" not in page.text
    assert look(tournament).seated[winner].chips == 2000
    press(client, at.match.get_absolute_url(), "/undo/")
    assert {seat.chips for seat in look(tournament).seats} == {1000}


@pytest.mark.parametrize(("answer", "places"), [("more={1}", [20, 19]), ("level", [19, 19])])
def test_a_double_elimination_asks_who_started_with_more(client, tournament, answer, places):
    at = table(tournament, 1)
    address = f"{table_url('out', at)}?out={at.players[0]}&out={at.players[1]}"
    page = client.get(address).text
    assert "Who started the hand with more?" in page
    assert "Who took the chips?" not in page
    address += "&" + answer.format(*at.players)
    assert "Who took the chips?" in client.get(address).text
    Window(client, address, "winner").send(winner=at.players[2])
    assert [look(tournament).places[player] for player in at.players[:2]] == places


def test_a_move_shows_at_both_tables_and_only_they_confirm_it(client, tournament):
    knock_out(tournament, 3)
    (move,) = look(tournament).moves
    bystander = table(tournament, 3 - move.who.table)
    for number in (move.who.table, 3):
        match = table(tournament, number).match
        assert f"{move.who.name} has moved" in client.get(match.get_absolute_url()).text
        watching = client.get(match.public_url)
        assert f"to table 3, seat {move.seat}" in text_of(watching)
        assert "has moved" not in watching.text
        assert match.link.token not in watching.text
    client.post(table_url("table_confirm", bystander), {"move": move.id})
    assert look(tournament).moves == [move]
    client.post(table_url("table_confirm", table(tournament, 3)), {"move": move.id})
    assert sorted(sizes(tournament)) == [6, 6, 7]


def test_a_table_that_records_hands_is_asked_to_count_a_stack_from_one_that_does_not(client, tournament):
    knock_out(tournament, 3)
    play_hand(tournament, 3, {})
    (move,) = look(tournament).moves
    make_moves(tournament)
    at = table(tournament, 3)
    assert f"count their chips first: {move.who.name}." in client.get(at.match.get_absolute_url()).text
    Window(client, table_url("count", at), "_nonce").send({f"stack-{move.who.entrant}": "1250"})
    assert "count their chips first" not in client.get(at.match.get_absolute_url()).text


def test_one_table_cannot_undo_anothers_elimination(client, tournament):
    loser = knock_out(tournament, 1)
    button = Button(client, table(tournament, 1).match.get_absolute_url(), "/undo/")
    client.post(table_url("table_undo", table(tournament, 2), loser), button.fields)
    assert look(tournament).left == 19
    button.press()
    assert look(tournament).left == 20


def test_a_broken_table_says_where_its_players_went_and_gives_away_no_link(client, db):
    tournament = create(17)
    knock_out(tournament, 3)
    moves = look(tournament).moves
    make_moves(tournament)
    page = client.get(table(tournament, 3).match.get_absolute_url())
    assert "Table 3 is broken up" in text_of(page)
    for move in moves:
        assert f"{move.who.name} Table {move.table}, seat {move.seat}" in text_of(page)
    assert [match.link.token in page.text for match in Match.objects.order_by("pk")] == [False, False, True]


@pytest.mark.parametrize("typed", ["0", "-5", "1,00", "many"])
def test_a_bad_count_keeps_what_was_typed(client, tournament, typed):
    at = table(tournament, 1)
    window = Window(client, table_url("count", at), "_nonce")
    page = window.send({f"stack-{at.players[0]}": typed, f"stack-{at.players[1]}": "777"})
    assert (page.status_code, look(tournament).difference) == (422, 0)
    assert 'value="777"' in page.text


def test_a_finished_freezeout_takes_nothing_from_a_table(client, tournament):
    at = table(tournament, 1)
    out = Window(client, f"{table_url('out', at)}?out={at.players[0]}", "winner")
    counting = Window(client, table_url("count", at), "_nonce")
    do(tournament, lifecycle.set_finished, finished=True)
    out.send(winner=at.players[1])
    counting.send({f"stack-{at.players[0]}": "5"})
    assert {seat.chips for seat in look(tournament).seats} == {1000}


def test_an_entry_within_a_hand_reads_nothing_of_the_other_tables(tournament):
    match = table(tournament, 1).match
    log = LogEditor.open(edits := Edits(), match.pk)
    with CaptureQueriesContext(connection) as queries:
        log.run(EnterDeal(DealRecord(Depth.MOVES, (Up(0, Card("2c")),), open=True)), PHONE)
    assert sum("freezeout_" in query["sql"] for query in queries) == 1
    play_hand(tournament, 3, {})
    assert edits.is_current()


def test_a_hand_that_was_not_saved_before_a_move_is_offered_once_and_its_chips_follow(client, db):
    tournament = create(12)
    for _ in range(2):
        knock_out(tournament, 2)
    play_hand(tournament, 1, {})
    (move,) = look(tournament).moves
    phone = Phone(table(tournament, 1).match)

    def offered():
        return re.findall(r'id="unsaved" href="[^"]*(insert/\d+/)"', client.get(phone.home).text)

    assert (move.who.number, offered()) == (2, [])
    make_moves(tournament)
    (page,) = offered()
    assert phone.send(page, {"_drawn": "points", **points(-300, 300, 0, 0, 0, 0)}).json()["saved"]
    now = look(tournament)
    seat = now.seated[move.who.entrant]
    assert (seat.table, seat.chips, now.difference, offered()) == (2, 1300, 0, [])
    play_hand(tournament, 1, {0: -700, 2: 700})
    assert offered() == [], "going out is no move"


def just_moved(tournament):
    """Someone comes to table 3, which records its hands, and waits to be dealt in."""
    knock_out(tournament, 3)
    play_hand(tournament, 3, {})
    (move,) = look(tournament).moves
    make_moves(tournament)
    return move.who


@pytest.mark.parametrize("loses", [True, False])
def test_someone_who_has_just_moved_can_be_out_or_take_the_chips(client, tournament, loses):
    mover, at = just_moved(tournament).entrant, table(tournament, 3)
    other = next(player for player in at.players if player != mover)
    loser, winner = (mover, other) if loses else (other, mover)
    address = f"{table_url('out', at)}?out={loser}"
    page = client.get(address)
    assert f"{look(tournament).name(loser)} is out" in text_of(page)
    assert f'name="winner" value="{winner}"' in page.text
    Window(client, address, "winner").send(winner=winner)
    assert (look(tournament).exits[loser].by_id, look(tournament).difference) == (winner, 0)


def test_an_old_link_says_where_they_have_gone_or_takes_an_organiser_there(client, organiser, tournament):
    mover = just_moved(tournament)
    old = f"{table_url('out', table(tournament, mover.table))}?out={mover.entrant}"
    page = client.get(old, follow=True)
    assert f"{mover.name} is no longer at this table. Table 3, seat" in text_of(page)
    assert table(tournament, 3).match.link.token not in page.text
    assert organiser.get(old).url == f"{table_url('out', table(tournament, 3))}?out={mover.entrant}"
