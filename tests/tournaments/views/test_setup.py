import pytest
from django.urls import reverse

from games.registry import all_games
from scorekeeper.clubs.models import Person, SetUp
from scorekeeper.matches.models import Match
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import draws
from scorekeeper.tournaments.rounds.config import RoundsConfig
from scorekeeper.web.writes import as_field
from tests.tournaments.evenings import (
    confirm,
    create,
    deal,
    do,
    fresh,
    key,
    next_round,
    pair,
    play_round,
    rows,
    url,
)
from tests.tournaments.freezeout import evenings as freezeouts
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def meaning(organiser, **fields):
    page = organiser.post("/desk/new/", fields | {"_redraw": "1"})
    return page.context.get("refusal") or " ".join(page.context["meaning"])


def test_the_form_says_what_its_defaults_mean(organiser):
    assert meaning(organiser, players=23).startswith(
        "23 players: five tables of four and one of three. 4 rounds."
    )
    assert meaning(organiser, players=5).startswith("5 players: one table of five.")
    assert "1 sits out. 5 rounds." in meaning(organiser, players=23, game="briscan")
    assert meaning(organiser, players=16, format="knockout") == "3 rounds lead to a winner."


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"players": 1}, "needs at least 2."),
        (
            {"players": 6, "format": "round_robin", "rounds": 9},
            "complete after 5 rounds. Play that many at most",
        ),
        ({"players": 6, "tables": 5}, "Choose from 1 to 3"),
        ({"players": 6, "finals": 8}, "Choose from 2 to 6"),
        ({"players": 5000}, "at most 1000"),
        ({"points-4": "3 2 1"}, "needs 4 place points"),
        ({"date": "31/12"}, "such as 2030-01-31"),
    ],
)
def test_impossible_requests_get_a_sentence_that_says_what_would_work(organiser, fields, advice):
    page = organiser.post("/desk/new/", fields)
    assert page.status_code == 422
    assert advice in page.text
    assert not Tournament.objects.exists()


@pytest.mark.parametrize("typed", ["3 1.5 0", "3 1,5 0", "3, 1.5, 0", "3,1.5,0", "3; 1,5; 0", "3 1½ 0"])
def test_place_points_are_read_as_people_type_them(organiser, typed):
    organiser.post("/desk/new/", {"points-3": typed})
    assert Tournament.objects.get().setup["place_points"] == {"3": ["3", "3/2", "0"]}


def test_the_form_sent_twice_makes_one_tournament(organiser):
    answers = [organiser.post("/desk/new/", {"_nonce": "abc", "name": "Cup"}).url for _ in range(2)]
    assert answers == [url("enter", Tournament.objects.get())] * 2


@pytest.mark.parametrize("game", [key for key, game in all_games().items() if game.records_hands])
def test_every_game_of_rounds_starts_from_the_defaults_and_never_at_an_open_table(organiser, game):
    organiser.post("/desk/new/", {"game": game, "stud.open_table": "on"})
    tournament = Tournament.objects.get()
    assert not tournament.game.is_open(tournament.game_rules)
    if tournament.game_rules.has_partners:
        do(tournament, registration.enter_all, [pair(number) for number in range(1, 5)])
    else:
        do(tournament, registration.enter, list("ABCDEFGH"))
    assert sum(table.match.participants.count() for table in next_round(tournament)) == 8


def test_a_set_up_is_copied(organiser):
    old = create(
        9, "swiss", rules={"max_deals": 6}, table_size=3, rounds=5, place_points={"3": ("5", "5/2", "0")}
    )
    organiser.post(f"/desk/new/?like={old.pk}")
    new = Tournament.objects.latest("pk")
    assert new != old
    assert (new.name, new.format, new.rules, new.setup) == (old.name, old.format, old.rules, old.setup)


def test_a_saved_set_up_is_copied(organiser):
    old = create(9, "swiss", rounds=5)
    fields = Tournament.objects.values("name", "game_key", "format", "rules", "setup").get()
    organiser.post(f"/desk/new/?setup={SetUp.objects.create(**fields).pk}")
    new = Tournament.objects.exclude(pk=old.pk).get()
    assert (new.format, new.setup) == (old.format, old.setup)


def test_new_tie_breaks_are_previewed_before_they_move_the_standings(organiser):
    tournament = create(4, "swiss", "briscan")
    one, two = next_round(tournament)
    key(one, 200, 100)
    key(two, 300, 250)
    form = {"tie_break": ["game_points"]}
    preview = organiser.post(url("set_up", tournament), form)
    assert "How the standings move" in preview.text
    assert next(iter(rows(tournament))) == one.seats[0]
    organiser.post(url("set_up", tournament), form | {"_seen": as_field(preview.context["previewed"])})
    assert next(iter(rows(tournament))) == two.seats[0]


def test_new_place_points_reach_a_round_that_was_played_only_when_asked_to(organiser):
    def points():
        return [row.figures[0] for row in rows(tournament).values()]

    tournament = create(4, rounds=2)
    order = [40, 30, 20, 10]
    (first,) = next_round(tournament)
    key(first, *order)
    assert organiser.post(url("set_up", tournament), {"points-4": "10 5 2 0"}).status_code == 302
    assert points() == [3, 2, 1, 0]
    (second,) = next_round(tournament)
    key(second, *(order[first.seats.index(entrant)] for entrant in second.seats))
    assert points() == [13, 7, 3, 0]

    assert url("rescore", tournament) in organiser.get(url("desk", tournament)).text
    assert "How the standings move" in confirm(organiser, url("rescore", tournament)).text
    assert points() == [20, 10, 4, 0]


@pytest.mark.parametrize("format", ["rotation", "swiss"])
@pytest.mark.parametrize(("before", "after"), [(4, 3), (3, 4), (2, 4), (4, 2)])
def test_a_new_table_size_rescores_no_round_that_was_drawn(organiser, format, before, after):
    tournament = create(13, format, table_size=before, rounds=2, full_tables=True)
    play_round(tournament)
    was = rows(tournament)
    assert organiser.post(url("set_up", tournament), {"table_size": after}).status_code == 302
    assert rows(tournament) == was
    table = play_round(tournament)[0]
    winner = table.seats[table.places.index(1)]
    assert len(table.seats) == (after if format == "swiss" else before)
    assert rows(tournament)[winner].figures[0] - was[winner].figures[0] == len(table.seats) - 1


def test_making_the_lowest_total_win_rescores_no_round_that_was_played():
    tournament = create(4, game="other", rounds=2)
    play_round(tournament)
    was = {entrant: row.figures for entrant, row in rows(tournament).items()}
    do(tournament, lifecycle.set_up, rules=tournament.rules | {"wins": "lowest"})
    assert tournament.game.lowest_wins(tournament.game_rules)
    assert {entrant: row.figures for entrant, row in rows(tournament).items()} == was


def test_new_rules_reach_only_the_tables_that_have_not_begun(organiser):
    tournament = create(8, rounds=2)
    begun, waiting = next_round(tournament)
    deal(begun, 1, 2, 3, 4)
    for settled in ({"game": "stud"}, {"rounds": "9"}):
        assert organiser.post(url("set_up", tournament), settled).status_code == 422
    organiser.post(url("set_up", tournament), {"rummy.max_deals": "6"})
    assert [fresh(table).match.table.rules.max_deals for table in (begun, waiting)] == [4, 6]
    assert fresh(waiting).match.link.code == waiting.match.link.code
    tournament.refresh_from_db()
    assert (tournament.game_key, RoundsConfig.read(tournament.setup).rounds) == ("rummy", 2)


def test_another_game_discards_a_draw_that_is_waiting(organiser):
    tournament = create(8)
    do(tournament, draws.draw, 1)
    organiser.post(url("set_up", tournament), {"game": "briscan"})
    tournament.refresh_from_db()
    assert (tournament.game_key, tournament.rounds.count()) == ("briscan", 0)


def test_a_freezeout_says_why_its_levels_outlast_the_hours(organiser):
    said = meaning(organiser, game="stud", format="freezeout", hours="3")
    assert "13 levels" in said
    assert "Your hours end with level 11, so the rest are spare." in said


def delete(organiser, tournament):
    seen = organiser.get(url("set_up", tournament)).context["progress"]
    organiser.post(url("delete", tournament), {"_seen": as_field(seen)})


def test_a_page_from_before_the_first_round_deletes_no_scores(organiser):
    tournament = create(4, rounds=1)
    seen = organiser.get(url("set_up", tournament)).context["progress"]
    play_round(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    organiser.post(url("delete", tournament), {"_seen": as_field(seen)})
    assert Tournament.objects.get() == tournament


def test_another_game_keeps_the_rounds_and_the_minutes(organiser):
    tournament = create(8, rounds=3, minutes=25)
    assert Window(organiser, url("set_up", tournament), "date").save(game="briscan")
    tournament.refresh_from_db()
    assert [tournament.setup[name] for name in ("table_size", "rounds", "minutes")] == [2, 3, 25]


def test_a_tournament_in_play_cannot_be_deleted(organiser):
    begun, unused, taken_back = create(4), create(4), create(4)
    for tournament in (begun, taken_back):
        next_round(tournament)
    do(taken_back, draws.unpublish, 1)
    kept = set(format_of(begun).match_ids(begun))
    for tournament in (begun, unused, taken_back):
        delete(organiser, tournament)
    assert list(Tournament.objects.all()) == [begun]
    assert set(Match.objects.values_list("pk", flat=True)) == kept


@pytest.mark.parametrize("freezeout", [False, True])
def test_a_finished_tournament_is_deleted_with_its_scores(organiser, client, freezeout):
    season = Season.objects.create(name="Winter")
    tournament = freezeouts.create(9) if freezeout else create(9)
    (freezeouts.play_out if freezeout else play_round)(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    assert "Player 000" in client.get(season.public_url).text
    delete(organiser, tournament)
    assert "Player 000" not in client.get(season.public_url).text
    assert client.get(tournament.public_url).status_code == 404
    assert (Match.objects.count(), Person.objects.count()) == (0, 9)
    assert "Deleted the tournament" in organiser.get(reverse("clubs:actions")).text
