"""Who played in the evening before, so that the same people are quick to enter again."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from scorekeeper.clubs.models import Person
from scorekeeper.tournaments.models import Member, Tournament, playing_in


@dataclass(frozen=True)
class LastTime:
    tournament: Tournament
    entrants: dict[int, list[Person]]  # one player or a pair, by the id of the entrant that they were


def last_time(tournament: Tournament, like: int | None, free: Collection[Person]) -> LastTime | None:
    """The tournament that this one copies, or else its game's latest. Only entrants who are `free` count."""
    played = Tournament.objects.filter(Exists(Member.objects.filter(tournament=OuterRef("pk"))))
    others = played.filter(game_key=tournament.game_key).exclude(pk=tournament.pk)
    earlier = others.filter(date__lte=tournament.date, finished=True).order_by("date", "pk")
    if not (model := others.filter(pk=like or 0).first() or earlier.last()):
        return None
    rolls = defaultdict[int, list[Member]](list)
    for member in model.members.order_by("entrant__number", "since", "seat"):
        rolls[member.entrant_id].append(member)
    by_id = {person.pk: person for person in free}
    ids = {entrant: [each.person_id for each in playing_in(roll, None)] for entrant, roll in rolls.items()}
    entrants = {each: [by_id[pk] for pk in own] for each, own in ids.items() if by_id.keys() >= set(own)}
    return LastTime(model, entrants) if entrants else None
