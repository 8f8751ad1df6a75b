import pytest

from games.formatter import Formatter
from scorekeeper.tournaments.engine import TableLayout, describe, full_table, table_sizes
from tests.tournaments.engine.evenings import refusal


@pytest.mark.parametrize(
    ("players", "layout", "sizes"),
    [
        (23, TableLayout(4), (4, 4, 4, 4, 4, 3)),
        (14, TableLayout(4), (4, 4, 3, 3)),
        (5, TableLayout(4), (3, 2)),
        (3, TableLayout(4), (3,)),
        (5, TableLayout(4, min_seats=3), (4,)),
        (7, TableLayout(2), (2, 2, 2)),
        (14, TableLayout(4, full_tables=True), (4, 4, 4)),
        (14, TableLayout(4, tables=5), (3, 3, 3, 3, 2)),
        (14, TableLayout(4, tables=3, max_seats=6), (5, 5, 4)),
        (14, TableLayout(4, tables=2, max_seats=6), (6, 6)),
        (14, TableLayout(4, tables=2, max_seats=6, full_tables=True), (4, 4)),
    ],
)
def test_table_sizes(players, layout, sizes):
    assert table_sizes(players, layout) == sizes


@pytest.mark.parametrize(
    ("players", "layout", "sentence"),
    [
        (23, TableLayout(4), "23 players: five tables of four and one of three"),
        (4, TableLayout(4), "4 players: one table of four"),
        (7, TableLayout(2), "7 players: three tables of two; 1 sits out"),
        (50, TableLayout(4, full_tables=True), "50 players: 12 tables of four; 2 sit out"),
    ],
)
def test_says_what_the_numbers_mean(players, layout, sentence):
    assert Formatter().say(describe(players, layout)) == sentence


@pytest.mark.parametrize(
    ("players", "layout", "advice"),
    [
        (1, TableLayout(4), "needs at least 2."),
        (10**12, TableLayout(4), "at most 1000"),
        (9, TableLayout(4, max_seats=2), "from 2 to 2"),
        (9, TableLayout(0), "from 2 to 20"),
        (3, TableLayout(4, full_tables=True), "allow short tables"),
        (9, TableLayout(4, tables=5), "from 1 to 4"),
        (9, TableLayout(4, tables=0), "from 1 to 4"),
    ],
)
def test_a_refusal_says_what_would_work(players, layout, advice):
    assert advice in refusal(table_sizes, players, layout)


@pytest.mark.parametrize(
    ("sizes", "size", "full"), [((3, 3, 3, 2), 4, 3), ((4, 4, 3, 3), 6, 4), ((4, 3, 3), 4, 4), ((3, 3), 4, 4)]
)
def test_tables_that_fewer_could_have_replaced_were_drawn_for_a_smaller_size(sizes, size, full):
    assert full_table(sizes, TableLayout(size)) == full
