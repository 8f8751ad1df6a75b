"""The part of the file for a freezeout. Seats and stacks are not in it: the tables' matches give them."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, make_dataclass
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta

from games.decoding import decode, excerpt
from games.events import Leave
from games.limits import Amount, Number, Positive, tidy_name
from games.messages import Text, Unreadable
from games.record import Record, seat_names
from scorekeeper.clubs.models import Person
from scorekeeper.clubs.namesakes import told_apart
from scorekeeper.exports.tournament_file.common import (
    IN_SETUP,
    Count,
    FileChecker,
    Head,
    Ordinal,
    at,
    match_records,
    once_each,
    require,
)
from scorekeeper.exports.tournament_file.staging import NewTable, Staged
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.players import feats
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.freezeout import levels as structure
from scorekeeper.tournaments.engine.freezeout.balancing import MIN_SEATS, PlannedMove, Reason
from scorekeeper.tournaments.entrants import names_by_person
from scorekeeper.tournaments.freezeout import models
from scorekeeper.tournaments.freezeout.config import MOST_REBUYS, FreezeoutConfig
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Entrant, Tournament

T = TypeVar("T")

IN_TABLE = Text("file.in_table", "Table {number}")
IN_LIST = Text("file.in_list", "“{key}”, number {number}")
NO_STAKE = Text("file.no_stake", "{name} has played, but is not under “stakes”.")
UNTOLD = Text("file.untold", "its match and “departures” differ on how many players have left it.")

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


def write(tournament: Tournament, names: Mapping[int, str]) -> dict[str, Any]:
    """`names` is by entrant."""
    snapshot = Snapshot(tournament)
    by_person = names_by_person(snapshot.players.values())
    matches = [table.match_id for table in snapshot.all_tables]
    others = Person.objects.filter(participations__match__in=matches).exclude(entries__tournament=tournament)
    struck_off = told_apart(dict(others.order_by("pk").values_list("pk", "name")), names.values())
    records = match_records(matches, by_person | struck_off)

    def table(stored: models.FreezeoutTable) -> dict[str, Any]:
        match, record = records[stored.match_id]
        counted = stored.counted and stored.counted.isoformat()
        return vars(FileFreezeoutTable(record, match.locked, stored.records, stored.stage)) | {
            "counted": counted
        }

    def departure(left: models.Departure) -> FileDeparture:
        return FileDeparture(
            player=names.get(left.entrant_id or 0),
            kind=left.kind,  # type: ignore[arg-type]
            table=snapshot.numbers[left.table_id],
            seat=left.seat + 1,
            chips=left.chips,
            to_table=snapshot.numbers.get(left.target_id),
            to_seat=None if left.target_seat is None else left.target_seat + 1,
            order=left.order,
            started_with=left.started_with,
            told=left.unrecorded,
            by=names.get(left.by_id or 0),
            corrected=left.corrected,
        )

    departures = models.Departure.objects.filter(table__tournament=tournament).order_by("pk")
    stakes = [snapshot.buy_ins[entrant] for entrant in names if entrant in snapshot.buy_ins]
    moves = [FileMove(names[due.who.entrant], due.table, due.seat, due.reason) for due in snapshot.moves]
    moves += [FileMove(None, due.table, due.seat, Reason.BALANCE, due.source) for due in snapshot.open_moves]
    return {
        "setup": vars(FileFreezeoutSetup(**snapshot.setup.plain())),
        "struck_off": list(struck_off.values()),
        "stakes": [
            vars(FileBuyIn(names[s.entrant_id], s.entries, s.owed, s.rebuys, s.add_ons)) for s in stakes
        ],
        "departures": [vars(departure(left)) for left in departures],
        "moves": [vars(move) for move in moves],
        "write_offs": [vars(FileWriteOff(each.level, each.chips)) for each in snapshot.write_offs],
        "tables": [table(stored) for stored in snapshot.all_tables],
    }


def version(tournament: Tournament) -> int:
    """Versions before 3 know only stud, at tables of eight, with neither rebuys nor an add-on."""
    setup = FreezeoutConfig.of(tournament)
    return 3 if tournament.game.has_blinds or setup.sells_chips or setup.seats != FreezeoutConfig.seats else 1


class FreezeoutContents:
    """The freezeout of a file, checked whole."""

    round = 0

    def __init__(self, data: object, head: Head, check: FileChecker) -> None:
        body = decode(data, FileFreezeout)
        self.check = check
        check.entrants(of_pairs=False)
        with at(IN_SETUP()):
            self.chosen = _read_setup(decode(body.setup, FileFreezeoutSetup), check)
        self.setup = self.chosen.plain()
        self.struck_off = once_each([*check.players, *map(tidy_name, body.struck_off)])[len(check.players) :]
        self.stakes = _each("stakes", body.stakes, FileBuyIn, self._stake)
        self.staked = set(once_each(stake.player for stake in self.stakes))
        self.tables = _each("tables", body.tables, FileFreezeoutTable, self._table)
        check.count(table.match for table in self.tables)
        self.departures = _each("departures", body.departures, FileDeparture, self._departure)
        self.write_offs = _each("write_offs", body.write_offs, FileWriteOff, lambda _write_off: None)

        self.records: list[Record] = []
        self.seated: dict[str, int] = {}  # the number of their table
        leavers = Counter(departure.table for departure in self.departures)
        for number, table in enumerate(self.tables, 1):
            with at(IN_TABLE(number=number)):
                self.records.append(self._record(number, table, leavers[number]))
        self.moves = _each("moves", body.moves, FileMove, self._move)
        once_each(move.player for move in self.moves if move.player)
        final = [move.to_table for move in self.moves if move.reason is Reason.FINAL]
        apart = len({(move.to_table, move.to_seat) for move in self.moves}) == len(self.moves)
        require(apart and final in ([], final[:1] * len(self.moves)), "moves", body.moves)

    def build(self, staged: Staged) -> None:
        tournament, entrants = staged.tournament, staged.entrants

        def row(number: int, log: LogEditor) -> models.FreezeoutTable:
            written = self.tables[number - 1]
            table = models.FreezeoutTable(tournament=tournament, number=number, match=log.match)
            table.records, table.stage, table.counted = written.records_hands, written.stage, written.counted
            table.seats, table.stacks = [], []
            return table

        staged.people |= {name: Person(name=name) for name in self.struck_off}
        staged.add([staged.people[name] for name in self.struck_off])
        new_tables = [
            NewTable(record, written.locked, partial(row, number))
            for number, (written, record) in enumerate(zip(self.tables, self.records, strict=True), 1)
        ]
        staged.add_tables(new_tables, models.HOST)
        tables = list(tournament.freezeout_tables.select_related("match").order_by("number"))
        buy_ins = [
            models.BuyIn(
                entrant=entrants[s.player], entries=s.entries, owed=s.owed, rebuys=s.rebuys, add_ons=s.add_ons
            )
            for s in self.stakes
        ]
        write_offs = [models.WriteOff(tournament=tournament, **vars(each)) for each in self.write_offs]
        staged.add([*buy_ins, *write_offs, *self._new_departures(entrants, tables)])
        staged.edit(partial(self._seat, entrants))
        for table in tables:
            # Store its feats again, now that the departures show which hands were not really recorded.
            if table.match.over:
                staged.edit(partial(_store_feats, table.match_id))

    def _new_departures(
        self, entrants: Mapping[str, Entrant], tables: Sequence[models.FreezeoutTable]
    ) -> Iterator[models.Departure]:
        numbers = Counter[int]()
        for left in self.departures:
            yield models.Departure(
                table=tables[left.table - 1],
                number=numbers[left.table],
                entrant=entrants.get(left.player or ""),
                seat=left.seat - 1,
                kind=left.kind,
                chips=left.chips,
                target=tables[left.to_table - 1] if left.to_table else None,
                target_seat=left.to_seat and left.to_seat - 1,
                order=left.order,
                started_with=left.started_with,
                unrecorded=left.told,
                by=entrants.get(left.by or ""),
                corrected=left.corrected,
            )
            numbers[left.table] += 1

    def _seat(self, entrants: Mapping[str, Entrant], editor: TournamentEditor) -> None:
        floor = Floor.of(editor)
        for table in floor.tables:
            floor.copy(table)
        for move in self.moves:
            player, source = entrants[move.player].pk if move.player else None, move.from_table or 0
            floor.add_move(PlannedMove(player, source, move.to_table, move.to_seat - 1, move.reason))
        floor.plan()  # which keeps the file's moves as long as they are right

    def _stake(self, stake: FileBuyIn) -> None:
        stake.player = self.check.name(stake.player)
        require(self.chosen.rebuy_chips or not stake.rebuys, "rebuys", stake.rebuys)
        require(self.chosen.add_on_chips or not stake.add_ons, "add_ons", stake.add_ons)

    def _table(self, table: FileFreezeoutTable) -> None:
        require(table.counted is None or 1970 < table.counted.year < 3000, "counted", table.counted)

    def _departure(self, left: FileDeparture) -> None:
        for key, number in (("table", left.table), ("to_table", left.to_table)):
            require((number or 0) <= len(self.tables), key, number)
        for key, number in (("seat", left.seat), ("to_seat", left.to_seat)):
            require((number or 0) <= self.chosen.seats, key, number)
        require(left.kind != "moved" or (left.to_table and left.to_seat), "to_table", left.to_table)
        left.player, left.by = (name and self.check.name(name) for name in (left.player, left.by))
        if left.kind in models.EXITS:
            self._check_staked(left.player)

    def _move(self, move: FileMove) -> None:
        if move.player is None:
            require(self.check.game.has_blinds and move.reason is Reason.BALANCE, "player", None)
            require(move.from_table in self.seated.values(), "from_table", move.from_table)
        else:
            move.player = self.check.name(move.player)
            require(move.player in self.seated, "player", move.player)
            move.from_table = self.seated[move.player]
        require(move.to_seat <= self.chosen.seats, "to_seat", move.to_seat)
        require(move.to_table <= len(self.tables), "to_table", move.to_table)

    def _record(self, number: int, table: FileFreezeoutTable, departures: int) -> Record:
        record, now = self.check.record(table.match, self.struck_off)
        require(record.game.is_open(record.table.rules), "open_table", False)
        require(len(now.seats) <= self.chosen.seats, "seats", self.chosen.seats)
        require(record.game.records_hands or not table.records_hands, "records_hands", True)
        if sum(isinstance(step, Leave) for step in record.steps) != departures:
            raise Unreadable(UNTOLD())
        here = [name for name in seat_names(record.names, now) if name is not None]
        once_each([*self.seated, *here])
        for name in here:
            self._check_staked(name)
            self.seated[name] = number
        return record

    def _check_staked(self, name: str | None) -> None:
        if name not in self.staked:
            raise Unreadable(NO_STAKE(name=excerpt(name)))


def _store_feats(match_id: int, editor: TournamentEditor) -> None:
    feats.store(editor.match(match_id))


def _each(key: str, written: list[Any], kind: type[T], check: Callable[[T], None]) -> list[T]:
    read = []
    for number, data in enumerate(written, 1):
        with at(IN_LIST(key=key, number=number)):
            read.append(decode(data, kind))
            check(read[-1])
    return read


def _read_setup(written: FileFreezeoutSetup, check: FileChecker) -> FreezeoutConfig:
    game = check.game
    amounts = [(key, Amount if key == "ante" else Positive) for key in structure.stake_keys(game)]
    stakes = make_dataclass("FileStakes", amounts)
    levels = [asdict(decode(level, stakes)) | asdict(decode(level, FileLevel)) for level in written.levels]
    setup = FreezeoutConfig.read(vars(written) | {"levels": levels})
    require(MIN_SEATS <= setup.seats <= game.seats[-1], "seats", setup.seats)
    setup.check(game)
    return setup
