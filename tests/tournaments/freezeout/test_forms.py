import re

import pytest
from django.urls import reverse

from scorekeeper.clubs.models import SetUp
from scorekeeper.tournaments.engine.freezeout.levels import propose
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.models import Tournament
from tests.matches.phones import text_of
from tests.tournaments.evenings import url
from tests.tournaments.freezeout.evenings import LEVELS, POKER, STUD, create, level

NEW = "/desk/new/"
CHOICE = {"game": "stud", "format": "freezeout", "players": "23"}


def redrawn(organiser, fields, address=NEW):
    """The form's fields as the browser would send them next."""
    page = organiser.post(address, fields | {"_redraw": "1"}).text
    typed = re.findall(r'<input type="(?:text|hidden|date)"[^>]*? name="([^"]+)"(?: value="([^"]*)")?', page)
    ticked = re.findall(
        r'<input type="(?:checkbox|radio)"[^>]*? name="([^"]+)"(?: value="([^"]*)")?[^>]*? checked', page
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


def test_an_ante_can_be_a_whole_big_blind(organiser):
    address = url("set_up", create(9, game="poker"))
    form = redrawn(organiser, redrawn(organiser, {}, address) | {"ante-3": "100"}, address)
    assert saved(organiser, form, address).levels[3] == level(POKER, 50, 100, 100, 5, 10)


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


POKER_NIGHT = {"game": "poker", "players": "20"}


def test_choosing_poker_leads_straight_to_a_freezeout_with_blinds(organiser):
    form = redrawn(organiser, redrawn(organiser, {"game": "rummy", "format": "swiss"}) | POKER_NIGHT)
    setup = saved(organiser, form)
    assert (setup.seats, setup.sells_chips, setup.levels) == (10, False, propose(POKER, 20, 5000, 25, 180))
    assert Tournament.objects.get().game_rules.big_blind == 50
    refused = organiser.post(NEW, form | {"format": "swiss"})
    assert "is not a format for Poker" in text_of(refused)


def test_another_game_gets_levels_and_tables_of_its_own(organiser):
    form = redrawn(organiser, redrawn(organiser, POKER_NIGHT) | {"minutes-0": "7", "seats": "9"})
    form = redrawn(organiser, form | {"game": "stud", "format": "freezeout", "initial-format": "rotation"})
    setup = saved(organiser, form)
    assert (setup.seats, setup.levels) == (8, propose(STUD, 20, 5000, 5, 180))

    address = url("set_up", Tournament.objects.get())
    form = redrawn(organiser, redrawn(organiser, {}, address) | POKER_NIGHT, address)
    assert saved(organiser, form, address).levels == propose(POKER, 20, 5000, 25, 180)
    assert Tournament.objects.get().game_rules.small_blind == 25


def test_the_blinds_follow_antes_and_rebuys_and_a_copy_keeps_them(organiser):
    more = {"antes": "on", "rebuy_chips": "5000", "add_on_chips": "5000", "rebuy_until": "3", "seats": "9"}
    setup = saved(organiser, redrawn(organiser, redrawn(organiser, POKER_NIGHT) | more))
    assert (setup.seats, setup.rebuy_chips, setup.rebuy_limit, setup.add_on_chips) == (9, 5000, None, 5000)
    assert setup.levels[2].rest
    assert setup.levels[-1].stakes["ante"]
    plain = propose(POKER, 20, 5000, 25, 180, antes=True, break_after=3)
    assert setup.levels[-1].stakes["big_blind"] > plain[-1].stakes["big_blind"]

    first = Tournament.objects.get().pk
    organiser.post(reverse("tournaments:set_ups"), {"tournament": first, "name": "Thursdays"})
    for address in (f"{NEW}?like={first}", f"{NEW}?setup={SetUp.objects.get().pk}"):
        assert saved(organiser, redrawn(organiser, {}, address), address) == setup
    assert Tournament.objects.count() == 3


def test_a_set_up_that_was_stored_before_there_were_blinds_opens_as_it_was(organiser):
    tournament = create(9)
    old = {
        key: tournament.setup[key]
        for key in ("levels", "stack", "chip", "minutes", "late_until", "re_entries")
    }
    assert set(old["levels"][0]) == {"ante", "bring_in", "small_bet", "big_bet", "chip", "minutes", "rest"}
    Tournament.objects.update(setup=old)
    address = url("set_up", tournament)
    assert saved(organiser, redrawn(organiser, {}, address), address) == FreezeoutConfig.of(tournament)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seats": "11"}, "“Seats at a table” must be from 4 to 10"),
        ({"rebuy_chips": "1010"}, "1010 cannot be paid when the smallest chip is 25"),
        ({"rebuy_limit": "0"}, "“Rebuys for each player” must be from 1"),
        ({"small_blind-1": "500"}, "Level 2: The small blind (500) cannot be more"),
        ({"big_blind-0": ""}, "Level 1: Fill in “Big blind”"),
    ],
)
def test_a_refusal_of_blinds_or_rebuys_names_the_cause(organiser, fields, words):
    assert words in text_of(organiser.post(NEW, redrawn(organiser, POKER_NIGHT) | fields))
