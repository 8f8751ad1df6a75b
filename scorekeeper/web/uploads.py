"""How large a request may be.

The server takes in a whole request before any view can ask who sent it. So the one form that needs
hundreds of megabytes, for restoring a backup, carries a pass in its address.
"""

from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.http import QueryDict

from games.messages import Text

TOO_BIG = Text("file.too_big", "This file is too large: the limit is {megabytes} MB.")

MEGABYTE = 1_000_000
LARGEST_FILE = 20 * MEGABYTE
LARGEST_BACKUP = 2_000 * MEGABYTE
REST_OF_FORM = MEGABYTE

SALT = "large upload"
PASS_LASTS = timedelta(days=1)


def large_pass() -> str:
    """A query string. Show it to organisers only."""
    return urlencode({"pass": signing.TimestampSigner(salt=SALT).sign("")})


def largest_file(query: str) -> int:
    try:
        signing.TimestampSigner(salt=SALT).unsign(QueryDict(query[:200]).get("pass", ""), PASS_LASTS)
    except signing.BadSignature:
        return LARGEST_FILE
    return LARGEST_BACKUP


def is_too_large(length: int, query: str) -> bool:
    size = length - REST_OF_FORM
    return size > LARGEST_FILE and size > largest_file(query)
