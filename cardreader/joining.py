"""Gathers numbered things into sets, from the pairs that belong together."""

from collections.abc import Callable, Iterable

Numbers = frozenset[int]


def join(
    count: int,
    pairs: Iterable[tuple[int, int]],
    may_join: Callable[[Numbers, Numbers], bool] = lambda _one, _other: True,
) -> list[Numbers]:
    """Each number starts alone, and each pair in turn joins its two sets. They come lowest number first."""
    set_of = {number: frozenset([number]) for number in range(count)}
    for first, second in pairs:
        if may_join(set_of[first], set_of[second]):
            joined = set_of[first] | set_of[second]
            set_of |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(set_of.values()))
