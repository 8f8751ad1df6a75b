"""What a form sent. Fields whose names start with an underscore are the app's own, not the user's."""

import hashlib
import secrets
from collections.abc import Mapping
from copy import copy
from datetime import timedelta

from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict

from games.entries import Depth
from games.form_input import Taps
from scorekeeper.web import writes

MAX_ID = 2**31 - 1


class FormData:
    def __init__(self, request: HttpRequest) -> None:
        self._fields: QueryDict = request.POST
        self._path = request.get_full_path()

    @property
    def taps(self) -> Taps:
        ours = ("_", "csrfmiddlewaretoken")
        return Taps({name: values for name, values in self._fields.lists() if not name.startswith(ours)})

    @property
    def write(self) -> str:
        """The id that the phone gave this write. If it is empty, the form only asks to be rendered again."""
        return self._write_id("write")

    @property
    def after(self) -> str:
        """The id of the write that this one waited behind, if any."""
        return self._write_id("after")

    def _write_id(self, name: str) -> str:
        key = self.text(name)
        if key and not (len(key) <= 64 and key.isascii() and key.isprintable()):
            raise BadRequest
        return key

    @property
    def waited(self) -> timedelta:
        """How long the write was in the phone's outbox, or zero if the phone does not say."""
        return timedelta(milliseconds=self.number("waited") or 0)

    @property
    def seen(self) -> writes.Seen:
        """The hashes of the facts as the page showed them."""
        return writes.from_field(self.text("seen"))

    @property
    def request_id(self) -> str:
        """An id for a plain form's request: the same if it is resent, and different if it was edited."""
        parts = self._path, self.text("nonce") or secrets.token_hex(), self.taps
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def changed(self, fields: Mapping[str, str]) -> "FormData":
        """A copy of the form data with these fields replaced."""
        form = copy(self)
        form._fields = self._fields.copy()
        for name, value in fields.items():
            form._fields[name] = value
        return form

    def text(self, name: str) -> str:
        return self._fields.get(f"_{name}", "")

    def number(self, name: str) -> int | None:
        return parse_id(self.text(name))

    def depth(self, name: str) -> Depth | None:
        return next((depth for depth in Depth if depth == self.text(name)), None)


def parse_id(text: str) -> int | None:
    """An id or a count, or None for anything else."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 11 and int(text) <= MAX_ID else None
