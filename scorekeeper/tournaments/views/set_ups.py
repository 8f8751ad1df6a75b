"""Saving a tournament's choices under a name, to start other evenings from."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.messages import Refused, Text
from scorekeeper.clubs.editor import ClubCommand, ClubEditor, delete_named
from scorekeeper.clubs.models import SetUp
from scorekeeper.tournaments.models import NAME_LENGTH, Tournament
from scorekeeper.web.access import organiser_required
from scorekeeper.web.collation import sort_key
from scorekeeper.web.forms import Form, LineField
from scorekeeper.web.i18n import translate

COPIED = ("game_key", "format", "rules", "setup", "money", "listed")
RECENT = 50  # tournaments on offer

TAKEN = Text("set_up.taken", "Another set-up has this name.")

LOG_SAVED = Text("action.set_up_saved", "Saved the set-up “{name}”.")
LOG_DELETED = Text("action.set_up_deleted", "Deleted the set-up “{name}”.")


def _recent() -> list[tuple[int, str]]:
    latest = Tournament.objects.order_by("-date", "-pk").values_list("pk", "name", "date")[:RECENT]
    return [(pk, f"{name} · {date_format(date, 'SHORT_DATE_FORMAT')}") for pk, name, date in latest]


class SetUpForm(Form):
    tournament = forms.ChoiceField(label=_("Copy the set-up of"), choices=_recent)
    name = LineField(label=_("Save it as"), max_length=NAME_LENGTH)
    replace = forms.BooleanField(label=_("Replace the set-up of that name"), required=False)


def saved_set_ups() -> list[SetUp]:
    key = sort_key()
    return sorted(SetUp.objects.all(), key=lambda set_up: key(set_up.name))


@organiser_required
def index(request: HttpRequest) -> HttpResponse:
    form = SetUpForm.of(request)
    try:
        if form.is_valid():
            ClubCommand(request, lambda editor: _save(editor, form.cleaned_data)).execute()
            return redirect("tournaments:set_ups")
        del form.fields["replace"]
    except Refused as refusal:
        form.add_error("name", translate(refusal.message))
    context = {"set_ups": saved_set_ups(), "form": form, "any_tournament": Tournament.objects.exists()}
    return render(request, "tournaments/set_ups.html", context)


@organiser_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_named(request, SetUp.objects.filter(pk=pk), LOG_DELETED)
    return redirect("tournaments:set_ups")


def _save(editor: ClubEditor, data: dict[str, Any]) -> None:
    tournament = editor.get(Tournament.objects.filter(pk=data["tournament"]))
    choices = {name: getattr(tournament, name) for name in COPIED}
    earlier = SetUp.objects.filter(name=data["name"]).values(*COPIED).first()
    if earlier != choices:
        if earlier and not data["replace"]:
            raise Refused(TAKEN())
        editor.edits.after_save(lambda: SetUp.objects.update_or_create(name=data["name"], defaults=choices))
        editor.log(LOG_SAVED(name=data["name"]))
