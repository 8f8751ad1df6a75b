"""Tables that only say who is out: their phones, the desk's cards, and what the public is told."""

import pytest

from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.freezeout import eliminations, reordering
from scorekeeper.tournaments.money import payments
from scorekeeper.tournaments.money.terms import Terms
from scorekeeper.tournaments.standings import standings
from tests.matches.phones import text_of
from tests.tournaments.evenings import PHONE, do, url
from tests.tournaments.freezeout.evenings import (
    REBUYS,
    Button,
    at_minute,
    count,
    create,
    desk_url,
    elimination,
    knock_out,
    look,
    play_hand,
    play_out,
    stacks,
    table,
    table_url,
)


@pytest.fixture
def tournament(db):
    return create(20, game="poker", **REBUYS)


def chips_shown(tournament):
    tournament.refresh_from_db()
    return {row.entrant: row.figures[0] for row in standings(tournament).rows if row.figures[0] is not None}


@pytest.mark.parametrize("game", ["poker", "stud"])
def test_no_page_shows_a_stack_that_nobody_has_counted(client, organiser, db, game):
    tournament = create(8, game=game, stack=1235)
    winner = look(tournament).tables[0].players[-1]
    knock_out(tournament, 1)
    assert stacks(tournament)[winner] == 2470
    at = table(tournament, 1)
    pages = [url(name, tournament) for name in ("public", "projector", "standings")]
    pages += [at.match.get_absolute_url(), at.match.public_url, f"{tournament.public_url}players/{winner}/"]
    for address in [*pages, url("desk", tournament), desk_url("table", tournament, at.pk)]:
        page = organiser.get(address)
        assert (page.status_code, "2470" in text_of(page)) == (200, False), address
    assert 'id="pad"' not in client.get(at.match.get_absolute_url()).text
    assert ('id="pad"' in client.get(f"{at.match.get_absolute_url()}?hands").text) == (game == "stud")


def test_a_table_shows_its_stacks_once_it_has_been_counted(client, tournament):
    knock_out(tournament, 1)
    at_minute(tournament, 21)
    first = table(tournament, 1).players[0]
    count(tournament, 1, {first: 1500})
    assert chips_shown(tournament).keys() == set(table(tournament, 1).players)
    assert chips_shown(tournament)[first] == 1500
    assert "Most chips" not in client.get(url("projector", tournament)).text
    count(tournament, 2, {})
    assert "Most chips" in client.get(url("projector", tournament)).text
    at_minute(tournament, 26)
    assert len(chips_shown(tournament)) == 19
    assert "the stacks are as last counted" in client.get(url("standings", tournament)).text


def test_the_other_phones_get_the_score_once_a_hand_is_recorded(client, db):
    tournament = create(6)
    home = table(tournament, 1).match.get_absolute_url()
    knock_out(tournament, 1)
    assert "is out, in place 6." in client.get(f"{home}board/", {"screen": ""}).text
    play_hand(tournament, 1, {})
    assert client.get(f"{home}board/", {"screen": ""})["HX-Refresh"] == "true"
    assert 'id="pad"' in client.get(home).text


def test_a_spectator_gets_no_button_and_no_link(client, tournament):
    for _ in range(2):
        knock_out(tournament, 2)
    for number in (1, 2):
        match = table(tournament, number).match
        page = client.get(match.public_url)
        assert "The next big blind from table 1 to table 2" in text_of(page)
        assert match.link.token not in page.text


def test_nobody_is_credited_if_nobody_knows_who_won_and_it_can_still_be_corrected(tournament):
    at = table(tournament, 1)
    wrong, right, rich, *_ = at.players
    count(tournament, 1, {wrong: 900, right: 600, rich: 1500})
    do(tournament, eliminations.knock_out, at, [[wrong]], None, PHONE)
    assert (look(tournament).out[0].by, stacks(tournament)[rich]) == ("", 2400)
    assert look(tournament).knockouts[rich] == 0
    do(tournament, reordering.someone_else, elimination(tournament, wrong), right)
    assert (stacks(tournament)[wrong], stacks(tournament)[rich]) == (900, 2100)


def test_the_desk_is_told_in_place_what_was_saved_and_what_was_not(organiser, tournament):
    loser, winner, other, *_ = table(tournament, 1).players
    first, second = (Button(organiser, url("desk", tournament), "/out/") for _ in range(2))
    sent = {"_in_place": "1", "out": loser}
    assert first.press(**sent).text == "Choose a player."
    assert [first.press(**sent, winner=winner).status_code for _ in range(2)] == [204, 204]
    refused = second.press(**sent, winner=other)
    assert (refused.status_code, refused["Content-Type"]) == (422, "text/plain; charset=utf-8")
    assert "has changed since you looked: who is out" in refused.text
    assert (look(tournament).left, look(tournament).exits[loser].by_id) == (19, winner)


def test_a_rebuy_that_the_table_and_the_desk_both_enter_is_made_once(client, organiser, tournament):
    loser = knock_out(tournament, 1)
    at_table = Button(client, table(tournament, 1).match.get_absolute_url(), "/rebuy/")
    at_desk = Button(organiser, url("desk", tournament), f"/{loser}/rebuy/")
    assert "has a rebuy of 800." in at_table.press().text
    assert "has changed since you looked" in at_desk.press().text
    assert (look(tournament).rebuys, stacks(tournament)[loser]) == (1, 800)


def test_a_table_cannot_rebuy_for_another_or_name_its_big_blind(client, db):
    tournament = create(30, game="poker", **REBUYS)
    for _ in range(2):
        knock_out(tournament, 3)
    (move,) = look(tournament).open_moves
    source, bystander, player = (
        table(tournament, move.source),
        table(tournament, 3 - move.source),
        move.choices[0],
    )
    fields = Button(client, f"{table_url('out', source)}?out={player.entrant}", "/rebuy/").fields
    client.post(table_url("table_rebuy", bystander, player.entrant), fields)
    client.post(table_url("big_blind", bystander, move.id), {"player": player.entrant})
    assert (look(tournament).rebuys, look(tournament).open_moves) == (0, [move])
    Button(client, source.match.get_absolute_url(), "/big-blind/").press(player=player.entrant)
    assert look(tournament).seated[player.entrant].table == 3


def test_a_players_page_gives_and_takes_back_a_rebuy_and_the_add_on(organiser, tournament):
    player = table(tournament, 1).players[0]
    page = url("entrant", tournament, player)
    for name, chips in {"rebuy": 1800, "add_on": 3300, "no_rebuy": 2500, "no_add_on": 1000}.items():
        address = desk_url(name, tournament, *[player] * (name != "add_on"))
        assert f'action="{address}"' in organiser.get(page).text
        organiser.post(address, Button(organiser, page, "/rebuy/").fields | {"player": player})
        assert stacks(tournament)[player] == chips


@pytest.mark.parametrize(
    ("minute", "sentences"),
    [
        (1, "Late entry, re-entry: until level 1 ends. Rebuys, add-on: until the break after level 2 ends."),
        (11, "blinds Rebuys, add-on: until the break after level 2 ends."),
        (21, "blinds Rebuys, add-on: until this break ends."),
        (26, "blinds stopped"),
    ],
)
def test_the_projector_says_until_when_chips_are_sold(client, db, minute, sentences):
    tournament = create(6, game="poker", **REBUYS, late_until=1)
    at_minute(tournament, minute)
    assert sentences in text_of(client.get(url("projector", tournament)))


def test_the_projector_has_the_blinds_the_average_and_the_prizes_and_ends_on_them(client, tournament):
    prizes = (Prize(amount=5000), Prize(amount=1000), Prize(amount=1000), Prize(words="<a> ham"))
    do(tournament, payments.set_terms, Terms("GBP", prizes=prizes))
    at_minute(tournament, 4)
    page = text_of(client.get(url("projector", tournament)))
    assert "Level 1 6:00 stopped Blinds 5 / 10 Next level 10 / 20 Next break 16:00" in page
    assert "Players left 20 / 20 Average stack 1000 100 big blinds" in page
    assert "Prizes 1. £50 2–3. £10 4. <a> ham" in page
    play_out(tournament)
    first, second = look(tournament).winner.name, look(tournament).out[0].name
    ending = text_of(client.get(url("projector", tournament)))
    assert f"{first} 1 {first} £50 2 {second} £10" in ending
