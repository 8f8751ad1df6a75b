"""The standings of any format: one source for the screen, the projector, PDFs and exports."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scorekeeper.tournaments.entrants import numbered
from scorekeeper.tournaments.formats import Standings, StandingsRow, format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.projector import Slide, SlideLine, paged
from scorekeeper.web.numbers import decimal_point, format_points

MOST_MOVES = 40
MOST_WINNERS = 4


@dataclass(frozen=True)
class FormattedRow:
    """A row of the standings, with its place and figures as text."""

    row: StandingsRow
    place: str
    figures: list[str]
    by_round: list[str]
    prize: str


def standings(tournament: Tournament) -> Standings:
    key = ("standings", get_language())
    return tournament.cached(key, lambda: format_of(tournament).standings(tournament))


def before_edits(tournament: Tournament) -> Standings:
    """The standings that a preview starts from."""
    return format_of(tournament).unedited_standings(tournament) or standings(tournament)


def shown(table: Standings, first: int | None = None, prizes: Mapping[int, str] = {}) -> list[FormattedRow]:
    point = decimal_point()
    return [
        FormattedRow(
            row,
            written_place(row),
            [format_points(figure, point=point, grouped=True) for figure in row.figures],
            [format_points(figure, point=point, grouped=True) for figure in row.by_round],
            prizes.get(row.entrant, ""),
        )
        for row in table.rows[:first]
    ]


def written_place(row: StandingsRow) -> str:
    return "" if row.place is None else f"{row.place}=" if row.shared else str(row.place)


def standings_slides(tournament: Tournament, title: str) -> list[Slide]:
    table = standings(tournament)
    # Beside a finalist's place, their points would look out of order.
    lines = [
        SlideLine(numbered(each.row.name, each.row.number), "", each.place, each.row.reached)
        if each.row.reached
        else SlideLine(numbered(each.row.name, each.row.number), "".join(each.figures[:1]), each.place)
        for each in shown(table)
    ]
    return paged(title, lines, "".join(table.columns[:1]) if any(line.figure for line in lines) else "")


def winner_slides(table: Standings) -> list[Slide]:
    """A page for whoever is first, unless nobody is or a crowd shares the place."""
    if not 0 < len(names := table.winners) <= MOST_WINNERS:
        return []
    title = _("The winners") if table.of_pairs else _("The winner")
    context = {"winners": [name.rpartition(" & ")[::2] for name in names]}  # a line breaks between partners
    html = render_to_string("tournaments/slide_winners.html", context)
    return [Slide(title if len(names) == 1 else _("Sharing first place"), html)]


def changes_html(before: Standings, after: Standings) -> str:
    """HTML for a preview: whose place or figures change. Those whose own figures change come first."""
    was = {row.row.entrant: row for row in shown(before)}
    pairs = [(was.get(row.row.entrant), row) for row in shown(after)]
    own = [(old, new) for old, new in pairs if not old or old.figures[:2] != new.figures[:2]]
    others = [(old, new) for old, new in pairs if old and old.figures[:2] == new.figures[:2]]
    moved = own + [(old, new) for old, new in others if (old.place, old.row.won) != (new.place, new.row.won)]
    staying = {row.entrant for row in after.rows}
    context = {
        "of_pairs": after.of_pairs,
        "columns": after.columns[:2],
        "moves": sorted(moved[:MOST_MOVES], key=lambda pair: pair[1].row.place or 0),
        "more": len(moved[MOST_MOVES:]),
        "gone": [row.name for row in before.rows if row.entrant not in staying],
        "emptied": before.rows and not after.rows,
        "warnings": after.warnings if after.warnings != before.warnings else (),
    }
    return render_to_string("tournaments/moves.html", context)
