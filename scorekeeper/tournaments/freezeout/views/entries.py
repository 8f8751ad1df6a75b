"""The desk gives out seats and chips, and takes them back."""

from django.contrib import messages
from django.utils.translation import gettext as _

from games.messages import Text
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.freezeout import (
    buy_ins,
    facts,
    rebuys,
)
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.views import forms
from scorekeeper.tournaments.freezeout.views.base import FreezeoutButton, FreezeoutFormView
from scorekeeper.web.writes import Facts


class DrawSeats(FreezeoutButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_draw(editor.entrants)

    def apply(self, editor: TournamentEditor) -> None:
        buy_ins.draw(editor)


class TakeSeatsBack(FreezeoutFormView):
    heading = Text("freezeout.task.take_back", "Take the seats back")
    moves_results = False

    def act(self, editor: TournamentEditor) -> list[str]:
        buy_ins.take_back(editor)
        return [_("Nobody has a seat until you draw again. The tables then get new links and codes.")]


class GiveSeat(FreezeoutButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_players(Floor.of(editor).departures, [self.address["entrant"]])

    def apply(self, editor: TournamentEditor) -> None:
        buy_ins.buy_in(editor, [editor.entrant(self.address["entrant"])])

    def onwards(self) -> str:
        for seat in format_of(self.tournament).seats_given(self.tournament, [self.address["entrant"]]):
            messages.success(self.request, seat)
        return super().onwards()


class GiveAddOn(FreezeoutButton):
    form_class = forms.AddOnForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return {}  # nobody gets it twice

    def apply(self, editor: TournamentEditor) -> None:
        rebuys.add_on(editor, self.form.value("player"))


class PurchaseButton(FreezeoutButton):
    """A button on a player's page."""

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return facts.of_purchases(Floor.of(editor).buy_ins, [self.address["entrant"]])


class GiveRebuy(PurchaseButton):
    def apply(self, editor: TournamentEditor) -> None:
        rebuys.rebuy(editor, self.address["entrant"])


class TakeRebuyBack(PurchaseButton):
    def apply(self, editor: TournamentEditor) -> None:
        rebuys.take_back_rebuy(editor, self.address["entrant"])


class TakeAddOnBack(PurchaseButton):
    def apply(self, editor: TournamentEditor) -> None:
        rebuys.take_back_add_on(editor, self.address["entrant"])


class CancelEntry(FreezeoutFormView):
    heading = Text("freezeout.task.cancel", "Take the entry back")

    def act(self, editor: TournamentEditor) -> list[str]:
        buy_ins.cancel(editor, entrant := editor.entrant(self.address["entrant"]))
        return [_("%(name)s gives back the seat and the starting chips.") % {"name": entrant.person.name}]
