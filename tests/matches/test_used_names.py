"""The new-match page offers the game and the names that this phone has used."""

import html
import re

import pytest
from django.test import Client

from scorekeeper.clubs.models import Person
from scorekeeper.players.anonymity import make_anonymous
from tests.matches.phones import Phone
from tests.tournaments.evenings import create, next_round

pytestmark = pytest.mark.django_db


def start(client, *names):
    return client.post("/new/", {"game": "other", "name": names}).url


def offered(client):
    found = re.findall(r'<button type="button" value="([^"]*)"', client.get("/new/").text)
    return list(map(html.unescape, found))


def test_the_latest_table_comes_first_and_each_name_once(client):
    start(client, "Anna", "Ben", '<b>"Cleo"')
    start(client, "Dan", "ben")
    assert offered(client) == ["Dan", "ben", "Anna", '<b>"Cleo"']


def test_no_names_come_from_other_phones_or_from_a_tournament(client, organiser):
    start(Client(), "Anna", "Ben")
    Phone(next_round(create(4))[0].match, client)
    assert offered(client) == offered(organiser) == []


def test_a_name_that_was_made_anonymous_is_not_offered_even_after_a_rematch(client):
    table = start(client, "Anna", "Ben")
    make_anonymous([Person.objects.get(name="Anna")])
    client.post(table + "rematch/")
    assert offered(client) == ["Ben"]


def test_the_form_opens_on_the_game_that_this_phone_last_played(client):
    def chosen(client, address="/new/"):
        return re.findall(r'name="game" value="(\w+)" checked', client.get(address).text)

    assert chosen(client) == ["rummy"]
    earlier = start(client, "Anna", "Ben")
    client.post("/new/", {"game": "briscan", "name": ["Anna", "Ben"]})
    assert (chosen(client), chosen(Client())) == (["briscan"], ["rummy"])
    assert chosen(client, "/new/?game=stud") == ["stud"]
    client.get(earlier)
    assert chosen(client) == ["other"]
