"""The table page and what hangs off it, for players and for spectators."""

import json

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from games.record import dump_record
from scorekeeper.matches import recording
from scorekeeper.matches.board import LATEST, board
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.models import Match
from scorekeeper.matches.records import export
from scorekeeper.matches.story import tell
from scorekeeper.matches.views.answers import Sent, whole
from scorekeeper.matches.views.pad import drawn
from scorekeeper.matches.views.visits import Visit, remember, visiting

CHANGES_A_PAGE = 50


@require_safe
@visiting
def table(visit: Visit) -> HttpResponse:
    context = _board(visit)
    if visit.player:
        context["pad_html"] = render_to_string("matches/pad.html", drawn(visit, Sent(visit.request)))
    response = render(visit.request, "matches/table.html", context)
    return remember(visit.request, response, visit.match, visit.author) if visit.player else response


@require_safe
def poll(request: HttpRequest, **address: str) -> HttpResponse:
    """Every phone asks every second, so "nothing new" costs one query and loads no login."""
    version = Match.objects.filter(**address).values_list("version", flat=True).first()
    if version is None:
        raise Http404
    if request.GET.get("version") == str(version):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return _new_board(request, **address)


@visiting
def _new_board(visit: Visit) -> HttpResponse:
    return render(visit.request, "matches/board.html", _board(visit))


def _board(visit: Visit) -> dict[str, object]:
    match = visit.match
    shown = whole(visit.request.GET.get("shown", "")) or LATEST
    return (
        visit.context()
        | board(visit.cast, shown)
        | {
            "host_panel": HOSTS[match.host].panel(visit.request, match, player=visit.player),
            "poll_url": visit.url("board"),
            "history_url": visit.url("history"),
        }
    )


@require_safe
@visiting
def share(visit: Visit) -> HttpResponse:
    return render(visit.request, "matches/share.html", visit.context())


@require_POST
@visiting
def new_link(visit: Visit) -> HttpResponse:
    if not visit.in_charge:
        raise PermissionDenied
    recording.replace_link(visit.match)
    return remember(visit.request, redirect("matches:share", visit.match.token), visit.match, visit.author)


@require_safe
@visiting
def history(visit: Visit) -> HttpResponse:
    match = visit.match
    changes = (
        match.changes.select_related("organiser", "note", "undoes", "undone_by")
        .prefetch_related("rows", "undoes__rows")
        .order_by("-version")
    )
    page = Paginator(changes, CHANGES_A_PAGE).get_page(visit.request.GET.get("page"))
    first_seen = (
        match.changes.exclude(phone="").values("phone").annotate(first=Min("version")).order_by("first")
    )
    phones = {seen["phone"]: number for number, seen in enumerate(first_seen, start=1)}
    told = [(change, tell(match.game, change, visit.cast), phones.get(change.phone)) for change in page]
    context = {"page": page, "changes": told, "this_phone": phones.get(visit.author.phone)}
    return render(visit.request, "matches/history.html", visit.context() | context)


@require_safe
@visiting
def record(visit: Visit) -> HttpResponse:
    match = visit.match
    name = f"{match.game_key}-{timezone.localtime(match.started):%Y-%m-%d-%H%M}.json"
    return HttpResponse(
        json.dumps(dump_record(export(match)), ensure_ascii=False),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
