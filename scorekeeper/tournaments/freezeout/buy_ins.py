"""The first draw, late entries and re-entries."""

from collections.abc import Mapping, Sequence
from random import Random

from games.decoding import plain
from games.messages import Plural, Refused, Text
from scorekeeper.matches.models import Change
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.freezeout import balancing as engine
from scorekeeper.tournaments.entrants import EntrantInfo
from scorekeeper.tournaments.freezeout import level_clock
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.models import BuyIn, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.reconcile import settle
from scorekeeper.tournaments.models import Entrant, Tournament

TOO_FEW = Text("freezeout.too_few", "A freezeout needs at least two players.")
BEGUN = Text("freezeout.begun", "The seats cannot be taken back once play has begun.")
CLOSED = Text("freezeout.closed", "Entry has closed. To allow it for longer, change the set-up.")
NO_RE_ENTRY = Text("freezeout.no_re_entry", "{name} has no re-entry left.")
HAS_PLAYED = Text("freezeout.has_played", "{name} has played since entering, so the entry stands.")

LOG_DRAWN = Plural(
    "log.freezeout_drawn", "Drew the seats for {count} table.", "Drew the seats for {count} tables."
)
LOG_TAKEN_BACK = Text("log.freezeout_taken_back", "Took the seats back.")
LOG_SEATED = Text("log.freezeout_seated", "Seated {person} at table {table}.")
LOG_RE_ENTERED = Text("log.freezeout_re_entered", "Re-entered {person}, at table {table}.")
LOG_CANCELLED = Text("log.freezeout_cancelled", "Took back the entry of {person}.")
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
    give_up_seat(floor, table, entrant.pk)
    floor.buy_ins[entrant.pk].entries -= 1
    if not floor.buy_ins[entrant.pk].entries:
        editor.edits.delete(floor.buy_ins.pop(entrant.pk))
    settle(floor)
    editor.log(LOG_CANCELLED(person=entrant.person.pk))


def fix(editor: TournamentEditor, entrant: Entrant, *, fixed: bool) -> None:
    """Fix a player at their table, or free them. Balancing skips them, and breaks that table last."""
    editor.check_open()
    floor = Floor.of(editor)
    editor.entrants[entrant.pk].pin = 1 if fixed else None
    if fixed and (move := next((move for move in floor.moves if move.entrant_id == entrant.pk), None)):
        floor.drop_move(move)
    settle(floor)
    editor.log((LOG_FIXED if fixed else LOG_FREED)(person=entrant.person.pk))


def give_up_seat(floor: Floor, table: FreezeoutTable, entrant: int) -> None:
    if table.seats.index(entrant) in floor.log(table).table.present:
        floor.check_between_hands(table)
    floor.unseat(table, entrant, Departure.Kind.CANCELLED)
