import pytest

from games.messages import Text
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Action, Person

pytestmark = pytest.mark.django_db

SWAPPED = Text("test.swapped", "Swapped {person} with {other_people} in round {round}")
UNDONE = Text("test.undone", "Undid: {what}")


@pytest.fixture
def people():
    anna, bo, cy = people = [Person.objects.create(name=name) for name in ("Anna", "Bo", "Cy")]
    actions.record(None, UNDONE(what=SWAPPED(person=anna.pk, other_people=[bo.pk, cy.pk], round=anna.pk)))
    return people


def log():
    return [sentence for _, sentence in actions.describe(Action.objects.all())]


def test_names_are_looked_up_when_the_log_is_read(people):
    anna, bo, _ = people
    Person.objects.filter(pk=anna.pk).update(name="Hanna")
    bo.delete()
    assert log() == [f"Undid: Swapped Hanna with a former player and Cy in round {anna.pk}"]


def test_the_log_follows_a_merge_and_leaves_other_numbers_alone(people):
    anna = people[0]
    actions.replace_person(anna.pk, Person.objects.create(name="Ania").pk)
    assert log() == [f"Undid: Swapped Ania with Bo and Cy in round {anna.pk}"]


def test_an_entry_in_unknown_words_is_still_listed():
    Action.objects.create(code="action.forgotten")
    assert log() == ["action.forgotten"]
