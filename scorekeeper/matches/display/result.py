"""How a match was won: its winners, their margin and its best deal."""

from dataclasses import dataclass
from typing import Any

from games.formatter import Formatter
from games.messages import Message
from games.outcome import Line
from scorekeeper.matches.display.player_totals import player_totals
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.tags import PlayerTag


@dataclass(frozen=True)
class BestDeal:
    tag: PlayerTag
    points: int
    title: Message
    line: Line | None  # the line with cards that scored the most
    formatter: Formatter


def result(match_names: MatchNames) -> dict[str, Any]:
    """The template context for a match that is over."""
    game, table = match_names.match.game, match_names.match.table
    players = sorted(player_totals(game, table, match_names), key=lambda player: player.place)
    winners = [player for player in players if player.winner]
    has_margin = len(winners) == 1 < len(players) and not game.has_chips
    return {
        "result": players,
        "winners": match_names.formatter().listed([player.name for player in winners]),
        "winner_count": len(winners),
        "margin": abs(players[0].total - players[1].total) if has_margin else 0,
        "best": best_deal(match_names) if game.records_hands else None,
    }


def best_deal(match_names: MatchNames) -> BestDeal | None:
    """The best score that anyone made in one deal. Of equal ones, it is the first."""
    match, game = match_names.match, match_names.match.game
    lowest = game.lowest_wins(match.table.rules)
    steps = list(match.live_steps.values_list("pk", "is_deal", "nets", "before__seats", "before__over"))
    before = [player.net for player in match.first_table.players]
    scores = []
    for step, is_deal, nets, seats, was_over in steps[:-1]:
        if is_deal and not was_over:
            scores += [(nets[who] - before[who], step, who) for who in seats if who is not None]
        before = nets
    if not any(points for points, _, _ in scores):
        return None
    points, step, player = (min if lowest else max)(scores, key=lambda score: score[0])
    deal = match.live_steps.get(pk=step)
    seat = deal.seats.index(player)
    lines = [line for line in deal.score.lines if line.seat == seat and line.cards and line.points > 0]
    return BestDeal(
        match_names.tags[player].side,
        points,
        game.deal_title(number=deal.number),
        max(lines, key=lambda line: line.points, default=None),
        match_names.formatter(deal.table_before(game)),
    )
