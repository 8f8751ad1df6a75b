"""The desk says who is out, and puts that right."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.messages import Text
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout import (
    eliminations,
    reordering,
)
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.models import Departure
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.freezeout.views import forms
from scorekeeper.tournaments.freezeout.views.base import CHOOSE, FreezeoutFormView, needed
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.edits import Edits
from scorekeeper.web.numbers import figure

WHOSE_CHIPS = Text("freezeout.whose_chips", "Type the chips, and choose who gives them back.")


def _changed_stacks(before: Snapshot, after: Snapshot) -> list[str]:
    text = _("%(name)s then has %(chips)s.")
    return [
        text % {"name": seat.name, "chips": figure(seat.chips)}
        for seat in after.seats
        if seat.entrant in before.seated and seat.chips != before.seated[seat.entrant].chips
    ]


class Retire(FreezeoutFormView):
    heading = Text("freezeout.task.retire", "Going home")

    def act(self, editor: TournamentEditor) -> list[str]:
        entrant = editor.entrant(self.address["entrant"])
        values = {"chips": figure(eliminations.retire(editor, entrant)), "name": entrant.person.name}
        return [_("%(name)s is out, and %(chips)s in chips are taken out of play.") % values]


class EliminationFormView(FreezeoutFormView):
    """A form about one elimination, named by id so that it never applies to the player's later one."""

    def __init__(self, request: HttpRequest, tournament: Tournament, **address: int) -> None:
        super().__init__(request, tournament, **address)
        self.elimination = address["elimination"]
        self.out = next((out for out in self.snapshot.out if out.departure.pk == self.elimination), None)


class Reorder(EliminationFormView):
    template = "freezeout/tasks/reorder.html"
    form_class = forms.ReorderForm

    @property
    def when(self) -> reordering.When | None:
        """None for "it was someone else"."""
        return next((when for when in reordering.When if when == self.form.value("how")), None)

    def show(self) -> dict[str, Any]:
        return {
            "seats": [] if self.when else self.snapshot.seats,
            "others": [out for out in self.snapshot.out if out is not self.out],
        }

    def act(self, editor: TournamentEditor) -> list[str]:
        _departure, named = eliminations.find(Floor.of(editor), self.elimination)
        other = needed(self.form, "player", CHOOSE)
        if self.when:
            reordering.move(editor, self.elimination, self.when, other)
        else:
            reordering.someone_else(editor, self.elimination, other)
        after, notes = Floor.of(editor).snapshot(), []
        for entrant in (other, named):
            values = {"name": after.name(entrant), "place": after.places[entrant]}
            if seat := after.seated.get(entrant):
                values |= {"table": seat.table, "seat": seat.number, "chips": figure(seat.chips)}
                notes.append(
                    _("%(name)s is back in at table %(table)s, seat %(seat)s, with %(chips)s.") % values
                )
            else:
                notes.append(_("%(name)s is out, in place %(place)s.") % values)
        return notes + _changed_stacks(self.snapshot, after)


class UndoElimination(EliminationFormView):
    template = "freezeout/tasks/undo.html"
    form_class = forms.UndoForm

    @property
    def keeps_the_hand(self) -> bool:
        return bool(self.form.value("how") == "keep")

    def show(self) -> dict[str, Any]:
        if self.out is None or self.out.departure.kind != Departure.Kind.OUT:
            return {}
        left = self.out.departure
        log = LogEditor.open(Edits(), left.table.match_id)
        return {
            "left": left,
            "hand": None if left.unrecorded else eliminations.fatal_hand(log, left),
            "giver": self.form.value("giver") or left.by_id,
        }

    def act(self, editor: TournamentEditor) -> list[str]:
        left, _entrant = eliminations.find(Floor.of(editor), self.elimination)
        recorded, notes = left.kind == Departure.Kind.OUT and not left.unrecorded, []
        if self.keeps_the_hand:
            chips, giver = (needed(self.form, field, WHOSE_CHIPS) for field in ("chips", "giver"))
            eliminations.give_back(editor, self.elimination, chips, giver)
        else:
            eliminations.undo(editor, self.elimination)
            notes += [_("The hand is taken out of the table’s score.")] * recorded
        before, after = self.snapshot, Floor.of(editor).snapshot()
        text = _("%(name)s is back in, with %(chips)s.")
        back = [seat for seat in after.seats if seat.entrant in before.exits]
        notes += _changed_stacks(before, after)
        return [text % {"name": seat.name, "chips": figure(seat.chips)} for seat in back] + notes
