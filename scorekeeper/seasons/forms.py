import re
from collections.abc import Callable
from fractions import Fraction

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.messages import Refused
from games.registry import all_games
from scorekeeper.seasons.models import Season, own_name
from scorekeeper.tournaments.models import NAME_LENGTH, Tournament
from scorekeeper.web import i18n
from scorekeeper.web.collation import fold
from scorekeeper.web.forms import EditForm, LineField, date_input
from scorekeeper.web.numbers import format_points, read_points

MOST_EVENINGS = 1000
PLAIN_FIELDS = ("name", "starts", "ends", "game", "scale", "best", "listed")


def _games() -> list[tuple[str, str]]:
    """Each game, and then each that the club has named, so that its belote and its tarot are kept apart."""
    named = [f"{each.game_key}:{name}" for each in Tournament.objects.all() if (name := own_name(each))]
    # Last, so that a season's own spelling stays a choice, even if its tournaments are deleted.
    named += Season.objects.filter(game__contains=":").values_list("game", flat=True)
    once = {fold(choice): choice for choice in named}
    return [
        ("", str(_("Every game"))),
        *((key, i18n.translate(game.name)) for key, game in all_games().items()),
        *((choice, choice.partition(":")[2]) for choice in sorted(once.values(), key=fold)),
    ]


class SeasonForm(EditForm):
    name = LineField(label=pgettext_lazy("of a season", "Name"), max_length=NAME_LENGTH)
    starts = forms.DateField(label=_("First day"), widget=date_input())
    ends = forms.DateField(label=_("Last day, if you know it"), widget=date_input(), required=False)
    game = forms.ChoiceField(label=_("Tournaments of"), choices=_games, required=False)
    scale = forms.ChoiceField(label=_("Points for an evening"), choices=Season.Scale.choices)
    points = forms.CharField(
        label=_("The list, from first place down"),
        help_text=_("With spaces between: 10 8 6 5 4"),
        max_length=2000,
        required=False,
    )
    others = forms.CharField(label=_("Points for any other place"), max_length=20, required=False)
    knockout = forms.CharField(
        label=_("Points for each knock-out"),
        help_text=_("For putting a player out of a freezeout. Leave it empty for none."),
        max_length=20,
        required=False,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    best = forms.IntegerField(
        label=_("How many of a player’s best evenings count"),
        help_text=_("Leave it empty to count them all."),
        min_value=1,
        max_value=MOST_EVENINGS,
        required=False,
    )
    listed = forms.BooleanField(label=_("Show the table on everyone’s home page"), required=False)

    def __init__(self, sent: QueryDict | None, season: Season) -> None:
        super().__init__(sent)
        self.follow(
            points=" ".join(format_points(Fraction(points)) for points in season.points),
            others=format_points(Fraction(season.others)),
            knockout=format_points(season.knockout_points or None),
            **{name: getattr(season, name) for name in PLAIN_FIELDS},
        )

    def clean_knockout(self) -> str:
        return str(_read_points(self.cleaned_data["knockout"] or "0"))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("starts") and data.get("ends") and data["ends"] < data["starts"]:
            self.add_error("ends", _("The last day is before the first."))
        self._read("points", _read_list)
        self._read("others", lambda typed: str(_read_points(typed or "0")))
        if data.get("scale") == Season.Scale.LIST and not self.errors:
            listed = [Fraction(points) for points in (*data["points"], data["others"])]
            if not data["points"]:
                self.add_error("points", _("Type the points for first place, at least."))
            elif listed != sorted(listed, reverse=True):
                self.add_error("points", _("A place cannot be worth more than the one above it."))

    def _read(self, name: str, read: Callable[[str], object]) -> None:
        """Parse a field of the points list. Its errors are shown only if that scale is chosen."""
        try:
            self.cleaned_data[name] = read(self.cleaned_data.get(name, ""))
        except forms.ValidationError as error:
            self.cleaned_data[name] = read("")
            if self.cleaned_data.get("scale") == Season.Scale.LIST:
                self.add_error(name, error)


def _read_list(typed: str) -> list[str]:
    # A comma between two digits is a decimal one, unless it is all that separates three numbers or more.
    if re.fullmatch(r"[0-9.½]+(,[0-9.½]+){2,},?", typed):
        typed = typed.replace(",", " ")
    elif re.fullmatch(r"[0-9]+,[0-9]+", typed):
        raise forms.ValidationError(_("Put a space between places, and write a half as 1.5 or 1½."))
    return [str(_read_points(part)) for part in re.split(r"[\s;/]+|,(?![0-9])", typed) if part]


def _read_points(typed: str) -> Fraction:
    try:
        points = read_points(typed)
    except Refused as refusal:
        raise forms.ValidationError(i18n.translate(refusal.message)) from None
    if points < 0:
        raise forms.ValidationError(_("Points cannot be below zero, or it would pay to stay at home."))
    return points
