"""Latecomers at a table of their own, and the sheets that a change of seats makes out of date."""

import html
import re

import pytest

from scorekeeper.tournaments import registration
from scorekeeper.web.writes import as_field
from tests.printing.reading import pages
from tests.tournaments.evenings import (
    confirm,
    create,
    create_pairs,
    do,
    key,
    next_round,
    pair,
    rows,
    tables,
    url,
)

pytestmark = pytest.mark.django_db


def come_late(tournament, count):
    return [each.pk for each in do(tournament, registration.enter, [f"Late {n}" for n in range(count)])]


def together(entrants):
    return {f"table-{entrant}": "together" for entrant in entrants}


@pytest.mark.parametrize("format", ["swiss", "rotation", "round_robin", "knockout"])
def test_two_latecomers_play_each_other(organiser, format):
    tournament = create(4, format, "briscan")
    next_round(tournament)
    late = come_late(tournament, 2)
    assert "A new table, with other latecomers" in organiser.get(url("latecomers", tournament)).text
    confirm(organiser, url("latecomers", tournament), **together(late))
    *_, own = tables(tournament, 1)
    assert (own.number, own.seats) == (3, late)
    key(own, 300, 600)
    assert rows(tournament)[late[1]].place == 1


def test_five_latecomers_make_two_tables_and_one_makes_none(organiser):
    tournament = create(4, "swiss")
    next_round(tournament)
    late = come_late(tournament, 5)
    alone = organiser.post(url("latecomers", tournament), together(late[:1]))
    assert "at least 2 of them" in alone.context["hint"]
    confirm(organiser, url("latecomers", tournament), **together(late))
    assert [len(table.seats) for table in tables(tournament, 1)] == [4, 3, 2]


def test_seating_a_latecomer_names_the_sheets_to_print_again_and_prints_only_those(organiser):
    tournament = create(11, rounds=2)
    next_round(tournament)
    (late,) = come_late(tournament, 1)
    short = [next(t.number for t in tables(tournament, n) if len(t.seats) == 3) for n in (1, 2)]
    titles = [f"Round {round}, table {table}" for round, table in enumerate(short, 1)]
    address, fields = url("latecomers", tournament), {f"table-{late}": short[0]}
    preview = organiser.post(address, fields).context
    assert preview["notes"][-1] == f"Sheets to print again: {titles[0]} · {titles[1]}."
    desk = organiser.post(address, fields | {"_seen": as_field(preview["seen"])}, follow=True).text
    sheets = pages(organiser.get(html.unescape(re.search(r'href="([^"]+)">Score sheets<', desk)[1])).content)
    assert [title in sheet and "Late 0" in sheet for title, sheet in zip(titles, sheets, strict=True)] == [
        True,
        True,
    ]


def test_a_withdrawal_and_a_swap_name_them_too(organiser):
    tournament = create(12, rounds=1)
    first, second, third = next_round(tournament)
    preview = confirm(organiser, url("withdraw", tournament, first.seats[0]))
    assert preview.context["notes"][-1] == "Sheets to print again: Round 1, table 1."
    preview = confirm(organiser, url("swap", tournament, 1), one=second.seats[0], other=third.seats[0])
    assert preview.context["notes"][-1] == "Sheets to print again: Round 1, table 2 · Round 1, table 3."


def test_two_late_pairs_make_a_table(organiser):
    tournament = create_pairs(4)
    next_round(tournament)
    late = [each.pk for each in do(tournament, registration.enter_all, [pair(5), pair(6)])]
    confirm(organiser, url("latecomers", tournament), **together(late))
    own = tables(tournament, 1)[-1]
    assert (own.seats, own.match.participants.count()) == (late, 4)
