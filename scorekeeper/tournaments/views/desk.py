"""The organiser's live page, the clock's buttons, and the end of the evening."""

import time
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.messages import Refused, Unreadable
from games.taps import NOT_UNDERSTOOD
from scorekeeper.backups import automatic, files
from scorekeeper.matches.views.answers import Sent
from scorekeeper.tournaments import running
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.standings import shown, standings
from scorekeeper.tournaments.views.frames import acting, at_the_desk, live, organiser_of, state_of
from scorekeeper.tournaments.views.tasks import Task
from scorekeeper.tournaments.writing import Desk
from scorekeeper.web.access import organiser_required
from scorekeeper.web.wording import say

AGEING = 30  # seconds after which "3 min ago" is drawn again
LEADERS = 5
MOST_MINUTES = 600


@organiser_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html")


def desk(request: HttpRequest, pk: int) -> HttpResponseBase:
    """Only someone who was shown the desk knows its state, so "nothing new" needs no login."""
    tournament = Tournament.objects.filter(pk=pk).first() if "HX-Request" in request.headers else None
    if tournament and request.GET.get("seen") == state_of(tournament, *_activity(tournament)):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return _desk(request, pk=pk)


@at_the_desk
@require_safe
def _desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def body() -> dict[str, Any]:
        table = standings(tournament)
        return {
            "body": format_of(tournament).desk(request, tournament),
            "standings": table,
            "leaders": shown(table, LEADERS),
            "can_back_up": files.is_possible(),
            "why_missed": automatic.why_missed(),
        }

    return live(request, tournament, "tournaments/desk.html", body, *_activity(tournament))


def _activity(tournament: Tournament) -> tuple[str, int, bool]:
    return tournament.pulse, int(time.time() // AGEING), bool(automatic.why_missed())


@acting
def clock_start(request: HttpRequest, desk: Desk) -> None:
    running.run_clock(desk, running=True)


@acting
def clock_pause(request: HttpRequest, desk: Desk) -> None:
    running.run_clock(desk, running=False)


@acting
def clock_add(request: HttpRequest, desk: Desk) -> None:
    minutes = Sent(request).taps.number("minutes")
    if not minutes or abs(minutes) > MOST_MINUTES:
        raise Unreadable(NOT_UNDERSTOOD())
    running.add_time(desk, minutes)


class Finish(Task):
    template = "tournaments/finish.html"
    moves_results = False
    only_warns = True

    def act(self, desk: Desk) -> list[str]:
        notes = format_of(desk.tournament).loose_ends(desk.tournament)
        running.set_finished(desk, finished=True)
        return [*notes, _("The standings become final, and every table is locked. You can reopen it later.")]


@acting
def reopen(request: HttpRequest, desk: Desk) -> None:
    running.set_finished(desk, finished=False)


@organiser_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """The second of two presses finds it gone, which is no error."""
    if tournament := Tournament.objects.filter(pk=pk).first():
        try:
            running.delete(tournament, organiser_of(request))
        except Refused as refusal:
            messages.error(request, say(refusal.message))
            return redirect(tournament)
        messages.success(request, say(running.LOG_DELETED(name=tournament.name)))
    return redirect("matches:home")
