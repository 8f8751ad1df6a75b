"""Rounds, their tables, and penalties. Their migrations are those of the `tournaments` app."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from django.db import models

from games.limits import MAX_REASON
from games.messages import Message, Text
from scorekeeper.matches.models import Match
from scorekeeper.tournaments.models import Entrant, Tournament

T = TypeVar("T")

HOST = "rounds"  # the `Match.host` of its tables

ROUND = Text("round.title", "Round {number}")
SEMI_FINALS = Text("round.semi_finals", "Semi-finals")
FINAL = Text("round.final", "Final")
THIRD_PLACE = Text("round.third_place", "Match for third place")
TABLE = Text("round.table", "{round}, table {number}")


def around_the_table(entrants: Iterable[Sequence[T]]) -> list[T]:
    """The members of a table's entrants, clockwise. The two of a pair sit opposite each other."""
    return [member for lap in zip(*entrants, strict=True) for member in lap]


class Round(models.Model):
    class Stage(models.TextChoices):
        MAIN = ""
        KNOCKOUT = "knockout"
        SEMI_FINALS = "semi_finals"
        FINAL = "final"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=12, choices=Stage, blank=True)
    published = models.BooleanField(default=False)  # drafts always come after the published rounds
    byes = models.JSONField(default=list)
    absent = models.JSONField(default=list)  # they keep their seat or their bye, in case they come after all
    outdated = models.BooleanField(default=False)  # an earlier result has changed since it was drawn
    # In a knockout, those whom the organiser has let in or left out, whatever the results before it say.
    settled = models.JSONField(default=list)
    passed_over = models.JSONField(default=list)  # in a knockout, who had withdrawn when it was drawn

    # Copied from the set-up, so that changing that later does not rescore the round.
    full_table = models.PositiveSmallIntegerField()  # the table size that its place points are scaled to
    place_points = models.JSONField(null=True)  # the set-up's lists as they were, if they have changed since
    changing_partners = models.BooleanField(default=False)

    class Meta:
        app_label = "tournaments"
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="a_round_is_drawn_once")]

    def __str__(self) -> str:
        return f"round {self.number} of tournament {self.tournament_id}"

    @property
    def title(self) -> Message:
        if self.stage == self.Stage.FINAL:
            return FINAL()
        return SEMI_FINALS() if self.stage == self.Stage.SEMI_FINALS else ROUND(number=self.number)

    @property
    def has_name(self) -> bool:
        """Whether people call it by its stage, and not by its number."""
        return self.stage in (self.Stage.SEMI_FINALS, self.Stage.FINAL)

    def named_in(self, action: Message) -> Message:
        """A line for the log that gives its number, with its name too if it has one."""
        return Message(action.code, {**action.params, "stage": self.title}) if self.has_name else action

    @property
    def is_cut(self) -> bool:
        """Whether it is only for those who have earned a seat."""
        return bool(self.stage) and self.number > 1

    @property
    def resting(self) -> list[int]:
        return [entrant for entrant in self.byes if entrant not in self.absent]

    def settle(self, entrants: Iterable[int]) -> None:
        self.settled = sorted({*self.settled, *entrants})


class RoundTable(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    seats = models.JSONField()  # clockwise from the first dealer
    go_on = models.PositiveSmallIntegerField(default=0)  # in a knockout; 0 in the match for third place
    favoured = models.JSONField(default=list)  # chosen to go on, where another deal cannot settle a tie
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")  # once published

    # Copied from the match as it is written, so that the standings open no matches.
    begun = models.BooleanField(default=False)
    scores = models.JSONField(null=True)  # of those present, in seat order, once the match is over
    places = models.JSONField(null=True)
    done = models.BooleanField(default=False)  # it has scores, or too few came to play

    class Meta:
        app_label = "tournaments"
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round_id}"

    @property
    def title(self) -> Message:
        return TABLE(round=self.stage_title, number=self.number)

    @property
    def is_for_third(self) -> bool:
        return self.round.stage == Round.Stage.FINAL and not self.go_on

    @property
    def stage_title(self) -> Message:
        return THIRD_PLACE() if self.is_for_third else self.round.title

    @property
    def has_match(self) -> bool:
        """Also true of a match that is not saved yet."""
        return bool(self.match_id or self.match)

    @property
    def present(self) -> list[int]:
        absent = self.round.absent
        return [entrant for entrant in self.seats if entrant not in absent]

    @property
    def is_played(self) -> bool:
        """Whether enough came. Those who are left without a game score as if they sat out."""
        return len(self.present) >= (4 if self.round.changing_partners else 2)

    @property
    def sides(self) -> list[list[int]]:
        """The entrants of each side that came. A side has two only where partners change."""
        if self.round.changing_partners and self.is_played:
            return [self.seats[0::2], self.seats[1::2]]
        return [[entrant] for entrant in self.present]


class Adjustment(models.Model):
    """A bonus or, below zero, a penalty."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    hundredths = models.BigIntegerField()
    reason = models.CharField(max_length=MAX_REASON)

    class Meta:
        app_label = "tournaments"

    def __str__(self) -> str:
        return f"adjustment for entrant {self.entrant_id}"

    @property
    def points(self) -> Fraction:
        return Fraction(self.hundredths, 100)
