"""The clock is a stopwatch kept as two stored values, so it is right on every screen and after a restart.

These functions change the tournament in memory: call them on an editor's tournament.
"""

import time
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from math import ceil

from django.utils import timezone

from games.messages import Text
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.writes import Facts

DRIFT = 2  # seconds by which the computer's two clocks may differ without either having been set

CLOCK = Text("fact.clock", "the clock")


@dataclass(frozen=True)
class ClockReading:
    """For `tournaments/clock.html`, which counts down from here by itself."""

    left: float  # seconds
    running: bool

    @property
    def up(self) -> bool:
        return self.left <= 0

    @property
    def milliseconds(self) -> str:
        return str(max(0, round(self.left * 1000)))

    @property
    def text(self) -> str:
        minutes, seconds = divmod(max(0, ceil(self.left)), 60)
        return f"{minutes}:{seconds:02}"


def facts(tournament: Tournament) -> Facts:
    """What the clock's buttons depend on. Every press changes it, and the passing of time does not."""
    since = tournament.clock_since and tournament.clock_since.timestamp()
    return {CLOCK: (tournament.round, float(tournament.clock_banked), since, tournament.clock_extra)}


def is_running(tournament: Tournament) -> bool:
    return tournament.clock_since is not None


def has_begun(tournament: Tournament) -> bool:
    return bool(is_running(tournament) or tournament.clock_banked or tournament.clock_extra)


def elapsed(tournament: Tournament) -> float:
    since = tournament.clock_since
    return tournament.clock_banked + (_stopwatch(tournament.pk, since).read() if since else 0)


def start(tournament: Tournament) -> None:
    if tournament.clock_since is None:
        _run_from_now(tournament)


def pause(tournament: Tournament) -> None:
    tournament.clock_banked, tournament.clock_since = elapsed(tournament), None


def set_elapsed(tournament: Tournament, seconds: float) -> None:
    """A running clock keeps running, and a paused one stays paused."""
    tournament.clock_banked = seconds
    if tournament.clock_since:
        _run_from_now(tournament)


def reset(tournament: Tournament) -> None:
    tournament.clock_banked, tournament.clock_since, tournament.clock_extra = 0, None, 0


class _Stopwatch:
    """Measures the seconds since a moment, even if the computer's clock is set back meanwhile.

    It uses the time of day, which keeps running through a sleep or a restart. `time.monotonic` may not, but
    cannot be set, so it serves to detect when the time of day was set back.
    """

    def __init__(self, since: datetime) -> None:
        self.since = since
        self.lost = 0.0
        self.origin = time.monotonic() - max(0, self._by_time_of_day())

    def read(self) -> float:
        seconds, at_least = self._by_time_of_day(), time.monotonic() - self.origin
        self.lost = max(self.lost, at_least - seconds) if at_least - seconds > DRIFT else 0
        return max(0, seconds + self.lost)

    def _by_time_of_day(self) -> float:
        return (timezone.now() - self.since).total_seconds()


@lru_cache(maxsize=256)
def _stopwatch(tournament: int, since: datetime) -> _Stopwatch:
    return _Stopwatch(since)


def _run_from_now(tournament: Tournament) -> None:
    tournament.clock_since = timezone.now()
    _stopwatch(tournament.pk, tournament.clock_since)
