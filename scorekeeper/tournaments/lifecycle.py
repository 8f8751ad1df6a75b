"""A tournament from its creation to its end, and its clock."""

from copy import copy
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from games.messages import Plural, Refused, Text
from scorekeeper.backups import automatic, files
from scorekeeper.clubs import actions
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web import changes
from scorekeeper.web.edits import Edits

FIXED = Text("desk.fixed", "The game and the format cannot change once seats have been given out.")
OTHER_ENTRANTS = Text(
    "desk.other_entrants",
    "Fixed pairs are entered differently from single players. "
    "Strike everyone off first, or start a new tournament.",
)
IN_USE = Text("desk.in_use", "Seats have been given out. Finish the tournament before you delete it.")
NO_BACKUP = Text(
    "desk.no_backup", "No backup could be made first, so the tournament was not deleted. {cause}"
)
NO_CLOCK = Text("desk.no_clock", "No clock is running for this tournament.")

LOG_CREATED = Text("log.tournament_created", "Created the tournament “{name}”.")
LOG_SET_UP = Text("log.tournament_set_up", "Changed the set-up.")
LOG_DELETED = Text("log.tournament_deleted", "Deleted the tournament “{name}”.")
LOG_FINISHED = Text("log.tournament_finished", "Finished the tournament.")
LOG_REOPENED = Text("log.tournament_reopened", "Reopened the tournament.")
LOG_STARTED = Text("log.clock_started", "Started the clock.")
LOG_PAUSED = Text("log.clock_paused", "Paused the clock.")
LOG_ADDED = Plural(
    "log.clock_added", "Added {count} minute to the clock.", "Added {count} minutes to the clock."
)
LOG_TAKEN = Plural(
    "log.clock_taken", "Took {count} minute off the clock.", "Took {count} minutes off the clock."
)


def create(edits: Edits, organiser: User | None = None, **fields: Any) -> Tournament:
    tournament = edits.add(Tournament(**fields))
    edits.after_save(lambda: actions.record(organiser, LOG_CREATED(name=tournament.name), tournament.scope))
    return tournament


def set_up(editor: TournamentEditor, **fields: Any) -> None:
    tournament = editor.tournament
    before = copy(tournament)
    for name, value in fields.items():
        setattr(tournament, name, value)
    same = (tournament.game_key, tournament.format) == (before.game_key, before.format)
    if not same and format_of(before).has_begun(before):
        raise Refused(FIXED())
    if format_of(tournament).of_pairs(tournament) != format_of(before).of_pairs(before) and editor.entrants:
        raise Refused(OTHER_ENTRANTS())
    format_of(before).set_up_again(editor, before)
    editor.tell_tables()
    editor.log(LOG_SET_UP())


def back_up_before_deleting(tournament: Tournament) -> None:
    """Back up before a finished tournament is deleted. Call it without the lock, so that play goes on."""
    if tournament.finished and files.is_possible():
        try:
            automatic.make_if_room(files.live_database(), "deletion")
        except files.BackupError as error:
            raise Refused(NO_BACKUP(cause=str(error))) from error


def delete(editor: TournamentEditor) -> None:
    """Hide it for good. `hidden.purge_deleted` then deletes its rows."""
    tournament, edits = editor.tournament, editor.edits
    if format_of(tournament).has_begun(tournament) and not tournament.finished:
        raise Refused(IN_USE())
    tournament.hidden_since, tournament.finished = timezone.now(), True
    edits.add(actions.entry(editor.organiser, LOG_DELETED(name=tournament.name)))
    edits.changes(changes.EVERYTHING)


def set_finished(editor: TournamentEditor, *, finished: bool) -> None:
    tournament = editor.tournament
    if tournament.finished == finished:
        return
    tournament.finished = finished
    clock.pause(tournament)
    format_of(tournament).set_finished(editor)
    if finished:
        editor.edits.after_save(automatic.after_round)
    editor.log(LOG_FINISHED() if finished else LOG_REOPENED())


def run_clock(editor: TournamentEditor, *, running: bool) -> None:
    editor.check_open()
    if clock.is_running(editor.tournament) != running:
        (clock.start if running else clock.pause)(editor.tournament)
        editor.tell_tables()
        editor.log(LOG_STARTED() if running else LOG_PAUSED())


def add_time(editor: TournamentEditor, minutes: int) -> None:
    editor.check_open()
    tournament = editor.tournament
    if (reading := format_of(tournament).clock_reading(tournament)) is None:
        raise Refused(NO_CLOCK())
    # Added minutes count from now, even if the time ran out long ago.
    seconds = max(0, reading.left) + 60 * minutes - reading.left
    format_of(tournament).add_time(tournament, round(seconds))
    format_of(tournament).after_clock_set(editor)
    editor.tell_tables()
    editor.log((LOG_ADDED if minutes > 0 else LOG_TAKEN)(count=abs(minutes)))
