"""A freezeout as it stands, for every page that shows it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from scorekeeper.matches.models import Match
from scorekeeper.tournaments import entrants
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.engine.freezeout.places import Exit, places
from scorekeeper.tournaments.freezeout import level_clock
from scorekeeper.tournaments.freezeout.config import MOST_REBUYS, FreezeoutConfig
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.rows import FreezeoutRows
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.snapshots import snapshot


@dataclass(frozen=True)
class SeatedPlayer:
    entrant: int
    name: str
    table: int  # both from 1
    number: int
    chips: int
    exact: bool  # the table records its hands; otherwise the chips are as last counted


@dataclass(frozen=True)
class DueMove:
    """A move that is still to be made."""

    id: int
    who: SeatedPlayer
    table: int
    seat: int  # from 1
    reason: Reason


@dataclass(frozen=True)
class OpenMove:
    """A move for whoever is due for the big blind. Saying who that is makes it: see `balancing.send`."""

    id: int
    source: int  # tables, by number
    table: int
    seat: int  # from 1
    choices: list[SeatedPlayer]  # in the order of their seats, without those who cannot move about


@dataclass(frozen=True)
class Elimination:
    entrant: int
    name: str
    place: int | None
    shared: bool
    by: str
    departure: Departure


class Snapshot:
    """Shared between threads: read only, and do not touch `table.match`."""

    def __init__(
        self,
        tournament: Tournament,
        rows: FreezeoutRows | None = None,
        players: dict[int, entrants.EntrantInfo] | None = None,
    ) -> None:
        """By default it loads the saved rows and players."""
        if rows is None or players is None:
            with snapshot():
                rows = FreezeoutRows(tournament)
                players = entrants.load_players(tournament)
        self._tournament, self.finished = tournament, tournament.finished
        self.setup = FreezeoutConfig.of(tournament)
        self.players = players
        self.all_tables, self.buy_ins, self.write_offs = rows.tables, rows.buy_ins, rows.write_offs
        self.departures = [left for left in rows.departures if left.entrant_id in players]  # not struck off
        self._moves = rows.moves

    @classmethod
    def of(cls, tournament: Tournament) -> "Snapshot":
        return tournament.cached("freezeout", lambda: cls(tournament))

    @cached_property
    def tables(self) -> list[FreezeoutTable]:
        return [table for table in self.all_tables if table.players]

    @cached_property
    def numbers(self) -> dict[int | None, int]:
        """Each table's number, by its id."""
        return {table.pk: table.number for table in self.all_tables}

    @cached_property
    def seated(self) -> dict[int, SeatedPlayer]:
        """By entrant, in the order of tables and seats."""
        return {
            entrant: SeatedPlayer(
                entrant, self.name(entrant), table.number, seat + 1, table.stacks[seat], table.records
            )
            for table in self.tables
            for seat, entrant in enumerate(table.seats)
            if entrant is not None
        }

    @cached_property
    def seats(self) -> list[SeatedPlayer]:
        return sorted(self.seated.values(), key=lambda seat: entrants.name_order(seat.name))

    @cached_property
    def known_stacks(self) -> dict[int, int]:
        """The stacks at tables that record their hands or have been counted. Elsewhere nobody knows them."""
        return {
            entrant: table.stack_of(entrant)
            for table in self.tables
            if table.records or table.counted or self.winner
            for entrant in table.players
        }

    def table_with(self, match: Match) -> FreezeoutTable:
        """Raises `Http404` if the seats have been taken back."""
        if (table := next((table for table in self.all_tables if table.match_id == match.pk), None)) is None:
            raise Http404
        return table

    def at(self, table: FreezeoutTable) -> list[SeatedPlayer]:
        return [self.seated[entrant] for entrant in table.players]

    def name(self, entrant: int | None) -> str:
        return self.players[entrant].name if entrant is not None and entrant in self.players else ""

    @cached_property
    def moves(self) -> list[DueMove]:
        return [
            DueMove(
                move.pk, self.seated[move.entrant_id], move.target.number, move.seat + 1, Reason(move.reason)
            )
            for move in self._moves
            if move.entrant_id is not None
        ]

    @cached_property
    def open_moves(self) -> list[OpenMove]:
        """The moves that are due besides `moves`, and that name nobody yet."""
        return [
            OpenMove(
                move.pk, move.source.number, move.target.number, move.seat + 1, self._movable(move.source)
            )
            for move in self._moves
            if move.entrant_id is None
        ]

    def _movable(self, table: FreezeoutTable) -> list[SeatedPlayer]:
        """If nobody at the table can move about, one of them must all the same."""
        seats = self.at(table)
        return [seat for seat in seats if not self.players[seat.entrant].pin] or seats

    def move_to_undo(self, entrant: int | None) -> Departure | None:
        """The move that a player has just made as the big blind, while their old table can take them back."""
        left = next((left for left in reversed(self.departures) if left.entrant_id == entrant), None)
        if left is None or left.kind != Departure.Kind.MOVED or left.corrected or self.finished:
            return None
        is_breaking = any(move.reason != Reason.BALANCE for move in self._moves if move.source is left.table)
        has_room = 0 < len(left.table.players) < self.setup.seats and not is_breaking
        return left if has_room and self._tournament.game.has_blinds else None

    @property
    def unseated(self) -> list[entrants.EntrantInfo]:
        """Entered, but never given chips."""
        return entrants.alphabetical(
            player for player in self.players.values() if player.id not in self.buy_ins
        )

    @cached_property
    def exits(self) -> dict[int, Departure]:
        """The departure of each entrant who is out now."""
        return {
            left.entrant_id: left
            for left in self.departures
            if left.kind in EXITS and left.entrant_id is not None and left.entrant_id not in self.seated
        }

    @cached_property
    def places(self) -> dict[int, int | None]:
        stacks = {seat.entrant: seat.chips for seat in self.seats}
        exits = {entrant: Exit(left.order, left.started_with) for entrant, left in self.exits.items()}
        return places(stacks, exits, stopped=self.finished)

    @cached_property
    def shared_places(self) -> set[int]:
        return {place for place, players in Counter(self.places.values()).items() if place and players > 1}

    @cached_property
    def out(self) -> list[Elimination]:
        """The latest first."""
        return [
            Elimination(
                entrant, self.name(entrant), place, place in self.shared_places, self.name(left.by_id), left
            )
            for entrant, place in self.places.items()
            if (left := self.exits.get(entrant))
        ]

    @cached_property
    def knockouts(self) -> Counter[int | None]:
        return Counter(left.by_id for left in self.departures if left.kind == Departure.Kind.OUT)

    def may_buy_in(self, entrant: int) -> bool:
        """Whether they can have a seat and chips while entry is open."""
        if entrant not in self.buy_ins:
            return True
        return entrant in self.exits and self.buy_ins[entrant].entries <= self.setup.re_entries

    def may_cancel(self, entrant: int) -> bool:
        """Whether their latest entry can be taken back, which needs exactly the starting stack."""
        seat = self.seated.get(entrant)
        # If the winner took their entry back, someone who is out would come first instead.
        if seat is None or seat.chips != self.setup.stack or self.winner:
            return False
        bought = self.buy_ins[entrant]
        if bought.owed or (bought.entries == 1 and (bought.rebuys or bought.add_ons)):
            return False
        exits = sum(left.entrant_id == entrant and left.kind in EXITS for left in self.departures)
        return exits == bought.entries - 1

    @property
    def rebuys_open(self) -> bool:
        """Whether rebuys and the add-on are on sale now."""
        return not self.finished and level_clock.now(self._tournament, self.setup).rebuys_open

    def may_rebuy(self, entrant: int) -> bool:
        return self.has_rebuy_left(entrant) and self.rebuys_open

    def has_rebuy_left(self, entrant: int) -> bool:
        """They can have one with a seat, or after losing their chips, but not after going home."""
        bought, left, limit = self.buy_ins.get(entrant), self.exits.get(entrant), self.setup.rebuy_limit
        if bought is None or (left and left.kind != Departure.Kind.OUT):
            return False
        return bool(self.setup.rebuy_chips) and bought.rebuys < (limit or MOST_REBUYS)

    def may_add_on(self, entrant: int) -> bool:
        """Whether they can take the add-on now."""
        is_due = entrant in self.seated and not self.buy_ins[entrant].add_ons
        return is_due and bool(self.setup.add_on_chips) and self.rebuys_open

    @property
    def left(self) -> int:
        return len(self.seated)

    @property
    def winner(self) -> SeatedPlayer | None:
        return self.seats[0] if self.left == 1 and self.exits else None

    @cached_property
    def entries(self) -> int:
        return sum(buy_in.entries for buy_in in self.buy_ins.values())

    @cached_property
    def rebuys(self) -> int:
        return sum(buy_in.rebuys for buy_in in self.buy_ins.values())

    @cached_property
    def add_ons(self) -> int:
        return sum(buy_in.add_ons for buy_in in self.buy_ins.values())

    @cached_property
    def retired(self) -> int:
        return sum(left.chips for left in self.departures if left.kind == Departure.Kind.RETIRED)

    @cached_property
    def written_off(self) -> int:
        return sum(write_off.chips for write_off in self.write_offs)

    @property
    def bought(self) -> int:
        setup = self.setup
        return (
            self.entries * setup.stack + self.rebuys * setup.rebuy_chips + self.add_ons * setup.add_on_chips
        )

    @property
    def in_play(self) -> int:
        return self.bought - self.retired + self.written_off

    @cached_property
    def counted(self) -> int:
        owed = sum(buy_in.owed for buy_in in self.buy_ins.values())
        return sum(seat.chips for seat in self.seated.values()) + owed

    @property
    def difference(self) -> int:
        return self.counted - self.in_play

    @property
    def average(self) -> int:
        return round(self.in_play / self.left) if self.left else self.setup.stack
