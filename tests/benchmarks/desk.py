"""Times the desk and the standings of 512 players after 10 rounds, through Django's test client.

The game is rummy, at 128 tables, unless another is named: briscan has 256.
"""

import os
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from scorekeeper.cli._setup import open_data

PLAYERS, ROUNDS, RUNS = 512, 10, 7
LIMIT = 0.3


def timed(work):
    """Seconds on the wall, and of this process's CPU."""
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def measure(game):
    from django.contrib.auth.models import User
    from django.db import connection, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from scorekeeper.backups import automatic
    from scorekeeper.tournaments import writing
    from tests.tournaments.evenings import create, deal, next_round, play_round, url

    tournament = create(PLAYERS, "swiss", game, rounds=ROUNDS + 1, minutes=40)
    for _ in range(ROUNDS):
        with transaction.atomic():
            play_round(tournament)
    seated = []
    print(f"draw and publish a round: {timed(lambda: seated.extend(next_round(tournament)))[0]:.2f} s")
    for table in seated:
        deal(table, *range(100, 100 + len(table.seats)))
    automatic.wait()

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_user("organiser"))

    def get(address):
        assert client.get(address).status_code == 200

    slowest = 0
    for name in ("desk", "standings", "public", "projector"):
        fetch = partial(get, url(name, tournament))
        fetch()
        fresh, again = [], []
        for _ in range(RUNS):
            writing.touch(tournament, public=True)
            with CaptureQueriesContext(connection) as queries:
                fresh.append(timed(fetch))
            count = len(queries)
            again.append(timed(fetch)[0])
        wall, processor = (statistics.median(times) for times in zip(*fresh, strict=True))
        slowest = max(slowest, wall)
        print(
            f"{name}: {wall * 1000:.0f} ms after a result "
            f"({processor * 1000:.0f} ms of CPU, {count} queries), "
            f"then {statistics.median(again) * 1000:.0f} ms"
        )
    connection.close()
    return int(slowest > LIMIT)


def main():
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        open_data(Path(folder))
        return measure(sys.argv[1] if sys.argv[1:] else "rummy")


if __name__ == "__main__":
    raise SystemExit(main())
