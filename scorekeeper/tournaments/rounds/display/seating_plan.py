"""A round's seats and the bracket, with names: one source for the screen, the projector and paper."""

from dataclasses import dataclass

from games.formatter import side_name
from scorekeeper.tournaments.engine.scoring.table_places import going_on
from scorekeeper.tournaments.entrants import EntrantInfo, name_order
from scorekeeper.tournaments.rounds.models import Round, RoundTable, around_the_table
from scorekeeper.tournaments.rounds.schedule import Schedule, for_engine


@dataclass(frozen=True)
class Seat:
    """Where one person is."""

    player: EntrantInfo
    name: str  # their own, if the entrant is a pair
    table: int | None = None  # its number; none for a bye
    number: int | None = None  # from 1, clockwise. It stays the same when someone else is absent.


@dataclass(frozen=True)
class Side:
    """Those who share a score: a player, a pair, or two players who are partners for this round."""

    players: list[EntrantInfo]
    seats: list[Seat]
    absent: bool = False
    score: int | None = None
    goes_on: bool = False  # in a knockout

    @property
    def entrants(self) -> list[int]:
        return [player.id for player in self.players]

    @property
    def name(self) -> str:
        return side_name(player.name for player in self.players)

    @property
    def number(self) -> int | None:
        """Its number, if it is a fixed pair."""
        return self.players[0].number


@dataclass(frozen=True)
class TablePlan:
    table: RoundTable
    sides: list[Side]

    @property
    def present(self) -> list[Seat]:
        """The players of its match. The first of them deals first."""
        seats = (seat for side in self.sides if not side.absent for seat in side.seats)
        return sorted(seats, key=lambda seat: seat.number or 0)


@dataclass(frozen=True)
class Seating:
    round: Round
    tables: list[TablePlan]
    byes: list[Side]

    @property
    def played(self) -> list[TablePlan]:
        return [seated for seated in self.tables if seated.table.is_played]

    @property
    def resting(self) -> list[Side]:
        """Those with a bye, and those whose table-mates did not come."""
        alone = (side for seated in self.tables if not seated.table.is_played for side in seated.sides)
        return [
            *self.byes,
            *(_out(side.players[0], goes_on=side.goes_on) for side in alone if not side.absent),
        ]

    @property
    def by_name(self) -> list[Seat]:
        seats = [seat for table in self.played for seat in table.present]
        seats += [seat for side in self.resting for seat in side.seats]
        return sorted(seats, key=lambda seat: name_order(seat.name))


def seating(schedule: Schedule, round: Round) -> Seating:
    resting = (schedule.players[entrant].in_round(round.number) for entrant in round.resting)
    byes = [_out(player, goes_on=bool(round.stage)) for player in resting]
    return Seating(round, [seated(schedule, table) for table in schedule.tables(round)], byes)


def seated(schedule: Schedule, table: RoundTable) -> TablePlan:
    played = for_engine(table)
    scores = played.scores or {}
    through = (table.go_on and table.done and going_on(played, schedule.scoring)) or {}
    players = {who: schedule.players[who].in_round(table.round.number) for who in table.seats}
    people = around_the_table([(each, member) for member in each.members] for each in players.values())
    seats = [Seat(each, member.name, table.number, number) for number, (each, member) in enumerate(people, 1)]
    sides = [
        Side(
            [players[who] for who in side],
            [seat for seat in seats if seat.player.id in side],
            side[0] in played.absent,
            scores.get(side[0]),
            side[0] in through,
        )
        for side in ([[who] for who in table.seats] if played.absent else table.sides)
    ]
    return TablePlan(table, sides)


def _out(player: EntrantInfo, *, goes_on: bool) -> Side:
    return Side([player], [Seat(player, member.name) for member in player.members], goes_on=goes_on)


def bracket(schedule: Schedule) -> list[Seating]:
    """The published knockout rounds. Each is seeded afresh, so later ones are not known in advance."""
    return [seating(schedule, round) for round in schedule.published if round.stage]
