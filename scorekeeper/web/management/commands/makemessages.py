from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also extracts the texts of `games.messages`, whose codes are their contexts."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Text:1c,2",
        "--keyword=Plural:1c,2,3",
    ]

    def handle(self, *args: Any, **options: Any) -> Any:
        options["ignore_patterns"] += ["tests"]
        return super().handle(*args, **options)
