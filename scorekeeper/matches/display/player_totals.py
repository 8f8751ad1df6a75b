"""Totals and score lines, arranged for the page."""

from dataclasses import dataclass
from typing import Any

from games.game import AnyGame
from games.match import places
from games.outcome import Line, Outcome
from games.referee import ADJUSTED
from games.table import Table
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.tags import PlayerTag
from scorekeeper.web.numbers import figure


@dataclass(frozen=True)
class SeatScore:
    seat: int
    points: int
    lines: tuple[Line, ...]


def by_side(outcome: Outcome, table: Table[Any]) -> list[SeatScore]:
    """The score of each side that has any lines, under its first seat."""
    return [
        SeatScore(seat, outcome.points(seat), tuple(line for line in outcome.lines if line.seat == seat))
        for seat in sorted({table.side_of(line.seat)[0] for line in outcome.lines})
    ]


@dataclass(frozen=True)
class PlayerTotal:
    """A side's total. Partners have one between them, with the first's number and seat and both names."""

    player: int
    name: str
    tag: PlayerTag
    seat: int | None  # None once they have left
    total: int
    running: int  # with the open deal's adjustments, or all its points in a game with a running total
    net: int
    place: int
    to_go: int | None
    so_far: int  # the rest of their points in the open deal
    dealer: bool
    away: bool
    winner: bool

    @property
    def bought(self) -> int:
        return self.total - self.net

    @property
    def width(self) -> int:
        """The number of characters in the total, which the stylesheet sizes it by."""
        return len(figure(self.running))


def player_totals(
    game: AnyGame, table: Table[Any], match_names: MatchNames, so_far: Outcome | None = None
) -> list[PlayerTotal]:
    """Each side at the table in seat order, and then those who have left."""
    target, ranks = game.target(table.rules), places(game, table)
    rows = []
    for index, *_ in table.side_players:
        player, tag = table.players[index], match_names.tags[index].side
        seats = table.side_of(table.seats.index(index)) if index in table.seats else ()
        seat = seats[0] if seats else None
        points = so_far.points(seat) if so_far and seat is not None else 0
        # Adjustments show at once, since they count even if the deal is never finished.
        shown = points if game.running_total else adjusted(so_far, seat)
        running = player.total + shown
        rows.append(
            PlayerTotal(
                player=index,
                name=tag.name,
                tag=tag,
                seat=seat,
                total=player.total,
                running=running,
                net=player.net,
                place=ranks[index],
                to_go=None if target is None or table.over else max(target - running, 0),
                so_far=points - shown,
                dealer=game.has_dealer and table.dealer in seats and not table.over,
                away=index in table.away,
                winner=table.over and ranks[index] == 1 and not match_names.match.pooled,
            )
        )
    return sorted(rows, key=lambda row: (row.seat is None, row.seat or 0))


def adjusted(outcome: Outcome | None, seat: int | None) -> int:
    lines = outcome.lines if outcome else ()
    return sum(line.points for line in lines if line.seat == seat and line.message.code == ADJUSTED.code)


def summary(match_names: MatchNames) -> dict[str, Any]:
    """The template context for one match in a list."""
    match = match_names.match
    game, table = match.game, match.table
    return {
        "match": match,
        "title": game.title(table.rules),
        "standings": player_totals(game, table, match_names),
        "stage": game.stage(table),
    }
