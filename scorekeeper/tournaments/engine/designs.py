"""Schedules with no repeated meeting, built from the symmetry of a small group.

A design seats the points 0, 1, 2... at full tables. It depends on its size alone, never on a draw's seed, so
that a later draw can find the rounds already played in it.
"""

from functools import lru_cache
from itertools import product
from random import Random
from typing import TypeAlias

from scorekeeper.tournaments.engine.groups import Group, field_shifts, prime_factors

Design: TypeAlias = tuple[tuple[tuple[int, ...], ...], ...]  # rounds of tables of points

# Sizes at which turning one round beats shifting rows, as (tables, table size): the order of the group.
TURNED = {(5, 3): 7, (6, 3): 7, (6, 4): 7}


@lru_cache(maxsize=32)
def design(tables: int, size: int) -> Design:
    """As many rounds without a repeat as structure gives, and always at least one."""
    if size == 2:
        return circle(2 * tables)
    if (tables, size) in TURNED:
        return _turned(tables, size, TURNED[tables, size])
    return _shifted(tables, size)


def circle(points: int) -> Design:
    """Everyone meets once in pairs: the last point stays, and the others turn round it."""
    ring = points - 1
    return tuple(
        ((turn, ring), *(((turn + step) % ring, (turn - step) % ring) for step in range(1, points // 2)))
        for turn in range(ring)
    )


def _shifted(tables: int, size: int) -> Design:
    """Stand the points in `size` rows, shift each row, and seat each column."""
    group = Group(prime_factors(tables))
    shifts = field_shifts(tables, size) or _search_shifts(group, size)
    rounds = [
        tuple(
            tuple(row * tables + group.sums[shift][column] for row, shift in enumerate(by_row))
            for column in range(tables)
        )
        for by_row in shifts
    ]
    if tables % size == 0:  # those in one row have not met yet, and fill tables of their own
        rounds += [
            tuple(tuple(row * tables + p for p in table) for row in range(size) for table in within)
            for within in design(tables // size, size)
        ]
    return tuple(rounds)


def _search_shifts(group: Group, size: int) -> list[list[int]]:
    """A shift for each row in each round, such that no two rows ever repeat a difference."""
    rng = Random(0)
    best: list[list[int]] = []
    steps = 4000

    def extend(shifts: list[int], unused: list[list[set[int]]]) -> list[int] | None:
        nonlocal steps
        row = len(shifts)
        if row == size:
            return shifts
        steps -= 1 + row * group.order // 40
        options = set(range(group.order))
        for above, shift in enumerate(shifts):
            options &= {group.sums[shift][difference] for difference in unused[row][above]}
        for shift in rng.sample(sorted(options), len(options)):
            if steps > 0 and (found := extend([*shifts, shift], unused)):
                return found
        return None

    while steps > 0 and len(best) < group.order:
        unused = [[set(range(group.order)) for _ in range(row)] for row in range(size)]
        rounds: list[list[int]] = []
        shifts: list[int] | None = [0] * size
        while shifts:
            rounds.append(shifts)
            for row in range(size):
                for above in range(row):
                    unused[row][above].remove(group.minus(shifts[row], shifts[above]))
            shifts = extend([0], unused)
        best = max(best, rounds, key=len)
    return best


def _turned(tables: int, size: int, order: int) -> Design:
    """Turn one base round by a group. The points lie on `size - 1` rings, and those left over stay fixed."""
    group = Group(prime_factors(order))
    moving = order * (size - 1)

    def turn(point: int, by: int) -> int:
        ring, place = divmod(point, order)
        return ring * order + group.sums[by][place] if point < moving else point

    # Pairs that turn into one another share a bit, and the base round may use each bit once.
    points = range(tables * size)
    bits = [[0] * len(points) for _ in points]
    bit = 1
    for one, other in product(range(moving), points):
        if one < other and not bits[one][other]:
            pairs = {frozenset((turn(one, by), turn(other, by))) for by in range(order)}
            if len(pairs) == order:
                bit *= 2
                for a, b in pairs:
                    bits[a][b] = bits[b][a] = bit

    rng = Random(0)
    while not (base := _base_round(bits, size, rng.sample(points[:moving], moving), [*points[moving:]])):
        pass
    return tuple(tuple(tuple(turn(p, by) for p in table) for table in base) for by in range(order))


def _base_round(bits: list[list[int]], size: int, moving: list[int], fixed: list[int]) -> list[list[int]]:
    """One short attempt at the base round; many short ones find it sooner than one long one."""
    steps = 2000

    def fill(table: list[int], options: list[int], left: list[int], used: int) -> list[list[int]]:
        nonlocal steps
        if len(table) == size:
            left = [point for point in left if point not in table]
            if not left:
                return [table]
            rest = fill(left[:1], left[1:], left, used)
            return [table, *rest] if rest else []
        for index, point in enumerate(options):
            now = used
            for mate in table:
                bit = bits[point][mate]
                if not bit or now & bit:
                    break
                now |= bit
            else:
                steps -= 1
                if steps < 0:
                    break
                if found := fill([*table, point], options[index + 1 :], left, now):
                    return found
        return []

    everyone = moving + fixed
    return fill(everyone[:1], everyone[1:], everyone, 0)
