from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate

from scorekeeper.backups import upgrade
from scorekeeper.backups.files import BackupError


class Command(migrate.Command):
    """`manage.py migrate`, with a backup first."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        try:
            if not only_looking and (options["migration_name"] or upgrade.pending()):
                upgrade.back_up_first()
        except BackupError as error:
            raise CommandError(error) from error
        super().handle(*args, **options)
