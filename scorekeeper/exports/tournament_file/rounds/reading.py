"""Checks the rounds of a file, and builds their rows."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import partial

from games.decoding import decode
from games.events import FIXED_PLAYERS, Join, Quit
from games.limits import MAX_REASON, tidy
from games.messages import Text, Unreadable
from games.record import Record
from scorekeeper.exports.tournament_file.common import (
    IN_SETUP,
    FileChecker,
    Head,
    as_points,
    at,
    once_each,
    require,
)
from scorekeeper.exports.tournament_file.rounds.keys import (
    MAIN,
    FileAdjustment,
    FileRound,
    FileRounds,
    FileRoundsSetup,
    FileRoundTable,
)
from scorekeeper.exports.tournament_file.staging import NewTable, Staged
from scorekeeper.matches.log.create import blank_record
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.pairing.draw import LAPS
from scorekeeper.tournaments.rounds import match_sync
from scorekeeper.tournaments.rounds.config import RoundsConfig, read_place_points, scored_sizes
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.forms import MOST, OPEN_TABLE
from scorekeeper.tournaments.rounds.models import (
    HOST,
    ROUND,
    TABLE,
    Adjustment,
    Round,
    RoundTable,
    around_the_table,
)

OTHER_PLAYERS = Text("file.other_players", "the players of its match are not those seated at it.")
NOT_IN_PLAY = Text("file.not_in_play", "it has a match, but is not published or has too few players.")
IN_ADJUSTMENT = Text("file.in_adjustment", "Penalty or bonus {number}")


class RoundsContents:
    """The rounds of a file, checked whole."""

    def __init__(self, data: object, head: Head, check: FileChecker) -> None:
        body = decode(data, FileRounds)
        self.check = check
        with at(IN_SETUP()):
            config = _read_setup(decode(body.setup, FileRoundsSetup), head.format, check)
        self.config, self.setup = config, config.plain()
        check.entrants(of_pairs=config.of_pairs)
        self.sizes = config.partners.table_sizes(check.game)
        self.fewest = config.fewest_to_play(check.game)
        self.rounds = [self._round(number, round) for number, round in enumerate(body.rounds, 1)]
        self._check_order(head.format)
        # An older file lacks `settled`. If it has final places, the seats of such rounds are not disputed.
        decided = head.finished and any(player.place for player in check.players.values())
        self.undisputed = {n for n, round in enumerate(self.rounds, 1) if decided and round.settled is None}
        self.withdrawal_order = check.names(body.withdrawal_order)
        self.round = body.round_in_play
        require(self.round <= sum(round.published for round in self.rounds), "round_in_play", self.round)
        self.adjustments = [self._adjustment(*numbered) for numbered in enumerate(body.adjustments, 1)]
        self.records: dict[tuple[int, int], Record] = {}
        for number, round in enumerate(self.rounds, 1):
            for table in round.tables:
                with at(TABLE(round=ROUND(number=number), number=table.number)):
                    if table.match is not None:
                        self.records[number, table.number] = self._record(number, round, table)

    def build(self, staged: Staged) -> None:
        rounds = list(self._new_rounds(staged))
        staged.add(rounds)
        tables, without_match = [], []
        for round, written in zip(rounds, self.rounds, strict=True):
            for seated in written.tables:
                table = RoundTable(round=round, number=seated.number, go_on=seated.go_on)
                table.seats, table.favoured = staged.ids(seated.seats), staged.ids(seated.favoured)
                present = [name for name in seated.seats if name not in written.absent]
                table.done = round.published and len(present) < self.fewest
                if not round.published or len(seated.seats) < self.fewest:
                    without_match.append(table)
                    continue
                # Where too few came, the match holds the table's code in case someone turns up.
                names = seated.seats if table.done else present
                whose = self._players(round.number, names)
                record = self.records.get((round.number, seated.number)) or self._blank(staged, list(whose))
                row = partial(_with_match, table, staged.ids(whose[name] for name in record.names))
                tables.append(NewTable(record, seated.locked or table.done, row))
        staged.add_tables(tables, HOST)
        adjustments = [
            Adjustment(entrant=staged.entrants[name], hundredths=int(points * 100), reason=reason)
            for name, points, reason in self.adjustments
        ]
        staged.add([*without_match, *adjustments])
        if self.withdrawal_order:
            staged.edit(partial(_order_withdrawals, staged.ids(self.withdrawal_order)))
        if self.undisputed:
            staged.edit(self._let_seats_stand)

    def _new_rounds(self, staged: Staged) -> Iterator[Round]:
        layout, full = self.config.layout(self.check.game), None
        for number, written in enumerate(self.rounds, 1):
            sizes, lists = [len(table.seats) for table in written.tables], written.place_points
            full = written.full_table or engine.full_table(sizes, layout, full)
            yield Round(
                tournament=staged.tournament,
                number=number,
                stage="" if written.stage == MAIN else written.stage,
                published=written.published,
                outdated=written.outdated,
                byes=staged.ids(written.byes),
                absent=staged.ids(written.absent),
                settled=staged.ids(written.settled or ()),
                passed_over=staged.ids(written.passed_over or ()),
                full_table=full,
                changing_partners=layout.changing_partners,
                place_points=None if lists is None else _read_points(lists, self.check),
            )

    def _players(self, round: int, entrants: Sequence[str]) -> dict[str, str]:
        """The people at a table of these entrants, clockwise, each with their entrant."""
        players = self.check.players
        return dict(
            around_the_table([(name, each) for name in players[each].people(round)] for each in entrants)
        )

    def _blank(self, staged: Staged, names: Sequence[str]) -> Record:
        people = [staged.people[name] for name in names]
        record = blank_record(self.check.game, self.check.rules, people, dealer=0)  # as `create_matches` does
        return replace(record, names=tuple(names))

    def _let_seats_stand(self, editor: TournamentEditor) -> None:
        schedule = ScheduleEditor.open(editor)
        while (dispute := schedule.dispute) and dispute.players and dispute.round in self.undisputed:
            schedule.rounds[dispute.round - 1].settle(dispute.players)

    def _round(self, number: int, data: object) -> FileRound:
        check = self.check
        with at(ROUND(number=number)):
            round = decode(data, FileRound)
            round.tables = [decode(table, FileRoundTable) for table in round.tables]
            round.byes, round.absent = check.names(round.byes), check.names(round.absent)
            round.settled = round.settled and check.names(round.settled)
            round.passed_over = round.passed_over and check.names(round.passed_over)
            require(round.full_table in (None, *self.sizes), "full_table", round.full_table)
            _read_points(round.place_points or [], check)
        check.count(table.match for table in round.tables)
        numbers = set()
        # Beside a final, one table may send nobody on: the match for third place.
        has_third = round.stage == "final" and sorted(table.go_on for table in round.tables) == [0, 1]
        for table in round.tables:
            with at(TABLE(round=ROUND(number=number), number=table.number)):
                require(table.number not in numbers, "number", table.number)
                numbers.add(table.number)
                require(len(table.seats) <= self.sizes[-1], "seats", table.seats)
                table.seats, table.favoured = check.names(table.seats), check.names(table.favoured)
                require(set(table.favoured) <= set(table.seats), "favoured", table.favoured)
                require(has_third or bool(table.go_on) == (round.stage != MAIN), "go_on", table.go_on)
                require(table.go_on or not table.favoured, "favoured", table.favoured)
        with at(ROUND(number=number)):
            inside = once_each([*round.byes, *(name for table in round.tables for name in table.seats)])
            if round.passed_over is None and round.stage != MAIN:
                withdrawn = (name for name, player in check.players.items() if player.withdrawn)
                round.passed_over = [name for name in withdrawn if name not in inside]
            require(any(len(table.seats) > 1 for table in round.tables), "seats", round.tables[0].seats)
        return round

    def _check_order(self, format: str) -> None:
        """Drafts come last, and nothing but a knockout follows a knockout."""
        published, knockout = True, format == engine.Pairing.KNOCKOUT
        for number, round in enumerate(self.rounds, 1):
            with at(ROUND(number=number)):
                require(published or not round.published, "published", round.published)
                require(round.stage != MAIN or not knockout, "stage", round.stage)
                require(round.stage == MAIN or self.config.partners.has_finals, "stage", round.stage)
            published, knockout = round.published, round.stage != MAIN

    def _record(self, number: int, round: FileRound, table: FileRoundTable) -> Record:
        present = [name for name in table.seats if name not in round.absent]
        if not round.published or len(present) < self.fewest:
            raise Unreadable(NOT_IN_PLAY())
        record, _now = self.check.record(table.match)
        whose = self._players(number, present)
        if (
            sorted(record.names) != sorted(whose)
            or record.table.rules.has_partners != self.check.rules.has_partners
        ):
            raise Unreadable(OTHER_PLAYERS())
        if self.config.of_pairs and whose[record.names[0]] != whose[record.names[2]]:
            raise Unreadable(OTHER_PLAYERS())
        if record.game.is_open(record.table.rules):
            raise Unreadable(OPEN_TABLE())
        if any(isinstance(step, Join | Quit) for step in record.steps):
            raise Unreadable(FIXED_PLAYERS())
        return record

    def _adjustment(self, number: int, data: object) -> tuple[str, Fraction, str]:
        with at(IN_ADJUSTMENT(number=number)):
            written = decode(data, FileAdjustment)
            require(points := as_points(written.points), "points", written.points)
            return self.check.name(written.player), points, tidy(written.reason, MAX_REASON)


def _with_match(table: RoundTable, entrants: Sequence[int], log: LogEditor) -> RoundTable:
    table = copy(table)  # the write may be rehearsed more than once
    table.match = log.match
    if not table.done:
        match_sync.copy_result(table, log, entrants)
        table.begun = match_sync.has_begun(log)
    return table


def _order_withdrawals(entrants: Sequence[int], editor: TournamentEditor) -> None:
    for order, entrant in enumerate(entrants, 1):
        editor.entrants[entrant].withdrawal_order = order


def _read_points(written: list[list[float]], check: FileChecker) -> dict[str, tuple[str, ...]]:
    sizes = [len(places) for places in written]
    require(len(set(sizes).intersection(scored_sizes(check.game))) == len(sizes), "place_points", written)
    lists = {str(len(places)): tuple(str(as_points(n)) for n in places) for places in written}
    engine.check_scoring(engine.Scoring(place_points=read_place_points(lists)))
    return lists


def _read_setup(written: FileRoundsSetup, format: str, check: FileChecker) -> RoundsConfig:
    game, size, partners = check.game, written.table_size, written.partners
    require(partners.has_partners == check.rules.has_partners, "partners", partners)
    require(partners.suits(format) and (partners.has_finals or not written.finals), "partners", partners)
    require(size in partners.table_sizes(game) and (size == 2 or format not in LAPS), "table_size", size)
    for key, most in MOST.items():
        require((getattr(written, key) or 0) <= most, key, getattr(written, key))
    require(len(set(written.tie_breaks)) == len(written.tie_breaks), "tie_breaks", written.tie_breaks)
    lists = _read_points(written.place_points, check)
    if game.is_open(check.rules):
        raise Unreadable(OPEN_TABLE())
    setup = RoundsConfig.read(vars(written) | {"place_points": lists})
    check.rules.check(setup.players_at(size))
    return setup
