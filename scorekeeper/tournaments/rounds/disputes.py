"""The organiser's choices when a correction shows that someone should not have been in a knockout round."""

from django.utils.translation import gettext as _

from games.messages import Refused, Text
from scorekeeper.matches.log.corrections import StartAgain
from scorekeeper.tournaments import clock, engine, lifecycle
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.rounds import match_sync, swaps
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.i18n import translate

NO_STAND_IN = Text("dispute.no_stand_in", "Nobody who has earned that seat is left to take it.")

LOG_STANDS = Text("log.dispute_stands", "Let the seats of round {number} stand after a correction.")
LOG_RENAMED = Text(
    "log.dispute_renamed", "Gave the scores of {one_person} in round {number} to {other_person}."
)
LOG_REPLAYED = Text(
    "log.dispute_replayed",
    "Seated {other_person} instead of {one_person} in round {number}, to play it again.",
)

LOG_RECONSIDERED = Text("log.dispute_reconsidered", "Took back the decision on who plays in round {number}.")


def in_words(schedule: Schedule) -> list[str]:
    """Sentences that explain the disputed round, if there is one."""
    if (dispute := schedule.dispute) is None:
        return []
    if dispute.swaps:
        ways = _(
            "There is no winner until the desk has it played again, changes the names, or lets it stand."
        )
        return [*misplaced(schedule), ways]
    if dispute.left_out:
        return [
            *misplaced(schedule),
            _("There is no winner until the desk gives them a seat, or lets it stand."),
        ]
    before, round = (translate(each.title) for each in schedule.rounds[dispute.round - 2 : dispute.round])
    text = _("“%(round)s” decides nothing until it is clear who goes on from “%(before)s”.")
    return [text % {"round": round, "before": before}]


def misplaced(schedule: Schedule) -> list[str]:
    """A sentence for each player who should not be in the disputed round, or is missing from it."""
    if (dispute := schedule.dispute) is None:
        return []
    sentences, disputed = [], schedule.rounds[dispute.round - 1]
    round = translate(disputed.title)
    for wrong, right in dispute.swaps:
        stage = translate(table.stage_title) if (table := schedule.table_of(disputed, wrong)) else round
        text = _("By the results before it, %(wrong)s should not be in “%(round)s”.")
        if right:
            text = _("By the results before it, %(right)s should be in “%(round)s” instead of %(wrong)s.")
        names = {"wrong": schedule.players[wrong].name, "right": right and schedule.players[right].name}
        sentences.append(text % (names | {"round": stage}))
    text = _("By the results before it, %(right)s should be in “%(round)s”.")
    return sentences + [text % {"right": name, "round": round} for name in schedule.names(dispute.left_out)]


def let_stand(editor: TournamentEditor, number: int) -> None:
    round, dispute = _open_dispute(editor, number)
    round.settle(dispute.players)
    editor.log(round.named_in(LOG_STANDS(number=number)))


def reconsider(editor: TournamentEditor, number: int) -> None:
    """Forget whom the organiser let into the round or left out, so that the results decide again."""
    if not ((round := ScheduleEditor.open(editor).round(number)) and round.settled):
        raise Refused(MOVED_ON())
    round.settled = []
    editor.log(round.named_in(LOG_RECONSIDERED(number=number)))


def put_names_right(editor: TournamentEditor, number: int) -> None:
    """Put the right players in the round and keep its scores: they did play it, under the wrong names."""
    for wrong, right in _swaps(editor, number):
        _replace(editor, number, wrong, right, LOG_RENAMED)


def play_again(editor: TournamentEditor, number: int) -> None:
    """Seat the right players, and clear their tables. The round's other tables keep their results."""
    swaps = _swaps(editor, number)
    lifecycle.set_finished(editor, finished=False)
    for wrong, right in swaps:
        _replace(editor, number, wrong, right, LOG_REPLAYED)
    schedule, swapped = ScheduleEditor.open(editor), {entrant for swap in swaps for entrant in swap}
    round = schedule.rounds[number - 1]
    seated = swapped & schedule.everyone_in(round)  # a finalist may have gone to the match for third place
    cleared = [table for table in schedule.tables(round) if seated.intersection(table.seats)]
    for table in cleared:
        if table.begun:
            schedule.log_of(table).run(StartAgain(), editor.author)
    round.absent = sorted((set(round.absent) - swapped) | (seated - schedule.playing))
    match_sync.create_matches(schedule, cleared)
    if round is schedule.current:
        clock.reset(editor.tournament)
    editor.tell_tables()


def _replace(editor: TournamentEditor, number: int, wrong: int, right: int, logged: Text) -> None:
    schedule = ScheduleEditor.open(editor)
    swaps.exchange(schedule, schedule.rounds[number - 1], wrong, right)
    people = {"one_person": schedule.players[wrong].people, "other_person": schedule.players[right].people}
    editor.log(schedule.rounds[number - 1].named_in(logged(**people, number=number)))


def _open_dispute(editor: TournamentEditor, number: int) -> tuple[Round, engine.Dispute]:
    schedule = ScheduleEditor.open(editor)
    if not ((dispute := schedule.dispute) and dispute.round == number and dispute.players):
        raise Refused(MOVED_ON())
    return schedule.rounds[number - 1], dispute


def _swaps(editor: TournamentEditor, number: int) -> list[tuple[int, int]]:
    if not (swaps := [(wrong, right) for wrong, right in _open_dispute(editor, number)[1].swaps if right]):
        raise Refused(NO_STAND_IN())
    return swaps
