import re

import pytest

from scorekeeper.tournaments.engine.freezeout.levels import propose
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.models import Tournament
from tests.matches.phones import text_of
from tests.tournaments.evenings import url
from tests.tournaments.freezeout.evenings import LEVELS, STUD, create, level

NEW = "/desk/new/"
CHOICE = {"game": "stud", "format": "freezeout", "players": "23"}


def redrawn(organiser, fields, address=NEW):
    """The form's fields as the browser would send them next."""
    page = organiser.post(address, fields | {"_redraw": "1"}).text
    typed = re.findall(r'<input type="(?:text|hidden|date)"[^>]*? name="([^"]+)"(?: value="([^"]*)")?', page)
    ticked = re.findall(
        r'<input type="(?:checkbox|radio)"[^>]*? name="([^"]+)"(?: value="([^"]*)")? checked', page
    )
    return dict(typed) | {name: value or "on" for name, value in ticked}


def saved(organiser, fields, address=NEW):
    response = organiser.post(address, fields)
    assert response.status_code == 302, response.context["refusal"]
    return FreezeoutConfig.of(Tournament.objects.latest("pk"))


def test_only_games_of_chips_are_offered_a_freezeout(organiser):
    assert "Freezeout" not in organiser.post(NEW, {"game": "rummy", "_redraw": "1"}).text
    assert "Freezeout" in organiser.post(NEW, {"game": "stud", "_redraw": "1"}).text


def test_the_levels_follow_the_players_the_chips_and_the_hours(organiser):
    form = redrawn(organiser, CHOICE) | {"players": "40", "stack": "10 000", "chip": "25", "hours": "2,5"}
    assert saved(organiser, form).levels == propose(STUD, 40, 10_000, 25, 150)
    assert Tournament.objects.get().game_rules.stacks == 10_000


def test_edited_levels_stay_until_a_new_proposal_is_asked_for(organiser):
    form = redrawn(organiser, redrawn(organiser, CHOICE) | {"minutes-0": "7"})
    form = redrawn(organiser, form | {"players": "50"})
    assert saved(organiser, form).levels[0].minutes == 7
    form = redrawn(organiser, form | {"propose": "on"})
    assert saved(organiser, form).levels == propose(STUD, 50, 5000, 5, 180)


def test_a_level_is_dropped_and_another_added_during_play(organiser):
    address = url("set_up", create(9))
    form = redrawn(organiser, {}, address)
    form |= {name: "" for name in form if name.endswith("-1")}
    form |= {"bring_in-4": "100", "small_bet-4": "400", "big_bet-4": "800", "minutes-4": "5"}
    levels = saved(organiser, redrawn(organiser, form, address), address).levels
    assert levels == (LEVELS[0], *LEVELS[2:], level(STUD, 0, 100, 400, 800, 5, 5))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"stack": "5001"}, "5001 cannot be paid when the smallest chip is 5"),
        ({"chip": ""}, "“Smallest chip” must be from 1"),
        ({"hours": "soon"}, "Give the hours"),
        ({"players": "1"}, "at least two players"),
        ({"small_bet-2": ""}, "Level 3: Fill in “Small bet”"),
        ({"ante-0": "x"}, "Level 1: “x” is not a whole number"),
        ({"ante-1": "-5"}, "Level 2: The ante can be 0"),
    ],
)
def test_a_refusal_names_the_cause(organiser, fields, words):
    response = organiser.post(NEW, redrawn(organiser, CHOICE) | fields)
    assert response.status_code == 422
    assert words in text_of(response)
