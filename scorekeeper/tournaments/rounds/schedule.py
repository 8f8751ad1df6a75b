"""A tournament's rounds and tables, and how the engine sees them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model

from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine.pairing.draw import LAPS
from scorekeeper.tournaments.entrants import EntrantInfo, described
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.rounds.config import RoundsConfig, read_place_points
from scorekeeper.tournaments.rounds.models import Adjustment, Round, RoundTable
from scorekeeper.web.snapshots import snapshot

T = TypeVar("T")
Row = TypeVar("Row", bound=Model)

NOBODY = frozenset[int]()


class Schedule:
    """A tournament's rounds, for reading. Writes use `ScheduleEditor`."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._results: dict[str, Any] = {}
        with snapshot():
            for rows in ("entrants", "_tables", "adjustments"):
                getattr(self, rows)

    @staticmethod
    def of(tournament: Tournament) -> "Schedule":
        """A shared copy, which must not be changed. Its tables' `begun` may lag behind."""
        return tournament.cached("schedule", lambda: Schedule(tournament))

    def _rows(self, found: Iterable[Row]) -> list[Row]:
        return list(found)

    def _once(self, name: str, work: Callable[[], T]) -> T:
        if name not in self._results:
            self._results[name] = work()
        result: T = self._results[name]
        return result

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {each.pk: each for each in self.tournament.load_entrants()}

    @cached_property
    def players(self) -> dict[int, EntrantInfo]:
        return described(self.entrants.values())

    @cached_property
    def rounds(self) -> list[Round]:
        return self._rows(self.tournament.rounds.order_by("number"))

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        return list(Adjustment.objects.filter(entrant__tournament=self.tournament).order_by("pk"))

    @cached_property
    def _tables(self) -> dict[int, list[RoundTable]]:
        """By the round's number."""
        rounds, tables = {round.pk: round for round in self.rounds if round.pk}, defaultdict(list)
        for table in self._rows(RoundTable.objects.filter(round__in=rounds).order_by("number")):
            table.round = rounds[table.round_id]
            tables[table.round.number].append(table)
        return tables

    def tables(self, round: Round) -> list[RoundTable]:
        return self._tables[round.number]

    def tables_in(self, rounds: Iterable[Round]) -> list[RoundTable]:
        return [table for round in rounds for table in self.tables(round)]

    @property
    def format(self) -> engine.Pairing:
        return engine.Pairing(self.tournament.format)

    @property
    def setup(self) -> RoundsConfig:
        return self._once("setup", lambda: RoundsConfig.read(self.tournament.setup))

    def round(self, number: int) -> Round | None:
        return self.rounds[number - 1] if 1 <= number <= len(self.rounds) else None

    def table_of(self, round: Round, entrant: int) -> RoundTable | None:
        return next((table for table in self.tables(round) if entrant in table.seats), None)

    def everyone_in(self, round: Round) -> set[int]:
        """The entrants with a seat or a bye, whether or not they came."""
        return set(round.byes).union(*(table.seats for table in self.tables(round)))

    def is_done(self, round: Round) -> bool:
        return all(table.done for table in self.tables(round))

    def has_begun(self, round: Round) -> bool:
        return any(table.begun for table in self.tables(round))

    def names(self, entrants: Iterable[int]) -> list[str]:
        return [self.players[entrant].name for entrant in entrants]

    def people(self, entrants: Iterable[int]) -> list[int]:
        """The ids by which the organisers' log names them."""
        return [person for entrant in entrants for person in self.entrants[entrant].person_ids]

    @property
    def current(self) -> Round | None:
        return self.round(self.tournament.round)

    @property
    def published(self) -> list[Round]:
        return [round for round in self.rounds if round.published]

    @property
    def drafts(self) -> list[Round]:
        return [round for round in self.rounds if not round.published]

    @property
    def ahead(self) -> list[Round]:
        """The rounds that are published, but not started."""
        return self.published[self.tournament.round :]

    @property
    def playing(self) -> set[int]:
        return {pk for pk, entrant in self.entrants.items() if not entrant.withdrawn}

    @property
    def drawn_ahead(self) -> bool:
        """Whether rounds can be drawn in advance, because their seats do not depend on results."""
        return self.format not in (engine.Pairing.SWISS, engine.Pairing.KNOCKOUT)

    @property
    def laps(self) -> int:
        """How often any two players meet in a round robin, and 0 in other formats."""
        return LAPS.get(self.format, 0)

    @property
    def scoring(self) -> engine.Scoring:
        game = self.tournament.game
        return self._once(
            "scoring", lambda: self.setup.scoring(low_wins=game.lowest_wins(self.tournament.game_rules))
        )

    def engine_state(self, rounds: Sequence[Round], without: Collection[int] = ()) -> engine.TournamentState:
        return engine.TournamentState(
            players=[entrant for entrant in self.entrants if entrant not in without],
            layout=self.setup.layout(self.tournament.game),
            rounds=[self.for_engine(round) for round in rounds],
            scoring=self.scoring,
            withdrawn=frozenset(self.entrants.keys() - self.playing),
            adjustments=[engine.PointsAdjustment(a.entrant_id, a.points, a.reason) for a in self.adjustments],
            pins={pk: each.pin for pk, each in self.entrants.items() if each.pin and not each.withdrawn},
            laps=self.laps,
            length=self.setup.rounds,
            withdrawal_order={pk: each.withdrawal_order for pk, each in self.entrants.items()},
        )

    def for_engine(self, round: Round) -> engine.DrawnRound:
        return engine.DrawnRound(
            tuple(map(for_engine, self.tables(round))),
            tuple(round.resting),
            round.full_table,
            None if round.place_points is None else read_place_points(round.place_points),
            frozenset(round.settled) | (set(round.byes) & set(round.absent)),  # they gave up their bye
            frozenset(round.passed_over),
        )

    @property
    def counted(self) -> list[Round]:
        """The rounds that the standings see. A table that plays ahead of the desk counts too."""
        scored = [round.number for round in self.published if any(t.scores for t in self.tables(round))]
        return self.rounds[: max([self.tournament.round, *scored])]

    @property
    def standings(self) -> tuple[engine.Standing, ...]:
        return self._once("standings", lambda: engine.standings(self.state_as_played(self.counted)))

    @property
    def dispute(self) -> engine.Dispute | None:
        """The first published knockout round whose seats do not follow from the results before it."""
        return self._once("dispute", self._first_dispute)

    def _first_dispute(self) -> engine.Dispute | None:
        if not any(round.is_cut for round in self.published):
            return None
        state = self.state_as_played(self.published)
        return engine.first_dispute(state, engine.places_by_points(state))

    def state_as_played(self, rounds: Sequence[Round]) -> engine.TournamentState:
        """The engine's state, leaving out those who played in none of these rounds.

        Their zero would otherwise rank above a negative total.
        """
        came = set().union(*(self.everyone_in(round) - set(round.absent) for round in rounds))
        return self.engine_state(rounds, self.entrants.keys() - came if rounds else ())

    def tied(self, table: RoundTable) -> tuple[int, ...]:
        """Who ties for the last place that goes on from a knockout table."""
        return engine.tied_at_table(for_engine(table), self.scoring) if table.go_on else ()


def for_engine(table: RoundTable) -> engine.SeatedTable:
    present, scores, places = table.present, None, None
    absent = NOBODY if len(present) == len(table.seats) else frozenset(table.seats).difference(present)
    if table.scores:
        scores = dict(zip(present, table.scores, strict=True))
        places = dict(zip(present, table.places or (), strict=True))
        if table.favoured:
            places = {entrant: 2 * place - (entrant in table.favoured) for entrant, place in places.items()}
    return engine.SeatedTable(table.number, tuple(table.seats), scores, absent, table.go_on, places)
