"""The organiser's pages for seasons."""

import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from games.messages import Refused, Text
from scorekeeper.clubs.editor import ClubCommand, ClubEditor, delete_named
from scorekeeper.seasons.forms import SeasonForm
from scorekeeper.seasons.models import Season
from scorekeeper.web.access import organiser_required
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.forms import checked
from scorekeeper.web.i18n import translate

LOG_CREATED = Text("action.season_created", "Created the season “{name}”.")
LOG_CHANGED = Text("action.season_changed", "Changed the season “{name}”.")
LOG_DELETED = Text("action.season_deleted", "Deleted the season “{name}”.")


@organiser_required
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "seasons/index.html", {"seasons": Season.objects.all()})


@organiser_required
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    season = _next_season() if pk is None else get_object_or_404(Season, pk=pk)
    form = SeasonForm(request.POST if request.method == "POST" else None, season)
    # Only the ticks that were changed are applied, which keeps another organiser's changes.
    was, now = (set(map(parse_id, request.POST.getlist(name))) for name in ("initial-counted", "counted"))
    unticked, ticked = was - now, now - was

    def save(editor: ClubEditor) -> None:
        edited = editor.edits.add(_next_season()) if pk is None else editor.get(Season.objects.filter(pk=pk))
        known = set(edited.eligible_tournaments().values_list("pk", flat=True))
        editor.edits.after_save(lambda: edited.left_out.add(*(known & unticked)))
        editor.edits.after_save(lambda: edited.left_out.remove(*(known & ticked)))
        for name, value in checked(SeasonForm(request.POST, edited)).items():
            setattr(edited, name, value)
        editor.log((LOG_CREATED if pk is None else LOG_CHANGED)(name=edited.name))
        editor.answer = {"url": edited.public_url}

    try:
        if form.is_valid():
            return redirect(ClubCommand(request, save).execute()["url"])
    except Refused as refusal:
        form.add_error("name", translate(refusal.message))
    context: dict[str, object] = {"season": season, "form": form}
    if pk is not None:
        left_out = set(season.left_out.values_list("pk", flat=True))
        tournaments = season.eligible_tournaments().only("name", "date", "finished").reverse()
        context["tournaments"] = [
            (each, each.pk not in left_out, each.pk not in (left_out | unticked) - ticked)
            for each in tournaments
        ]
    return render(request, "seasons/edit.html", context)


@organiser_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_named(request, Season.objects.filter(pk=pk), LOG_DELETED)
    return redirect("seasons:index")


def _next_season() -> Season:
    """A new season that is scored like the latest one, and begins when that one ends."""
    season = Season()
    if latest := Season.objects.first():
        for name in ("game", "scale", "points", "others", "knockout", "best", "listed"):
            setattr(season, name, getattr(latest, name))
        if latest.ends and latest.ends < datetime.date.max:
            season.starts = latest.ends + datetime.timedelta(days=1)
    return season
