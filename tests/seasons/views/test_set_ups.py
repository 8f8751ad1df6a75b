import pytest

from scorekeeper.clubs.models import SetUp
from tests.tournaments import evenings

pytestmark = pytest.mark.django_db

PAGE = "/organiser/set-ups/"


def test_a_set_up_is_replaced_only_when_asked(organiser):
    short, long = evenings.create(4, rounds=2), evenings.create(4, rounds=3)
    organiser.post(PAGE, {"tournament": short.pk, "name": "Thursday"})
    assert "Another set-up" in organiser.post(PAGE, {"tournament": long.pk, "name": "Thursday"}).text
    assert SetUp.objects.get().setup == short.setup
    organiser.post(PAGE, {"tournament": long.pk, "name": "Thursday", "replace": "on"})
    assert SetUp.objects.get().setup == long.setup
    organiser.post(f"{PAGE}{SetUp.objects.get().pk}/delete/")
    assert not SetUp.objects.exists()
