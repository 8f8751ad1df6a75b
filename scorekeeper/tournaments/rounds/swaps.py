"""Two players change places in a round, before or after deals were entered."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext

from games.entries import Adjust
from games.events import End, Reseat
from games.match import play
from games.messages import Refused, Text
from games.referee import ADJUSTED
from scorekeeper.matches.log import adjustments
from scorekeeper.matches.log.corrections import ReplaceWithTotals
from scorekeeper.matches.log.editor import Author, LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.models import Change, Step
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.rounds import match_sync
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round, RoundTable

TWO_PLAYERS = Text("swap.two_players", "Choose two different names, at least one of them at a table.")
BEGAN_WITHOUT = Text("swap.began_without", "Table {number} began without them, so their seat is not in play.")
SHARED_SCORE = Text("swap.shared_score", "Partners share their score, so it must stay with the seat.")

LOG_SWAPPED = Text("log.swapped", "Swapped {one_person} and {other_person} in round {number}.")
LOG_SWAPPED_SEAT = Text(
    "log.swapped_seat",
    "Swapped {one_person} and {other_person} in round {number}. The scores stayed with the seats.",
)
LOG_SWAPPED_PERSON = Text(
    "log.swapped_person",
    "Swapped {one_person} and {other_person} in round {number}. The scores followed the players.",
)


def swap(editor: TournamentEditor, number: int, one: int, other: int, *, scores_follow: bool = False) -> None:
    """Swap two players in a round. Either may have a bye, or not be in it, and then replaces the other."""
    schedule = ScheduleEditor.open(editor)
    round = schedule.round(number)
    if round is None or not {one, other} <= schedule.players.keys():
        raise Refused(MOVED_ON())
    at = {entrant: table for entrant in (one, other) if (table := schedule.table_of(round, entrant))}
    if one == other or not at:
        raise Refused(TWO_PLAYERS())
    for entrant, table in at.items():
        if table.begun and entrant in round.absent:
            raise Refused(BEGAN_WITHOUT(number=table.number))

    begun = any(table.begun for table in at.values())
    if begun and scores_follow and round.changing_partners:
        raise Refused(SHARED_SCORE())
    if begun and scores_follow and at.get(one) is at.get(other):
        _change_chairs(schedule, at[one], one, other)
    else:
        inside = schedule.for_engine(round).contenders
        exchange(schedule, round, one, other, scores_follow=begun and scores_follow)
        if round.is_cut and not {one, other} <= inside:
            _settle(schedule, round, {one, other})
    if round.published:
        match_sync.mark_draws_outdated(schedule, after=number)
        editor.tell_tables()
    text = LOG_SWAPPED if not begun else LOG_SWAPPED_PERSON if scores_follow else LOG_SWAPPED_SEAT
    people = schedule.players[one].people, schedule.players[other].people
    editor.log(round.named_in(text(one_person=people[0], other_person=people[1], number=number)))


def _change_chairs(schedule: ScheduleEditor, table: RoundTable, one: int, other: int) -> None:
    present = table.present
    order = [present.index({one: other, other: one}.get(entrant, entrant)) for entrant in present]
    if schedule.setup.of_pairs:
        order += [seat + len(present) for seat in order]
    schedule.log_of(table).run(AddEvents([Reseat(tuple(order))]), schedule.editor.author)


def exchange(
    schedule: ScheduleEditor, round: Round, one: int, other: int, *, scores_follow: bool = False
) -> None:
    """Give each the other's seat or bye. Unless `scores_follow`, the deals stay with the seats."""
    partner = {one: other, other: one}
    at = {entrant: table for entrant in partner if (table := schedule.table_of(round, entrant))}
    touched = [table for table in schedule.tables(round) if partner.keys() & table.seats]
    begun = [table for table in touched if table.begun]
    players = [match_sync.entrants_at(schedule.log_of(table)) for table in begun]
    won = {
        entrant: match_sync.totals(schedule, table)[entrant] - player.bought
        for table, entrants in zip(begun, players, strict=True)
        for entrant, player in zip(entrants, schedule.log_of(table).table.players, strict=True)
    }

    round.byes = [partner.get(entrant, entrant) for entrant in round.byes]
    if begun:  # whoever really played those deals was not absent
        round.absent = [partner.get(entrant, entrant) for entrant in round.absent]
    for table in touched:
        table.seats = [partner.get(entrant, entrant) for entrant in table.seats]
    for table, entrants in zip(begun, players, strict=True):
        match_sync.seat_people(schedule, table, [partner.get(each, each) for each in entrants])
    if round.published:
        match_sync.create_matches(schedule, [table for table in touched if table not in begun])

    for left, table in at.items() if scores_follow else ():
        difference = won.get(partner[left], 0) - won.get(left, 0)
        if difference and partner[left] in table.present and table.is_played:
            _carry(schedule.log_of(table), schedule.editor.author, partner[left], difference)


def _carry(log: LogEditor, author: Author, entrant: int, points: int) -> None:
    """Move a player's points to this match as an adjustment, since their deals were played against others."""
    entrants, was_over = match_sync.entrants_at(log), log.match.over
    player = entrants.index(entrant)
    deal = next((step for step in reversed(log.steps[:-1]) if step.is_deal and step.counts), log.open_deal)
    reason = gettext("Score carried from another seat")
    adjustment = Adjust(seat=deal.seats.index(player), points=points, reason=reason)
    if was_over and not _counts(log, deal, adjustment):  # the match was won in the middle of that deal
        totals = [
            total + points * (each == entrant) for each, total in zip(entrants, log.match.totals, strict=True)
        ]
        log.run(ReplaceWithTotals(totals), author)
    else:
        log.run(_Carry(deal, adjustment), author)
    if was_over and not log.match.over:  # the total that reached the target has gone to another table
        log.run(AddEvents([End()]), author)


@dataclass(frozen=True)
class _Carry:
    """Add an adjustment to a deal which, unlike that of `AddAdjustment`, need not be saved yet."""

    kind = Change.Kind.ADJUST

    deal: Step
    adjustment: Adjust

    def apply(self, editor: LogEditor) -> None:
        adjustments.add(
            editor, self.deal, [replace(self.adjustment, reason=editor.note_key(self.adjustment.reason))]
        )


def _counts(log: LogEditor, step: Step, adjustment: Adjust) -> bool:
    """Whether an adjustment at the end of this deal would be scored."""
    deal = step.deal(log.game)
    played = play(log.game, step.table_before(log.game), replace(deal, entries=(*deal.entries, adjustment)))
    return not step.counts or any(
        line.message == ADJUSTED(reason=adjustment.reason) for line in played.outcome.lines
    )


def _settle(schedule: ScheduleEditor, round: Round, swapped: set[int]) -> None:
    """Record that the organiser chose these players for a knockout round, so that it is not disputed."""
    state = schedule.state_as_played(schedule.rounds[: round.number])
    if dispute := engine.dispute_in(state, round.number, engine.places_by_points(state)):
        for group in ({wrong, right or wrong} for wrong, right in dispute.swaps):
            round.settle(group | swapped if group & swapped else ())
        round.settle(swapped.intersection(dispute.left_out))
