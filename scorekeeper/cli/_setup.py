"""Starting Django for a command. Import models only after one of the functions here has done so."""

import argparse
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper import folder
from scorekeeper.cli import Failure


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    default = str(folder.locate()).replace("%", "%%")
    parser.add_argument("--data", type=Path, metavar="DIR", help=f"the data folder (default: {default})")


def start_django() -> None:
    """For translations and templates. No folder is made and no database is opened."""
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        if not os.environ.get("DATABASE_URL"):
            raise
        raise Failure(
            "DATABASE_URL must look like postgres://user:password@host/name, and needs scorekeeper[postgres]."
        ) from error


def choose_data(data: Path | None) -> Path:
    """Make `--data` the folder that Django will use."""
    if data:
        os.environ["SCOREKEEPER_DATA"] = str(data)
    return folder.locate()


def require_data(data: Path) -> None:
    """For commands that make no sense on a new folder, where a mistyped `--data` is likelier."""
    if not (os.environ.get("DATABASE_URL") or os.path.isfile(data / folder.DATABASE)):  # noqa: PTH113
        raise Failure(f"There is no Scorekeeper data in {data}.")


def make_writable(data: Path) -> None:
    try:
        folder.create(data)
        tempfile.TemporaryFile(dir=data).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Failure(f"Cannot write to the folder {data} ({reason}); choose another with --data.") from error


@contextmanager
def sole_use(data: Path) -> Iterator[bool]:
    """Lock the folder, and say whether that worked. The system unlocks it if the process dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(data / "server.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        pass
    except OSError as error:
        raise Failure(f"Cannot write to the folder {data} ({error.strerror}).") from error
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def explaining(data: Path) -> Iterator[None]:
    """Turn trouble with the data into one sentence."""
    from django import db

    from scorekeeper.backups.files import BackupError

    try:
        yield
    except BackupError as error:
        raise Failure(str(error)) from error
    except (db.Error, sqlite3.Error, OSError) as error:
        reason = str(error).partition("\n")[0]
        code = getattr(error.__cause__ or error, "sqlite_errorcode", None)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Failure(
                f"The database in {data} is damaged; put a backup in its place with "
                f"`scorekeeper restore FILE` (there may be some in {data / 'backups'})."
            ) from error
        place = "at DATABASE_URL" if os.environ.get("DATABASE_URL") else f"in {data}"
        raise Failure(f"Cannot use the data {place} ({reason}).") from error


def start_on(data: Path, *, alone: bool) -> None:
    """Start Django on the data, upgrading it if no other process is using it."""
    start_django()
    from scorekeeper.backups import upgrade

    with explaining(data):
        folder.secret_key(data)
        if alone:
            upgrade.upgrade()
        elif upgrade.pending():
            raise Failure("An older Scorekeeper is running on this data; stop it first.")


def open_data(data: Path | None) -> None:
    """Start Django on a club's data, brought up to date. The server may be running on it."""
    data = choose_data(data)
    make_writable(data)
    with sole_use(data) as alone:
        start_on(data, alone=alone)
