"""The freezeout among the tournament formats."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db.models import Count, F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decoding import plain
from games.events import End, Event
from games.game import AnyGame
from games.messages import Refused, Text
from games.options import Option
from games.table import Table as TableState
from scorekeeper.matches.hosts import Screen
from scorekeeper.matches.log.corrections import Remove
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.models import Change, Match, Step
from scorekeeper.tournaments import entrants, standings
from scorekeeper.tournaments.clock import ClockReading
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import Format, Proposal, Standings
from scorekeeper.tournaments.freezeout import buy_ins, eliminations, level_clock, match_hooks
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.display import pages, table_panel
from scorekeeper.tournaments.freezeout.display.standings_table import standings_of
from scorekeeper.tournaments.freezeout.display.table_panel import whereabouts
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.forms import FreezeoutSetupForm
from scorekeeper.tournaments.freezeout.models import FORMAT, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.money.terms import Item, Purchases

NOT_HOUSE_RULES = ("stacks", "open_table", "max_deals")

FIXED = Text(
    "freezeout.fixed",
    "The starting chips, the size of the tables and the house rules cannot change once seats are drawn.",
)
SOLD = Text("freezeout.sold", "The chips for a rebuy or the add-on cannot change once someone has had one.")
HAS_CHIPS = Text("freezeout.has_chips", "{name} has been given chips. Take the entry back first.")


class Freezeout(Format):
    key = FORMAT
    label = Text("format.freezeout", "Freezeout")
    hint = Text("format.freezeout_hint", "The stakes rise on the clock until one player has all the chips.")
    pooled = True
    places_as_it_goes = True
    pages = pages

    def suits(self, game: AnyGame) -> bool:
        return game.rising_stakes is not None

    def options(self, game: AnyGame) -> Sequence[Option]:
        return [option for option in game.options if not option.midway and option.key not in NOT_HOUSE_RULES]

    def setup_form(self, proposal: Proposal) -> FreezeoutSetupForm:
        return FreezeoutSetupForm(proposal)

    def set_up_again(self, editor: TournamentEditor, before: Tournament) -> None:
        tournament = editor.tournament
        if tournament.format != FORMAT:
            return
        setup = FreezeoutConfig.of(tournament)
        if self.has_begun(before):
            was, sold = FreezeoutConfig.of(before), Floor.of(editor).snapshot()
            if (setup.stack, setup.seats, tournament.rules) != (was.stack, was.seats, before.rules):
                raise Refused(FIXED())
            if (sold.rebuys and setup.rebuy_chips != was.rebuy_chips) or (
                sold.add_ons and setup.add_on_chips != was.add_on_chips
            ):
                raise Refused(SOLD())
            level_clock.keep_place(tournament, before)
            self.after_clock_set(editor)
        tournament.rules = plain(setup.table_rules(tournament.game_rules))

    def load(self, editor: TournamentEditor) -> Floor:
        return Floor(editor)

    def has_begun(self, tournament: Tournament) -> bool:
        return tournament.freezeout_tables.exists()

    def admit(self, editor: TournamentEditor, entrants: Sequence[Entrant]) -> None:
        buy_ins.buy_in(editor, entrants)

    def seats_given(self, tournament: Tournament, entrants: Sequence[int]) -> list[str]:
        snapshot, text = Snapshot(tournament), _("%(name)s: %(place)s.")
        seated = [entrant for entrant in entrants if entrant in snapshot.seated]
        return [text % {"name": snapshot.name(each), "place": whereabouts(snapshot, each)} for each in seated]

    def release(self, editor: TournamentEditor, entrant: Entrant) -> None:
        if entrant.pk in Floor.of(editor).buy_ins:
            raise Refused(HAS_CHIPS(name=entrant.person.name))

    def on_sale(self, tournament: Tournament) -> Sequence[Item]:
        setup = FreezeoutConfig.of(tournament)
        offered = {Item.ENTRY: True, Item.RE_ENTRY: setup.re_entries}
        offered |= {Item.REBUY: setup.rebuy_chips, Item.ADD_ON: setup.add_on_chips}
        return [item for item, is_offered in offered.items() if is_offered]

    def purchases(self, tournament: Tournament) -> Mapping[int, Purchases]:
        snapshot = Snapshot.of(tournament)
        if not snapshot.all_tables and not tournament.finished:
            return {entrant: {Item.ENTRY: 1} for entrant in snapshot.players}
        return {
            entrant: {
                Item.ENTRY: 1,
                Item.RE_ENTRY: bought.entries - 1,
                Item.REBUY: bought.rebuys,
                Item.ADD_ON: bought.add_ons,
            }
            for entrant, bought in snapshot.buy_ins.items()
        }

    def standings(self, tournament: Tournament) -> Standings:
        return standings_of(Snapshot.of(tournament))

    def edited_standings(self, editor: TournamentEditor) -> Standings:
        return standings_of(Floor.of(editor).snapshot(), on_record=True)

    def unedited_standings(self, tournament: Tournament) -> Standings:
        return standings_of(Snapshot.of(tournament), on_record=True)

    def decided(self, editor: TournamentEditor) -> object:
        """Only who comes first, since anyone who is out can still come back."""
        return sorted(entrant for entrant, place in Floor.of(editor).snapshot().places.items() if place == 1)

    def set_finished(self, editor: TournamentEditor) -> None:
        floor, finished = Floor.of(editor), editor.tournament.finished
        LogEditor.open_all(editor.edits, [table.match_id for table in floor.tables])
        for table in floor.tables:
            log = floor.log(table)
            ends = [Remove(step.pk) for step in log.steps if step.is_event(End)]
            for command in [AddEvents([End()])] if finished else ends:
                floor.write(table, command)
            log.set_locked(locked=finished)
            floor.raise_stakes(table)

    def loose_ends(self, editor: TournamentEditor) -> list[str]:
        if (left := Floor.of(editor).players_left) < 2:
            return []
        text = ngettext(
            "%(count)s player is still in, and is placed by chips. Count the stacks first.",
            "%(count)s players are still in, and are placed by their chips. Count the stacks first.",
            left,
        )
        return [text % {"count": left}]

    def knockouts(self, tournaments: QuerySet[Tournament]) -> Mapping[int, int]:
        out = Departure.objects.filter(kind=Departure.Kind.OUT, entrant__isnull=False)
        return dict(out.filter(by__tournament__in=tournaments).values_list("by").annotate(Count("pk")))

    def tables(self) -> QuerySet[FreezeoutTable]:
        return FreezeoutTable.objects.annotate(tournament_pk=F("tournament"), date=F("tournament__date"))

    def match_ids(self, tournament: Tournament, *, in_play: bool = False) -> list[int]:
        return list(tournament.freezeout_tables.order_by("number").values_list("match", flat=True))

    def clock_reading(self, tournament: Tournament) -> ClockReading | None:
        return None if tournament.finished else level_clock.now(tournament).clock_reading

    def add_time(self, tournament: Tournament, seconds: int) -> None:
        level_clock.add_time(tournament, seconds)

    def clock_phase(self, tournament: Tournament) -> object:
        now = level_clock.now(tournament)
        return now.stage.index, now.left > 0

    def after_time_passed(self, editor: TournamentEditor) -> None:
        floor = Floor.of(editor)
        for table in floor.tables:
            floor.raise_stakes(table)

    after_clock_set = after_time_passed

    # As the host of its tables

    def events_before_deal(self, editor: LogEditor, table: TableState[Any]) -> Sequence[Event]:
        return match_hooks.events_before_deal(editor, table)

    def follow(self, editor: LogEditor, change: Change | None) -> None:
        match_hooks.follow(editor, change)

    def watch(self, editor: LogEditor) -> Callable[[], str]:
        floor, _table = match_hooks.floor_of(editor)
        before = self.edited_standings(floor.editor)
        return lambda: standings.changes_html(before, self.edited_standings(floor.editor))

    def unplayed_deals(self, editor: LogEditor) -> Sequence[Step]:
        """The hands that were not recorded, and are stored only to say who went out."""
        unrecorded = Departure.objects.filter(table__match=editor.match.pk or 0, unrecorded=True)
        return [hand for left in unrecorded if (hand := eliminations.fatal_hand(editor, left))]

    def names(self, match: Match) -> dict[int, str]:
        return entrants.by_person(
            FreezeoutTable.objects.values_list("tournament", flat=True).get(match=match.pk)
        )

    def panel(self, request: HttpRequest, match: Match, *, player: bool) -> str:
        return table_panel.panel(request, match, player=player)

    def screen(self, request: HttpRequest, match: Match, *, player: bool) -> Screen | None:
        return table_panel.screen(request, match, player=player)
