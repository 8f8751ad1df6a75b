"""A freezeout's public pages, and with them the rest of what `formats.Pages` asks for."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from scorekeeper.tournaments import entrants
from scorekeeper.tournaments.freezeout import buy_ins, facts
from scorekeeper.tournaments.freezeout.display.desk import desk
from scorekeeper.tournaments.freezeout.display.levels import level_context
from scorekeeper.tournaments.freezeout.display.slides import slides
from scorekeeper.tournaments.freezeout.models import Departure
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.web.writes import hashed

__all__ = ["desk", "desk_entrant", "player", "seating", "slides"]


def desk_entrant(request: HttpRequest, tournament: Tournament, entrant: Entrant) -> str:
    context = _player(tournament, entrant)
    snapshot = context["snapshot"]
    context |= {
        "may_buy_in": snapshot.tables and buy_ins.may_enter(tournament) and snapshot.may_buy_in(entrant.pk),
        "may_cancel": snapshot.may_cancel(entrant.pk),
        "elimination": snapshot.exits.get(entrant.pk),
        "bought": snapshot.buy_ins.get(entrant.pk),
        "may_rebuy": snapshot.may_rebuy(entrant.pk),
        "may_add_on": snapshot.may_add_on(entrant.pk),
        "bought_seen": hashed(facts.of_purchases(snapshot.buy_ins, [entrant.pk])),
        "player_seen": hashed(facts.of_players(snapshot.departures, [entrant.pk])),
    }
    if moved := snapshot.move_to_undo(entrant.pk):
        context["came_from"] = tournament.freezeout_tables.filter(pk=moved.table_id).first()
    return render_to_string("freezeout/entrant.html", context, request)


def seating(tournament: Tournament) -> str:
    context = level_context(tournament) | {
        "entered": entrants.alphabetical(entrants.players(tournament).values()),
        "players_url": reverse("tournaments:player", args=[tournament.public, 0]).removesuffix("0/"),
    }
    return render_to_string("freezeout/seating.html", context)


def player(tournament: Tournament, entrant: Entrant) -> str:
    return render_to_string("freezeout/player.html", _player(tournament, entrant))


def _player(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    snapshot = Snapshot.of(tournament)
    story = [
        (
            left,
            left.table.number,
            snapshot.numbers.get(left.target_id),
            snapshot.name(left.by_id),
        )
        for left in snapshot.departures
        if left.entrant_id == entrant.pk
        and left.kind not in (Departure.Kind.RETURNED, Departure.Kind.CANCELLED)
    ]
    seat = snapshot.seated.get(entrant.pk)
    return {
        "tournament": tournament,
        "snapshot": snapshot,
        "entrant": entrant,
        "seat": seat,
        "table": seat and tournament.freezeout_tables.filter(number=seat.table).first,
        "moves": [move for move in snapshot.moves if move.who.entrant == entrant.pk],
        "is_out": entrant.pk in snapshot.exits,
        "story": story,
    }
