"""The chart of each player's progress, as coordinates for an SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.matches.display.sheet import fitted
from scorekeeper.matches.tags import PlayerTag

WIDTH, HEIGHT = 320, 180
LEFT, RIGHT, MARGIN = 46, 30, 10  # room for the axis figures, and for the initials at the lines' ends
LABEL = 20  # the height of an initial
MOST_POINTS = 60  # a phone's width shows no more


@dataclass(frozen=True)
class Series:
    tag: PlayerTag
    points: str
    end: int  # the height at which the line ends
    label: int  # the height of its initial, which makes way for the others


@dataclass(frozen=True)
class GridLine:
    figure: str
    y: int
    is_target: bool


@dataclass(frozen=True)
class RaceChart:
    series: list[Series]
    levels: list[GridLine]
    height: int
    width: int = WIDTH
    left: int = LEFT
    right: int = WIDTH - RIGHT
    labels: int = WIDTH - LABEL // 2 - 1


def race(
    players: Mapping[int, PlayerTag], history: Sequence[Sequence[int]], target: int | None
) -> RaceChart | None:
    """`history` has each player's net result after each deal. Newcomers are missing from its early rows."""
    if not (history and players):
        return None
    rows, last = [(), *history], len(history)
    moments = sorted({round(step * last / MOST_POINTS) for step in range(MOST_POINTS + 1)})
    nets = {who: [rows[at][who] if who < len(rows[at]) else 0 for at in moments] for who in players}
    values = [value for line in nets.values() for value in line]
    low, high = min(values), max(*values, target or 1)

    height = max(HEIGHT, LABEL * len(players))

    def y(value: int) -> int:
        return round(MARGIN + (high - value) * (height - 2 * MARGIN) / (high - low))

    xs = [round(LEFT + at * (WIDTH - LEFT - RIGHT) / last) for at in moments]
    labels = _spread({who: y(line[-1]) for who, line in nets.items()}, height)
    series = [
        Series(
            players[who],
            " ".join(f"{x},{y(net)}" for x, net in zip(xs, line, strict=True)),
            y(line[-1]),
            labels[who],
        )
        for who, line in nets.items()
    ]
    levels: list[GridLine] = []
    for value in (target or high, 0, low, *([target // 2] if target else [])):
        if all(abs(y(value) - level.y) > 12 for level in levels):
            levels.append(GridLine(fitted(value, 6), y(value), value == target))
    return RaceChart(series, levels, height)


def _spread(heights: Mapping[int, int], height: int) -> dict[int, int]:
    """Move labels apart until none overlaps another, keeping their order and staying on the chart."""
    spread, free = {}, MARGIN
    for placed, who in enumerate(sorted(heights, key=heights.__getitem__), start=1):
        lowest = height - MARGIN - LABEL * (len(heights) - placed)
        spread[who] = min(max(heights[who], free), lowest)
        free = spread[who] + LABEL
    return spread
