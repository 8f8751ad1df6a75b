"""Edits a tournament's rounds in memory, with their tables' matches."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import transaction

from games.messages import Refused, Text
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Match, TableLink, match_topic
from scorekeeper.tournaments import hidden
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.models import Entrant
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Row, Schedule, T

NOT_IN_PLAY = Text("table.not_in_play", "This table is not in play. Ask at the desk.")


def begun_topic(pk: int) -> str:
    """It changes with a table's first entry, so that the desk cannot reseat a table that has just begun."""
    return f"begun-{pk}"


class ScheduleEditor(Schedule):
    """An editable schedule. It loads rows only when needed, so an entry is as quick in a large tournament."""

    def __init__(self, editor: TournamentEditor) -> None:
        self.editor, self.edits, self.tournament = editor, editor.edits, editor.tournament
        self._loaded: dict[tuple[type, int], Any] = {}  # one object for each stored row
        self._new_matches: dict[int, LogEditor] = {}  # by the match's `id()`
        self._discarded: list[Match] = []

    @classmethod
    def open(cls, editor: TournamentEditor) -> "ScheduleEditor":
        return editor.edits.editor(("schedule", editor.tournament.pk), lambda: cls(editor))

    @classmethod
    def at_table(cls, log: LogEditor) -> tuple["ScheduleEditor", RoundTable]:
        """The schedule and the table of a match that is being edited."""

        def load() -> _TableOfMatch:
            table = RoundTable.objects.select_related("round").get(match=log.match.pk)
            schedule = cls.open(TournamentEditor.open(log.edits, table.round.tournament_id))
            (round,), (table,) = schedule._rows([table.round]), schedule._rows([table])
            table.round = round
            return _TableOfMatch(schedule, table)

        found = log.edits.editor((_TableOfMatch, id(log)), load)
        return found.schedule, found.table

    def _rows(self, found: Iterable[Row]) -> list[Row]:
        return self.edits.track(self._loaded.setdefault((type(row), row.pk), row) for row in found)

    def _once(self, name: str, work: Callable[[], T]) -> T:
        """Unlike `Schedule`, it keeps nothing, since the next edit may change the result."""
        return work()

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return self.editor.entrants

    @cached_property
    def _tables(self) -> dict[int, list[RoundTable]]:
        self.edits.reads(begun_topic(self.tournament.pk))
        return super()._tables

    # These run for every entry at a table, so they load no other table

    def any_table(self, rounds: Sequence[Round], **wanted: bool) -> bool:
        """Whether a table of these rounds has these values."""
        if "_tables" in vars(self):
            tables, stored = self.tables_in(rounds), RoundTable.objects.none()
        else:
            tables = [t for t in self._loaded.values() if isinstance(t, RoundTable) and t.round in rounds]
            stored = RoundTable.objects.filter(round__in=rounds, **wanted).exclude(
                pk__in=[t.pk for t in tables]
            )
        return any(wanted.items() <= vars(table).items() for table in tables) or stored.exists()

    def seated_people(self, table: RoundTable) -> dict[int, int]:
        """Its entrants, by person. Someone who has changed pairs is with the one of that round."""
        number = table.round.number
        if "entrants" in vars(self):
            return {who.pk: each for each in table.seats for who in self.entrants[each].people(number)}
        members = self.tournament.members.filter(entrant__in=table.seats, since__lte=number)
        return dict(members.order_by("since").values_list("person", "entrant"))

    # Matches

    def in_play(self, table_id: int) -> RoundTable:
        """The table, if it is published and enough players came."""
        for table in self.tables_in(self.published):
            if table.pk == table_id and table.is_played and table.has_match:
                return table
        raise Refused(NOT_IN_PLAY())

    def log_of(self, table: RoundTable) -> LogEditor:
        log = self.editor.match(table.match_id) if table.match_id else self._new_matches[id(table.match)]
        self.edits.editor((_TableOfMatch, id(log)), lambda: _TableOfMatch(self, table)).table = table
        return log

    def load_matches(self, tables: Iterable[RoundTable]) -> None:
        """Load the tables' matches in a few queries, ready for `log_of`."""
        LogEditor.open_all(self.edits, [table.match_id for table in tables if table.match_id])

    def set_match(self, table: RoundTable, log: LogEditor) -> None:
        self._discard_match(table)
        table.match, self._new_matches[id(log.match)] = log.match, log

    def set_locked(self, tables: Sequence[RoundTable], *, locked: bool) -> None:
        stored = Match.objects.filter(pk__in=[table.match_id for table in tables], locked=locked)
        same = {
            pk for pk in stored.values_list("pk", flat=True) if not self.edits.has_editor(match_topic(pk))
        }
        changing = [table for table in tables if table.has_match and table.match_id not in same]
        self.load_matches(changing)
        for table in changing:
            self.log_of(table).set_locked(locked=locked)

    # Rounds

    def put_round(self, round: Round, tables: Sequence[RoundTable]) -> None:
        """Add a round, or replace the draft of its number, whose matches and links pass to the new tables."""
        new = {table.number: table for table in tables}
        for old in self.tables(round):
            if old.number not in new:
                self._discard_match(old)
            elif old.match_id:
                new[old.number].match_id = old.match_id
            else:
                new[old.number].match = old.match
            self.edits.delete(old)
        if replaced := self.round(round.number):
            self.edits.delete(replaced)
        self.rounds[round.number - 1 : round.number] = [self.edits.add(round)]
        self._tables[round.number] = [self.edits.add(table) for table in tables]

    def delete_rounds(self, after: int) -> None:
        """Delete the later rounds with their tables and matches, which must not have begun."""
        for round in self.rounds[after:]:
            for table in self._tables.pop(round.number, ()):
                self._discard_match(table)
                self.edits.delete(table)
            self.edits.delete(round)
        del self.rounds[after:]

    def _discard_match(self, table: RoundTable) -> None:
        if table.has_match:
            self._discarded.append(self.log_of(table).match)
            self.log_of(table).tell_phones()

    def finish(self) -> None:
        if self._discarded:
            self.edits.after_save(self._unlink_discarded)

    def _unlink_discarded(self) -> None:
        """Delete the links that no new match took over. There may be too many matches to delete at once."""
        TableLink.objects.filter(match__in=[match.pk for match in self._discarded]).delete()
        transaction.on_commit(hidden.purge_unlinked, robust=True)


@dataclass
class _TableOfMatch:
    schedule: ScheduleEditor
    table: RoundTable

    def finish(self) -> None:
        pass
