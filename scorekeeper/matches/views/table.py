"""The table page and its related pages, for players and for spectators."""

import json
from collections.abc import Collection
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.record import dump_record
from scorekeeper.matches.display.history import describe_change
from scorekeeper.matches.display.scoreboard import LATEST, board, in_play, news, only_entries_since
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.log.import_export import export
from scorekeeper.matches.models import TableLink, match_topic
from scorekeeper.matches.views.access import TableRequest, remember, table_view
from scorekeeper.matches.views.fragments import for_the_table, sheet_parts, step_html
from scorekeeper.matches.views.pad import render_pad
from scorekeeper.web import changes
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.live import Feed
from scorekeeper.web.ratelimit import rationed

CHANGES_A_PAGE = 50


def _topics(field: str, keys: Collection[str]) -> dict[str, list[str]]:
    """The topic of the match that each link leads to now."""
    links = TableLink.objects.filter(**{f"{field}__in": keys}).values_list(field, "match")
    return {key: [match_topic(match)] for key, match in links}


PLAYING = Feed("table", partial(_topics, "token"))
WATCHING = Feed("watch", partial(_topics, "public"))


@require_safe
@table_view
def table(visit: TableRequest) -> HttpResponse:
    screen, link = _screen(visit), visit.match.link
    context = screen or _board(visit) | _news(visit)
    context["stream_url"] = PLAYING.url(link.token) if visit.player else WATCHING.url(link.public)
    if visit.player and not screen:
        context["pad_html"] = render_pad(visit)
    response = render(visit.request, "matches/screen.html" if screen else "matches/table.html", context)
    return remember(visit.request, response, visit.match, visit.author) if visit.player else response


@require_safe
def poll(request: HttpRequest, **link: str) -> HttpResponse:
    """The scoreboard if it has changed, or else a 204, which takes one query."""
    if changes.is_current(request.GET.get("version", "")):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return _changed_board(request, **link)


@table_view
def _changed_board(visit: TableRequest) -> HttpResponse:
    request = visit.request
    if "screen" in request.GET:
        if screen := _screen(visit):
            return render(request, "matches/board/screen.html", screen | {"swap": True})
        return HttpResponseClientRefresh()  # the table has begun to keep score
    # Send only part of the scoreboard, unless a new name or a lock has changed the closed deals too.
    same_names = request.GET.get("version", "").partition("~")[0] == visit.version.partition("~")[0]
    since = parse_id(request.GET.get("change", "")) if same_names and not visit.match.locked else None
    scores = for_the_table(visit, "scores", lambda: _scores_since(visit, since), since, _shown(visit))
    latest = render_to_string("matches/latest.html", _news(visit), request)
    return HttpResponse(f"{scores}{latest}<!--pad-->{render_pad(visit) if visit.player else ''}")


def _scores_since(visit: TableRequest, change: int | None) -> str:
    """Render the scoreboard, or only its part for the open deal if nothing else changed since `change`."""
    match, step = visit.match, visit.open_deal
    if change is None or not only_entries_since(match, step, change):
        return render_to_string("matches/board.html", _board(visit))
    context = visit.context() | in_play(visit.names, step)
    return render_to_string("matches/in_play.html", context | _open_row(visit, context))


def _open_row(visit: TableRequest, context: dict[str, Any]) -> dict[str, str]:
    return {"open_row": step_html(visit, context["begun"]) if context["begun"] else ""}


def _shown(visit: TableRequest) -> int:
    return parse_id(visit.request.GET.get("shown", "")) or LATEST


def _board(visit: TableRequest) -> dict[str, object]:
    context = visit.context() | board(visit.names, _shown(visit))
    return (
        context
        | _open_row(visit, context)
        | {
            "parts": sheet_parts(visit, context["steps"]),
            "poll_url": visit.url("board"),
            "history_url": visit.url("history"),
        }
    )


def _screen(visit: TableRequest) -> dict[str, object]:
    """The context for the host's own screen, or nothing if the table has a scoreboard."""
    screen = HOSTS[visit.match.host].screen(visit.request, visit.match, player=visit.player)
    return visit.context() | {"screen": screen, "poll_url": visit.url("board")} if screen else {}


def _news(visit: TableRequest) -> dict[str, object]:
    """The context for the part that cannot be cached, since it holds a clock or a form's token."""
    panel = HOSTS[visit.match.host].panel(visit.request, visit.match, player=visit.player)
    above, _, below = panel.partition("<!--below-->")
    return (
        visit.context()
        | news(visit.names)
        | {"host_panel": SafeString(above), "host_more": SafeString(below)}
    )


@require_safe
@table_view
def history(visit: TableRequest) -> HttpResponse:
    match = visit.match
    logged = (
        match.changes.select_related("organiser", "note", "undoes", "undone_by")
        .prefetch_related("rows", "undoes__rows")
        .order_by("-number")
    )
    page = Paginator(logged, CHANGES_A_PAGE).get_page(visit.request.GET.get("page"))
    first_seen = (
        match.changes.exclude(phone="").values("phone").annotate(first=Min("number")).order_by("first")
    )
    phones = {seen["phone"]: number for number, seen in enumerate(first_seen, start=1)}
    told = [
        (change, describe_change(match.game, change, visit.names), phones.get(change.phone))
        for change in page
    ]
    context = {"page": page, "changes": told, "this_phone": phones.get(visit.author.phone)}
    return render(visit.request, "matches/history.html", visit.context() | context)


@require_safe
@rationed
@table_view
def record(visit: TableRequest) -> HttpResponse:
    match = visit.match
    name = f"{match.game_key}-{timezone.localtime(match.started):%Y-%m-%d-%H%M}.json"
    return HttpResponse(
        json.dumps(dump_record(export(match)), ensure_ascii=False),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
