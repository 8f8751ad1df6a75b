from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from scorekeeper.tournaments.engine import Pairing, check_rounds, draw, off_their_pins, rounds_left
from tests.tournaments.engine.evenings import after, field, play, refusal, seating

ONCE, TWICE = Pairing.ROUND_ROBIN, Pairing.DOUBLE_ROUND_ROBIN


def games(rounds):
    return Counter(tuple(pair) for each in rounds for pair in seating(each))


def to_the_end(evening, format):
    return after(evening, *draw(evening, format, rounds=rounds_left(evening, format)))


@pytest.mark.parametrize("players", [2, 3, 4, 7, 10, 21])
@pytest.mark.parametrize(("format", "laps"), [(ONCE, 1), (TWICE, 2)])
def test_everyone_meets_in_the_fewest_rounds(players, format, laps):
    lap = players - 1 + players % 2
    for evening in to_the_end(field(players, 2), format), play(field(players, 2), format, laps * lap):
        assert len(evening.rounds) == laps * lap
        assert games(evening.rounds[:lap]) == dict.fromkeys(combinations(range(players), 2), 1)
        assert games(evening.rounds) == dict.fromkeys(combinations(range(players), 2), laps)
        assert rounds_left(evening, format) == 0


def test_the_other_player_deals_first_in_the_return_game():
    rounds = to_the_end(field(6, 2), TWICE).rounds
    assert sorted(t.players for each in rounds for t in each.tables) == list(permutations(range(6), 2))


@pytest.mark.parametrize("players", [5, 6, 7, 8, 12])
@pytest.mark.parametrize("played", [1, 2, 3])
def test_a_latecomer_meets_everyone_with_no_round_wasted(players, played):
    evening = replace(play(field(players, 2), ONCE, played), players=range(players + 1))
    left = players * (players + 1) // 2 - played * (players // 2)
    assert rounds_left(evening, ONCE) == max(players, -(-left // ((players + 1) // 2)))
    assert games(to_the_end(evening, ONCE).rounds) == dict.fromkeys(combinations(range(players + 1), 2), 1)


@pytest.mark.parametrize("players", [5, 8, 11])
@pytest.mark.parametrize(("format", "laps"), [(ONCE, 1), (TWICE, 2)])
def test_the_others_still_meet_after_a_withdrawal(players, format, laps):
    evening = play(field(players, 2), format, 2)
    without = replace(evening, withdrawn=frozenset({0}))
    assert rounds_left(without, format) <= rounds_left(evening, format)
    met = games(to_the_end(without, format).rounds)
    assert all(met[pair] == laps for pair in combinations(range(1, players), 2))


def test_two_pinned_players_part_from_a_pin_only_to_meet():
    pins = {0: 1, 1: 3}
    rounds = to_the_end(replace(field(6, 2), pins=pins), ONCE).rounds
    assert all(len(off_their_pins(each, pins)) == ([0, 1] in seating(each)) for each in rounds)


def test_impossible_round_robins():
    assert "complete after 5 rounds" in refusal(draw, field(6, 2), ONCE, rounds=6)
    assert "complete after 14 rounds" in refusal(check_rounds, field(7, 2), TWICE, 15)
    assert "tables of two" in refusal(draw, field(8, 4), ONCE)
    assert "needs 4 tables" in refusal(draw, field(8, 2, tables=3), ONCE)
    assert "needs at least 2." in refusal(draw, field(1, 2), ONCE)
