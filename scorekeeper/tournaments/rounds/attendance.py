"""People who leave, come back or come late, once rounds have been published."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from games.form_input import Incomplete
from games.messages import Refused, Text
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.rounds import draws, match_sync, swaps
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule

NO_GAP = Text("rounds.no_gap", "Round {number} has no free seat. Draw the remaining rounds again instead.")
TABLE_CLOSED = Text("rounds.table_closed", "Table {number} is full or has begun. Choose another.")
ALREADY_MEET = Text("rounds.already_meet", "Those two already have their game in another round.")
TOO_FEW = Text("rounds.too_few_late", "A new table needs at least {least} of them. Seat more there.")

LOG_WITHDRAWN = Text("log.withdrawn", "Withdrew {people} from round {number} on.")
LOG_BACK = Text("log.back", "Brought {person} back.")
LOG_JOINED = Text("log.joined", "Seated {person}: {table}.")
LOG_GAPS = Text("log.gaps", "Gave {people} free seats in the rounds to come.")


def withdraw(editor: TournamentEditor, entrants: Collection[int], first: int) -> None:
    """Withdraw them from round `first` on.

    Everyone else keeps their seat, and a table that has begun plays on.
    """
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    leaving = [schedule.entrants[entrant] for entrant in sorted(schedule.playing.intersection(entrants))]
    if not (ids := {entrant.pk for entrant in leaving}):
        return
    last = max(entrant.withdrawal_order for entrant in schedule.entrants.values())
    for order, entrant in enumerate(leaving, last + 1):
        entrant.withdrawn, entrant.withdrawal_order = True, order
    for round in schedule.published[max(first, editor.tournament.round, 1) - 1 :]:
        at = [
            table for table in schedule.tables(round) if not table.begun and ids.intersection(table.present)
        ]
        gone = ids & set(round.resting).union(*(table.present for table in at))
        round.absent = sorted({*round.absent, *gone})
        match_sync.create_matches(schedule, at)
        _make_up_fours(schedule, round)
    editor.tell_tables()
    editor.log(LOG_WITHDRAWN(people=schedule.people(sorted(ids)), number=first))


def bring_back(editor: TournamentEditor, entrant: int, first: int) -> None:
    """Undo a withdrawal, from round `first` on. If their seat is gone, they count as a latecomer."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    if not ((returning := schedule.entrants.get(entrant)) and returning.withdrawn):
        return
    returning.withdrawn, returning.withdrawal_order = False, 0
    for round in schedule.rounds[max(first, editor.tournament.round, 1) - 1 :]:
        table = schedule.table_of(round, entrant)
        if entrant in round.absent and not (table and table.begun):
            round.absent.remove(entrant)
            match_sync.create_matches(schedule, [table] if table and round.published else [])
            _make_up_fours(schedule, round)
    editor.tell_tables()
    editor.log(LOG_BACK(person=schedule.players[entrant].people))


def left_out(schedule: Schedule, round: Round) -> set[int]:
    """Who is playing, and yet has neither a seat nor a bye."""
    return set() if round.is_cut else schedule.playing - (schedule.everyone_in(round) - set(round.absent))


def alone(schedule: Schedule, round: Round) -> set[int]:
    """The players whose table-mates did not come. Empty in formats that give a walkover."""
    if round.stage or schedule.laps:
        return set()
    return {entrant for table in schedule.tables(round) if not table.is_played for entrant in table.present}


def seatless(schedule: Schedule) -> set[int]:
    """Who could still be given a seat in the round in play."""
    round = schedule.current
    if round is None or (schedule.is_done(round) and schedule.has_begun(round)):
        return set()
    return left_out(schedule, round) | (alone(schedule, round) & schedule.playing)


def waiting(schedule: Schedule) -> set[int]:
    """Who is missing from a round that is published but has not started."""
    return set().union(
        *(left_out(schedule, round) for round in schedule.ahead if not schedule.has_begun(round))
    )


def gaps(schedule: Schedule, round: Round) -> list[RoundTable]:
    """Short tables that have not begun."""
    return [
        table for table in schedule.tables(round) if not table.begun and len(table.present) < round.full_table
    ]


def can_open_a_table(schedule: Schedule, round: Round) -> bool:
    """Whether one more player makes a full table of those who sit out."""
    return len(round.resting) + 1 >= round.full_table


def has_seat_for(schedule: Schedule, round: Round, entrant: int) -> bool:
    """Whether `join` could seat them anywhere."""
    short = [table for table in gaps(schedule, round) if entrant not in table.present]
    return any(_may_join(schedule, entrant, table) for table in short) or bool(
        _company(schedule, round, entrant)
    )


def room(schedule: Schedule, round: Round) -> int:
    """How many latecomers the round can take without moving anyone."""
    free = sum(round.full_table - len(table.present) for table in gaps(schedule, round))
    return free + len(round.resting) // (round.full_table - 1)


def join(editor: TournamentEditor, entrant: int, number: int | None) -> RoundTable:
    """Seat someone in the round in play: at a short table, or else with those who sit out."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    round = schedule.current
    if round is None or entrant not in left_out(schedule, round) | alone(schedule, round):
        raise Refused(MOVED_ON())
    table = next((table for table in gaps(schedule, round) if table.number == number), None)
    if table is None and (number or not can_open_a_table(schedule, round)):
        raise Refused(TABLE_CLOSED(number=number) if number else MOVED_ON())
    if not (_company(schedule, round, entrant) if table is None else _may_join(schedule, entrant, table)):
        raise Refused(ALREADY_MEET())
    table = _seat(schedule, round, entrant, table)
    editor.tell_tables()
    editor.log(LOG_JOINED(person=schedule.players[entrant].people, table=table.title))
    return table


def fewest_at_a_table(schedule: Schedule) -> int:
    return max(2, schedule.setup.layout(schedule.tournament.game).min_seats)


def can_sit_together(schedule: Schedule) -> bool:
    """Whether those without a seat are enough for a table of their own. A final gets no second table."""
    round = schedule.current
    if round is None or round.stage == Round.Stage.FINAL:
        return False
    return len(seatless(schedule)) >= fewest_at_a_table(schedule)


def seat_together(editor: TournamentEditor, entrants: Sequence[int]) -> list[RoundTable]:
    """Give latecomers as few new tables as hold them, in the round in play."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    round = schedule.current
    if round is None or round.stage == Round.Stage.FINAL:
        raise Refused(MOVED_ON())
    if set(entrants) - left_out(schedule, round) - alone(schedule, round):
        raise Refused(MOVED_ON())
    count, least = -(-len(entrants) // round.full_table), fewest_at_a_table(schedule)
    tables = []
    for company in (entrants[start::count] for start in range(count)):
        if len(company) < least:
            raise Incomplete(TOO_FEW(least=least))
        if not all(_may_meet(schedule, one, other) for one, other in combinations(company, 2)):
            raise Refused(ALREADY_MEET())
        editor.tournament.game_rules.check(schedule.setup.players_at(len(company)))
        tables.append(table := _new_table(schedule, round, company))
        for entrant in company:
            editor.log(LOG_JOINED(person=schedule.players[entrant].people, table=table.title))
    editor.tell_tables()
    return tables


def fill_gaps(editor: TournamentEditor) -> list[tuple[int, RoundTable]]:
    """Put each latecomer in a free seat, with those whom they have met least, and move nobody else."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    seated = []
    for entrant in sorted(waiting(schedule)):
        own = [table for round in schedule.published if (table := schedule.table_of(round, entrant))]
        met = Counter(other for table in own for other in table.present)
        for round in schedule.ahead:
            if entrant not in left_out(schedule, round) or schedule.has_begun(round):
                continue
            free = [table for table in gaps(schedule, round) if _may_join(schedule, entrant, table)]
            free.sort(key=lambda t: (not t.present, len(t.present), sum(met[p] for p in t.present)))
            if free or _company(schedule, round, entrant):
                table = _seat(schedule, round, entrant, free[0] if free else None)
                met.update(table.present)
                seated.append((entrant, table))
            elif schedule.laps and room(schedule, round):  # with nobody new to play, it is a free round
                round.byes = sorted({*round.byes, entrant})
                round.absent = [other for other in round.absent if other != entrant]
            else:
                raise Refused(NO_GAP(number=round.number))
    if seated:
        editor.tell_tables()
        editor.log(LOG_GAPS(people=schedule.people(sorted({entrant for entrant, _ in seated}))))
    return seated


def first_to_redraw(schedule: Schedule, first: int) -> int | None:
    """The first published round, from `first` on, that has no scores in it or after it."""
    number = None
    for round in reversed(schedule.published[max(first, 1) - 1 :]):
        if schedule.has_begun(round):
            break
        number = round.number
    return number


def redraw(editor: TournamentEditor, number: int, seed: int | None = None) -> None:
    """Draw these rounds again. The new seats are drafts, for the organiser to look over."""
    draws.unpublish(editor, number)
    draws.draw(editor, number, again=True, seed=seed)


def _make_up_fours(schedule: ScheduleEditor, round: Round) -> None:
    """Where partners change, three cannot play. So those without a game take the seats of the absent."""
    if not (round.changing_partners and round.published):
        return
    short = [table for table in schedule.tables(round) if not table.is_played and len(table.seats) == 4]
    short.sort(key=lambda table: -len(table.present))
    for index, table in enumerate(short):
        empty = [seat for seat, entrant in enumerate(table.seats) if entrant in round.absent]
        free = [*round.resting, *(entrant for other in short[:index:-1] for entrant in other.present)]
        for seat in empty if len(free) >= len(empty) else ():
            # Those who sit out go first, and of them one who is new to that seat's partner.
            had = _partners_of(schedule, table.seats[(seat + 2) % 4])
            free.remove(stand_in := min(round.resting or free, key=had.count))
            swaps.exchange(schedule, round, table.seats[seat], stand_in)


def _partners_of(schedule: Schedule, entrant: int) -> list[int]:
    """Their partners in the published rounds, where partners change."""
    sides = (side for table in schedule.tables_in(schedule.published) for side in table.sides)
    return [other for side in sides if entrant in side for other in side if other != entrant]


def _seat(schedule: ScheduleEditor, round: Round, entrant: int, table: RoundTable | None) -> RoundTable:
    if table is None:
        return _new_table(schedule, round, [*_company(schedule, round, entrant), entrant])
    _take_from_round(schedule, round, entrant, but=table)
    if entrant not in table.seats:
        empty = next(
            (seat for seat, other in enumerate(table.seats) if other in round.absent), len(table.seats)
        )
        table.seats[empty : empty + 1] = [entrant]
    match_sync.create_matches(schedule, [table])
    return table


def _new_table(schedule: ScheduleEditor, round: Round, entrants: Sequence[int]) -> RoundTable:
    for entrant in entrants:
        _take_from_round(schedule, round, entrant)
    number = max(other.number for other in schedule.tables(round)) + 1
    go_on = min(schedule.tables(round)[0].go_on, len(entrants) - 1)
    table = RoundTable(round=round, number=number, seats=list(entrants), go_on=go_on)
    schedule.tables(round).append(schedule.edits.add(table))
    match_sync.create_matches(schedule, [table])
    return table


def _take_from_round(schedule: Schedule, round: Round, entrant: int, but: RoundTable | None = None) -> None:
    """Clear their bye, their absence and their seat, unless that is at the table `but`."""
    if (former := schedule.table_of(round, entrant)) and former is not but:
        former.seats.remove(entrant)
    round.byes = [other for other in round.byes if other != entrant]
    round.absent = [other for other in round.absent if other != entrant]


def _company(schedule: Schedule, round: Round, entrant: int) -> list[int]:
    """Those who sit out and would make a full table with this player. Empty if there are too few."""
    willing = [other for other in round.resting if _may_meet(schedule, entrant, other)]
    return willing[: round.full_table - 1] if len(willing) + 1 >= round.full_table else []


def _may_join(schedule: Schedule, entrant: int, table: RoundTable) -> bool:
    return entrant in table.seats or all(_may_meet(schedule, entrant, other) for other in table.present)


def _may_meet(schedule: Schedule, one: int, other: int) -> bool:
    """Whether the two may be paired: in a round robin, only if they still have a game to be drawn."""
    if not schedule.laps:
        return True
    own = (schedule.table_of(round, one) for round in schedule.published if not round.stage)
    return sum(other in table.seats for table in own if table) < schedule.laps
