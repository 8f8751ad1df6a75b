"""Knock-outs and rebuys that have waited in a phone's outbox while the evening went on."""

import html
import re
from itertools import count
from urllib.parse import parse_qsl

import pytest

from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.freezeout import rebuys
from tests.tournaments.evenings import do, url
from tests.tournaments.freezeout.evenings import (
    REBUYS,
    Button,
    at_minute,
    create,
    look,
    stacks,
    table,
    table_url,
    tap_out,
)

IDS = count()


class Phone:
    """It loads table 1's page once, and sends each write behind the one before."""

    def __init__(self, client, tournament):
        self.client, self.table = client, table(tournament, 1)
        self.fields = Button(client, self.table.match.get_absolute_url(), "/out/").fields

    def send(self, name, *address, **fields):
        behind = {"_write": f"write-{next(IDS)}", "_after": self.fields["_write"]}
        self.fields["_write"] = behind["_write"]
        self.last = table_url(name, self.table, *address), self.fields | behind | fields
        return self.again()

    def again(self, **changed):
        self.answer = self.client.post(self.last[0], self.last[1] | changed).json()
        return self.answer["saved"]

    @property
    def ways(self):
        found = re.findall(r'name="again" value="([^"]*)">([^<]*)', self.answer["choice"])
        return {label: dict(parse_qsl(html.unescape(query))) for query, label in found}


@pytest.fixture
def tournament(db):
    return create(20, game="poker", **REBUYS)


@pytest.fixture
def phone(client, tournament):
    return Phone(client, tournament)


def test_each_write_follows_from_those_before_it_and_is_saved_once(phone, tournament):
    ann, bo, *_ = phone.table.players
    for _ in range(2):
        assert (phone.send("out", out=ann, winner=bo), phone.again()) == (True, True)
        assert (phone.send("table_rebuy", ann), phone.again()) == (True, True)
    assert not phone.send("table_rebuy", ann)
    assert ("has no rebuy left" in phone.answer["refusal"], phone.ways) == (True, {})
    assert (look(tournament).rebuys, stacks(tournament)[ann], stacks(tournament)[bo]) == (2, 800, 2800)


def test_what_the_desk_did_in_between_is_still_noticed(phone, tournament):
    ann, *_ = phone.table.players
    do(tournament, rebuys.rebuy, ann)
    assert phone.send("table_rebuy", phone.table.players[1])
    assert not phone.send("table_rebuy", ann)
    assert "1 rebuy" in phone.answer["choice"]
    assert phone.again(**phone.ways["Save mine all the same"])
    assert stacks(tournament)[ann] == 2600


def test_a_knock_out_does_not_give_away_a_rebuy_that_it_did_not_know_of(phone, organiser, tournament):
    ann, bo, *_ = phone.table.players
    at_desk = Button(organiser, url("desk", tournament), f"{phone.table.match.link.token}/freezeout/out/")
    do(tournament, rebuys.rebuy, ann)
    assert not phone.send("out", out=ann, winner=bo)
    assert "has changed since you looked" in at_desk.press(out=ann, winner=bo).text
    assert stacks(tournament)[ann] == 1800


def test_a_knock_out_that_the_desk_has_entered_too_can_only_be_discarded(phone, tournament):
    ann, bo, *_ = phone.table.players
    tap_out(tournament, ann, bo)
    assert not phone.send("out", out=ann, winner=bo, _label="<b>Ann</b> is out")
    assert "Out, place 20" in phone.answer["choice"]
    assert ("<b>" in phone.answer["choice"], phone.ways) == (False, {})


def test_a_loser_keeps_their_place_if_the_winner_has_gone_since(phone, tournament):
    ann, bo, cy, *_ = phone.table.players
    tap_out(tournament, bo, cy)
    assert not phone.send("out", out=ann, winner=bo)
    assert phone.again(**phone.ways["Save mine, and credit nobody"])
    assert (look(tournament).left, look(tournament).exits[ann].by_id) == (18, None)


@pytest.mark.parametrize(("minutes_ago", "counts"), [(0, False), (1, False), (3, True)])
def test_a_rebuy_counts_if_it_was_entered_before_rebuys_closed(phone, tournament, minutes_ago, counts):
    at_minute(tournament, 27)  # they closed at 25
    assert phone.send("table_rebuy", phone.table.players[0], _waited=60_000 * minutes_ago) == counts
    assert look(tournament).rebuys == counts


def test_after_the_finish_a_resend_is_still_answered_and_a_new_write_is_refused(phone, tournament):
    ann, bo, cy, *_ = phone.table.players
    assert phone.send("out", out=ann, winner=cy)
    do(tournament, lifecycle.set_finished, finished=True)
    assert phone.again()
    assert not phone.send("out", out=bo, winner=cy)
    assert ("locked" in phone.answer["refusal"], phone.ways, look(tournament).left) == (True, {}, 19)


@pytest.mark.parametrize("address", ["freezeout/out/", "pad/"])
def test_a_spoilt_id_of_the_write_before_never_reaches_the_database(client, db, address):
    home = table(create(4), 1).match.get_absolute_url()
    assert client.post(home + address, {"_write": "mine", "_after": "a\0b"}).status_code == 400
