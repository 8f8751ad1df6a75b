"""Who pays whom at the end of an open table. Players are identified by their index."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from games.chips.stacks import imbalance
from games.messages import Refused
from games.table import Worth

# The search for the fewest transfers takes twice as long for each further player.
MOST_SEARCHED = 14

Balances = Mapping[int, int]  # what each player has won, or lost if it is negative. They sum to zero.


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


@lru_cache(maxsize=64)
def settle(nets: tuple[int, ...], worth: Worth) -> tuple[Transfer, ...]:
    """The transfers that pay for the chips that each has won or lost, or `Refused` if those do not add up."""
    if gain := sum(nets):
        raise Refused(imbalance(gain))
    amounts: dict[int, int] = {}
    # Rounding within each circle keeps it closed, so that no transfer is needed just for a rounding.
    for circle in _circles(dict(enumerate(nets))):
        amounts |= _in_money(circle, worth)
    return tuple(sorted(transfer for circle in _circles(amounts) for transfer in _transfers(circle)))


def _in_money(chips: Balances, worth: Worth) -> dict[int, int]:
    """Round each amount down, and then up again for those nearest to the next unit until they sum to zero."""
    exact = {player: divmod(net * worth.amount, worth.chips) for player, net in chips.items()}
    short = -sum(whole for whole, _ in exact.values())
    raised = set(sorted(exact, key=lambda player: (-exact[player][1], player))[:short])
    return {player: whole + (player in raised) for player, (whole, _) in exact.items()}


def _circles(balances: Balances) -> Iterator[Balances]:
    """Split the players into groups that each sum to zero.

    A group needs one transfer fewer than it has players, so the most groups make the fewest transfers.
    """
    unpaired: defaultdict[int, list[int]] = defaultdict(list)
    for player, balance in balances.items():
        if unpaired[-balance]:  # pairing two exact opposites is never worse than any other grouping
            yield {unpaired[-balance].pop(): -balance, player: balance}
        elif balance:
            unpaired[balance].append(player)
    rest = sorted(player for players in unpaired.values() for player in players)
    groups = _most_groups(rest, balances) if len(rest) <= MOST_SEARCHED else [rest]
    for group in groups:
        yield {player: balances[player] for player in group}


def _most_groups(players: list[int], balances: Balances) -> list[list[int]]:
    """Find the order of the players in which their running sum comes to zero most often, and cut it there."""
    bits = {1 << place: player for place, player in enumerate(players)}
    sums = [0]  # like `zeros`, by subset of the players
    for player in players:
        sums += [each + balances[player] for each in sums]
    zeros = [0]
    for subset in range(1, len(sums)):
        zeros.append(max([zeros[subset ^ bit] for bit in bits if subset & bit]) + (sums[subset] == 0))
    groups: list[list[int]] = []
    left = len(sums) - 1
    while left:
        if sums[left] == 0:
            groups.append([])
        _, last = max((zeros[left ^ bit], bit) for bit in bits if left & bit)
        groups[-1].append(bits[last])
        left ^= last
    return groups


def _transfers(circle: Balances) -> Iterator[Transfer]:
    """The largest debt goes to the largest win, again and again."""
    debts = [(balance, player) for player, balance in circle.items() if balance < 0]
    wins = [(-balance, player) for player, balance in circle.items() if balance > 0]
    heapify(debts)
    heapify(wins)
    while debts:
        (debt, payer), (win, payee) = heappop(debts), heappop(wins)
        yield Transfer(payer, payee, amount := min(-debt, -win))
        if debt + amount:
            heappush(debts, (debt + amount, payer))
        if win + amount:
            heappush(wins, (win + amount, payee))
