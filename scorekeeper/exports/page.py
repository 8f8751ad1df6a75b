"""The results as one HTML file that needs nothing else, and links to nothing."""

from base64 import b64encode
from itertools import groupby
from typing import Any

from django.template.loader import render_to_string

from scorekeeper.clubs.models import Club
from scorekeeper.exports.grids import AmountCell, Cell, Dropped, Grid, PlaceCell
from scorekeeper.exports.results_grid import results_grid
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.standings import shown, standings
from scorekeeper.web.i18n import translate
from scorekeeper.web.money import format_amount
from scorekeeper.web.numbers import format_points


def results_page(tournament: Tournament) -> str:
    club, table = Club.current(), standings(tournament)
    context = {
        "club": club.name,
        "logo": b64encode(club.logo_png or b"").decode(),
        "tournament": tournament,
        "game": translate(tournament.game_title),
        "format": translate(format_of(tournament).label),
        "standings": table,
        "rows": shown(table, prizes=prize_list(tournament).texts),
        "sections": _sections(tournament, results_grid(tournament)),
    }
    return render_to_string("exports/page.html", context)


def _sections(tournament: Tournament, grid: Grid) -> list[dict[str, Any]]:
    """Split the grid by round, which is its first column. Rows with no round make a section too."""
    titles: dict[Cell, str] = {round.number: translate(round.title) for round in tournament.rounds.all()}
    if not titles:
        return [_section(grid.title, grid, range(len(grid.headings)))] if grid.rows else []
    return [
        _section(titles.get(number, ""), Grid("", grid.headings, list(rows)), range(1, len(grid.headings)))
        for number, rows in groupby(grid.rows, key=lambda row: row[0])
    ]


def _section(title: str, grid: Grid, columns: range) -> dict[str, Any]:
    used = [column for column in columns if any(row[column] not in (None, "") for row in grid.rows)]
    is_text = {column: any(isinstance(row[column], str) for row in grid.rows) for column in used}
    return {
        "title": title,
        "headings": [(grid.headings[column], is_text[column]) for column in used],
        "rows": [[(_worded(row[column]), is_text[column]) for column in used] for row in grid.rows],
    }


def _worded(cell: Cell) -> str:
    match cell:
        case str():
            return cell
        case PlaceCell():
            return f"{cell.number}{'=' * cell.shared}"
        case AmountCell():
            return format_amount(cell.amount, cell.currency)
        case Dropped():
            return f"({format_points(cell.points)})"
    return format_points(cell)
