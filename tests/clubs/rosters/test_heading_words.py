"""People whose names are also the headings of other lists."""

import pytest

from scorekeeper.clubs.rosters.names import UNLIKE
from scorekeeper.clubs.rosters.roster import find_names
from scorekeeper.clubs.rosters.sheet import ListRow, ListSheet


def read(*lines):
    rows = tuple(ListRow(number, tuple(line.split(";"))) for number, line in enumerate(lines, 1))
    return find_names([ListSheet(rows)])


@pytest.mark.parametrize("name", ["Last", "Elo", "Paye", "Rank"])
@pytest.mark.parametrize("place", range(4))
def test_such_a_name_is_taken_and_marked(name, place):
    names = ["Ann", "Bob", "Cyd"]
    names.insert(place, name)
    roster = read(*names)
    assert roster.names == names
    assert [line.name for line in roster.lines if line.remark is UNLIKE] == [name]


def test_such_a_surname_does_not_make_its_row_the_headings():
    assert read("Ann;Lee", "James;Last", "Cyd;Roy").names == ["Ann Lee", "James Last", "Cyd Roy"]


def test_real_headings_are_still_left_out():
    assert read("First;Last", "Ann;Lee").names == ["Ann Lee"]
    assert read("Name", "Ann Lee").names == ["Ann Lee"]
