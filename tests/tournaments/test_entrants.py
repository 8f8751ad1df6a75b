import pytest

from scorekeeper.clubs.models import Person
from scorekeeper.tournaments.entrants import players
from tests.printing.reading import pages
from tests.tournaments import evenings
from tests.tournaments.freezeout import evenings as stud

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("format", ["rotation", "freezeout"])
def test_tables_and_sheets_call_namesakes_what_the_standings_do(client, format):
    people = [Person.objects.create(name="Ann Lee", regular=True) for _ in range(10)]
    if format == "freezeout":
        tournament = stud.create(people)
        tables = [(table.match, table.players) for table in stud.look(tournament).tables]
    else:
        tournament = evenings.create(people, table_size=4, rounds=1)
        tables = [(table.match, table.seats) for table in evenings.next_round(tournament)]
    assert len(tables) > 1
    for match, seats in tables:
        expected = [players(tournament)[entrant].name for entrant in seats]
        page = client.get(f"{match.get_absolute_url()}?hands")
        assert [player.name for player in page.context["seated"]] == expected
        sheet = "".join("".join(pages(client.get(f"{match.public_url}sheet.pdf").content)).split())
        assert all(name.replace(" ", "") in sheet for name in expected)
