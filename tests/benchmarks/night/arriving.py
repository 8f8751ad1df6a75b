"""The start of the evening: the command, and a phone's first page."""

import asyncio
import html
import re
import sys
import time
from statistics import median

from tests.benchmarks.night.figures import fill, server_on
from tests.hall import Browser

STARTS = 5


def first_visit(folder, report):
    """A first visit to a table page, with its scripts, styles and pictures"""

    async def transferred(server, table):
        phone = Browser(server.url)
        page = await phone.get(table)
        needed = re.findall(r'<(?:script|link|img)\b[^>]*?\b(?:src|href)="(/[^"]+)"', page.text)
        replies = [page] + [await phone.get(html.unescape(address)) for address in set(needed)]
        assert {reply.status for reply in replies} == {200}
        return sum(reply.size for reply in replies), len(replies)

    evening = fill(folder, "in_play", 8, 6)
    with server_on(folder) as server:
        size, files = asyncio.run(transferred(server, evening["tables"][0]))
    report.figure(f"on the wire, with headers, in {files} replies", size / 1000, 100, "kB")


def start(folder, report):
    """From the command until the home page has been answered"""

    def seconds(data):
        began = time.perf_counter()
        with server_on(data) as server:
            assert asyncio.run(Browser(server.url).get("/")).status == 200
            return time.perf_counter() - began

    new = [seconds(folder / f"new-{number}") for number in range(STARTS)]
    report.figure(f"on a new folder, median of {STARTS}", median(new), 2, "s", 2)
    fill(folder / "used", "in_play", 24, 2)
    used = [seconds(folder / "used") for _ in range(STARTS)]
    report.figure(f"on an existing folder, median of {STARTS}", median(used), 2, "s", 2)
    if sys.dont_write_bytecode:
        report.note(
            "Python is told to keep no bytecode, so what was not compiled before is compiled each time"
        )
