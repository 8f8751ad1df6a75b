"""Hundreds of phones ask each second whether their match has moved on, and it seldom has.

Django's middleware, routing and query building would spend half a core on saying so. The server therefore
puts `answering_idle_polls` in front of them, and everything else goes on to `views.table.poll`.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django import db

POLL = re.compile(r"GET /(t|watch)/([\w-]{1,32})/board/\?version=([0-9]{1,9})(?:&shown=[0-9]+)?", re.ASCII)
VERSION = {
    "t": "SELECT version FROM matches_match WHERE token = %s",
    "watch": "SELECT version FROM matches_match WHERE public = %s",
}


def answering_idle_polls(application: WSGIApplication) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = POLL.fullmatch(
            f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}?{environ['QUERY_STRING']}"
        )
        if asked and _version(asked[1], asked[2]) == int(asked[3]):
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        return application(environ, start_response)

    return wrapped


def _version(link: str, secret: str) -> int | None:
    # Django then gets the request, and reconnects or reports the fault.
    with suppress(db.Error), db.connection.cursor() as cursor:
        cursor.execute(VERSION[link], [secret])
        return next((version for (version,) in cursor.fetchall()), None)
    return None
