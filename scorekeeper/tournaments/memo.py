"""What is worked out once for each state of a tournament, however many phones ask."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, TypeVar

from django.db import connection

from scorekeeper.tournaments.models import Tournament

T = TypeVar("T")

TOURNAMENTS = 4

_lock = RLock()
_kept: OrderedDict[int, tuple[str, dict[Hashable, Any]]] = OrderedDict()


def remembered(tournament: Tournament, key: Hashable, work: Callable[[], T]) -> T:
    """The result is shared between threads, so nobody may change it. Put the language in `key` for words."""
    if connection.in_atomic_block:  # a write or a rehearsal, whose rows are ahead of the stamp
        return work()
    with _lock:
        stamp, results = _kept.pop(tournament.pk, ("", {}))
        if stamp != tournament.stamp:
            results = {}
        _kept[tournament.pk] = tournament.stamp, results
        if len(_kept) > TOURNAMENTS:
            _kept.popitem(last=False)
        if key not in results:
            results[key] = work()
        result: T = results[key]
        return result
