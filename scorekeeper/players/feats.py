"""Stores a finished match's places and highlights, so that a player's page need not read its deals."""

import json
from collections import Counter
from collections.abc import Iterator

from games import match as engine
from games.decoding import plain
from games.entries import Depth
from games.events import End
from games.messages import Text
from games.options import AS_IS
from games.outcome import Highlight
from games.referee import ADJUSTED
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Change, LogRow, Step
from scorekeeper.players.models import Feat, Finish

BEST_DEAL = Text("feat.best_deal", "Best deal")
LOWEST_DEAL = Text("feat.lowest_deal", "Lowest deal")


def store(editor: LogEditor, **_signal: object) -> None:
    """Add the match's finishes and feats to the edits, in place of any that it had."""
    edits, game, table = editor.edits, editor.game, editor.table
    if editor.match.pk:
        for old in Finish.objects.filter(participant__match=editor.match.pk):
            edits.delete(old)
    places = engine.places(game, table)
    if not table.played and len(set(places)) == 1:
        return  # it was ended before anything happened
    sides = {player: side for side, players in enumerate(table.side_players) for player in players}
    finishes = [
        edits.add(
            Finish(participant=participant, place=places[i], field=len(table.side_players), side=sides[i])
        )
        for i, participant in enumerate(editor.players)
    ]
    title = plain(game.title(table.rules))
    best: dict[tuple[int, str], Feat] = {}
    for step in _played_deals(editor) if game.records_hands else ():
        for highlight in _highlights(step, low_wins=game.lowest_wins(table.rules)):
            if (player := step.seats[highlight.seat]) is None:
                continue
            kind = json.dumps([title, plain(highlight.title)], sort_keys=True)
            if (player, kind) not in best or highlight.strength > best[player, kind].strength:
                best[player, kind] = Feat(
                    finish=finishes[player],
                    kind=kind,
                    strength=highlight.strength,
                    highlight=plain(highlight),
                    seats=step.seats,
                )
    for feat in best.values():
        edits.add(feat)


def _highlights(deal: Step, *, low_wins: bool) -> Iterator[Highlight]:
    score, earned = deal.score, Counter[int]()
    for line in score.lines:
        if line.message.code != ADJUSTED.code:
            earned[line.seat] += line.points
    for seat, points in earned.items():
        if low_wins:
            yield Highlight(seat, LOWEST_DEAL(), -points, AS_IS(value=points))
        elif points > 0:
            yield Highlight(seat, BEST_DEAL(), points, AS_IS(value=points))
    yield from score.highlights


def _played_deals(editor: LogEditor) -> list[Step]:
    unplayed = set(map(id, [*_keyed_totals(editor), *HOSTS[editor.match.host].unplayed_deals(editor)]))
    deals = (step for step in editor.steps if step.is_deal and step.counts and not step.is_open)
    return [deal for deal in deals if id(deal) not in unplayed]


def _keyed_totals(editor: LogEditor) -> list[Step]:
    """The steps that hold a whole match's totals from paper, which must not count as a best deal."""
    steps, kinds = editor.steps, [Change.Kind.TOTALS, Change.Kind.IMPORT]
    puts = [
        (row.step, change.kind)
        for change in editor.new_changes
        for row in change.rows_in_order
        if row.verb == LogRow.Verb.PUT
    ]
    if stored := {step.pk: step for step in steps if step.pk}:
        rows = editor.match.log_rows.filter(verb=LogRow.Verb.PUT, change__kind__in=kinds)
        puts += [(stored[pk], kind) for pk, kind in rows.values_list("step", "change__kind") if pk in stored]
    # A file does not say how a deal was entered, but keyed totals are one typed deal and then the end.
    looks_keyed = steps[0].depth == Depth.POINTS and steps[1:] and steps[1].is_event(End)
    return [
        step
        for step, kind in puts
        if kind == Change.Kind.TOTALS or (kind == Change.Kind.IMPORT and looks_keyed and step is steps[0])
    ]
