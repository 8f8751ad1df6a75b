"""Where the tournament's stopwatch stands among the levels.

Time is added to a level by winding the stopwatch back. `Tournament.clock_extra` holds the second at which
the level began, so that winding back never returns to the level before.
"""

from dataclasses import dataclass
from datetime import timedelta

from games.messages import Message, Plural, Refused, Text
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.engine.freezeout.levels import Level, Stage, stage_at
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.models import Tournament

LEVEL = Text("freezeout.level", "Level {number}")
BREAK = Text("freezeout.break", "Break")
LOG_LEVEL = Text("log.freezeout_level", "Set the clock to the start of level {number}.")
LOG_BREAK = Text("log.freezeout_break", "Set the clock to the start of the break after level {number}.")
LOG_SET = Plural(
    "log.freezeout_clock_set",
    "Set the clock: {stage}, with {count} minute left.",
    "Set the clock: {stage}, with {count} minutes left.",
)
MINUTES_LEFT = Text("freezeout.minutes_left", "The minutes left must be from 1 to {most}.")


@dataclass(frozen=True)
class CurrentLevel:
    setup: FreezeoutConfig
    stage: Stage
    left: float  # seconds
    running: bool

    @property
    def number(self) -> int:
        """The level of a hand that is dealt now or, in a break, next."""
        return self.stage.playing

    @property
    def level(self) -> Level:
        return self.setup.levels[self.number - 1]

    @property
    def resting(self) -> bool:
        return self.stage.resting

    @property
    def following(self) -> Level | None:
        """The next level to begin."""
        return next(iter(self.setup.levels[self.stage.number :]), None)

    @property
    def title(self) -> Message:
        return BREAK() if self.resting else LEVEL(number=self.number)

    @property
    def clock_reading(self) -> clock.ClockReading | None:
        """The clock's reading, or None once the last level has run past its time."""
        return clock.ClockReading(self.left, self.running) if self.left > 0 else None

    @property
    def entry_open(self) -> bool:
        return self.stage.number <= self.setup.late_until

    @property
    def rebuys_open(self) -> bool:
        """Whether rebuys and the add-on are on sale, if there are any."""
        return self.setup.sells_chips and self.stage.number <= self.setup.rebuy_until

    @property
    def chip_removed(self) -> int | None:
        """The chip that is taken out of play in this break, or as this level begins if none came before."""
        if self.number == 1 or self.setup.stages[self.stage.index - 1].resting:
            return None
        before = self.setup.levels[self.number - 2].chip
        return before if before < self.level.chip else None

    def rested_since(self, stage: int) -> bool:
        """Whether a break has just ended, and `stage` is that break or the level before it."""
        passed = self.setup.stages[stage : self.stage.index]
        return len(passed) in (1, 2) and passed[-1].resting


def now(tournament: Tournament, setup: FreezeoutConfig | None = None) -> CurrentLevel:
    """Pass the tournament's `setup` if it has been read already."""
    setup, elapsed = setup or FreezeoutConfig.of(tournament), clock.elapsed(tournament)
    stage = stage_at(setup.stages, max(elapsed, tournament.clock_extra))
    return CurrentLevel(setup, stage, stage.end - elapsed, clock.is_running(tournament))


def ago(tournament: Tournament, time: timedelta) -> CurrentLevel:
    """The level that long ago, if the clock has run ever since. After a pause it may be an earlier one."""
    setup, elapsed = FreezeoutConfig.of(tournament), max(0, clock.elapsed(tournament) - time.total_seconds())
    stage = stage_at(setup.stages, elapsed)
    return CurrentLevel(setup, stage, stage.end - elapsed, running=True)


def add_time(tournament: Tournament, seconds: int) -> None:
    """Add or take off time. Taking off more than is left starts the next level, with all its time."""
    at = now(tournament)
    _set(tournament, at.stage, max(0, at.left + seconds))


def go_to(editor: TournamentEditor, index: int) -> None:
    """Go to the start of the next level or break, or of the one before."""
    editor.check_open()
    at = now(editor.tournament)
    if abs(index - at.stage.index) != 1 or not 0 <= index < len(at.setup.stages):
        raise Refused(MOVED_ON())
    stage = at.setup.stages[index]
    _set(editor.tournament, stage, stage.end - stage.start)
    format_of(editor.tournament).after_clock_set(editor)
    editor.tell_tables()
    editor.log((LOG_BREAK if stage.resting else LOG_LEVEL)(number=stage.number))


def set_clock(editor: TournamentEditor, index: int, minutes_left: int | None) -> CurrentLevel:
    """Go to any level or break, as after the computer has slept. With no minutes, go to its start."""
    editor.check_open()
    stages = FreezeoutConfig.of(editor.tournament).stages
    if not 0 <= index < len(stages):
        raise Refused(MOVED_ON())
    stage = stages[index]
    length = (stage.end - stage.start) // 60
    left = length if minutes_left is None else minutes_left
    if not 1 <= left <= length:
        raise Refused(MINUTES_LEFT(most=length))
    _set(editor.tournament, stage, 60 * left)
    at = now(editor.tournament)
    editor.tell_tables()
    editor.log(LOG_SET(stage=at.title, count=left))
    return at


def keep_place(tournament: Tournament, before: Tournament) -> None:
    """After the levels are edited, stay in the same level, with the same time elapsed in it."""
    was, stages = now(before), FreezeoutConfig.of(tournament).stages
    place = (was.stage.number, was.resting)
    stage = next((stage for stage in stages if (stage.number, stage.resting) >= place), stages[-1])
    used = was.stage.end - was.stage.start - was.left if (stage.number, stage.resting) == place else 0
    _set(tournament, stage, max(0, stage.end - stage.start - used))


def _set(tournament: Tournament, stage: Stage, left: float) -> None:
    tournament.clock_extra = stage.start
    clock.set_elapsed(tournament, stage.end - left)
