import pytest
from django.test import Client
from django.utils import translation

from scorekeeper.web import limits


@pytest.fixture(autouse=True)
def _fresh_process():
    """Forget the rate limits' counts, and the language of the last request."""
    yield
    limits.reset()
    translation.deactivate()


@pytest.fixture
def organiser_user(django_user_model):
    return django_user_model.objects.create_user("olga", password="queen of spades")


@pytest.fixture
def organiser(organiser_user):
    """A signed-in browser. The `client` fixture stays a stranger's."""
    client = Client()
    client.force_login(organiser_user)
    return client
