"""A club's past, made quickly."""

from datetime import date, timedelta

from games.entries import Depth, Points
from games.events import End
from games.match import DealRecord
from games.registry import find_game
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import Insert
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.models import Entrant, Member, Tournament
from tests.tournaments import evenings

START = date(2030, 1, 1)


def regular(name):
    return Person.objects.get_or_create(name=name, regular=True)[0]


def season(**fields):
    return Season.objects.create(**{"name": "Winter", "starts": START, **fields})


def placed(week=0, fields=None, **places):
    """A finished tournament of which only the final places are known."""
    usual = {"name": f"Week {week}", "game_key": "rummy", "format": "rotation", "finished": True}
    usual |= {"rules": {}, "setup": {"table_size": 4}}
    tournament = Tournament.objects.create(date=START + timedelta(weeks=week), **usual | (fields or {}))
    give_places(tournament, [(place, regular(name)) for name, place in places.items()])
    return tournament


def give_places(tournament, places):
    """Enter people with their final places, each given as a place and a person."""
    entrants = Entrant.objects.bulk_create(Entrant(tournament=tournament, place=place) for place, _ in places)
    Member.objects.bulk_create(
        Member(tournament=tournament, entrant=entrant, person=person)
        for entrant, (_, person) in zip(entrants, places, strict=True)
    )


def played(**totals):
    """A real tournament of one table, finished. Gives the table."""
    tournament = evenings.create([], game="other", table_size=len(totals), rounds=1)
    Tournament.objects.filter(pk=tournament.pk).update(date=START)
    evenings.do(tournament, registration.enter, [regular(name) for name in totals])
    [table] = evenings.next_round(tournament)
    rekey(table, **totals)
    evenings.do(tournament, lifecycle.set_finished, finished=True)
    return evenings.fresh(table)


def rekey(table, **totals):
    names = dict(Entrant.objects.values_list("pk", "members__person__name"))
    evenings.key(table, *(totals[names[entrant]] for entrant in table.present))


def casual(people, *deals, end=True, **rules):
    game = find_game("other")
    match = write.start(game, game.rules_type(**rules), people)
    for deal in deals:
        entries = tuple(Points(seat, points) for seat, points in enumerate(deal))
        write.record(match, Insert(match.open_deal().pk, DealRecord(Depth.POINTS, entries)))
    if end:
        write.record(match, AddEvents([End()]))
    return match


def regulars(*names):
    return [Person.objects.create(name=name, regular=True) for name in names]
