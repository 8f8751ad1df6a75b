"""Every way to get chips: the first draw, late entries, re-entries, rebuys and the add-on."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from random import Random

from games.decoding import plain
from games.events import Count, TopUp
from games.messages import Plural, Refused, Text
from scorekeeper.matches.models import Change
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.engine.freezeout import balancing as engine
from scorekeeper.tournaments.entrants import EntrantInfo
from scorekeeper.tournaments.freezeout import level_clock, reconcile
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.match_commands import AddEventsMidHand
from scorekeeper.tournaments.freezeout.match_hooks import LATE
from scorekeeper.tournaments.freezeout.models import BuyIn, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.reconcile import settle
from scorekeeper.tournaments.models import Entrant, Tournament

Kind = Departure.Kind

TOO_FEW = Text("freezeout.too_few", "A freezeout needs at least two players.")
BEGUN = Text("freezeout.begun", "The seats cannot be taken back once play has begun.")
CLOSED = Text("freezeout.closed", "Entry has closed. To allow it for longer, change the set-up.")
NO_RE_ENTRY = Text("freezeout.no_re_entry", "{name} has no re-entry left.")
HAS_PLAYED = Text("freezeout.has_played", "{name} has played since entering, so the entry stands.")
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

LOG_DRAWN = Plural(
    "log.freezeout_drawn", "Drew the seats for {count} table.", "Drew the seats for {count} tables."
)
LOG_TAKEN_BACK = Text("log.freezeout_taken_back", "Took the seats back.")
LOG_SEATED = Text("log.freezeout_seated", "Seated {person} at table {table}.")
LOG_RE_ENTERED = Text("log.freezeout_re_entered", "Re-entered {person}, at table {table}.")
LOG_CANCELLED = Text("log.freezeout_cancelled", "Took back the entry of {person}.")
LOG_REBUY = Text("log.freezeout_rebuy", "Gave {person} a rebuy.")
LOG_ADD_ON = Text("log.freezeout_add_on", "Gave the add-on to {people}.")
LOG_NO_REBUY = Text("log.freezeout_no_rebuy", "Took back a rebuy of {person}.")
LOG_NO_ADD_ON = Text("log.freezeout_no_add_on", "Took back the add-on of {person}.")
LOG_FIXED = Text("log.freezeout_fixed", "Noted that {person} cannot move about.")
LOG_FREED = Text("log.freezeout_freed", "Noted that {person} can be moved.")


def to_be_drawn(entrants: Mapping[int, Entrant | EntrantInfo]) -> list[int]:
    """The entrants who have checked in, or all of them if nobody has."""
    return [pk for pk, entrant in entrants.items() if entrant.checked_in] or list(entrants)


def draw(editor: TournamentEditor, rng: Random | None = None) -> None:
    editor.check_open()
    floor, drawn = Floor.of(editor), to_be_drawn(editor.entrants)
    if floor.tables:
        return
    if len(drawn) < 2:
        raise Refused(TOO_FEW())
    setup = floor.now.setup
    clock.reset(editor.tournament)
    editor.tournament.rules = plain(setup.table_rules(editor.tournament.game_rules))
    fixed = [pk for pk in drawn if editor.entrants[pk].pin]
    for seats in engine.draw(drawn, setup.seats, rng or floor.rng, fixed):
        floor.open_table(seats, setup.stack)
    floor.buy_ins |= {pk: editor.edits.add(BuyIn(entrant_id=pk)) for pk in drawn}
    editor.log(LOG_DRAWN(count=len(floor.tables)))


def untouched(tournament: Tournament) -> bool:
    """Whether no table has entered anything, so that the draw can be taken back without loss."""
    written = Change.objects.filter(match__in=tournament.freezeout_tables.values("match"))
    return not written.exclude(phone="").exists() and not written.filter(kind=Change.Kind.ENTER).exists()


def take_back(editor: TournamentEditor) -> None:
    editor.check_open()
    floor = Floor.of(editor)
    matches = [floor.log(table).match for table in floor.tables]
    if not untouched(editor.tournament):
        raise Refused(BEGUN())
    for row in (*matches, *floor.tables, *floor.write_offs, *floor.buy_ins.values()):
        editor.edits.delete(row)
    for rows in (floor.tables, floor.departures, floor.moves, floor.write_offs, floor.buy_ins):
        rows.clear()
    clock.reset(editor.tournament)
    editor.tell_tables()
    editor.log(LOG_TAKEN_BACK())


def buy_in(editor: TournamentEditor, entrants: Sequence[Entrant]) -> None:
    """A late entry or a re-entry, with a starting stack. Someone who has a seat keeps it."""
    editor.check_open()
    floor = Floor.of(editor)
    setup = floor.now.setup
    for pk in (entrant.pk for entrant in entrants):
        if not floor.tables or floor.table_of(pk):
            continue
        if not may_enter(editor.tournament):
            raise Refused(CLOSED())
        if (earlier := floor.buy_ins.get(pk)) is None:
            floor.buy_ins[pk] = editor.edits.add(BuyIn(entrant_id=pk))
        elif earlier.entries > setup.re_entries:
            raise Refused(NO_RE_ENTRY(name=floor.name(pk)))
        else:
            earlier.entries += 1
        editor.entrants[pk].checked_in = True
        table = floor.seat(pk, setup.stack)
        settle(floor)
        editor.log((LOG_RE_ENTERED if earlier else LOG_SEATED)(person=floor.person(pk), table=table.number))


def may_enter(tournament: Tournament) -> bool:
    return not tournament.finished and (
        level_clock.now(tournament).entry_open or not clock.elapsed(tournament)
    )


def cancel(editor: TournamentEditor, entrant: Entrant) -> None:
    """Take back their latest entry, with its chips."""
    editor.check_open()
    floor = Floor.of(editor)
    if (table := floor.table_of(entrant.pk)) is None or not floor.snapshot().may_cancel(entrant.pk):
        raise Refused(HAS_PLAYED(name=entrant.person.name))
    _give_up_seat(floor, table, entrant.pk)
    floor.buy_ins[entrant.pk].entries -= 1
    if not floor.buy_ins[entrant.pk].entries:
        editor.edits.delete(floor.buy_ins.pop(entrant.pk))
    settle(floor)
    editor.log(LOG_CANCELLED(person=entrant.person.pk))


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
        _give_up_seat(floor, table, entrant)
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


def fix(editor: TournamentEditor, entrant: Entrant, *, fixed: bool) -> None:
    """Fix a player at their table, or free them. Balancing skips them, and breaks that table last."""
    editor.check_open()
    floor = Floor.of(editor)
    editor.entrants[entrant.pk].pin = 1 if fixed else None
    if fixed and (move := next((move for move in floor.moves if move.entrant_id == entrant.pk), None)):
        floor.drop_move(move)
    settle(floor)
    editor.log((LOG_FIXED if fixed else LOG_FREED)(person=entrant.person.pk))


def _give_up_seat(floor: Floor, table: FreezeoutTable, entrant: int) -> None:
    if table.seats.index(entrant) in floor.log(table).table.present:
        floor.check_between_hands(table)
    floor.unseat(table, entrant, Kind.CANCELLED)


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
