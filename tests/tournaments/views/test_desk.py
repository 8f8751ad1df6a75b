import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from scorekeeper.matches.models import Match
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import results
from scorekeeper.tournaments.timer import Timer
from tests.matches.phones import text_of
from tests.tournaments.evenings import (
    confirm,
    create,
    deal,
    do,
    key,
    minutes_left,
    next_round,
    play_round,
    url,
)
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def test_slow_tables_and_warnings_stand_out(organiser):
    tournament = create(16)
    quiet, behind, *others = next_round(tournament)
    for table, deals in [(quiet, 3), (behind, 1), *((table, 3) for table in others)]:
        for _ in range(deals):
            deal(table, 1, 2, 3, 4)
    Match.objects.filter(pk=quiet.match_id).update(updated=timezone.now() - timedelta(minutes=20))
    step = others[0].match.live_steps.first()
    step.outcome["warnings"] = [{"code": "told.sit_out", "params": {"seat": 1}}]
    step.save()

    page = organiser.get(url("desk", tournament))
    assert [card.slow for card in page.context["cards"]] == [True, True, False, False]
    assert "Last entry 20 min ago" in page.text
    assert f"Deal 1: {tournament.entrants.get(pk=others[0].seats[1]).person.name} sits out" in page.text


def clock_buttons(organiser, tournament):
    return Window(organiser, url("desk", tournament), "minutes")


def test_time_added_by_a_form_that_is_sent_twice_counts_once(organiser):
    tournament = create(4, minutes=30)
    next_round(tournament)
    window = clock_buttons(organiser, tournament)
    for _ in range(2):
        window.send(minutes="5")
    page = text_of(organiser.get(url("desk", tournament)))
    assert (minutes_left(tournament), "Not saved" in page) == (35, False)


def test_two_organisers_add_five_minutes_once_and_a_second_press_adds_five_more(organiser):
    tournament = create(4, minutes=30)
    next_round(tournament)
    for window in [clock_buttons(organiser, tournament) for _ in range(2)]:
        window.send(minutes="5")
    assert minutes_left(tournament) == 35
    assert "since you looked: the clock." in organiser.get(url("desk", tournament)).text
    clock_buttons(organiser, tournament).send(minutes="5")
    assert minutes_left(tournament) == 40


def test_time_passing_makes_no_clock_button_stale(organiser, monkeypatch):
    tournament = create(4, minutes=30)
    next_round(tournament)
    do(tournament, lifecycle.run_clock, running=True)
    window, later = clock_buttons(organiser, tournament), timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    Timer().step()
    window.send(minutes="5")
    assert minutes_left(tournament) == 5


def test_finishing_early_names_what_will_not_count(organiser):
    tournament = create(4, rounds=3)
    play_round(tournament)
    next_round(tournament)
    assert "Round 2, table 1 has no result" in confirm(organiser, url("finish", tournament)).text
    assert not Match.objects.filter(locked=False).exists()
    organiser.post(url("reopen", tournament))
    assert Match.objects.filter(locked=False).count() == 2


@pytest.mark.sqlite
def test_a_finished_evening_offers_a_backup(organiser):
    tournament = create(4, rounds=1)
    play_round(tournament)
    confirm(organiser, url("finish", tournament))
    assert "Save a backup file" in organiser.get(url("desk", tournament)).text


def test_a_stranger_finds_only_listed_tournaments_on_the_home_page(client):
    listed, unlisted = create(0), create(0)
    Tournament.objects.filter(pk=listed.pk).update(listed=True)
    page = client.get("/").text
    assert listed.public in page
    assert unlisted.public not in page


def test_the_next_step_is_a_table_left_behind_before_it_is_the_finish(organiser):
    tournament = create(4, rounds=2)
    next_round(tournament)
    play_round(tournament)
    step = organiser.get(url("desk", tournament)).context["step"]
    assert [button.url for button in step.buttons] == [url("key_in", tournament, 1)]


def test_a_new_draw_is_not_offered_while_the_round_before_lacks_a_result(organiser):
    tournament = create(4, "swiss", "briscan")
    first, _ = play_round(tournament)
    next_round(tournament)
    do(tournament, results.undo, first, first.match.changes.latest("pk").pk)
    step = organiser.get(url("desk", tournament)).context["step"]
    assert [button.url for button in step.buttons] == [url("key_in", tournament, 1)]


def test_a_clubs_own_game_goes_by_its_name(organiser):
    tournament = create(4, game="other", rules={"name": "Tarot"})
    next_round(tournament)
    for address in ("/", url("set_up", tournament)):
        assert "Tarot · Rotation" in organiser.get(address).text


def test_an_organiser_keeps_the_same_tabs_on_the_public_pages(organiser):
    tournament = create(4)
    (table,) = play_round(tournament)

    def tabs(browser, *page):
        nav = re.search(
            r'<nav class="tabs".*?</nav>', browser.get(url(page[0], tournament, *page[1:])).text, re.DOTALL
        )
        return re.findall(r">([^<>]+)</a>", nav[0])

    for page in (("desk",), ("standings",), ("public",), ("player", table.seats[0])):
        assert tabs(organiser, *page) == ["Desk", "Players", "Seats", "Standings", "Set-up"]
    assert tabs(Client(), "standings") == ["Seats", "Standings", "Table code"]


def test_the_club_lists_its_tournaments(organiser):
    assert f'href="{create(4).get_absolute_url()}"' in organiser.get(reverse("club")).text


def test_the_standings_have_a_column_for_each_round(client):
    tournament = create(4, rounds=2, rank_by="game_points")
    for totals in ((71, 52, 33, 14), (5, 5, 5, 5)):
        key(next_round(tournament)[0], *totals)
    page = client.get(url("standings", tournament)).text
    assert re.findall(r'by-round">([^<]*)<', page)[:6] == ["Round 1", "Round 2", "71", "5", "52", "5"]
