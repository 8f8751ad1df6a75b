"""A whole round from paper, with the keyboard alone."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.messages import Refused, Text
from games.taps import Incomplete
from scorekeeper.matches.cast import Cast
from scorekeeper.matches.views.answers import reason_for, whole
from scorekeeper.tournaments.figures import written
from scorekeeper.tournaments.models import Round, Table
from scorekeeper.tournaments.names import players
from scorekeeper.tournaments.rounds import overview, results, tables
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.rounds.views.frames import RoundsTask
from scorekeeper.tournaments.views.frames import desk_url
from scorekeeper.tournaments.writing import Desk

AT_TABLE = Text("keying.at_table", "Table {number}: {fault}")
MISSING = Text(
    "keying.missing", "A total is missing. Give one for every player, or leave the whole table empty."
)
NOTHING = Text("keying.nothing", "Type the totals of at least one table.")


class KeyIn(RoundsTask):
    template = "tournaments/rounds/tasks/key_in.html"
    live = False

    def round(self) -> Round:
        return get_object_or_404(self.tournament.rounds, number=self.address["number"], published=True)

    def show(self) -> dict[str, Any]:
        round, only = self.round(), whole(self.request.GET.get("table", ""))
        sheets = []
        for card in overview.cards(Schedule.of(self.tournament), round, only):
            seats = [(seat, total, _field(seat.player.id)) for seat, total in card.seats if not seat.absent]
            if len(seats) > 1:
                sheets.append(
                    (card, [(seat, total, name, self.taps.text(name)) for seat, total, name in seats])
                )
        # Those that still need a result come first, so that Enter goes from one to the next.
        return {"round": round, "sheets": sorted(sheets, key=lambda sheet: sheet[0].table.done)}

    def act(self, desk: Desk) -> list[str]:
        names = {entrant: player.name for entrant, player in players(desk.tournament).items()}
        notes = []
        for table in self.round().tables.select_related("match").order_by("number"):
            if any(self.taps.text(_field(entrant)) for entrant in table.present):
                try:
                    notes.append(self._key(desk, table, names))
                except Refused as refusal:
                    assert table.match
                    fault = reason_for(refusal, Cast(table.match))
                    raise Refused(AT_TABLE(number=table.number, fault=fault)) from None
        if not notes:
            raise Incomplete(NOTHING())
        return notes

    def _key(self, desk: Desk, table: Table, names: dict[int, str]) -> str:
        typed = {entrant: self.taps.number(_field(entrant)) for entrant in table.present}
        totals = {entrant: total for entrant, total in typed.items() if total is not None}
        if len(totals) < len(typed):
            raise Refused(MISSING())
        replaced = tables.totals(table)
        results.key_totals(desk, table, totals)
        text = _("Table %(number)s: %(totals)s.")
        if replaced:
            text = _("Table %(number)s: %(totals)s. This replaces what it had entered: %(replaced)s.")

        def listed(figures: dict[int, int]) -> str:
            return ", ".join(f"{names[entrant]} {written(figures.get(entrant))}" for entrant in totals)

        return text % {"number": table.number, "totals": listed(totals), "replaced": listed(replaced)}

    def onwards(self) -> str:
        return desk_url("round", self.tournament, self.address["number"])


def _field(entrant: int) -> str:
    return f"total-{entrant}"
