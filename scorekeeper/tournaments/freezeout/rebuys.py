"""Rebuys and the add-on, and taking them back."""

from collections.abc import Sequence
from datetime import timedelta

from games.events import Count, TopUp
from games.messages import Refused, Text
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.freezeout import level_clock, reconcile
from scorekeeper.tournaments.freezeout.buy_ins import give_up_seat
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.match_commands import AddEventsMidHand
from scorekeeper.tournaments.freezeout.match_hooks import LATE
from scorekeeper.tournaments.freezeout.models import Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.reconcile import settle

Kind = Departure.Kind

REBUYS_CLOSED = Text(
    "freezeout.rebuys_closed",
    "Rebuys and the add-on have closed. To allow them for longer, change the set-up.",
)
NO_REBUY = Text("freezeout.no_rebuy", "{name} has no rebuy left.")
NO_ADD_ON = Text("freezeout.no_add_on", "Choose someone who is still in, and has not had the add-on.")
PLAYED_WITH = Text(
    "freezeout.played_with",
    "That would take {chips} from {name}, who has {stack}. If that is out of date, count the chips first.",
)

LOG_REBUY = Text("log.freezeout_rebuy", "Gave {person} a rebuy.")
LOG_ADD_ON = Text("log.freezeout_add_on", "Gave the add-on to {people}.")
LOG_NO_REBUY = Text("log.freezeout_no_rebuy", "Took back a rebuy of {person}.")
LOG_NO_ADD_ON = Text("log.freezeout_no_add_on", "Took back the add-on of {person}.")


def rebuy(
    editor: TournamentEditor, entrant: int, at: int | None = None, waited: timedelta = timedelta()
) -> None:
    """Add a rebuy to their stack. Someone who is out comes back with it, in their seat if that is free.

    A table that records no hands need not say that they lost their chips, since only the total is known
    there. A rebuy that is entered `at` a table must be for one of its players. If it has `waited` on
    the phone, it counts as long as rebuys were open when it was entered.
    """
    editor.check_open()
    floor = Floor.of(editor)
    snapshot, table, left = floor.snapshot(), floor.table_of(entrant), floor.exit_of(entrant)
    if not (
        snapshot.rebuys_open or (waited > LATE and level_clock.ago(editor.tournament, waited).rebuys_open)
    ):
        raise Refused(REBUYS_CLOSED())
    if (own := table or (left and left.table)) is None or at not in (None, own.pk):
        raise Refused(MOVED_ON())
    if not snapshot.has_rebuy_left(entrant):
        raise Refused(NO_REBUY(name=floor.name(entrant)))
    floor.buy_ins[entrant].rebuys += 1
    if left:
        reconcile.bring_back(floor, left, snapshot.setup.rebuy_chips, Kind.REBOUGHT)
    else:
        _top_up(floor, [entrant], snapshot.setup.rebuy_chips)
    settle(floor)
    editor.log(LOG_REBUY(person=floor.person(entrant)))


def add_on(editor: TournamentEditor, entrants: Sequence[int]) -> list[int]:
    """Give the add-on to those of them who have not had it, and return those."""
    editor.check_open()
    floor = Floor.of(editor)
    snapshot = floor.snapshot()
    if not snapshot.rebuys_open:
        raise Refused(REBUYS_CLOSED())
    if not set(entrants) <= set(snapshot.seated):
        raise Refused(MOVED_ON())
    if not (takers := [entrant for entrant in dict.fromkeys(entrants) if snapshot.may_add_on(entrant)]):
        raise Refused(NO_ADD_ON())
    for entrant in takers:
        floor.buy_ins[entrant].add_ons += 1
    _top_up(floor, takers, snapshot.setup.add_on_chips)
    settle(floor)
    editor.log(LOG_ADD_ON(people=[floor.person(entrant) for entrant in takers]))
    return takers


def take_back_rebuy(editor: TournamentEditor, entrant: int) -> None:
    """Take back their latest rebuy. If it brought them back and is untouched, they are out as before."""
    editor.check_open()
    floor = Floor.of(editor)
    if entrant not in floor.buy_ins or not floor.buy_ins[entrant].rebuys:
        raise Refused(MOVED_ON())
    chips, table = floor.now.setup.rebuy_chips, floor.table_of(entrant)
    own = [left for left in floor.departures if left.entrant_id == entrant]
    last = next((left for left in reversed(own) if left.kind not in (Kind.MOVED, Kind.CANCELLED)), None)
    is_all = table and table.stack_of(entrant) == chips and not floor.buy_ins[entrant].owed
    if table and is_all and last and last.kind == Kind.REBOUGHT and not last.chips and floor.players_left > 1:
        give_up_seat(floor, table, entrant)
        last.kind = Kind.OUT
    else:
        _take_chips_back(floor, entrant, chips)
    floor.buy_ins[entrant].rebuys -= 1
    settle(floor)
    editor.log(LOG_NO_REBUY(person=floor.person(entrant)))


def take_back_add_on(editor: TournamentEditor, entrant: int) -> None:
    editor.check_open()
    floor = Floor.of(editor)
    if entrant not in floor.buy_ins or not floor.buy_ins[entrant].add_ons:
        raise Refused(MOVED_ON())
    _take_chips_back(floor, entrant, floor.now.setup.add_on_chips)
    floor.buy_ins[entrant].add_ons -= 1
    settle(floor)
    editor.log(LOG_NO_ADD_ON(person=floor.person(entrant)))


def _top_up(floor: Floor, entrants: Sequence[int], chips: int) -> None:
    for table in floor.tables:
        if seats := [seat for seat, entrant in enumerate(table.seats) if entrant in entrants]:
            if set(seats) & set(floor.log(table).table.present):
                floor.check_between_hands(table)
            floor.write(table, AddEventsMidHand([TopUp(seat, chips) for seat in seats]))


def _take_chips_back(floor: Floor, entrant: int, chips: int) -> None:
    """Take chips that were never bought from their stack or, if they are out, from whoever has it now.

    No stack changes if a count has found those chips missing already.
    """
    table = floor.table_of(entrant)
    if floor.snapshot().difference <= -chips and not (
        table and _topped_up_since_count(floor, table, entrant)
    ):
        return
    if (holder := entrant if table else reconcile.holder_of(floor, floor.exit_of(entrant))) is None:
        raise Refused(reconcile.OUT_OF_PLAY())
    if (stack := reconcile.stack_of(floor, holder)) <= chips:
        raise Refused(PLAYED_WITH(chips=chips, name=floor.name(holder), stack=stack))
    reconcile.charge(floor, holder, -chips)


def _topped_up_since_count(floor: Floor, table: FreezeoutTable, entrant: int) -> bool:
    log, entrants = floor.log(table), floor.entrants_at(table)
    for step in reversed(log.steps):
        event = None if step.is_deal else step.event(log.game)
        if isinstance(event, Count | TopUp) and entrants.get(step.seats[event.seat] or 0) == entrant:
            return isinstance(event, TopUp)
    return False
