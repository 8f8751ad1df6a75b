"""Base classes for the desk's buttons and forms in a tournament played in rounds."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponseBase, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from scorekeeper.matches.log.facts import TOTALS
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import facts, match_sync
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.format import InRounds
from scorekeeper.tournaments.rounds.models import RoundTable
from scorekeeper.tournaments.views.base import DeskButton, DeskFormView
from scorekeeper.tournaments.views.decorators import desk_url
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import Facts

MOST_NAMED = 12


class RoundsButton(DeskButton):
    format = InRounds


class RoundsFormView(DeskFormView):
    format = InRounds
    unshown = ("outdated",)  # a later round is no longer marked so once any of its tables has scored

    def tables(self, schedule: ScheduleEditor) -> list[RoundTable]:
        """The tables whose totals the preview shows."""
        return []

    def depends_on(self, editor: TournamentEditor) -> Facts:
        schedule = ScheduleEditor.open(editor)
        schedule.load_matches(tables := self.tables(schedule))
        shown: Facts = {
            (TOTALS, t.pk): (t.present, t.done, list(match_sync.totals(schedule, t).items())) for t in tables
        }
        worth = facts.of_place_points(schedule) if self.moves_results else {}
        return {**super().depends_on(editor), **shown, **worth, **facts.of_byes(schedule, tables)}


class SeatsFormView(RoundsFormView):
    """A form that may change who sits at published tables. It says whose sheets are then out of date."""

    reprint: Sequence[RoundTable] = ()

    def apply(self, editor: TournamentEditor) -> None:
        schedule = ScheduleEditor.open(editor)
        printed = {table.pk: _people_at(schedule, table) for table in schedule.tables_in(schedule.published)}
        super().apply(editor)
        to_play = (
            table for table in schedule.tables_in(schedule.published) if not (table.begun or table.done)
        )
        self.reprint = [table for table in to_play if _people_at(schedule, table) != printed.get(table.pk)]
        if self.reprint:
            self.notes = [*self.notes, self._what_to_print()]

    def respond(self) -> HttpResponseBase:
        response = super().respond()
        if self.reprint and isinstance(response, HttpResponseRedirect):
            rounds = sorted({table.round.number for table in self.reprint})
            tables = [f"{table.round.number}-{table.number}" for table in self.reprint]
            pack = reverse("printing:pack", args=[self.tournament.pk])
            url = f"{pack}?{urlencode({'round': rounds, 'table': tables}, doseq=True)}"
            context = {"sentence": self._what_to_print(), "url": url}
            messages.warning(self.request, render_to_string("tournaments/rounds/reprint.html", context))
        return response

    def _what_to_print(self) -> str:
        titles = [translate(table.title) for table in self.reprint[:MOST_NAMED]]
        more = ["…"] * (len(self.reprint) > MOST_NAMED)
        return _("Sheets to print again: %(tables)s.") % {"tables": " · ".join([*titles, *more])}


def _people_at(schedule: ScheduleEditor, table: RoundTable) -> list[list[int | None]]:
    """Their ids, where someone who is new to the club has none yet."""
    entrants = (schedule.entrants[entrant] for entrant in table.present)
    return [[person.pk for person in each.people(table.round.number)] for each in entrants]


def draft_or_desk(tournament: Tournament) -> str:
    draft = tournament.rounds.filter(published=False).order_by("number").first()
    return desk_url("round", tournament, draft.number) if draft else tournament.get_absolute_url()
