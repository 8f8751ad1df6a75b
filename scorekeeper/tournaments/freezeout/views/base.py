"""What the desk's buttons and forms share in a freezeout."""

from typing import ClassVar

from django.apps import apps
from django.http import HttpRequest

from games.form_input import Incomplete
from games.messages import Text
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.format import Freezeout
from scorekeeper.tournaments.freezeout.models import FreezeoutTable, Move
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.views.base import EFFECT, DeskButton, DeskFormView
from scorekeeper.web.forms import Form, checked
from scorekeeper.web.writes import Facts

CHOOSE = Text("freezeout.choose", "Choose a player.")


def needed(form: Form, field: str, hint: Text) -> int:
    number: int | None = checked(form)[field]
    if number is None:
        raise Incomplete(hint())
    return number


def _stacks(editor: TournamentEditor) -> dict[int, int]:
    return {entrant: seat.chips for entrant, seat in Floor.of(editor).snapshot().seated.items()}


class FreezeoutButton(DeskButton):
    format = Freezeout


class FreezeoutFormView(DeskFormView):
    format = Freezeout
    template = "freezeout/tasks/plain.html"
    heading: ClassVar[Text]

    def __init__(self, request: HttpRequest, tournament: Tournament, **address: int) -> None:
        super().__init__(request, tournament, **address)
        self.snapshot = Snapshot.of(tournament)

    def apply(self, editor: TournamentEditor) -> None:
        self.stacks = _stacks(editor)
        super().apply(editor)

    def effect(self, editor: TournamentEditor) -> Facts:
        """Whose chips change, and not the rest of a table that someone is sent to, which is still playing."""
        was, now = self.stacks, _stacks(editor)
        chips = [
            (each, was.get(each), now.get(each))
            for each in sorted(was | now)
            if was.get(each) != now.get(each)
        ]
        rows = editor.edits.differences(
            skip={FreezeoutTable, Move, *apps.get_app_config("matches").get_models()}
        )
        return {**super().effect(editor), EFFECT: [chips, rows]}
