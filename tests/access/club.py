"""A club with something at every address, in which all that people can type is markup."""

from dataclasses import dataclass
from datetime import date
from importlib.resources import files

from django.contrib.auth.models import User

from games.record import read_record
from games.registry import all_games
from scorekeeper.clubs.models import HouseRules, Person, SetUp
from scorekeeper.matches.models import Match, Note
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, Move
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.models import Adjustment
from scorekeeper.web import changes
from tests.access.routes import ROUTES
from tests.exports import evenings
from tests.matches.phones import Phone, import_record, new_match
from tests.tournaments import evenings as rounds
from tests.tournaments.freezeout import evenings as stud
from tests.tournaments.money.evenings import charge, pay

# It would leave a quoted attribute, open an element, and upset either way of formatting a string.
MARKUP = "\"' x-y <x-y>%(a)s{b}"
GAMES = list(all_games())
SCENES = ["club", *GAMES, "rotation", "knockout", "finished", "not begun", "freezeout", "undrawn freezeout"]


@dataclass(frozen=True)
class Scene:
    """One thing to visit, with the values for the blanks in its addresses."""

    values: dict
    match: Match | None = None
    neighbour: Match | None = None  # another table, of the same tournament if there is one

    @property
    def routes(self):
        """The addresses without a blank belong to the scene that is the club itself."""
        general = "logo/stamp" in self.values
        return [route for route in ROUTES if route.addresses(self.values) and (route.blanks or general)]

    @property
    def pages(self):
        routes = [
            route for route in self.routes if "GET" in route.methods and route.name != "backups:download"
        ]
        return [address for route in routes for address in route.addresses(self.values)]


def build():
    """Gives the scenes by name."""
    evenings.club(MARKUP)
    User.objects.create_user("owner")
    scenes = {key: at_table(_casual(key), new_match()) for key in GAMES}
    tournaments = {
        "rotation": evenings.rotation(),
        "knockout": evenings.knockout(),
        "finished": _finished(),
        "pairs": _pairs(),
        "not begun": evenings.not_begun(),
    }
    scenes |= {name: _in_rounds(tournament) for name, tournament in tournaments.items()}
    scenes["freezeout"] = _freezeout(evenings.freezeout())
    scenes["undrawn freezeout"] = Scene(_desk(stud.create(3, drawn=False)))
    for tournament in Tournament.objects.all():
        charge(tournament, prizes=(Prize(7000, words=MARKUP), Prize(3000, 500)))
        pay(tournament, tournament.entrants.order_by("pk")[1].pk, 1500)
    scenes["club"] = _club(tournaments["finished"])

    for person in Person.objects.all():
        person.rename(f"{MARKUP} {person.pk}")
    Note.objects.update(text=MARKUP)
    Adjustment.objects.update(reason=MARKUP)
    for tournament in Tournament.objects.all():
        Tournament.objects.filter(pk=tournament.pk).update(
            name=MARKUP,
            listed=True,
        )
    changes.changed(changes.EVERYTHING)
    return scenes


def _casual(key):
    sample = files(f"games.{key}") / "sample.json"
    if not sample.is_file():
        match = new_match(key, name=MARKUP)
        Phone(match).play(3, 4)
    else:
        match = import_record(read_record(sample.read_bytes()))
    phone = Phone(match)
    deal = match.live_steps.filter(is_deal=True)[0].pk
    adjustment = {
        "player": 0,
        "deal": deal,
        "points": 5,
        "why": MARKUP,
        "_reason": MARKUP,
    }
    assert phone.send("adjust/", adjustment).json()["saved"]
    assert not match.over
    return match


def _pairs():
    tournament = rounds.create_pairs(4, rounds=2)
    tournament.entrants.update(name=MARKUP)
    rounds.play_round(tournament)
    return tournament


def _finished():
    tournament = rounds.create([], "swiss", "other", {"name": MARKUP}, table_size=2, rounds=1, finals=2)
    rounds.do(tournament, registration.enter, list(Person.objects.filter(regular=True).order_by("pk")[:5]))
    for _ in range(2):
        rounds.play_round(tournament)
    rounds.do(tournament, evenings.lifecycle.set_finished, finished=True)
    return tournament


def at_table(match, neighbour, values=()):
    match.refresh_from_db()
    deals = list(match.live_steps.filter(is_deal=True))
    by_depth = {deal.content["depth"]: deal.pk for deal in deals[:-1] or deals}
    latest = deals[-2:][0].pk
    steps = {"correct/step": list(by_depth.values()), "insert/step": latest, "remove/step": latest}
    return Scene(
        {"t/token": match.link.token, "watch/public": match.link.public, **steps, **dict(values)},
        match,
        neighbour,
    )


def _desk(tournament):
    return {
        "desk/pk": tournament.pk,
        "e/public": tournament.public,
        "players/entrant": tournament.entrants.order_by("pk")[0].pk,
        "standings/kind": ["csv", "xlsx"],
        "results/kind": ["csv", "xlsx"],
    }


def _in_rounds(tournament):
    tournament.refresh_from_db()
    values = _desk(tournament)
    if not tournament.round:
        return Scene(values | {"rounds/number": 1})
    neighbour, table = rounds.tables(tournament, 1 if tournament.finished else tournament.round)[:2]
    values |= {
        "rounds/number": tournament.round + (tournament.format == "knockout"),
        "tables/table": table.pk,
        "undo/change": table.match.changes.latest("pk").pk,
        "adjustments/adjustment": [
            each.pk for each in Adjustment.objects.filter(entrant__tournament=tournament)
        ],
    }
    return at_table(table.match, neighbour.match, values)


def _freezeout(tournament):
    table = stud.table(tournament, 1)
    out = Departure.objects.filter(table=table, kind__in=EXITS).latest("pk")
    values = _desk(tournament) | {
        "players/entrant": [table.players[0], out.entrant_id],
        "eliminations/elimination": out.pk,
        "tables/table": table.pk,
        "moves/move": Move.objects.filter(entrant__tournament=tournament)[0].pk,
    }
    return at_table(table.match, stud.table(tournament, 2).match, values)


def _club(tournament):
    season = Season.objects.create(name=MARKUP, starts=date(2000, 1, 1), listed=True)
    person = tournament.entrants.order_by("pk")[0].person.pk
    choices = {name: getattr(tournament, name) for name in ("game_key", "format", "rules", "setup")}
    return Scene(
        {
            "logo/stamp": "a",
            "enter/token": "used-long-ago",
            "organiser/pk": User.objects.create_user(MARKUP).pk,
            "rules/key": GAMES,
            "season/token": season.public,
            "season/public": season.public,
            "table/kind": ["csv", "xlsx"],
            "seasons/pk": season.pk,
            **dict.fromkeys(["season/pk", "players/pk", "regulars/pk"], person),
            "house-rules/key": GAMES,
            "house-rules/pk": HouseRules.objects.create(
                game_key="other", name=MARKUP, choices={"name": MARKUP}
            ).pk,
            "set-ups/pk": SetUp.objects.create(name=MARKUP, **choices).pk,
        }
    )
