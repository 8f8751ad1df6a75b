"""The set-up form. Each format adds a part of its own, and the game adds its rules."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.decoding import plain
from games.form_input import Taps
from games.house_rules import read_rules, rule_fields
from games.messages import Refused, Text
from games.registry import all_games
from scorekeeper.tournaments.editor import MOVED_ON
from scorekeeper.tournaments.engine.table_sizing import MAX_PLAYERS, TOO_MANY
from scorekeeper.tournaments.formats import FORMATS, Proposal, format_of
from scorekeeper.tournaments.models import NAME_LENGTH, Tournament
from scorekeeper.web.forms import EditForm, LineField, NumberField, checked, date_input
from scorekeeper.web.i18n import translate

EXPECTED = 16
# The form offers these only until seats are given out.
SETTLED = {"game", "format", "partners", "rounds", "finals"}

BAD_DATE = Text("setup.bad_date", "Give the date as a day of this century, such as 2030-01-31.")
UNSUITED = Text("setup.unsuited", "“{format}” is not a format for {game}. Choose another.")
DEFAULT_NAME = Text("setup.default_name", "{game} tournament")


class SetupForm(EditForm):
    name = LineField(label=pgettext_lazy("tournament", "Name"), max_length=NAME_LENGTH, required=False)
    date = forms.DateField(label=_("Date"), input_formats=["%Y-%m-%d"], widget=date_input())
    players = NumberField(label=_("Players expected"), digits=4)
    game = forms.CharField(required=False)
    format = forms.CharField(required=False)
    listed = forms.BooleanField(label=_("Show it to everyone on the home page"), required=False)

    def __init__(
        self, sent: QueryDict, model: Tournament | None, *, editing: bool, asked: QueryDict | None = None
    ) -> None:
        """`model` is the tournament that is being edited, or else the one to copy.

        `asked` may propose a `date` and a `game` for a new one.
        """
        super().__init__(sent)
        self.sent, asked = sent, asked or QueryDict()
        self.copied_money = model.money if model and not editing else {}
        self.fields["date"].error_messages |= dict.fromkeys(["invalid", "required"], translate(BAD_DATE()))
        self.begun = bool(editing and model and format_of(model).has_begun(model))
        entered = model.members.filter(entrant__withdrawn=False, since=1).count() if model and model.pk else 0
        self.follow(
            name=model.name if model else "",
            date=model.date if model and editing else _day(asked.get("date", "")),
            players=entered or EXPECTED,
            # On the internet, a tournament is for those who were given its link.
            listed=model.listed if model else not settings.PUBLIC_URL,
        )
        self.games = all_games()
        wanted = model.game_key if model else asked.get("game", "")
        first = wanted if wanted in self.games else next(iter(self.games))
        game = self.games[self._choose("game", self.games, first)]
        self.formats = {key: format for key, format in FORMATS.items() if format.suits(game)}
        usual = "swiss" if game.usual_tournament.by_standings else "rotation"
        usual = usual if usual in self.formats else next(iter(self.formats))
        same_game = model and model.game_key == game.key
        format = FORMATS[self._choose("format", self.formats, model.format if model and same_game else usual)]
        self.chosen_game, self.chosen_format = game, format
        self.fields["name"].widget.attrs["placeholder"] = translate(DEFAULT_NAME(game=game.name()))

        like = model if model and type(format_of(model)) is type(format) else None
        players = self.value("players")
        players = self.initial["players"] if players is None else min(max(players, 0), MAX_PLAYERS)
        self.part = format.setup_form(Proposal(game, players, sent, like, self.begun))
        rules = like.game_rules if like and same_game else self.part.proposed_rules()
        self.proposed_rules = self.part.fitted(rules)
        self.rule_fields = rule_fields(
            game, self.proposed_rules, Taps(dict(sent.lists())), format.options(game)
        )

    def _choose(self, name: str, offered: Any, usual: str) -> str:
        self.follow(**{name: usual})
        if self.begun or self.data.get(name) not in offered:
            self.data[name] = usual
        return str(self.data[name])

    def clean_date(self) -> object:
        day: date = self.cleaned_data["date"]
        if not 2000 <= day.year < 2100:
            raise forms.ValidationError(translate(BAD_DATE()))
        return day

    def _check_choices(self) -> None:
        asked = FORMATS.get(self.sent.get("format", "")) if "format" in self.edited else None
        if asked and not asked.suits(self.chosen_game):
            raise Refused(UNSUITED(game=self.chosen_game.name(), format=asked.label()))
        self.part.check_choices()

    def read(self) -> tuple[dict[str, Any], list[str]]:
        """The tournament's fields and what they mean, or `Refused`."""
        if self.begun and SETTLED & (self.edited | self.part.edited):
            raise Refused(MOVED_ON())
        data, game = checked(self), self.chosen_game
        # A redrawn form shows what has taken the place of an impossible choice. A saved one would not.
        if not self.sent.get("_redraw"):
            self._check_choices()
        if (data["players"] or 0) > MAX_PLAYERS:
            raise Refused(TOO_MANY(most=MAX_PLAYERS))
        rules = read_rules(game, self.proposed_rules, self.rule_fields, None)
        fields = {
            "name": data["name"] or translate(DEFAULT_NAME(game=game.title(rules)))[:NAME_LENGTH],
            "date": data["date"],
            "game_key": game.key,
            "format": self.chosen_format.key,
            "rules": plain(rules),
            "setup": self.part.read(rules),
            "listed": data["listed"],
        }
        try:
            return fields, self.part.explain()
        except Refused:
            if self.begun:  # too few may be left for another round, but the name can still be corrected
                return fields, []
            raise


def _day(written: str) -> date:
    """That date, or today if it is not one."""
    try:
        return date.fromisoformat(written)
    except ValueError:
        return timezone.localdate()
