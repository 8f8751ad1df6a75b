"""Eliminations at tables that do not record their hands, and undoing any elimination."""

from collections.abc import Sequence

from django.utils import timezone

from games.entries import Adjust, Depth, Points
from games.events import Leave
from games.match import DealRecord
from games.messages import Refused, Text
from scorekeeper.matches.log.corrections import Remove
from scorekeeper.matches.log.deal_commands import EnterDeal
from scorekeeper.matches.log.editor import Author, LogEditor
from scorekeeper.matches.models import Step
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.freezeout import reconcile
from scorekeeper.tournaments.freezeout.floor import IN_A_HAND, Floor
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, FreezeoutTable
from scorekeeper.tournaments.models import Entrant

UNDONE = Text("freezeout.undone", "That elimination has been undone or changed since.")
LAST_PLAYER = Text("freezeout.last_player", "{name} is the last player left, and has won.")
NO_CHIPS = Text("freezeout.no_chips", "They need at least one chip to come back with.")
LATER_HANDS = Text(
    "freezeout.later_hands",
    "That hand cannot be taken out, because its chips have been played with since. "
    "The organiser can give chips back from the desk.",
)

LOG_OUT = Text("log.freezeout_out", "Recorded {people} as out.")
LOG_RETIRED = Text("log.freezeout_retired", "Took {person} and {chips} chips out of play.")
LOG_UNDONE = Text("log.freezeout_undone", "Undid the elimination of {person}.")


def knock_out(
    editor: TournamentEditor,
    table: FreezeoutTable,
    out: Sequence[Sequence[int]],
    winner: int | None,
    author: Author,
) -> None:
    """Enter a hand in which the players `out` lose all their chips to the winner.

    They are grouped by the stack that they started it with, largest first. If nobody knows who won, nobody
    is credited, and the chips are kept with the table's largest stack until the next count.
    """
    editor.check_open()
    floor = Floor.of(editor)
    table = floor.table(table.pk)
    log, losers = floor.log(table), [entrant for group in out for entrant in group]
    others = [entrant for entrant in table.players if entrant not in losers]
    holder = max(others, key=table.stack_of, default=0) if winner is None else winner
    named, present = [holder, *losers], log.table.present
    if any(entrant in named and seat not in present for seat, entrant in enumerate(table.seats)):
        floor.deal_now(table)  # someone who had only just sat down was in this hand after all
    dealt_in = {table.seats[seat]: seat for seat in log.game.dealt_in(log.table)}
    stacks, adjustments = list(table.stacks), log.open_deal.deal(log.game).entries
    for entry in adjustments:
        if not isinstance(entry, Adjust):
            raise Refused(IN_A_HAND(number=table.number))
        stacks[entry.seat] += entry.points
    if not losers or len(set(named)) < len(named) or not dealt_in.keys() >= set(named):
        raise Refused(MOVED_ON())

    won = {seat: -stacks[seat] if entrant in losers else 0 for entrant, seat in dealt_in.items()}
    won[dealt_in[holder]] = -sum(won.values())
    earlier = len(floor.departures)
    points = (Points(seat, chips) for seat, chips in won.items())
    log.run(EnterDeal(DealRecord(Depth.POINTS, (*adjustments, *points))), author)
    table.records = False
    # The log has only the last counted stacks, so rank them by the order that the table gave.
    for rank, group in enumerate(reversed(out)):
        for left in floor.departures[earlier:]:
            if left.entrant_id in group:
                left.unrecorded, left.started_with, left.by_id = True, rank, winner
    if editor.organiser:
        editor.log(LOG_OUT(people=[floor.person(loser) for loser in losers]))


def retire(editor: TournamentEditor, entrant: Entrant) -> int:
    """Take a player who is going home out of play, with their chips. Returns how many they had."""
    editor.check_open()
    floor = Floor.of(editor)
    if (table := floor.table_of(entrant.pk)) is None:
        raise Refused(MOVED_ON())
    if floor.players_left < 2:
        raise Refused(LAST_PLAYER(name=entrant.person.name))
    floor.check_between_hands(table)
    when = {"order": floor.next_order(), "entered": timezone.now()}
    chips = floor.unseat(table, entrant.pk, Departure.Kind.RETIRED, **when).chips
    reconcile.settle(floor)
    editor.log(LOG_RETIRED(person=entrant.person.pk, chips=chips))
    return chips


def find(floor: Floor, elimination: int) -> tuple[Departure, int]:
    """The departure with this id and its entrant. Refuses unless it is their current elimination."""
    left = next((left for left in floor.departures if left.pk == elimination), None)
    if left is None or left.entrant_id is None:
        raise Refused(UNDONE())
    if floor.exit_of(left.entrant_id) is not left:
        re_entered = left.kind in EXITS
        raise Refused(reconcile.RE_ENTERED(name=floor.name(left.entrant_id)) if re_entered else UNDONE())
    return left, left.entrant_id


def fatal_hand(log: LogEditor, departure: Departure) -> Step | None:
    """The hand in which they lost their last chip."""
    leave = [step for step in log.steps if step.is_event(Leave)][departure.number]
    player = leave.seats[departure.seat]
    hands = [step for step in log.steps if step.is_deal and step.position < leave.position]
    if not hands or player is None or player not in hands[-1].seats:
        return None
    return None if hands[-1].table_after(log.game).players[player].total else hands[-1]


def undo(editor: TournamentEditor, elimination: int, at: int | None = None) -> None:
    """Take out the hand that knocked them out, which brings back everyone who lost to it."""
    editor.check_open()
    floor = Floor.of(editor)
    departure, entrant = find(floor, elimination)
    if at not in (None, departure.table_id):
        raise Refused(MOVED_ON())
    if departure.kind == Departure.Kind.RETIRED:
        reconcile.bring_back(floor, departure, departure.chips)
    else:
        if (hand := fatal_hand(floor.log(departure.table), departure)) is None:
            raise Refused(LATER_HANDS())
        try:
            floor.write(departure.table, Remove(hand.pk))
        except Refused:
            raise Refused(LATER_HANDS()) from None
        reconcile.reconcile_table(floor, departure.table)
        if floor.table_of(entrant) is None:
            raise Refused(LATER_HANDS())
    _finish(floor, entrant)


def give_back(editor: TournamentEditor, elimination: int, chips: int, giver: int) -> None:
    """Undo an elimination but keep its hand, with chips from someone who is still in."""
    editor.check_open()
    floor = Floor.of(editor)
    departure, entrant = find(floor, elimination)
    if chips < 1:
        raise Refused(NO_CHIPS())
    if departure.kind != Departure.Kind.OUT or floor.table_of(giver) is None:
        raise Refused(MOVED_ON())
    reconcile.charge(floor, giver, -chips)
    reconcile.bring_back(floor, departure, chips)
    _finish(floor, entrant)


def _finish(floor: Floor, entrant: int) -> None:
    reconcile.settle(floor)
    if floor.editor.organiser:
        floor.editor.log(LOG_UNDONE(person=floor.person(entrant)))
