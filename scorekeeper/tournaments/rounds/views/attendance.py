"""Withdrawals, latecomers, penalties and bonuses."""

from functools import cached_property
from typing import Any

from django.forms import CharField
from django.utils.translation import gettext as _

from games.form_input import Incomplete
from games.messages import Refused, Text
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.entrants import alphabetical, players
from scorekeeper.tournaments.rounds import attendance, draws, results
from scorekeeper.tournaments.rounds.display import pages
from scorekeeper.tournaments.rounds.display.round_names import from_round
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.rounds.views import forms
from scorekeeper.tournaments.rounds.views.base import RoundsFormView, SeatsFormView, draft_or_desk
from scorekeeper.tournaments.views.players import entrant_of
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.i18n import formatter, translate
from scorekeeper.web.numbers import format_points, read_points
from scorekeeper.web.writes import Facts

SETTLED = 15 * 60  # seconds into a round, by when an empty chair has been noticed
TOGETHER = "together"  # in place of a table's number

NOTHING_TO_DO = Text("latecomers.nothing", "Whoever has no seat in this round joins the next.")
FIRST_ROUND_ONLY = Text("latecomers.knockout", "A knockout can be joined only in its first round.")
ADJUSTMENTS = Text("fact.adjustments", "this player’s penalties and bonuses")
POINTS_AND_REASON = Text("adjustment.incomplete", "Give the points and the reason.")


class Attendance(SeatsFormView):
    """A form about who plays. Its choices come from `schedule`, loaded before the edits."""

    form_class = forms.AttendanceForm

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.tournament)

    def chosen_round(self, current: Round) -> int | None:
        first: int | None = self.form.value("first")
        return first if first in (current.number, current.number + 1) else None

    def redraw(self, editor: TournamentEditor, first: int) -> list[str]:
        schedule = ScheduleEditor.open(editor)
        if (number := attendance.first_to_redraw(schedule, first)) is None:
            raise Refused(MOVED_ON())
        attendance.redraw(editor, number, draws.steady_seed(schedule))
        text = _("The seats %(from_round)s are drawn again, and must be printed again.")
        return [text % {"from_round": from_round(self.schedule, number)}]

    def called_up(self, editor: TournamentEditor) -> list[str]:
        """A sentence for each player who now makes up a four at another table."""
        before, after, text = self.schedule, ScheduleEditor.open(editor), _("%(name)s: %(table)s.")
        was = {table.pk: table.seats for table in before.tables_in(before.published)}
        return [
            text % {"name": name, "table": translate(table.title)}
            for table in after.tables_in(after.published)
            for name in after.names(each for each in table.present if each not in was.get(table.pk, ()))
        ]

    def onwards(self) -> str:
        return draft_or_desk(self.tournament)


class Withdraw(Attendance):
    """One player or, with none in the address, all who have not checked in."""

    template = "tournaments/rounds/tasks/withdraw.html"

    @cached_property
    def leaving(self) -> list[int]:
        if "entrant" in self.address:
            return [entrant_of(self.tournament, self.address["entrant"]).pk]
        return sorted(pages.not_checked_in(self.schedule))

    @cached_property
    def can_miss(self) -> Round | None:
        """The round in play, if the leaving players can still be withdrawn from it."""
        round = self.schedule.current
        if round is None or (self.schedule.is_done(round) and set(self.leaving) & set(round.byes)):
            return None
        own = [self.schedule.table_of(round, entrant) for entrant in self.leaving]
        free = any(table and not table.begun for table in own) or set(self.leaving) & set(round.byes)
        return round if free else None

    @property
    def first(self) -> int:
        round = self.can_miss
        if round is None:
            return self.tournament.round + 1
        # Once play is well under way, a table without scores is more likely on paper than empty.
        settled = "entrant" in self.address and clock.elapsed(self.tournament) > SETTLED
        usual = round.number + (settled or any(table.scores for table in self.schedule.tables(round)))
        return self.chosen_round(round) or usual

    def show(self) -> dict[str, Any]:
        return {
            "names": formatter().listed(self.schedule.names(self.leaving)),
            "can_miss": self.can_miss,
            "first": self.first,
            "can_redraw": attendance.first_to_redraw(self.schedule, self.first),
            "redraw": self.form.value("seats") == "redraw",
        }

    def act(self, editor: TournamentEditor) -> list[str]:
        if not self.leaving:
            raise Refused(MOVED_ON())
        attendance.withdraw(editor, self.leaving, self.first)
        names = formatter().listed(self.schedule.names(self.leaving))
        values = {"names": names, "from_round": from_round(self.schedule, self.first)}
        notes = [_("Left out %(from_round)s: %(names)s. Results so far stay.") % values]
        if attendance.first_to_redraw(self.schedule, self.first) and self.form.value("seats") == "redraw":
            return notes + self.redraw(editor, self.first)
        if self.schedule.setup.changing_partners:
            return notes + self.called_up(editor)
        if attendance.first_to_redraw(self.schedule, self.first) is None:
            return notes
        return [*notes, _("Everyone else keeps their seat. Being left without opponents scores as a bye.")]


class BringBack(Attendance):
    template = "tournaments/rounds/tasks/bring_back.html"

    @cached_property
    def can_rejoin(self) -> Round | None:
        round, entrant = self.schedule.current, self.address["entrant"]
        if round is None or entrant not in round.absent:
            return None
        table = self.schedule.table_of(round, entrant)
        return round if (not table.begun if table else entrant in round.byes) else None

    @property
    def first(self) -> int:
        if (round := self.can_rejoin) is None:
            return self.tournament.round + 1
        usual = round.number + self.schedule.is_done(round)
        return self.chosen_round(round) or usual

    def show(self) -> dict[str, Any]:
        entrant = entrant_of(self.tournament, self.address["entrant"])
        return {
            "name": self.schedule.players[entrant.pk].name,
            "can_rejoin": self.can_rejoin,
            "first": self.first,
        }

    def act(self, editor: TournamentEditor) -> list[str]:
        entrant = entrant_of(self.tournament, self.address["entrant"])
        attendance.bring_back(editor, entrant.pk, self.first)
        name = self.schedule.players[entrant.pk].name
        values = {"name": name, "from_round": from_round(self.schedule, self.first)}
        return [_("Back in play %(from_round)s: %(name)s.") % values, *self.called_up(editor)]


class Latecomers(Attendance):
    template = "tournaments/rounds/tasks/latecomers.html"

    @cached_property
    def late(self) -> list[int]:
        """Who could still join the round in play."""
        return sorted(attendance.seatless(self.schedule))

    @cached_property
    def form(self) -> forms.AttendanceForm:
        form = forms.AttendanceForm(self.request.POST)
        form.fields |= {f"table-{entrant}": CharField(required=False) for entrant in self.late}
        return form

    @cached_property
    def redrawing(self) -> bool:
        if chosen := self.form.value("seats"):
            return bool(chosen == "redraw")
        return not all(
            len(attendance.left_out(self.schedule, round)) <= attendance.room(self.schedule, round)
            for round in self.schedule.ahead
        )

    def show(self) -> dict[str, Any]:
        schedule, round = self.schedule, self.schedule.current
        late = alphabetical(schedule.players[entrant] for entrant in self.late)
        alone = attendance.alone(schedule, round) if round else ()
        return {
            "round": round,
            "late": [
                (
                    player,
                    self.form[f"table-{player.id}"].data or "",
                    player.id in alone,
                    self.gaps_for(player.id),
                )
                for player in late
            ],
            "gaps": round and attendance.gaps(schedule, round),
            "resting": schedule.names(round.resting)
            if round and attendance.can_open_a_table(schedule, round)
            else (),
            "together": attendance.can_sit_together(schedule),
            "can_redraw": bool(attendance.waiting(schedule)),
            "redraw": self.redrawing,
        }

    def gaps_for(self, entrant: int) -> list[tuple[str, list[str]]]:
        schedule, round = self.schedule, self.schedule.current
        gaps = (
            [table for table in attendance.gaps(schedule, round) if entrant not in table.present]
            if round
            else []
        )
        return [(str(table.number), schedule.names(table.present)) for table in gaps]

    def act(self, editor: TournamentEditor) -> list[str]:
        names, notes = self.schedule.players, []
        seated: list[tuple[int, RoundTable]] = []
        together = [entrant for entrant in self.late if self.form.value(f"table-{entrant}") == TOGETHER]
        for table in attendance.seat_together(editor, together) if together else ():
            seated += [(entrant, table) for entrant in table.seats]
        for entrant in self.late:
            # Someone who was alone may just have been joined by another.
            chosen = self.form.value(f"table-{entrant}")
            if chosen and not any(entrant in table.present for _who, table in seated):
                seated.append((entrant, attendance.join(editor, entrant, parse_id(chosen))))
        if attendance.waiting(self.schedule):
            if self.redrawing:
                notes = self.redraw(editor, editor.tournament.round + 1)
            else:
                seated += attendance.fill_gaps(editor)
        if not (seated or notes):
            knockout = self.schedule.current and self.schedule.current.stage
            raise Incomplete(FIRST_ROUND_ONLY() if knockout else NOTHING_TO_DO())
        text = _("%(name)s: %(table)s.")
        return [
            text % {"name": names[entrant].name, "table": translate(table.title)} for entrant, table in seated
        ] + notes


class PenaltyOrBonus(RoundsFormView):
    form_class = forms.AdjustmentForm
    template = "tournaments/rounds/tasks/adjust.html"
    live = False

    def show(self) -> dict[str, Any]:
        typed = {name: self.form.value(name) for name in ("kind", "points", "reason")}
        entrant = entrant_of(self.tournament, self.address["entrant"])
        return {"name": players(self.tournament)[entrant.pk].name, "typed": typed}

    def depends_on(self, editor: TournamentEditor) -> Facts:
        own = [
            each
            for each in ScheduleEditor.open(editor).adjustments
            if each.entrant_id == self.address["entrant"]
        ]
        return {**super().depends_on(editor), ADJUSTMENTS: sorted(each.pk for each in own)}

    def act(self, editor: TournamentEditor) -> list[str]:
        if not self.form.value("points"):
            raise Incomplete(POINTS_AND_REASON())
        entrant, size = (
            entrant_of(self.tournament, self.address["entrant"]),
            abs(read_points(self.form.value("points"))),
        )
        bonus = self.form.value("kind") == "bonus"
        earlier = [
            _("%(name)s already has %(points)s: %(reason)s")
            % {
                "name": players(self.tournament)[entrant.pk].name,
                "points": format_points(each.points, sign=True),
                "reason": each.reason,
            }
            for each in entrant.adjustments.order_by("pk")
        ]
        adjustment = results.adjust(editor, entrant, size if bonus else -size, self.form.value("reason"))
        text = _("Bonus of %(points)s: %(reason)s") if bonus else _("Penalty of %(points)s: %(reason)s")
        return [text % {"points": format_points(size), "reason": adjustment.reason}, *earlier]


class RemoveAdjustment(RoundsFormView):
    template = "tournaments/rounds/tasks/lift.html"

    def act(self, editor: TournamentEditor) -> list[str]:
        own = {each.pk: each for each in ScheduleEditor.open(editor).adjustments}
        if (adjustment := own.get(self.address["adjustment"])) is None:
            raise Refused(MOVED_ON())
        values = {
            "name": players(self.tournament)[adjustment.entrant_id].name,
            "points": format_points(adjustment.points, sign=True),
        }
        results.remove_adjustment(editor, adjustment)
        return [_("The %(points)s given to %(name)s no longer counts.") % values]
