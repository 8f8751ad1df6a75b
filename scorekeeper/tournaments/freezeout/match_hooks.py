"""Updates a freezeout after each change at one of its tables."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from games.entries import Adjust
from games.events import Count, Event, Leave, NewDealer, Reseat
from games.messages import Refused, Text
from games.table import Table as TableState
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Change
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.freezeout import reconcile
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.match_commands import before_next_hand
from scorekeeper.tournaments.freezeout.models import FreezeoutTable
from scorekeeper.tournaments.models import activity_topic

# The events that a table may enter itself. Any other would add or remove chips or players.
THE_TABLES_OWN = Count, Reseat, NewDealer

# A hand that arrives later than this has waited on its phone, and others may be waiting behind it.
LATE = timedelta(seconds=10)

FROM_THE_DESK = Text(
    "freezeout.from_the_desk", "In a freezeout, seats, chips and stakes are looked after from the desk."
)
LOG_AT_TABLE = Text("log.freezeout_at_table", "Made a change on the page of table {number}.")


def floor_of(log: LogEditor) -> tuple[Floor, FreezeoutTable]:
    """The freezeout that a match belongs to, opened in the same edits, and the match's table."""
    floor = Floor.of(TournamentEditor.open(log.edits, _tournament_id(log)))
    return floor, next(table for table in floor.tables if table.match_id == log.match.pk)


def events_before_deal(log: LogEditor, state: TableState[Any]) -> Sequence[Event]:
    floor, table = floor_of(log)
    now = floor.now
    table.records, table.stage = log.game.records_hands, now.stage.index
    out = [Leave(seat) for seat in state.taken if not state.total(seat)]
    if log.author.waited > LATE:
        return out  # the table was offline, and played on with the old stakes and players
    return [*out, *before_next_hand(state, now.level)]


def follow(log: LogEditor, change: Change | None) -> None:
    kind, steps = (change.kind, [row.step for row in change.rows_in_order]) if change else (None, [])
    if kind == Change.Kind.ENTER and all(step is log.open_deal for step in steps):
        # No stack has changed yet, so the floor is not loaded and other tables' writes cannot hold this up.
        log.edits.changes(activity_topic(_tournament_id(log)))
        return
    if change:
        _check_allowed(log, change)

    floor, table = floor_of(log)
    before = [each.seats for each in floor.tables]
    reconcile.reconcile_table(floor, table, change.at if change else None)
    # A hand inserted before someone came or left may still be the one that has just ended.
    last_hand = [step for step in log.steps if step.is_deal][-2:-1]
    hand_ended = kind == Change.Kind.MISDEAL or (kind == Change.Kind.INSERT and last_hand[0] in steps)
    if hand_ended and not floor.in_a_hand(table):
        floor.deal_now(table)
    floor.raise_stakes(table)
    reconcile.pay_debts(floor)
    if before != [each.seats for each in floor.tables]:
        reconcile.settle(floor)
    else:  # the table that waits for a player is shown their stack
        floor.editor.tell_tables(move.target.match_id for move in floor.moves if move.source is table)

    # An organiser who is playing enters hands like anyone else.
    if change and change.organiser and change.phone and kind != Change.Kind.ENTER:
        floor.editor.organiser = change.organiser
        floor.editor.log(LOG_AT_TABLE(number=table.number))
    floor.editor.changed()


def _tournament_id(log: LogEditor) -> int:
    return FreezeoutTable.objects.values_list("tournament", flat=True).get(match=log.match.pk)


def _check_allowed(log: LogEditor, change: Change) -> None:
    """Refuse changes that only the desk may make. Entries and undos are always allowed."""
    if change.kind in (Change.Kind.ENTER, Change.Kind.UNDO):
        return
    own = all(row.step.is_deal or row.step.is_event(*THE_TABLES_OWN) for row in change.rows_in_order)
    if change.kind == Change.Kind.TOTALS or not own:
        raise Refused(FROM_THE_DESK())
    # A penalty would open a hand that the table may never finish, which would block moves and counts.
    entries = log.open_deal.deal(log.game).entries
    if change.kind == Change.Kind.ADJUST and entries and all(isinstance(each, Adjust) for each in entries):
        raise Refused(FROM_THE_DESK())
