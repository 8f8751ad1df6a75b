"""Replace the club's data with a backup, keeping what it replaces."""

import argparse
from pathlib import Path

from scorekeeper import folder
from scorekeeper.cli import Failure, _setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    _setup.add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    data = _setup.choose_data(args.data)
    try:
        if args.file.is_dir():
            raise Failure(f"{args.file} is a folder; name the backup file in it.")
        args.file.open("rb").close()
    except OSError as error:
        raise Failure(f"Cannot read {args.file} ({error.strerror}).") from error
    if args.file.resolve() == (data / folder.DATABASE).resolve():
        raise Failure(f"{args.file} is the data in use, not a backup of it.")
    _setup.make_writable(data)
    _setup.start_django()
    from scorekeeper.backups.restore import restore

    with _setup.sole_use(data) as alone, _setup.explaining(data):
        kept = restore(args.file, alone=alone)
    print(f"Restored {args.file} to the data in {data}")
    if kept:
        print(f"What it replaced is kept in {kept}")
    return 0
