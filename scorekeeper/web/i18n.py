"""The engine's messages in the reader's language."""

from collections.abc import Sequence

from django.utils import translation

from games.formatter import Formatter
from games.messages import Message, Text


def formatter(names: Sequence[str | None] = ()) -> Formatter:
    return Formatter(names, translation)


def colon() -> str:
    """The colon after a label, with the space that French puts before it."""
    return translation.pgettext("after a label", ":")


def translate(message: Message | Text) -> str:
    """The text of a message that names no seat, in the reader's language."""
    return formatter().say(message)
