"""Random counts of a poker table's stacks."""

from games.entries import Points
from games.poker import GAME


def random_deal(rng, table, depth):
    points = dict.fromkeys(GAME.dealt_in(table), 0)
    for loser in points:
        lost = rng.randint(0, table.total(loser) // 4)
        points[loser] -= lost
        points[rng.choice(list(points))] += lost
    return tuple(Points(*each) for each in points.items())
