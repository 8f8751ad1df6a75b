"""A freezeout's levels in the reader's words: their stakes, the next break, and what is still on sale."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.game import AnyGame
from scorekeeper.tournaments.clock import ClockReading
from scorekeeper.tournaments.engine.freezeout.levels import Level, rising
from scorekeeper.tournaments.freezeout import level_clock
from scorekeeper.tournaments.freezeout.level_clock import CurrentLevel
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import figure


@dataclass(frozen=True)
class Stake:
    """Amounts that are announced together, such as "Blinds 25 / 50"."""

    heading: str
    amounts: tuple[int, ...]

    @property
    def figures(self) -> str:
        return " / ".join(map(figure, self.amounts))


@dataclass(frozen=True)
class Stakes:
    every: list[Stake]  # in the game's order

    @classmethod
    def of(cls, game: AnyGame, amounts: Mapping[str, int]) -> "Stakes":
        return cls(
            [
                Stake(translate(heading()), tuple(amounts[key] for key in keys))
                for heading, keys in rising(game).headings
            ]
        )

    @property
    def paid(self) -> list[Stake]:
        """Without an ante of nothing."""
        return [stake for stake in self.every if any(stake.amounts)]

    @property
    def main(self) -> Stake:
        """The blinds or the bets, which come as a pair."""
        return max(self.every, key=lambda stake: len(stake.amounts))

    @property
    def lesser(self) -> list[Stake]:
        return [stake for stake in self.paid if stake is not self.main]

    @property
    def words(self) -> str:
        """For the middle of a sentence."""
        return ", ".join(f"{stake.heading.lower()} {stake.figures}" for stake in self.paid)


@dataclass(frozen=True)
class NextBreak:
    after: int  # a level's number
    clock: ClockReading


@dataclass(frozen=True)
class Levels:
    game: AnyGame
    now: CurrentLevel

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes.of(self.game, self.now.level.stakes)

    @cached_property
    def next_stakes(self) -> Stakes | None:
        """None in the last level, and in a break, when `stakes` are the next level's already."""
        following = None if self.now.resting else self.now.following
        return Stakes.of(self.game, following.stakes) if following else None

    @cached_property
    def every(self) -> list[tuple[Level, Stakes]]:
        return [(level, Stakes.of(self.game, level.stakes)) for level in self.now.setup.levels]

    @cached_property
    def next_break(self) -> NextBreak | None:
        now = self.now
        rest = next((stage for stage in now.setup.stages[now.stage.index + 1 :] if stage.resting), None)
        if rest is None:
            return None
        return NextBreak(rest.number, ClockReading(now.left + rest.start - now.stage.end, now.running))

    @cached_property
    def still_open(self) -> list[str]:
        """Until when chips can be bought: a sentence for the things that close together."""
        now, setup = self.now, self.now.setup
        offers = (
            (_("rebuys"), setup.rebuy_chips and now.rebuys_open, setup.rebuy_until),
            (_("add-on"), setup.add_on_chips and now.rebuys_open, setup.rebuy_until),
            (_("late entry"), now.entry_open, setup.late_until),
            (_("re-entry"), setup.re_entries and now.entry_open, setup.late_until),
        )
        closing = defaultdict(list)
        for name, is_open, until in offers:
            if is_open:
                closing[min(until, len(setup.levels))].append(name)
        return [
            self._until(number) % {"things": capfirst(", ".join(names)), "number": number}
            for number, names in sorted(closing.items())
        ]

    def _until(self, number: int) -> str:
        if number == len(self.now.setup.levels):
            return _("%(things)s: until the end.")
        if not self.now.setup.levels[number - 1].rest:
            return _("%(things)s: until level %(number)s ends.")
        if number == self.now.stage.number and self.now.resting:
            return _("%(things)s: until this break ends.")
        return _("%(things)s: until the break after level %(number)s ends.")


def level_context(tournament: Tournament) -> dict[str, Any]:
    """What every page with the clock needs."""
    snapshot = Snapshot.of(tournament)
    now = level_clock.now(tournament, snapshot.setup)
    return {
        "tournament": tournament,
        "snapshot": snapshot,
        "now": now,
        "levels": Levels(tournament.game, now),
        "clock": None if tournament.finished else now.clock_reading,
    }
