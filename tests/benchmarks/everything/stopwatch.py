"""Times requests in this process, through Django's test client."""

import gc
import time
from dataclasses import dataclass, field

from django.db import connection
from django.test import Client

from games.rummy.arranging import arrange
from scorekeeper.backups import automatic
from scorekeeper.web import changes, ratelimit
from tests.benchmarks.everything.timings import Timing

AGAIN = 40  # pages


@dataclass
class Stopwatch:
    client: Client
    timings: list[Timing] = field(default_factory=list)
    addresses: dict[str, str] = field(default_factory=dict)  # by title

    def time(self, title, send):
        """Gives the reply. The thread's own time is taken, which leaves out backups in the background."""
        queries = []

        def count(execute, *query):
            queries.append(None)
            return execute(*query)

        automatic.wait()
        ratelimit.reset()
        arrange.cache_clear()
        with connection.execute_wrapper(count):
            start = time.thread_time()
            reply = send()
            size = len(reply.getvalue())
            seconds = time.thread_time() - start
        self.timings.append(Timing(title, seconds, len(queries), size))
        return reply

    def page(self, title, address):
        """With nothing cached. Gives whether there is such a page."""
        changes.clear_cache()
        status = self.time(title, lambda: self.client.get(address)).status_code
        if status == 404:
            self.timings.pop()
            return False
        assert status < 400, f"{address} answers {status}"
        self.addresses[title] = address
        return True

    def slowest_again(self):
        """A first time may have included loading code and templates, or collecting garbage."""
        pages = [each for each in self.timings if each.title in self.addresses]
        for each in sorted(pages, key=lambda each: -each.seconds)[:AGAIN]:
            gc.collect()
            self.page(each.title, self.addresses[each.title])
        self.addresses.clear()
