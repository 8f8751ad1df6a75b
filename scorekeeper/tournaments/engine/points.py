"""What each round gave each player."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import lcm

from games.messages import Refused, Text
from scorekeeper.tournaments.engine.model import Evening, Round, Scoring, Table
from scorekeeper.tournaments.engine.survivors import table_places

BAD_LIST = Text("points.bad_list", "A table of {size} needs {size} place points, one for each place.")
RISING_LIST = Text(
    "points.rising_list", "Give the place points for a table of {size} from highest to lowest."
)

ZERO = Fraction(0)


class Kind(StrEnum):
    PLAYED = "played"
    BYE = "bye"  # in pairs
    SAT_OUT = "sat_out"  # at larger tables
    WALKOVER = "walkover"  # in pairs, the opponent did not come
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Result:
    """One player's round: the line behind each figure in the standings."""

    round: int  # from 1
    kind: Kind
    table: int | None = None  # its number
    place: int | None = None
    place_points: Fraction = ZERO
    game_points: Fraction | int = 0
    margin: Fraction = ZERO  # better than the table's average by this much, also where the lowest wins
    wins: Fraction = ZERO  # shared by those who tie for first
    opponents: tuple[int, ...] = ()
    counts: bool = True  # finals decide places, and add nothing to the figures


def check_scoring(scoring: Scoring) -> None:
    for size, points in scoring.place_points.items():
        if len(points) != size:
            raise Refused(BAD_LIST(size=size))
        if any(higher < lower for higher, lower in pairwise(points)):
            raise Refused(RISING_LIST(size=size))


def place_points(size: int, full_table: int, scoring: Scoring) -> tuple[Fraction, ...]:
    """The points for each place at a table of `size`.

    A size with no list of its own gets the full table's, stretched to fit: 4 3 2 1 becomes 4 2.5 1.
    """
    if size in scoring.place_points:
        return tuple(map(Fraction, scoring.place_points[size]))
    full = scoring.place_points.get(full_table) or range(full_table - 1, -1, -1)
    points = []
    for place in range(size):
        above, part = divmod(Fraction(place * (full_table - 1), size - 1), 1)
        points.append(full[above] + (part and part * (full[above + 1] - full[above])))
    return tuple(points)


def total(figures: Sequence[Fraction | int], divisor: int = 1) -> Fraction:
    """An exact sum or mean, several times quicker than adding fractions one by one."""
    ratios = [figure.as_integer_ratio() for figure in figures]
    unit = lcm(*[denominator for _, denominator in ratios])
    return Fraction(sum([top * (unit // bottom) for top, bottom in ratios]), unit * (divisor or 1))


def has_begun(played: Round) -> bool:
    """Byes and absences count from a round's first result, so that rounds drawn ahead give nothing."""
    contested = [table for table in played.tables if len(table.present) > 1]
    return not contested or any(table.scores is not None for table in contested)


def results(evening: Evening) -> dict[int, list[Result]]:
    scoring = evening.scoring
    check_scoring(scoring)
    full = scoring.full_table or evening.layout.table_size
    has_finals = not all(played.knockout for played in evening.rounds)

    @cache
    def shared(size: int, place: int, tied: int) -> tuple[Fraction, Fraction]:
        points = place_points(size, full, scoring)[place - 1 : place - 1 + tied]
        return total(points, tied), Fraction(place == 1, tied)

    ratio = cache(Fraction)  # margins recur, and making a fraction is slow

    def unplayed(number: int, counts: bool, table: int | None = None) -> Result:
        if full > 2:
            return Result(number, Kind.SAT_OUT, table, place_points=shared(full, 1, full)[0], counts=counts)
        points, wins = shared(2, 1, 1)
        kind = Kind.BYE if table is None else Kind.WALKOVER
        return Result(number, kind, table, place_points=points, wins=wins, counts=counts)

    def at_table(number: int, counts: bool, table: Table) -> Iterator[tuple[int, Result]]:
        for player in table.absent:
            yield player, Result(number, Kind.ABSENT, table.number, counts=counts)
        present, scores = table.present, table.scores
        if len(present) == 1:
            yield present[0], unplayed(number, counts, table.number)
        elif scores is not None and (places := table_places(table, scoring)):
            size, taken = len(present), list(places.values())
            pot, sign = sum([scores[player] for player in present]), -1 if scoring.low_wins else 1
            for seat, (player, place) in enumerate(places.items()):
                points, wins = shared(size, place, taken.count(place))
                score, others = scores[player], present[:seat] + present[seat + 1 :]
                margin = ratio(sign * (score * size - pot), size)
                figures = place, points, score, margin, wins
                yield player, Result(number, Kind.PLAYED, table.number, *figures, others, counts)

    lines: dict[int, list[Result]] = defaultdict(list)
    for number, played in enumerate(evening.rounds, 1):
        if has_begun(played):
            counts = not (has_finals and played.knockout)
            for player in played.byes:
                lines[player].append(unplayed(number, counts))
            for table in played.tables:
                for player, result in at_table(number, counts, table):
                    lines[player].append(result)
    return {player: _with_own_average(own) for player, own in lines.items()}


def _with_own_average(lines: list[Result]) -> list[Result]:
    scores = [line.game_points for line in lines if line.kind is Kind.PLAYED and line.counts]
    if len(scores) == len(lines):
        return lines
    average = total(scores, len(scores))
    return [
        line if line.kind in (Kind.PLAYED, Kind.ABSENT) else replace(line, game_points=average)
        for line in lines
    ]
