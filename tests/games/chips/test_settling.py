"""Who pays whom."""

import random
from fractions import Fraction

import pytest

from games.chips.settling import MOST_SEARCHED, settle
from games.formatter import Formatter
from games.messages import Refused
from games.table import Worth

CHIP_FOR_CENT = Worth(1, 1, "EUR")


def random_nets(rng, players):
    step, spread = rng.choice([1, 25, 100]), rng.choice([4, 12, 3000])
    nets = [step * rng.randint(-spread, spread) for _ in range(players - 1)]
    return (*nets, -sum(nets))


def received(transfers, players):
    amounts = [0] * players
    for payer, payee, amount in transfers:
        amounts[payer] -= amount
        amounts[payee] += amount
    return amounts


def fewest(balances):
    """By trying every way to pass the first debt or win to someone on the other side."""
    first, *rest = [*filter(None, balances)] or [0]
    tries = (
        1 + fewest([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
        if other * first < 0
    )
    return min(tries, default=0)


@pytest.mark.parametrize("seed", range(4))
def test_settling_brings_everyone_to_zero(seed):
    rng = random.Random(seed)
    for _ in range(40):
        nets = random_nets(rng, rng.choice([*range(1, 13), MOST_SEARCHED + 1, 40]))
        worth = Worth(rng.choice([1, 3, 700, 1000, 30_000]), rng.choice([1, 500, 1000, 1999]), "EUR")
        transfers = settle(nets, worth)
        exact = [Fraction(net * worth.amount, worth.chips) for net in nets]
        # Less than the smallest coin is left, and nothing where the amount needed no rounding.
        assert all(abs(due - got) < 1 for due, got in zip(exact, received(transfers, len(nets)), strict=True))
        assert all(amount > 0 and nets[payer] < 0 < nets[payee] for payer, payee, amount in transfers)
        assert len(transfers) <= max(0, sum(map(bool, nets)) - 1)


def test_no_way_to_settle_takes_fewer_transfers():
    rng = random.Random(0)
    for _ in range(150):
        nets = random_nets(rng, rng.randint(2, 8))
        assert len(settle(nets, CHIP_FOR_CENT)) == fewest(nets), nets
        rounded = settle(nets, Worth(300, 1000, "EUR"))
        assert len(rounded) == fewest(received(rounded, len(nets))) <= fewest(nets), nets


def test_those_whose_results_cancel_out_settle_among_themselves():
    # Paying the largest win from the largest debt would take five transfers.
    transfers = settle((-90, 50, 40, 80, -45, -35), CHIP_FOR_CENT)
    assert transfers == ((0, 1, 50), (0, 2, 40), (4, 3, 45), (5, 3, 35))


@pytest.mark.parametrize(
    ("nets", "told"), [((5, -30), "25 chips are missing"), ((5, -4), "There is 1 chip too many")]
)
def test_stacks_that_do_not_add_up_are_not_settled(nets, told):
    with pytest.raises(Refused) as refusal:
        settle(nets, CHIP_FOR_CENT)
    assert Formatter().say(refusal.value.message).startswith(told)
