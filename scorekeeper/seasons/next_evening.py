"""How an organiser gets from a season to its next evening."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from scorekeeper.seasons.models import Season
from scorekeeper.tournaments.models import Tournament

WEEK = timedelta(days=7)


def unfinished(season: Season) -> list[Tournament]:
    """Its evenings that are set up or in play, and so not in its table yet."""
    return list(season.eligible_tournaments().filter(finished=False).exclude(pk__in=season.left_out.all()))


def set_up_url(season: Season) -> str | None:
    """The set-up form, filled in like the last evening and dated within the season. None once it is over."""
    day = max(timezone.localdate(), season.starts)
    if season.ends and season.ends < day:
        return None
    last = season.eligible_tournaments().exclude(pk__in=season.left_out.all()).last()
    if last and last.date >= day:
        day = last.date + min(WEEK, (season.ends or last.date.max) - last.date)
    if not last and season.game:  # its first evening is like the last of the season before
        last = season.of_its_game(Tournament.objects.filter(date__lt=season.starts)).last()
    start = {"like": str(last.pk)} if last else {"game": season.game.partition(":")[0]}
    return reverse("tournaments:new", query=start | {"date": day.isoformat()})
