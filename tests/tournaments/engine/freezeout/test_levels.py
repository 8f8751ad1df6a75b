from itertools import pairwise, product
from random import Random

import pytest

from games.formatter import Formatter
from games.messages import Refused
from scorekeeper.tournaments.engine.freezeout.levels import (
    SPARE_LEVELS,
    check,
    propose,
    stage_at,
    stages,
)
from tests.tournaments.freezeout.evenings import POKER, STUD, level


def test_any_proposal_can_be_played_and_fits_the_time():
    chips = [(1, 1), (100, 10), (1000, 1), (5000, 5), (2100, 7), (10_000, 25), (10_000_000, 500)]
    for players, (stack, chip), minutes in product((2, 23, 1000), chips, (30, 120, 210, 1440)):
        levels = propose(STUD, players, stack, chip, minutes)
        check(STUD, levels)
        assert levels[0].chip == chip
        for first, following in pairwise(levels):
            assert following.stakes["small_bet"] > first.stakes["small_bet"]
            assert following.chip == first.chip or (first.rest and following.chip % first.chip == 0)
        planned = sum(level.minutes + level.rest for level in levels[:-SPARE_LEVELS])
        assert 0.8 * minutes <= planned <= minutes


@pytest.mark.parametrize("players", [9, 23, 200])
def test_stacks_start_deep_and_the_bets_end_the_evening_on_time(players):
    levels = propose(STUD, players, 10_000, 25, 240)
    assert 30 <= 10_000 / levels[0].stakes["big_bet"] <= 55
    assert 9 <= players * 10_000 / levels[-1 - SPARE_LEVELS].stakes["big_bet"] <= 15
    assert levels[-1].chip > 25


def test_a_break_belongs_to_the_level_before_it_and_has_the_stakes_of_the_next():
    timetable = stages([level(STUD, 1, 2, 5, 10, 1, 10, rest=5), level(STUD, 2, 4, 10, 20, 1, 10, rest=5)])
    found = [stage_at(timetable, seconds) for seconds in (0, 599, 600, 900, 10**6)]
    assert [(stage.number, stage.resting, stage.playing) for stage in found] == [
        (1, False, 1),
        (1, False, 1),
        (1, True, 2),
        (2, False, 2),
        (2, False, 2),
    ]


@pytest.mark.parametrize(
    ("second", "words"),
    [
        (level(STUD, 1, 5, 5, 10, 1, 10), "Level 2: The bring-in (5) must be less"),
        (level(STUD, 1, 5, 10, 20, 5, 10), "Level 2: 1 cannot be paid"),
        (level(STUD, 1, 5, 10, 20, 0, 10), "at least 1"),
        (level(STUD, 1, 5, 10, 20, 1, 0), "from 1 to 600 minutes"),
    ],
)
def test_a_refusal_names_the_level(second, words):
    with pytest.raises(Refused) as refusal:
        check(STUD, [level(STUD, 1, 2, 5, 10, 1, 10), second])
    assert words in Formatter().say(refusal.value.message)


def blinds(levels):
    return [each.stakes["small_blind"] for each in levels]


def test_the_blinds_are_those_of_a_pub_league():
    levels = propose(POKER, 8, 5000, 25, 180)
    assert blinds(levels)[:6] == [25, 50, 75, 100, 150, 200]
    assert not any(each.stakes["ante"] for each in levels)


def test_any_blinds_rise_can_be_paid_and_fit_the_time():
    rng = Random(1)
    for _ in range(400):
        chip = rng.choice([1, 2, 5, 7, 10, 20, 25, 50, 100, 500, 1000])
        stack, players = chip * rng.choice([1, 20, 100, 200, 400, 2000, 10_000]), rng.randint(2, 1000)
        minutes, antes, until = rng.randint(30, 1440), rng.random() < 0.5, rng.randint(0, 6)
        more = {"antes": antes, "bought_later": rng.choice([0, players * stack]), "break_after": until}
        levels = propose(POKER, players, stack, chip, minutes, **more)
        check(POKER, levels)
        assert levels[0].chip == chip
        assert levels[0].stakes["small_blind"] <= max(chip, stack / 130)
        for each in levels:
            assert each.stakes["big_blind"] == 2 * each.stakes["small_blind"]
            assert each.stakes["ante"] <= antes * each.stakes["big_blind"] / 5
        for first, following in pairwise(levels):
            assert following.stakes["small_blind"] > first.stakes["small_blind"]
            assert following.stakes["ante"] >= first.stakes["ante"]
            assert following.chip == first.chip or (first.rest and following.chip % first.chip == 0)
        planned = levels[:-SPARE_LEVELS]
        assert 0.75 * minutes <= sum(each.minutes + each.rest for each in planned) <= minutes
        assert not 0 < until < len(planned) - 2 or levels[until - 1].rest


@pytest.mark.parametrize("players", [9, 20, 60, 200])
def test_the_blinds_end_the_evening_on_time_with_the_chips_that_are_bought_later(players):
    for later in (0, players * 10_000):
        last = propose(POKER, players, 10_000, 25, 240, bought_later=later)[-1 - SPARE_LEVELS]
        assert 15 <= (players * 10_000 + later) / last.stakes["big_blind"] <= 26
        assert last.chip > 25


def test_antes_begin_once_the_smallest_chip_can_pay_them():
    levels = propose(POKER, 20, 5000, 25, 180, antes=True)
    first = next(each for each in levels if each.stakes["ante"])
    assert first.stakes == {"small_blind": 100, "big_blind": 200, "ante": 25, "chip": 25}
