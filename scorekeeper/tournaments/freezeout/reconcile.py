"""Brings a freezeout into line with its tables' logs, whatever was entered, corrected or undone there.

Every `leave` in a log has a `Departure`, which holds the chips that the player left with. When a correction
changes that amount, the difference is applied to whoever now holds those chips.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.events import AdjustStack, Count, Leave
from games.game import AnyGame
from games.messages import Refused, Text
from scorekeeper.matches.models import LogRow, Step
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.match_commands import AddEventsMidHand
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, FreezeoutTable

Kind = Departure.Kind

RE_ENTERED = Text(
    "freezeout.re_entered", "{name} has re-entered since. The organiser must take that entry back first."
)
OUT_OF_PLAY = Text(
    "freezeout.out_of_play", "That would change a stack that has since been taken out of play."
)
TOO_FEW_CHIPS = Text("freezeout.too_few_chips", "That would take {chips} from {name}, who now has {stack}.")
COUNTED_SINCE = Text(
    "freezeout.counted_since",
    "That would take {chips} from {name}, who has been counted since and has {stack}. "
    "Count the chips again first.",
)


@dataclass(frozen=True)
class LoggedLeave:
    """A `leave`, as the log now has it."""

    entrant: int | None  # none once they have been struck off
    seat: int
    chips: int
    hand: int | None  # the number of the hand just played, if they were in it
    started_with: int
    winner: int | None  # who won most in it


def reconcile_table(floor: Floor, table: FreezeoutTable, changed_at: datetime | None = None) -> None:
    """Update the freezeout after a change to a table's hands or counts, entered at `changed_at`."""
    state = floor.log(table).table
    if penniless := [Leave(seat) for seat in state.taken if not state.total(seat)]:
        floor.write(table, AddEventsMidHand(penniless))
    else:
        floor.copy(table)
    leavings, departures = _logged_leaves(floor, table), floor.departures_from(table)
    for undone in departures[len(leavings) :]:
        _check_no_re_entry(floor, undone, seats=1)
        floor.departures.remove(undone)
        floor.edits.delete(undone)

    known = list(zip(departures, leavings, strict=False))
    hands: dict[int | None, Departure] = {
        leaving.hand: departure
        for departure, leaving in known
        if leaving.hand and departure.kind in (Kind.OUT, Kind.RETURNED, Kind.REBOUGHT)
    }
    for leaving in leavings[len(known) :]:
        entered = _first_saved(floor, table, leaving.hand) or changed_at or timezone.now()
        order = same_hand.order if (same_hand := hands.get(leaving.hand)) else floor.order_for(table, entered)
        departure = floor.add_departure(
            table,
            entrant_id=leaving.entrant,
            seat=leaving.seat,
            kind=Kind.OUT,
            order=order,
            started_with=leaving.started_with,
            by_id=leaving.winner,
            entered=entered,
        )
        if leaving.hand:
            hands[leaving.hand] = departure
    for departure, leaving in known:
        _reconcile(floor, departure, leaving)
    _balance_counts(floor, table)


def settle(floor: Floor) -> None:
    """Finish a change of seats: pay any chips owed, plan the moves, and update every table's page."""
    pay_debts(floor)
    floor.plan()
    floor.editor.tell_tables(table.match_id for table in floor.tables if table.pk)


def pay_debts(floor: Floor) -> None:
    """Pay the chips that corrections have left owing. Players in a hand are paid when it is over."""
    while (entrant := next(_payable(floor), None)) is not None:
        owed = floor.buy_ins[entrant].owed
        if table := floor.table_of(entrant):
            chips = max(owed, -table.stack_of(entrant))
            floor.buy_ins[entrant].owed -= chips
            floor.write(table, AddEventsMidHand([AdjustStack(table.seats.index(entrant), chips)]))
            if not table.stack_of(entrant):
                reconcile_table(floor, table)
        else:
            floor.buy_ins[entrant].owed = 0
            if holder := holder_of(floor, floor.exit_of(entrant)) or _chip_leader(floor):
                floor.buy_ins[holder].owed += owed


def bring_back(floor: Floor, departure: Departure, chips: int, kind: Kind = Kind.RETURNED) -> None:
    _check_no_re_entry(floor, departure, seats=0)
    assert departure.entrant_id is not None
    departure.kind = kind
    floor.seat(departure.entrant_id, chips, back_to=departure)


def charge(floor: Floor, entrant: int, chips: int) -> None:
    """Add to the stack of someone who is still in, or take from it, as soon as they have no cards."""
    if (stack := stack_of(floor, entrant)) + chips < 0:
        raise Refused(TOO_FEW_CHIPS(chips=-chips, name=floor.name(entrant), stack=stack))
    floor.buy_ins[entrant].owed += chips


def stack_of(floor: Floor, entrant: int) -> int:
    """The chips of someone who is still in, once what they are owed has been paid."""
    table = floor.table_of(entrant)
    assert table is not None
    return table.stack_of(entrant) + floor.buy_ins[entrant].owed


def holder_of(floor: Floor, departure: Departure | None) -> int | None:
    """Who now has the stack that left with a departure: its player or, if they are out, who took it."""
    while departure is not None and departure.kind not in (Kind.RETIRED, Kind.CANCELLED):
        holder = departure.by_id if departure.kind == Kind.OUT else departure.entrant_id
        if holder is None and departure.unrecorded:  # nobody knew who took it, so the log had to choose
            holder = _logged_leaves(floor, departure.table)[departure.number].winner
        if holder is None:
            break
        later = (left for left in floor.departures_after(departure) if left.entrant_id == holder)
        departure = next((left for left in later if left.kind in (*EXITS, Kind.CANCELLED)), None)
        if departure is None and floor.table_of(holder):
            return holder
    return None


def _payable(floor: Floor) -> Iterator[int]:
    for entrant, buy_in in floor.buy_ins.items():
        if buy_in.owed and not ((table := floor.table_of(entrant)) and floor.in_a_hand(table)):
            yield entrant


def _reconcile(floor: Floor, departure: Departure, leaving: LoggedLeave) -> None:
    # A player recorded as out in another's place left with chips, so a new amount does not bring them back.
    lost_all = departure.kind == Kind.OUT and not departure.chips
    difference, departure.chips = leaving.chips - departure.chips, leaving.chips
    if lost_all and difference:
        bring_back(floor, departure, leaving.chips)
    elif lost_all and not (departure.unrecorded or departure.corrected):
        departure.started_with, departure.by_id = leaving.started_with, leaving.winner
    elif difference and departure.kind != Kind.RETIRED:  # a retired player's chips are out of play
        if (holder := holder_of(floor, departure)) is None:
            raise Refused(OUT_OF_PLAY())
        charge(floor, holder, difference)


def _balance_counts(floor: Floor, table: FreezeoutTable) -> None:
    """Keep the total of chips right when a hand is corrected after a later count.

    If Greta gets back 5,000 from Hugo, who has been counted since, the log gives her the chips and leaves
    his stack alone. They are then taken from him here, unless the count had found them to be missing.
    """
    log = floor.log(table)
    before, gains = floor.count_gains.get(table.number), _count_gains(log.game, log.steps)
    floor.count_gains[table.number] = gains
    if before is None:
        before = _count_gains(log.game, log.match.live_steps.filter(is_deal=False)) if gains else {}
    # A count that was entered or taken back may well change the total.
    if before == gains or before.keys() != gains.keys():
        return
    hidden = Counter[int]()
    for step, (player, gain) in gains.items():
        hidden[player] += gain - before[step][1]
    difference = floor.snapshot().difference
    was = difference - hidden.total()
    excess = difference - sorted([0, was, difference])[1]
    entrants = floor.entrants_at(table)
    for player, chips in hidden.items():
        if share := sorted([0, chips, excess])[1]:
            _take_from_counted(floor, entrants.get(player), share)
            excess -= share


def _count_gains(game: AnyGame, steps: Iterable[Step]) -> dict[int | None, tuple[int, int]]:
    """For each `count` event, by its step's id: the player's index, and what it added to their stack."""
    gains: dict[int | None, tuple[int, int]] = {}
    for step in steps:
        if step.is_event(Count) and isinstance(count := step.event(game), Count):
            player = step.seats[count.seat] or 0
            gains[step.pk] = player, count.chips - step.table_before(game).total(count.seat)
    return gains


def _take_from_counted(floor: Floor, entrant: int | None, chips: int) -> None:
    if entrant is not None and floor.table_of(entrant) is None:
        entrant = holder_of(floor, floor.exit_of(entrant))
    if entrant is None:
        raise Refused(OUT_OF_PLAY())
    if (stack := stack_of(floor, entrant)) <= chips:
        raise Refused(COUNTED_SINCE(chips=chips, name=floor.name(entrant), stack=stack))
    floor.buy_ins[entrant].owed -= chips


def _chip_leader(floor: Floor) -> int | None:
    stacks = {entrant: table.stack_of(entrant) for table in floor.tables for entrant in table.players}
    return max(stacks, key=stacks.__getitem__, default=None)


def _first_saved(floor: Floor, table: FreezeoutTable, hand: int | None) -> datetime | None:
    """When the table's hand of that number was entered, if that was before this write."""
    step = next((step.pk for step in floor.log(table).steps if step.is_deal and step.number == hand), None)
    closing = LogRow.objects.filter(step=step, points__isnull=False, change__undone_by=None)
    return closing.order_by("pk").values_list("change__at", flat=True).first()


def _check_no_re_entry(floor: Floor, departure: Departure, seats: int) -> None:
    """Refuse if the player has re-entered since. `seats` is 1 if an undo has reseated them, else 0."""
    entrant = departure.entrant_id
    assert entrant is not None
    later = [left.kind for left in floor.departures_after(departure) if left.entrant_id == entrant]
    if sum(entrant in table.seats for table in floor.tables) > seats or set(later) & set(EXITS):
        raise Refused(RE_ENTERED(name=floor.name(entrant)))


def _logged_leaves(floor: Floor, table: FreezeoutTable) -> list[LoggedLeave]:
    log, entrants, found = floor.log(table), floor.entrants_at(table), []
    for step in log.steps:
        if not (step.is_event(Leave) and isinstance(leave := step.event(log.game), Leave)):
            continue
        state = step.table_before(log.game)
        leaver = state.seats[leave.seat] or 0
        gains = {
            index: player.total - player.total_before
            for index, player in enumerate(state.players)
            if state.played and player.last_deal == state.played
        }
        winner = max(gains, key=gains.__getitem__) if leaver in gains else leaver
        found.append(
            LoggedLeave(
                entrant=entrants.get(leaver),
                seat=leave.seat,
                chips=state.players[leaver].total,
                hand=state.played if leaver in gains else None,
                started_with=state.players[leaver].total_before,
                winner=None if winner == leaver else entrants.get(winner),
            )
        )
    return found
