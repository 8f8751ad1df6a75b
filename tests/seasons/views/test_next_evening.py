"""From a season's page to its next evening, with the same set-up and the same people."""

import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.utils import timezone

from scorekeeper.seasons.next_evening import set_up_url
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.entrants import players
from scorekeeper.tournaments.models import Tournament
from tests.seasons.club import START, placed, regular, season
from tests.tournaments.evenings import create, create_pairs, do, url

pytestmark = pytest.mark.django_db


def next_evening(client, winter):
    """The page that asks for players, after the season's button and the set-up form as it is proposed."""
    address = re.search(r'href="([^"]+)">Start the next evening', client.get(winter.public_url).text)[1]
    return client.post(unescape(address), follow=True)


def test_it_has_the_set_up_and_the_players_of_the_seasons_last_evening(organiser):
    winter = season(game="rummy", starts=date(2000, 1, 1))
    last = create(["Bob", "Ann", "Cyd"], "swiss", rounds=2)
    winter.left_out.add(practice := create(["Dee", "Eve"]))
    do(practice, lifecycle.set_finished, finished=True)
    create(["Fay", "Gus"], game="briscan")

    page = next_evening(organiser, winter)
    new = page.context["tournament"]
    assert (new.format, new.setup, new.rules) == ("swiss", last.setup, last.rules)
    assert new.date == last.date + timedelta(weeks=1)
    assert [person.name for person in page.context["last_players"]] == ["Ann", "Bob", "Cyd"]
    assert [person.name for person in page.context["others"]] == ["Dee", "Eve", "Fay", "Gus"]
    assert f'href="{new.get_absolute_url()}">Go on with' in organiser.get(winter.public_url).text
    assert "Season: Winter" in organiser.get(new.get_absolute_url()).text
    assert "Season: Winter" not in organiser.get(practice.get_absolute_url()).text


def test_pairs_come_back_as_pairs(organiser):
    last, new = create_pairs(3), create_pairs(0)
    do(new, registration.enter_all, [registration.Entry([regular("South 2"), "Zed"], 1)])
    address = f"{url('enter', new)}?like={last.pk}"
    offered = organiser.get(address).context["last_pairs"]
    assert [people[0].name for people in offered.values()] == ["North 1", "North 3"]
    shown = organiser.post(address, {"pair": list(offered)})
    ticked = re.findall(r'type="hidden" name="regular" value="(\d+)"', shown.text)
    again = organiser.post(address, {"regular": ticked}).context["rows"]
    assert [(line.name, form.initial["pair"]) for line, form, *_ in again] == [
        ("North 1", 2),
        ("South 1", 2),
        ("North 3", 3),
        ("South 3", 3),
    ]
    assert len(players(new)) == 1
    assert re.search(r">Pairs</a>", shown.text)


def test_any_new_tournament_offers_those_who_last_played_its_game(organiser):
    placed(0, Ann=1, Bob=2)
    placed(1, Cyd=1, Bob=2)
    placed(2, {"game_key": "briscan"}, Dee=1)
    placed(9, Eve=1)
    empty = placed(2)
    Tournament.objects.filter(pk=(new := create([])).pk).update(date=START + timedelta(weeks=3))
    offered = organiser.get(url("enter", new), {"like": empty.pk}).context["last_players"]
    assert [person.name for person in offered] == ["Bob", "Cyd"]


def test_a_first_evening_has_the_seasons_game_and_falls_within_it(organiser):
    opens = timezone.localdate() + timedelta(days=30)
    new = next_evening(organiser, season(game="belote", starts=opens)).context["tournament"]
    assert (new.game_key, new.date) == ("belote", opens)
    closing = season(game="belote", starts=opens, ends=opens + timedelta(days=3))
    assert set_up_url(closing).endswith(f"like={new.pk}&date={closing.ends}")
    later = season(game="belote", starts=opens + timedelta(days=90))
    assert set_up_url(later).endswith(f"like={new.pk}&date={later.starts}")


def test_only_organisers_are_offered_it_and_only_while_the_season_lasts(organiser):
    winter, over = season(), season(starts=date(2001, 1, 1), ends=date(2001, 6, 1))
    assert "next-evening" in organiser.get(winter.public_url).text
    assert "next-evening" not in organiser.get(over.public_url).text
    organiser.logout()
    assert "next-evening" not in organiser.get(winter.public_url).text


def test_a_date_or_a_game_that_is_none_is_ignored(organiser):
    form = organiser.get("/desk/new/", {"date": "2030-02-31", "game": "chess"}).context["form"]
    assert (form.initial["date"], form.chosen_game.key) == (timezone.localdate(), "rummy")
