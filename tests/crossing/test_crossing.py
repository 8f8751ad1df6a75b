"""Phones and organisers send stale forms of every kind, and each write does what it said or nothing.

For the long run, which also fails if some kind of write is never accepted:

    CROSSING_WRITES=50000 CROSSING_SEED=1 pytest -n0 -s tests/crossing -k long_run

Runs with different seeds share nothing, so they can go side by side. One of only a few thousand writes
is likely to miss some rare kind.
"""

import os
import time
import traceback
from random import Random

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from scorekeeper.clubs.models import Person
from scorekeeper.tournaments.rounds import draws
from scorekeeper.web import changes
from tests.access.routes import ROUTES
from tests.crossing.evening import Evening
from tests.crossing.judge import Tally
from tests.crossing.openings import EVENINGS
from tests.crossing.readings import READINGS
from tests.crossing.words import NAMES

# Inside a transaction nothing is cached, and a page that came from an old cache would go unnoticed.
pytestmark = pytest.mark.django_db(transaction=True)

WRITES = int(os.environ.get("CROSSING_WRITES", 0))
SEED = os.environ.get("CROSSING_SEED", "0")
MOST_FAULTS = 20

NOT_SENT = {
    "matches:join": "it only leads to a table",
    "matches:rules": "it only checks cards",
    "matches:photo": "it only reads a photo",
    "matches:new": "it makes a match, so nothing that it shows can be stale",
    "matches:import": "likewise",
    "matches:rematch": "likewise",
    "tournaments:new": "likewise",
    "matches:new_link": "it ends every other phone's link; see tests/matches/test_replaced_links.py",
    "tournaments:delete": "it ends the evening; see tests/tournaments/views",
    "tournaments:name_pair": "these evenings have no pairs; see tests/tournaments/rounds/test_fixed_pairs.py",
    "tournaments:replace_partner": "likewise",
    "tournaments:set_ups": "a saved set-up belongs to the club, and not to a tournament",
    "tournaments:delete_set_up": "likewise",
}
POSTED = {
    route.name
    for route in ROUTES
    if route.name.startswith(("matches:", "tournaments:", "freezeout:")) and "POST" in route.methods
}
WAYS_ON = "Use mine instead", "Save mine as the open deal", "Save mine as played before"
WAYS_ON += "Save mine as an extra deal", "Save mine all the same"


def play(name, seed, writes, tally):
    """One evening in an empty club. It depends on nothing but its name and its seed."""
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    changes.clear_cache()
    draws.secrets.randbits = Random(seed).getrandbits
    EVENINGS[name][1]()
    if not name.startswith("casual"):
        Person.objects.bulk_create(
            Person(name=each, regular=True) for each in NAMES[-3:]
        )  # regulars who may come late
    organisers = [User.objects.create(username=each) for each in ("olga", "otto")]
    evening = Evening(Random(seed), tally, organisers, has_chips="freezeout" in name or "stud" in name)
    try:
        evening.play(writes)
    except Exception as fault:
        fault.add_note(
            f"To see it again: CROSSING_EVENING='{name}/{seed}' pytest -n0 tests/crossing -k again"
        )
        raise


def length_of(name):
    return EVENINGS[name][0]


@pytest.mark.parametrize("name", ["out of time", "knockout", "freezeout", "poker freezeout", "casual rummy"])
def test_a_short_evening(name):
    play(name, "short", 30, tally := Tally())
    assert tally.accepted.total() >= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", EVENINGS)
def test_a_longer_evening(name):
    """Any new button changes what a seed leads to, so an evening that crosses too little gets a second."""
    tally = Tally()
    kinds = tally.overtaken, tally.stale, tally.resent
    for seed in ("longer", "longer again"):
        if not all(kind.total() for kind in kinds):
            play(name, seed, min(120, length_of(name)), tally)
    assert min(kind.total() for kind in kinds) > 0


@pytest.mark.slow
@pytest.mark.parametrize("evening", ["swiss/1.0", "swiss/1.9", "corrected late/1.7", "freezeout/2.10"])
def test_an_evening_that_crosses_a_rescore_a_swap_or_a_return_to_another_table(evening):
    name, seed = evening.split("/")
    play(name, seed, length_of(name), tally := Tally())
    assert tally.overtaken.total()


@pytest.mark.skipif(not WRITES, reason="set CROSSING_WRITES")
def test_the_long_run():
    """An evening that goes wrong is reported at once, and the run goes on with the next."""
    tally, started, names, number, faults = Tally(), time.monotonic(), list(EVENINGS), 0, 0
    while (left := WRITES - tally.sent.total()) > 0 and faults < MOST_FAULTS:
        name = names[number % len(names)]
        try:
            play(name, f"{SEED}.{number}", min(left, length_of(name)), tally)
        except Exception as fault:
            faults += 1
            print("".join(traceback.format_exception(fault, limit=-2)), flush=True)
        number += 1
    print(f"\n{tally}\nSeed {SEED}: {number} evenings in {time.monotonic() - started:.0f} s")
    assert faults == 0
    accepted = [kind for kind, count in tally.accepted.items() if count]
    assert POSTED - NOT_SENT.keys() - {kind.split()[0] for kind in accepted} == set()
    assert [way for way in WAYS_ON if not any(kind.endswith(way) for kind in accepted)] == []


@pytest.mark.skipif("CROSSING_EVENING" not in os.environ, reason="set CROSSING_EVENING")
def test_one_evening_again():
    name, seed = os.environ["CROSSING_EVENING"].split("/")
    play(name, seed, length_of(name), Tally())


def test_every_address_that_writes_is_sent_or_has_a_reason():
    assert {"matches:pad", *READINGS, *NOT_SENT} == POSTED
