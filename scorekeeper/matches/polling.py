"""Hundreds of phones ask each second whether their match has moved on, and it seldom has.

Parsing those requests, handing them to a thread and taking them through Django would use most of a core.
So the server asks `is_idle_poll` first, and everything else goes on to `views.table.poll`.
"""

import re
from contextlib import suppress

from django import db

POLL = re.compile(rb"GET /(t|watch)/([\w-]{1,32})/board/\?version=([0-9]{1,9})(?:&shown=[0-9]+)? HTTP/")
VERSION = {
    b"t": "SELECT version FROM matches_match WHERE token = %s",
    b"watch": "SELECT version FROM matches_match WHERE public = %s",
}


def is_idle_poll(request: bytes) -> bool:
    """Whether these bytes are a whole request for a scoreboard that has not changed."""
    if not ((asked := POLL.match(request)) and request.endswith(b"\r\n\r\n")):
        return False
    with suppress(db.Error), db.connection.cursor() as cursor:
        cursor.execute(VERSION[asked[1]], [asked[2].decode()])
        return (int(asked[3]),) in cursor.fetchall()
    # Django gets this request and reports the fault. The next one connects afresh.
    db.connection.close_if_unusable_or_obsolete()
    return False
