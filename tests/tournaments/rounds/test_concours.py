"""What the people in the room are told agrees with what happens at their tables."""

import pytest

from scorekeeper.clubs.actions import describe
from scorekeeper.clubs.models import Action
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.rounds import draws, swaps
from tests.tournaments.evenings import create, create_pairs, do, next_round, pair, tables

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", ["rummy", "briscan", "belote"])
def test_the_first_seat_deals_first(game):
    next_round(tournament := create(8, game=game))
    assert {table.match.first_table.dealer for table in tables(tournament, 1)} == {0}


def test_a_pair_that_found_no_seat_is_told_to_wait(organiser):
    next_round(tournament := create_pairs(4))
    do(tournament, registration.enter_all, [pair(5)])
    desk = organiser.get(tournament.get_absolute_url()).text
    assert "Waiting for the next round, as no seat is free: North 5 &amp; South 5." in desk
    assert "Find a seat" not in desk


def test_two_late_pairs_are_offered_a_table(organiser):
    next_round(tournament := create_pairs(4))
    do(tournament, registration.enter_all, [pair(5), pair(6)])
    assert "Find a seat" in organiser.get(tournament.get_absolute_url()).text


def test_the_log_names_the_semi_finals():
    next_round(tournament := create_pairs(4, "knockout"))
    do(tournament, swaps.swap, 1, *(table.seats[0] for table in tables(tournament, 1)))
    do(tournament, draws.unpublish, 1)
    taken_back, swapped = (line for _, line in describe(Action.objects.order_by("-pk")[:2]))
    assert taken_back == "Semi-finals: Took back the seats from round 1 on."
    assert swapped.startswith("Semi-finals: Swapped North")
