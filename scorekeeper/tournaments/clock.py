"""The clock is a stopwatch kept as two stored values, so it is right on every screen and after a restart.

These functions change the tournament in memory: call them inside `writing.changing`.
"""

from dataclasses import dataclass
from math import ceil

from django.utils import timezone

from scorekeeper.tournaments.models import Tournament


@dataclass(frozen=True)
class Face:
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
    def reading(self) -> str:
        minutes, seconds = divmod(max(0, ceil(self.left)), 60)
        return f"{minutes}:{seconds:02}"


def is_running(tournament: Tournament) -> bool:
    return tournament.clock_since is not None


def elapsed(tournament: Tournament) -> float:
    since = tournament.clock_since
    return tournament.clock_banked + (max(0, (timezone.now() - since).total_seconds()) if since else 0)


def start(tournament: Tournament) -> None:
    tournament.clock_since = tournament.clock_since or timezone.now()


def pause(tournament: Tournament) -> None:
    tournament.clock_banked, tournament.clock_since = elapsed(tournament), None


def set_elapsed(tournament: Tournament, seconds: float) -> None:
    """It goes on running, or standing still."""
    tournament.clock_banked = seconds
    tournament.clock_since = tournament.clock_since and timezone.now()


def reset(tournament: Tournament) -> None:
    tournament.clock_banked, tournament.clock_since, tournament.clock_extra = 0, None, 0
