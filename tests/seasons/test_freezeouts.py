from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.messages import Refused
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.players import feats
from scorekeeper.players.anonymity import make_anonymous
from scorekeeper.players.career import bests, results, rivals
from scorekeeper.players.models import Feat, Finish
from scorekeeper.seasons.table import season_table
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.freezeout import buy_ins
from scorekeeper.tournaments.freezeout.format import Freezeout
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.writes import editing
from tests.clubs.editing import merge
from tests.exports.tournament_file.files import imported, saved
from tests.printing.reading import pages
from tests.seasons.club import casual, played, regular, season
from tests.tournaments.evenings import do, rows
from tests.tournaments.freezeout import evenings
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def test_a_freezeout_counts_and_keeps_its_places_through_a_merge_and_an_anonymity(organiser):
    tournament = evenings.create(10)
    evenings.play_out(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    places = {entrant: row.place for entrant, row in rows(tournament).items()}
    first, second = (entrant.person for entrant in tournament.entrants.order_by("place")[:2])
    with pytest.raises(Refused, match="same_tournament"):
        merge(first, [second])
    merge(anna := regular("Anna"), [first])
    make_anonymous([second])
    assert {entrant: row.place for entrant, row in rows(tournament).items()} == places
    table = season_table(season(starts=date(2000, 1, 1)))
    assert [(row.name, row.total) for row in table.rows[:2]] == [("Anna", 10), (f"Anon. {second.pk}", 9)]
    page = organiser.get(f"/players/{anna.pk}/").context
    assert page["wins"] == 1
    assert page["rivals"]


def test_head_to_head_follows_a_freezeouts_places():
    tournament = evenings.create(10)
    evenings.play_out(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    people = [entrant.person for entrant in tournament.entrants.order_by("place")]
    records = {rival.person: (rival.ahead, rival.tied, rival.behind) for rival in rivals(people[1])}
    assert records == {people[0].pk: (0, 0, 1)} | {person.pk: (1, 0, 0) for person in people[2:]}


def best_deals(tournament):
    found = (bests(entrant.person) for entrant in tournament.entrants.all())
    return [(best.text, best.date) for own in found for best in own]


def evening_with_one_recorded_hand():
    tournament = evenings.create(5)
    Tournament.objects.update(date=date(2020, 3, 14))
    evenings.play_hand(tournament, 1, {4: 70, 0: -70})
    undone = evenings.knock_out(tournament)
    evenings.undo(tournament, undone)
    evenings.play_out(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    return tournament


def test_tapped_knock_outs_are_no_best_deals_and_a_real_one_has_the_evenings_date(organiser):
    tournament = evening_with_one_recorded_hand()
    file = saved(organiser, tournament)
    Person.objects.update(regular=False)
    for each in (tournament, imported(organiser, file)):
        assert best_deals(each) == [("70", date(2020, 3, 14))]


def test_an_upgrade_forgets_what_was_stored_but_never_played(organiser, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(feats, "_keyed_totals", lambda editor: [])
        older.setattr(Freezeout, "unplayed_deals", lambda self, editor: [])
        tournament = evening_with_one_recorded_hand()
        file = saved(organiser, played(Anna=300, Ben=200).round.tournament)
        Feat.objects.filter(finish__participant__person__name__in=["Anna", "Ben"]).delete()
        Person.objects.update(regular=False)
        keyed = imported(organiser, file)
    for participant in casual([regular("Cleo"), regular("Dan")]).participants.all():
        Finish.objects.create(participant=participant, place=1, field=2, side=participant.index)
    assert (best_deals(tournament)[0][0], len(best_deals(keyed))) == ("1000", 2)

    migration = import_module("scorekeeper.seasons.migrations.0002_only_played_deals")
    # Finishes and feats have since moved to the players app, and a field has been renamed.
    departure = apps.get_model("freezeout.Departure")._meta
    monkeypatch.setitem(departure.fields_map, "told", departure.get_field("unrecorded"))
    models = SimpleNamespace(get_model=lambda name: apps.get_model(name.replace("seasons.", "players.")))
    migration.forget_unplayed(models, SimpleNamespace(connection=connection))
    assert (best_deals(tournament), best_deals(keyed)) == ([("70", date(2020, 3, 14))], [])
    assert results(regular("Cleo")) == []
    upgraded = list(Feat.objects.values("kind", "strength", "highlight", "seats"))
    with editing() as edits:
        feats.store(LogEditor.open(edits, evenings.table(tournament, 1).match_id))
    assert list(Feat.objects.values("kind", "strength", "highlight", "seats")) == upgraded


@pytest.mark.parametrize("keep_the_seated", [True, False])
@pytest.mark.parametrize("finished", [False, True])
def test_a_second_entry_that_was_taken_back_can_be_merged(organiser, keep_the_seated, finished):
    tournament = evenings.create(["Ann Lee", "Anne Lee", "Ben", "Cleo"])
    seated, idle = tournament.entrants.order_by("pk")[:2]
    do(tournament, buy_ins.cancel, idle)
    if finished:
        evenings.play_out(tournament)
        do(tournament, lifecycle.set_finished, finished=True)
    before = {entrant: (row.place, row.figures) for entrant, row in rows(tournament).items()}
    kept, duplicate = (seated.person, idle.person) if keep_the_seated else (idle.person, seated.person)
    merge(kept, [duplicate])
    assert tournament.entrants.get(members__person=kept) == seated
    assert {entrant: (row.place, row.figures) for entrant, row in rows(tournament).items()} == before
    assert not Person.objects.filter(name=duplicate.name).exists()
    assert imported(organiser, saved(organiser, tournament)).entrants.count() == 3
    if not finished:
        evenings.play_out(tournament)
        assert sum(evenings.stacks(tournament).values()) == 3000


def test_a_season_may_give_points_for_knock_outs_and_follows_corrections(organiser, client):
    tournament = evenings.create(["Ann", "Bo", "Cy", "Di"], game="poker")
    ann, bo, cy, di = tournament.entrants.order_by("pk").values_list("pk", flat=True)
    for loser, winner in [(di, bo), (cy, bo), (bo, ann)]:
        evenings.tap_out(tournament, loser, winner)
    do(tournament, lifecycle.set_finished, finished=True)
    league = season(starts=date(2000, 1, 1))
    assert "nock-out" not in client.get(league.public_url).text

    def table():
        league.refresh_from_db()
        return [(row.name, row.total, row.knockouts) for row in season_table(league).rows]

    form = Window(organiser, league.get_absolute_url(), "knockout")
    assert not form.save(knockout="-1")
    assert form.save(knockout="1,5")
    assert table() == [("Bo", 6, 2), ("Ann", 5.5, 1), ("Cy", 2, 0), ("Di", 1, 0)]
    assert "Points for each knock-out in a freezeout: 1.5." in client.get(league.public_url).text
    sheet = client.get(f"/season/{league.public}/table.csv").text.splitlines()
    assert ('"Played","Knock-outs"' in sheet[0], sheet[1]) == (True, '"1","Bo","6","1","2","6"')
    (page,) = pages(client.get(f"/season/{league.public}/table.pdf").content)
    assert "1 Bo 6 1 2 6" in " ".join(page.split())

    do(tournament, lifecycle.set_finished, finished=False)
    for loser in (bo, cy):
        evenings.undo(tournament, loser)
    for loser in (cy, bo):
        evenings.tap_out(tournament, loser, ann)
    do(tournament, lifecycle.set_finished, finished=True)
    assert table()[:2] == [("Ann", 7, 2), ("Bo", 4.5, 1)]
    assert '<td class="number total">4.5</td>' in client.get(league.public_url).text
