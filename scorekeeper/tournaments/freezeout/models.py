"""The tables' logs hold the seats and the stacks. These models join them into one tournament."""

from django.db import models

from scorekeeper.matches.models import Match
from scorekeeper.tournaments.engine.freezeout.balancing import PlannedMove, Reason
from scorekeeper.tournaments.models import Entrant, Tournament

FORMAT = HOST = "freezeout"


class FreezeoutTable(models.Model):
    """One table. A broken table has no players but keeps its link, since a late entry may reopen it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="freezeout_tables")
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, related_name="+")

    # Copied from the match as it is written, a value for each seat.
    seats = models.JSONField()  # entrants' ids
    stacks = models.JSONField()

    records = models.BooleanField(default=False)  # it enters its hands, so its stacks are up to date
    stage = models.PositiveSmallIntegerField(default=0)  # the clock's stage when it last entered a hand
    counted = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stud_table_a_number")
        ]

    def __str__(self) -> str:
        return f"table {self.number} of tournament {self.tournament_id}"

    @property
    def players(self) -> list[int]:
        return [entrant for entrant in self.seats if entrant is not None]

    def stack_of(self, entrant: int) -> int:
        return int(self.stacks[self.seats.index(entrant)])


class BuyIn(models.Model):
    """Someone who has been given chips."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="stake")
    entries = models.PositiveSmallIntegerField(default=1)
    rebuys = models.PositiveSmallIntegerField(default=0)
    add_ons = models.PositiveSmallIntegerField(default=0)
    # chips due from a correction elsewhere, paid once their hand is over
    owed = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"stake of entrant {self.entrant_id}"


class Move(models.Model):
    """A move that is due. The row never changes, so confirming its id confirms exactly what was shown."""

    # none where the table has to say who is due for the big blind
    entrant = models.OneToOneField(Entrant, models.CASCADE, null=True, related_name="+")
    source = models.ForeignKey(FreezeoutTable, models.CASCADE, related_name="+")
    target = models.ForeignKey(FreezeoutTable, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()  # from 0
    reason = models.CharField(max_length=10, choices=[(reason.value, reason.value) for reason in Reason])

    def __str__(self) -> str:
        return f"move of entrant {self.entrant_id}"

    @property
    def planned(self) -> PlannedMove:
        source, target = self.source.number, self.target.number
        return PlannedMove(self.entrant_id, source, target, self.seat, Reason(self.reason))


class Departure(models.Model):
    """Why someone left a table, and what they took along. Later ones have greater ids."""

    class Kind(models.TextChoices):
        MOVED = "moved"
        OUT = "out"
        RETIRED = "retired"  # went home, and their chips were taken out of play
        RETURNED = "returned"  # an elimination that was undone
        REBOUGHT = "rebought"  # an elimination that a rebuy has undone
        CANCELLED = "cancelled"  # an entry or such a rebuy that was taken back

    table = models.ForeignKey(FreezeoutTable, models.CASCADE, related_name="departures")
    number = models.PositiveSmallIntegerField()  # which of the match's `leave` events it is, from 0
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    chips = models.BigIntegerField(default=0)  # as accounted for; see `reconcile`

    target = models.ForeignKey(FreezeoutTable, models.CASCADE, null=True, related_name="+")
    target_seat = models.PositiveSmallIntegerField(null=True)

    order = models.PositiveIntegerField(default=0)  # of elimination; shared within a hand
    # their stack as that hand began or, if `unrecorded`, only its rank
    started_with = models.BigIntegerField(default=0)
    unrecorded = models.BooleanField(default=False)  # the table only said who was out, and gave no hand
    by = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")  # who took the chips
    entered = models.DateTimeField(null=True)  # when the table entered it, which may be before it arrived
    corrected = models.BooleanField(default=False)  # by the organiser, so it no longer follows its hand

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_departure_a_leave")]

    def __str__(self) -> str:
        return f"departure {self.number} from table {self.table_id}"


EXITS = (Departure.Kind.OUT, Departure.Kind.RETIRED)


class WriteOff(models.Model):
    """A difference in the chip count that the organiser accepted, as after colouring up."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="write_offs")
    level = models.PositiveSmallIntegerField()
    chips = models.BigIntegerField()  # added to those in play

    def __str__(self) -> str:
        return f"write-off in tournament {self.tournament_id}"
