"""One player's results, rivals and feats, each in a few queries however long they have played."""

import datetime
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain

from django.db.models import Count
from django.utils import timezone

from games.decoding import decode
from games.messages import Message
from games.outcome import Highlight
from games.registry import all_games
from scorekeeper.clubs.models import Person
from scorekeeper.matches.cast import Cast
from scorekeeper.matches.models import Participant
from scorekeeper.seasons.models import Feat, Finish
from scorekeeper.tournaments.freezeout import models as freezeout
from scorekeeper.tournaments.models import Entrant
from scorekeeper.web import wording
from scorekeeper.web.alphabet import name_key


@dataclass(frozen=True)
class Result:
    date: datetime.date
    place: int
    field: int
    tournament: str = ""  # its name; empty for a casual match

    @property
    def share(self) -> float:
        """From 0 for last to 1 for first."""
        return (self.field - self.place) / (self.field - 1) if self.field > 1 else 1


@dataclass(frozen=True)
class Rival:
    person: int
    name: str
    ahead: int  # matches and freezeouts in which the page's player finished above this one
    level: int
    behind: int

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Best:
    game: str
    title: str
    text: str
    highlight: Highlight
    at: datetime.datetime


def results(person: Person) -> list[Result]:
    """Final places in tournaments and casual matches, oldest first."""
    own = Entrant.objects.filter(person=person, tournament__finished=True, place__isnull=False)
    fields = dict(
        Entrant.objects.filter(tournament__in=own.values("tournament"), place__isnull=False)
        .values_list("tournament")
        .annotate(Count("pk"))
    )
    columns = ("tournament", "tournament__date", "tournament__name", "place")
    found = [
        Result(date, place or 0, fields.get(tournament, 1), name)
        for tournament, date, name, place in own.order_by("tournament").values_list(*columns)
    ]
    casual = Finish.objects.filter(
        participant__person=person, participant__match__over=True, participant__match__host=""
    )
    found += [
        Result(timezone.localdate(at), place, field)
        for at, place, field in casual.order_by("pk").values_list(
            "participant__match__started", "place", "field"
        )
    ]
    return sorted(found, key=lambda result: result.date)


def rivals(person: Person) -> list[Rival]:
    """The regulars met, most often first. A guest's name stays at its table."""
    # Chips won at one of a freezeout's tables decide nothing, so the whole freezeout is the meeting.
    matches = Participant.objects.filter(person=person, match__over=True).exclude(match__host=freezeout.HOST)
    freezeouts = Entrant.objects.filter(person=person, tournament__format=freezeout.FORMAT)
    meetings = chain(
        matches.values_list(
            "match__participants__person", "finish__place", "match__participants__finish__place"
        ),
        freezeouts.values_list("tournament__entrants__person", "place", "tournament__entrants__place"),
    )
    records: dict[int, Counter[int]] = defaultdict(Counter)
    for other, mine, theirs in meetings:
        if mine and theirs:
            records[other][(mine < theirs) - (mine > theirs)] += 1
    names = dict(Person.objects.filter(regular=True).exclude(pk=person.pk).values_list("pk", "name"))
    found = [
        Rival(other, names[other], record[1], record[0], record[-1])
        for other, record in records.items()
        if other in names
    ]
    key = name_key()
    return sorted(found, key=lambda rival: (-rival.met, key(rival.name)))


def bests(person: Person) -> list[Best]:
    """The strongest feat of each kind, game by game. Of equals, the earliest."""
    all_games()  # importing a game declares its texts
    own = Feat.objects.filter(finish__participant__person=person, finish__participant__match__over=True)
    # Later pairs replace earlier ones, so the strongest must come last.
    strongest = dict(own.order_by("strength", "-finish").values_list("kind", "pk"))
    found = []
    for feat in Feat.objects.filter(pk__in=strongest.values()).select_related("finish__participant__match"):
        match, highlight = feat.finish.participant.match, decode(feat.highlight, Highlight)
        names = Cast(match).names
        narrator = wording.narrator([None if player is None else names[player] for player in feat.seats])
        game = narrator.say(decode(json.loads(feat.kind)[0], Message))
        found.append(
            Best(
                game, narrator.say(highlight.title), narrator.say(highlight.message), highlight, match.started
            )
        )
    key = name_key()
    return sorted(found, key=lambda best: (key(best.game), key(best.title)))
