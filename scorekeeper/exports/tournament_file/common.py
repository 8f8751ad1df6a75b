"""What the file holds for every format, and the checks that its parts share."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from games.decoding import BAD_VALUE, excerpt
from games.game import AnyGame
from games.limits import tidy_name
from games.messages import Message, Refused, Text, Unreadable
from games.record import BadRecord, Record, dump_record, load_record
from games.report import located
from games.table import Table
from scorekeeper.matches.log import import_export
from scorekeeper.matches.models import Match
from scorekeeper.tournaments.models import MAX_NUMBER
from scorekeeper.tournaments.money.payments import MAX_PAYMENTS
from scorekeeper.web.i18n import formatter
from scorekeeper.web.money import MAX_AMOUNT
from scorekeeper.web.numbers import read_points

TYPE = "scorekeeper-tournament"
VERSION = 3  # a tournament is written as the earliest version that can hold it
MAX_BYTES = 20_000_000
MAX_TABLES = 3000
MAX_STEPS = 20_000  # deals and table events, over all tables

AT = Text("file.at", "{place}: {fault}")
IN_PLAYERS = Text("file.in_players", "The list of players")
IN_SETUP = Text("file.in_setup", "The set-up")
STRANGER = Text("file.stranger", "{name} is not in the list of players.")
TWICE = Text("file.twice", "{name} is there twice.")
IN_MATCH = Text("file.in_match", "its match cannot be scored. {fault}")
OTHER_GAME = Text("file.other_game", "its match is of another game.")
TOO_MANY_TABLES = Text("file.too_many_tables", "A tournament file can hold {limit} tables at most.")
TOO_MANY_STEPS = Text("file.too_many_steps", "A tournament file can hold {limit} deals and events at most.")

Count = Annotated[int, Meta(ge=0, le=10_000)]
Ordinal = Annotated[int, Meta(ge=1, le=10_000)]
Payment = Annotated[int, Meta(ge=1, le=10_000 * MAX_AMOUNT)]  # it may cover many fees
Seconds = Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]


@dataclass
class FileMember:
    name: str
    seat: Literal[0, 1] = 0
    from_round: Ordinal = 1
    anonymous: bool = False


@dataclass
class FilePair:
    number: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    members: Annotated[list[FileMember], Meta(min_length=2, max_length=100)]
    name: str = ""


@dataclass
class FilePlayer:
    """An entrant. If it is a pair, `name` is only what the rest of the file calls it."""

    name: str
    place: Ordinal | None = None  # an import works the places out again, and warns if they differ
    checked_in: bool = False
    withdrawn: bool = False
    pinned_to: Ordinal | None = None
    anonymous: bool = False
    withdrawal_order: Count = 0
    pair: FilePair | None = None
    payments: Annotated[list[Payment], Meta(max_length=MAX_PAYMENTS)] = field(default_factory=list)

    @property
    def members(self) -> list[FileMember]:
        return self.pair.members if self.pair else [FileMember(self.name, anonymous=self.anonymous)]

    def people(self, round: int) -> list[str]:
        """Who plays for it in this round, by seat."""
        return list({each.seat: each.name for each in self.members if each.from_round <= round}.values())


@dataclass
class Clock:
    elapsed: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0
    added: Seconds = 0


@dataclass
class Head:
    name: str
    date: datetime.date
    game: str
    format: str
    rules: dict[str, Any]
    players: list[Any]
    finished: bool = False
    clock: Clock = field(default_factory=Clock)
    money: dict[str, Any] | None = None


@dataclass
class FileChecker:
    """Reads the parts of one file that name its players, and keeps it within its limits."""

    game: AnyGame
    rules: Any
    players: Mapping[str, FilePlayer]
    tables: int = 0
    steps: int = 0

    @cached_property
    def people(self) -> dict[str, FileMember]:
        return {member.name: member for player in self.players.values() for member in player.members}

    def entrants(self, *, of_pairs: bool) -> None:
        with at(IN_PLAYERS()):
            for player in self.players.values():
                require(bool(player.pair) == of_pairs, "pair", player.name)

    def name(self, written: str) -> str:
        if (name := tidy_name(written)) not in self.players:
            raise Unreadable(STRANGER(name=excerpt(name)))
        return name

    def names(self, written: Iterable[str]) -> list[str]:
        return once_each(map(self.name, written))

    def count(self, matches: Iterable[Mapping[str, Any] | None]) -> None:
        """Count tables and deals before any is replayed, so that too large a file is refused quickly."""
        for match in matches:
            self.tables += 1
            lists = ((match or {}).get(key) for key in ("deals", "events"))
            self.steps += sum(len(steps) for steps in lists if isinstance(steps, list))
        if self.tables > MAX_TABLES:
            raise Unreadable(TOO_MANY_TABLES(limit=MAX_TABLES))
        if self.steps > MAX_STEPS:
            raise Unreadable(TOO_MANY_STEPS(limit=MAX_STEPS))

    def record(self, data: object, others: Collection[str] = ()) -> tuple[Record, Table[Any]]:
        """Replay a match, and return it with its last table. It may also seat `others`."""
        try:
            record = load_record(data)
        except BadRecord as bad:
            # Format the message here, where the names in the match's seats are known.
            raise Unreadable(IN_MATCH(fault=formatter(bad.names).say(located(bad)))) from None
        if record.game is not self.game:
            raise Unreadable(OTHER_GAME())
        for name in once_each(record.names):
            if name not in self.people and name not in others:
                raise Unreadable(STRANGER(name=excerpt(name)))
        return record, record.replay.table


@contextmanager
def at(place: Message) -> Iterator[None]:
    """Say where in the file a refusal comes from."""
    try:
        yield
    except Refused as refusal:
        raise Unreadable(AT(place=place, fault=refusal.message)) from None


def require(sound: object, key: str, value: object) -> None:
    if not sound:
        raise Unreadable(BAD_VALUE(field=key, value=excerpt(value)))


def once_each(names: Iterable[str]) -> list[str]:
    seen: dict[str, None] = {}
    for name in names:
        if name in seen:
            raise Unreadable(TWICE(name=excerpt(name)))
        seen[name] = None
    return list(seen)


def as_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def as_points(number: float) -> Fraction:
    """Exact, since points have two decimals at most."""
    return read_points(str(number))


def match_records(ids: Iterable[int], names: Mapping[int, str]) -> dict[int, tuple[Match, dict[str, Any]]]:
    """Each match with its record, by id. `names` has what the file calls each person."""
    matches = Match.objects.in_bulk(list(ids))
    records = import_export.export_all(list(matches.values()), names)
    return {pk: (match, dump_record(records[pk])) for pk, match in matches.items()}
