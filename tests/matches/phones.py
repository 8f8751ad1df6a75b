"""A phone at a table, without a browser."""

import html
import json
import re
import secrets
from urllib.parse import parse_qsl

from django.test import Client

from games.registry import find_game
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import create
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Match
from scorekeeper.web.writes import editing


def new_match(game="rummy", names=("Anna", "Ben"), host="", **rules):
    game = find_game(game)
    people = [Person.objects.create(name=name) for name in names]
    with editing() as edits:
        record = create.blank_record(game, game.rules_type(**rules), people)
        return create.start(edits, record, people, host=host).match


def lock(match):
    with editing() as edits:
        LogEditor.open(edits, match.pk).set_locked(locked=True)


def import_record(record):
    with editing() as edits:
        return create.start(edits, record, [Person(name=name) for name in record.names]).match


def totals(match):
    match.refresh_from_db()
    return [player.total for player in match.table.players]


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def text_of(response):
    return plain(response.content.decode())


def points(*numbers):
    return {f"points-{seat}": number for seat, number in enumerate(numbers)}


def ways_on(answer):
    """The buttons of a conflict screen: by label, the fields that each changes before resending."""
    buttons = re.findall(
        r'name="again" value="([^"]*)"[^>]*>(.*?)</button>', answer.get("choice", ""), re.DOTALL
    )
    return {plain(label): fields_in(query) for query, label in buttons}


def fields_in(query):
    return dict(parse_qsl(html.unescape(query), keep_blank_values=True))


def hidden_fields(page):
    """Those of the first form that has them: the pad, and not a tournament's panel below it."""
    found = re.findall(r'<input type="hidden" name="(_\w+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in reversed(found)}


class Phone:
    """Its pad is as it was when it last looked. A form is opened as it is sent, unless given `_seen`."""

    def __init__(self, match, client=None):
        self.match, self.client = match, client or Client()
        self.home = match.get_absolute_url()
        self.look()

    def look(self):
        self.match = Match.objects.get(link=self.match.link.pk) if self.match.host else self.match
        self.match.refresh_from_db()
        # A freezeout's table that has recorded no hand shows its pad only when asked.
        self.pad = hidden_fields(self.client.get(f"{self.home}?hands").text)
        self.deal = self.match.open_deal().pk
        return self

    def open(self, page):
        """The facts that this form shows now, as fields to send it with later."""
        return {"_seen": hidden_fields(self.client.get(self.home + page).text).get("_seen", "")}

    def send(self, page, fields, key=None):
        if "_seen" not in fields and "_after" not in fields:
            fields = self.open("?hands" if page == "pad/" else page) | fields
        return self.client.post(self.home + page, {**fields, "_write": key or secrets.token_hex(8)})

    def enter(self, depth, fields, key=None):
        return self.send("pad/", self.pad | {"_drawn": depth} | fields, key)

    def by_name(self, *numbers):
        """The fields of points on the conflict screen, in the order in which people joined."""
        people = self.match.participants.order_by("pk").values_list("person", flat=True)
        return {f"person-{person}": number for person, number in zip(people, numbers, strict=False)}

    def queue(self, depth, fields, after, key=None, *, fresh=True):
        """Send an entry that waited behind the write with that key: for a new deal, or else for the same."""
        waited = {"_after": after, "_unchecked": 1} | ({"_fresh": 1} if fresh else {})
        return self.enter(depth, waited | fields, key)

    def preview(self, depth, fields):
        return self.draw("pad/", self.pad | {"_drawn": depth} | fields)

    def saved(self, depth, page=""):
        """The values that a panel's controls start from now, apart from the empty ones."""
        found = re.search(
            rf'data-depth="{depth}" data-saved="([^"]*)"', self.client.get(self.home + page).text
        )
        return {name: values for name, values in json.loads(html.unescape(found[1])).items() if values}

    def play(self, *numbers):
        """Type a deal, and give its id."""
        played = self.look().deal
        answer = self.enter("points", points(*numbers)).json()
        assert answer["saved"], answer
        self.look()
        return played

    def redo(self):
        page = self.client.get(self.home).text
        return self.send("pad/", {"_redo": re.search(r'name="_redo" value="(\d+)"', page)[1]})

    def undo(self):
        page = self.client.get(self.home).content.decode()
        return self.send("pad/", {"_undo": re.search(r'name="_undo" value="(\d+)"', page)[1]})

    def draw(self, page, fields):
        return self.client.post(self.home + page, fields)
