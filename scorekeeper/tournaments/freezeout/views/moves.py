"""The desk confirms moves between tables, and chooses who makes them."""

from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout import (
    balancing,
    buy_ins,
)
from scorekeeper.tournaments.freezeout.views import forms
from scorekeeper.tournaments.freezeout.views.base import CHOOSE, FreezeoutButton, FreezeoutFormView, needed
from scorekeeper.web.writes import Facts


class ConfirmMoves(FreezeoutButton):
    form_class = forms.MovesForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return {}  # a move's row never changes, so its id is enough

    def apply(self, editor: TournamentEditor) -> None:
        balancing.confirm(editor, self.form.value("move"))


class FixAtTable(FreezeoutButton):
    form_class = forms.FixForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return {}  # it sends the new value, so pressing it twice does no harm

    def apply(self, editor: TournamentEditor) -> None:
        buy_ins.fix(editor, editor.entrant(self.address["entrant"]), fixed=self.form.value("fixed"))


class MoveSomeoneElse(FreezeoutFormView):
    template = "freezeout/tasks/instead.html"
    form_class = forms.PlayerForm
    moves_results = False

    def show(self) -> dict[str, Any]:
        move = next((move for move in self.snapshot.moves if move.id == self.address["move"]), None)
        moving_already = {move.who.entrant for move in self.snapshot.moves}
        seats = self.snapshot.at(self.snapshot.all_tables[move.who.table - 1]) if move else []
        return {"move": move, "choices": [seat for seat in seats if seat.entrant not in moving_already]}

    def act(self, editor: TournamentEditor) -> list[str]:
        player = needed(self.form, "player", CHOOSE)
        balancing.move_instead(editor, self.address["move"], player)
        return [_("%(name)s is asked to move instead.") % {"name": self.snapshot.name(player)}]
