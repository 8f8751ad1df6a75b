"""Putting a backup in the place of the live data, even while the server runs."""

import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from scorekeeper import folder
from scorekeeper.backups import automatic, files, upgrade
from scorekeeper.backups.files import BackupError

SQLITE_MAGIC = b"SQLite format 3\0"


def restore(backup: Path | IO[bytes], *, alone: bool = False) -> Path | None:
    """Restore a file or an upload, and return where the data that it replaced is kept, if there was any.

    A live database that is damaged can be replaced only by a caller that is `alone` with it.
    """
    database = files.live_database()
    with files.draft_in(database.parent) as draft:
        _take(backup, draft)
        is_sealed = files.is_sealed(draft)
        _prepare(draft)
        if not (is_sealed or isinstance(backup, Path)):
            raise BackupError(
                _(
                    "That file is from a data folder, and the latest scores may be in the files beside it. "
                    "Restore it with the command “scorekeeper restore”, which reads those too."
                )
            )
        if database.exists() and files.is_sound(database):
            return _replace(database, draft)
        if not alone:
            raise BackupError(_("Stop Scorekeeper, then restore with the command “scorekeeper restore”."))
        kept = _set_aside(database)
        database.touch(mode=0o600)
        files.copy(draft, database)
        return kept


def _take(backup: Path | IO[bytes], draft: Path) -> None:
    with backup.open("rb") if isinstance(backup, Path) else backup as source, draft.open("wb") as file:
        if source.read(len(SQLITE_MAGIC)) != SQLITE_MAGIC:
            raise _not_a_backup()
        file.write(SQLITE_MAGIC)
        shutil.copyfileobj(source, file)
    # A database rescued after a crash has its latest scores in the log beside it.
    if isinstance(backup, Path) and not files.is_sealed(draft):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{backup}-wal", f"{draft}-wal")


def _not_a_backup() -> BackupError:
    return BackupError(_("That file is not a Scorekeeper backup. Nothing was changed."))


def _prepare(draft: Path) -> None:
    """Check the draft, and bring it up to this version."""
    damaged = BackupError(_("That backup is damaged. Nothing was changed."))
    seal_is_broken = files.seal_is_broken(draft)
    if not files.is_sound(draft):
        raise damaged
    with upgrade.working_on(draft):
        try:
            is_ours = any(app == "clubs" for app, _name in MigrationRecorder(connection).applied_migrations())
            # A later version may seal its files in another way, so it is recognised first.
            behind = is_ours and upgrade.pending()
        except (DatabaseError, ValueError, TypeError) as error:
            raise damaged from error
        if seal_is_broken:
            raise damaged
        if not is_ours:
            raise _not_a_backup()
        if behind:
            upgrade.migrate()
    files.unseal(draft)


def _replace(database: Path, draft: Path) -> Path:
    kept: list[Path] = []

    def keep_once_locked(status: int, remaining: int, total: int) -> None:
        # The first page takes the write lock, and readers see the old data until the last. So a
        # score saved at any moment is either in what is kept or saved after the restore.
        if status == sqlite3.SQLITE_OK and not kept:
            kept.append(automatic.make(database, "restore"))

    with files.connect(draft) as source, files.connect(database) as live:
        live.execute("PRAGMA journal_mode=WAL")
        _never_reuse_ids(source, live)
        source.backup(live, pages=1, progress=keep_once_locked)
    return kept[0]


def _never_reuse_ids(restored: sqlite3.Connection, live: sqlite3.Connection) -> None:
    """A phone may still hold the id of a deal that the backup lacks; it must never mean another."""
    query = "SELECT name, seq FROM sqlite_sequence"
    if live.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
        last_ids = dict(sorted([*restored.execute(query), *live.execute(query)]))
        restored.execute("BEGIN")
        restored.execute("DELETE FROM sqlite_sequence")
        restored.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids.items())
        restored.execute("COMMIT")


def _set_aside(database: Path) -> Path | None:
    """Move a damaged database away as it is: someone may yet save something from it."""
    parts = [part for end in ("", "-wal", "-shm") if (part := Path(f"{database}{end}")).exists()]
    if not parts:
        return None
    folder.create(automatic.location())
    aside = Path(tempfile.mkdtemp(prefix="damaged-", dir=automatic.location()))
    for part in parts:
        shutil.move(part, aside)
    return aside
