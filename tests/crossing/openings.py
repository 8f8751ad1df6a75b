"""The evenings that are played. Some begin in a fix that chance alone would seldom bring about."""

from scorekeeper.tournaments import clock, registration
from scorekeeper.tournaments.freezeout import rebuys
from scorekeeper.tournaments.rounds import draws
from tests.crossing.words import NAMES
from tests.matches.phones import new_match
from tests.tournaments.evenings import create, deal, do, key, next_round, play_round
from tests.tournaments.freezeout import evenings as freezeouts
from tests.tournaments.money.evenings import charge

RUMMY = {"rules": {"target": 100}, "minutes": 10}


def out_of_time():
    """The clock has ended two tables, and someone has come late."""
    tournament = create(NAMES[:8], "swiss", table_size=3, rounds=2, **RUMMY)
    tables = next_round(tournament)
    do(tournament, lambda editor: clock.set_elapsed(editor.tournament, 601))
    for table in [table for table in tables if len(table.present) == 3]:
        deal(table, 30, 20, 10)
    do(tournament, registration.enter, NAMES[8:9])


def corrected_late():
    """A result has changed since the next round was published."""
    tournament = create(NAMES[:6], "swiss", table_size=2, rounds=3, **RUMMY)
    first = play_round(tournament)[0]
    do(tournament, draws.draw, 2)
    do(tournament, draws.publish)
    key(first, *reversed(first.scores))


def with_purchases(players, **choices):
    """Every other player has had a rebuy and the add-on."""
    tournament = freezeouts.create(NAMES[:players], **freezeouts.REBUYS, **choices)
    buyers = list(freezeouts.stacks(tournament))[::2]
    do(tournament, rebuys.add_on, buyers)
    for buyer in buyers:
        do(tournament, rebuys.rebuy, buyer)
    return tournament


# Each with the number of writes that it lasts.
EVENINGS = {
    "swiss": (300, lambda: create(NAMES[:7], "swiss", table_size=3, rounds=2, finals=3, **RUMMY)),
    "freezeout": (300, lambda: freezeouts.create(NAMES[:11], drawn=False)),
    "knockout": (300, lambda: create(NAMES[:7], "knockout", table_size=2, **RUMMY)),
    "casual rummy": (100, lambda: new_match("rummy", NAMES[:3], target=300)),
    "out of time": (80, out_of_time),
    "rotation": (300, lambda: create(NAMES[:6], "rotation", table_size=2, rounds=2, finals=2, **RUMMY)),
    "large freezeout": (300, lambda: freezeouts.create(NAMES[:17], drawn=False)),
    "corrected late": (80, corrected_late),
    "casual stud": (100, lambda: new_match("stud", NAMES[:3], open_table=True)),
    "poker freezeout": (300, lambda: with_purchases(17, game="poker", seats=6)),
    "freezeout with rebuys": (300, lambda: with_purchases(11)),
    "freezeout with fees": (300, lambda: charge(with_purchases(6, game="poker"), proposed=True)),
    "casual belote": (100, lambda: new_match("belote", NAMES[:4], target=300)),
    "changing partners": (300, lambda: create(NAMES[:9], "rotation", "belote", rounds=2, **RUMMY)),
}
