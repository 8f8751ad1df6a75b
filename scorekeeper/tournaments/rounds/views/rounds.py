"""A round at the desk: its draw, its tables, and the buttons that move the evening on."""

from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.messages import Refused, Text
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.entrants import alphabetical
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import attendance, disputes, draws, facts, results, swaps, time_limit
from scorekeeper.tournaments.rounds.config import RoundsConfig
from scorekeeper.tournaments.rounds.display import pages, table_status
from scorekeeper.tournaments.rounds.display.round_names import from_round
from scorekeeper.tournaments.rounds.display.seating_plan import seating
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.forms import finals_label
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.rounds.views import forms
from scorekeeper.tournaments.rounds.views.base import RoundsButton, RoundsFormView, draft_or_desk
from scorekeeper.tournaments.views.base import warned_of
from scorekeeper.tournaments.views.decorators import desk_url, organiser_page
from scorekeeper.web.forms import checked
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import Facts, hashed

MOST_REPEATS = 12

BAD_FIELD = Text("length.bad_field", "{label}: {fault}")


@organiser_page
@require_safe
def round(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if tournament.format not in list(engine.Pairing):
        raise Http404
    schedule = Schedule.of(tournament)
    found = schedule.round(number)
    if found is None or found == schedule.current:  # another window has discarded or started it
        return redirect(tournament)
    if not found.published:
        return render(request, "tournaments/rounds/draw.html", _draft(schedule, found))
    context = pages.round_context(schedule, found, table_status.table_statuses(schedule, found))
    return render(request, "tournaments/rounds/round.html", context)


def _draft(schedule: Schedule, round: Round) -> dict[str, Any]:
    tournament, first = schedule.tournament, schedule.drafts[0]
    state = schedule.engine_state(schedule.rounds)
    repeated = engine.repeated_partners if round.changing_partners else engine.repeated_meetings
    repeats = {} if round.stage else repeated(state.rounds)
    opens_finals = round.stage and schedule.published and not schedule.published[-1].stage
    drawn = schedule.for_engine(round)
    cuts = sorted({len(drawn.contenders), len(schedule.everyone_in(round))}) if opens_finals else ()
    before = schedule.state_as_played(schedule.published)
    tied = list(dict.fromkeys(entrant for top in cuts for entrant in engine.tied_at_cut(before, top)))
    return {
        "tournament": tournament,
        "schedule": schedule,
        "round": round,
        "first": first,
        "seating": seating(schedule, round),
        "seen": hashed(facts.of_pins(schedule)),
        "other_players": draws.has_other_players(schedule),
        "starts": first.number == tournament.round + 1
        and (not schedule.current or schedule.is_done(schedule.current)),
        "repeats": [schedule.names(pair) for pair in list(repeats)[:MOST_REPEATS]],
        "repeat_count": len(repeats),
        "off_pins": schedule.names(engine.off_their_pins(state.rounds[round.number - 1], state.pins)),
        "tied": schedule.names(tied),
        "left_out": [
            schedule.players[entrant] for entrant in tied if entrant not in schedule.everyone_in(round)
        ],
        "players": alphabetical(schedule.players[entrant] for entrant in schedule.playing),
    }


class DraftButton(RoundsButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_seats(ScheduleEditor.open(editor))


class DrawRounds(DraftButton):
    def apply(self, editor: TournamentEditor) -> None:
        draws.draw(editor, self.address["number"], again=True)

    def onwards(self) -> str:
        return desk_url("round", self.tournament, self.address["number"])


class DiscardDraft(DraftButton):
    def apply(self, editor: TournamentEditor) -> None:
        draws.discard(editor)


class Publish(DraftButton):
    form_class = forms.PublishForm

    def apply(self, editor: TournamentEditor) -> None:
        draws.publish(editor)
        if self.form.value("start"):
            draws.start(editor, self.address["number"])

    def onwards(self) -> str:
        return self.tournament.get_absolute_url()


class SwapInDraw(DraftButton):
    form_class = forms.PlayersForm

    def apply(self, editor: TournamentEditor) -> None:
        ticked = self.form.value("player")
        if len(ticked) != 2:
            raise Refused(swaps.TWO_PLAYERS())
        if self.address["number"] <= len(ScheduleEditor.open(editor).published):
            raise Refused(MOVED_ON())
        swaps.swap(editor, self.address["number"], ticked[0], ticked[1])


class Pin(RoundsButton):
    form_class = forms.PinForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_pins(ScheduleEditor.open(editor))

    def apply(self, editor: TournamentEditor) -> None:
        draws.pin(editor, editor.entrant(self.form.value("player")), checked(self.form)["table"])
        if drafts := ScheduleEditor.open(editor).drafts:
            draws.draw(editor, drafts[0].number, again=True)


class StartRound(RoundsButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_seats(ScheduleEditor.open(editor), self.address["number"])

    def apply(self, editor: TournamentEditor) -> None:
        draws.start(editor, self.address["number"])


class OutdatedButton(RoundsButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_outdated_seats(ScheduleEditor.open(editor), self.address["number"])


class Redraw(OutdatedButton):
    def apply(self, editor: TournamentEditor) -> None:
        attendance.redraw(editor, self.address["number"])

    def onwards(self) -> str:
        return desk_url("round", self.tournament, self.address["number"])


class KeepDraw(OutdatedButton):
    def apply(self, editor: TournamentEditor) -> None:
        number, dispute = self.address["number"], ScheduleEditor.open(editor).dispute
        draws.keep(editor, number)
        if dispute and dispute.round == number and dispute.players:
            disputes.let_stand(editor, number)


class StopAgain(RoundsButton):
    def round(self, editor: TournamentEditor) -> Round:
        if (round := ScheduleEditor.open(editor).round(self.address["number"])) is None:
            raise Refused(MOVED_ON())
        return round

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_resumed(time_limit.resumed(self.round(editor)))

    def apply(self, editor: TournamentEditor) -> None:
        time_limit.stop_again(editor, self.round(editor))


class LockAll(RoundsButton):
    """Locks the results that the page showed, and none that came in since."""

    form_class = forms.TablesForm

    def tables(self, schedule: Schedule) -> list[RoundTable]:
        shown = set(self.form.value("table"))
        return [table for table in schedule.tables_in(schedule.published) if table.pk in shown]

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_results(self.tables(ScheduleEditor.open(editor)))

    def apply(self, editor: TournamentEditor) -> None:
        schedule = ScheduleEditor.open(editor)
        schedule.load_matches(tables := self.tables(schedule))
        for table in tables:
            results.set_locked(editor, table, locked=True)


class StartEarly(RoundsFormView):
    template = "tournaments/rounds/tasks/start_early.html"

    def act(self, editor: TournamentEditor) -> list[str]:
        schedule = ScheduleEditor.open(editor)
        unfinished = [table for table in schedule.tables_in(schedule.counted) if not table.done]
        draws.start(editor, self.address["number"])
        text = _("%(table)s has no result yet. It can still be entered afterwards.")
        self.warnings = [text % {"table": translate(table.title)} for table in unfinished]
        title = translate(schedule.rounds[self.address["number"] - 1].title)
        return [_("Now starting: %(round)s.") % {"round": title}, *self.warnings]

    def effect(self, editor: TournamentEditor) -> Facts:
        """Only the seats and warnings. A result that comes in meanwhile is simply locked with the rest."""
        seats = facts.of_seats(ScheduleEditor.open(editor), self.address["number"])
        return {**seats, **warned_of(self.warnings)}


class Unpublish(RoundsFormView):
    template = "tournaments/rounds/tasks/take_back.html"

    def act(self, editor: TournamentEditor) -> list[str]:
        number = max(1, self.address["number"])
        values = {"from_round": from_round(ScheduleEditor.open(editor), number)}
        draws.unpublish(editor, number)
        return [
            _("The seats %(from_round)s are hidden, until you publish them again.") % values,
            _("Each table keeps its link and its code."),
        ]

    def onwards(self) -> str:
        return desk_url("round", self.tournament, self.address["number"])


class Rescore(RoundsFormView):
    template = "tournaments/rounds/tasks/rescore.html"

    def depends_on(self, editor: TournamentEditor) -> Facts:
        """Its preview scores every result again."""
        schedule = ScheduleEditor.open(editor)
        scored = [table for table in schedule.tables_in(schedule.published) if table.done]
        return {**super().depends_on(editor), facts.RESULT: list(facts.of_results(scored).values())}

    def act(self, editor: TournamentEditor) -> list[str]:
        results.rescore_rounds(editor)
        return [_("The rounds that were played are scored with the place points of the present set-up.")]


class ChangeLength(RoundsFormView):
    template = "tournaments/rounds/tasks/length.html"

    @cached_property
    def form(self) -> forms.LengthForm:
        form = forms.LengthForm.of(self.request, initial=self.tournament.setup, auto_id="%s")
        partners = RoundsConfig.read(self.tournament.setup).partners
        if partners.has_finals:
            form["finals"].label = finals_label(partners)
        else:
            del form.fields["finals"]
        return form

    def show(self) -> dict[str, Any]:
        return {"form": self.form}

    def act(self, editor: TournamentEditor) -> list[str]:
        schedule, form = ScheduleEditor.open(editor), self.form
        for name, faults in form.errors.items():
            raise Refused(BAD_FIELD(label=str(form[name].label), fault=str(faults[0])))
        changed = {name: form.cleaned_data[name] for name in form.changed_data} if form.is_bound else {}
        finals, drawn = changed.get("finals", schedule.setup.finals) or None, len(schedule.rounds)
        draws.set_length(editor, changed.get("rounds") or schedule.setup.rounds, finals)
        count = len(schedule.published) + draws.main_rounds_left(schedule)
        notes = [ngettext("%(count)s round.", "%(count)s rounds.", count) % {"count": count}]
        notes.append(
            _("The best %(number)s play the finals.") % {"number": finals} if finals else _("No finals.")
        )
        if len(schedule.rounds) < drawn:
            text = _("The seats %(from_round)s are discarded, and their codes stop working.")
            notes.append(
                text % {"from_round": from_round(Schedule.of(self.tournament), len(schedule.rounds) + 1)}
            )
        if schedule.drawn_ahead and schedule.published and count > len(schedule.published):
            draws.draw(editor, len(schedule.published) + 1, seed=draws.steady_seed(schedule))
            notes.append(_("The new rounds are drawn, for you to look over."))
        return notes

    def onwards(self) -> str:
        return draft_or_desk(self.tournament)
