"""A rummy rotation in its second round, last week's Briscan Swiss, and a Belote concours between rounds."""

from collections.abc import Callable
from datetime import timedelta
from fractions import Fraction
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_noop

from games.decoding import plain
from games.entries import Depth, Points
from games.match import DealRecord
from games.registry import find_game
from scorekeeper.cli.demo._editing import Desk
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import Insert
from scorekeeper.matches.models import Match
from scorekeeper.tournaments import clock, lifecycle
from scorekeeper.tournaments.engine import RankBy
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import draws, results
from scorekeeper.tournaments.rounds.config import Partners, RoundsConfig
from scorekeeper.tournaments.rounds.models import RoundTable

NAMES = [
    "Agnès Morel",
    "Bartek Zieliński",
    "Carol Whitfield",
    "Denis Lefèvre",
    "Ewa Kamińska",
    "Frank Osei",
    "Gisèle Marchand",
    "Henryk Łuczak",
    "Irene Doyle",
    "Jean-Baptiste Roussel",
    "Krystyna Wójcik",
    "Leo Hartley",
    "Maryam Haddad",
    "Noël Garnier",
    "Olive Pemberton",
    "Paweł Dąbrowski",
    "Quentin Faure",
    "Ruth Abrams",
    "Stefan Żak",
    "Thérèse Colin",
    "Uma Nair",
    "Victor Ashby",
    "Wanda Sikora",
]

Deal = Callable[[Random, int], list[int]]


def fill() -> list[tuple[str, str]]:
    rng = Random(7)
    people = Person.objects.bulk_create(Person(name=name, regular=True) for name in NAMES)

    swiss = RoundsConfig(table_size=2, rounds=4, finals=4, minutes=40)
    desk = Desk(
        people[::2] + people[1:2], name="Briscan cup", **_fields("briscan", "swiss", swiss, days_ago=7)
    )
    for number in range(1, 7):
        for table in start_round(desk, number, seed=number):
            if number > 4:
                _play(table, 4, _briscan_deal, rng)
            else:  # from paper, so that the demo starts quickly
                totals = rng.sample(range(400, 850), 2)
                desk.do(results.key_totals, table, dict(zip(table.present, totals, strict=True)))
    desk.do(lifecycle.set_finished, finished=True)
    cup = desk.tournament

    concours = _concours(people[3:], rng)

    rotation = RoundsConfig(table_size=4, rounds=4, minutes=40)
    desk = Desk(people, name="Rummy evening", **_fields("rummy", "rotation", rotation))
    evening = desk.tournament
    for table in start_round(desk, 1, seed=1):
        _play(table, 4, _rummy_deal, rng)
    desk.do(
        results.adjust, evening.entrants.get(members__person=people[11]), Fraction(-1, 2), "Late for round 1"
    )
    for table, deals in zip(start_round(desk, 2, seed=2), (3, 4, 2, 3, 1, 3), strict=True):
        _play(table, deals, _rummy_deal, rng)
        quiet = timedelta(minutes=14 if deals == 1 else rng.randrange(4))
        Match.objects.filter(pk=table.match_id or 0).update(updated=timezone.now() - quiet)
    desk.do(lambda editor: clock.set_elapsed(editor.tournament, 22 * 60))
    desk.do(lifecycle.run_clock, running=True)

    return [
        (gettext_noop("A rummy evening in mid-round: the organiser’s desk"), evening.get_absolute_url()),
        (gettext_noop("The same evening, as the players see it"), evening.public_url),
        (gettext_noop("A finished Briscan Swiss, with finals"), f"{cup.public_url}standings/"),
        (gettext_noop("A Belote concours of ten pairs, after two rounds"), concours.get_absolute_url()),
    ]


def _concours(people: list[Person], rng: Random) -> Tournament:
    setup = RoundsConfig(table_size=2, rounds=4, rank_by=RankBy.GAME_POINTS, partners=Partners.FIXED)
    desk = Desk(people, of_pairs=True, name="Concours de belote", **_fields("belote", "swiss", setup))
    for number in (1, 2):
        for table in start_round(desk, number, seed=number):
            ours, belotes = rng.randint(650, 1300), rng.randint(1, 5)
            totals = ours, 12 * 162 + 20 * belotes - ours
            desk.do(results.key_totals, table, dict(zip(table.present, totals, strict=True)))
    return desk.tournament


def _fields(game: str, format: str, setup: RoundsConfig, days_ago: int = 0) -> dict[str, Any]:
    return {
        "date": timezone.localdate() - timedelta(days=days_ago),
        "game_key": game,
        "format": format,
        "rules": plain(find_game(game).proposed(setup.players_at(setup.table_size), tournament=True)),
        "setup": setup.plain(),
        "listed": True,
    }


def start_round(desk: Desk, number: int, seed: int) -> list[RoundTable]:
    desk.do(draws.draw, number, seed=seed)
    desk.do(draws.publish)
    desk.do(draws.start, number)
    tables = RoundTable.objects.filter(round__tournament=desk.tournament, round__number=number)
    return list(tables.order_by("number"))


def _play(table: RoundTable, deals: int, deal: Deal, rng: Random) -> None:
    while (match := table.match) and not match.over and match.deals_played < deals:
        entries = tuple(Points(seat, points) for seat, points in enumerate(deal(rng, len(table.seats))))
        write.record(match, Insert(match.open_deal().pk, DealRecord(Depth.POINTS, entries)))


def _rummy_deal(rng: Random, seats: int) -> list[int]:
    points = [rng.randint(-25, 45) for _ in range(seats)]
    points[rng.randrange(seats)] = rng.randint(40, 95)
    return points


def _briscan_deal(rng: Random, seats: int) -> list[int]:
    return [rng.randint(70, 240) for _ in range(seats)]
