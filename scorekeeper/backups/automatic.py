"""The backups that are made without being asked for, and kept in the data folder."""

import logging
import re
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, zip_longest
from pathlib import Path
from typing import Literal, get_args

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy

from scorekeeper import folder
from scorekeeper.backups import files

Occasion = Literal["round", "upgrade", "restore", "deletion"]

# For each occasion: this many of the newest, and the last of each of this many days of use,
# as far as they fit in this many bytes.
KEPT, MOST_BYTES = 10, 2_000_000_000
ROOM_FOR_PLAY = 200_000_000  # bytes of the disk that `make_if_room` leaves free
ABANDONED_AFTER = 24 * 60 * 60  # seconds, for the draft of a process that was killed
STAMP = "%Y%m%d-%H%M%S-%f"
NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})-({'|'.join(get_args(Occasion))}){re.escape(files.SUFFIX)}")

logger = logging.getLogger(__name__)
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backup")
_waiting = threading.Lock()  # held while a round's backup is asked for and not yet begun
_missed: list[files.BackupError] = []  # why the latest round has no backup, if it has none


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    occasion: str


def location() -> Path:
    return Path(settings.DATA_DIR, "backups")


def listed() -> list[Backup]:
    """Newest first. Other files in the folder are the organiser's, and are never pruned."""
    return [
        Backup(path, datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), name[2])
        for path in sorted(location().glob("*"), reverse=True)
        if (name := NAME.fullmatch(path.name))
    ]


def make(database: Path, occasion: Occasion) -> Path:
    folder.create(location())
    _sweep(location(), database.parent)
    path = location() / f"{datetime.now(UTC):{STAMP}}-{occasion}{files.SUFFIX}"
    files.write(database, path)
    _missed.clear()
    # The new one stays even if a wrong clock makes it look the oldest.
    _prune(path, [backup for backup in listed() if backup.occasion == occasion])
    return path


def make_if_room(database: Path, occasion: Occasion) -> None:
    """Whatever stands in the way is a `BackupError`."""
    try:
        if shutil.disk_usage(database.parent).free < database.stat().st_size + ROOM_FOR_PLAY:
            raise files.BackupError(gettext_lazy("The computer’s disk is nearly full. Free some space."))
        make(database, occasion)
    except (OSError, sqlite3.Error) as error:
        raise files.BackupError(str(error)) from error


def why_missed() -> str:
    """Empty unless the latest round went without its backup."""
    return "".join(map(str, _missed))


def _prune(new: Path, backups: list[Backup]) -> None:
    last_of_day = {backup.at.date(): backup for backup in reversed(backups)}
    # In turn, so that tonight's rounds do not leave earlier evenings no room.
    wanted = chain(*zip_longest(backups[:KEPT], [*reversed(last_of_day.values())][:KEPT]))
    kept, size = {new}, new.stat().st_size
    for backup in wanted:
        if backup and backup.path not in kept and (size := size + backup.path.stat().st_size) <= MOST_BYTES:
            kept.add(backup.path)
    for backup in backups:
        if backup.path not in kept:
            # Windows deletes no file that is open. It goes the next time.
            with suppress(OSError):
                backup.path.unlink()


def _sweep(*folders: Path) -> None:
    for draft in chain(*(each.glob(f"{files.DRAFT}*") for each in folders)):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - ABANDONED_AFTER:
                draft.unlink()


def after_round() -> None:
    """Back up in the background once the transaction commits. A failure never stops play."""

    def ask() -> None:
        # One that has not begun will hold this round too.
        if _waiting.acquire(blocking=False):
            _worker.submit(_after_round, database)

    if files.is_possible():
        database = files.live_database()
        transaction.on_commit(ask, robust=True)


def _after_round(database: Path) -> None:
    _waiting.release()
    try:
        make_if_room(database, "round")
    except files.BackupError as error:
        _missed[:] = [error]
        logger.error("The backup at the end of the round could not be made. %s", error)


def wait() -> None:
    """Until the backups under way are written."""
    _worker.submit(lambda: None).result()
