from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from scorekeeper.web.currencies import likely_currency

NAME_LENGTH = 60


class Person(models.Model):
    """Anyone who has played. A name is stored only here, so that it can be changed or removed."""

    name = models.CharField(max_length=NAME_LENGTH)
    # On the club's list of players, as opposed to a name typed for one casual match.
    regular = models.BooleanField(default=False, db_index=True)
    # The name has been taken away for good, and a number stands in its place.
    anonymous = models.BooleanField(default=False)
    # Names from before a rename or merge, which anonymising must also remove from typed reasons.
    former_names = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    def rename(self, name: str) -> None:
        self.former_names = sorted({*self.former_names, self.name})
        self.name, self.anonymous = name, False
        self.save(update_fields=["name", "former_names", "anonymous"])


class Club(models.Model):
    """The one row of choices that hold for the whole installation."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # A PNG made by `clubs.logos`. It is here, not in a file, so that a backup holds it.
    logo = models.BinaryField(default=b"")
    logo_stamp = models.CharField(max_length=16, blank=True)  # changes with the logo; empty without one
    # Whether anyone who can reach the server may read the players' pages.
    public_players = models.BooleanField(default=False)
    # Whether anyone who can reach the server may start a casual match.
    casual_matches = models.BooleanField(default=True)
    currency = models.CharField(max_length=3, blank=True)  # empty until the first amount is set

    def __str__(self) -> str:
        return "the club"

    @classmethod
    def current(cls) -> "Club":
        """The stored row, or an unsaved one with the defaults."""
        return cls.objects.defer("logo").filter(pk=1).first() or cls(pk=1)

    @property
    def usual_currency(self) -> str:
        """The one that it has chosen, or else a guess to offer."""
        return self.currency or likely_currency()

    @property
    def logo_png(self) -> bytes | None:
        return bytes(self.logo) if self.logo_stamp else None

    @property
    def logo_url(self) -> str:
        return reverse("clubs:logo", args=[self.logo_stamp]) if self.logo_stamp else ""


class HouseRules(models.Model):
    """A game's rules, saved under a name."""

    game_key = models.CharField(max_length=30)
    name = models.CharField(max_length=NAME_LENGTH)
    # Only the changed rules, as typed, by option key. The others still depend on the number of players.
    choices = models.JSONField()
    usual = models.BooleanField(default=False)  # a new match of the game starts from these

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_key", "name"], name="house_rules_named_once")]

    def __str__(self) -> str:
        return self.name


class SetUp(models.Model):
    """A tournament's choices, saved under a name. The fields are those of `Tournament`."""

    name = models.CharField(max_length=80, unique=True)
    game_key = models.CharField(max_length=30)
    format = models.CharField(max_length=30)
    rules = models.JSONField()
    setup = models.JSONField()
    money = models.JSONField(default=dict)
    listed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Action(models.Model):
    """Something an organiser did, kept as a message's code and values. See `clubs.actions`."""

    at = models.DateTimeField(default=timezone.now)
    # Empty for what was done from the command line.
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    scope = models.CharField(max_length=60, blank=True, db_index=True)
    code = models.CharField(max_length=100)
    params = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.code
