"""What people wait for most does no more work than it needs. The benchmarks give the times."""

from unittest.mock import patch

import pytest
import segno
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.printing import lists
from scorekeeper.printing.document import Document
from scorekeeper.tournaments.entrants import described, load_players
from scorekeeper.tournaments.models import Entrant
from scorekeeper.tournaments.money.takings import Takings
from scorekeeper.web import changes
from tests.printing.reading import pages
from tests.tournaments.evenings import create, create_pairs, do, play_round, url
from tests.tournaments.freezeout import evenings as freezeouts
from tests.tournaments.money.evenings import charge, taken, tick


def counting(owner, name):
    """For a method of instances, or a module's function."""
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


def played(players):
    play_round(tournament := create(players, rounds=2))
    return tournament


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "make"),
    [("printing:pack", played), ("exports:tournament", played), ("exports:tournament", freezeouts.create)],
)
def test_more_tables_take_no_more_queries(organiser, name, make):
    def queries(players):
        address = reverse(name, args=[make(players).pk])
        with CaptureQueriesContext(connection) as made:
            assert organiser.get(address).status_code == 200
        return len(made)

    assert queries(24) == queries(8)


@pytest.mark.django_db
def test_a_pack_works_out_each_tables_code_once_and_sets_a_pages_text_together(organiser):
    address = reverse("printing:pack", args=[played(8).pk])
    with counting(segno, "make_qr") as codes, counting(Canvas, "beginText") as texts:
        printed = pages(organiser.get(address).getvalue())
    assert codes.call_count == 4  # two tables in each of two rounds
    assert texts.call_count <= 3 * len(printed)


def test_a_list_measures_each_cell_once_and_no_empty_one():
    document, rows = Document("Test"), [[f"Player {number}", ""] for number in range(200)]
    document.begin("Season")
    with counting(lists, "fit") as measured:
        lists.draw_list(document, [lists.PrintedColumn("Player"), lists.PrintedColumn("Points")], rows)
    assert measured.call_count == len(rows) + 2
    assert "Player 199" in pages(document.finish())[-1]


@pytest.mark.django_db
def test_checking_in_loads_one_entrant_however_many_there_are(organiser):
    tournament = create(20)
    address = url("check_in", tournament, pk := tournament.entrants.latest("pk").pk)
    with patch.object(Entrant, "from_db", wraps=Entrant.from_db) as loaded:
        reply = organiser.post(address, {"here": "on"}, headers={"HX-Request": "true"})
    assert "Checked in: 1 of 20" in reply.text
    assert (loaded.call_count, tournament.entrants.get(checked_in=True).pk) == (1, pk)


@pytest.mark.django_db(transaction=True)
def test_a_paid_tick_adds_up_the_takings_once(organiser):
    tournament = charge(create(6))
    changes.clear_cache()
    press = tick(organiser, tournament, tournament.entrants.latest("pk").pk)
    with patch.object(Takings, "under", wraps=Takings.under) as added_up:
        press()
    assert (added_up.call_count, taken(tournament).paid) == (1, 1000)


@pytest.mark.django_db
def test_an_entrant_that_was_loaded_alone_keeps_its_edits_when_the_rest_are_loaded():
    def edit(editor):
        editor.entrant(pk).pin = 3
        editor.entrants[pk].name = "Aces"
        assert editor.entrant(pk) is editor.entrants[pk]
        assert editor.entrants[pk].pin == 3

    tournament = create_pairs(3)
    pk = tournament.entrants.latest("pk").pk
    do(tournament, edit)
    stored = load_players(tournament)
    assert (stored[pk].pin, stored[pk].pair_name, stored[pk].number) == (3, "Aces", 3)
    assert stored == described(tournament.load_entrants())


@pytest.mark.django_db
def test_an_entrants_id_that_no_database_could_hold_is_not_entered():
    assert do(create(2), lambda editor: editor.entrants_among([10**30, None])) == []
