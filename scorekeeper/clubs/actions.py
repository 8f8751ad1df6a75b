"""The log of organisers' actions.

An entry holds no player's name. A placeholder whose last word is `person` or `people` takes the
id of a `Person`, or a list of them, and the names are looked up when the log is read.
"""

import msgspec
from django.contrib.auth.models import AnonymousUser, User

from games.messages import Message
from scorekeeper.clubs.models import Action


def record(organiser: User | AnonymousUser | None, message: Message, scope: str = "") -> Action:
    """Log an action. Call it in the transaction that does the action."""
    return Action.objects.create(
        organiser=organiser if isinstance(organiser, User) else None,
        scope=scope,
        code=message.code,
        params=msgspec.to_builtins(dict(message.params)),
    )
