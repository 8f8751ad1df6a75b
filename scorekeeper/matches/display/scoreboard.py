"""The scoreboard that every phone at a table follows."""

from dataclasses import dataclass
from typing import Any

from games.entries import Depth
from games.events import Event
from games.formatter import Formatter
from games.game import AnyGame
from games.match import DealRecord, Played
from games.messages import Message
from games.outcome import Outcome
from games.table import Table
from scorekeeper.matches.display import sheet
from scorekeeper.matches.display.chart import race
from scorekeeper.matches.display.player_totals import PlayerTotal, SeatScore, by_side, player_totals
from scorekeeper.matches.display.result import result
from scorekeeper.matches.display.settlement import settlement
from scorekeeper.matches.models import LogRow, Match, Step
from scorekeeper.matches.names import MatchNames

LATEST = 8
MORE = 4  # each request for earlier deals shows this many times as many


@dataclass(frozen=True)
class ScoreboardRow:
    """A row for a deal or a table event. An event has only a title."""

    id: int
    title: Message
    formatter: Formatter
    is_deal: bool = False
    open: bool = False
    unchecked: bool = False
    scores: tuple[SeatScore, ...] = ()
    warnings: tuple[Message, ...] = ()


def row(game: AnyGame, step: Step, match_names: MatchNames, played: Played | None = None) -> ScoreboardRow:
    played = played or step.played(game)
    if isinstance(played.step, Event):
        witnessed = played.step.table_for_names(played.before, played.after)
        return ScoreboardRow(step.pk, played.step.describe(game), match_names.formatter(witnessed))
    return ScoreboardRow(
        step.pk,
        game.deal_title(number=step.number),
        match_names.formatter(played.before),
        is_deal=True,
        open=played.step.open,
        unchecked=played.step.depth is Depth.POINTS and len(game.depths) > 1 and not played.step.open,
        scores=tuple(by_side(played.outcome, played.before)),
        warnings=played.outcome.warnings,
    )


def sheet_row(match_names: MatchNames, step: Step, under: sheet.Columns) -> dict[str, Any]:
    """The template context for a step's row on the sheet."""
    game = match_names.match.game
    played = step.played(game)
    shown = row(game, step, match_names, played)
    context = {"row": shown, "formatter": shown.formatter}
    if not isinstance(played.step, DealRecord):
        return context
    cells = sheet.deal_cells(game, played, match_names.tags, under)
    return context | {
        "number": step.number,
        "cells": cells,
        "rounded": any(cell and cell.rounded for cell in cells),
        "penalties": sheet.penalties(played.step),
        "held": 0 if played.step.open else played.outcome.held,
        "seat_tags": match_names.tags_at(played.before),
    }


def in_play(match_names: MatchNames, open_deal: Step) -> dict[str, Any]:
    """The part of the scoreboard that an entry in the open deal can change."""
    match = match_names.match
    game, table = match.game, match.table
    players = player_totals(game, table, match_names, Outcome() if table.over else open_deal.score)
    return {
        "table": table,
        "target": game.target(table.rules),
        "may_settle": game.may_settle(table),
        "held": 0 if table.over else table.held,
        "standings": players,
        "seated": [player for player in players if player.seat is not None],
        "begun": open_deal if open_deal.has_entries else None,
    }


def board(match_names: MatchNames, shown: int = LATEST) -> dict[str, Any]:
    """The scoreboard's context: the open deal and only the `shown` steps before it, to keep it quick."""
    match = match_names.match
    game, table = match.game, match.table
    open_deal, *steps = match.live_steps.reverse()[: shown + 2]
    history = list(match.live_steps.filter(is_deal=True).values_list("nets", flat=True))[:-1]
    nets = [player.net for player in table.players]
    if any(nets) and history[-1:] != [nets]:
        history.append(nets)  # stacks were counted since the last hand
    context, tags, target = in_play(match_names, open_deal), match_names.tags, game.target(table.rules)
    under = sheet.columns(match_names, table.seats)
    tied = _tied(table, target, context["seated"])
    # The totals leave out those who have left, and what each has bought.
    has_more_to_say = len(context["standings"]) > len(context["seated"]) or not game.records_hands
    return context | {
        "title": game.title(table.rules),
        "stage": game.stage(table),
        "any_deal_title": game.deal_title(number=0),
        "dealer": match_names.tags_at(table)[table.dealer] if game.has_dealer and not table.over else None,
        "tied": tied and match_names.formatter().listed([player.name for player in tied]),
        "tied_at": tied and tied[0].total,
        "steps": [step for step in steps[:shown] if step.is_deal or step.played(game).shown][::-1],
        "stacks": sheet.stack_cells(table, tags, under) if game.has_chips and steps else [],
        "lists_everyone": has_more_to_say and not (match.over or match.pooled),
        "shown": shown,
        "older": shown * MORE if len(steps) > shown else 0,
        "chart": race({player: tags[player].side for player in under}, history, target),
    }


def _tied(table: Table[Any], target: int | None, players: list[PlayerTotal]) -> list[PlayerTotal]:
    """The leaders, if the match goes on past its target because they are level."""
    if table.over or not table.played or target is None or all(each.total < target for each in players):
        return []
    leaders = [player for player in players if player.place == 1]
    return leaders if len(leaders) > 1 else []


def only_entries_since(match: Match, open_deal: Step, change: int) -> bool:
    """Whether the match has changed since change number `change`, and only in its open deal."""
    rows = LogRow.objects.filter(change__match=match, change__number__range=(change + 1, match.last_change))
    since = set(rows.values_list("change__number", "step"))
    return len(since) == match.last_change - change > 0 and all(step == open_deal.pk for _, step in since)


def news(match_names: MatchNames) -> dict[str, Any]:
    """The result, if there is one, and chips that do not add up."""
    match = match_names.match
    game, table = match.game, match.table
    if match.pooled:
        return {}
    unaccounted = table.surplus if game.is_open(table.rules) else 0
    if not match.over:
        return {"unaccounted": unaccounted}
    settled = settlement(table, match_names.by_player)
    # A settlement that fails says so itself.
    return result(match_names) | {
        "may_settle": game.may_settle(table),
        "settlement": settled,
        "unaccounted": 0 if settled and settled.fault else unaccounted,
    }
