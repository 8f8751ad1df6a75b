import json
from datetime import date
from fractions import Fraction

import pytest
from django.urls import reverse

from games.messages import Refused
from scorekeeper.clubs import actions
from scorekeeper.clubs.editor import ClubEditor
from scorekeeper.clubs.models import Action, Person
from scorekeeper.exports import grids
from scorekeeper.exports.results_grid import results_grid
from scorekeeper.exports.tournament_file import reading
from scorekeeper.exports.tournament_file.building import build
from scorekeeper.exports.tournament_file.common import TWICE
from scorekeeper.exports.tournament_file.writing import as_file, dump
from scorekeeper.matches.names import MatchNames
from scorekeeper.players import career, merging
from scorekeeper.players.anonymity import make_anonymous
from scorekeeper.seasons.table import season_table
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.entrants import players
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import attendance, draws, results, swaps
from scorekeeper.tournaments.rounds.replacing import PLAYS_ELSEWHERE, replace_partner
from scorekeeper.web.writes import editing
from tests.seasons.club import season
from tests.tournaments.evenings import (
    confirm,
    create_pairs,
    deal,
    do,
    form_on,
    fresh,
    key,
    next_round,
    pair,
    play_round,
    press,
    rows,
    tables,
    url,
)
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def names_at(table):
    return list(MatchNames(fresh(table).match).by_player)


def entrant(tournament, number):
    return tournament.entrants.get(number=number)


def table_of(tournament, round, number):
    return next(each for each in tables(tournament, round) if entrant(tournament, number).pk in each.seats)


def person(name):
    return Person.objects.get(name=name)


def season_points():
    return {row.name: row.total for row in season_table(season(starts=date(2000, 1, 1))).rows}


def test_two_pairs_make_a_table_with_partners_opposite():
    tournament = create_pairs(5, rank_by="game_points")
    table, _other = next_round(tournament)
    one, other = (players(tournament)[each].number for each in table.seats)
    assert names_at(table) == [f"North {one}", f"North {other}", f"South {one}", f"South {other}"]
    deal(table, 100, 62)
    do(tournament, results.end, table)
    assert fresh(table).scores == [100, 62]
    assert [rows(tournament)[each].figures[0] for each in table.seats] == [100, 62]
    assert rows(tournament)[table.seats[0]].name == f"North {one} & South {one}"


@pytest.mark.parametrize(
    ("format", "setup", "rounds"),
    [
        ("rotation", {"rounds": 3}, 3),
        ("swiss", {"rounds": 2, "finals": 4, "third_place": True}, 4),
        ("round_robin", {}, 5),
        ("double_round_robin", {}, 10),
        ("knockout", {}, 3),
    ],
)
def test_every_format_takes_pairs_and_its_file_comes_back_whole(format, setup, rounds):
    tournament = create_pairs(5, format, **setup)
    for _ in range(rounds):
        play_round(tournament)
    with pytest.raises(Refused) as refusal:
        do(tournament, draws.draw, rounds + 1)
    assert refusal.value.message == draws.ALL_PLAYED()
    do(tournament, lifecycle.set_finished, finished=True)
    assert min(row.place for row in rows(tournament).values()) == 1
    copy = build(reading.load(reading.parse(as_file(tournament))), {}, "request")
    assert dump(copy) == dump(tournament)
    assert dump(copy)["version"] == 2


def test_a_knockout_table_ends_when_a_pair_leads_and_plays_on_when_level():
    tournament = create_pairs(4, "knockout", rules={"max_deals": 1})
    won, level = next_round(tournament)
    deal(won, 100, 62)
    deal(level, 81, 81)
    assert (fresh(won).done, fresh(level).done) == (True, False)


def test_both_members_get_the_pairs_place_and_partners_are_no_rivals():
    tournament = create_pairs(2, rounds=1)
    (table,) = next_round(tournament)
    key(table, *(1200 if each == entrant(tournament, 2).pk else 800 for each in table.seats))
    do(tournament, lifecycle.set_finished, finished=True)
    assert season_points() == {"North 2": 2, "South 2": 2, "North 1": 1, "South 1": 1}
    (result,) = career.results(person("South 2"))
    assert (result.place, result.field, result.won) == (1, 2, True)
    assert [(each.name, each.ahead) for each in career.rivals(person("South 2"))] == [
        ("North 1", 1),
        ("South 1", 1),
    ]


def test_a_replaced_partner_keeps_the_rounds_that_they_played(organiser):
    tournament = create_pairs(4, "round_robin")
    play_round(tournament)
    next_round(tournament)
    token, pk = table_of(tournament, 2, 1).match.link.token, entrant(tournament, 1).pk
    preview = confirm(
        organiser, url("replace_partner", tournament, pk), leaving=person("South 1").pk, name="Zoé"
    )
    assert "From round 2 on, the pair is North 1 &amp; Zoé." in preview.text
    assert ["Zoé" in names_at(table_of(tournament, round, 1)) for round in (1, 2, 3)] == [False, True, True]
    assert table_of(tournament, 2, 1).match.link.token == token
    assert actions.describe([Action.objects.first()])[0][1] == "Replaced South 1 with Zoé from round 2 on."
    page = organiser.get(url("player", tournament, pk)).text
    assert (page.count("North 1 &amp; South 1"), "North 1 &amp; Zoé" in page) == (1, True)

    key(table_of(tournament, 1, 1), 5, 7)  # a correction finds the pair by who played then
    assert "South 1" in names_at(table_of(tournament, 1, 1))
    key(table_of(tournament, 2, 1), 9, 8)
    do(tournament, replace_partner, pk, 1, person("South 1"), 3)
    assert ["Zoé" in names_at(table_of(tournament, round, 1)) for round in (1, 2, 3)] == [False, True, False]
    tournament.refresh_from_db()
    written = [row[4] for row in results_grid(tournament).rows if row[3] == 1]
    assert written == ["North 1 & South 1", "North 1 & Zoé"]

    do(tournament, lifecycle.set_finished, finished=True)
    points = season_points()
    assert points["Zoé"] == points["South 1"] == points["North 1"]
    assert len(career.results(person("South 1"))) == 1
    assert dump(build(reading.load(dump(tournament)), {}, "request")) == dump(tournament)


def test_a_partner_replaced_from_the_start_leaves_the_tournament_and_the_scores_stay():
    tournament = create_pairs(2)
    (table,) = play_round(tournament)
    do(tournament, replace_partner, entrant(tournament, 1).pk, 0, "Zoé", 1)
    assert not person("North 1").entries.exists()
    assert sorted(names_at(table)) == ["North 2", "South 1", "South 2", "Zoé"]
    assert fresh(table).scores == table.scores


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("North 2", PLAYS_ELSEWHERE(name="North 2", number=2)),
        ("North 1", registration.ENTERED_ALREADY(name="North 1")),
    ],
)
def test_nobody_has_two_seats_in_a_round(name, message):
    tournament = create_pairs(2)
    with pytest.raises(Refused) as refusal:
        do(tournament, replace_partner, entrant(tournament, 1).pk, 1, person(name), 1)
    assert refusal.value.message == message


@pytest.mark.parametrize("played", [0, 1])
def test_the_halves_of_two_broken_pairs_join_up(organiser, played):
    tournament = create_pairs(4, "round_robin")
    for _ in range(played):
        play_round(tournament)
    next_round(tournament)
    stays, goes = (players(tournament)[each] for each in tables(tournament, 1)[0].seats)
    joining, leaving = goes.members[0].name, stays.members[1].name
    do(tournament, attendance.withdraw, [goes.id], played + 1)
    address = url("replace_partner", tournament, stays.id)
    assert joining in [each.name for each in organiser.get(address).context["regulars"]]
    preview = confirm(organiser, address, leaving=person(leaving).pk, regular=person(joining).pk)
    assert f"which has withdrawn, is now listed as {leaving} &amp; South {goes.number}." in preview.text
    assert {joining, f"North {stays.number}"} < set(names_at(table_of(tournament, 3, stays.number)))

    for table in tables(tournament, 1)[:played]:  # where they were opponents
        key(table, 900, 700)
        assert fresh(table).seats == [stays.id, goes.id]
    for table in tables(tournament, 3):
        if table.is_played:
            key(table, *(900 if each == stays.id else 700 for each in table.seats))
    do(tournament, lifecycle.set_finished, finished=True)
    points = season_points()
    assert points[joining] == points[f"North {stays.number}"] == max(points.values())
    assert [each.place for each in career.results(person(joining))] == [1]
    assert dump(build(reading.load(dump(tournament)), {}, "request")) == dump(tournament)


def test_nobody_is_taken_from_a_round_that_they_played_for_another_pair():
    tournament = create_pairs(4)
    play_round(tournament)
    do(tournament, attendance.withdraw, [entrant(tournament, 2).pk], 2)
    with pytest.raises(Refused) as refusal:
        do(tournament, replace_partner, entrant(tournament, 1).pk, 1, person("North 2"), 1)
    assert refusal.value.message == PLAYS_ELSEWHERE(name="North 2", number=2)


def test_in_the_last_round_a_newcomer_plays_that_round(organiser):
    tournament = create_pairs(2, rounds=1)
    (table,) = next_round(tournament)
    deal(table, 100, 62)
    address = url("replace_partner", tournament, entrant(tournament, 1).pk)
    confirm(organiser, address, leaving=person("South 1").pk, name="Zoé")
    assert "Zoé" in names_at(table)


def test_a_file_with_someone_in_two_pairs_at_once_is_refused():
    data = dump(create_pairs(2))
    data["players"][1]["pair"]["members"].append({"name": "North 1", "from_round": 2})
    with pytest.raises(Refused) as refusal:
        reading.load(data)
    assert refusal.value.message.params["fault"] == TWICE(name='"North 1"')


@pytest.mark.parametrize("follow", [False, True])
@pytest.mark.parametrize("same_table", [False, True])
def test_pairs_that_sat_in_the_wrong_seats_change_places_whole(follow, same_table):
    tournament = create_pairs(4, rank_by="game_points")
    first, second = next_round(tournament)
    deal(first, 100, 62)
    deal(second, 20, 142)
    one, other, theirs = (first.seats[0], *((first.seats[1], 62) if same_table else (second.seats[1], 142)))
    do(tournament, swaps.swap, 1, one, other, scores_follow=follow)
    for table in (first, second):
        do(tournament, results.end, table)
    assert fresh(first).seats[0] == other
    totals = [rows(tournament)[each].figures[0] for each in (one, other)]
    assert totals == ([100, theirs] if follow else [theirs, 100])


def test_a_pair_withdraws_and_a_late_pair_takes_the_empty_seats():
    tournament = create_pairs(4)
    table = next_round(tournament)[0]
    do(tournament, attendance.withdraw, table.seats[:1], 1)
    assert fresh(table).done
    (late,) = do(tournament, registration.enter_all, [pair(9)])
    do(tournament, attendance.join, late.pk, table.number)
    assert (names_at(table)[::2], fresh(table).done) == (["North 9", "South 9"], False)


def test_a_pair_is_numbered_and_named_and_each_member_renamed(organiser):
    tournament = create_pairs(2)
    pk = entrant(tournament, 1).pk
    page, address = url("entrant", tournament, pk), url("name_pair", tournament, pk)
    assert "There is already a pair 2." in press(organiser, page, address, number="2", name="").text
    press(organiser, page, address, number="14", name="The <Aces>")
    press(organiser, page, url("rename", tournament, pk), person=person("South 1").pk, name="Bo")
    listed = organiser.get(url("players", tournament)).text
    assert "No. 14</span> The &lt;Aces&gt; (North 1 &amp; Bo)" in listed
    stranger = press(organiser, page, url("rename", tournament, pk), person=person("South 2").pk, name="Cy")
    assert "Things have changed" in stranger.text


def test_anonymising_a_member_also_clears_a_pairs_name_that_mentions_them():
    tournament = create_pairs(0)
    entries = [
        registration.Entry(["Ann Martin", "Bo"], 1, "Les Martin"),
        registration.Entry(["Cy", "Di"], 2, "Aces"),
    ]
    do(tournament, registration.enter_all, entries)
    make_anonymous([ann := person("Ann Martin")])
    tournament.refresh_from_db()
    assert [each.name for each in players(tournament).values()] == [
        f"… (Anon. {ann.pk} & Bo)",
        "Aces (Cy & Di)",
    ]


@pytest.mark.parametrize("duplicate", ["South 1", "South 2"])
def test_a_merge_never_costs_someone_their_partner(duplicate):
    tournament = create_pairs(2)
    with pytest.raises(Refused), editing() as edits:
        merging.merge(ClubEditor(edits, None), person("North 1").pk, [person(duplicate).pk])
    assert tournament.members.count() == 4


def test_every_page_and_file_shows_pairs(organiser):
    tournament = create_pairs(5, rounds=2, finals=2)
    pk = entrant(tournament, 3).pk
    do(tournament, results.adjust, entrant(tournament, 3), Fraction(1), "A ham")
    done = play_round(tournament)[0]
    do(tournament, draws.draw, 2)
    assert "North 3 &amp; South 3" in organiser.get(url("round", tournament, 2)).text
    next_round(tournament)
    pages = [
        ("desk",),
        ("standings",),
        ("projector",),
        ("player", pk),
        ("swap", 2),
        ("withdraw", pk),
        ("adjust", pk),
    ]
    for name, *args in pages:
        assert "North 3 &amp; South 3" in organiser.get(url(name, tournament, *args)).text, name
    assert organiser.get(url("public", tournament)).text.count("<small>No. 3 </small>") == 2
    onwards = organiser.get(done.match.get_absolute_url()).text.partition('id="onwards"')[2]
    assert all(f"<dt>{name}</dt>" in onwards for name in names_at(done))
    assert grids.standings_grid(tournament).headings[:3] == ["Place", "Number", "Pair"]


def test_a_file_whose_match_parts_a_pair_is_refused():
    tournament = create_pairs(2)
    play_round(tournament)
    data = json.loads(as_file(tournament))
    names = data["rounds"][0]["tables"][0]["match"]["players"]
    names[1], names[2] = names[2], names[1]
    with pytest.raises(Refused):
        reading.load(data)


def test_belote_proposes_the_french_concours(organiser):
    page = organiser.post(reverse("tournaments:new"), {"game": "belote", "players": "62", "_redraw": "1"})
    assert "31 pairs: 15 tables of four; 1 sits out. 4 rounds." in page.text
    organiser.post(reverse("tournaments:new"), {"game": "belote"})
    made = Tournament.objects.get()
    assert (made.format, made.game_rules.max_deals, made.game_rules.target) == ("swiss", 12, None)
    assert (
        made.setup.items()
        >= {"partners": "fixed", "rounds": 4, "rank_by": "game_points", "minutes": None}.items()
    )


@pytest.mark.parametrize("partners", ["none", "fixed", "changing"])
def test_the_choice_of_partners_sets_the_rules_of_another_game(organiser, partners):
    organiser.post(reverse("tournaments:new"), {"game": "other", "partners": partners})
    made = Tournament.objects.get()
    assert (made.setup["partners"], made.game_rules.has_partners) == (partners, partners != "none")


@pytest.mark.parametrize(
    ("chosen", "refusal"),
    [
        ({"format": "freezeout"}, "“Freezeout” is not a format for Belote."),
        ({"format": "knockout", "partners": "changing"}, "This format needs partners who stay together."),
        ({"partners": "changing", "players": "3"}, "at least 4"),
    ],
)
def test_an_impossible_set_up_is_refused(organiser, chosen, refusal):
    assert refusal in organiser.post(reverse("tournaments:new"), {"game": "belote"} | chosen).text
    assert not Tournament.objects.exists()


def test_pairs_that_are_entered_cannot_become_single_players(organiser):
    tournament = create_pairs(4)
    assert (
        "Strike everyone off first"
        in organiser.post(url("set_up", tournament), {"partners": "changing"}).text
    )


def test_forms_that_were_opened_before_a_pair_changed_save_nothing(organiser):
    tournament = create_pairs(2)
    first = entrant(tournament, 1)
    naming = form_on(organiser, url("entrant", tournament, first.pk), url("name_pair", tournament, first.pk))
    replacing = Window(organiser, url("replace_partner", tournament, first.pk), "_seen")
    replacing.send({"leaving": person("South 1").pk, "name": "Zoé"})
    do(tournament, replace_partner, first.pk, 0, "Yann", 1)
    naming(number="5", name="Aces")
    assert not replacing.save()
    assert entrant(tournament, 1).people() == [person("Yann"), person("South 1")]
    assert replacing.save()
    assert entrant(tournament, 1).people() == [person("Yann"), person("Zoé")]
