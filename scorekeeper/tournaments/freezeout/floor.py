"""All the tables of a freezeout, edited in memory, with the basic operations on their seats."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from random import Random

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.messages import Refused, Text
from games.record import Record
from games.table import Player
from games.table import Table as TableState
from scorekeeper.matches.log import create
from scorekeeper.matches.log.editor import LogCommand, LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.freezeout import balancing as engine
from scorekeeper.tournaments.entrants import described
from scorekeeper.tournaments.freezeout import level_clock
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.match_commands import Arrive, Depart, before_next_hand, new_stakes
from scorekeeper.tournaments.freezeout.models import EXITS, HOST, Departure, FreezeoutTable, Move
from scorekeeper.tournaments.freezeout.rows import FreezeoutRows
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.web import changes

IN_A_HAND = Text("freezeout.in_a_hand", "Table {number} is in the middle of a hand. Finish it first.")


class Floor(FreezeoutRows):
    """Players are named by `Entrant` id. After changing any seat, finish with `reconcile.settle`."""

    def __init__(self, editor: TournamentEditor) -> None:
        super().__init__(editor.tournament)
        self.editor, self.edits, self.tournament = editor, editor.edits, editor.tournament
        self.edits.track([*self.tables, *self.departures, *self.buy_ins.values()])
        # A cache for `reconcile`, by table number: how much each count added to a stack.
        self.count_gains: dict[int, dict[int | None, tuple[int, int]]] = {}
        self._new_logs: dict[int, LogEditor] = {}

    @staticmethod
    def of(editor: TournamentEditor) -> "Floor":
        floor: Floor = editor.state
        return floor

    # How things stand

    @property
    def now(self) -> level_clock.CurrentLevel:
        return level_clock.now(self.tournament)

    @property
    def size(self) -> int:
        """The seats at a table."""
        return FreezeoutConfig.of(self.tournament).seats

    @property
    def players_left(self) -> int:
        return sum(len(table.players) for table in self.tables)

    def snapshot(self) -> Snapshot:
        """A snapshot of the edits so far. It shares the floor's rows, so take a new one after each edit."""
        return Snapshot(self.tournament, self, described(self.editor.entrants.values()))

    def table(self, pk: int) -> FreezeoutTable:
        return next(table for table in self.tables if table.pk == pk)

    def table_of(self, entrant: int | None) -> FreezeoutTable | None:
        return next((table for table in self.tables if entrant is not None and entrant in table.seats), None)

    def exit_of(self, entrant: int) -> Departure | None:
        """The departure by which a player went out, or None if they are not out."""
        exits = [left for left in self.departures if left.entrant_id == entrant and left.kind in EXITS]
        return exits[-1] if exits and not self.table_of(entrant) else None

    def departures_from(self, table: FreezeoutTable) -> list[Departure]:
        return [left for left in self.departures if left.table is table]

    def departures_after(self, departure: Departure) -> list[Departure]:
        return self.departures[self.departures.index(departure) + 1 :]

    def name(self, entrant: int) -> str:
        return self.editor.entrants[entrant].person.name

    def person(self, entrant: int) -> int:
        return self.editor.entrants[entrant].person.pk

    # The tables' logs

    def log(self, table: FreezeoutTable) -> LogEditor:
        return self._new_logs.get(table.number) or self.editor.match(table.match_id)

    def in_a_hand(self, table: FreezeoutTable) -> bool:
        """Whether the open hand has entries. Never true at a table that enters only finished hands."""
        return self.log(table).open_deal.has_entries

    def check_between_hands(self, table: FreezeoutTable) -> None:
        if self.in_a_hand(table):
            raise Refused(IN_A_HAND(number=table.number))

    def write(self, table: FreezeoutTable, command: LogCommand) -> None:
        self.log(table).run(command, self.editor.author, follow=False)
        self.copy(table)

    def entrants_at(self, table: FreezeoutTable) -> dict[int, int]:
        """The entrant id for each player index of the table's match."""
        entered = {entrant.person.pk: pk for pk, entrant in self.editor.entrants.items()}
        people = enumerate(player.person_id for player in self.log(table).players)
        return {index: entered[person] for index, person in people if person in entered}

    def copy(self, table: FreezeoutTable) -> None:
        """Take the table's seats and stacks from its log."""
        match, entrants, size = self.log(table).match, self.entrants_at(table), self.size
        seats = [*match.seats, *[None] * size][:size]
        table.seats = [None if player is None else entrants[player] for player in seats]
        table.stacks = [0 if player is None else match.totals[player] for player in seats]

    def deal_now(self, table: FreezeoutTable) -> None:
        """Apply the current stakes and deal in waiting players now. Refused in mid-hand."""
        self.check_between_hands(table)
        now = self.now
        if events := before_next_hand(self.log(table).table, now.level):
            table.stage = now.stage.index
            self.write(table, AddEvents(events))

    def raise_stakes(self, table: FreezeoutTable) -> None:
        """Apply new stakes at a table that records no hands or is back from a break.

        Other tables get them when they save a hand.
        """
        now = self.now
        if self.tournament.finished or (table.records and not now.rested_since(table.stage)):
            return
        if table.players[1:] and not self.in_a_hand(table) and new_stakes(self.log(table).table, now.level):
            self.deal_now(table)

    # Seats

    @cached_property
    def rng(self) -> Random:
        """A generator that gives the same draws in a preview and its save. No page shows its seed."""
        topic = f"seats-{self.tournament.pk}"
        self.edits.reads(topic)
        self.edits.changes(topic)
        return Random(salted_hmac(topic, changes.versions([topic])[topic]).digest())

    def open_table(self, entrants: Sequence[int], chips: int) -> FreezeoutTable:
        rules = self.now.setup.table_rules(self.tournament.game_rules)
        if chips != rules.stacks:
            rules = replace(rules, stacks=chips, chip=1)
        people, players = [self.editor.entrants[entrant].person for entrant in entrants], len(entrants)
        state = TableState(rules, (Player(chips, chips),) * players, tuple(range(players)), players - 1)
        record = Record(self.tournament.game, tuple(person.name for person in people), state)
        return self.add_table(create.start(self.edits, record, people, self.editor.author, host=HOST))

    def add_table(self, log: LogEditor) -> FreezeoutTable:
        table = FreezeoutTable(tournament=self.tournament, number=len(self.tables) + 1, match=log.match)
        self.tables.append(self.edits.add(table))
        self._new_logs[table.number] = log
        self.copy(table)
        return table

    def seat(self, entrant: int, chips: int, back_to: Departure | None = None) -> FreezeoutTable:
        """Seat a player: in their old seat if it is free, or else at the shortest table, or a new one."""
        if back_to and back_to.table.players and back_to.table.seats[back_to.seat] is None:
            return self.arrive(back_to.table, entrant, back_to.seat, chips)
        if found := engine.seat_for(self._room(), list(self._named()), self.rng):
            table = self.tables[found[0] - 1]
            return self.arrive(table, entrant, found[1], chips, waits=table.records)
        if empty := next((table for table in self.tables if not table.players), None):
            return self.arrive(empty, entrant, 0, chips)
        return self.open_table([entrant], chips)

    def arrive(
        self, table: FreezeoutTable, entrant: int, seat: int, chips: int, *, waits: bool = False
    ) -> FreezeoutTable:
        self.write(table, Arrive(self.editor.entrants[entrant].person, seat, chips, waits))
        self.raise_stakes(table)  # a table that could not play may have old stakes
        return table

    def unseat(self, table: FreezeoutTable, entrant: int, kind: str, **more: object) -> Departure:
        """Take a player from their table, and record why. They must not be in a hand."""
        seat = table.seats.index(entrant)
        left = self.add_departure(
            table, entrant_id=entrant, seat=seat, kind=kind, chips=table.stacks[seat], **more
        )
        self.write(table, Depart(seat))
        return left

    def add_departure(self, table: FreezeoutTable, **fields: object) -> Departure:
        left = Departure(table=table, number=len(self.departures_from(table)), **fields)
        self.departures.append(self.edits.add(left))
        return left

    def next_order(self) -> int:
        return max((left.order for left in self.departures), default=0) + 1

    def order_for(self, table: FreezeoutTable, entered: datetime) -> int:
        """The `order` for an elimination that was entered at this time but reached the server later.

        Eliminations that were entered elsewhere in between are moved after it.
        """
        order, now = self.next_order(), timezone.now()
        exits = [left for left in self.departures if left.kind in EXITS]
        for other in sorted(exits, key=lambda left: -left.order):
            # A time after now is from before the computer's clock was set back, and cannot be compared.
            meanwhile = other.entered is not None and entered < other.entered <= now
            if not meanwhile or (other.table is table and other.kind == Departure.Kind.OUT):
                break
            order = other.order
        for left in self.departures:
            left.order += left.order >= order
        return order

    # Moves

    def plan(self) -> None:
        """Work out the moves that are due. A move that is still right keeps its row."""
        named = self._named()
        planned = engine.plan(self._room(), list(named), self.rng)
        for move, row in named.items():
            if move not in planned:
                self.drop_move(row)
        for move in planned:
            if move not in named:
                self.add_move(move)

    def add_move(self, move: engine.PlannedMove) -> None:
        source, target = self.tables[move.source - 1], self.tables[move.target - 1]
        row = Move(entrant_id=move.player, source=source, target=target, seat=move.seat, reason=move.reason)
        self.moves.append(self.edits.add(row))

    def drop_move(self, move: Move) -> None:
        self.moves.remove(move)
        self.edits.delete(move)

    def _named(self) -> dict[engine.PlannedMove, Move]:
        return {move.planned: move for move in self.moves}

    def _room(self) -> engine.Room:
        vacated = defaultdict(list)
        for left in reversed(self.departures):
            vacated[left.table.number].append(left.seat)
        fixed = {pk for pk, entrant in self.editor.entrants.items() if entrant.pin}
        tables = {table.number: table.seats for table in self.tables if table.players}
        return engine.Room(tables, self.size, vacated, fixed, self.tournament.game.has_blinds)
