"""Making the moves that are due, and choosing who makes them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from games.events import Reseat
from games.messages import Refused, Text
from scorekeeper.backups import automatic
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.engine.freezeout.balancing import PlannedMove, Reason
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.match_commands import new_stakes
from scorekeeper.tournaments.freezeout.models import Departure, Move
from scorekeeper.tournaments.freezeout.reconcile import settle

NO_LONGER_DUE = Text("freezeout.no_longer_due", "That move has been made already, or is no longer needed.")
MOVES_CHANGED = Text("freezeout.moves_changed", "The moves have changed. Check them, and confirm again.")
STAYS = Text("freezeout.stays", "{name} cannot move about. Choose the next player clockwise.")

LOG_MOVED = Text("log.freezeout_moved", "Moved {person} from table {source} to table {target}.")
LOG_FINAL = Text("log.freezeout_final", "Seated the final table.")
LOG_INSTEAD = Text("log.freezeout_instead", "Chose {person} to move instead of {other_person}.")


def confirm(editor: TournamentEditor, moves: Collection[int], at: int | None = None) -> None:
    """Make these moves. If they are confirmed `at` a table, only those from it or to it are made."""
    editor.check_open()
    floor = Floor.of(editor)
    named = list(floor.moves)
    asked = [move for move in named if move.pk in moves and move.entrant_id and _concerns(move, at)]
    if not asked:
        raise Refused(NO_LONGER_DUE())
    # Some may have been made already. But if others have taken their place, people are going to wrong seats.
    others = [move for move in named if move.pk not in moves]
    if set(moves) - {move.pk for move in named} and any(move.source == asked[0].source for move in others):
        raise Refused(MOVES_CHANGED())
    if asked[0].reason == Reason.FINAL:
        _seat_final_table(floor, named)
    else:
        for move in asked:
            _make(floor, move, _mover(move), at)
    settle(floor)
    if not all(move.source.players for move in named):
        editor.edits.after_save(automatic.after_round)  # back up when a table closes, as after a round


def send(editor: TournamentEditor, move_id: int, entrant: int, at: int | None = None) -> None:
    """Make a move that names nobody, with the player who is due for the big blind."""
    editor.check_open()
    floor = Floor.of(editor)
    due = next((due for due in floor.snapshot().open_moves if due.id == move_id), None)
    move = next((move for move in floor.moves if move.pk == move_id), None)
    if due is None or move is None or not _concerns(move, at):
        raise Refused(NO_LONGER_DUE())
    if entrant not in move.source.players:
        raise Refused(MOVED_ON())
    if entrant not in (seat.entrant for seat in due.choices):
        raise Refused(STAYS(name=floor.name(entrant)))
    _make(floor, move, entrant, at)
    floor.drop_move(move)
    settle(floor)


def move_back(editor: TournamentEditor, entrant: int, at: int | None = None) -> None:
    """Undo the move of someone who was wrongly named as the big blind. Their table is then asked again."""
    editor.check_open()
    floor = Floor.of(editor)
    left, target = floor.snapshot().move_to_undo(entrant), floor.table_of(entrant)
    if left is None or target is None or at not in (None, left.table_id):
        raise Refused(MOVED_ON())
    source, vacated = left.table, target.seats.index(entrant)
    seat = left.seat if source.seats[left.seat] is None else source.seats.index(None)
    back = floor.unseat(
        target, entrant, Departure.Kind.MOVED, target=source, target_seat=seat, corrected=True
    )
    floor.arrive(source, entrant, seat, back.chips)
    floor.add_move(PlannedMove(None, source.number, target.number, vacated, Reason.BALANCE))
    settle(floor)  # which drops that move unless it is still needed
    if editor.organiser:
        editor.log(LOG_MOVED(person=floor.person(entrant), source=target.number, target=source.number))


def move_instead(editor: TournamentEditor, move_id: int, entrant: int) -> None:
    editor.check_open()
    floor = Floor.of(editor)
    if (move := next((move for move in floor.moves if move.pk == move_id and move.entrant_id), None)) is None:
        raise Refused(NO_LONGER_DUE())
    if entrant not in move.source.players or any(other.entrant_id == entrant for other in floor.moves):
        raise Refused(MOVED_ON())
    floor.drop_move(move)
    floor.add_move(replace(move.planned, player=entrant))
    editor.log(LOG_INSTEAD(person=floor.person(entrant), other_person=floor.person(_mover(move))))
    settle(floor)


def apply_stakes_now(floor: Floor) -> list[int]:
    """Apply the clock's stakes at once after it was corrected. Returns the numbers of tables in mid-hand."""
    now, later = floor.now, []
    for table in floor.tables:
        events = new_stakes(floor.log(table).table, now.level) if table.players else []
        table.stage = min(table.stage, now.stage.index)
        if events and floor.in_a_hand(table):
            later.append(table.number)
        elif events:
            floor.write(table, AddEvents(events))
    return later


def _concerns(move: Move, table: int | None) -> bool:
    return table in (None, move.source_id, move.target_id)


def _mover(move: Move) -> int:
    assert move.entrant_id is not None
    return move.entrant_id


def _make(floor: Floor, move: Move, entrant: int, at: int | None) -> None:
    source, target = move.source, move.target
    # Unless the target table confirmed the move, it may be in a hand that it has not saved yet.
    _carry(floor, move, entrant, move.seat, waits=target.records and at != target.pk)
    if floor.editor.organiser:
        floor.editor.log(LOG_MOVED(person=floor.person(entrant), source=source.number, target=target.number))


def _carry(floor: Floor, move: Move, entrant: int, seat: int, *, waits: bool = False) -> None:
    floor.check_between_hands(move.source)
    left = floor.unseat(move.source, entrant, Departure.Kind.MOVED, target=move.target, target_seat=move.seat)
    floor.arrive(move.target, entrant, seat, left.chips, waits=waits)


def _seat_final_table(floor: Floor, moves: Sequence[Move]) -> None:
    """The newcomers take the free chairs, and then everyone goes to the seat that they drew."""
    floor.check_between_hands(final := moves[0].target)
    for move in moves:
        if move.source is not final:
            _carry(floor, move, _mover(move), final.seats.index(None))
    order = [final.seats.index(move.entrant_id) for move in sorted(moves, key=lambda move: move.seat)]
    order += [seat for seat in range(len(floor.log(final).match.seats)) if seat not in order]
    floor.write(final, AddEvents([Reseat(tuple(order))]))
    floor.deal_now(final)
    if floor.editor.organiser:
        floor.editor.log(LOG_FINAL())
