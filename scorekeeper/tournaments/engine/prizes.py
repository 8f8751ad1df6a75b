"""Dividing a prize pool. Amounts are whole numbers of a currency's smallest unit, so they add up exactly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

WHOLE = 10_000  # a share is in hundredths of a per cent

# The usual shares in per cent, each for fields up to its size.
SMALL_FIELDS = {4: (100,), 7: (65, 35), 15: (50, 30, 20), 23: (45, 27, 17, 11), 35: (38, 25, 17, 12, 8)}
PAID_ONE_IN = 6  # of a larger field
MOST_PROPOSED = 50


@dataclass(frozen=True)
class Prize:
    """What one place is promised: any of a share of the pool, a fixed amount and something in words."""

    share: int = 0
    amount: int = 0
    words: str = ""


@dataclass(frozen=True)
class Award:
    """What one place or one player gets."""

    amount: int
    words: tuple[str, ...] = ()
    shared: bool = False  # the words are for those who tied to divide among themselves


def proposed_shares(field: int) -> list[int]:
    """Shares for this many entrants, from first place down. They add up to `WHOLE`."""
    for size, percents in SMALL_FIELDS.items():
        if field <= size:
            return [100 * percent for percent in percents]
    places = min(-(-field // PAID_ONE_IN), MOST_PROPOSED)
    return [10 * tenths for tenths in divide(1000, [WHOLE // place for place in range(1, places + 1)])]


def divide(total: int, weights: Sequence[int]) -> list[int]:
    """Whole parts in proportion to the weights. The largest fractions are rounded up, the earliest first."""
    whole = sum(weights)
    parts = [total * weight // whole for weight in weights]
    by_fraction = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % whole))
    for index in by_fraction[: total - sum(parts)]:
        parts[index] += 1
    return parts


def by_place(prizes: Sequence[Prize], pool: int, field: int, coin: int) -> list[Award]:
    """What each place gets, from the first down.

    Places beyond the field are dropped. Fixed amounts are paid in full, even from too small a pool. The
    shares divide all that is then left, in whole coins, and the highest also takes what is less than a coin.
    """
    prizes = prizes[:field]
    amounts = [prize.amount for prize in prizes]
    if any(shares := [prize.share for prize in prizes]):
        coins, odd = divmod(max(0, pool - sum(amounts)), coin)
        amounts = [fixed + coin * part for fixed, part in zip(amounts, divide(coins, shares), strict=True)]
        amounts[shares.index(max(shares))] += odd
    return [
        Award(amount, (prize.words,) if prize.words else ())
        for prize, amount in zip(prizes, amounts, strict=True)
    ]


def by_player(awards: Sequence[Award], places: Mapping[int, int | None]) -> dict[int, Award]:
    """What each player wins, best first. Those whose place is None are still playing for the top places.

    Players who tie divide the amounts of the places that they fill. If those do not divide evenly, the
    players with the lowest ids get one smallest unit more.
    """
    placed = sorted((place, player) for player, place in places.items() if place is not None)
    first, won = len(places) - len(placed), {}
    for _place, group in groupby(placed, key=lambda each: each[0]):
        players = [player for _place, player in group]
        filled = awards[first : first + len(players)]
        first += len(players)
        things = [words for award in filled for words in award.words]
        kinds = tuple(dict.fromkeys(things))
        shared = bool(things) and (len(kinds) > 1 or len(things) < len(players))
        amounts = divide(sum(award.amount for award in filled), [1] * len(players))
        for player, amount in zip(players, amounts, strict=True):
            if amount or kinds:
                won[player] = Award(amount, kinds, shared)
    return won
