"""Times every address that answers a GET, for each match and tournament that has it."""

from scorekeeper.clubs.models import Club as Identity
from scorekeeper.tournaments.freezeout.models import FORMAT, Move
from scorekeeper.tournaments.rounds.models import Adjustment
from tests.access.routes import ROUTES
from tests.tournaments import evenings as rounds
from tests.tournaments.freezeout import evenings as freezeouts

NOT_TIMED = {
    "web:live": "a stream, which club_night times",
    "clubs:enter": "it signs in, once",
}
KINDS = ["csv", "xlsx"]


def _at_table(match):
    first = match.live_steps.filter(is_deal=True)[0].pk
    steps = dict.fromkeys(["correct/step", "insert/step", "remove/step"], first)
    return {"t/token": match.link.token, "watch/public": match.link.public, **steps}


def _in_rounds(tournament):
    table = rounds.tables(tournament, tournament.round)[0]
    return _at_table(table.match) | {
        "players/entrant": table.present[0],
        "rounds/number": tournament.round,
        "tables/table": table.pk,
        "undo/change": table.match.changes.latest("pk").pk,
        "adjustments/adjustment": Adjustment.objects.get(entrant__tournament=tournament).pk,
    }


def _in_freezeout(tournament):
    now = freezeouts.look(tournament)
    table = max(tournament.freezeout_tables.all(), key=lambda table: table.match.deals_played)
    return _at_table(table.match) | {
        "players/entrant": now.seats[0].entrant,
        "tables/table": table.pk,
        "eliminations/elimination": max(each.pk for each in now.exits.values()),
        "moves/move": [each.pk for each in Move.objects.filter(entrant__tournament=tournament)][-1:],
    }


def at_desk(tournament):
    tournament.refresh_from_db()
    kinds = dict.fromkeys(["standings/kind", "results/kind"], KINDS)
    return {"desk/pk": tournament.pk, "e/public": tournament.public, **kinds}


def scenes(club):
    """By name, the values for the blanks in addresses."""
    for key, match in club.matches.items():
        yield key, _at_table(match) | {"rules/key": key}
    for name, tournament in club.tournaments.items():
        inside = _in_freezeout if tournament.format == FORMAT else _in_rounds
        yield name, at_desk(tournament) | inside(tournament)
    yield (
        "club",
        {
            "logo/stamp": Identity.objects.get().logo_stamp,
            "organiser/pk": club.helper.pk,
            "house-rules/key": club.house_rules.game_key,
            "house-rules/pk": club.house_rules.pk,
            "seasons/pk": club.season.pk,
            "table/kind": KINDS,
            **dict.fromkeys(["season/token", "season/public"], club.season.public),
            **dict.fromkeys(["season/pk", "players/pk", "regulars/pk"], club.regulars[0].pk),
        },
    )


def time_scene(watch, name, values, query=""):
    """Gives the names of the addresses that answered."""
    timed = set()
    for route in ROUTES:
        if "GET" in route.methods and route.name not in NOT_TIMED and (route.blanks or name == "club"):
            for address in route.addresses(values):
                kind = "".join(f" {kind}" for kind in KINDS if address.endswith(kind))
                if watch.page(f"{route.name}{kind} ({name})", address + query):
                    timed.add(route.name)
    return timed


def time_all(watch, club):
    """Gives the names of the addresses that were not timed, and should have been."""
    other = f"?other={club.namesake.pk}"  # for the page that merges two regulars
    timed = set()
    for name, values in scenes(club):
        timed |= time_scene(watch, name, values, other if name == "club" else "")
    return sorted({route.name for route in ROUTES if "GET" in route.methods} - timed - set(NOT_TIMED))
