"""Edits one tournament in memory. A format's own rows are edited through `state`."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import BigIntegerField

from games.messages import Message, Refused, Text
from scorekeeper.clubs import actions
from scorekeeper.matches.log.editor import Author, LogEditor
from scorekeeper.matches.models import match_topic
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import (
    RESULTS_TOPIC,
    Entrant,
    Tournament,
    activity_topic,
    tournament_topic,
)
from scorekeeper.web.edits import Edits

FINISHED = Text("desk.finished", "This tournament is finished. Reopen it first.")
MOVED_ON = Text("desk.moved_on", "Things have changed since this page was drawn. Look again.")


class TournamentEditor:
    def __init__(self, edits: Edits, tournament: Tournament) -> None:
        self.edits, self.tournament = edits, tournament
        tournament.version = None
        self.organiser: User | None = None  # who is making the change, for the log
        self._asked_for: dict[int, Entrant] = {}  # those that were loaded before all were
        self._changed = False
        self._was_finished = tournament.finished

    @classmethod
    def open(cls, edits: Edits, pk: int) -> "TournamentEditor":
        def load() -> "TournamentEditor":
            edits.reads(tournament_topic(pk))
            if not (found := edits.track(Tournament.with_hidden.filter(pk=pk))):
                raise Refused(MOVED_ON())
            return cls(edits, found[0])

        return edits.editor(tournament_topic(pk), load)

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By id, in the order of entry."""
        loaded = (self._asked_for.get(each.pk, each) for each in self.tournament.load_entrants())
        return {entrant.pk: entrant for entrant in self.edits.track(loaded)}

    def entrants_among(self, pks: Collection[int]) -> list[Entrant]:
        """In the order of entry. It loads no others, so checking someone in is as quick in a large field."""
        if "entrants" in vars(self):
            return [self.entrants[pk] for pk in sorted(self.entrants.keys() & pks)]
        if new := {pk for pk in pks if pk and pk <= BigIntegerField.MAX_BIGINT} - self._asked_for.keys():
            self._asked_for |= {
                each.pk: each for each in self.edits.track(self.tournament.load_entrants(new))
            }
        return [self._asked_for[pk] for pk in sorted(self._asked_for.keys() & pks)]

    def entrant(self, pk: int) -> Entrant:
        """Refuses if they have been struck off."""
        if not (found := self.entrants_among([pk])):
            raise Refused(MOVED_ON())
        return found[0]

    @cached_property
    def state(self) -> Any:
        return format_of(self.tournament).load(self)

    @property
    def author(self) -> Author:
        return Author(organiser=self.organiser)

    def match(self, match_id: int) -> LogEditor:
        return LogEditor.open(self.edits, match_id)

    def log(self, message: Message) -> None:
        self.edits.add(actions.entry(self.organiser, message, self.tournament.scope))

    def check_open(self) -> None:
        if self.tournament.finished:
            raise Refused(FINISHED())

    def changed(self) -> None:
        """Mark the tournament as changed, which updates its pages and makes concurrent writes start again."""
        self._changed = True
        self.edits.changes(tournament_topic(self.tournament.pk))

    def tell_desk(self) -> None:
        """Update the desk's page only, as after an entry at a table."""
        self.edits.changes(activity_topic(self.tournament.pk))

    def tell_tables(self, match_ids: Iterable[int] | None = None) -> None:
        """Have these tables fetch their panel again: by default, those that show the clock."""
        if match_ids is None:
            match_ids = format_of(self.tournament).match_ids(self.tournament, in_play=True)
        self.edits.changes(*map(match_topic, match_ids))

    def finish(self) -> None:
        """Store a finished tournament's places, for seasons and players' pages."""
        if self._changed and (self.tournament.finished or self._was_finished):
            self.edits.changes(RESULTS_TOPIC)
            rows = format_of(self.tournament).edited_standings(self).rows if self.tournament.finished else ()
            places = {row.entrant: row.place for row in rows}
            for entrant in self.entrants.values():
                entrant.place = places.get(entrant.pk)
