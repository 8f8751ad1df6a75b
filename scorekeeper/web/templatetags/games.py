"""A game's own templates and stylesheet."""

from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.game import AnyGame

register = template.Library()


@register.simple_tag(takes_context=True)
def with_daggers(context: Context, name: str) -> SafeString:
    """Render a game's rules, with their daggers marked so that the page can hide them."""
    assert context.template is not None
    rules = context.template.engine.get_template(name).render(context)
    return SafeString(rules.replace("†", '<span class="dagger">†</span>'))


@register.simple_tag
def game_style(game: AnyGame) -> str:
    """Links to the pads' stylesheets, and to the game's own if it has one."""
    shared = ["pad.css", "games/chips.css"] if game.has_chips else ["pad.css"]
    paths = filter(_is_static, [*shared, f"games/{game.key}.css"])
    return format_html_join("", '<link rel="stylesheet" href="{}">', ((static(path),) for path in paths))


@cache
def _is_static(path: str) -> bool:
    return finders.find(path) is not None
