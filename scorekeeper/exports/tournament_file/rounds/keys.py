"""The keys of this part of the file, with their types and defaults."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from scorekeeper.exports.tournament_file.common import (
    MAX_TABLES,
    Count,
    Ordinal,
)
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.rounds.config import Partners
from scorekeeper.tournaments.rounds.forms import MOST

MAIN = "main"

PlacePoints = Annotated[list[list[float]], Meta(max_length=20)]


@dataclass
class FileRoundsSetup:
    table_size: Ordinal
    tables: Ordinal | None = None
    full_tables: bool = False
    rounds: Ordinal | None = None
    minutes: Ordinal | None = None
    finals: Ordinal | None = None
    go_on: Ordinal | None = None
    third_place: bool = False
    rank_by: engine.RankBy = engine.RankBy.PLACE_POINTS
    tie_breaks: list[engine.TieBreak] = field(default_factory=lambda: list(engine.TieBreak))
    place_points: PlacePoints = field(default_factory=list)
    partners: Partners = Partners.NONE


@dataclass
class FileRoundTable:
    number: Ordinal
    seats: list[str]
    go_on: Count = 0
    favoured: list[str] = field(default_factory=list)
    locked: bool = False
    match: dict[str, Any] | None = None


@dataclass
class FileRound:
    tables: Annotated[list[Any], Meta(min_length=1, max_length=MAX_TABLES)]
    stage: Literal["main", "knockout", "semi_finals", "final"] = "main"
    published: bool = True
    outdated: bool = False
    byes: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    settled: list[str] | None = None
    passed_over: list[str] | None = None
    full_table: Ordinal | None = None
    place_points: PlacePoints | None = None


@dataclass
class FileAdjustment:
    player: str
    points: float
    reason: str


@dataclass
class FileRounds:
    setup: dict[str, Any]
    rounds: Annotated[list[Any], Meta(max_length=MOST["rounds"])] = field(default_factory=list)
    round_in_play: Count = 0
    withdrawal_order: list[str] = field(default_factory=list)
    adjustments: Annotated[list[Any], Meta(max_length=10_000)] = field(default_factory=list)
