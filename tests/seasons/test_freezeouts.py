from datetime import date

import pytest

from games.messages import Refused
from scorekeeper.seasons.people.anonymity import make_anonymous
from scorekeeper.seasons.people.merging import merge
from scorekeeper.seasons.players.career import rivals
from scorekeeper.seasons.table import season_table
from scorekeeper.tournaments import running
from tests.seasons.club import regular, season
from tests.tournaments.evenings import do, rows
from tests.tournaments.freezeout import evenings

pytestmark = pytest.mark.django_db


def test_a_freezeout_counts_and_keeps_its_places_through_a_merge_and_an_anonymity(organiser):
    tournament = evenings.create(10)
    evenings.play_out(tournament)
    do(tournament, running.set_finished, finished=True)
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
    do(tournament, running.set_finished, finished=True)
    people = [entrant.person for entrant in tournament.entrants.order_by("place")]
    records = {rival.person: (rival.ahead, rival.level, rival.behind) for rival in rivals(people[1])}
    assert records == {people[0].pk: (0, 0, 1)} | {person.pk: (1, 0, 0) for person in people[2:]}
