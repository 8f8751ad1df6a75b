"""Anyone with the public link can fetch these, so they never carry a table's link or code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.exports.grids import Grid, standings_grid
from scorekeeper.exports.page import results_page
from scorekeeper.exports.results_grid import results_grid
from scorekeeper.exports.season import season_grid
from scorekeeper.exports.spreadsheets import as_csv, as_xlsx
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.downloads import download
from scorekeeper.web.ratelimit import rationed

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
@rationed
def standings(request: HttpRequest, public: str, kind: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, public=public)
    return _spreadsheet(kind, _named(_("Standings"), tournament), standings_grid(tournament))


@require_safe
@rationed
def results(request: HttpRequest, public: str, kind: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, public=public)
    name = _named(_("Results"), tournament)
    return _spreadsheet(kind, name, results_grid(tournament), standings_grid(tournament))


@require_safe
@rationed
def page(request: HttpRequest, public: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, public=public)
    name = _named(_("Results"), tournament)
    return download(results_page(tournament).encode(), "text/html; charset=utf-8", name, "html")


@require_safe
@rationed
def season(request: HttpRequest, public: str, kind: str) -> HttpResponse:
    found = get_object_or_404(Season, public=public)
    return _spreadsheet(kind, found.name, season_grid(found))


def _spreadsheet(kind: str, name: str, *grids: Grid) -> HttpResponse:
    """A CSV file has room for the first grid only."""
    if kind == "csv":
        return download(as_csv(grids[0]), "text/csv; charset=utf-8", name, kind)
    if kind == "xlsx":
        return download(as_xlsx(grids), XLSX, name, kind)
    raise Http404


def _named(what: str, tournament: Tournament) -> str:
    return f"{what} {tournament.date} {tournament.name}"
