"""Cards to look at. Those to tap are in `pads`."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.cards import JOKER
from games.formatter import RANK_NAMES
from games.messages import Text
from scorekeeper.web import i18n

register = template.Library()

CARD_NAME = Text("card.name", "{rank} of {suit}")
PICTURES = 4096


@register.simple_tag
def card(code: str) -> SafeString:
    return _picture(get_language(), code, faded=False)


@register.simple_tag
def cards(some: str | Iterable[str], marked: Iterable[str] | None = None) -> SafeString:
    """With `marked`, the other cards fade."""
    codes, language = some.split() if isinstance(some, str) else some, get_language()
    pictures = (_picture(language, code, bool(marked) and code not in (marked or ())) for code in codes)
    return SafeString(f'<span class="cards">{"".join(pictures)}</span>')


# Cached, since a page has up to a few hundred cards, and translating each one's name is slow.
@lru_cache(maxsize=PICTURES)
def _picture(language: str, code: str, faded: bool) -> SafeString:
    return format_html(
        '<span class="card {}{}" role="img" aria-label="{}">{}</span>',
        *(card_look(code), " faded" if faded else "", card_name(code), card_face(code)),
    )


def card_look(code: str) -> str:
    """The class of a card, a joker, or a rank alone."""
    if code == JOKER:
        return "joker"
    return f"suit-{code[1]}" if code[1:] else "suitless"


def card_name(code: str) -> str:
    return i18n.translate(CARD_NAME(rank=code[0], suit=code[1]) if code[1:] else RANK_NAMES[code][0])


def card_face(code: str) -> SafeString:
    return format_html("<b>{}</b><i></i>" if code[1:] else "<b>{}</b>", i18n.formatter().letter(code[0]))
