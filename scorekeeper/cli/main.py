"""The `scorekeeper` command.

Each module here whose name has no leading underscore is a subcommand: its docstring is its help,
and it has `add_arguments(parser)` and `run(args) -> int`. Only the one asked for is imported.
"""

import argparse
import ast
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from scorekeeper.cli import PAUSE, Failure

HERE = Path(__file__).parent
DEFAULT = "serve"


def commands() -> dict[str, Path]:
    """Each subcommand's source file, by name."""
    return {
        name: HERE / name / "__init__.py" if is_package else HERE / f"{name}.py"
        for _, name, is_package in pkgutil.iter_modules([str(HERE)])
        if name != "main" and not name.startswith("_")
    }


def _summary(source: Path) -> str:
    return (ast.get_docstring(ast.parse(source.read_bytes())) or "").partition("\n")[0]


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"Scorekeeper {version('scorekeeper')}")
        parser.exit()


def _parse(words: list[str]) -> argparse.Namespace:
    known = commands()
    named = bool(words) and not words[0].startswith("-")
    name = words.pop(0) if named else DEFAULT
    parser = argparse.ArgumentParser(prog="scorekeeper", formatter_class=argparse.RawDescriptionHelpFormatter)
    if name not in known:
        parser.error(f"there is no command {name!r}; choose from {', '.join(known)}")
    if named:
        parser.prog += f" {name}"
    else:
        parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
        if {"-h", "--help"} & set(words):
            parser.epilog = "commands:\n" + "\n".join(f"  {n:10}{_summary(s)}" for n, s in known.items())
    command = import_module(f"scorekeeper.cli.{name}")
    parser.description = command.__doc__
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows otherwise gets a code page that has no suits and no Polish letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    words = list(sys.argv[1:] if argv is None else argv)
    pause = words[:1] == [PAUSE]
    try:
        args = _parse(words[1:] if pause else words)
        return int(args.run(args))
    except Failure as failure:
        print(failure, file=sys.stderr)
        if pause:
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close this window.")
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
