"""The form for typing in a round's results from paper, in any order, with the keyboard alone."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _

from games.form_input import Incomplete, Taps
from games.messages import Refused, Text
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.responses import reason_for
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.entrants import EntrantInfo, numbered, players
from scorekeeper.tournaments.rounds import match_sync, results, unlikely_totals
from scorekeeper.tournaments.rounds.display import table_status
from scorekeeper.tournaments.rounds.display.seating_plan import seated
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import ROUND, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.rounds.views.base import RoundsFormView
from scorekeeper.tournaments.views.decorators import desk_url
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.forms import Form
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import format_points

AT_TABLE = Text("keying.at_table", "Table {number}: {fault}")
MISSING = Text("keying.missing", "A total is missing. Give them all, or leave the whole table empty.")
NOTHING = Text("keying.nothing", "Type the totals of at least one table.")
TAKEN_BACK = Text(
    "keying.taken_back",
    "The seats of this round have been taken back, so nothing can be saved. "
    "Publish them in another window, then try again here.",
)
NO_TABLE = Text(
    "keying.no_table",
    "No longer at a table in this round: {names}. Put the seats right, or clear those totals.",
)


class TotalField(forms.Field):
    """A whole number, read as on a phone's pad."""

    def to_python(self, value: str | None) -> int | None:
        try:
            return Taps({"total": [value or ""]}).number("total")
        except Refused as refusal:
            raise forms.ValidationError(translate(refusal.message)) from None


class TotalsForm(Form):
    """A field for each entrant, named by their id, so that a total stays with its player if seats change."""

    def __init__(self, data: Any, entrants: Iterable[EntrantInfo]) -> None:
        super().__init__(data, prefix="total", auto_id="%s")
        self.fields = {str(player.id): TotalField(label=player.name, required=False) for player in entrants}

    @cached_property
    def typed(self) -> set[int]:
        """The entrants for whom something was typed."""
        return set(map(int, self.changed_data))

    def totals(self, table: RoundTable) -> dict[int, int]:
        """One for each side, by its first entrant."""
        firsts = [side[0] for side in table.sides]
        for entrant in map(str, firsts):
            if entrant in self.errors:
                raise Refused(AT_TABLE(number=table.number, fault=str(self.errors[entrant][0])))
            if self.cleaned_data.get(entrant) is None:
                raise Refused(AT_TABLE(number=table.number, fault=MISSING()))
        return {entrant: self.cleaned_data[str(entrant)] for entrant in firsts}


class KeyIn(RoundsFormView):
    template = "tournaments/rounds/tasks/key_in.html"
    live = False

    @cached_property
    def form(self) -> TotalsForm:
        return TotalsForm(self.request.POST, players(self.tournament).values())

    @cached_property
    def doubts(self) -> dict[int, list[str]]:
        """What is unlikely at each table that is typed in full, by its number."""
        schedule, typed = Schedule.of(self.tournament), {}
        if (round := schedule.round(self.address["number"])) is None:
            return {}
        for table in schedule.tables(round):
            with suppress(Refused):
                typed[table.number] = list(self.form.totals(table).values())
        return unlikely_totals.doubts(schedule, round, {n: totals for n, totals in typed.items() if totals})

    def respond(self) -> HttpResponseBase:
        """The page asks for the doubts alone after each slip, while that is still in the organiser's hand."""
        return JsonResponse(self.doubts) if self.sent.text("doubts") else super().respond()

    def show(self) -> dict[str, Any]:
        schedule, form = Schedule.of(self.tournament), self.form
        round, only = schedule.round(self.address["number"]), parse_id(self.request.GET.get("table", ""))
        sheets, shown = [], set[int]()
        for card in table_status.table_statuses(schedule, round, only) if round and round.published else ():
            if card.table.is_played:
                seats = [(form[str(s.entrants[0])], total, s) for s, total in card.sides if not s.absent]
                sheets.append((card, seats))
                shown.update(side[0] for side in card.table.sides)
        # Those that still need a result come first, so that Enter goes from one to the next.
        sheets.sort(key=lambda sheet: sheet[0].table.done)
        return {
            "title": round.title if round else ROUND(**self.address),
            "sheets": [(card, seats, self.doubts.get(card.table.number)) for card, seats in sheets],
            "doubts": [
                translate(AT_TABLE(number=number, fault=doubt))
                for number, doubts in self.doubts.items()
                for doubt in doubts
            ],
            "of_pairs": schedule.setup.of_pairs,
            "seatless": [form[str(entrant)] for entrant in sorted(form.typed - shown)],
            "refusal": "" if round and round.published else translate(TAKEN_BACK()),
        }

    def tables(self, schedule: ScheduleEditor) -> list[RoundTable]:
        if not ((round := schedule.round(self.address["number"])) and round.published):
            raise Refused(TAKEN_BACK())
        return [t for t in schedule.tables(round) if t.is_played and self.form.typed.intersection(t.present)]

    def act(self, editor: TournamentEditor) -> list[str]:
        schedule = ScheduleEditor.open(editor)
        tables = self.tables(schedule)
        if seatless := self.form.typed.difference(side[0] for table in tables for side in table.sides):
            raise Refused(NO_TABLE(names=schedule.names(sorted(seatless))))
        if not tables:
            raise Incomplete(NOTHING())
        return [self._key(schedule, table) for table in tables]

    def _key(self, schedule: ScheduleEditor, table: RoundTable) -> str:
        totals, replaced = self.form.totals(table), match_sync.totals(schedule, table)
        # Keying takes back a change of chairs, after which the other partner may be the side's first.
        typed = {entrant: totals[side[0]] for side in table.sides for entrant in side}
        try:
            results.key_totals(schedule.editor, table, totals)
        except Refused as refusal:
            fault = reason_for(refusal, MatchNames.of(schedule.log_of(table)))
            raise Refused(AT_TABLE(number=table.number, fault=fault)) from None
        text = _("Table %(number)s: %(totals)s.")
        if replaced:
            text = _("Table %(number)s: %(totals)s. This replaces what it had entered: %(replaced)s.")

        sides = [side for side in seated(schedule, table).sides if not side.absent]

        def listed(figures: dict[int, int]) -> str:
            return ", ".join(
                f"{numbered(side.name, side.number)} {format_points(figures.get(side.entrants[0]))}"
                for side in sides
            )

        return text % {"number": table.number, "totals": listed(typed), "replaced": listed(replaced)}

    def onwards(self) -> str:
        """Back to this form while slips are still to come."""
        number = self.address["number"]
        missing = RoundTable.objects.filter(
            round__tournament=self.tournament, round__number=number, done=False
        )
        if "table" not in self.request.GET and missing.exists():
            return f"{desk_url('key_in', self.tournament, number)}#by-table"
        return desk_url("round", self.tournament, number)
