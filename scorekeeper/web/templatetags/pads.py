"""The controls of a pad. They hold no values: the phone's scripts mark them from its draft."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.cards import JOKER, RANKS, Card, in_order
from games.formatter import RANK_NAMES, SUIT_NAMES
from games.messages import Text
from scorekeeper.web import i18n
from scorekeeper.web.templatetags.cards import card_face, card_look, card_name

register = template.Library()


@register.simple_tag
def deck(
    cards: Iterable[str],
    name: str = "",
    brush: str = "",
    saves: bool = False,
    used: Any = (),
) -> SafeString:
    """A line for each suit, with the ranks lined up, and one for a joker. Those in `used` cannot be tapped.

    Cards go to the field `name`, or to the field that the radio buttons called `brush` have chosen.
    With `saves`, one tap saves a card as `name`.
    A card that is in `cards` several times has one key, which can be tapped as often.
    """
    pack = Counter(cards)
    suited = in_order(Card(code) for code in pack if code != JOKER)
    lines: list[tuple[Text, Iterable[str]]] = [
        (SUIT_NAMES[suit], list(same)) for suit, same in groupby(suited, key=lambda card: card.suit)
    ]
    if JOKER in pack:
        lines.append((RANK_NAMES[JOKER][1], [JOKER]))
    copies = pack if pack.total() > len(pack) else None
    return _deck(
        {} if saves else {"field": name, "brush": brush},
        ((i18n.translate(label), _keys(line, name if saves else "", used, copies)) for label, line in lines),
    )


@register.simple_tag
def rank_keys(cards: Iterable[str], name: str = "", brush: str = "") -> SafeString:
    """A `deck` for where suits do not matter: two lines with a key for each rank, and one for a joker."""
    copies = Counter(card[0] for card in cards)
    ranks = [rank for rank in RANKS + JOKER if rank in copies]
    half = (len(ranks) + 1) // 2
    lines = ((_("Keypad"), _keys(line, "", (), copies)) for line in (ranks[:half], ranks[half:]))
    return _deck({"field": name, "brush": brush, "ranks": True}, lines)


@register.simple_tag
def card_keys(cards: Iterable[Card], name: str, used: Any = ()) -> SafeString:
    """A loose row of cards, each of which saves as `name` in one tap."""
    return format_html('<div class="keys loose">{}</div>', _keys(cards, name, used))


@register.filter
def at(by_seat: Sequence[Any], seat: int) -> Any:
    return by_seat[seat]


def _deck(options: Mapping[str, object], lines: Iterable[tuple[str, SafeString]]) -> SafeString:
    return format_html(
        '<div class="deck"{}>{}</div>',
        format_html_join("", ' data-{}="{}"', ((key, value) for key, value in options.items() if value)),
        format_html_join("", '<div class="keys" role="group" aria-label="{}">{}</div>', lines),
    )


def _keys(
    cards: Iterable[str], saves_as: str, used: Iterable[str], copies: Mapping[str, int] | None = None
) -> SafeString:
    language, greyed = get_language(), set(used or ())
    keys = (_key(language, card, saves_as, card in greyed, copies[card] if copies else 0) for card in cards)
    return SafeString("".join(keys))


# Cached, since a pad has a few hundred cards, and translating each one's name is slow.
@lru_cache(maxsize=4096)
def _key(language: str, card: str, saves_as: str, greyed: bool, copies: int) -> SafeString:
    return format_html(
        '<button {} class="key {}" value="{}" aria-label="{}"{}{}>{}{}</button>',
        format_html('name="{}"', saves_as) if saves_as else SafeString('type="button"'),
        *(card_look(card), card, card_name(card), " disabled" * greyed),
        format_html(' data-copies="{}"', copies) if copies else "",
        card_face(card),
        format_html("<small>{}</small>", card_name(card)) if card == JOKER else "",
    )
