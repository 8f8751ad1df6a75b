"""A match's log (`Change` and `LogRow`) is the source of truth. Its `Step`s cache the result."""

import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import match as engine
from games.decoding import decode, plain
from games.entries import Depth
from games.events import Event
from games.game import AnyGame
from games.limits import MAX_REASON
from games.outcome import Outcome
from games.record import load_step
from games.registry import find_game
from games.table import Table
from scorekeeper.clubs.models import Person

# No two of these look alike in print or handwriting, and without vowels they spell nothing.
CODE_LETTERS = "3479CDFHJKMNPRTWX"
CODE_LENGTH = 7
MATCH_TOPIC = "match-"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_codes(count: int) -> set[str]:
    codes: set[str] = set()
    while missing := count - len(codes):
        drawn = {"".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)) for _ in range(missing)}
        codes |= drawn - set(TableLink.objects.filter(code__in=drawn).values_list("code", flat=True))
    return codes


def new_code() -> str:
    return new_codes(1).pop()


def new_note_key() -> str:
    return f"note:{secrets.token_hex(8)}"


def read_table(game: AnyGame, data: object) -> Table[Any]:
    return decode(data, Table[game.rules_type])  # type: ignore[name-defined]


def match_topic(match_id: int) -> str:
    """The topic that changes whenever anything on the table's page does. See `web.changes`."""
    return f"{MATCH_TOPIC}{match_id}"


class WithLink(models.Manager["Match"]):
    """A match that has lost its link has been discarded, and is waiting to be deleted."""

    def get_queryset(self) -> "models.QuerySet[Match]":
        return super().get_queryset().filter(link__isnull=False).select_related("link")


class Match(models.Model):
    game_key = models.CharField(max_length=30)
    start = models.JSONField()  # the table before the first step, with every rule
    now = models.JSONField()  # the table after the last step
    over = models.BooleanField(default=False)
    last_change = models.PositiveIntegerField(default=0)  # the latest `Change.number`

    host = models.CharField(max_length=30, blank=True)  # see `hosts`; empty for a casual match
    locked = models.BooleanField(default=False)  # to everyone but organisers
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    started = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects: ClassVar[WithLink] = WithLink()

    class Meta:
        indexes = [models.Index(fields=["host", "-updated"])]

    def __str__(self) -> str:
        return f"{self.game_key} match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("matches:table", args=[self.link.token])

    @property
    def public_url(self) -> str:
        return reverse("matches:watch", args=[self.link.public])

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_key)

    @property
    def table(self) -> Table[Any]:
        return read_table(self.game, self.now)

    @property
    def first_table(self) -> Table[Any]:
        return read_table(self.game, self.start)

    @property
    def pooled(self) -> bool:
        """Whether a tournament moves players and chips between its tables, so that this one has no winner."""
        return bool(self.now.get("pooled"))

    @property
    def seats(self) -> list[int | None]:
        """The player in each seat. Like `totals` and `deals_played`, it avoids decoding the whole table."""
        return list(self.now["seats"])

    @property
    def totals(self) -> list[int]:
        """Each player's total."""
        return [player["total"] for player in self.now["players"]]

    @property
    def deals_played(self) -> int:
        return int(self.now["played"])

    @property
    def live_steps(self) -> "models.QuerySet[Step]":
        return Step.objects.filter(match=self.pk, removed=False).order_by("position")

    @property
    def log_rows(self) -> "models.QuerySet[LogRow]":
        return LogRow.objects.filter(step__match=self.pk)

    def as_players(self, participants: "Iterable[Participant]") -> "list[Participant]":
        """Those of its participants who are players, in the order of `Table.players`."""
        by_index = {participant.index: participant for participant in participants}
        return [by_index[index] for index in range(len(self.totals))]

    def open_deal(self) -> "Step":
        """The deal in progress. Every match ends with exactly one open deal, which may be empty."""
        return self.live_steps.reverse()[0]


class TableLink(models.Model):
    """A table's links and code. They may be printed, so they are kept when the table gets a new match."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="link")
    token = models.CharField(max_length=32, unique=True, default=new_secret)  # for players
    code = models.CharField(max_length=CODE_LENGTH, unique=True)  # typed instead of the token
    public = models.CharField(max_length=32, unique=True, default=new_secret)  # for spectators
    # Whether resending the form that started the match, or asking for a rematch, still leads here.
    on_offer = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"link to match {self.match_id}"

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"


class Participant(models.Model):
    """Links one of a match's players to a `Person`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants")
    # The index in `Table.players`. Null if their sitting down was undone and someone else took it.
    index = models.PositiveSmallIntegerField(null=True)
    person = models.ForeignKey(Person, models.PROTECT, related_name="participations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="one_person_a_player")]

    def __str__(self) -> str:
        return f"player {self.index} of match {self.match_id}"


class Note(models.Model):
    """A typed reason. It may name someone, so it stays out of the log, which can never be changed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="notes")
    key = models.CharField(max_length=30, default=new_note_key)  # an adjustment stores it as its reason
    text = models.CharField(max_length=MAX_REASON)

    def __str__(self) -> str:
        return self.text


class Step(models.Model):
    """A deal or a table event. Its id stays the same when others are inserted or removed before it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="steps")
    position = models.IntegerField()
    is_deal = models.BooleanField()
    removed = models.BooleanField(default=False)
    content = models.JSONField()
    before = models.JSONField()
    after = models.JSONField()
    outcome = models.JSONField()
    nets = models.JSONField()  # each player's net result, so that the chart need not decode `after`

    class Meta:
        indexes = [models.Index(fields=["match", "position"])]

    def __str__(self) -> str:
        return f"step {self.position} of match {self.match_id}"

    @property
    def is_open(self) -> bool:
        return bool(self.content.get("open"))

    @property
    def has_entries(self) -> bool:
        return bool(self.content.get("entries"))

    @property
    def depth(self) -> Depth | None:
        """None for an event."""
        return Depth(self.content["depth"]) if self.is_deal else None

    @property
    def number(self) -> int:
        """The deal's number, from 1. An event has the number of the deal that follows it."""
        return int(self.before["played"]) + 1

    @property
    def seats(self) -> list[int | None]:
        """The player in each seat, as the step begins."""
        return list(self.before["seats"])

    @property
    def counts(self) -> bool:
        """False if the match was already over."""
        return not self.before["over"]

    @property
    def score(self) -> Outcome:
        return decode(self.outcome, Outcome)

    def is_event(self, *kinds: type[Event]) -> bool:
        return self.content.get("type") in [kind.type for kind in kinds]

    def deal(self, game: AnyGame) -> engine.DealRecord:
        content = load_step(game, self.content)
        assert isinstance(content, engine.DealRecord)
        return content

    def event(self, game: AnyGame) -> Event:
        content = load_step(game, self.content)
        assert isinstance(content, Event)
        return content

    def table_before(self, game: AnyGame) -> Table[Any]:
        return read_table(game, self.before)

    def table_after(self, game: AnyGame) -> Table[Any]:
        return read_table(game, self.after)

    def played(self, game: AnyGame) -> engine.Played:
        content = load_step(game, self.content)
        return engine.Played(content, self.table_before(game), self.table_after(game), self.score)

    def keep_score(self, played: engine.Played) -> None:
        # The empty deal at the end of a finished match gets no warning that it does not count.
        unused = isinstance(played.step, engine.DealRecord) and played.step.blank
        self.before, self.after = plain(played.before), plain(played.after)
        self.outcome = plain(Outcome() if unused else played.outcome)
        self.nets = [player.net for player in played.after.players]


class Change(models.Model):
    """One write: who, when and why. What it did is in its rows."""

    class Kind(models.TextChoices):
        START = "start"
        IMPORT = "import"
        ENTER = "enter"
        MISDEAL = "misdeal"
        CORRECT = "correct"
        INSERT = "insert"
        REMOVE = "remove"
        ADJUST = "adjust"
        EVENT = "event"
        PLAYERS = "players"
        TOTALS = "totals"
        RESTART = "restart"
        UNDO = "undo"

    match = models.ForeignKey(Match, models.CASCADE, related_name="changes")
    number = models.PositiveIntegerField()  # rises within a match
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    phone = models.CharField(max_length=32, blank=True)  # empty for changes made by the tournament
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    # A redo has the kind of the undone change that it repeats, and rows of its own.
    redoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="redone_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_change_a_number")]

    def __str__(self) -> str:
        return f"{self.kind} in match {self.match_id}"

    @cached_property
    def rows_in_order(self) -> "list[LogRow]":
        return sorted(self.rows.all(), key=lambda row: row.pk)


class LogRow(models.Model):
    """One thing done to one step. Rows are only ever added: an undo is a later change that cancels them."""

    class Verb(models.TextChoices):
        PUT = "put"  # `data` is the step's whole content
        ADD = "add"  # `data` is a list of entries
        CLOSE = "close"
        REMOVE = "remove"  # has `data` only if the next row moves that content elsewhere

    change = models.ForeignKey(Change, models.CASCADE, related_name="rows")
    step = models.ForeignKey(Step, models.CASCADE, related_name="rows")
    verb = models.CharField(max_length=6, choices=Verb)
    data = models.JSONField(null=True)
    # Copied here for the history, since later corrections renumber deals and move players.
    number = models.PositiveIntegerField()
    seats = models.JSONField()  # participants' ids
    points = models.JSONField(null=True)  # by seat, if the deal was closed after this row

    def __str__(self) -> str:
        return f"{self.verb} on step {self.step_id}"

    def apply_to(self, step: Step) -> None:
        match self.verb:
            case self.Verb.PUT:
                step.content, step.removed = self.data, False
            case self.Verb.ADD:
                step.content = step.content | {"entries": step.content["entries"] + self.data}
            case self.Verb.CLOSE:
                step.content = {key: value for key, value in step.content.items() if key != "open"}
            case self.Verb.REMOVE:
                step.removed = True
