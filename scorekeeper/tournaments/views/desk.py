"""The organiser's live page, the clock's buttons, and the end of the evening."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.form_input import NOT_UNDERSTOOD
from games.messages import Refused, Text, Unreadable
from scorekeeper.backups import automatic, files
from scorekeeper.tournaments import clock, hidden, lifecycle
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.money.takings import takings
from scorekeeper.tournaments.money.wording import unsettled
from scorekeeper.tournaments.standings import shown, standings
from scorekeeper.tournaments.views.base import DeskButton, DeskCommand, DeskFormView, warned_of
from scorekeeper.tournaments.views.decorators import DESK, live, organiser_page
from scorekeeper.web.access import organiser_required
from scorekeeper.web.forms import Form, NumberField, checked
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import Facts

LEADERS = 5
MOST_MINUTES = 600

PROGRESS = Text("fact.progress", "how far the tournament has got")


@organiser_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html")


@organiser_page
@require_safe
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def body() -> dict[str, Any]:
        table = standings(tournament)
        first = shown(table, LEADERS, prize_list(tournament).texts)  # in a freezeout, maybe in no order
        return {
            "body": format_of(tournament).pages.desk(request, tournament),
            "standings": table,
            "leaders": [each for each in first if each.place or any(each.figures[:1])],
            "takings": takings(tournament),
            "players_url": reverse("tournaments:player", args=[tournament.public, 0]).removesuffix("0/"),
            "can_back_up": files.is_possible(),
            "why_missed": automatic.why_missed(),
        }

    return live(request, tournament, "tournaments/desk.html", body, DESK)


class ClockButton(DeskButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return clock.facts(editor.tournament)


class StartClock(ClockButton):
    def apply(self, editor: TournamentEditor) -> None:
        lifecycle.run_clock(editor, running=True)


class PauseClock(ClockButton):
    def apply(self, editor: TournamentEditor) -> None:
        lifecycle.run_clock(editor, running=False)


class MinutesForm(Form):
    minutes = NumberField(digits=4)


class AddTime(ClockButton):
    form_class = MinutesForm

    def apply(self, editor: TournamentEditor) -> None:
        minutes = checked(self.form)["minutes"]
        if not minutes or abs(minutes) > MOST_MINUTES:
            raise Unreadable(NOT_UNDERSTOOD())
        lifecycle.add_time(editor, minutes)


class FinishTournament(DeskFormView):
    template = "tournaments/finish.html"
    moves_results = False

    def depends_on(self, editor: TournamentEditor) -> Facts:
        self.warnings = format_of(editor.tournament).loose_ends(editor)
        return {**super().depends_on(editor), **warned_of(self.warnings)}

    def act(self, editor: TournamentEditor) -> list[str]:
        lifecycle.set_finished(editor, finished=True)
        final = _("The standings become final, and every table is locked. You can reopen it later.")
        return [*self.warnings, *unsettled(takings(self.tournament)), final]

    def effect(self, editor: TournamentEditor) -> Facts:
        return {}  # the preview names no winner, so a last result that comes in changes nothing in it


class Reopen(DeskButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return {}

    def apply(self, editor: TournamentEditor) -> None:
        lifecycle.set_finished(editor, finished=False)


def progress(tournament: Tournament) -> Facts:
    return {PROGRESS: (format_of(tournament).has_begun(tournament), tournament.finished)}


class DeleteTournament(DeskCommand):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return progress(editor.tournament)

    def apply(self, editor: TournamentEditor) -> None:
        lifecycle.delete(editor)


@organiser_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """Delete a tournament. It is no error if it is already gone, as after a double click."""
    if tournament := Tournament.objects.filter(pk=pk).first():
        try:
            lifecycle.back_up_before_deleting(tournament)
            DeleteTournament(request, tournament).execute()
        except Refused as refusal:
            messages.error(request, translate(refusal.message))
            return redirect(tournament)
        hidden.purge_deleted()
        messages.success(request, translate(lifecycle.LOG_DELETED(name=tournament.name)))
    return redirect("home")
