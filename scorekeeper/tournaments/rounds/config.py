"""The organiser's choices for a tournament in rounds, as `Tournament.setup` holds them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any

import msgspec

from games.game import AnyGame
from games.messages import Message
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine import Pairing, RankBy, Scoring, TableLayout, TieBreak


class Partners(StrEnum):
    """Who plays with whom, and what follows from that for the tournament."""

    NONE = "none"
    FIXED = "fixed"  # each entrant is a pair
    CHANGING = "changing"

    @classmethod
    def possible(cls, game: AnyGame) -> "list[Partners]":
        """The ways in which the game can be played, the usual one first."""
        if game.rules_type().has_partners:
            return [cls.FIXED, cls.CHANGING]
        return list(cls) if partners_rule(game) else [cls.NONE]

    @property
    def has_partners(self) -> bool:
        """The game's rules must say the same."""
        return self is not Partners.NONE

    @property
    def has_finals(self) -> bool:
        """Whether the rounds can be followed by finals, where a whole side goes on or goes out."""
        return self is not Partners.CHANGING

    def suits(self, pairing: str) -> bool:
        return self is not Partners.CHANGING or pairing in (Pairing.ROTATION, Pairing.SWISS)

    def table_sizes(self, game: AnyGame) -> range:
        """How many entrants a table can hold."""
        return {Partners.FIXED: range(2, 3), Partners.CHANGING: range(4, 5)}.get(self, game.seats)

    def side_counts(self, game: AnyGame) -> range:
        """How many sides a table can hold, and so how many place points it can need."""
        return range(2, 3) if self.has_partners else game.seats


@dataclass(frozen=True)
class RoundsConfig:
    table_size: int  # in entrants, so two for fixed pairs
    tables: int | None = None
    full_tables: bool = False
    rounds: int | None = None  # finals apart; if not given, what suits the number of players
    minutes: int | None = None  # on the round clock
    finals: int | None = None  # how many play them
    go_on: int | None = None
    third_place: bool = False  # at tables of two, whether a match for it is played beside the final
    rank_by: RankBy = RankBy.PLACE_POINTS
    tie_breaks: tuple[TieBreak, ...] = tuple(TieBreak)
    place_points: dict[str, tuple[str, ...]] = field(default_factory=dict)  # fractions, by table size
    partners: Partners = Partners.NONE

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "RoundsConfig":
        return msgspec.convert(stored, cls)

    def plain(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return stored

    @property
    def of_pairs(self) -> bool:
        return self.partners is Partners.FIXED

    @property
    def changing_partners(self) -> bool:
        return self.partners is Partners.CHANGING

    def layout(self, game: AnyGame) -> TableLayout:
        sizes = self.partners.table_sizes(game)
        return TableLayout(
            self.table_size,
            sizes[0],
            sizes[-1],
            self.tables,
            self.full_tables,
            self.go_on,
            self.changing_partners,
            self.third_place,
        )

    def players_at(self, entrants: int) -> int:
        """How many people sit at a table of so many entrants."""
        return 2 * entrants if self.of_pairs else entrants

    def fewest_to_play(self, game: AnyGame) -> int:
        """How many entrants must come to a table for it to be played."""
        return max(2, self.partners.table_sizes(game)[0])

    def describe_tables(self, game: AnyGame, entrants: int) -> Message:
        describe = engine.describe_pairs if self.of_pairs else engine.describe
        return describe(entrants, self.layout(game))

    def scoring(self, *, low_wins: bool = False) -> Scoring:
        return Scoring(self.rank_by, self.tie_breaks, read_place_points(self.place_points), low_wins)


def scored_sizes(game: AnyGame) -> list[int]:
    """The numbers of sides for which a tournament of this game may have place points."""
    return sorted({size for each in Partners.possible(game) for size in each.side_counts(game)})


def partners_rule(game: AnyGame) -> str | None:
    """The key of the rule that gives the game partners, if they are optional."""
    usual = game.rules_type()
    flags = (option.key for option in game.options if option.kind == "flag" and hasattr(usual, option.key))
    return next(
        (key for key in flags if replace(usual, **{key: True}).has_partners != usual.has_partners), None
    )


def read_place_points(stored: Mapping[str, Sequence[str]]) -> dict[int, tuple[Fraction, ...]]:
    return {int(size): tuple(map(Fraction, typed)) for size, typed in stored.items()}
