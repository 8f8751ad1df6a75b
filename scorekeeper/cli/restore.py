"""Replace the club's data with a backup, keeping what it replaces."""

import argparse
from pathlib import Path

from scorekeeper.cli import Failure, _setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    _setup.add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    try:
        backup = args.file.open("rb")
    except OSError as error:
        raise Failure(f"Cannot read {args.file} ({error.strerror}).") from error
    with backup:
        data = _setup.choose_data(args.data)
        _setup.make_writable(data)
        _setup.start_django()
        from scorekeeper.backups.restore import restore

        with _setup.sole_use(data) as alone, _setup.explaining(data):
            kept = restore(backup, alone=alone)
    print(f"Restored {args.file}")
    if kept:
        print(f"What it replaced is kept in {kept}")
    return 0
