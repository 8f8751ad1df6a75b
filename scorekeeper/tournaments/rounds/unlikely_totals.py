"""Finds the keyed totals that deserve a second look, such as 9720 for 972. None is ever refused."""

from collections.abc import Mapping, Sequence
from statistics import median

from django.utils.translation import gettext as _

from games.tournament import LikelySum
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.numbers import format_points

FEWEST = 4  # with fewer totals to compare, none is doubted
ENOUGH = 9  # so many totals show how widely they vary
NEAR = 10  # a total within so many points of the middle is never doubted


def doubts(schedule: Schedule, round: Round, typed: Mapping[int, Sequence[int]]) -> dict[int, list[str]]:
    """Sentences by table number. `typed` holds each side's total, also by table number."""
    game, rules = schedule.tournament.game, schedule.tournament.game_rules
    if game.has_chips:  # its stacks are counted against the chips in play, and may be anything
        return {}
    figures = [total for totals in typed.values() for total in totals]
    figures += _saved([table for table in schedule.tables(round) if table.number not in typed])
    if len(figures) < ENOUGH:  # as in a final, or with the first slips of a round
        figures += _saved(schedule.tables_in(schedule.rounds[: round.number - 1]))
    usual, likely = usual_totals(figures), game.likely_sum(rules, rules.max_deals)
    far = _("%(points)s is far from the other totals.")
    found = {}
    for number, totals in typed.items():
        outliers = [total for total in totals if usual and total not in usual]
        found[number] = [far % {"points": format_points(total)} for total in outliers]
        found[number] += _about_the_sum(sum(totals), likely)
    return {number: sentences for number, sentences in found.items() if sentences}


def usual_totals(figures: Sequence[int]) -> range | None:
    """The totals that would not stand out among these. It goes by medians, so one slip hides no other."""
    if len(figures) < FEWEST:
        return None
    if len(figures) < ENOUGH:
        middle, reach = 0.0, 4.0 * sorted(map(abs, figures))[-2]
    else:
        middle = median(figures)
        # A total whose last digit was dropped is nine tenths short, so five sixths still catches it.
        reach = max(7 * median(abs(figure - middle) for figure in figures), abs(middle) * 5 / 6)
    reach = max(reach, NEAR)
    return range(int(middle - reach), int(middle + reach) + 1)


def _about_the_sum(total: int, likely: LikelySum | None) -> list[str]:
    if likely is None or total in likely:
        return []
    text = _("The totals add up to %(sum)s, and about %(likely)s is usual.")
    if likely.least == likely.most:
        text = _("The totals add up to %(sum)s, and should make %(likely)s.")
    return [text % {"sum": format_points(total), "likely": format_points(likely.about)}]


def _saved(tables: Sequence[RoundTable]) -> list[int]:
    """One figure for each side."""
    return [score for table in tables for score in (table.scores or [])[: len(table.sides)]]
