import random

import pytest

from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.tags import SHORT, PlayerTag, colours, initials, letters, short_names
from tests.matches.phones import new_match

FAMILY = "👩\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("names", "short", "initial"),
    [
        (("Anna", "ben", "Christopher"), ("Anna", "ben", "Christo…"), ("A", "B", "C")),
        (("Anna Kowalska", "Ben Nowak"), ("Anna", "Ben"), ("A", "B")),
        (("Anna Kowalska", "Anna Nowak"), ("Anna K", "Anna N"), ("AK", "AN")),
        (("Aleksandra", "Aleksander"), ("Alek…dra", "Alek…der"), ("Ar", "Ae")),
        (("Margaret", "Margaret (2)"), ("Margaret", "Margar 2"), ("Ma", "M2")),
        (("E\u0301mile", "Eve"), ("Émile", "Eve"), ("Ém", "Ev")),
        (("Анна", "Al"), ("Анна", "Al"), ("Ан", "Al")),
        (("李明", "李华"), ("李明", "李华"), ("李明", "李华")),
        ((f"{FAMILY} Mum", "🇵🇱🇫🇷", "..."), (f"{FAMILY} Mum", "🇵🇱🇫🇷", "..."), (FAMILY, "🇵🇱", ".")),
    ],
)
def test_short_names_and_initials(names, short, initial):
    assert short_names(names) == short
    assert initials(names) == initial


def test_short_names_and_initials_always_differ():
    chance = random.Random(1)
    pieces = ["Ann", "ann", "Anné", "Bartholomew", "e", " ", " ", "-", "(2)", "1", "ß", FAMILY, "李"]
    for _ in range(300):
        drawn = ("".join(chance.choices(pieces, k=chance.randint(1, 5))).strip() for _ in range(8))
        names = tuple(dict.fromkeys(filter(None, drawn)))
        for forms, longest in ((short_names(names), SHORT), (initials(names), 2)):
            assert len({form.casefold() for form in forms}) == len(names), (names, forms)
            assert all(0 < len(letters(form)) <= longest for form in forms), (names, forms)


def test_a_newcomer_takes_a_colour_that_nobody_seated_has():
    full = list(range(10))
    assert colours(11, [full, [*full[:3], None, *full[4:]], [*full[:3], 10, *full[4:]]]) == [*full, 3]


def test_someone_who_comes_back_keeps_their_colour_unless_it_is_in_use():
    assert colours(9, [[0, 1], [None, 1], [0, 1]])[:2] == [0, 1]
    given = colours(11, [[0, 1], [10, 1], [10, 1, 0]])
    assert (given[10], given[1], given[0]) == (0, 1, 2)


def test_each_seat_has_its_players_tag(db):
    match = new_match(names=("Anna Kowalska", "Ben"))
    assert MatchNames(match).tags_at(match.table) == [
        PlayerTag("Anna Kowalska", "Anna", "A", 0),
        PlayerTag("Ben", "Ben", "B", 1),
    ]
