"""Which of the club's regulars a file's players might be."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from scorekeeper.clubs.models import Person
from scorekeeper.clubs.rosters.words import fold
from scorekeeper.exports.tournament_file.common import Player


@dataclass(frozen=True)
class Likeness:
    name: str
    regulars: Sequence[Person]  # each with `last_played`, which helps to tell namesakes apart
    sure: Person | None  # the only one of that name, both in the club and in the file


def likenesses(players: Sequence[Player]) -> list[Likeness]:
    alike = defaultdict(list)
    regulars = Person.objects.filter(regular=True, anonymous=False)
    for person in regulars.annotate(last_played=Max("entries__tournament__date")).order_by("pk"):
        alike[_key(person.name)].append(person)
    in_file = Counter(_key(player.name) for player in players)
    found = []
    for player in players:
        key = _key(player.name)
        known = [] if player.anonymous else alike[key]
        alone = len(known) == in_file[key] == 1 and known[0].name.casefold() == player.name.casefold()
        found.append(Likeness(player.name, known, known[0] if alone else None))
    return found


def _key(name: str) -> tuple[str, ...]:
    """Case, accents, the order of the words, and the number that tells namesakes apart, aside."""
    return tuple(sorted(fold(re.sub(r" \(\d+\)$", "", name)).split())) or (name,)
