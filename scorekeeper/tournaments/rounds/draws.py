"""A round's life: drawn, looked over, published, started, and perhaps taken back."""

import secrets
import zlib
from dataclasses import replace

from games.messages import Plural, Refused, Text
from scorekeeper.tournaments import clock, engine
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.engine.pairing.draw import LAPS
from scorekeeper.tournaments.models import Entrant
from scorekeeper.tournaments.rounds import match_sync
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.models import Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule

MAX_TABLES = 3000  # in one draw, since each becomes a match

UNFINISHED = Text("rounds.unfinished", "{table} has no result yet. Finish it, or end it as it stands.")
ALL_PLAYED = Text("rounds.all_played", "Every round has been drawn. Add a round, or finals.")
HAS_SCORES = Text("rounds.has_scores", "{table} already has scores, so its round must stay as it is.")
OTHER_PLAYERS = Text("rounds.other_players", "The players have changed since this draw. Draw again.")
TOO_LARGE = Plural(
    "rounds.too_large",
    "That is too many tables to draw at once. Choose {count} round, and add more later.",
    "That is too many tables to draw at once. Choose {count} rounds at most, and add more later.",
)
AFTER_FINALS = Text("rounds.after_finals", "The finals have been published. Take them back first.")
BAD_PIN = Text("rounds.bad_pin", "Choose a table from 1 to {most}.")

LOG_DRAWN = Text("log.drawn", "Made a draw from round {number} on.")
LOG_DISCARDED = Text("log.discarded", "Discarded the draw from round {number} on.")
LOG_PUBLISHED = Text("log.published", "Published the seats from round {number} on.")
LOG_STARTED = Text("log.round_started", "Started round {number}.")
LOG_STAGE_DRAWN = Text("log.stage_drawn", "Made a draw: {round}.")
LOG_STAGE_PUBLISHED = Text("log.stage_published", "Published the seats: {round}.")
LOG_STAGE_STARTED = Text("log.stage_started", "Started: {round}.")
LOG_TAKEN_BACK = Text("log.taken_back", "Took back the seats from round {number} on.")
LOG_KEPT = Text("log.draw_kept", "Kept the draw of round {number} after a correction.")
LOG_LENGTH = Plural(
    "log.length", "Set the tournament to {count} round.", "Set the tournament to {count} rounds."
)
LOG_FINALS = Text("log.finals", "Set finals for the best {number}.")
LOG_NO_FINALS = Text("log.no_finals", "Set the tournament to have no finals.")
LOG_PINNED = Text("log.pinned", "Pinned {person} to table {number}.")
LOG_UNPINNED = Text("log.unpinned", "Unpinned {person}.")


def main_rounds_left(schedule: Schedule) -> int:
    """How many rounds are still to be drawn after the published ones, finals apart."""
    published = schedule.published
    if schedule.format is engine.Pairing.KNOCKOUT or any(round.stage for round in published):
        return 0
    if schedule.setup.rounds and schedule.format not in LAPS:
        return max(0, schedule.setup.rounds - len(published))
    usual = engine.usual_rounds(schedule.engine_state(published), schedule.format)
    left = usual if schedule.format in LAPS else usual - len(published)
    return max(0, min(left, schedule.setup.rounds - len(published)) if schedule.setup.rounds else left)


def knockout_is_due(schedule: Schedule) -> bool:
    published = schedule.published
    if not (published and published[-1].stage):
        return schedule.format is engine.Pairing.KNOCKOUT or bool(schedule.setup.finals)
    return bool(engine.rounds_left(schedule.engine_state(published), engine.Pairing.KNOCKOUT))


def next_stage(schedule: Schedule) -> Round.Stage:
    """The stage of the next round, in a knockout that is under way."""
    left = engine.rounds_left(schedule.engine_state(schedule.published), engine.Pairing.KNOCKOUT)
    return {1: Round.Stage.FINAL, 2: Round.Stage.SEMI_FINALS}.get(left or 0, Round.Stage.KNOCKOUT)


def draw(editor: TournamentEditor, number: int, *, again: bool = False, seed: int | None = None) -> None:
    """Draft round `number`, and all later ones where the format allows. Asking twice draws once."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    if schedule.round(number) and not again:
        return
    if number != len(schedule.published) + 1:
        raise Refused(MOVED_ON())
    drawn = _drawn(schedule, secrets.randbits(32) if seed is None else seed)
    if not drawn:
        if not schedule.drafts:
            raise Refused(ALL_PLAYED())
        discard(editor)  # a withdrawal has left nothing to play for
        return
    for size in {len(table.players) for round in drawn for table in round.tables}:
        editor.tournament.game_rules.check(schedule.setup.players_at(size))
    schedule.load_matches(schedule.tables_in(schedule.drafts))
    for offset, round in enumerate(drawn):
        _store(schedule, number + offset, round)
    schedule.delete_rounds(after=number + len(drawn) - 1)
    _log(editor, schedule.rounds[number - 1], LOG_DRAWN, LOG_STAGE_DRAWN)


def discard(editor: TournamentEditor) -> None:
    schedule = ScheduleEditor.open(editor)
    if drafts := schedule.drafts:
        schedule.delete_rounds(after=len(schedule.published))
        editor.log(drafts[0].named_in(LOG_DISCARDED(number=drafts[0].number)))


def steady_seed(schedule: Schedule) -> int:
    """A seed from the earlier draws, so that a draw comes out the same in its preview and its save."""
    return zlib.crc32(repr([table.seats for table in schedule.tables_in(schedule.rounds)]).encode())


def has_other_players(schedule: Schedule) -> bool:
    """Whether someone has come or gone since the drafts were drawn."""
    for round in schedule.drafts:
        drawn = schedule.everyone_in(round) - set(round.absent)
        if drawn - schedule.playing or (drawn != schedule.playing and not round.is_cut):
            return True
    return False


def publish(editor: TournamentEditor) -> None:
    """Give every draft its matches, and show its seats."""
    editor.check_open()
    schedule = ScheduleEditor.open(editor)
    if not (drafts := schedule.drafts):
        return
    if has_other_players(schedule):
        raise Refused(OTHER_PLAYERS())
    if not schedule.setup.rounds and schedule.format in (engine.Pairing.ROTATION, engine.Pairing.SWISS):
        # Fix the number of rounds now, since the default changes with the number of players.
        total = len(schedule.published) + main_rounds_left(schedule)
        editor.tournament.setup = replace(schedule.setup, rounds=total).plain()
    match_sync.create_matches(schedule, schedule.tables_in(drafts))
    for round in drafts:
        round.published, round.outdated = True, False
    editor.tell_tables()
    _log(editor, drafts[0], LOG_PUBLISHED, LOG_STAGE_PUBLISHED)


def start(editor: TournamentEditor, number: int) -> None:
    """Move on to a published round, and lock the results before it. Asking twice moves on once."""
    editor.check_open()
    tournament, schedule = editor.tournament, ScheduleEditor.open(editor)
    if number <= tournament.round:
        return
    if number != tournament.round + 1 or not schedule.ahead:
        raise Refused(MOVED_ON())
    schedule.set_locked([t for t in schedule.tables_in(schedule.rounds[: number - 1]) if t.done], locked=True)
    tournament.round = number
    clock.reset(tournament)
    editor.tell_tables()
    _log(editor, schedule.rounds[number - 1], LOG_STARTED, LOG_STAGE_STARTED)


def unpublish(editor: TournamentEditor, number: int) -> None:
    """Make drafts again of this round and those after it. Their tables keep their links and codes."""
    editor.check_open()
    tournament, schedule = editor.tournament, ScheduleEditor.open(editor)
    tables = schedule.tables_in(rounds := schedule.published[number - 1 :])
    if begun := [table for table in tables if table.begun]:
        raise Refused(HAS_SCORES(table=begun[0].title))
    if not rounds:
        return
    for round in rounds:
        round.published = False
    schedule.set_locked(tables, locked=True)
    if tournament.round >= number:
        tournament.round = number - 1
        clock.reset(tournament)
    editor.tell_tables()
    editor.log(rounds[0].named_in(LOG_TAKEN_BACK(number=number)))


def keep(editor: TournamentEditor, number: int) -> None:
    if (round := ScheduleEditor.open(editor).round(number)) and round.outdated:
        round.outdated = False
        editor.log(round.named_in(LOG_KEPT(number=number)))


def set_length(editor: TournamentEditor, rounds: int | None, finals: int | None) -> None:
    """Add or cut rounds, and choose how many play the finals."""
    editor.check_open()
    tournament = editor.tournament
    schedule = ScheduleEditor.open(editor)
    if schedule.format is engine.Pairing.KNOCKOUT or any(round.stage for round in schedule.published):
        raise Refused(AFTER_FINALS())
    if finals:
        engine.rounds_left(schedule.engine_state([]), engine.Pairing.KNOCKOUT, top=finals)
    was = schedule.setup
    tournament.setup = replace(was, rounds=rounds, finals=finals).plain()
    if rounds is not None and rounds != was.rounds:
        engine.check_rounds(schedule.engine_state(schedule.published[:rounds]), schedule.format, rounds)
        unpublish(editor, rounds + 1)
        editor.log(LOG_LENGTH(count=rounds))
    if finals != was.finals:
        editor.log(LOG_FINALS(number=finals) if finals else LOG_NO_FINALS())
    if rounds != was.rounds or any(round.stage for round in schedule.drafts):
        schedule.delete_rounds(after=len(schedule.published))


def pin(editor: TournamentEditor, entrant: Entrant, number: int | None) -> None:
    """Pin a player to a table, or unpin them, from the next draw on."""
    schedule = ScheduleEditor.open(editor)
    most = len(engine.table_sizes(len(schedule.playing), schedule.engine_state([]).layout))
    if number is not None and not 1 <= number <= most:
        raise Refused(BAD_PIN(most=most))
    if number != (entrant := editor.entrant(entrant.pk)).pin:
        entrant.pin = number
        person = entrant.person_ids
        editor.log(LOG_PINNED(person=person, number=number) if number else LOG_UNPINNED(person=person))


def _log(editor: TournamentEditor, round: Round, by_number: Text, by_name: Text) -> None:
    editor.log(by_name(round=round.title) if round.has_name else by_number(number=round.number))


def _drawn(schedule: Schedule, seed: int) -> tuple[engine.DrawnRound, ...]:
    state, left = schedule.engine_state(schedule.published), main_rounds_left(schedule)
    if left and schedule.drawn_ahead:
        each = len(engine.table_sizes(len(schedule.playing), state.layout))
        if left > (most := min(engine.MAX_ROUNDS, MAX_TABLES // each)):
            raise Refused(TOO_LARGE(count=len(schedule.published) + most))
        return engine.draw(state, schedule.format, rounds=left, seed=seed)
    for round in schedule.published:
        if unfinished := [table for table in schedule.tables(round) if not table.done]:
            raise Refused(UNFINISHED(table=unfinished[0].title))
    if left:
        return engine.draw(state, schedule.format, seed=seed)
    if not (
        knockout_is_due(schedule) or any(map(schedule.tied, schedule.tables_in(schedule.published[-1:])))
    ):
        return ()
    state = schedule.state_as_played(schedule.published)
    top = schedule.setup.finals and min(schedule.setup.finals, len(state.playing))
    return engine.draw(state, engine.Pairing.KNOCKOUT, seed=seed, top=top or None)


def _store(schedule: ScheduleEditor, number: int, drawn: engine.DrawnRound) -> None:
    tournament, before = schedule.tournament, schedule.round(number - 1)
    sizes, layout = [len(table.players) for table in drawn.tables], schedule.setup.layout(tournament.game)
    round = Round(
        tournament=tournament,
        number=number,
        stage=_stage(drawn, layout.table_size),
        byes=list(drawn.byes),
        absent=sorted(entrant for table in drawn.tables for entrant in table.absent),
        passed_over=sorted(drawn.passed_over),
        changing_partners=layout.changing_partners,
        full_table=engine.full_table(sizes, layout, before.full_table if before else None),
    )
    tables = [
        RoundTable(round=round, number=t.number, seats=list(t.players), go_on=t.go_on) for t in drawn.tables
    ]
    schedule.put_round(round, tables)


def _stage(drawn: engine.DrawnRound, table_size: int) -> Round.Stage:
    if not drawn.knockout:
        return Round.Stage.MAIN
    if drawn.final:
        return Round.Stage.FINAL
    through = len(drawn.byes) + sum(table.go_on for table in drawn.tables)
    return Round.Stage.SEMI_FINALS if through <= table_size else Round.Stage.KNOCKOUT
