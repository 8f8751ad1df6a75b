"""Try Scorekeeper on sample matches and tournaments, apart from any club's data."""

import argparse
import os
import secrets
import tempfile
from pathlib import Path

from scorekeeper import folder
from scorekeeper.cli import Failure, _setup, serve
from scorekeeper.site import demo_marker

ORGANISER = "demo"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # A port of its own, so that it can run beside the real thing and phones keep the two apart.
    serve.add_server_arguments(parser, serve.PORT + 1)
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep the sample here (default: discard it)")


def run(args: argparse.Namespace) -> int:
    os.environ.pop("DATABASE_URL", None)
    os.environ["SCOREKEEPER_COOKIE"] = "demo-sessionid"
    if args.data:
        return _serve(args, args.data.expanduser())
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as data:
        return _serve(args, Path(data))


def _serve(args: argparse.Namespace, data: Path) -> int:
    _setup.make_writable(data)
    demo = demo_marker.read(data)
    if not demo:
        in_use = any(
            (data / name).exists() for name in (folder.DATABASE, folder.SECRET_KEY, demo_marker.FILE)
        )
        if in_use or data.resolve() in (folder.default().resolve(), folder.locate().resolve()):
            raise Failure(f"The folder {data} is for a club's real data; give the demo an empty one.")
        print("Preparing the sample club, which takes a few seconds…")
        demo = demo_marker.Sample(password=secrets.token_hex(4))
        demo_marker.write(data, demo)
    return serve.serve(args, _setup.choose_data(data), lambda: _fill(data, demo))


def _fill(data: Path, demo: demo_marker.Sample) -> str:
    """Add the parts that the folder lacks, and say how to sign in."""
    from django.contrib.auth.models import User
    from django.db import transaction

    from scorekeeper.cli.demo import freezeout, holdem, matches, seasons, tournaments

    if not User.objects.exists():
        User.objects.create_user(ORGANISER, password=demo.password)
    parts = {
        "matches": matches,
        "tournaments": tournaments,
        "freezeout": freezeout,
        "holdem": holdem,
        "seasons": seasons,
    }
    for name in (name for name in parts if name not in demo.links):
        with transaction.atomic():  # `fill` returns the home page's links to what it has added
            demo.links[name] = [(str(label), str(path)) for label, path in parts[name].fill()]
        demo_marker.write(data, demo)
    return f"On another device, sign in as the organiser: name {ORGANISER}, password {demo.password}\n"
