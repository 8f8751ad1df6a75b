"""Results as rows and columns, ready to be written as a spreadsheet or a web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.tournaments.entrants import EntrantInfo
from scorekeeper.tournaments.formats import StandingsRow, format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import PrizeList, prize_list
from scorekeeper.tournaments.standings import standings
from scorekeeper.web.currencies import CURRENCIES


@dataclass(frozen=True)
class PlaceCell:
    number: int
    shared: bool = False


@dataclass(frozen=True)
class Dropped:
    """Points that do not count towards the total."""

    points: Fraction


@dataclass(frozen=True)
class AmountCell:
    amount: int  # in the currency's smallest unit
    currency: str


Cell = str | int | Fraction | PlaceCell | Dropped | AmountCell | None


@dataclass(frozen=True)
class Grid:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def standings_grid(tournament: Tournament) -> Grid:
    table, prizes = standings(tournament), _prize_columns(prize_list(tournament))
    headings = [
        pgettext("standings", "Place"),
        *entrant_headings(tournament),
        *table.columns,
        *prizes,
        notes_heading(),
    ]
    rows: list[list[Cell]] = [
        [
            PlaceCell(row.place, row.shared) if row.place else None,
            *entrant_cells(row),
            *row.figures,
            *(column.get(row.entrant) for column in prizes.values()),
            " · ".join(row.notes),
        ]
        for row in table.rows
    ]
    return Grid(_("Standings"), headings, rows)


def _prize_columns(prizes: PrizeList) -> dict[str, dict[int, Cell]]:
    """The amounts and the words that are won, by heading and entrant. A column with none is left out."""
    won = prizes.won.items()
    amounts: dict[int, Cell] = {
        pk: AmountCell(line.amount, prizes.currency) for pk, line in won if line.amount
    }
    words: dict[int, Cell] = {pk: line.words for pk, line in won if line.words}
    symbol = amounts and CURRENCIES[prizes.currency].symbol
    columns = {_("Prize money") + (f" ({symbol})" if symbol else ""): amounts, _("Prize"): words}
    return {heading: cells for heading, cells in columns.items() if cells}


def entrant_headings(tournament: Tournament) -> list[str]:
    pairs = format_of(tournament).of_pairs(tournament)
    return [pgettext("a pair’s", "Number"), _("Pair")] if pairs else [_("Player")]


def entrant_cells(entrant: EntrantInfo | StandingsRow) -> list[Cell]:
    return [entrant.number, entrant.name] if entrant.number else [entrant.name]


def notes_heading() -> str:
    return pgettext("on a score sheet", "Notes")
