"""Rounds with as few repeated meetings as possible: a design where one fits, then swaps to mend the rest."""

from collections.abc import Iterator, Sequence
from random import Random

from scorekeeper.tournaments.engine.designs import design
from scorekeeper.tournaments.engine.embedding import embed
from scorekeeper.tournaments.engine.groups import Design
from scorekeeper.tournaments.engine.model import Evening
from scorekeeper.tournaments.engine.pins import gather
from scorekeeper.tournaments.engine.search import REPEAT, SHORT, SMALL_FIELD, Search
from scorekeeper.tournaments.engine.tally import Tables, Tally

EFFORT = 450_000
HEAT = 0.3 * REPEAT
INSISTING = 100 * SHORT


def rotation(evening: Evening, tally: Tally, sizes: Sequence[int], count: int, rng: Random) -> list[Tables]:
    seats = len(tally.ids) * count
    huge = seats * sizes[0] > 50_000  # merely counting the meetings then takes a good part of the time
    starts = []
    for outline in _outlines(evening, tally, sizes, count, rng):
        starts.append(Search(_fitted(outline, tally, sizes, rng), tally, rng))
        if starts[-1].cost == starts[-1].floor or huge:
            break
    start = min(starts, key=lambda search: search.score)
    effort = min(EFFORT // 3 if huge else EFFORT, 40 * seats**2)

    def improved(short_cost: int) -> Search:
        rounds = [[table[:] for table in tables] for tables in start.rounds]
        search = Search(rounds, tally, rng, short_cost=short_cost)
        search.anneal(effort, HEAT)
        return search if short_cost == SHORT else Search(rounds, tally, rng)

    if len(tally.ids) > SMALL_FIELD:
        best = start
        best.anneal(effort, HEAT)
    else:
        found = [start, improved(SHORT)]
        if _lopsided(found[1]) and not huge:
            found.append(improved(INSISTING))
        # Even turns at the short tables are worth up to a third more repeats, and so never the first one.
        best = min(found, key=lambda search: (search.unevenness > 0, search.score))
        even = [s for s in found if not _lopsided(s) and 3 * sum(s.repeats) <= 4 * sum(best.repeats)]
        if even and _lopsided(best):
            best = Search(even[-1].rounds, tally, rng, short_cost=INSISTING)
    if best.unevenness:
        best.anneal(effort // 6, 0)
    return [tally.named(tables[:-1]) for tables in best.rounds]


def _lopsided(search: Search) -> bool:
    return max(search.short_tables) - min(search.short_tables) > 1


def _outlines(
    evening: Evening, tally: Tally, sizes: Sequence[int], count: int, rng: Random
) -> Iterator[list[Tables]]:
    """Schedules to start from, likeliest first. Their tables need not be of the right sizes yet."""
    past, size = evening.rounds, sizes[0]
    shapes = [(-(-len(tally.ids) // size), size), (len(sizes), size)]
    if past and past[0].tables:
        size = max(2, *(len(table.players) for table in past[0].tables))
        for shape in dict.fromkeys([(-(-len(past[0].players) // size), size), (len(past[0].tables), size)]):
            rounds = design(*shape)
            if len(past) < len(rounds) and (points := embed(past, rounds)):
                seated = {point: tally.index[p] for p, point in points.items() if p in tally.index}
                yield _laid_out(rounds, len(past), count, seated, tally, rng)
    for shape in dict.fromkeys(shapes):
        rounds = design(*shape)
        for _ in range(1 if len(tally.ids) > SMALL_FIELD else 6):
            yield _laid_out(rounds, 0, count, {}, tally, rng)


def _laid_out(
    rounds: Design, first: int, count: int, seated: dict[int, int], tally: Tally, rng: Random
) -> list[Tables]:
    """Put players on the design's points. Each time that it runs out, they start again on other points."""
    outline: list[Tables] = []
    while len(outline) < count:
        lap = rounds[first : first + count - len(outline)]
        seated = _on_points(lap, seated, tally, rng)
        outline += [[[seated[p] for p in table if p in seated] for table in tables] for tables in lap]
        first, seated = 0, {}
    return outline


def _on_points(lap: Design, seated: dict[int, int], tally: Tally, rng: Random) -> dict[int, int]:
    """Give the other players points. Points left empty should not meet, and nor should pinned players."""
    points = [point for table in lap[0] for point in table if point not in seated]
    players = sorted(set(range(len(tally.ids))) - set(seated.values()))
    rng.shuffle(points)
    rng.shuffle(players)
    players.sort(key=lambda player: player not in tally.pins)
    empty = _strangers(lap, points, len(points) - len(players))
    points = [point for point in points if point not in empty]
    pinned = _strangers(lap, points, sum(player in tally.pins for player in players))
    points.sort(key=lambda point: point not in pinned)
    return seated | dict(zip(points, players, strict=False))


def _strangers(lap: Design, points: list[int], count: int) -> set[int]:
    """Points that meet one another as little as a greedy choice can manage."""
    chosen: set[int] = set()
    meetings = dict.fromkeys(points, 0)
    for _ in range(min(count, len(points), 2 * len(lap[0][0]))):
        point = min(meetings, key=meetings.__getitem__)
        chosen.add(point)
        del meetings[point]
        for tables in lap:
            for mate in next(table for table in tables if point in table):
                if mate in meetings:
                    meetings[mate] += 1
    return chosen


def _fitted(outline: list[Tables], tally: Tally, sizes: Sequence[int], rng: Random) -> list[Tables]:
    """Make an outline lawful with few moves: fair byes, tables of the right sizes, and pins kept."""
    byes = tally.byes[:]
    everyone = list(range(len(tally.ids)))
    rounds = []
    for tables in outline:
        company = {player: len(table) for table in tables for player in table}
        rng.shuffle(everyone)
        # Someone who came late has waited already, and a table that is short anyway is the one to break.
        queue = sorted(everyone, key=lambda p: (byes[p], tally.missed[p], company.get(p, 0)))
        bench = queue[: len(everyone) - sum(sizes)]
        for player in bench:
            byes[player] += 1
        out = set(bench)
        kept = sorted(([p for p in table if p not in out] for table in tables), key=len, reverse=True)
        kept += [[] for _ in sizes[len(kept) :]]
        kept = [table[:size] for table, size in zip(kept, sizes, strict=False)]
        placed = out.union(*kept)
        loose = [player for player in everyone if player not in placed]
        for table, size in zip(kept, sizes, strict=True):
            table += [loose.pop() for _ in range(size - len(table))]
        gather(kept, tally.pins)
        rounds.append([*kept, bench])
    return rounds
