"""Write all of the club's data to one file, even during play."""

import argparse
from pathlib import Path

from scorekeeper.cli import Failure, _setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write, or a folder for it")
    _setup.add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    data = _setup.choose_data(args.data)
    _setup.require_data(data)
    _setup.start_django()
    from scorekeeper.backups import files

    with _setup.explaining(data):
        database = files.live_database()
        try:
            target = args.file / files.suggested_name() if args.file.is_dir() else args.file
            is_live = str(target.resolve()).startswith(str(database.resolve()) + "-")
            if is_live or (target.exists() and target.stat().st_size and not files.is_sealed(target)):
                raise Failure(f"{target} exists and is not a backup; choose another name.")
            files.write(database, target)
        except OSError as error:
            raise Failure(f"Cannot write {args.file} ({error.strerror}).") from error
    print(f"Backed up to {target}")
    return 0
