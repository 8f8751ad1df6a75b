"""A stud freezeout in its third level, with a move to be made. One table records its hands."""

from random import Random

from django.utils.translation import gettext_noop

from games.decoding import plain
from games.entries import Depth, Points
from games.match import DealRecord
from games.registry import find_game
from games.stud.rules import StudRules
from scorekeeper.cli.demo._editing import Desk
from scorekeeper.cli.demo.tournaments import NAMES
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import write
from scorekeeper.matches.log.deal_commands import EnterDeal
from scorekeeper.tournaments import clock, lifecycle
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.freezeout import buy_ins, chip_counts, eliminations
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.models import FORMAT, FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Snapshot

PLAYERS = 21
HANDS_A_LEVEL = 3
MINUTES_PLAYED = (0, 15, 34)  # as each level's hands are entered


def fill() -> list[tuple[str, str]]:
    rng, game = Random(3), find_game("stud")
    setup = FreezeoutConfig.usual(game).with_proposed_levels(game, PLAYERS)
    desk = Desk(
        [Person.objects.filter(name=name, regular=True).last() or name for name in NAMES[:PLAYERS]],
        name="Stud freezeout",
        game_key="stud",
        format=FORMAT,
        rules=plain(setup.table_rules(StudRules())),
        setup=setup.plain(),
        listed=True,
    )
    tournament = desk.tournament
    desk.do(buy_ins.draw, rng)
    first, second, third = tournament.freezeout_tables.order_by("number")
    for minutes in MINUTES_PLAYED:
        desk.do(set_clock, minutes)
        for _ in range(HANDS_A_LEVEL):
            _play_hand(first, rng)

    for table in (second, third):
        desk.do(_count, table, rng)
    for table in (second, third):
        desk.do(knock_out, table)
    desk.do(buy_ins.buy_in, [tournament.entrants.get(pk=second.players[0])])
    while not Snapshot(tournament).moves:
        desk.do(knock_out, third)
    desk.do(lifecycle.run_clock, running=True)

    return [
        (gettext_noop("A stud freezeout in progress: the organiser’s desk"), tournament.get_absolute_url()),
        (gettext_noop("The freezeout’s projector"), f"{tournament.public_url}projector/"),
    ]


def set_clock(editor: TournamentEditor, minutes: int) -> None:
    clock.set_elapsed(editor.tournament, 60 * minutes)
    format_of(editor.tournament).after_time_passed(editor)


def _play_hand(table: FreezeoutTable, rng: Random) -> None:
    match = table.match
    rules, seats = match.table.rules, match.table.taken
    winner, *callers = rng.sample(seats, 3)
    points = {seat: -rules.ante - (seat in callers) * rules.small_bet * rng.randint(1, 5) for seat in seats}
    points[winner] -= sum(points.values())
    entries = tuple(Points(seat, chips) for seat, chips in points.items())
    write.record(match, EnterDeal(DealRecord(Depth.POINTS, entries)))


def _count(editor: TournamentEditor, table: FreezeoutTable, rng: Random) -> None:
    stacks = {entrant: table.stack_of(entrant) for entrant in table.players}
    for _ in range(12):
        loser, winner = rng.sample(table.players, 2)
        chips = 50 * rng.randint(1, 12)
        stacks[loser], stacks[winner] = stacks[loser] - chips, stacks[winner] + chips
    chip_counts.count(editor, table, stacks, editor.author)


def knock_out(editor: TournamentEditor, table: FreezeoutTable) -> None:
    players = Floor.of(editor).table(table.pk).players
    eliminations.knock_out(editor, table, [[players[0]]], players[-1], editor.author)
