"""The score as a sheet: a column for each side, and a row for each deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from games.entries import Adjust
from games.game import AnyGame
from games.match import DealRecord, Played
from games.messages import Message
from games.table import Table
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.tags import PlayerTag
from scorekeeper.web.numbers import format_points

MOST_COLUMNS = 8  # unless the table has more seats
# By the number of columns, the characters that fit one of them on a phone 360 pixels wide.
# Nine or ten are folded there into two rows of five.
ROOM = {1: 14, 2: 14, 3: 9, 4: 7, 5: 6, 6: 6, 7: 5, 8: 5, 9: 6, 10: 6}
UNITS = ((10**3, "k"), (10**6, "M"), (10**9, "G"), (10**12, "T"))

Columns = tuple[int, ...]  # players; of two partners, one stands for both


@dataclass(frozen=True)
class Cell:
    tag: PlayerTag
    points: int
    total: int | None  # None while the deal is in play, or if it does not count
    room: int

    @property
    def shown_points(self) -> str:
        return fitted(self.points, self.room, sign=True)

    @property
    def shown_total(self) -> str:
        return "" if self.total is None else fitted(self.total, self.room)

    @property
    def rounded(self) -> bool:
        return self.shown_total[-1:].isalpha()


def columns(match_names: MatchNames, seats: Sequence[int | None]) -> Columns:
    """The columns for a deal played in these seats.

    Everyone who has played keeps a column, in the present order. Once they are too many for that, a deal
    has columns only for its own players.
    """
    if match_names.has_partners:
        return tuple(player for player in match_names.match.seats[:2] if player is not None)
    players = range(len(match_names.by_player))
    if len(players) > max(MOST_COLUMNS, match_names.match.game.seats[-1]):
        return tuple(player for player in seats if player is not None)
    seated = [player for player in match_names.match.seats if player is not None]
    return tuple(dict.fromkeys([*seated, *players]))


def deal_cells(game: AnyGame, played: Played, tags: Sequence[PlayerTag], under: Columns) -> list[Cell | None]:
    """A deal's points and the totals after it. Those who had no part in it have no cell."""
    before, outcome = played.before, played.outcome
    in_play = isinstance(played.step, DealRecord) and played.step.open
    seats = {line.seat for line in outcome.lines} | set(() if in_play else game.dealt_in(before))
    cells = {
        player: Cell(
            tags[player].side,
            outcome.points(seat),
            None if in_play or before.over else played.after.players[player].total,
            ROOM[len(under)],
        )
        for seat in seats
        if (player := before.seats[seat]) is not None
    }
    return [cells.get(player) for player in under]


def stack_cells(table: Table[Any], tags: Sequence[PlayerTag], under: Columns) -> list[Cell | None]:
    """What each player has won or lost, and the chips of those who are still there."""
    return [
        Cell(
            tags[player],
            table.players[player].net,
            table.players[player].total if player in table.seats else None,
            ROOM[len(under)],
        )
        for player in under
    ]


def penalties(deal: DealRecord) -> list[Message]:
    return [entry.describe() for entry in deal.entries if isinstance(entry, Adjust)]


def fitted(number: int, room: int, *, sign: bool = False) -> str:
    """The number in at most `room` characters, rounded only if it must be: "12,500", "12500", "13k"."""
    text = format_points(number, sign=sign, grouped=True)
    if len(text) > room:
        text = format_points(number, sign=sign)
    for unit, letter in UNITS:
        if abs(number) >= 1000 * unit:
            continue
        for decimals in (2, 1, 0):
            if len(text) <= room:
                return text
            text = format_points(round(Fraction(number, unit), decimals), sign=sign) + letter
    return text
