"""A player's initial in their colour, alone or with their short name."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scorekeeper.matches.tags import PlayerTag

register = template.Library()


@register.simple_tag
def initial(tag: PlayerTag) -> SafeString:
    """Hidden from screen readers, so the name must stand beside it."""
    return format_html(
        '<span class="initial player-{}" aria-hidden="true">{}</span>', tag.colour, tag.initial
    )


@register.simple_tag
def initial_at(tags: Sequence[PlayerTag | None], seat: int) -> str:
    """The initial for a seat's side, if the page has `MatchNames.tags_at` its table."""
    return initial(tag.side) if tags and (tag := tags[seat]) else ""


@register.simple_tag
def player(tag: PlayerTag, *, roomy: bool = False) -> SafeString:
    name = tag.roomy if roomy else tag.short
    return format_html('<span class="player">{}<bdi>{}</bdi></span>', initial(tag), name)
