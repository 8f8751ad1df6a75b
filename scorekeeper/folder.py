"""The data folder, which holds all that a club owns: its database, secret key and backups."""

import os
import secrets
from functools import cache
from pathlib import Path

import platformdirs

DATABASE = "scorekeeper.sqlite3"
SECRET_KEY = "secret-key"


def default() -> Path:
    return platformdirs.user_data_path("Scorekeeper", appauthor=False)


def locate() -> Path:
    return Path(os.environ.get("SCOREKEEPER_DATA") or default()).expanduser().absolute()


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner may read, whole or not at all."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def secret_key(folder: Path) -> str:
    """The folder's key, made when it is first needed."""
    path = folder / SECRET_KEY
    if not (path.exists() and path.read_bytes().strip()):
        create(folder)
        write_private(path, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8").strip()
