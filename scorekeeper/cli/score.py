"""Score match records, without a database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games import report
from games.formatter import Formatter
from games.limits import MAX_RECORD_BYTES
from games.match import Fault
from games.record import BadRecord, Record, read_record
from scorekeeper.cli._files import add_files, cannot_open


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser, "a match record")


def run(args: Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            record = _read(path)
        except BadRecord as bad:
            status = 1
            if args.json:
                print(json.dumps(report.fault_as_json(bad), ensure_ascii=False))
            else:
                print(f"{path}: {Formatter(bad.names).say(report.located(bad))}", file=sys.stderr)
            continue
        if args.json:
            print(json.dumps(report.as_json(record), ensure_ascii=False))
        else:
            print(path, *report.as_text(record), "", sep="\n")
    return status


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise BadRecord(Fault(cannot_open(error))) from None
