"""The part that runs on a data folder, through `hall.in_folder`."""

from pathlib import Path
from random import Random

from django.test import Client
from django.urls import reverse

from scorekeeper.backups import automatic
from scorekeeper.cli.serve import _spare_the_collector
from tests.benchmarks.everything import pages, writes
from tests.benchmarks.everything.club import FIELD, Club
from tests.benchmarks.everything.stopwatch import Stopwatch


def measure(seed, times, files):
    """Gives the pages' timings, the writes', and the addresses missed. It leaves `files` for the commands."""
    _spare_the_collector()  # as the server does
    club, client = Club(Random(seed), times).fill(), Client(headers={"Host": "localhost"})
    client.force_login(club.organiser)
    reading, writing = Stopwatch(client), Stopwatch(client)
    missed = pages.time_all(reading, club)
    reading.slowest_again()
    writes.time_all(writing, club)
    for name in ("concours", "poker night"):
        pages.time_scene(reading, f"{name}, finished", pages.at_desk(club.tournaments[name]))

    for key, match in club.matches.items():
        record = client.get(reverse("matches:record", args=[match.link.public]))
        Path(files, f"{key}.json").write_bytes(record.getvalue())
    Path(files, "roster.csv").write_text("\n".join(["Name", *club.new_names(FIELD * times)]), "utf-8")
    automatic.wait()
    return reading.timings, writing.timings, missed
