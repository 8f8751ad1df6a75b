"""Starting Django for a command. Import models only after calling one of these."""

import argparse
import os
from pathlib import Path

from scorekeeper import folder


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help=f"data folder (default: {folder.locate()})")


def start_django() -> None:
    """For translations and templates. No folder is made and no database is opened."""
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    django.setup()


def open_data(data: Path | None) -> None:
    """Start Django on a club's data, brought up to date."""
    if data:
        os.environ["SCOREKEEPER_DATA"] = str(data)
    folder.create(folder.locate())
    start_django()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
