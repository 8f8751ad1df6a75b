"""A season's table, for anyone who has its link."""

from collections.abc import Collection

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scorekeeper.clubs.models import Person
from scorekeeper.players.views.careers import may_read
from scorekeeper.seasons import next_evening
from scorekeeper.seasons.models import Season
from scorekeeper.seasons.table import SeasonTable, scoring_in_words, season_table
from scorekeeper.tournaments.models import RESULTS_TOPIC
from scorekeeper.web import changes
from scorekeeper.web.live import Feed

LATEST = 20  # evenings that get a column; the player's own list has them all


def _topics(keys: Collection[str]) -> dict[str, list[str]]:
    found = Season.objects.filter(public__in=keys).values_list("public", flat=True)
    return {key: [RESULTS_TOPIC] for key in found}


SEASON = Feed("season", _topics)


@require_safe
@never_cache
def table(request: HttpRequest, token: str) -> HttpResponse:
    version = changes.version(RESULTS_TOPIC)
    season = get_object_or_404(Season, public=token)
    context: dict[str, object] = {
        "season": season,
        "body": _body(season, version),
        "stream_url": SEASON.url(token),
    }
    if request.user.is_authenticated:
        context |= {
            "next_url": next_evening.set_up_url(season),
            "unfinished": next_evening.unfinished(season),
        }
    return render(request, "seasons/public.html", context)


@require_safe
@never_cache
def poll(request: HttpRequest, token: str) -> HttpResponse:
    """The table again, if it has changed. Otherwise it costs one query."""
    if (version := changes.version(RESULTS_TOPIC)) == request.GET.get("version"):
        return HttpResponse(status=204)
    return HttpResponse(_body(get_object_or_404(Season, public=token), version))


@require_safe
@never_cache
def evenings(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    version = changes.version(RESULTS_TOPIC)
    season = get_object_or_404(Season, public=token)
    standing = _table(season, version)
    if (row := next((row for row in standing.rows if row.person == pk), None)) is None:
        raise Http404
    played = [(evening, score) for evening, score in zip(standing.evenings, row.scores, strict=True) if score]
    context = {
        "season": season,
        "row": row,
        "played": played[::-1],
        "has_page": may_read(request) and Person.objects.filter(pk=pk, regular=True).exists(),
    }
    return render(request, "seasons/evenings.html", context)


def _table(season: Season, version: str) -> SeasonTable:
    return changes.cached(("season", season.public, get_language()), version, lambda: season_table(season))


def _body(season: Season, version: str) -> str:
    def body() -> str:
        standing = _table(season, version)
        context = {
            "season": season,
            "version": version,
            "rows": [(row, row.scores[-LATEST:]) for row in standing.rows],
            "latest": standing.evenings[-LATEST:],
            "evenings": standing.evenings[::-1],
            "scoring": scoring_in_words(season),
            "dropping": season.best and any(row.played > season.best for row in standing.rows),
        }
        return render_to_string("seasons/table.html", context)

    return changes.cached(("season page", season.public, get_language()), version, body)
