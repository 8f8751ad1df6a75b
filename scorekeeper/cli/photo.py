"""Print the cards in photos: a line for those that lie together, with a ? after each doubtful one."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import groupby
from pathlib import Path

from cardreader.sighting import Sighting
from games.formatter import Formatter
from games.messages import Unreadable
from scorekeeper.cli._files import add_files, cannot_open
from scorekeeper.web.photos import cards_in


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser, "a JPEG, PNG or WebP picture")


def run(args: Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            cards = _read(path)
        except Unreadable as refusal:
            status, text = 1, Formatter().say(refusal.message)
            if args.json:
                print(json.dumps({"error": {"text": text}}, ensure_ascii=False))
            else:
                print(f"{path}: {text}", file=sys.stderr)
            continue
        if args.json:
            print(json.dumps({"cards": [_as_json(each) for each in cards]}))
        else:
            print(path, *(_lines(cards) or ["No card was found."]), sep="\n  ")
    return status


def _read(path: Path) -> list[Sighting]:
    try:
        with path.open("rb") as file:
            return cards_in(file.read)
    except OSError as error:
        raise Unreadable(cannot_open(error)) from None


def _as_json(seen: Sighting) -> dict[str, object]:
    return {"card": seen.card, "sure": bool(seen.sure), "x": round(seen.x, 4), "y": round(seen.y, 4)}


def _lines(cards: list[Sighting]) -> list[str]:
    groups = groupby(cards, key=lambda seen: seen.group)
    return [" ".join(seen.card + ("" if seen.sure else "?") for seen in group) for _, group in groups]
