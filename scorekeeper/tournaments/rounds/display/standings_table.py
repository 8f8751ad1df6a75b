"""The engine's standings, with names and in words."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine import RankBy, ResultKind, Standing, TieBreak
from scorekeeper.tournaments.entrants import name_order
from scorekeeper.tournaments.formats import Standings, StandingsRow
from scorekeeper.tournaments.rounds import disputes
from scorekeeper.tournaments.rounds.models import ROUND, TABLE, Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import format_points

ROUNDS_SHOWN = 8  # a player's own page has them all

RANK_BY = {
    RankBy.PLACE_POINTS: pgettext_lazy("standings", "Place points"),
    RankBy.GAME_POINTS: pgettext_lazy("standings", "Game points"),
}
TIE_BREAKS = {
    TieBreak.MARGIN: pgettext_lazy("standings", "Margin"),
    TieBreak.GAME_POINTS: pgettext_lazy("standings", "Game points"),
    TieBreak.WINS: pgettext_lazy("standings", "Table wins"),
    TieBreak.OPPONENTS: pgettext_lazy("standings", "Opponents’ average"),
    TieBreak.HEAD_TO_HEAD: pgettext_lazy("standings", "Head to head"),
}


def ranking(schedule: Schedule) -> Standings:
    if not any(table.scores for round in schedule.counted for table in schedule.tables(round)):
        return Standings()
    setup = schedule.setup
    # A tie-break's value names the figure of a `Standing` that it compares. Head to head has no figure.
    hidden = (TieBreak.HEAD_TO_HEAD.value, setup.rank_by.value)
    figures = [tie_break for tie_break in setup.tie_breaks if tie_break.value not in hidden]
    labels = [*TIE_BREAKS.items(), (engine.MISSED, pgettext("standings", "Rounds missed"))]
    parted = {key: _("Behind on tie-break: %(name)s") % {"name": label} for key, label in labels}
    knockouts = [round for round in schedule.counted if round.stage]
    scored = [round for round in schedule.counted if not round.stage][-ROUNDS_SHOWN:]

    rows = []
    for standing in schedule.standings:
        player = schedule.players[standing.player]
        notes = ([parted[standing.parted_by]] if standing.parted_by else []) + _notes(
            schedule, standing, knockouts
        )
        own = (standing.points, *(getattr(standing, figure) for figure in figures))
        place = standing.place, standing.shared
        row = StandingsRow(player.id, player.name, *place, own, tuple(notes), standing.run.won, player.number)
        earned = {
            r.round: getattr(r, setup.rank_by)
            for r in standing.results
            if r.kind is not ResultKind.ABSENT and r.counts
        }
        reached = (
            _reached(schedule, standing, knockouts[standing.run.stage - 1]) if standing.run.stage else ""
        )
        rows.append(replace(row, reached=reached, by_round=tuple(earned.get(r.number) for r in scored)))
    rows.sort(key=lambda row: (row.place, name_order(row.name) if row.shared else ()))
    columns = (RANK_BY[setup.rank_by], *(TIE_BREAKS[figure] for figure in figures))
    footnotes = [_("The finals decide the first places, and add no points.")] if knockouts else []
    if schedule.scoring.low_wins and setup.rank_by == RankBy.GAME_POINTS:
        footnotes.append(_("The lowest total leads, but whoever has fewer rounds scored comes after."))
    return Standings(
        tuple(map(str, columns)),
        tuple(rows),
        _caption(schedule),
        _warnings(schedule),
        rounds=tuple(translate(round.title) for round in scored),
        footnote=" ".join(footnotes) if scored else "",
    )


def _notes(schedule: Schedule, standing: Standing, knockouts: list[Round]) -> list[str]:
    notes = [_how_far(schedule, standing, knockouts[standing.run.stage - 1])] if standing.run.stage else []
    if standing.forfeit:
        text = _("Rounds missed are ranked as the worst result: %(points)s")
        notes.append(text % {"points": format_points(standing.forfeit)})
    for adjustment in standing.adjustments:
        text = (
            _("Bonus of %(points)s: %(reason)s")
            if adjustment.points > 0
            else _("Penalty of %(points)s: %(reason)s")
        )
        size = max(adjustment.points, -adjustment.points)
        notes.append(text % {"points": format_points(size), "reason": adjustment.reason})
    if standing.withdrawn:
        notes.append(_("Withdrawn"))
    return notes


def _how_far(schedule: Schedule, standing: Standing, last: Round) -> str:
    """A note on how far a player got. `last` is the last knockout round that they were in."""
    is_final = last.stage == Round.Stage.FINAL
    tables = [table for table in schedule.tables(last) if table.go_on]
    if third := _table_for_third(schedule, standing, last):
        if standing.player not in third.present:
            return _("Did not play for third place")
        if not third.done:
            return _("Playing for third place")
        if not third.places:
            return _("Third by walkover")
        if len(set(third.places)) == 1:
            return _("Tied in the match for third place")
        won = third.places[third.present.index(standing.player)] == 1
        return _("Won the match for third place") if won else _("Lost the match for third place")
    if standing.run.won:
        return _("Won the final") if is_final and tables[0].scores else _("Won by walkover")
    if is_final:
        tied = not schedule.dispute and standing.player in schedule.tied(tables[0])
        return _("Tied in the final") if tied else _("Reached the final")
    if standing.run.place > tables[0].go_on:
        text = _("Knocked out: %(round)s")
    elif standing.place == 1 and not (standing.withdrawn or schedule.tournament.finished):
        text = _("Still in: %(round)s")
    else:
        text = _("Reached: %(round)s")
    return text % {"round": translate(last.title)}


def _reached(schedule: Schedule, standing: Standing, last: Round) -> str:
    if standing.run.won:
        return _("Winner")
    if _table_for_third(schedule, standing, last):
        return _("Third-place match")
    return translate(last.title)


def _table_for_third(schedule: Schedule, standing: Standing, last: Round) -> RoundTable | None:
    """Their table, if it is the match for third place. In a dispute, they may be owed a seat in the final."""
    table = schedule.table_of(last, standing.player) if last.stage == Round.Stage.FINAL else None
    return table if table and table.is_for_third and standing.run.place else None


def _warnings(schedule: Schedule) -> tuple[str, ...]:
    extra = engine.extra_games(schedule.engine_state(schedule.published)) if schedule.laps else ()
    text = _("%(table)s does not count: its players have already met.")
    repeats = [
        text % {"table": translate(TABLE(round=ROUND(number=round), number=table))}
        for round, table in sorted(extra)
    ]
    return (*disputes.in_words(schedule), *repeats)


def _caption(schedule: Schedule) -> str:
    if schedule.tournament.finished:
        return _("Final standings")
    last = [round for round in schedule.counted if any(table.scores for table in schedule.tables(round))][-1]
    if schedule.is_done(last):
        after: dict[str, str] = {
            Round.Stage.FINAL: _("After the final"),
            Round.Stage.SEMI_FINALS: _("After the semi-finals"),
        }
        return after.get(last.stage) or _("After round %(number)s") % {"number": last.number}
    done = sum(table.done for table in schedule.tables(last))
    values = {"round": translate(last.title), "done": done, "tables": len(schedule.tables(last))}
    return _("%(round)s. Results in: %(done)s of %(tables)s") % values
