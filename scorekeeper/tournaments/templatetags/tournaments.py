from datetime import timedelta
from fractions import Fraction
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.db.models import F
from django.template.context import RequestContext
from django.utils import timezone

from scorekeeper.tournaments import clock
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.models import Round
from scorekeeper.tournaments.views.set_ups import saved_set_ups
from scorekeeper.web import writes
from scorekeeper.web.numbers import format_points

register = template.Library()

ON_THE_HOME_PAGE = 6
STILL_NEWS = timedelta(days=7)


@register.filter
def points(figure: Fraction | int | None) -> str:
    return format_points(figure, grouped=True)


@register.filter
def signed_points(figure: Fraction | int | None) -> str:
    return format_points(figure, sign=True, grouped=True)


@register.filter
def of_pairs(tournament: Tournament) -> bool:
    return format_of(tournament).of_pairs(tournament)


@register.filter
def clock_seen(tournament: Tournament) -> writes.Seen:
    """For `write_fields`, in a form with the clock's buttons."""
    return writes.hashed(clock.facts(tournament))


@register.inclusion_tag("tournaments/list.html", takes_context=True)
def tournament_list(context: RequestContext, everything: bool = False) -> dict[str, Any]:
    request = context.request
    organiser = request.user.is_authenticated
    found = Tournament.objects.order_by("finished", "-date", "-pk")
    if not organiser:
        found = found.filter(listed=True, date__gte=timezone.localdate() - STILL_NEWS)
    pages = Paginator(found, 50 if everything else ON_THE_HOME_PAGE)
    page = pages.get_page(request.GET.get("page") if everything else 1)
    in_play = Round.objects.filter(tournament__in=[each.pk for each in page], number=F("tournament__round"))
    rounds = {round.tournament_id: round for round in in_play}
    return {
        "request": request,
        "organiser": organiser,
        "everything": everything,
        "page": page,
        "tournaments": [(each, format_of(each), rounds.get(each.pk)) for each in page],
    }


@register.simple_tag
def starting_points() -> dict[str, Any]:
    """What a new tournament can be copied from."""
    return {"last": Tournament.objects.order_by("date", "pk").last(), "set_ups": saved_set_ups()}
