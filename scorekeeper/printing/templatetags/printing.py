from typing import Any

from django import template

from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.wording import say

register = template.Library()


@register.inclusion_tag("printing/one_click.html")
def one_click_packs(tournament: Tournament) -> dict[str, Any]:
    """The next round to be played, and all of them where they are drawn in advance."""
    to_come = tournament.rounds.filter(published=True, tables__done=False).distinct().order_by("number")
    rounds = [] if tournament.finished else list(to_come[:2])
    return {
        "tournament": tournament,
        "round": rounds[0] if rounds else None,
        "round_title": say(rounds[0].title) if rounds else "",
        "whole": len(rounds) > 1
        or (not tournament.rounds.exists() and format_of(tournament).has_begun(tournament)),
    }
