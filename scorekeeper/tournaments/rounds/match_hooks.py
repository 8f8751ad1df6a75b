"""What a tournament does at its tables. An entry costs the same however many players there are."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.events import End, Event, NewRules
from games.game import AnyGame
from games.match import places
from games.messages import Refused, Text
from games.table import Table
from scorekeeper.backups import automatic
from scorekeeper.matches.hosts import Host
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Change, Match, match_topic
from scorekeeper.tournaments import standings
from scorekeeper.tournaments.entrants import by_person, names_by_person, players
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament, tournament_topic
from scorekeeper.tournaments.rounds import match_sync, time_limit
from scorekeeper.tournaments.rounds.editor import NOT_IN_PLAY, ScheduleEditor, begun_topic
from scorekeeper.tournaments.rounds.facts import of_place_points
from scorekeeper.tournaments.rounds.models import RoundTable, around_the_table
from scorekeeper.web import changes
from scorekeeper.web.writes import Facts

WENT_ON = Text("fact.went_on", "who has gone on to a later round")

REPLAYED = Text(
    "table.replayed", "This table was cleared to be played again by other players, which cannot be undone."
)
NOT_STARTED = Text(
    "table.not_started",
    "{round} has not started, so this table takes no scores yet. Check the round on your sheet.",
)

LOG_LATE = Text("log.late_result", "The result of an earlier round was entered at its table: {table}.")
LOG_AT_TABLE = Text("log.at_table", "Made a change on the page of this table: {table}.")


class TableHooks(Host):
    """The part of `InRounds` that its matches call."""

    def events_before_deal(self, editor: LogEditor, table: Table[Any]) -> Sequence[Event]:
        schedule, seated = ScheduleEditor.at_table(editor)
        tournament = schedule.tournament
        reading = (
            format_of(tournament).clock_reading(tournament)
            if seated.round.number == tournament.round
            else None
        )
        time_is_up = bool(reading and reading.up)
        if (table.over or time_is_up) and _needs_another_deal(editor.game, table, seated.go_on):
            return [one_more_deal(editor.game, table)]
        return [End()] if time_is_up and not table.over else []

    def follow(self, editor: LogEditor, change: Change | None) -> None:
        schedule, table = ScheduleEditor.at_table(editor)
        if change:
            _check(schedule.tournament, table, change)
        elif not (table.round.published and table.is_played):
            return
        seats, result, was_done = table.seats, (table.scores, table.places), table.done
        if editor.match.over or was_done or change is None or change.kind != Change.Kind.ENTER:
            match_sync.copy_result(table, editor, match_sync.entrants_at(editor))
        if table.begun != match_sync.has_begun(editor):
            table.begun = not table.begun
            editor.edits.changes(begun_topic(schedule.tournament.pk))
        new_players = change is not None and change.kind == Change.Kind.PLAYERS
        if changed := new_players or (seats, result) != (table.seats, (table.scores, table.places)):
            table.favoured = []
            schedule.editor.changed()
        if result != (table.scores, table.places):
            match_sync.mark_draws_outdated(schedule, after=table.round.number)
        if table.done and not was_done and not schedule.any_table([table.round], done=False):
            editor.edits.after_save(automatic.after_round)
            following = match_sync.match_ids(schedule.tournament, round__number=table.round.number + 1)
            schedule.editor.tell_tables(following)
        if change and change.phone:
            _report(editor, change, changed=changed, was_done=was_done)
        schedule.editor.tell_desk()

    def facts(self, editor: LogEditor) -> Facts:
        schedule, table = ScheduleEditor.at_table(editor)
        later = [round for round in schedule.published[table.round.number :] if round.is_cut]
        seats = RoundTable.objects.filter(round__in=later).order_by("round__number", "number")
        went_on = [sorted(each) for each in seats.values_list("seats", flat=True)]
        return {
            WENT_ON: [went_on, [(round.byes, round.settled) for round in later], table.favoured],
            **of_place_points(schedule),
        }

    def watch(self, editor: LogEditor) -> Callable[[], str]:
        schedule, table = ScheduleEditor.at_table(editor)
        was_done = table.done

        def moved() -> str:
            if not (was_done or table.done):
                return ""
            stored = Tournament.objects.get(pk=schedule.tournament.pk)
            after = format_of(stored).edited_standings(schedule.editor)
            return standings.changes_html(standings.standings(stored), after)

        return moved

    def names(self, match: Match) -> dict[int, str]:
        return by_person(_tournament_id(match))

    def panel(self, request: HttpRequest, match: Match, *, player: bool) -> str:
        table = changes.cached(  # after each entry, every phone at the table asks
            ("table of", match.pk),
            changes.version(match_topic(match.pk), tournament_topic(_tournament_id(match))),
            lambda: RoundTable.objects.select_related("round__tournament").get(match=match.pk),
        )
        tournament = table.round.tournament
        in_play = table.round.number == tournament.round and not table.done
        context = {
            "tournament": tournament,
            "table": table,
            "clock": format_of(tournament).clock_reading(tournament) if in_play else None,
            "too_early": _is_too_early(tournament, table) and NOT_STARTED(round=table.round.title),
            "walkover": table.done and not table.scores,
            "tied": _needs_another_deal(match.game, match.table, table.go_on) and not table.favoured,
            "extra_deal": table.go_on and match.table.rules != match.first_table.rules,
            "timed_out": match.over and not match.locked and time_limit.stopped([table]),
            "organiser": player and request.user.is_authenticated,
        }
        if table.done and not tournament.finished:
            context |= _onwards(table)
        return render_to_string("tournaments/rounds/panel.html", context)


def one_more_deal(game: AnyGame, state: Table[Any]) -> NewRules:
    rules: dict[str, Any] = {"max_deals": state.played + 1}
    if game.target(state.rules) is not None:
        rules["target"] = None
    return NewRules(rules)


def _tournament_id(match: Match) -> int:
    """A match never changes tournament. `started` tells apart two that had one id, as after a restore."""
    return changes.cached(
        ("tournament of", match.pk),
        match.started,
        lambda: RoundTable.objects.values_list("round__tournament", flat=True).get(match=match.pk),
    )


def _needs_another_deal(game: AnyGame, state: Table[Any], go_on: int) -> bool:
    """Whether there is a tie for the last place that goes on, between players who can still be dealt in."""
    ranks = places(game, state)[: len(state.side_players)] if go_on else []
    through = [place for place in ranks if place <= go_on]
    if len(through) <= go_on:
        return False
    dealt_in = {state.seats[seat] for seat in game.dealt_in(state)}
    return all(player in dealt_in for player, place in enumerate(ranks) if place == max(through))


def _is_too_early(tournament: Tournament, table: RoundTable) -> bool:
    """A table may begin before the desk starts its round, but only once every earlier result is in.

    Until then, its code was most likely scanned from the wrong sheet.
    """
    round = table.round
    if table.begun or round.number <= tournament.round:
        return False
    earlier = RoundTable.objects.filter(round__tournament=tournament, round__number__lt=round.number)
    return earlier.filter(done=False).exists()


def _check(tournament: Tournament, table: RoundTable, change: Change) -> None:
    if not (table.round.published and table.is_played):
        raise Refused(NOT_IN_PLAY())
    if change.phone and change.kind != Change.Kind.PLAYERS and _is_too_early(tournament, table):
        raise Refused(NOT_STARTED(round=table.round.title))
    if change.undoes and change.undoes.kind == Change.Kind.RESTART:
        raise Refused(REPLAYED())


def _report(log: LogEditor, change: Change, *, changed: bool, was_done: bool) -> None:
    """Tell the desk what it should know of a change that was made on the table's own page."""
    schedule, table = ScheduleEditor.at_table(log)
    editor, came_in = schedule.editor, table.done and not was_done
    editor.organiser = change.organiser
    if change.kind == Change.Kind.PLAYERS:
        log.edits.changes(changes.EVERYTHING)
    if table.round.number < schedule.tournament.round:
        if came_in:  # the rest of that round is locked already
            log.set_locked(locked=True)
        if came_in or (changed and not change.organiser):
            editor.log(LOG_LATE(table=table.title))
    # An organiser who is playing enters deals like anyone else.
    if change.organiser and (was_done or change.kind != Change.Kind.ENTER):
        editor.log(LOG_AT_TABLE(table=table.title))


def _onwards(table: RoundTable) -> dict[str, Any]:
    """Where each player goes in the next round, once that is published."""
    tournament = table.round.tournament
    following = tournament.rounds.filter(number=table.round.number + 1, published=True).first()
    if following is None:
        return {}
    entered, present, out = players(tournament), table.present, _("Sits out")

    def people(entrants: Sequence[int], round: int) -> list[int]:
        return around_the_table(entered[each].in_round(round).people for each in entrants)

    where = dict.fromkeys(people(following.resting, following.number), out)
    for other in following.tables.all():
        if here := set(other.present).intersection(present):
            seated = people(other.seats, following.number)
            for person in people(list(here), following.number):
                values = {"table": other.number, "seat": seated.index(person) + 1}
                where[person] = _("Table %(table)s, seat %(seat)s") % values if other.is_played else out
    names = names_by_person(entered[each] for each in present)
    onwards = [
        (names[each], where.get(each, _("Not playing"))) for each in people(present, table.round.number)
    ]
    return {"following": following, "onwards": onwards}
