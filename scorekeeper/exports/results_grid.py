"""What lies behind the standings, as a grid: each round's results, or a freezeout's eliminations."""

from collections.abc import Callable, Iterator
from itertools import permutations
from math import inf

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.exports.grids import Cell, Grid, PlaceCell, entrant_cells, entrant_headings, notes_heading
from scorekeeper.tournaments.engine import RankBy, ResultKind, RoundResult
from scorekeeper.tournaments.entrants import name_order
from scorekeeper.tournaments.formats import Format, format_of
from scorekeeper.tournaments.freezeout.format import Freezeout
from scorekeeper.tournaments.freezeout.models import EXITS, Departure
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.display.standings_table import RANK_BY
from scorekeeper.tournaments.rounds.format import InRounds
from scorekeeper.tournaments.rounds.models import Round
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.standings import standings
from scorekeeper.web.i18n import translate


def results_grid(tournament: Tournament) -> Grid:
    return RESULTS[type(format_of(tournament))](tournament)


def _eliminations(tournament: Tournament) -> Grid:
    """A row for each elimination, in order. Someone who re-entered has their place in their last row."""
    snapshot = Snapshot.of(tournament)
    places = {
        row.entrant: PlaceCell(row.place, row.shared) for row in standings(tournament).rows if row.place
    }
    exits = sorted(
        (left for left in snapshot.departures if left.kind in EXITS),
        key=lambda left: (left.order, left.started_with),
    )
    hands = {order: number for number, order in enumerate(dict.fromkeys(left.order for left in exits), 1)}
    rows: list[list[Cell]] = []
    for left in exits:
        last = snapshot.exits.get(left.entrant_id or 0) is left
        notes = (_("Went home") * (left.kind == Departure.Kind.RETIRED), "" if last else _("Re-entered"))
        rows.append(
            [
                hands[left.order],
                snapshot.numbers[left.table_id],
                places.get(left.entrant_id or 0) if last else None,
                snapshot.name(left.entrant_id),
                snapshot.name(left.by_id),
                " · ".join(filter(None, notes)),
            ]
        )
    headings = [
        pgettext("of elimination", "Order"),
        pgettext("its number", "Table"),
        pgettext("standings", "Place"),
        _("Who is out"),
        _("Who took their chips"),
        notes_heading(),
    ]
    return Grid(_("Eliminations"), headings, rows)


def _rounds(tournament: Tournament) -> Grid:
    """A row for each player in each round, and for each penalty or bonus."""
    schedule = Schedule.of(tournament)
    headings = [
        pgettext("its number", "Round"),
        pgettext("its number", "Table"),
        pgettext("standings", "Place"),
        *entrant_headings(tournament),
        *([_("Partner")] if schedule.setup.changing_partners else []),
        pgettext("at a table", "Score"),
        str(RANK_BY[RankBy.PLACE_POINTS]),
        str(RANK_BY[RankBy.GAME_POINTS]),
        pgettext("standings", "Margin"),
        pgettext("standings", "Table wins"),
        notes_heading(),
    ]
    rows = [*_played(schedule), *_adjustments(schedule)] if standings(tournament).rows else []
    return Grid(_("Results"), headings, rows)


RESULTS: dict[type[Format], Callable[[Tournament], Grid]] = {InRounds: _rounds, Freezeout: _eliminations}


def _played(schedule: Schedule) -> Iterator[list[Cell]]:
    lines = [
        (result, schedule.players[row.player].in_round(result.round or len(schedule.rounds)))
        for row in schedule.standings
        for result in row.results
    ]
    changing = schedule.setup.changing_partners
    partners = {
        (table.round.number, entrant): schedule.players[other].name
        for table in schedule.tables_in(schedule.counted)
        for side in table.sides
        for entrant, other in permutations(side, 2)
    }
    places = {
        (row.player, result.round): result.place for row in schedule.standings for result in row.results
    }
    lines.sort(key=lambda line: (*_order(line[0]), name_order(line[1].name)))
    unplayed = {
        ResultKind.BYE: pgettext("a round without an opponent", "Bye"),
        ResultKind.SAT_OUT: _("Sits out"),
        ResultKind.WALKOVER: _("The opponent did not come"),
        ResultKind.ABSENT: pgettext("a player", "Absent"),
    }
    for result, player in lines:
        round = schedule.round(result.round or 0)
        shared = any(places[other, result.round] == result.place for other in result.opponents)
        earned = result.counts and result.kind is not ResultKind.ABSENT
        figures = (result.place_points, result.game_points, result.margin, result.wins)
        notes = (_stage(schedule, round, result.table), unplayed.get(result.kind, ""))
        yield [
            result.round,
            result.table,
            PlaceCell(result.place, shared) if result.place else None,
            *entrant_cells(player),
            *([partners.get((result.round or 0, player.id))] if changing else []),
            result.game_points if result.kind is ResultKind.PLAYED else None,
            *(figure if earned else None for figure in figures),
            " · ".join(filter(None, notes)),
        ]


def _adjustments(schedule: Schedule) -> Iterator[list[Cell]]:
    """Penalties and bonuses go in the column that decides the standings, so that it adds up."""
    for row in schedule.standings:
        for adjustment in row.adjustments:
            points: list[Cell] = [adjustment.points, None]
            if schedule.setup.rank_by is RankBy.GAME_POINTS:
                points = [None, -adjustment.points if schedule.scoring.low_wins else adjustment.points]
            text = _("Bonus: %(reason)s") if adjustment.points > 0 else _("Penalty: %(reason)s")
            who = entrant_cells(schedule.players[row.player]) + [None] * schedule.setup.changing_partners
            yield [None, None, None, *who, None, *points, None, None, text % {"reason": adjustment.reason}]


def _order(result: RoundResult) -> tuple[float, ...]:
    """By round, table and place. Whatever lacks one comes after those that have it."""
    return tuple(inf if part is None else part for part in (result.round, result.table, result.place))


def _stage(schedule: Schedule, round: Round | None, number: int | None) -> str:
    """What the table of this number plays, if it is in a knockout."""
    if round is None or not round.stage:
        return ""
    titles = (table.stage_title for table in schedule.tables(round) if table.number == number)
    return translate(next(titles, round.title))
