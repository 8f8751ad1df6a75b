import os

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from scorekeeper.clubs import links

pytestmark = pytest.mark.django_db


@pytest.fixture
def link(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return reverse("clubs:enter", args=[links.issue(tmp_path)])


def sign_in(client, password="queen of spades", name="olga", **fields):
    return client.post(reverse("clubs:sign_in"), {"username": name, "password": password, **fields})


def test_the_first_link_makes_an_organiser_whom_no_password_opens(client, link):
    assert client.get(link).url == "/"
    assert not get_user(client).has_usable_password()
    assert sign_in(Client(), name="organiser", password=User.objects.get().password).status_code == 200


def test_a_link_works_once_but_its_browser_may_reload_it(client, link, organiser_user):
    client.get(link)
    assert get_user(client) == organiser_user
    assert client.get(link).url == "/"
    assert Client().get(link).status_code == 403


def test_an_old_link_does_not_work(client, link, tmp_path):
    os.utime(next((tmp_path / "links").iterdir()), (0, 0))
    assert client.get(link).status_code == 403


def test_the_name_may_be_typed_in_any_case(client):
    user = User.objects.create_user("łucja", password="queen of spades")
    sign_in(client, name="Łucja ")
    assert get_user(client) == user


def test_signing_in_never_leads_to_another_site(client, organiser_user):
    assert sign_in(client, next="https://elsewhere.example/").url == "/"


def test_a_guesser_locks_out_nobody_else(organiser_user):
    guesser = Client(REMOTE_ADDR="192.168.1.66")
    assert [sign_in(guesser, "guess").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in(guesser).status_code == 429
    assert sign_in(Client(REMOTE_ADDR="192.168.1.7")).status_code == 302


def test_signing_out(organiser):
    organiser.post(reverse("clubs:sign_out"))
    assert get_user(organiser).is_anonymous
