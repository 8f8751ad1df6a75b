"""The keys of this part of the file, with their types and defaults."""

import datetime
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from games.limits import Amount, Number, Positive
from scorekeeper.exports.tournament_file.common import (
    Count,
    Ordinal,
)
from scorekeeper.tournaments.engine.freezeout import levels as structure
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.freezeout.config import MOST_REBUYS, FreezeoutConfig

Entries = Annotated[list[Any], Meta(max_length=20_000)]


@dataclass
class FileLevel:
    """Its other keys are the game's stakes."""

    minutes: Ordinal
    rest: Count = 0


@dataclass
class FileFreezeoutSetup:
    stack: Positive
    chip: Positive
    minutes: Ordinal
    late_until: Count
    re_entries: Count
    levels: Annotated[list[Any], Meta(max_length=structure.MAX_LEVELS)]
    seats: Ordinal = FreezeoutConfig.seats
    antes: bool = False
    rebuy_chips: Amount = 0
    rebuy_limit: Annotated[int, Meta(ge=1, le=MOST_REBUYS)] | None = None
    add_on_chips: Amount = 0
    rebuy_until: Ordinal = FreezeoutConfig.rebuy_until


@dataclass
class FileBuyIn:
    player: str
    entries: Ordinal = 1
    owed: Number = 0
    rebuys: Annotated[int, Meta(ge=0, le=MOST_REBUYS)] = 0
    add_ons: Annotated[int, Meta(ge=0, le=1)] = 0


@dataclass
class FileFreezeoutTable:
    match: dict[str, Any]
    locked: bool = False
    records_hands: bool = False
    stage: Count = 0
    counted: Annotated[datetime.datetime, Meta(tz=True)] | None = None


@dataclass
class FileDeparture:
    player: str | None
    kind: Literal["moved", "out", "retired", "returned", "rebought", "cancelled"]
    table: Ordinal
    seat: Ordinal
    chips: Amount = 0
    to_table: Ordinal | None = None
    to_seat: Ordinal | None = None
    order: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    started_with: Amount = 0
    told: bool = False
    by: str | None = None
    corrected: bool = False


@dataclass
class FileMove:
    player: str | None
    to_table: Ordinal
    to_seat: Ordinal
    reason: Reason
    from_table: Ordinal | None = None  # if it has no `player`


@dataclass
class FileWriteOff:
    level: Ordinal
    chips: Number


@dataclass
class FileFreezeout:
    setup: dict[str, Any]
    struck_off: Annotated[list[str], Meta(max_length=1000)] = field(default_factory=list)
    stakes: Entries = field(default_factory=list)
    tables: Entries = field(default_factory=list)
    departures: Entries = field(default_factory=list)
    moves: Entries = field(default_factory=list)
    write_offs: Entries = field(default_factory=list)
