"""Exports a stored match as a match record. `create.start` imports one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects

from games import match as engine
from games.entries import Adjust
from games.match import DealRecord
from games.record import Record, load_step
from scorekeeper.matches.models import Match, Participant, Step
from scorekeeper.matches.names import MatchNames


def export(match: Match) -> Record:
    """The match's record, with today's names and reasons. An open deal is left out until it has an entry."""
    contents = list(match.live_steps.values_list("content", flat=True))
    # Names are read after the steps, so that a write in between cannot leave a step without its player.
    return _record(MatchNames(match), contents)


def export_all(matches: Sequence[Match], names: Mapping[int, str]) -> dict[int, Record]:
    """The records of a tournament's matches, by id, in a few queries. `names` is by person."""
    contents = defaultdict(list)
    steps = Step.objects.filter(match__in=[match.pk for match in matches], removed=False)
    for pk, content in steps.order_by("match", "position").values_list("match", "content"):
        contents[pk].append(content)
    participants = Prefetch("participants", Participant.objects.select_related("person"))
    prefetch_related_objects(matches, participants)
    records = {}
    for match in matches:
        match_names = MatchNames(match)
        match_names.hosted = names
        records[match.pk] = _record(match_names, contents[match.pk])
    return records


def _record(match_names: MatchNames, contents: Iterable[dict[str, Any]]) -> Record:
    match = match_names.match
    game = match.game
    steps = [load_step(game, content) for content in contents]
    names = match_names.names_by_index
    players = max([len(match.first_table.players), *(getattr(step, "player", 0) + 1 for step in steps)])
    return Record(
        game,
        tuple(names[index] for index in range(players)),
        match.first_table,
        tuple(with_reasons(step, match_names) for step in steps if not _is_blank(step)),
    )


def with_reasons(step: engine.Step, match_names: MatchNames) -> engine.Step:
    """The step with its adjustments' reasons as they were typed."""
    if not isinstance(step, DealRecord):
        return step
    entries = (
        replace(entry, reason=match_names.reasons[entry.reason]) if isinstance(entry, Adjust) else entry
        for entry in step.entries
    )
    return replace(step, entries=tuple(entries))


def _is_blank(step: engine.Step) -> bool:
    return isinstance(step, DealRecord) and step.blank
