"""The engine's messages in the reader's language."""

from collections.abc import Mapping, Sequence

from django.utils import translation

from games.messages import Message, Text
from games.narrator import Narrator


def narrator(names: Sequence[str | None] = (), reasons: Mapping[str, str] | None = None) -> Narrator:
    return Narrator(names, translation, reasons or {})


def say(message: Message | Text) -> str:
    """For a message that names no seat."""
    return narrator().say(message)
