"""Tournaments and their entrants. Formats refer to an `Entrant` by id, so a merge changes one `Member`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar, Protocol, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.decoding import decode_rules
from games.game import AnyGame
from games.limits import MAX_NAME
from games.messages import Message
from games.registry import find_game
from scorekeeper.clubs.models import Person
from scorekeeper.matches.models import new_secret
from scorekeeper.web import changes
from scorekeeper.web.edits import Edits
from scorekeeper.web.snapshots import may_see_unsaved_rows

T = TypeVar("T")

NAME_LENGTH = 80
MAX_NUMBER = 9999  # of a pair

RESULTS_TOPIC = "results"  # it changes with any finished tournament


def tournament_topic(pk: int) -> str:
    """The topic that changes with anything that the public pages show. See `web.changes`."""
    return f"tournament-{pk}"


def activity_topic(pk: int) -> str:
    """The topic that changes with every entry at one of the tournament's tables."""
    return f"activity-{pk}"


class _Membership(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def since(self) -> int: ...


M = TypeVar("M", bound=_Membership)


def playing_in(roll: Iterable[M], round: int | None) -> list[M]:
    """Those of an entrant's members who play in this round, by seat. With no round, the latest."""
    return list({each.seat: each for each in roll if round is None or each.since <= round}.values())


def in_two_seats(members: Iterable[tuple[int, Hashable, T]]) -> list[T]:
    """Whoever has two seats in one round. Each member is a first round, an entrant's seat and a person."""
    occupants: dict[Hashable, T] = {}
    held = Counter[T]()
    for _round, group in groupby(sorted(members, key=itemgetter(0)), itemgetter(0)):
        arrivals = list(group)
        for _since, seat, person in arrivals:
            held.subtract([occupants[seat]] if seat in occupants else [])
            occupants[seat] = person
            held[person] += 1
        if twice := [person for *_, person in arrivals if held[person] > 1]:
            return twice
    return []


class NotHidden(models.Manager["Tournament"]):
    def get_queryset(self) -> "models.QuerySet[Tournament]":
        return super().get_queryset().filter(hidden_since=None)


class Tournament(models.Model):
    """Change it only through a `TournamentEditor`."""

    name = models.CharField(max_length=NAME_LENGTH)
    date = models.DateField(default=timezone.localdate)
    game_key = models.CharField(max_length=30)
    format = models.CharField(max_length=30)  # a key of `formats.FORMATS`
    rules = models.JSONField()  # every rule of the game
    setup = models.JSONField()  # the format's own choices, which name no player
    money = models.JSONField(default=dict)  # its fees and prizes, if it has had any. See `money.terms`
    listed = models.BooleanField(default=False)  # anyone who opens the home page is shown the public link
    round = models.PositiveSmallIntegerField(default=0)  # the one in play, in a format that has rounds
    finished = models.BooleanField(default=False)

    # See `clock`.
    clock_banked = models.FloatField(default=0)  # the seconds that had run when it was last started
    clock_since = models.DateTimeField(null=True)  # empty while it is paused
    clock_extra = models.IntegerField(default=0)  # seconds added to the round

    public = models.CharField(max_length=32, unique=True, default=new_secret)
    hidden_since = models.DateTimeField(null=True)  # set while it is hidden, being imported or deleted

    objects: ClassVar[NotHidden] = NotHidden()
    with_hidden: ClassVar[models.Manager["Tournament"]] = models.Manager()

    class Meta:
        indexes = [models.Index(fields=["finished", "-date"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:desk", args=[self.pk])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("version", None)
        super().refresh_from_db(*args, **kwargs)

    @cached_property
    def version(self) -> str | None:
        """The version of its topic. The row is then read again, so that it is no older than the version.

        An editor sets it to None, since nothing may be cached from a row that is being edited.
        """
        version = changes.version(tournament_topic(self.pk))
        self.refresh_from_db()
        return version

    def cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """Cache the result of `work` until the tournament changes. See `changes.cached`."""
        if may_see_unsaved_rows() or self.version is None:
            return work()
        return changes.cached((tournament_topic(self.pk), key), self.version, work)

    def load_entrants(self, only: Iterable[int] | None = None) -> "list[Entrant]":
        """In the order of entry, each with its members and their people, in one query."""
        members = self.members.all() if only is None else self.members.filter(entrant__in=only)
        entrants: dict[int, Entrant] = {}
        for member in members.select_related("entrant", "person").order_by("entrant", "since", "seat"):
            entrant = entrants.setdefault(member.entrant_id, member.entrant)
            member.entrant, entrant.tournament = entrant, self
            vars(entrant).setdefault("roll", []).append(member)
        return list(entrants.values())

    @property
    def public_url(self) -> str:
        return reverse("tournaments:public", args=[self.public])

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_key)

    @property
    def game_rules(self) -> Any:
        return decode_rules(self.game, self.rules, None)

    @property
    def game_title(self) -> Message:
        """A club's own game goes by the name that it was given."""
        return self.game.title(self.game_rules)

    @property
    def scope(self) -> str:
        """The `Action.scope` of its entries in the organisers' log."""
        return f"tournament:{self.pk}"


class Entrant(models.Model):
    """What is drawn and ranked: one player, or a fixed pair."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveSmallIntegerField(null=True)  # only a pair has one
    name = models.CharField(max_length=MAX_NAME, blank=True)  # a pair may have one
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    withdrawal_order = models.PositiveSmallIntegerField(default=0)  # higher for whoever withdrew later
    pin = models.PositiveSmallIntegerField(null=True)  # the table of someone who cannot move about
    place = models.PositiveSmallIntegerField(null=True)  # once the tournament is finished, if they played
    payments = models.JSONField(default=list)  # amounts, oldest first. Only organisers may see them

    def __str__(self) -> str:
        return f"entrant {self.pk}"

    @cached_property
    def roll(self) -> "list[Member]":
        """Everyone who plays for it in any round, in the order of `since` and `seat`."""
        return list(self.members.select_related("person").order_by("since", "seat"))

    def add_member(self, edits: Edits, person: Person, seat: int = 0, since: int = 1) -> None:
        member = Member(tournament=self.tournament, entrant=self, person=person, seat=seat, since=since)
        roll = self.roll if self.pk else vars(self).get("roll", [])
        self.roll = sorted([*roll, edits.add(member)], key=lambda each: (each.since, each.seat))

    def people(self, round: int | None = None) -> list[Person]:
        """Who plays for it in this round, or by default from now on."""
        return [member.person for member in playing_in(self.roll, round)]

    @property
    def person(self) -> Person:
        """For a format whose entrants are single players."""
        (person,) = self.people()
        return person

    @property
    def person_ids(self) -> list[int]:
        """How the organisers' log names it."""
        return [person.pk for person in self.people()]


class Member(models.Model):
    """Someone who plays for an entrant, until a later member takes the same seat."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="members")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.PROTECT, related_name="entries")
    seat = models.PositiveSmallIntegerField(default=0)  # 1 for the second of a pair
    since = models.PositiveSmallIntegerField(default=1)  # their first round

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "person", "since"], name="a_member_once")
        ]

    def __str__(self) -> str:
        return f"member of entrant {self.entrant_id}"
