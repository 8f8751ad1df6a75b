"""What the organiser chose for a freezeout."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from games.chips.rules import NOT_IN_CHIPS, C
from games.game import AnyGame
from games.messages import Refused
from scorekeeper.tournaments.engine.freezeout import levels as structure
from scorekeeper.tournaments.engine.freezeout.levels import Level, Stage
from scorekeeper.tournaments.models import Tournament

MOST_REBUYS = 99  # for each player, where the organiser sets no limit

# For the proposed levels: the share of the players who are expected to take each.
FIRST_REBUYS, FURTHER_REBUYS, ADD_ONS = 0.5, 0.25, 0.7


@dataclass(frozen=True)
class FreezeoutConfig:
    """The defaults are also what a stored set-up means if it lacks a key."""

    levels: tuple[Level, ...] = ()
    stack: int = 5000
    chip: int = 5  # the smallest at the start
    minutes: int = 180  # that the room is booked for
    late_until: int = 4  # entry closes when the level after this one begins
    re_entries: int = 1  # for each player
    seats: int = 8  # at a full table, and so at the final table
    antes: bool = False  # whether they are proposed, in a game that can do without
    rebuy_chips: int = 0  # 0 if there are no rebuys
    rebuy_limit: int | None = None  # for each player
    add_on_chips: int = 0  # 0 if there is no add-on
    rebuy_until: int = 4  # rebuys and the add-on close when the level after this one begins

    @classmethod
    def usual(cls, game: AnyGame) -> Self:
        """What a new freezeout of this game starts from. It has no levels yet."""
        return cls(chip=structure.rising(game).usual_chip, seats=game.seats[-1])

    @classmethod
    def read(cls, data: dict[str, Any]) -> Self:
        return replace(cls(**data), levels=tuple(map(Level.read, data["levels"])))

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls.read(tournament.setup)

    def plain(self) -> dict[str, Any]:
        chosen = {field.name: getattr(self, field.name) for field in fields(self)}
        return chosen | {"levels": [level.plain() for level in self.levels]}

    @cached_property
    def stages(self) -> list[Stage]:
        return structure.stages(self.levels)

    @property
    def sells_chips(self) -> bool:
        """Whether it has rebuys or an add-on."""
        return bool(self.rebuy_chips or self.add_on_chips)

    def with_proposed_levels(self, game: AnyGame, players: int) -> Self:
        rebuys = FIRST_REBUYS + FURTHER_REBUYS * (self.rebuy_limit != 1)
        levels = structure.propose(
            game,
            players,
            self.stack,
            self.chip,
            self.minutes,
            antes=self.antes,
            bought_later=round(players * (rebuys * self.rebuy_chips + ADD_ONS * self.add_on_chips)),
            break_after=self.rebuy_until * self.sells_chips,
            lots=(self.rebuy_chips, self.add_on_chips),
        )
        return replace(self, levels=levels)

    def check(self, game: AnyGame) -> None:
        """Raise `Refused` unless the levels can be played, and the chips that are sold can be handed out."""
        structure.check(game, self.levels)
        sold = [(self.stack, self.levels[0].chip)]
        for level in self.levels[: self.rebuy_until + 1]:  # the break before a level has its chips
            sold += [(self.rebuy_chips, level.chip), (self.add_on_chips, level.chip)]
        for chips, chip in sold:
            if chips % chip:
                raise Refused(NOT_IN_CHIPS(chips=chips, chip=chip))

    def table_rules(self, house: C) -> C:
        """The house rules with the first level's stakes, for a table that never ends by itself."""
        stakes: dict[str, Any] = dict(self.levels[0].stakes)
        return replace(house, stacks=self.stack, open_table=True, max_deals=None, **stakes)
