"""A stored tournament's rounds, as its file holds them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from scorekeeper.exports.tournament_file.common import (
    as_number,
    match_records,
)
from scorekeeper.exports.tournament_file.rounds.keys import (
    MAIN,
    FileAdjustment,
    FileRoundsSetup,
    FileRoundTable,
)
from scorekeeper.tournaments.entrants import names_by_person
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import match_sync
from scorekeeper.tournaments.rounds.config import RoundsConfig
from scorekeeper.tournaments.rounds.models import (
    Round,
    RoundTable,
)
from scorekeeper.tournaments.rounds.schedule import Schedule


def version(tournament: Tournament) -> int:
    """Version 1 knows neither partners nor a match for third place."""
    setup = RoundsConfig.read(tournament.setup)
    for_third = tournament.rounds.filter(stage=Round.Stage.FINAL, tables__go_on=0)
    return 2 if tournament.game_rules.has_partners or setup.third_place or for_third.exists() else 1


def write(tournament: Tournament, names: Mapping[int, str]) -> dict[str, Any]:
    """This part's keys and values. `names` has what the file calls each entrant."""
    schedule = Schedule(tournament)
    by_person = names_by_person(schedule.players.values())
    records = match_records(match_sync.match_ids(tournament, round__published=True), by_person)

    def named(entrants: list[int]) -> list[str]:
        return [names[entrant] for entrant in entrants]

    def table(stored: RoundTable) -> FileRoundTable:
        written = FileRoundTable(stored.number, named(stored.seats), stored.go_on, named(stored.favoured))
        if stored.match_id in records and stored.is_played:
            match, record = records[stored.match_id]
            written.locked, written.match = (
                match.locked,
                record if record["deals"] or "events" in record else None,
            )
        return written

    rounds = [
        {
            "stage": round.stage or MAIN,
            "published": round.published,
            "outdated": round.outdated,
            "byes": named(round.byes),
            "absent": named(round.absent),
            "settled": named([entrant for entrant in round.settled if entrant in names]),
            "passed_over": named([entrant for entrant in round.passed_over if entrant in names]),
            "full_table": round.full_table,
            "place_points": None if round.place_points is None else _written_points(round.place_points),
            "tables": [vars(table(stored)) for stored in schedule.tables(round)],
        }
        for round in schedule.rounds
    ]
    setup = schedule.setup.plain()
    setup["place_points"] = _written_points(schedule.setup.place_points)
    withdrawals = sorted((entrant.withdrawal_order, pk) for pk, entrant in schedule.entrants.items())
    return {
        "setup": vars(FileRoundsSetup(**setup)),
        "round_in_play": tournament.round,
        "withdrawal_order": [names[pk] for order, pk in withdrawals if order],
        "adjustments": [
            asdict(FileAdjustment(names[a.entrant_id], as_number(a.points), a.reason))
            for a in schedule.adjustments
        ],
        "rounds": rounds,
    }


def _written_points(stored: Mapping[str, Sequence[str]]) -> list[list[float]]:
    lists = sorted(stored.values(), key=len, reverse=True)
    return [[as_number(Fraction(points)) for points in places] for places in lists]
