"""The fields of a freezeout's buttons and small forms. Its services check what the ids name."""

from collections.abc import Iterable

from django import forms
from django.core.validators import MinValueValidator
from django.http import QueryDict

from games.messages import Text
from scorekeeper.tournaments.freezeout.reordering import When
from scorekeeper.web.forms import Form, IdField, IdsField, NumberField
from scorekeeper.web.i18n import translate

NO_EMPTY_STACK = Text(
    "freezeout.no_empty_stack",
    "A stack is at least one chip. If someone has none, record them as out instead.",
)


class PlayerForm(Form):
    player = forms.IntegerField(required=False)


class ReorderForm(PlayerForm):
    how = forms.ChoiceField(choices=[(how, how) for how in ("other", *When)], required=False)


class MovesForm(Form):
    move = IdsField()


class AddOnForm(Form):
    player = IdsField()


class FixForm(Form):
    fixed = forms.BooleanField(required=False)


class KnockOutForm(Form):
    out = IdsField()
    more = IdsField()  # those of them whose stacks were larger, the largest first
    winner = IdField()  # 0 if nobody knows


class ClockForm(Form):
    stage = forms.IntegerField(required=False)
    minutes = NumberField(digits=4)


class UndoForm(Form):
    how = forms.ChoiceField(choices=[("keep", "keep")], required=False)  # blank takes the hand out
    chips = NumberField(digits=16)
    giver = forms.IntegerField(required=False)


class CountForm(Form):
    """A field for each of these entrants, named by their id."""

    def __init__(self, sent: QueryDict, entrants: Iterable[int]) -> None:
        super().__init__(sent, prefix="stack", auto_id="%s")
        at_least_one = MinValueValidator(1, translate(NO_EMPTY_STACK()))
        for entrant in entrants:
            self.fields[str(entrant)] = NumberField(digits=16, validators=[at_least_one])
