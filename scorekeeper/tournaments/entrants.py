"""Who is entered, and what each is called."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext

from games.formatter import side_name
from scorekeeper.clubs.namesakes import told_apart
from scorekeeper.tournaments.models import Entrant, Tournament, playing_in, tournament_topic
from scorekeeper.web import changes
from scorekeeper.web.collation import sort_key

SHOWN = ("number", "name", "checked_in", "withdrawn", "pin")  # an entrant's fields, in `EntrantInfo`'s order


@dataclass(frozen=True)
class MemberInfo:
    person: int
    name: str
    seat: int
    since: int


@dataclass(frozen=True)
class EntrantInfo:
    id: int  # the entrant's
    roll: tuple[MemberInfo, ...]  # with those who were replaced
    number: int | None  # a pair's
    pair_name: str
    checked_in: bool
    withdrawn: bool
    pin: int | None

    @cached_property
    def members(self) -> list[MemberInfo]:
        return playing_in(self.roll, None)

    @cached_property
    def name(self) -> str:
        """Such as "Ann", "Ann & Bo" or "The Aces (Ann & Bo)"."""
        names = side_name(member.name for member in self.members)
        return f"{self.pair_name} ({names})" if self.pair_name else names

    @property
    def people(self) -> list[int]:
        return [member.person for member in self.members]

    def in_round(self, number: int) -> "EntrantInfo":
        """As it was in that round, before any later change of partner."""
        if self.roll[-1].since <= number:
            return self
        return replace(self, roll=tuple(member for member in self.roll if member.since <= number))


def numbered(name: str, number: int | None) -> str:
    """A name with its pair's number, if it has one, in the reader's language."""
    return f"{gettext('No. %(number)s') % {'number': number}} {name}" if number else name


def players(tournament: Tournament) -> dict[int, EntrantInfo]:
    """By entrant. Of two people with one name, the later to enter is shown with a number."""
    return tournament.cached("players", lambda: load_players(tournament))


def load_players(tournament: Tournament) -> dict[int, EntrantInfo]:
    """It reads bare values, since making a model of every row would take most of a check-in's time."""
    fields = ("person", "person__name", "seat", "since", "entrant", *(f"entrant__{name}" for name in SHOWN))
    rows = tournament.members.order_by("entrant", "since", "seat").values_list(*fields)
    return _described([(MemberInfo(*row[:4]), row[4:]) for row in rows])


def described(entrants: Iterable[Entrant]) -> dict[int, EntrantInfo]:
    """The same as `players`, for entrants that are loaded already and may have been edited."""
    shown = attrgetter("pk", *SHOWN)
    return _described(
        [
            (MemberInfo(member.person_id, member.person.name, member.seat, member.since), shown(entrant))
            for entrant in entrants
            for member in entrant.roll
        ]
    )


def _described(members: list[tuple[MemberInfo, tuple[Any, ...]]]) -> dict[int, EntrantInfo]:
    """Each member comes with their entrant's id and `SHOWN` fields."""
    in_order = sorted((member for member, _entrant in members), key=attrgetter("since"))
    names = told_apart({member.person: member.name for member in in_order})
    rolls = defaultdict(list)
    for member, entrant in members:
        name = names[member.person]
        rolls[entrant].append(member if name == member.name else replace(member, name=name))
    return {pk: EntrantInfo(pk, tuple(roll), *shown) for (pk, *shown), roll in rolls.items()}


def names_by_person(entrants: Iterable[EntrantInfo]) -> dict[int, str]:
    return {member.person: member.name for each in entrants for member in each.roll}


def by_person(tournament_id: int) -> dict[int, str]:
    """Their names. Every pad and scoreboard asks, so the tournament is loaded only if it has changed."""

    def names() -> dict[int, str]:
        return names_by_person(players(Tournament.objects.get(pk=tournament_id)).values())

    topic = tournament_topic(tournament_id)
    return changes.cached((topic, "names"), changes.version(topic), names)


def name_order(name: str) -> tuple[int, ...]:
    return sort_key()(name)


def alphabetical(people: Iterable[EntrantInfo]) -> list[EntrantInfo]:
    """Pairs go by their numbers."""
    return sorted(people, key=lambda player: (player.number or 0, name_order(player.name)))
