"""The backups that are made without being asked for, and kept in the data folder."""

import logging
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import transaction

from scorekeeper import folder
from scorekeeper.backups import files

Occasion = Literal["round", "upgrade", "restore"]

# For each occasion: this many of the newest, and the last of each of this many days of use.
KEPT = 10
STAMP = "%Y%m%d-%H%M%S-%f"
NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})-(round|upgrade|restore){re.escape(files.SUFFIX)}")

logger = logging.getLogger(__name__)
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backup")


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
    path = location() / f"{datetime.now(UTC):{STAMP}}-{occasion}{files.SUFFIX}"
    files.write(database, path)
    # The new one stays even if a wrong clock makes it look the oldest.
    _prune([backup for backup in listed() if backup.occasion == occasion], spare=path)
    return path


def _prune(backups: list[Backup], spare: Path) -> None:
    last_of_day = {backup.at.date(): backup for backup in reversed(backups)}
    kept = backups[:KEPT] + list(last_of_day.values())[-KEPT:]
    for backup in backups:
        if backup not in kept and backup.path != spare:
            backup.path.unlink(missing_ok=True)


def after_round() -> None:
    """Back up in the background once the transaction commits. A failure never stops play."""
    if files.is_possible():
        database = files.live_database()
        transaction.on_commit(lambda: _worker.submit(_after_round, database), robust=True)


def _after_round(database: Path) -> None:
    try:
        make(database, "round")
    except (OSError, sqlite3.Error) as error:
        logger.error("The backup at the end of the round could not be made: %s.", error)


def wait() -> None:
    """Until the backups under way are written."""
    _worker.submit(lambda: None).result()
