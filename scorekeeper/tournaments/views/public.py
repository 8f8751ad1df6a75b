"""What anyone with the public link may see. No view here reads a table's link or code, or the login."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from scorekeeper.tournaments import standings as ranking
from scorekeeper.tournaments.entrants import players
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.views.decorators import PROJECTOR, PUBLIC, live


@require_safe
def seating(request: HttpRequest, public: str) -> HttpResponse:
    return _page(
        request, public, "seating", lambda tournament: format_of(tournament).pages.seating(tournament)
    )


@require_safe
def standings(request: HttpRequest, public: str) -> HttpResponse:
    return _page(request, public, "standings", _standings)


@require_safe
def projector(request: HttpRequest, public: str) -> HttpResponse:
    return _page(
        request, public, "projector", lambda tournament: format_of(tournament).pages.slides(tournament)
    )


@require_safe
def player(request: HttpRequest, public: str, entrant: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, public=public)

    def body() -> dict[str, Any]:
        found = get_object_or_404(tournament.entrants, pk=entrant)
        table = ranking.standings(tournament)
        row = next((row for row in table.rows if row.entrant == found.pk), None)
        return {
            "player": players(tournament)[found.pk],
            "row": row,
            "place": row and ranking.written_place(row),
            "prize": prize_list(tournament).texts.get(found.pk),
            "figures": row and list(zip(table.columns, row.figures, strict=True)),
            "body": format_of(tournament).pages.player(tournament, found),
            "clock": format_of(tournament).clock_reading(tournament),
        }

    return live(request, tournament, "tournaments/public/player.html", body)


def _page(request: HttpRequest, public: str, name: str, draw: Callable[[Tournament], object]) -> HttpResponse:
    tournament = get_object_or_404(Tournament, public=public)
    feed = PROJECTOR if name == "projector" else PUBLIC

    def body() -> dict[str, Any]:
        format = format_of(tournament)
        key = (name, get_language(), "page")
        return {
            "body": tournament.cached(key, lambda: draw(tournament)),
            "clock": format.clock_reading(tournament),
            "prizes": prize_list(tournament),
        }

    return live(request, tournament, f"tournaments/public/{name}.html", body, feed)


def _standings(tournament: Tournament) -> str:
    table = ranking.standings(tournament)
    context = {
        "tournament": tournament,
        "standings": table,
        "rows": ranking.shown(table, prizes=prize_list(tournament).texts),
        "players_url": reverse("tournaments:player", args=[tournament.public, 0]).removesuffix("0/"),
    }
    return render_to_string("tournaments/standings.html", context)
