"""Changing what belongs to the whole club: its people, seasons, saved rules and settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.messages import Message, Refused, Text
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Club
from scorekeeper.web import changes, writes
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData

Row = TypeVar("Row", bound=Model)

GONE = Text("club.gone", "Things have changed since this page was drawn. Look again.")


class ClubEditor:
    """Edits club-wide data. Such changes are rare and any page may show them, so they change every topic."""

    def __init__(self, edits: Edits, organiser: User | None = None) -> None:
        self.edits, self.organiser = edits, organiser
        self.answer: writes.Answer = {}
        edits.reads(changes.EVERYTHING)
        edits.changes(changes.EVERYTHING)

    def get(self, rows: QuerySet[Row]) -> Row:
        """Fetch one row to edit, or raise `Refused` if it no longer exists."""
        for row in self.edits.track(rows):
            return row
        raise Refused(GONE())

    def log(self, message: Message) -> None:
        self.edits.add(actions.entry(self.organiser, message))


@dataclass
class ClubCommand(writes.Command[ClubEditor]):
    request: HttpRequest
    work: Callable[[ClubEditor], object]
    facts: Callable[[], writes.Facts] = dict

    def open(self, edits: Edits) -> ClubEditor:
        return ClubEditor(edits, self.request.user if isinstance(self.request.user, User) else None)

    def depends_on(self, editor: ClubEditor) -> writes.Facts:
        return self.facts()

    def apply(self, editor: ClubEditor) -> None:
        self.work(editor)

    def answer(self, editor: ClubEditor) -> writes.Answer:
        return editor.answer

    def execute(self) -> writes.Answer:
        sent = FormData(self.request)
        return writes.execute(self, sent.request_id, sent.seen)


def change_settings(request: HttpRequest, logged: Message, **settings: object) -> None:
    def change(editor: ClubEditor) -> None:
        club = Club.current()
        if any(getattr(club, name) != value for name, value in settings.items()):
            editor.edits.after_save(lambda: Club.objects.update_or_create(pk=club.pk, defaults=settings))
            editor.log(logged)

    ClubCommand(request, change).execute()


def adopt_currency(edits: Edits, currency: str) -> None:
    """The currency of the first amount that an organiser sets becomes the club's."""
    if not Club.current().currency:
        edits.after_save(lambda: Club.objects.update_or_create(pk=1, defaults={"currency": currency}))
        edits.changes(changes.EVERYTHING)


def delete_named(request: HttpRequest, rows: QuerySet[Row], logged: Text) -> None:
    """Delete a row, and log its name. If it has gone already, that is no error."""

    def delete(editor: ClubEditor) -> None:
        for row in rows.all():
            editor.log(logged(name=str(row)))
            editor.edits.delete(row)

    ClubCommand(request, delete).execute()
