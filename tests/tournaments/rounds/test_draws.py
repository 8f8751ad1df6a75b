from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.messages import Refused
from scorekeeper.matches.models import Match
from scorekeeper.tournaments import engine, lifecycle, registration
from scorekeeper.tournaments.rounds import draws
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.i18n import translate
from scorekeeper.web.snapshots import may_see_unsaved_rows
from tests.tournaments.evenings import (
    confirm,
    create,
    deal,
    do,
    form_on,
    fresh,
    key,
    next_round,
    play_round,
    press,
    tables,
    url,
)
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def seats(tournament, number):
    return [table.seats for table in tables(tournament, number)]


def test_30_at_full_fours_for_7_rounds_sits_out_14_different_people():
    tournament = create(30, rounds=7, full_tables=True)
    do(tournament, draws.draw, 1)
    byes = [entrant for round in tournament.rounds.all() for entrant in round.byes]
    assert len(byes) == len(set(byes)) == 14


def test_14_sit_4_4_3_3():
    assert [table.match.participants.count() for table in next_round(create(14))] == [4, 4, 3, 3]


def test_nobody_gets_a_second_bye_in_a_swiss_of_7():
    tournament = create(7, "swiss", "briscan", rounds=7)
    for _ in range(7):
        play_round(tournament)
    byes = Counter(entrant for round in tournament.rounds.all() for entrant in round.byes)
    assert list(byes.values()) == [1] * 7


def test_next_round_pressed_twice_makes_one_round(organiser):
    tournament = create(8, "swiss", "briscan")
    play_round(tournament)
    draw, draw_again = (
        form_on(organiser, url("desk", tournament), url("draw", tournament, 2)) for _ in range(2)
    )
    draw()
    drawn = seats(tournament, 2)
    assert "this has changed since you looked: the draw" in draw_again().text
    publish = form_on(organiser, url("round", tournament, 2), url("publish", tournament, 2))
    for _ in range(2):
        publish(start="on")
    draw_again()
    tournament.refresh_from_db()
    assert (tournament.round, tournament.rounds.count(), Match.objects.count()) == (2, 2, 8)
    assert seats(tournament, 2) == drawn


@pytest.mark.django_db(transaction=True)
def test_next_round_in_two_windows_at_once_makes_one_round():
    tournament = create(8, "swiss", "briscan")
    play_round(tournament)

    def press(seed):
        try:
            do(tournament, draws.draw, 2, seed=seed)
            do(tournament, draws.publish)
            do(tournament, draws.start, 2)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as windows:
        list(windows.map(press, range(4)))
    assert (tournament.rounds.count(), Match.objects.count()) == (2, 8)


@pytest.mark.parametrize("button", ["publish", "draw", "discard", "swap_in_draw"])
def test_a_draw_that_changed_in_another_window_is_left_alone(organiser, button):
    tournament = create(12)
    do(tournament, draws.draw, 1)
    stale = form_on(
        organiser, url("round", tournament, 1), url(button, tournament, *[1][: button != "discard"])
    )
    one, other = (table[0] for table in seats(tournament, 1)[:2])
    press(organiser, url("round", tournament, 1), url("swap_in_draw", tournament, 1), player=[one, other])
    swapped = seats(tournament, 1)
    assert swapped[0][0] == other
    assert "this has changed since you looked: the draw" in stale(player=[one, other]).text
    assert seats(tournament, 1) == swapped
    assert not Match.objects.exists()


def test_a_draft_is_hidden_and_goes_stale_when_someone_comes(client):
    tournament = create(8)
    do(tournament, draws.draw, 1)
    assert "as soon as they are drawn" in client.get(url("public", tournament)).text
    do(tournament, registration.enter, ["Late"])
    with pytest.raises(Refused, match="other_players"):
        do(tournament, draws.publish)


def test_a_correction_after_round_2_has_scores_leaves_its_seats(organiser):
    tournament = create(8, "swiss", "briscan")
    first = play_round(tournament)[0]
    deal(next_round(tournament)[0], 100, 120)
    drawn = seats(tournament, 2)
    key(first, *reversed(first.scores))
    assert "Draw again" not in organiser.get(url("desk", tournament)).text
    assert "already has scores" in organiser.get(url("take_back", tournament, 2)).text
    assert seats(tournament, 2) == drawn


def test_a_correction_before_round_2_has_scores_offers_a_new_draw(organiser):
    tournament = create(8, "swiss", "briscan")
    first = play_round(tournament)[0]
    codes = [table.match.link.code for table in next_round(tournament)]
    drawn = seats(tournament, 2)
    key(first, *reversed(first.scores))
    assert seats(tournament, 2) == drawn
    assert url("redraw", tournament, 2) in organiser.get(url("desk", tournament)).text

    press(organiser, url("desk", tournament), url("redraw", tournament, 2))
    tournament.refresh_from_db()
    winners = {table.seats[table.places.index(1)] for table in tables(tournament, 1)}
    again = next_round(tournament)
    assert sorted(len(winners.intersection(table.seats)) for table in again) == [0, 0, 2, 2]
    assert [table.match.link.code for table in again] == codes
    assert not any(table.match.locked for table in again)
    assert "Draw again" not in organiser.get(url("desk", tournament)).text


def test_a_round_that_was_taken_back_takes_no_scores():
    tournament = create(8)
    table = next_round(tournament)[0]
    do(tournament, draws.unpublish, 1)
    with pytest.raises(Refused):
        deal(table, 1, 2, 3, 4)
    assert next_round(tournament)[0].match.link.token == table.match.link.token
    deal(table, 1, 2, 3, 4)


def test_a_pinned_player_stays_at_one_table(organiser):
    tournament = create(16, rounds=4)
    entrant = tournament.entrants.first()
    do(tournament, draws.draw, 1)
    press(organiser, url("round", tournament, 1), url("pin", tournament), player=entrant.pk, table="3")
    assert all(entrant.pk in seats(tournament, number)[2] for number in range(1, 5))


def test_rounds_are_added_and_cut_but_never_those_with_scores(organiser):
    tournament = create(16, rounds=3)
    play_round(tournament)
    play_round(tournament)
    assert "already has scores" in organiser.post(url("length", tournament), {"rounds": "1"}).text
    assert "discarded" in confirm(organiser, url("length", tournament), rounds="2").text
    assert Match.objects.count() == 8
    confirm(organiser, url("length", tournament), rounds="4", finals="4")
    tournament.refresh_from_db()
    for _ in range(3):
        play_round(tournament)
    assert [round.stage for round in Schedule(tournament).rounds] == ["", "", "", "", "final"]


def test_one_player_is_told_what_would_work(organiser):
    tournament = create(1)
    assert (
        "Too few are entered: a table needs at least 2." in organiser.get(url("desk", tournament)).text
    )


def test_a_round_robin_too_large_to_draw_at_once_says_how_much_can_be():
    with pytest.raises(Refused) as refusal:
        do(create(100, "round_robin", "briscan"), draws.draw, 1)
    assert "Choose 60 rounds at most" in translate(refusal.value.message)


def test_tables_that_are_published_together_are_matches_of_their_own(django_assert_max_num_queries):
    tournament = create(62, rounds=3)
    do(tournament, draws.draw, 1)
    with django_assert_max_num_queries(48 + 60):
        do(tournament, draws.publish)
    published = next_round(tournament)
    people = dict(tournament.entrants.values_list("pk", "members__person"))
    for table in published:
        seated = list(table.match.participants.order_by("index"))
        assert [participant.person_id for participant in seated] == [people[seat] for seat in table.seats]
        row = table.match.changes.get().rows.get(step=table.match.open_deal())
        assert row.seats == [participant.pk for participant in seated]
    deal(published[1], 1, 2, 3, 4)
    assert [fresh(table).match.now["played"] for table in published[:3]] == [0, 1, 0]


@pytest.mark.django_db(transaction=True)
def test_a_draw_is_worked_out_without_the_lock(organiser, monkeypatch):
    tournament, real, locked = create(8), engine.draw, []

    def draw(*args, **kwargs):
        locked.append(may_see_unsaved_rows())
        return real(*args, **kwargs)

    monkeypatch.setattr(engine, "draw", draw)
    press(organiser, url("desk", tournament), url("draw", tournament, 1))
    assert locked == [False]
    assert len(seats(tournament, 1)) == 2


def test_adding_rounds_leaves_the_finals_that_another_window_chose(organiser):
    tournament = create(8, "swiss", "briscan", rounds=3)
    window = Window(organiser, url("length", tournament), "rounds")
    confirm(organiser, url("length", tournament), finals="4")
    assert not window.save(rounds="5")
    assert window.save()
    tournament.refresh_from_db()
    assert (tournament.setup["rounds"], tournament.setup["finals"]) == (5, 4)


def test_a_number_of_rounds_that_cannot_be_read_is_kept_and_explained(organiser):
    page = organiser.post(url("length", create(8)), {"rounds": "4o"})
    assert page.context["refusal"] == "Rounds in all, finals apart: Enter a whole number."
    assert 'value="4o"' in page.text


def test_fours_after_pairs_at_a_set_number_of_tables_pay_whole_points():
    tournament = create(8, "swiss", rounds=3, table_size=2)
    play_round(tournament)
    do(tournament, lifecycle.set_up, setup=tournament.setup | {"table_size": 4, "tables": 2})
    play_round(tournament)
    assert [round.full_table for round in Schedule(tournament).rounds] == [2, 4]
