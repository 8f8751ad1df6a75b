"""A stored freezeout, as its file holds it."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.clubs.models import Person
from scorekeeper.clubs.namesakes import told_apart
from scorekeeper.exports.tournament_file.common import (
    match_records,
)
from scorekeeper.exports.tournament_file.freezeout.keys import (
    FileBuyIn,
    FileDeparture,
    FileFreezeoutSetup,
    FileFreezeoutTable,
    FileMove,
    FileWriteOff,
)
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.entrants import names_by_person
from scorekeeper.tournaments.freezeout import models
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament


def version(tournament: Tournament) -> int:
    """Versions before 3 know only stud, at tables of eight, with neither rebuys nor an add-on."""
    setup = FreezeoutConfig.of(tournament)
    return 3 if tournament.game.has_blinds or setup.sells_chips or setup.seats != FreezeoutConfig.seats else 1


def write(tournament: Tournament, names: Mapping[int, str]) -> dict[str, Any]:
    """This part's keys and values. `names` has what the file calls each entrant."""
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
