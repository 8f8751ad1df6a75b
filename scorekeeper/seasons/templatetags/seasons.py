from django import template
from django.db.models import Q

from scorekeeper.seasons.models import Season
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.numbers import format_points

register = template.Library()
register.filter("season_points", format_points)


@register.filter
def seasons_of(tournament: Tournament) -> list[Season]:
    """Those that it counts for, once it is finished."""
    running = Season.objects.filter(Q(ends=None) | Q(ends__gte=tournament.date), starts__lte=tournament.date)
    own = Tournament.objects.filter(pk=tournament.pk)
    return [season for season in running.exclude(left_out=tournament) if season.of_its_game(own).exists()]
