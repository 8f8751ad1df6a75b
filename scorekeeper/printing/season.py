"""A season's table. Its evenings are shared out over as many pages as they need."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.printing.document import Document
from scorekeeper.printing.lists import PrintedColumn, draw_list
from scorekeeper.printing.text_fit import SMALL, Style
from scorekeeper.seasons.models import Season
from scorekeeper.seasons.table import EveningScore, scoring_in_words, season_table
from scorekeeper.web.numbers import format_points

UPRIGHT_EVENINGS, SIDEWAYS_EVENINGS = 6, 14


def draw_season(document: Document, season: Season) -> None:
    table, with_knockouts = season_table(season), bool(season.knockout_points)
    count = len(table.evenings)
    for start in range(0, max(1, count), SIDEWAYS_EVENINGS):
        part = slice(start, start + SIDEWAYS_EVENINGS)
        evenings = table.evenings[part]
        document.begin(season.name, landscape=count > UPRIGHT_EVENINGS)
        document.title(season.name)
        document.paragraph(" ".join(scoring_in_words(season)), SMALL, after=3)
        if not table.rows:
            document.paragraph(_("There are no results yet."))
        columns = [
            PrintedColumn(pgettext("standings", "Place"), 1, "centre", bold=True),
            PrintedColumn(_("Player"), 4),
            PrintedColumn(pgettext("of points", "Total"), 1.2, "right", bold=True),
            PrintedColumn(pgettext("evenings of a season", "Played"), 1.2, "right"),
            *[PrintedColumn(_("Knock-outs"), 1.7, "right")] * with_knockouts,
            *(
                PrintedColumn(date_format(evening.date, "MONTH_DAY_FORMAT"), 1, "right")
                for evening in evenings
            ),
        ]
        rows = [
            [f"{row.place}{'=' * row.shared}", row.name, format_points(row.total), str(row.played)]
            + ([str(row.knockouts)] if with_knockouts else [])
            + [_points(score) for score in row.scores[part]]
            for row in table.rows
        ]
        draw_list(document, columns, rows, Style(9))
        if any(score and not score.counts for row in table.rows for score in row.scores[part]):
            document.paragraph(_("Points in brackets do not count."), SMALL)
        key = (f"{evening.name} ({date_format(evening.date)})" for evening in evenings)
        document.paragraph("\u00a0· ".join(key), SMALL)


def _points(score: EveningScore | None) -> str:
    if score is None:
        return ""
    return format_points(score.points) if score.counts else f"({format_points(score.points)})"
