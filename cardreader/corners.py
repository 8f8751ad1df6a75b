"""Works out which indices are corners of one card, and which are two copies of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from .indices import Index
from .joining import Numbers, join
from .networks import Floats

# The way from an index to the one diagonally opposite, in spans, on a usual card.
USUAL_DIAGONAL = 4.7 + 6.1j


@dataclass(frozen=True)
class Card:
    """The indices that show of one card, the clearest first."""

    indices: list[Index]

    @cached_property
    def chances(self) -> Floats:
        """The corners' readings together. They share their lettering, so two are not twice as sure."""
        readings = np.array([index.chances / index.presence for index in self.indices], np.float64)
        joint = np.prod(readings + 1e-6, axis=0) ** (1 / math.sqrt(len(readings)))
        presence = 1 - math.prod(1 - index.presence for index in self.indices)
        chances: Floats = joint / joint.sum() * presence
        return chances


def join_corners(indices: Sequence[Index]) -> list[Card]:
    """Joins the best-fitting pairs first, and two sets of corners only if each fits with each."""
    ordered = sorted(indices, key=lambda index: -index.chances.max())
    misfits = {
        (first, second): misfit
        for first, second in combinations(range(len(ordered)), 2)
        if (misfit := _misfit(ordered[first], ordered[second])) is not None
    }

    def all_fit(one: Numbers, other: Numbers) -> bool:
        return all((min(pair), max(pair)) in misfits for pair in product(one, other))

    cards = join(len(ordered), sorted(misfits, key=misfits.__getitem__), all_fit)
    return [Card([ordered[number] for number in sorted(card)]) for card in cards]


def _misfit(first: Index, second: Index) -> float | None:
    """How badly two indices suit being corners of one card, or None if they cannot be."""
    agreement = float(first.chances @ second.chances) / (first.presence * second.presence)
    turn = second.spot.up / first.spot.up
    upside_down = turn.real < 0
    twist = abs(turn / abs(turn) - (-1 if upside_down else 1))
    if agreement < 0.02 or twist > 0.45 or not 0.6 < abs(turn) < 1.67:
        return None
    there, back = second.spot.seen_from(first.spot), first.spot.seen_from(second.spot)
    way = (there + back) / 2 if upside_down else (there - back) / 2
    across, down = abs(way.real), way.imag
    first_inward = first.on_the_left if way.real > 0 else 1 - first.on_the_left
    second_inward = second.on_the_left if (way.real > 0) == upside_down else 1 - second.on_the_left

    if not upside_down:
        # Along the top edge. Only their sides tell these from two copies in a row.
        fits = 1.5 < across < 9 and abs(down) < 0.3 * across
        sides, skew = first_inward * second_inward, abs(down) / max(across, 1)
    elif across < 0.3 * down:
        # Down one side.
        fits = 1.5 < down < 12
        sides = first.on_the_left * (1 - second.on_the_left) + second.on_the_left * (1 - first.on_the_left)
        skew = across / down
    else:
        fits = 1.5 < down < 12 and across < min(9, 1.5 * down)
        sides = (first_inward + second_inward) / 2
        skew = abs(across / max(down, 1) - USUAL_DIAGONAL.real / USUAL_DIAGONAL.imag) / 2
    if not fits or sides < 0.005:
        return None
    return 10 * (twist + skew) - math.log(agreement * sides)
