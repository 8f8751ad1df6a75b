"""People of one name stay two people, and entering one never renames the other."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.clubs.models import Person
from scorekeeper.seasons.table import season_table
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.entrants import players
from tests.exports.tournament_file.files import saved
from tests.matches.phones import new_match, text_of
from tests.seasons.club import placed, regulars, season
from tests.tournaments.evenings import create, do, next_round, people, play_round, url
from tests.tournaments.views.list_preview import send
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db

LONG = "Małgorzata Świętosława Brzęczyszczykiewicz-Żółtowska Kowalska"[:58]


def names(tournament):
    tournament.refresh_from_db()
    return [player.name for player in players(tournament).values()]


def read(organiser, tournament, *lines, **more):
    return organiser.post(url("enter", tournament), {"pasted": "\n".join(lines), **more})


def confirm(organiser, tournament, page, **changed):
    """Press the main button, with the form as the page has it but for `changed`."""
    return send(organiser, tournament, page, do="add", **changed)


@pytest.mark.parametrize("name", ["Ann Lee", LONG])
@pytest.mark.parametrize("as_file", [False, True])
def test_the_same_list_finds_the_same_people_every_evening(organiser, name, as_file):
    evenings = []
    for _ in range(3):
        tournament, text = create(0), f"Name\n{name}\nBob Ray\n{name}"
        source = {"file": SimpleUploadedFile("club.csv", text.encode())} if as_file else {"pasted": text}
        confirm(organiser, tournament, organiser.post(url("enter", tournament), source))
        evenings.append(people(tournament))
    assert evenings[0] == evenings[1] == evenings[2]
    assert Person.objects.count() == len(set(names(tournament))) == 3


def test_namesakes_who_were_given_better_names_are_still_found_by_the_old_list(organiser):
    first, second = regulars("Ann Lee", "Ann Lee (2)")
    first.rename("Ann Lee of Ely")
    second.rename("Annie Lee")
    tournament = create(0)
    for _ in range(2):
        confirm(organiser, tournament, read(organiser, tournament, "Ann Lee", "Ann Lee"))
    assert people(tournament) == [first, second]


def test_a_number_on_the_list_picks_that_regular(organiser):
    first, second = regulars("Ann Lee", "Ann Lee (2)")
    tournament = create(0)
    confirm(organiser, tournament, read(organiser, tournament, "Ann Lee (2)", "Ann Lee"))
    assert people(tournament) == [second, first]


def test_the_organiser_is_asked_which_of_two_has_come_and_keeps_the_other_answers(organiser):
    _first, second, bob = regulars("Ann Lee", "Ann Lee (2)", "Bob Ray")
    tournament = create(0)
    page = read(organiser, tournament, "Ann Lee", "Bob Ray", "Tom Fox")
    asked = confirm(organiser, tournament, page, add={2: False}, who={1: ""})
    assert (asked.context["refusal"], people(tournament)) == ("Choose who Ann Lee is.", [])
    confirm(organiser, tournament, asked, who={0: second.pk})
    assert people(tournament)[0] == second
    assert names(tournament) == ["Ann Lee (2)", "Bob Ray (2)"]
    assert not bob.entries.exists()


def test_one_regular_cannot_be_two_names_on_the_list(organiser):
    first, _second = regulars("Ann Lee", "Ann Lee (2)")
    tournament = create(0)
    page = read(organiser, tournament, "Ann Lee", "Ann Lee")
    refused = confirm(organiser, tournament, page, who={1: first.pk})
    assert "Ann Lee is chosen for two players" in refused.context["refusal"]
    assert Person.objects.count() == 2


def test_a_late_namesake_is_the_regular_who_is_not_here_yet(organiser):
    first, second = regulars("Ann Lee", "Ann Lee (2)")
    tournament = create([first, "Bob Ray", "Tom Fox"])
    next_round(tournament)
    page = read(organiser, tournament, "Ann Lee")
    assert "Already entered" in page.text
    confirm(organiser, tournament, page, add={0: True})
    assert people(tournament)[-1] == second


def test_a_list_that_is_read_again_adds_only_the_namesake_who_is_missing(organiser):
    first, second = regulars("Ann Lee", "Ann Lee (2)")
    tournament = create([second])
    confirm(organiser, tournament, read(organiser, tournament, "Ann Lee", "Ann Lee"))
    assert people(tournament) == [second, first]


def test_a_guest_gets_the_number_and_the_regular_keeps_her_name(organiser):
    past = create(["Ann Lee", "Bob Ray"])
    play_round(past)
    do(past, lifecycle.set_finished, finished=True)
    regular, tournament = people(past)[0], create(0)
    confirm(organiser, tournament, read(organiser, tournament, "Ann Lee"), who={0: ""})
    organiser.post(url("enter", tournament), {"regular": [regular.pk]})
    assert names(past) == ["Ann Lee", "Bob Ray"]
    assert names(tournament) == ["Ann Lee (2)", "Ann Lee"]


def test_regulars_who_already_share_a_name_are_told_apart_and_not_renamed(organiser):
    stored = ["Ann Lee", "Ann Lee (2)", "Ann Lee (2)", "ann lee"]
    club, tournament = regulars(*stored), create(0)
    for person in club:
        organiser.post(url("enter", tournament), {"regular": [person.pk]})
    assert [person.name for person in people(tournament)] == stored
    shown = ["Ann Lee", "Ann Lee (2)", "Ann Lee (3)", "ann lee (4)"]
    assert names(tournament) == shown
    assert [player["name"] for player in saved(organiser, tournament)["players"]] == shown
    assert "ann lee (4)" in organiser.get(url("entrant", tournament, max(players(tournament)))).text


def test_namesakes_are_offered_with_the_day_they_last_played(organiser):
    placed(**{"Ann Lee": 1, "Bob Ray": 2})
    regulars("Ann Lee")
    page = text_of(organiser.get(url("enter", create(0))))
    assert page.count("last here on") == page.count("Ann Lee, last here on") == 1


def test_a_season_tells_namesakes_apart():
    placed(**{"Ann Lee": 1, "Bob Ray": 2})
    Person.objects.update(name="Ann Lee")
    assert [row.name for row in season_table(season()).rows] == ["Ann Lee", "Ann Lee (2)"]


def test_a_table_and_its_record_tell_namesakes_apart(client):
    match = new_match(names=("Ann Lee", "Ann Lee"))
    assert "Ann Lee (2)" in client.get(match.get_absolute_url()).text
    assert client.get(f"{match.public_url}record.json").json()["players"] == ["Ann Lee", "Ann Lee (2)"]


def test_the_desk_does_not_give_one_regular_the_name_of_another(organiser):
    regulars("Ann Lee")
    tournament = create(["Anne Lee"])
    window = Window(organiser, url("entrant", tournament, min(players(tournament))), "name")
    assert "Ann Lee is already a regular" in organiser.get(window.send(name="Ann Lee").url).text
