from fractions import Fraction

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.options import AS_IS
from scorekeeper.matches.models import new_secret
from scorekeeper.tournaments.models import NAME_LENGTH, Tournament
from scorekeeper.web.collation import fold


def own_name(tournament: Tournament) -> str:
    """What the club calls the game, if the rules give it a name."""
    title = tournament.game_title
    return str(title.params["value"]) if title.code == AS_IS.code else ""


class Season(models.Model):
    """A league of the tournaments between two dates, so next week's evening counts without being added."""

    class Scale(models.TextChoices):
        FIELD = "field", _("One for playing, and one for each player beaten")
        SHARE = "share", _("100 for the winner, falling evenly whatever the number of players")
        LIST = "list", _("From my own list")

    name = models.CharField(max_length=NAME_LENGTH)
    starts = models.DateField(default=timezone.localdate)
    ends = models.DateField(null=True)
    # Empty for every game; a key; or a key and the name that the club gave it, as in "other:Belote".
    game = models.CharField(max_length=100, blank=True)
    left_out = models.ManyToManyField(Tournament, related_name="+")

    scale = models.CharField(max_length=10, choices=Scale, default=Scale.FIELD)
    points = models.JSONField(default=list)  # fractions as text, from first place down
    others = models.CharField(max_length=30, default="0")  # for each place beyond the list
    knockout = models.CharField(max_length=30, default="0")  # for each player put out of a freezeout
    best = models.PositiveSmallIntegerField(null=True)  # how many evenings count; empty for all

    listed = models.BooleanField(default=False)  # anyone who opens the home page is shown the public link
    public = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        ordering = ["-starts", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("seasons:edit", args=[self.pk])

    @property
    def public_url(self) -> str:
        return reverse("seasons:public", args=[self.public])

    def eligible_tournaments(self) -> "models.QuerySet[Tournament]":
        """Its game's tournaments between its dates, oldest first, finished or not, left out or not."""
        found = Tournament.objects.filter(date__gte=self.starts)
        return self.of_its_game(found.filter(date__lte=self.ends) if self.ends else found)

    def of_its_game(self, tournaments: "models.QuerySet[Tournament]") -> "models.QuerySet[Tournament]":
        """Oldest first."""
        found = tournaments.order_by("date", "pk")
        key, _colon, name = self.game.partition(":")
        found = found.filter(game_key=key) if key else found
        if name:
            same = [each.pk for each in found if fold(own_name(each)) == fold(name)]
            found = found.filter(pk__in=same)
        return found

    @property
    def knockout_points(self) -> Fraction:
        return Fraction(self.knockout)

    def points_for(self, place: int, field: int) -> Fraction:
        """The points for a place that is not shared."""
        if self.scale == self.Scale.LIST:
            return Fraction(self.points[place - 1] if place <= len(self.points) else self.others)
        return Fraction(field - place + 1) * (Fraction(100, field) if self.scale == self.Scale.SHARE else 1)
