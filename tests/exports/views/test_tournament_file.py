import pytest
from django.urls import reverse

from scorekeeper.clubs.models import Person
from scorekeeper.tournaments.models import Tournament
from tests.exports.tournament_file.files import IMPORT, form_of, imported, saved, upload
from tests.seasons.club import regulars
from tests.tournaments.evenings import create, people

pytestmark = pytest.mark.django_db


@pytest.fixture
def file(organiser):
    """From another club."""
    made = saved(organiser, create(["Anna Nowak", "Jan Kowalski", "Zoé Petit", "Ola", "Ola", "Łukasz"]))
    Tournament.objects.all().delete()
    Person.objects.all().delete()
    return made


def test_namesakes_and_other_spellings_are_asked_about_one_by_one(organiser, file):
    anna, *_others = regulars("ANNA NOWAK", "Jan Kowalski", "Jan Kowalski (2)", "Petit Zoe", "Ola")
    Person.objects.create(name="Łukasz")  # typed for a casual match
    preview = upload(organiser, file)
    assert [(row[1].name, row[1].sure) for row in preview.context["sure"]] == [("Anna Nowak", anna)]
    doubtful = [(row[1].name, len(row[1].regulars), row[2]) for row in preview.context["doubtful"]]
    assert doubtful == [("Jan Kowalski", 2, ""), ("Zoé Petit", 1, ""), ("Ola", 1, ""), ("Ola (2)", 1, "")]
    assert preview.context["newcomers"] == ["Łukasz"]

    undecided = organiser.post(IMPORT, form_of(preview))
    assert undecided.context["refusal"] == "Choose who Jan Kowalski is."
    assert not Tournament.objects.exists()


def test_nobody_is_taken_for_a_regular_unasked_and_one_answer_does_for_all(organiser, file):
    anna, lukasz = regulars("Anna Nowak", "Łukasz")
    asked = organiser.post(IMPORT, form_of(upload(organiser, file)) | {"same": ""})
    assert asked.status_code == 422
    assert "Are they the same people?" in asked.text
    assert 'name="same" value="yes" required>' in asked.text
    assert not Tournament.objects.exists()

    entered = people(imported(organiser, file, same="yes", **{"player-5": "new"}))
    assert (entered[0], lukasz in entered) == (anna, False)
    strangers = imported(organiser, file, same="no", **{f"player-{n}": "new" for n in (3, 4, 5)})
    assert not set(people(strangers)) & {*entered, lukasz}


def test_the_organiser_says_who_is_who(organiser, file):
    anna, _jan, other_jan, ola = regulars("Anna Nowak", "Jan Kowalski", "Jan Kowalski", "Ola")
    choices = {"player-0": "new", "player-1": other_jan.pk, "player-3": ola.pk, "player-4": ola.pk}
    refused = organiser.post(IMPORT, form_of(upload(organiser, file)) | choices)
    assert "Ola is chosen for two players" in refused.context["refusal"]
    assert f'value="{other_jan.pk}" selected' in refused.text
    assert Person.objects.count() == 4
    assert not Tournament.objects.exists()

    entered = people(imported(organiser, file, **choices | {"player-3": "new"}))
    assert (entered[1], entered[4]) == (other_jan, ola)
    assert anna not in entered
    assert all(person.regular for person in entered)


def test_someone_anonymous_stays_so_and_is_matched_with_nobody(organiser, file):
    (namesake,) = regulars("Łukasz")
    file["players"][5]["anonymous"] = True
    person = people(imported(organiser, file))[5]
    assert person != namesake
    assert (person.anonymous, person.regular) == (True, False)


def test_confirming_twice_imports_once_and_a_second_upload_is_warned(organiser, file):
    form = form_of(upload(organiser, file))
    assert organiser.post(IMPORT, form).url == organiser.post(IMPORT, form).url
    assert Tournament.objects.count() == 1
    assert "is here already" in upload(organiser, file).text


def test_it_is_for_organisers(client, file):
    assert upload(client, file).status_code == 302
    assert client.get(reverse("exports:tournament", args=[create(4).pk])).url.startswith(
        "/organiser/sign-in/"
    )
