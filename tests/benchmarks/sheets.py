"""Times a pack of 200 score sheets for each game, each with its own names and QR code."""

import secrets
import time

from games.registry import all_games
from scorekeeper.cli._setup import start_django
from scorekeeper.printing.document import Document
from scorekeeper.printing.score_sheet import Joining, draw_blank_sheet

SHEETS = 200
LIMIT = 3.0
ADDRESS = "http://192.168.1.20:8000"


def pack(game):
    rules = game.proposed(game.table_size, tournament=True)
    document = Document("Pack")
    for table in range(1, SHEETS + 1):
        names = [f"Małgorzata Dąbrowska {table}-{seat}" for seat in range(game.table_size)]
        joining = Joining(f"{ADDRESS}/t/{secrets.token_urlsafe(16)}/", f"CDF {table:04}", ADDRESS)
        draw_blank_sheet(
            document, game, rules, names, title=f"Table {table}", joining=joining, signatures=True
        )
    return document.finish()


def main():
    start_django()
    slowest = 0
    for game in all_games().values():
        start, processor = time.perf_counter(), time.process_time()
        size = len(pack(game))
        seconds = time.perf_counter() - start
        slowest = max(slowest, seconds)
        print(
            f"{game.key}: {seconds:.2f} s ({time.process_time() - processor:.2f} s of CPU), {size // 1000} kB"
        )
    return int(slowest > LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
