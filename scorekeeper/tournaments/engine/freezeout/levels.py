"""The levels of a freezeout: a proposal for them, and where the clock stands among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import gcd
from typing import Self

from games.game import AnyGame
from games.limits import MAX_NUMBER
from games.messages import Refused, Text
from games.rising_stakes import CHIPS, RisingStakes

MAX_LEVELS = 60
MAX_MINUTES = 600

SPARE_LEVELS = 3  # in case the evening runs over
SPARE_RISE = 1.5
LEVEL_MINUTES = (5, 8, 10, 12, 15, 20, 30, 40, 60)
USUAL_LEVELS = 12
MINUTES_BETWEEN_BREAKS = 60
BREAK_MINUTES = 10

NO_LEVELS = Text("freezeout.no_levels", "A freezeout needs from 1 to {most} levels.")
IN_LEVEL = Text("freezeout.in_level", "Level {number}: {fault}")
BAD_MINUTES = Text("freezeout.bad_minutes", "A level lasts from 1 to {most} minutes, and a break no longer.")
BAD_STAKES = Text("freezeout.bad_stakes", "The ante can be 0, but every other amount must be at least 1.")


@dataclass(frozen=True)
class Level:
    stakes: Mapping[str, int]  # by the keys of the game's rules, with `chip`: the smallest still in play
    minutes: int
    rest: int = 0  # the minutes of the break that follows

    @classmethod
    def read(cls, data: Mapping[str, int]) -> Self:
        stakes = dict(data)
        minutes, rest = stakes.pop("minutes"), stakes.pop("rest", 0)
        return cls(stakes, minutes, rest)

    def plain(self) -> dict[str, int]:
        return {**self.stakes, "minutes": self.minutes, "rest": self.rest}

    @property
    def chip(self) -> int:
        return self.stakes["chip"]


@dataclass(frozen=True)
class Stage:
    """A level, or the break after it."""

    index: int
    number: int  # the level's, from 1
    resting: bool
    start: int  # seconds on the clock
    end: int

    @property
    def playing(self) -> int:
        """The level of a hand that is dealt now or, in a break, next."""
        return self.number + self.resting


def rising(game: AnyGame) -> RisingStakes:
    assert game.rising_stakes is not None
    return game.rising_stakes


def stake_keys(game: AnyGame) -> list[str]:
    """The keys of each level's `stakes`, in the order in which they are read."""
    return [*(key for _heading, keys in rising(game).headings for key in keys), "chip"]


def check(game: AnyGame, levels: Sequence[Level]) -> None:
    if not 1 <= len(levels) <= MAX_LEVELS:
        raise Refused(NO_LEVELS(most=MAX_LEVELS))
    for number, level in enumerate(levels, start=1):
        try:
            _check(game, level)
        except Refused as refusal:
            raise Refused(IN_LEVEL(number=number, fault=refusal.message)) from None


def stages(levels: Sequence[Level]) -> list[Stage]:
    found: list[Stage] = []
    for number, level in enumerate(levels, start=1):
        for resting, minutes in ((False, level.minutes), (True, level.rest * (number < len(levels)))):
            if minutes:
                start = found[-1].end if found else 0
                found.append(Stage(len(found), number, resting, start, start + 60 * minutes))
    return found


def stage_at(timetable: Sequence[Stage], seconds: float) -> Stage:
    """The stage at this time on the clock. The last level never ends."""
    return next((stage for stage in timetable if seconds < stage.end), timetable[-1])


def propose(
    game: AnyGame,
    players: int,
    stack: int,
    chip: int,
    minutes: int,
    *,
    antes: bool = False,
    bought_later: int = 0,
    break_after: int = 0,
    lots: Sequence[int] = (),
) -> tuple[Level, ...]:
    """Suggest levels whose stakes rise by a steady factor, so that the evening ends after `minutes`.

    `bought_later` is the chips that rebuys and add-ons are likely to bring. If `break_after` names a
    level, one of the breaks follows it, and until that break is over the chips can make each of the `lots`.
    """
    stakes = rising(game)
    length = min(LEVEL_MINUTES, key=lambda length: abs(minutes / length - USUAL_LEVELS))
    rests = _rests(minutes, length, break_after)
    first = max(stakes.least_chips * chip, stack / stakes.opening_units)
    last = max(first, (max(2, players) * stack + bought_later) / stakes.closing_units(antes=antes))
    rise = (last / first) ** (1 / max(1, len(rests) - 1))
    levels: list[Level] = []
    wanted, unit = first, (stakes.least_chips - 1) * chip
    for index, rest in enumerate(rests + [0] * SPARE_LEVELS):
        if levels and levels[-1].rest:  # the smallest chips are coloured up during a break
            most = wanted / stakes.chips_in_unit(antes=antes)
            to_make = gcd(*lots) if index <= break_after else 0
            chip = max([chip, *(big for big in CHIPS if big % chip == to_make % big == 0 and big <= most)])
        unit = stakes.rounded(wanted, chip, above=unit)
        if levels and 2 * unit > MAX_NUMBER:
            break
        amounts = stakes.at(unit, chip, antes=antes)
        for key in amounts if levels else ():  # rounding to a larger chip must not lower any of them
            amounts[key] = max(amounts[key], -(-levels[-1].stakes[key] // chip) * chip)
        levels.append(Level(amounts | {"chip": chip}, length, rest))
        wanted = wanted * rise if index + 1 < len(rests) else max(wanted, unit) * SPARE_RISE
    return tuple(levels)


def _rests(minutes: int, length: int, break_after: int) -> list[int]:
    """The minutes of the break after each of the levels that fit the time."""
    between_breaks = max(2, round(MINUTES_BETWEEN_BREAKS / length))
    rests = [0]
    while sum(rests) + ((number := len(rests)) + 1) * length <= minutes:
        due = (number - break_after) % between_breaks == 0 and 2 * number >= between_breaks
        fits = sum(rests) + (number + 1) * length + max(length, BREAK_MINUTES) < minutes
        if fits and (due or number == break_after):
            rests[-1] = BREAK_MINUTES
        rests.append(0)
    return rests


def _check(game: AnyGame, level: Level) -> None:
    if not (1 <= level.minutes <= MAX_MINUTES and 0 <= level.rest <= MAX_MINUTES):
        raise Refused(BAD_MINUTES(most=MAX_MINUTES))
    if any(chips < (key != "ante") for key, chips in level.stakes.items()):
        raise Refused(BAD_STAKES())
    game.rules_type(**level.stakes).check(None)
