from itertools import pairwise
from random import Random

import pytest

from scorekeeper.tournaments.engine.prizes import WHOLE, Award, Prize, by_place, by_player, proposed_shares
from scorekeeper.tournaments.engine.table_sizing import MAX_PLAYERS

SHARES = [Prize(5000), Prize(3000), Prize(2000)]


def amounts(awards):
    return [award.amount for award in (awards.values() if isinstance(awards, dict) else awards)]


def test_a_proposal_adds_up_and_never_rises_for_any_field():
    paid = 0
    for field in range(1, MAX_PLAYERS + 1):
        shares = proposed_shares(field)
        assert sum(shares) == WHOLE
        assert shares == sorted(shares, reverse=True)
        assert shares[-1] > 0
        assert paid <= len(shares) <= max(1, field // 2)
        paid = len(shares)


@pytest.mark.parametrize(
    ("prizes", "pool", "field", "coin", "expected"),
    [
        pytest.param(SHARES, 11000, 11, 500, [5500, 3500, 2000], id="rounded to the coin"),
        pytest.param(SHARES, 11230, 11, 500, [5730, 3500, 2000], id="no multiple of the coin"),
        pytest.param(SHARES, 300, 11, 500, [300, 0, 0], id="less than one coin"),
        pytest.param(SHARES, 8000, 2, 100, [5000, 3000], id="fewer entrants than prizes"),
        pytest.param([*SHARES, Prize(amount=1000)], 11000, 9, 1, [5000, 3000, 2000, 1000], id="a mix"),
        pytest.param([*SHARES, Prize(amount=1000)], 10000, 3, 1, [5000, 3000, 2000], id="a mix, cut short"),
        pytest.param([Prize(amount=9000), Prize(WHOLE)], 5000, 9, 1, [9000, 0], id="fixed above the pool"),
        pytest.param([Prize(amount=2000)], 5000, 9, 1, [2000], id="fixed below the pool"),
        pytest.param(SHARES, 5000, 0, 1, [], id="nobody"),
    ],
)
def test_what_each_place_gets(prizes, pool, field, coin, expected):
    assert amounts(by_place(prizes, pool, field, coin)) == expected


def test_a_tie_across_the_last_paid_place_shares_it_to_the_cent():
    awards = [Award(5000), Award(3000), Award(2000, ("a ham",))]
    won = by_player(awards, {9: 1, 8: 2, 7: 3, 6: 3, 5: 3, 4: 6})
    ham = {"words": ("a ham",), "shared": True}
    assert won == {
        9: Award(5000),
        8: Award(3000),
        5: Award(667, **ham),
        6: Award(667, **ham),
        7: Award(666, **ham),
    }


def test_words_are_shared_unless_there_is_one_each():
    awards = [Award(0, (words,)) for words in ("a ham", "wine", "wine")]
    assert by_player(awards, {1: 1, 2: 2, 3: 2})[3] == Award(0, ("wine",))
    assert by_player(awards, {1: 1, 2: 1, 3: 3})[2] == Award(0, ("a ham", "wine"), shared=True)


def test_those_still_playing_keep_the_top_places_open():
    awards = [Award(5000), Award(3000), Award(2000)]
    assert by_player(awards, {1: None, 2: None, 3: 3, 4: 4}) == {3: Award(2000)}


def random_places(rng, field):
    ties, places = rng.choice([0, 0.2, 0.6, 1]), [1]
    for position in range(2, field + 1):
        places.append(places[-1] if rng.random() < ties else position)
    return dict(zip(rng.sample(range(field), field), places, strict=True))


def random_shares(rng, field):
    if rng.random() < 0.5:
        return proposed_shares(field)
    cuts = sorted(rng.sample(range(1, WHOLE), rng.randrange(12)))
    return sorted((high - low for low, high in pairwise([0, *cuts, WHOLE])), reverse=True)


def test_prizes_sum_to_the_pool_for_any_field_ties_and_rounding():
    rng = Random(20)
    for _ in range(3000):
        field = rng.randint(1, rng.choice([4, 30, 300]))
        pool, coin = rng.randrange(10 ** rng.randint(1, 9)), rng.choice([1, 7, 10, 50, 100, 500, 10_000])
        awards = by_place([Prize(share) for share in random_shares(rng, field)], pool, field, coin)
        assert all(amount % coin == 0 for amount in amounts(awards)[1:])
        places = random_places(rng, field)
        won = by_player(awards, places)
        assert sum(amounts(awards)) == sum(amounts(won)) == pool
        ranked = sorted((place, -won.get(player, Award(0)).amount) for player, place in places.items())
        for (place, better), (below, worse) in pairwise(ranked):
            assert better <= worse
            assert place != below or worse - better <= 1


def test_fixed_amounts_are_paid_in_full_and_shares_take_all_that_is_left():
    rng = Random(21)
    for _ in range(2000):
        field, pool, coin = rng.randint(1, 20), rng.randrange(50_000), rng.choice([1, 50, 500])
        shares = random_shares(rng, field) + [0] * rng.randrange(4)
        prizes = [Prize(share, rng.choice([0, 0, rng.randrange(10_000)])) for share in shares]
        awards = by_place(prizes, pool, field, coin)
        assert all(award.amount >= prize.amount for award, prize in zip(awards, prizes, strict=False))
        fixed = sum(prize.amount for prize in prizes[:field])
        assert sum(amounts(by_player(awards, random_places(rng, field)))) == max(pool, fixed)
