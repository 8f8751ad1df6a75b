"""Lets the demo run the desk's services, each as a write of its own."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.auth.models import User

from scorekeeper.clubs.models import Person
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.registration import Entry
from scorekeeper.web.writes import editing

P = ParamSpec("P")
T = TypeVar("T")


class Desk:
    """A new tournament, with its players entered and checked in."""

    def __init__(self, people: Sequence[Person | str], *, of_pairs: bool = False, **fields: Any) -> None:
        self.organiser = User.objects.order_by("pk").first()
        with editing() as edits:
            self.tournament = lifecycle.create(edits, self.organiser, **fields)
        pairs = [Entry(people[start : start + 2], start // 2 + 1) for start in range(0, len(people), 2)]
        entrants = self.do(registration.enter_all, pairs) if of_pairs else self.do(registration.enter, people)
        self.do(registration.check_in, [entrant.pk for entrant in entrants])

    def do(
        self, service: Callable[Concatenate[TournamentEditor, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with editing() as edits:
            editor = TournamentEditor.open(edits, self.tournament.pk)
            editor.organiser = self.organiser
            editor.changed()
            return service(editor, *args, **kwargs)
