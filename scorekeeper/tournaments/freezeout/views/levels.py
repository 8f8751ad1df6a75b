"""The desk chooses the level that is being played."""

from django.utils.translation import gettext as _

from games.messages import Text
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout import (
    balancing,
    buy_ins,
    facts,
    level_clock,
)
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.views import forms
from scorekeeper.tournaments.freezeout.views.base import FreezeoutButton, FreezeoutFormView, needed
from scorekeeper.tournaments.views.base import EFFECT
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import Facts

CHOOSE_LEVEL = Text("freezeout.choose_level", "Choose the level that is being played.")


class GoToLevel(FreezeoutButton):
    form_class = forms.ClockForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_level(level_clock.now(editor.tournament))

    def apply(self, editor: TournamentEditor) -> None:
        level_clock.go_to(editor, needed(self.form, "stage", CHOOSE_LEVEL))


class SetClock(FreezeoutFormView):
    template = "freezeout/tasks/set_clock.html"
    form_class = forms.ClockForm
    moves_results = False

    def act(self, editor: TournamentEditor) -> list[str]:
        stage = needed(self.form, "stage", CHOOSE_LEVEL)
        self.was_open = buy_ins.may_enter(editor.tournament)
        now = level_clock.set_clock(editor, stage, self.form.value("minutes"))
        values = {"stage": translate(now.title), "minutes": round(now.left / 60)}
        notes = [_("%(stage)s, with %(minutes)s min left. Every hand that was entered stays.") % values]
        if buy_ins.may_enter(editor.tournament) != self.was_open:
            notes.append(_("Late entry closes.") if self.was_open else _("Late entry opens again."))
        text = _("Table %(number)s is in the middle of a hand, and gets these stakes with its next.")
        return notes + [text % {"number": number} for number in balancing.apply_stakes_now(Floor.of(editor))]

    def effect(self, editor: TournamentEditor) -> Facts:
        """Only the new clock and whether entry was open, since the tables' rows change during play."""
        return {EFFECT: (level_clock.now(editor.tournament).level, self.was_open, self.form.cleaned_data)}
