"""One of a fixed pair is replaced. The pair keeps its number, its seats and its results."""

from collections.abc import Sequence

from games.messages import Refused, Text
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Person
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.models import Entrant, in_two_seats
from scorekeeper.tournaments.rounds import match_sync
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round
from scorekeeper.web.edits import Edits

PLAYS_ELSEWHERE = Text(
    "replacing.plays_elsewhere",
    "{name} plays for pair {number}. Withdraw that pair first, and choose a round after its last.",
)

LOG_REPLACED = Text(
    "log.partner_replaced", "Replaced {one_person} with {other_person} from round {number} on."
)


def replace_partner(
    editor: TournamentEditor, entrant: int, seat: int, new: Person | str, first: int
) -> Person:
    """Replace one of a pair from round `first` on.

    At a table that has begun, the newcomer is taken to have played its deals.
    Someone who was replaced may come back. Whoever is left with no round leaves the tournament.
    One of a withdrawn pair changes places with the player who leaves, so that every pair stays whole.
    """
    editor.check_open()
    schedule, pair = ScheduleEditor.open(editor), editor.entrant(entrant)
    if not (pair.number and seat in (0, 1)):
        raise Refused(MOVED_ON())
    leaving = pair.people()[seat]
    own = [each for each in editor.entrants.values() if any(member.person == new for member in each.roll)]
    (person,) = [new] if own and isinstance(new, Person) else registration.newcomers(editor, [new])

    # The rounds just before, in which neither the pair nor the newcomer played, go to the newcomer too.
    since = first
    while since > 1 and not _any_took_part(schedule, [pair, *own], schedule.rounds[since - 2 : since - 1]):
        since -= 1
    moves = [(pair, seat, person)]
    for other in own:
        if other is not pair and person in other.people():
            if not other.withdrawn or _any_took_part(schedule, [other], schedule.published[since - 1 :]):
                raise Refused(PLAYS_ELSEWHERE(name=person.name, number=other.number or 0))
            moves.append((other, other.people().index(person), leaving))

    tables = [
        table for table in schedule.tables_in(schedule.published[since - 1 :]) if entrant in table.seats
    ]
    begun = [table for table in tables if table.begun]
    players = [match_sync.entrants_at(schedule.log_of(table)) for table in begun]
    for move in moves:
        _give_seat(editor.edits, *move, since)
    _check_nobody_plays_twice(editor)
    for table, entrants in zip(begun, players, strict=True):
        match_sync.seat_people(schedule, table, entrants)
    match_sync.create_matches(schedule, [table for table in tables if not table.begun])
    editor.tell_tables()

    def log() -> None:  # someone new has no id until they are saved
        line = LOG_REPLACED(one_person=leaving.pk, other_person=person.pk, number=first)
        actions.record(editor.organiser, line, editor.tournament.scope)

    editor.edits.after_save(log)
    return person


def _give_seat(edits: Edits, pair: Entrant, seat: int, person: Person, since: int) -> None:
    for member in [each for each in pair.roll if each.seat == seat and each.since >= since]:
        pair.roll.remove(member)
        edits.delete(member)
    if since == 1 or pair.people()[seat] != person:
        pair.add_member(edits, person, seat, since)


def _check_nobody_plays_twice(editor: TournamentEditor) -> None:
    members = [member for each in editor.entrants.values() for member in each.roll]
    if twice := in_two_seats((each.since, (each.entrant_id, each.seat), each.person_id) for each in members):
        name = next(member.person.name for member in members if member.person_id == twice[0])
        raise Refused(registration.ENTERED_ALREADY(name=name))


def _any_took_part(schedule: ScheduleEditor, pairs: Sequence[Entrant], rounds: Sequence[Round]) -> bool:
    came = set().union(*(schedule.everyone_in(round).difference(round.absent) for round in rounds))
    return any(pair.pk in came for pair in pairs)
