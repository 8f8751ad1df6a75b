"""A season's table: from the final places and knock-outs, for the screen, the PDF and the exports alike."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.clubs.models import Person
from scorekeeper.clubs.namesakes import told_apart
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments.formats import FORMATS
from scorekeeper.tournaments.models import Entrant
from scorekeeper.web.collation import sort_key
from scorekeeper.web.numbers import format_points


@dataclass(frozen=True)
class SeasonEvening:
    id: int  # the tournament's
    name: str
    date: datetime.date
    field: int  # how many players or pairs took part
    url: str  # empty unless the tournament's public page is listed


@dataclass(frozen=True)
class EveningScore:
    place: int
    points: Fraction  # with those for knock-outs
    knockouts: int  # none unless the season gives points for them
    counts: bool


@dataclass(frozen=True)
class SeasonRow:
    place: int
    shared: bool
    person: int
    name: str
    total: Fraction
    played: int
    scores: tuple[EveningScore | None, ...]  # one for each evening

    @property
    def knockouts(self) -> int:
        """On the evenings that count."""
        return sum(score.knockouts for score in self.scores if score and score.counts)


@dataclass(frozen=True)
class SeasonTable:
    evenings: tuple[SeasonEvening, ...]
    rows: tuple[SeasonRow, ...]


def season_table(season: Season) -> SeasonTable:
    tournaments = season.eligible_tournaments().filter(finished=True).exclude(pk__in=season.left_out.all())
    placed = Entrant.objects.filter(tournament__in=tournaments, place__isnull=False)
    places: dict[int, dict[int, int]] = defaultdict(dict)  # by tournament and entrant
    people: dict[int, list[int]] = defaultdict(list)
    for tournament_id, entrant, place, person in placed.values_list(
        "tournament", "pk", "place", "members__person"
    ):
        places[tournament_id][entrant] = place or 0
        people[entrant].append(person)
    evenings = tuple(
        SeasonEvening(
            each.pk, each.name, each.date, len(places[each.pk]), each.public_url if each.listed else ""
        )
        for each in tournaments.only("name", "date", "listed", "public")
        if each.pk in places
    )
    knockouts, bonus = Counter[int](), season.knockout_points
    for format in FORMATS.values() if bonus else ():
        knockouts.update(format.knockouts(tournaments))
    results: dict[int, dict[int, tuple[int, Fraction, int]]] = defaultdict(dict)
    for column, evening in enumerate(evenings):
        points = points_by_place(season, places[evening.id].values())
        # The best places come last, so that someone who played in two pairs keeps the better.
        for entrant, place in sorted(places[evening.id].items(), key=lambda item: -item[1]):
            for person in people[entrant]:
                results[person][column] = (
                    place,
                    points[place] + bonus * knockouts[entrant],
                    knockouts[entrant],
                )
    return SeasonTable(evenings, _ranked(results, len(evenings), season.best))


def points_by_place(season: Season, places: Iterable[int]) -> dict[int, Fraction]:
    """The points for each place. Players who tie get the average of the places that they fill."""
    sharing = Counter(places)
    field, first, points = sharing.total(), 1, {}
    for place, count in sorted(sharing.items()):
        filled = (season.points_for(each, field) for each in range(first, first + count))
        points[place] = sum(filled, Fraction()) / count
        first += count
    return points


def scoring_in_words(season: Season) -> list[str]:
    if season.scale == Season.Scale.LIST:
        points = "; ".join(format_points(Fraction(each)) for each in season.points)
        scale = _("Points, from first place down: %(points)s. Any other place: %(others)s.") % {
            "points": points,
            "others": format_points(Fraction(season.others)),
        }
    elif season.scale == Season.Scale.SHARE:
        scale = _("The winner gets 100 points, and each place lower gets less by an equal step.")
    else:
        scale = _("An evening gives one point for playing, and one for each player beaten.")
    best = _("Every evening counts.")
    if season.best:
        best = ngettext(
            "Each player’s best %(count)d evening counts.",
            "Each player’s best %(count)d evenings count.",
            season.best,
        ) % {"count": season.best}
    sentences = [scale, _("Players who share a place share its points.")]
    if bonus := format_points(season.knockout_points or None):
        sentences.append(_("Points for each knock-out in a freezeout: %(points)s.") % {"points": bonus})
    return [*sentences, best]


def _ranked(
    results: dict[int, dict[int, tuple[int, Fraction, int]]], columns: int, best: int | None
) -> tuple[SeasonRow, ...]:
    scores: dict[int, tuple[EveningScore | None, ...]] = {}
    totals: dict[int, Fraction] = {}
    for person, own in results.items():
        # Of two equal evenings the earlier counts, so that a later one changes nothing.
        counted = set(sorted(own, key=lambda column: own[column][1], reverse=True)[:best] if best else own)
        scores[person] = tuple(
            EveningScore(*own[column], column in counted) if column in own else None
            for column in range(columns)
        )
        totals[person] = sum((own[column][1] for column in counted), Fraction())
    names = told_apart(
        dict(Person.objects.filter(pk__in=list(results)).order_by("pk").values_list("pk", "name"))
    )
    key, level = sort_key(), Counter(totals.values())
    rows: list[SeasonRow] = []
    for person in sorted(names, key=lambda person: (-totals[person], key(names[person]), person)):
        total = totals[person]
        place = rows[-1].place if rows and rows[-1].total == total else len(rows) + 1
        rows.append(
            SeasonRow(
                place, level[total] > 1, person, names[person], total, len(results[person]), scores[person]
            )
        )
    return tuple(rows)
