"""The formats that are played in rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from games.game import AnyGame
from games.messages import Refused, Text
from games.options import Option
from scorekeeper.tournaments import clock, engine
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.pairing.draw import LAPS
from scorekeeper.tournaments.formats import Format, Proposal, Standings
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.money.terms import Item, Purchases
from scorekeeper.tournaments.rounds import disputes, match_sync, time_limit
from scorekeeper.tournaments.rounds.config import Partners, RoundsConfig, partners_rule
from scorekeeper.tournaments.rounds.display import pages
from scorekeeper.tournaments.rounds.display.standings_table import ranking
from scorekeeper.tournaments.rounds.editor import ScheduleEditor
from scorekeeper.tournaments.rounds.forms import RoundsSetupForm
from scorekeeper.tournaments.rounds.match_hooks import TableHooks
from scorekeeper.tournaments.rounds.models import RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.i18n import formatter, translate

HAS_SEAT = Text("rounds.has_seat", "They have been given a seat. Withdraw them instead.")


@dataclass
class InRounds(TableHooks, Format):
    key: str
    label: Text
    hint: Text

    pages = pages

    def suits(self, game: AnyGame) -> bool:
        if not game.records_hands:
            return False
        return self.key not in LAPS or any(2 in each.table_sizes(game) for each in Partners.possible(game))

    def options(self, game: AnyGame) -> Sequence[Option]:
        asked = partners_rule(game)  # the set-up form asks about partners itself
        offered = [each for each in game.options if each.key != asked and not _opens_the_table(game, each)]
        # The number of deals sets a round's length, so it is always shown.
        return [replace(option, main=True) if option.key == "max_deals" else option for option in offered]

    def setup_form(self, proposal: Proposal) -> RoundsSetupForm:
        return RoundsSetupForm(engine.Pairing(self.key), proposal)

    def set_up_again(self, editor: TournamentEditor, before: Tournament) -> None:
        tournament, schedule = editor.tournament, self.load(editor)
        if (tournament.game_key, tournament.format) != (before.game_key, before.format):
            schedule.delete_rounds(after=0)
            return
        game, was, now = tournament.game, RoundsConfig.read(before.setup), schedule.setup
        if (now.layout(game), now.rounds) != (was.layout(game), was.rounds):
            schedule.delete_rounds(after=len(schedule.published))
        for round in schedule.rounds if now.place_points != was.place_points else ():
            if round.place_points is None and any(table.scores for table in schedule.tables(round)):
                round.place_points = was.place_points
        if schedule.scoring != was.scoring(low_wins=game.lowest_wins(before.game_rules)):
            match_sync.mark_draws_outdated(schedule)
        if tournament.rules != before.rules and not tournament.finished:
            unplayed = [table for table in schedule.tables_in(schedule.published) if not table.begun]
            match_sync.create_matches(schedule, unplayed)
        # Between rounds, new minutes are meant for the next one.
        if now.minutes != was.minutes and schedule.current and not schedule.is_done(schedule.current):
            self.after_clock_set(editor)

    def load(self, editor: TournamentEditor) -> ScheduleEditor:
        return ScheduleEditor.open(editor)

    def has_begun(self, tournament: Tournament) -> bool:
        return tournament.rounds.filter(published=True).exists()

    def of_pairs(self, tournament: Tournament) -> bool:
        return RoundsConfig.read(tournament.setup).of_pairs

    def release(self, editor: TournamentEditor, entrant: Entrant) -> None:
        schedule = self.load(editor)
        drawn = [round for round in schedule.rounds if entrant.pk in schedule.everyone_in(round)]
        if any(round.published for round in drawn):
            raise Refused(HAS_SEAT())
        if drawn:
            schedule.delete_rounds(after=len(schedule.published))
        for round in schedule.rounds:
            for entrants in (round.absent, round.settled, round.passed_over):
                entrants[:] = [other for other in entrants if other != entrant.pk]

    def purchases(self, tournament: Tournament) -> Mapping[int, Purchases]:
        schedule = Schedule.of(tournament)
        seated = {entrant for table in schedule.tables_in(schedule.published) for entrant in table.present}
        expected = schedule.playing
        if tournament.finished:
            expected = expected & {entrant for round in schedule.published for entrant in round.resting}
        return {entrant: {Item.ENTRY: 1} for entrant in sorted(seated | expected)}

    def standings(self, tournament: Tournament) -> Standings:
        return ranking(Schedule.of(tournament))

    def edited_standings(self, editor: TournamentEditor) -> Standings:
        return ranking(self.load(editor))

    def decided(self, editor: TournamentEditor) -> object:
        schedule = self.load(editor)
        if not any(round.stage for round in schedule.published):
            return None
        dispute = schedule.dispute
        return [row.player for row in schedule.standings if row.run.won], dispute and sorted(dispute.players)

    def set_finished(self, editor: TournamentEditor) -> None:
        schedule, finished = self.load(editor), editor.tournament.finished
        tables = [table for table in schedule.tables_in(schedule.published) if finished or not table.done]
        schedule.set_locked(tables, locked=finished)

    def loose_ends(self, editor: TournamentEditor) -> list[str]:
        schedule = self.load(editor)
        counted = schedule.tables_in(schedule.counted)
        no_result, tie = _("%(table)s has no result, and will not count."), _("%(table)s ended in a tie.")
        notes = [no_result % {"table": translate(table.title)} for table in counted if not table.done]
        notes += [tie % {"table": translate(table.title)} for table in counted if schedule.tied(table)]
        if len(schedule.rounds) > len(schedule.counted):
            notes.append(_("The rounds that have not started will not be played."))
        notes += disputes.in_words(schedule)
        if len(first := ranking(schedule).winners) > 1:
            text = _("There is no single winner: %(names)s share first place.")
            notes.append(text % {"names": formatter().listed(first)})
        return notes

    def tables(self) -> QuerySet[RoundTable]:
        return RoundTable.objects.annotate(
            tournament_pk=F("round__tournament"), date=F("round__tournament__date")
        )

    def match_ids(self, tournament: Tournament, *, in_play: bool = False) -> list[int]:
        # The round before is still showing where its players go.
        near = {"round__number__range": (tournament.round - 1, tournament.round + 1)} if in_play else {}
        return match_sync.match_ids(tournament, **near)

    def clock_reading(self, tournament: Tournament) -> clock.ClockReading | None:
        minutes = RoundsConfig.read(tournament.setup).minutes
        if not (minutes and tournament.round) or tournament.finished:
            return None
        left = 60 * minutes + tournament.clock_extra - clock.elapsed(tournament)
        return clock.ClockReading(left, clock.is_running(tournament))

    def after_clock_set(self, editor: TournamentEditor) -> None:
        if not ((reading := self.clock_reading(editor.tournament)) and reading.up):
            time_limit.resume_all(editor)


def _opens_the_table(game: AnyGame, option: Option) -> bool:
    """Whether this option would let players come and go, which in a tournament only the desk decides."""
    rules = game.rules_type()
    is_flag = option.kind == "flag" and hasattr(rules, option.key)
    return is_flag and game.is_open(replace(rules, **{option.key: True}))


IN_ROUNDS = (
    InRounds(
        "rotation",
        Text("format.rotation", "Rotation"),
        Text("format.rotation.hint", "New company each round. Every round can be printed in advance."),
    ),
    InRounds(
        "swiss",
        Text("format.swiss", "Swiss"),
        Text("format.swiss.hint", "In each round, opponents are those near each other in the standings."),
    ),
    InRounds(
        "round_robin",
        Text("format.round_robin", "Round robin"),
        Text("format.round_robin.hint", "Head to head. Everyone meets everyone once."),
    ),
    InRounds(
        "double_round_robin",
        Text("format.double_round_robin", "Double round robin"),
        Text("format.double_round_robin.hint", "Head to head. Everyone meets everyone twice."),
    ),
    InRounds(
        "knockout",
        Text("format.knockout", "Knockout"),
        Text("format.knockout.hint", "The best of each table go on, until one is left."),
    ),
)
