"""A season's table as a grid."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.exports.grids import Cell, Dropped, Grid, PlaceCell
from scorekeeper.seasons.models import Season
from scorekeeper.seasons.table import EveningScore, season_table


def season_grid(season: Season) -> Grid:
    table, with_knockouts = season_table(season), bool(season.knockout_points)
    headings = [
        pgettext("standings", "Place"),
        _("Player"),
        pgettext("of points", "Total"),
        pgettext("evenings of a season", "Played"),
        *[_("Knock-outs")] * with_knockouts,
        *(f"{evening.name}, {date_format(evening.date)}" for evening in table.evenings),
    ]
    rows: list[list[Cell]] = [
        [
            PlaceCell(row.place, row.shared),
            row.name,
            row.total,
            row.played,
            *[row.knockouts] * with_knockouts,
            *map(_points, row.scores),
        ]
        for row in table.rows
    ]
    return Grid(_("Standings"), headings, rows)


def _points(score: EveningScore | None) -> Cell:
    if score is None:
        return None
    return score.points if score.counts else Dropped(score.points)
