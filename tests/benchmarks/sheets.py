"""Times a round's pack of 200 score sheets for each game, and saving and importing a large tournament."""

import os
import statistics
import time

import django

TABLES = 200
LIMIT = 3.0
RUNS = 3


def timed(label, work, runs=RUNS):
    clock, processor = [], []
    for _ in range(runs):
        start = time.perf_counter(), time.process_time()
        result = work()
        clock.append(time.perf_counter() - start[0])
        processor.append(time.process_time() - start[1])
    seconds = statistics.median(clock)
    print(f"{label}: {seconds:.2f} s ({statistics.median(processor):.2f} s of CPU)")
    return seconds, result


def packs(organiser):
    from django.urls import reverse

    from games.registry import all_games
    from tests.printing.reading import pages
    from tests.tournaments.evenings import create, next_round

    slowest = 0
    for game in all_games().values():
        size = min(4, game.table_size)
        names = [f"Małgorzata Dąbrowska {number}" for number in range(TABLES * size)]
        tournament = create(names, game=game.key, table_size=size, rounds=1)
        next_round(tournament)
        address = reverse("printing:pack", args=[tournament.pk]) + "?round=1"
        seconds, response = timed(f"{game.key}, pack", lambda address=address: organiser.get(address))
        assert sum("Scan to keep score" in page for page in pages(response.content)) == TABLES
        slowest = max(slowest, seconds)
    return slowest


def tournament_file(organiser):
    from tests.exports.tournament_file.files import imported, saved
    from tests.tournaments.evenings import create, deal, next_round

    tournament = create(200, rounds=5, rules={"max_deals": 4})
    for _ in range(5):
        for table in next_round(tournament):
            for points in range(4):
                deal(table, points, 10, 20, 30)
    _, file = timed("200 players and 1,000 deals, saved", lambda: saved(organiser, tournament))
    timed("and imported", lambda: imported(organiser, file))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client
    from django.test.utils import setup_test_environment

    from tests.exports.evenings import club

    setup_test_environment()
    call_command("migrate", verbosity=0)
    club()
    organiser = Client()
    organiser.force_login(User.objects.create_user("olga"))
    slowest = packs(organiser)
    tournament_file(organiser)
    return int(slowest > LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
