"""The shared frames, for addresses that only a tournament in rounds has."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from scorekeeper.tournaments import engine
from scorekeeper.tournaments.models import Table, Tournament
from scorekeeper.tournaments.views import frames
from scorekeeper.tournaments.views.tasks import Task
from scorekeeper.tournaments.writing import Desk


def at_the_desk(view: Callable[Concatenate[HttpRequest, Tournament, ...], HttpResponseBase]) -> frames.View:
    @wraps(view)
    def page(request: HttpRequest, tournament: Tournament, /, **address: Any) -> HttpResponseBase:
        _check_format(tournament)
        return view(request, tournament, **address)

    return frames.at_the_desk(page)


def acting(view: Callable[Concatenate[HttpRequest, Desk, ...], str | None]) -> frames.View:
    @wraps(view)
    def action(request: HttpRequest, desk: Desk, /, **address: Any) -> str | None:
        _check_format(desk.tournament)
        return view(request, desk, **address)

    return frames.acting(action)


class RoundsTask(Task):
    def __init__(self, request: HttpRequest, tournament: Tournament, **address: int) -> None:
        _check_format(tournament)
        super().__init__(request, tournament, **address)


def table_of(tournament: Tournament, pk: int) -> Table:
    published = Table.objects.filter(round__tournament=tournament, round__published=True)
    return get_object_or_404(published.select_related("round", "match"), pk=pk)


def draft_or_desk(tournament: Tournament) -> str:
    draft = tournament.rounds.filter(published=False).order_by("number").first()
    return frames.desk_url("round", tournament, draft.number) if draft else tournament.get_absolute_url()


def _check_format(tournament: Tournament) -> None:
    if tournament.format not in list(engine.Format):
        raise Http404
