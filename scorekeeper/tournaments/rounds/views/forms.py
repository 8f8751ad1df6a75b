"""What the desk's small forms and buttons send, in a tournament played in rounds."""

from django import forms
from django.utils.translation import gettext_lazy

from games.limits import MAX_NAME
from scorekeeper.tournaments.rounds.forms import MOST
from scorekeeper.web.forms import Form, IdField, IdsField, LineField, NumberField


class AttendanceForm(Form):
    first = IdField()  # the number of the first round that it applies to
    seats = forms.CharField(required=False)  # "redraw", or else they are kept


class AdjustmentForm(Form):
    kind = forms.CharField(required=False)
    points = forms.CharField(required=False)
    reason = forms.CharField(required=False)


class DisputeForm(Form):
    way = forms.CharField(required=False)


class LockForm(Form):
    locked = forms.BooleanField(required=False)


class PinForm(Form):
    player = IdField()
    table = NumberField(digits=3)


class PlayersForm(Form):
    player = IdsField()


class PublishForm(Form):
    start = forms.BooleanField(required=False)


class ReplacementForm(Form):
    leaving = IdField()  # a person
    regular = IdField()
    name = LineField(required=False, max_length=MAX_NAME)  # of someone new
    first = IdField()


class SwapForm(Form):
    one = IdField()
    other = IdField()
    scores = forms.CharField(required=False)  # whether they follow the "person" or stay with the seat


class TablesForm(Form):
    table = IdsField()


class LengthForm(Form):
    rounds = forms.IntegerField(
        label=gettext_lazy("Rounds in all, finals apart"),
        min_value=0,
        max_value=MOST["rounds"],
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    finals = forms.IntegerField(
        min_value=0,
        max_value=MOST["finals"],
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": gettext_lazy("no finals")}),
    )
