"""A finished match's places and highlights, copied as it is written, so a player's page opens no deals."""

import json
from collections.abc import Iterator
from typing import Any

from games import match as engine
from games.decoding import decode, plain
from games.messages import Text
from games.options import AS_IS
from games.outcome import Highlight, Outcome
from scorekeeper.matches.models import Change, LogRow, Match
from scorekeeper.seasons.models import Feat, Finish

BEST_DEAL = Text("feat.best_deal", "Best deal")
LOWEST_DEAL = Text("feat.lowest_deal", "Lowest deal")


def follow(instance: Match, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Called as a match is saved. Every write saves `now`, last and in its own transaction."""
    if instance.over and update_fields and "now" in update_fields:
        _copy(instance)


def _copy(match: Match) -> None:
    game, table = match.game, match.table
    places = engine.places(game, table)
    playing = match.participants.filter(index__lt=len(places)).values_list("index", "pk")
    finishes = {
        player: Finish(participant_id=pk, place=places[player or 0], field=len(places))
        for player, pk in playing
    }
    title = plain(game.title(table.rules))
    best: dict[tuple[int | None, str], Feat] = {}
    for seats, highlight in _highlights(match, low_wins=game.lowest_wins(table.rules)):
        player, kind = seats[highlight.seat], json.dumps([title, plain(highlight.title)], sort_keys=True)
        if player in finishes and (
            (player, kind) not in best or highlight.strength > best[player, kind].strength
        ):
            best[player, kind] = Feat(
                finish=finishes[player],
                kind=kind,
                strength=highlight.strength,
                highlight=plain(highlight),
                seats=seats,
            )
    Finish.objects.filter(participant__match=match).delete()
    Finish.objects.bulk_create(finishes.values())
    Feat.objects.bulk_create(best.values())


def _highlights(match: Match, *, low_wins: bool) -> Iterator[tuple[list[int | None], Highlight]]:
    # Totals keyed in from paper are stored as one deal, but are those of the whole match.
    keyed = LogRow.objects.filter(change__match=match, change__kind=Change.Kind.TOTALS, verb=LogRow.Verb.PUT)
    for step in match.live_steps.filter(is_deal=True).exclude(pk__in=keyed.values("step")):
        if step.is_open or step.before["over"]:
            continue
        outcome, seats = decode(step.outcome, Outcome), step.before["seats"]
        earned: dict[int, int] = {}
        for line in outcome.lines:
            if "reason" not in line.message.params:  # an adjustment is no feat
                earned[line.seat] = earned.get(line.seat, 0) + line.points
        for seat, points in earned.items():
            if low_wins:
                yield seats, Highlight(seat, LOWEST_DEAL(), -points, AS_IS(value=points))
            elif points > 0:
                yield seats, Highlight(seat, BEST_DEAL(), points, AS_IS(value=points))
        for highlight in outcome.highlights:
            yield seats, highlight
