"""Times every page, the writes that people repeat and every command, for a usual club and a large one.

It needs Linux. The exit status is 1 if an address or a command is not timed, or start-up takes over 2 s.
docs/performance.md gives the method.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.everything import commands
from tests.benchmarks.everything.timings import print_table, quickest
from tests.benchmarks.night.figures import Report
from tests.hall import in_folder


def measure(seed, times):
    """Gives the timings of the pages, of the writes and of the commands, and what was not timed."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-") as folder:
        data, files = Path(folder, "data"), Path(folder)
        *served, missed = in_folder(data, "tests.benchmarks.everything.in_django:measure", seed, times, files)
        run, not_run = commands.time_all(data, files, seed, times)
    return (*served, run), missed + not_run


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.everything", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--times", type=int, default=10, help="how much larger the large club is (default: 10)"
    )
    parser.add_argument("--rows", type=int, default=25, help="how many of the slowest to print (default: 25)")
    args = parser.parse_args()
    if args.times < 1:
        parser.error("the large club cannot be smaller than the usual one")
    for name in ("DATABASE_URL", "SCOREKEEPER_URL"):
        os.environ.pop(name, None)
    os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
    sys.stdout.reconfigure(line_buffering=True)

    (usual, missed), (large, also_missed) = measure(args.seed, 1), measure(args.seed, args.times)
    for heading, *timings in zip(("Pages", "Writes", "Commands"), usual, large, strict=True):
        print_table(heading, *timings, args.rows)
    print()
    report, untimed = Report(), sorted({*missed, *also_missed})
    report.figure("start-up of the large club", quickest(large[2])["scorekeeper serve"].seconds, 2, "s", 2)
    report.figure("addresses and commands that were not timed", len(untimed), 0)
    if untimed:
        report.note(", ".join(untimed))
    return int(report.missed > 0)


if __name__ == "__main__":
    raise SystemExit(main())
