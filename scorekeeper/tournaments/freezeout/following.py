"""Brings a freezeout into line with its tables' logs, whatever was entered, corrected or undone there.

Every `leave` in a log has a `Departure`, which holds the chips that were accounted for at the time. When a
correction makes the log say otherwise, the difference goes after the player.
"""

from dataclasses import dataclass

from games.events import AdjustStack, Leave
from games.messages import Refused, Text
from scorekeeper.tournaments.freezeout.actions import BesideTheHand, in_a_hand
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, Stake, Table
from scorekeeper.tournaments.models import Entrant

Kind = Departure.Kind

RE_ENTERED = Text(
    "freezeout.re_entered", "{name} has re-entered since. The organiser must take that entry back first."
)
OUT_OF_PLAY = Text(
    "freezeout.out_of_play", "That would change a stack that has since been taken out of play."
)
TOO_FEW_CHIPS = Text("freezeout.too_few_chips", "That would take {chips} from {name}, who now has {stack}.")


@dataclass(frozen=True)
class Leaving:
    """A `leave`, as the log now has it."""

    entrant: int | None  # none once they have been struck off
    seat: int
    chips: int
    hand: int | None  # the number of the hand just played, if they were in it
    started_with: int
    winner: int | None  # who won most in it


def follow(floor: Floor, table: Table) -> None:
    """After a write that the floor did not make itself."""
    if penniless := [Leave(seat) for seat in table.match.table.taken if not table.match.table.total(seat)]:
        floor.write(table, BesideTheHand(penniless))
    else:
        floor.copy(table)
    leavings, departures = _leavings(floor, table), list(table.departures.order_by("number"))
    for undone in departures[len(leavings) :]:
        _check_no_re_entry(floor, undone, seats=1)
        undone.delete()

    known = list(zip(departures, leavings, strict=False))
    orders: dict[int | None, int] = {
        leaving.hand: departure.order
        for departure, leaving in known
        if leaving.hand and departure.kind in (Kind.OUT, Kind.RETURNED)
    }
    for number, leaving in enumerate(leavings[len(known) :], start=len(known)):
        order = orders.get(leaving.hand) or floor.next_order()
        if leaving.hand:
            orders[leaving.hand] = order
        table.departures.create(
            number=number,
            entrant_id=leaving.entrant,
            seat=leaving.seat,
            kind=Kind.OUT,
            order=order,
            started_with=leaving.started_with,
            by_id=leaving.winner,
        )
    for departure, leaving in known:
        _reconcile(floor, departure, leaving)


def settle(floor: Floor) -> None:
    """Hand over what corrections have left owing, name the moves, and tell every table."""
    pay_debts(floor)
    floor.plan()
    floor.wake()


def pay_debts(floor: Floor) -> None:
    debts = Stake.objects.filter(entrant__tournament=floor.tournament).exclude(owed=0)
    waiting: list[int] = []
    while stake := debts.exclude(pk__in=waiting).first():
        entrant, table = stake.entrant_id, floor.table_of(stake.entrant_id)
        if table is None:
            floor.owe(entrant, -stake.owed)
            if holder := _holder(floor, floor.exit_of(entrant)):
                floor.owe(holder, stake.owed)
        elif in_a_hand(table.match):
            waiting.append(stake.pk)
        else:
            chips = max(stake.owed, -table.stack_of(entrant))
            floor.owe(entrant, -chips)
            floor.write(table, BesideTheHand([AdjustStack(table.seats.index(entrant), chips)]))
            if not table.stack_of(entrant):
                follow(floor, table)


def bring_back(floor: Floor, departure: Departure, chips: int) -> Table:
    _check_no_re_entry(floor, departure, seats=0)
    assert departure.entrant is not None
    departure.kind = Kind.RETURNED
    departure.save()
    return floor.seat(departure.entrant, chips, back_to=departure)


def charge(floor: Floor, entrant: int, chips: int) -> None:
    """Add to the stack of someone who is still in, or take from it, as soon as they have no cards."""
    table = floor.table_of(entrant)
    assert table is not None
    stack = table.stack_of(entrant) + Stake.objects.get(entrant=entrant).owed
    if stack + chips < 0:
        raise Refused(TOO_FEW_CHIPS(chips=-chips, name=name_of(entrant), stack=stack))
    floor.owe(entrant, chips)


def name_of(entrant: int) -> str:
    return Entrant.objects.values_list("person__name", flat=True).get(pk=entrant)


def _reconcile(floor: Floor, departure: Departure, leaving: Leaving) -> None:
    difference, departure.chips = leaving.chips - departure.chips, leaving.chips
    if departure.kind == Kind.OUT and difference:
        bring_back(floor, departure, leaving.chips)
    elif departure.kind == Kind.OUT and not departure.told:
        if (departure.started_with, departure.by_id) != (leaving.started_with, leaving.winner):
            departure.started_with, departure.by_id = leaving.started_with, leaving.winner
            departure.save()
    elif difference:
        departure.save()
        if departure.kind == Kind.RETIRED:
            return  # so many more, or fewer, were taken out of play
        if (holder := _holder(floor, departure)) is None:
            raise Refused(OUT_OF_PLAY())
        charge(floor, holder, difference)


def _holder(floor: Floor, departure: Departure | None) -> int | None:
    """Who now has the stack that left with a departure: its player or, if they are out, who took it."""
    while departure is not None and departure.kind not in (Kind.RETIRED, Kind.CANCELLED):
        holder = departure.by_id if departure.kind == Kind.OUT else departure.entrant_id
        if holder is None:
            break
        later = floor.departures.filter(
            entrant=holder, kind__in=[*EXITS, Kind.CANCELLED], pk__gt=departure.pk
        )
        if (departure := later.first()) is None and floor.table_of(holder):
            return holder
    return None


def _check_no_re_entry(floor: Floor, departure: Departure, seats: int) -> None:
    """`seats` is how many they should have by now: an undo has already put them back in theirs."""
    entrant = departure.entrant_id
    assert entrant is not None
    out_again = floor.departures.filter(entrant=entrant, kind__in=EXITS, pk__gt=departure.pk)
    if sum(entrant in table.seats for table in floor.tables) > seats or out_again.exists():
        raise Refused(RE_ENTERED(name=name_of(entrant)))


def _leavings(floor: Floor, table: Table) -> list[Leaving]:
    entrants, found = floor.entrants_at(table), []
    steps = table.match.live_steps.filter(is_deal=False, content__type=Leave.type)
    for content, state in steps.values_list("content", "before"):
        players, played = state["players"], state["played"]
        leaver = state["seats"][content["seat"]]
        gains = {
            index: player["total"] - player["total_before"]
            for index, player in enumerate(players)
            if played and player["last_deal"] == played
        }
        winner = max(gains, key=gains.__getitem__) if leaver in gains else leaver
        found.append(
            Leaving(
                entrant=entrants.get(leaver),
                seat=content["seat"],
                chips=players[leaver]["total"],
                hand=played if leaver in gains else None,
                started_with=players[leaver]["total_before"],
                winner=None if winner == leaver else entrants.get(winner),
            )
        )
    return found
