"""What the commands that report on a list of files share."""

from argparse import ArgumentParser
from pathlib import Path

from games.messages import Message, Text

CANNOT_OPEN = Text("record.cannot_open", "This file cannot be opened: {cause}.")


def add_files(parser: ArgumentParser, kind: str) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help=kind)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def cannot_open(error: OSError) -> Message:
    return CANNOT_OPEN(cause=str(error.strerror))
