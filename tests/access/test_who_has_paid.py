"""Whoever has paid, every address that needs no login answers in just the same way."""

import re
from io import BytesIO
from unittest.mock import Mock

import pytest
from django.test import Client
from django.utils import timezone
from openpyxl import load_workbook

from scorekeeper.clubs.models import Club
from scorekeeper.tournaments.models import Entrant
from scorekeeper.web import changes, ratelimit
from tests.access.pages import is_a
from tests.access.routes import Right
from tests.access.watching import signed_in
from tests.printing.reading import pages

# Tokens and versions, which differ from one request to the next.
VARYING = re.compile(r'name="(csrfmiddlewaretoken|_nonce|version)" value="[^"]*"|"X-CSRFToken": "\w+"')


def answers(client, addresses):
    found = {}
    changes.changed(changes.EVERYTHING)
    for address in addresses:
        ratelimit.reset()
        response = client.get(address)
        if is_a(response, "pdf"):
            text = "\n".join(pages(response.getvalue()))
        elif is_a(response, "spreadsheet"):
            book = load_workbook(BytesIO(response.getvalue()))
            text = str([list(sheet.values) for sheet in book])
        else:
            text = response.getvalue().decode(errors="replace")
        found[address] = response.status_code, VARYING.sub("", text)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", ["club", "rotation", "finished", "pairs", "not begun", "freezeout"])
def test_only_organisers_can_tell_who_has_paid(scenes, name, monkeypatch):
    monkeypatch.setattr(timezone, "now", Mock(return_value=timezone.now()))
    Club.objects.update(public_players=True)
    scene, visitor = scenes[name], Client()
    routes = [route for route in scene.routes if "GET" in route.methods and route.name != "backups:download"]
    addresses = [address for route in routes for address in route.addresses(scene.values)]
    desk = [
        address
        for route in routes
        if route.right is Right.ORGANISER
        for address in route.addresses(scene.values)
    ]
    desk = [address for address in desk if address.endswith(("/players/", "/money/"))]
    answers(visitor, addresses)  # which sets its cookies

    Entrant.objects.update(payments=[])
    before, at_desk = answers(visitor, addresses), answers(signed_in(), desk)
    for entrant in Entrant.objects.order_by("pk")[::2]:
        Entrant.objects.filter(pk=entrant.pk).update(payments=[1000, 777 * (entrant.pk % 3) + 1])
    after = answers(visitor, addresses)
    for address in addresses:
        assert after[address] == before[address], address
    if name != "club":
        assert any("£" in text for _status, text in after.values())
        assert all(answer != at_desk[address] for address, answer in answers(signed_in(), desk).items())
