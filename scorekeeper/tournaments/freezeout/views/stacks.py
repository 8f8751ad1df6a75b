"""The desk looks at a table's stacks, and accepts a count."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.messages import Text
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout import (
    chip_counts,
)
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.freezeout.views.base import FreezeoutFormView
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.views.base import EFFECT
from scorekeeper.tournaments.views.decorators import organiser_page
from scorekeeper.web.numbers import figure, signed
from scorekeeper.web.writes import Facts


@organiser_page
@require_safe
def table(request: HttpRequest, tournament: Tournament, table: int) -> HttpResponse:
    found = get_object_or_404(tournament.freezeout_tables.select_related("match__link"), pk=table)
    seats = [seat for seat in Snapshot.of(tournament).seated.values() if seat.table == found.number]
    context = {"tournament": tournament, "table": found, "match": found.match, "seats": seats}
    return render(request, "freezeout/table.html", context)


class AcceptCount(FreezeoutFormView):
    heading = Text("freezeout.task.write_off", "Accept the count")
    moves_results = False

    def act(self, editor: TournamentEditor) -> list[str]:
        self.difference = chip_counts.write_off(editor)
        self.in_play = Floor.of(editor).snapshot().in_play
        values = {"chips": figure(self.in_play), "difference": signed(self.difference)}
        return [
            _("The chips in play become %(chips)s (%(difference)s). No stack changes.") % values,
            _("Do this once every table is counted, for what was rounded when small chips were changed up."),
        ]

    def effect(self, editor: TournamentEditor) -> Facts:
        return {EFFECT: (self.in_play, self.difference)}
