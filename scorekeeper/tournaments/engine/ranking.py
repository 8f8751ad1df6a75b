"""The standings: everyone's figures, in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import TypeAlias

from scorekeeper.tournaments.engine.model import Adjustment, Evening, RankBy, Scoring, TieBreak
from scorekeeper.tournaments.engine.points import ZERO, Kind, Result, has_begun, results, total
from scorekeeper.tournaments.engine.survivors import progress

Key: TypeAlias = tuple[Fraction | int, ...]  # higher is better


@dataclass(frozen=True)
class Standing:
    player: int
    points: Fraction  # what the standings go by, with penalties and bonuses
    place_points: Fraction
    game_points: Fraction
    margin: Fraction
    wins: Fraction
    opponents: Fraction  # the mean, over every opponent faced, of their place points a round
    played: int  # tables, so not byes
    missed: int  # rounds absent, before coming, or after leaving
    results: tuple[Result, ...]
    adjustments: tuple[Adjustment, ...]
    withdrawn: bool
    stage: int  # the last knockout round that they were in, from 1, or 0
    knocked_out: bool
    place: int = 0
    shared: bool = False
    parted_by: TieBreak | None = None  # from the row above, if it took a tie-break


def standings(evening: Evening) -> tuple[Standing, ...]:
    """Best first. Players who share a place are listed by id."""
    scoring = evening.scoring
    reached = progress(evening.rounds, scoring, evening.withdrawn)
    rows = _figures(evening, reached)
    only_knockout = bool(reached) and all(played.knockout for played in evening.rounds)

    def merit(row: Standing) -> Key:
        stage, place = reached.get(row.player, (0, 0))
        if only_knockout:
            return stage, -place
        if scoring.rank_by == RankBy.GAME_POINTS:
            return stage, -place, *_by_game_points(row, row.points, scoring)
        return stage, -place, _quick(row.points)

    ranked: list[Standing] = []
    for level in _split(rows, [merit(row) for row in rows]):
        for tie_break, group in _parted(level, () if only_knockout else scoring.tie_breaks, scoring):
            place = len(ranked) + 1
            ranked += [
                replace(row, place=place, shared=len(group) > 1, parted_by=None if index else tie_break)
                for index, row in enumerate(group)
            ]
    return tuple(ranked)


def seeded(evening: Evening, rng: Random) -> list[Standing]:
    """Those still playing, best first. Equals draw lots."""
    playing = set(evening.playing)
    rows = [row for row in standings(evening) if row.player in playing]
    rng.shuffle(rows)
    return sorted(rows, key=lambda row: row.place)


def _figures(evening: Evening, reached: dict[int, tuple[int, int]]) -> list[Standing]:
    scoring, lines = evening.scoring, results(evening)
    players = sorted({*evening.players, *lines})
    counted = {p: [r for r in lines.get(p, ()) if r.counts and r.kind is not Kind.ABSENT] for p in players}
    place_points = {player: total([r.place_points for r in own]) for player, own in counted.items()}
    a_round = {player: place_points[player] / (len(own) or 1) for player, own in counted.items()}
    begun = [played for played in evening.rounds if has_begun(played) and not played.knockout]
    came = [set(played.players).difference(*(t.absent for t in played.tables)) for played in begun]
    adjustments = defaultdict(list)
    for adjustment in evening.adjustments:
        adjustments[adjustment.player].append(adjustment)

    rows = []
    for player, own in counted.items():
        game_points = total([result.game_points for result in own])
        bonus = total([a.points for a in adjustments[player]]) if player in adjustments else ZERO
        if scoring.rank_by == RankBy.GAME_POINTS:
            points = game_points - bonus if scoring.low_wins else game_points + bonus
        else:
            points = place_points[player] + bonus
        faced = [a_round[opponent] for result in own for opponent in result.opponents]
        stage, out_at = reached.get(player, (0, 0))
        rows.append(
            Standing(
                player=player,
                points=points,
                place_points=place_points[player],
                game_points=game_points,
                margin=total([result.margin for result in own]),
                wins=total([result.wins for result in own]),
                opponents=total(faced, len(faced)),
                played=sum(result.kind is Kind.PLAYED for result in own),
                missed=sum(player not in present for present in came),
                results=tuple(lines.get(player, ())),
                adjustments=tuple(adjustments.get(player, ())),
                withdrawn=player in evening.withdrawn,
                stage=stage,
                knocked_out=bool(out_at),
            )
        )
    return rows


def _parted(
    level: list[Standing], tie_breaks: Sequence[TieBreak], scoring: Scoring
) -> Iterator[tuple[TieBreak | None, list[Standing]]]:
    """Groups that share a place, best first, each with what parted it from the one before."""
    if len(level) == 1 or not tie_breaks:
        yield None, level
        return
    tie_break = TieBreak(tie_breaks[0])
    groups = _split(level, _keys(tie_break, level, scoring))
    # Head to head depends on who is in the tie, so it is asked again of each smaller one.
    again = tie_break is TieBreak.HEAD_TO_HEAD and len(groups) > 1
    for index, group in enumerate(groups):
        for inner, rows in _parted(group, tie_breaks if again else tie_breaks[1:], scoring):
            yield inner or (tie_break if index else None), rows


def _keys(tie_break: TieBreak, level: list[Standing], scoring: Scoring) -> list[Key]:
    match tie_break:
        case TieBreak.MARGIN:
            return [(_quick(row.margin),) for row in level]
        case TieBreak.GAME_POINTS:
            return [_by_game_points(row, row.game_points, scoring) for row in level]
        case TieBreak.WINS:
            return [(_quick(row.wins),) for row in level]
        case TieBreak.OPPONENTS:
            return [(row.opponents,) for row in level]
        case TieBreak.HEAD_TO_HEAD:
            places = {(row.player, r.round): r.place for row in level for r in row.results if r.place}
            return [(_wins_less_losses(row, places),) for row in level]


def _wins_less_losses(row: Standing, places: dict[tuple[int, int], int]) -> int:
    balance = 0
    for result in row.results:
        for opponent in result.opponents if result.counts else ():
            if theirs := places.get((opponent, result.round)):
                mine = places[row.player, result.round]
                balance += (mine < theirs) - (mine > theirs)
    return balance


def _by_game_points(row: Standing, points: Fraction, scoring: Scoring) -> Key:
    # Where the lowest total wins, staying away must not be the best way to play.
    return (-row.missed, -_quick(points)) if scoring.low_wins else (_quick(points),)


def _quick(figure: Fraction) -> Fraction | int:
    """Whole numbers sort many times faster as ints."""
    return figure.numerator if figure.denominator == 1 else figure


def _split(rows: list[Standing], keys: list[Key]) -> list[list[Standing]]:
    order = sorted(range(len(rows)), key=keys.__getitem__, reverse=True)
    return [[rows[index] for index in same] for _, same in groupby(order, key=keys.__getitem__)]
