"""Messages and players' names, in the reader's language."""

from django import template
from django.template import Context

from games.formatter import Formatter
from games.messages import Message, Text
from scorekeeper.web import i18n

register = template.Library()


def _formatter(context: Context) -> Formatter:
    return context.get("formatter") or i18n.formatter()


@register.simple_tag(takes_context=True)
def say(context: Context, message: Message | Text) -> str:
    return _formatter(context).say(message)


@register.simple_tag(takes_context=True)
def who(context: Context, seat: int) -> str:
    return _formatter(context).name(seat)


@register.simple_tag(takes_context=True)
def side(context: Context, seat: int) -> str:
    return _formatter(context).side(seat)


@register.simple_tag
def colon() -> str:
    return i18n.colon()


@register.filter
def said(message: Message | Text, formatter: Formatter | None = None) -> str:
    return (formatter or i18n.formatter()).say(message)


@register.filter
def named(seat: int, formatter: Formatter) -> str:
    return formatter.name(seat)
