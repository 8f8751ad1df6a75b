"""Tables that the round's clock has stopped, and letting them play on.

Once time is up, the write that closes a deal also ends the match (see `match_hooks`). Removing that end
keeps the deal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from django.db.models import QuerySet

from games.events import End, NewRules
from games.messages import Refused, Text
from scorekeeper.matches.log.corrections import Undo, last_change
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Change, Step
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round, RoundTable

LOG_RESUMED = Text("log.table_resumed", "Let a table play on after time: {table}.")
LOG_STOPPED_AGAIN = Text("log.table_stopped_again", "Ended a table by time again: {table}.")


@dataclass(frozen=True)
class Resume:
    """Remove the clock's end or, where a tie had to be broken first, its limit of one more deal."""

    kind = Change.Kind.REMOVE

    def apply(self, editor: LogEditor) -> None:
        endings = set(_endings().filter(match=editor.match.pk).values_list("pk", flat=True))
        for step in list(
            dropwhile(lambda step: not step.counts, (s for s in editor.steps if s.pk in endings))
        ):
            editor.remove(step)


def stopped(tables: Sequence[RoundTable]) -> list[RoundTable]:
    """The tables whose match the clock has ended, or is about to end once a tie is broken."""
    cut_short = _endings().filter(before__over=False, match__in=[table.match_id for table in tables])
    matches = set(cut_short.values_list("match", flat=True))
    return [table for table in tables if table.match_id in matches]


def was_ended_by_clock(change: Change) -> bool:
    return _endings().filter(content__type=End.type, rows__change=change).exists()


def resume(editor: TournamentEditor, table: RoundTable) -> None:
    schedule = ScheduleEditor.open(editor)
    if not stopped([table := schedule.in_play(table.pk)]):
        raise Refused(MOVED_ON())
    log = schedule.log_of(table)
    log.run(Resume(), editor.author)
    log.set_locked(locked=editor.tournament.finished)
    editor.log(LOG_RESUMED(table=table.title))


def resume_all(editor: TournamentEditor) -> None:
    """Let the round in play go on, except where the organiser has locked a result."""
    schedule = ScheduleEditor.open(editor)
    tables = stopped(schedule.tables(schedule.current)) if schedule.current else []
    schedule.load_matches(tables)
    for table in tables:
        if not schedule.log_of(table).match.locked:
            resume(editor, table)


def resumed(round: Round) -> list[tuple[RoundTable, Change]]:
    """Tables that were told to play on and have entered nothing since, with the change that did it."""
    in_round = Change.objects.filter(match__in=round.tables.values("match"))
    by_the_desk = in_round.filter(kind=Resume.kind, phone="", undone_by=None)
    tables = round.tables.filter(done=False, match__in=by_the_desk.values("match")).select_related("match")
    last = [(table, last_change(table.match)) for table in tables.order_by("number") if table.match]
    return [(t, change) for t, change in last if change and change.kind == Resume.kind and not change.phone]


def stop_again(editor: TournamentEditor, round: Round) -> None:
    schedule = ScheduleEditor.open(editor)
    for table, change in resumed(round):
        schedule.log_of(schedule.in_play(table.pk)).run(Undo(change.pk), editor.author)
        editor.log(LOG_STOPPED_AGAIN(table=table.title))


def _endings() -> QuerySet[Step]:
    """The ends and deal limits that the tournament added as a deal closed. Players cannot enter these."""
    events = Step.objects.filter(removed=False, is_deal=False, content__type__in=[End.type, NewRules.type])
    return events.filter(rows__change__kind=Change.Kind.ENTER).distinct()
