"""Keeps each table and its match in step."""

from collections.abc import Sequence

from games.match import places
from games.messages import Refused, Text
from games.table import Rules
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import adjustments, create
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.log.seat_commands import ChangePlayers
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import HOST, RoundTable, around_the_table

AT_THE_DESK = Text("table.at_the_desk", "Who plays at a tournament’s table is changed at the desk.")


def match_ids(tournament: Tournament, **filters: object) -> list[int]:
    tables = RoundTable.objects.filter(round__tournament=tournament, match__isnull=False, **filters)
    return list(tables.order_by("match_id").values_list("match_id", flat=True))


def create_matches(schedule: ScheduleEditor, tables: Sequence[RoundTable]) -> None:
    """Give tables that have not begun a match for those who are there.

    A table keeps its link and its code whoever sits at it, since they may be on paper.
    """
    tournament, edits = schedule.tournament, schedule.edits
    game, rules = tournament.game, tournament.game_rules
    fewest = schedule.setup.fewest_to_play(game)
    schedule.load_matches(tables)
    for table in tables:
        table.done = len(table.present) < fewest
        seated = table.seats if table.done else table.present
        people = around_the_table(schedule.entrants[each].people(table.round.number) for each in seated)
        log = schedule.log_of(table) if table.has_match else None
        if log and (table.done or _reuse(log, rules, people)):
            log.set_locked(locked=table.done)
        elif len(seated) >= fewest:  # if too few came, the match holds the code in case someone turns up
            link = log.match.link if log else None
            edits.track([link] if link and link.pk else [])
            record = create.blank_record(game, rules, people, dealer=0)  # as the draw and the sheets say
            new = create.start(edits, record, people, host=HOST, link=link)
            new.set_locked(locked=table.done)
            schedule.set_match(table, new)


def _reuse(log: LogEditor, rules: Rules, people: Sequence[Person]) -> bool:
    """Try to reuse the match for these people. If it has no history, they take over its seats."""
    first = log.match.first_table
    if (log.table, first.rules, len(first.players)) != (first, rules, len(people)):
        return False
    for participant, person in zip(log.players, people, strict=True) if log.match.last_change == 1 else ():
        participant.person = person
    return _people(log) == [person.pk for person in people]


def totals(schedule: ScheduleEditor, table: RoundTable) -> dict[int, int]:
    """The totals by entrant. Empty until the table has begun."""
    if not table.begun:
        return {}
    log = schedule.log_of(table)
    waiting = adjustments.pending(log.open_deal)
    return {entrant: log.match.totals[i] + waiting[i] for i, entrant in enumerate(entrants_at(log))}


def entrants_at(log: LogEditor) -> list[int]:
    """The entrant of each of the match's players, so a pair is there twice."""
    schedule, table = ScheduleEditor.at_table(log)
    by_person = schedule.seated_people(table)
    entrants = [by_person.get(person, 0) for person in _people(log)]
    if set(entrants) != set(table.present) or len(set(_people(log))) != len(entrants):
        raise Refused(AT_THE_DESK())
    return entrants


def seat_people(schedule: ScheduleEditor, table: RoundTable, entrants: Sequence[int]) -> None:
    """Give the players of a match that has begun to these entrants' people, with their scores."""
    log, round = schedule.log_of(table), table.round.number
    people = around_the_table(schedule.entrants[each].people(round) for each in dict.fromkeys(entrants))
    others = {i: person for i, person in enumerate(people) if person.pk != log.players[i].person_id}
    if others:
        log.run(ChangePlayers(people=others), schedule.editor.author)


def copy_result(table: RoundTable, log: LogEditor, entrants: Sequence[int]) -> None:
    """Take the order of the seats and the result from the match. `entrants` are its players, in its order."""
    state = log.table
    order = [player for player in state.seats if player is not None]
    order += [player for player in range(len(entrants)) if player not in order]
    order = order[: len(set(entrants))]  # the first of a pair stands for both
    queue, absent = iter(order), table.round.absent
    table.seats = [entrant if entrant in absent else entrants[next(queue)] for entrant in table.seats]
    table.scores = table.places = None
    if state.over:
        ranks = places(log.game, state)
        table.scores = [state.players[player].net for player in order]
        table.places = [ranks[player] for player in order]
    table.done = state.over


def has_begun(log: LogEditor) -> bool:
    return log.match.over or bool(log.match.deals_played) or log.open_deal.has_entries


def mark_draws_outdated(schedule: ScheduleEditor, after: int | None = None) -> None:
    """Mark the rounds that were drawn from the old standings, so that the desk offers a new draw.

    They keep their seats meanwhile. By default these are the round in play and those after it.
    """
    for round in schedule.rounds[after or max(1, schedule.tournament.round - 1) :]:
        if round.stage or schedule.format is engine.Pairing.SWISS:
            round.outdated = round.outdated or not schedule.any_table([round], begun=True)


def _people(log: LogEditor) -> list[int]:
    return [participant.person_id for participant in log.players]
