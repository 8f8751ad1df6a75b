"""A freezeout's part of the set-up form. The levels follow the proposal until someone edits one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.chips.rules import NOT_IN_CHIPS, ChipRules
from games.messages import Refused, Text
from games.table import Rules
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine.freezeout import levels as structure
from scorekeeper.tournaments.engine.freezeout.balancing import MIN_SEATS
from scorekeeper.tournaments.engine.freezeout.levels import IN_LEVEL, MAX_LEVELS, Level
from scorekeeper.tournaments.formats import FormatForm, Proposal
from scorekeeper.tournaments.freezeout.buy_ins import TOO_FEW
from scorekeeper.tournaments.freezeout.config import MOST_REBUYS, FreezeoutConfig
from scorekeeper.web.forms import NumberField, checked
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import figure, format_points, read_points
from scorekeeper.web.writes import Facts

MOST_CHIPS = 10_000_000
MOST_HOURS = 24
MOST_RE_ENTRIES = 99
# The choices that the proposed levels follow.
FOLLOWED = ("stack", "chip", "minutes", "antes", "rebuy_chips", "add_on_chips", "rebuy_until")

NOT_SOLD = pgettext_lazy("rebuy or add-on", "None")
NO_LIMIT = gettext_lazy("No limit")
BAD_NUMBER = Text("freezeout.bad_number", "“{label}” must be from {least} to {most}.")
BAD_HOURS = Text("freezeout.bad_hours", "Give the hours as a number from 0.5 to {most}.")
GAP = Text("freezeout.gap", "Fill in “{label}”, or empty the whole row.")
LEVELS = Text("fact.levels", "the levels")


class LevelForm(forms.Form):
    def __init__(self, *args: Any, prefix: str, columns: Mapping[str, str], **kwargs: Any) -> None:
        """`columns` has the heading for each key of a level."""
        self.row = int(prefix.rpartition("-")[2])
        kwargs.update(auto_id="%s", empty_permitted=False)
        super().__init__(*args, **kwargs)
        self.fields = {key: NumberField(label=heading, digits=13) for key, heading in columns.items()}
        for field in self.fields.values():
            field.show_hidden_initial = True
            label = _("Level %(number)s: %(heading)s") % {"number": self.row + 1, "heading": field.label}
            field.widget.attrs["aria-label"] = label

    def add_prefix(self, field_name: str) -> str:
        return f"{field_name}-{self.row}"

    @property
    def is_blank(self) -> bool:
        return not any((field.data or "").strip() for field in self)

    def read(self, chip: int) -> Level:
        """A blank ante or break is none, and a blank smallest chip is `chip`."""
        typed = {column: number for column, number in checked(self).items() if number is not None}
        numbers = {"ante": 0, "chip": chip, "rest": 0} | typed
        if missing := [field for field in self if field.name not in numbers]:
            raise Refused(GAP(label=str(missing[0].label)))
        return Level.read({key: numbers[key] for key in self.fields})


LevelFormSet = forms.formset_factory(LevelForm, max_num=MAX_LEVELS, absolute_max=MAX_LEVELS)
ROWS = "form-TOTAL_FORMS"
LEVELS_OF = "levels_of"  # the key of the game whose levels the page showed


class FreezeoutSetupForm(FormatForm):
    template = "freezeout/setup.html"

    hours = forms.CharField(
        label=gettext_lazy("Hours available"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "maxlength": 5}),
    )
    stack = NumberField(label=gettext_lazy("Starting chips"), digits=10)
    chip = NumberField(label=gettext_lazy("Smallest chip"), digits=10)
    seats = NumberField(label=gettext_lazy("Seats at a table"), digits=2)
    antes = forms.BooleanField(label=gettext_lazy("Propose antes"), required=False)
    late_until = NumberField(label=gettext_lazy("Late entry to the end of level"), digits=10)
    re_entries = NumberField(label=gettext_lazy("Re-entries for each player"), digits=10)
    rebuy_chips = NumberField(label=gettext_lazy("Chips for a rebuy"), digits=10, blank=NOT_SOLD)
    rebuy_limit = NumberField(label=gettext_lazy("Rebuys for each player"), digits=10, blank=NO_LIMIT)
    add_on_chips = NumberField(label=gettext_lazy("Chips for the add-on"), digits=10, blank=NOT_SOLD)
    rebuy_until = NumberField(label=gettext_lazy("Rebuys and add-on to the end of level"), digits=10)

    def __init__(self, proposal: Proposal) -> None:
        super().__init__(proposal.sent)
        self.proposal, self.game = proposal, proposal.game
        self.asks_antes = structure.rising(self.game).antes_optional
        self.saved = saved = self._saved()
        switched = self.data.get(LEVELS_OF, self.game.key) != self.game.key
        if switched:
            self.edited.discard("seats")
        chosen = {name: getattr(saved, name) for name in self.fields if name != "hours"}
        chosen |= {name: chosen[name] or None for name in ("rebuy_chips", "add_on_chips")}
        self.follow(hours=format_points(Fraction(saved.minutes, 60)), **chosen)

        labels = {option.key: translate(option.label) for option in self.game.options}
        self.columns = {key: labels[key] for key in structure.stake_keys(self.game)}
        self.columns |= {"minutes": _("Minutes"), "rest": _("Break after")}
        typed, propose = self._table(), "propose" in self.data
        rows = max((form.row + 1 for form in typed if not form.is_blank), default=0)
        edited = bool(rows and typed.has_changed() and not propose and not switched)
        # Proposed levels that replace saved ones count as an edit, or the next tap would bring those back.
        self.table_edited = edited or bool(propose and saved.levels)
        if not edited:
            rows = self._fill(self._offered(propose=propose))
        self.data[ROWS], self.data["form-INITIAL_FORMS"] = str(rows + 1), "0"
        self.levels = self._table()

    def _saved(self) -> FreezeoutConfig:
        """The set-up that is changed or copied. One of another game loses what belongs to that game."""
        model, usual = self.proposal.model, FreezeoutConfig.usual(self.game)
        if model is None:
            return usual
        saved = FreezeoutConfig.of(model)
        if model.game_key == self.game.key:
            return saved
        return replace(saved, levels=(), chip=usual.chip, seats=usual.seats, antes=usual.antes)

    def _table(self) -> "forms.BaseFormSet[LevelForm]":
        return LevelFormSet(self.data, form_kwargs={"columns": self.columns})

    def _offered(self, *, propose: bool) -> Sequence[Level]:
        """The saved levels, or new ones if asked for, or if what they follow changed before play began."""
        saved = self.saved
        with suppress(Refused):
            new = self._basics()
            same = all(getattr(new, name) == getattr(saved, name) for name in FOLLOWED)
            if propose or not saved.levels or not (same or self.proposal.begun):
                return new.with_proposed_levels(self.game, self.proposal.players).levels
        return saved.levels

    def _fill(self, levels: Sequence[Level]) -> int:
        """Fill the table with these levels and a blank row. Returns how many levels there are."""
        for row, level in enumerate([*(level.plain() for level in levels), {}]):
            for column in self.columns:
                self.data[f"{column}-{row}"] = shown = str(level.get(column) or "")
                self.data[f"initial-{column}-{row}"] = "" if self.table_edited else shown
        return len(levels)

    @property
    def span(self) -> str:
        """The main stakes of the first and the last level, as in "25 / 50 – 4000 / 8000"."""
        keys = max((keys for _heading, keys in structure.rising(self.game).headings), key=len)
        try:
            levels = self._config().levels
        except Refused:
            return ""
        return " – ".join(" / ".join(figure(levels[at].stakes[key]) for key in keys) for at in (0, -1))

    def facts(self) -> Facts:
        return {LEVELS: self.saved.levels} if self.saved.levels else {}

    def without_table(self) -> QueryDict:
        sent = self.proposal.sent.copy()
        sent[ROWS] = "0"
        return sent

    def _basics(self) -> FreezeoutConfig:
        """All but the levels, or `Refused`."""
        stack, chip = self._number("stack", 1, MOST_CHIPS), self._number("chip", 1, MOST_CHIPS)
        if stack % chip:
            raise Refused(NOT_IN_CHIPS(chips=stack, chip=chip))
        has_limit = checked(self)["rebuy_limit"] is not None
        return FreezeoutConfig(
            stack=stack,
            chip=chip,
            minutes=self._minutes(),
            late_until=self._number("late_until", 0, MAX_LEVELS),
            re_entries=self._number("re_entries", 0, MOST_RE_ENTRIES),
            seats=self._number("seats", MIN_SEATS, self.game.seats[-1]),
            antes=self.asks_antes and checked(self)["antes"],
            rebuy_chips=self._number("rebuy_chips", 0, MOST_CHIPS),
            rebuy_limit=self._number("rebuy_limit", 1, MOST_REBUYS) if has_limit else None,
            add_on_chips=self._number("add_on_chips", 0, MOST_CHIPS),
            rebuy_until=self._number("rebuy_until", 1, MAX_LEVELS),
        )

    def _number(self, name: str, least: int, most: int) -> int:
        number: int = checked(self)[name] or 0
        if not least <= number <= most:
            raise Refused(BAD_NUMBER(label=str(self[name].label), least=least, most=most))
        return number

    def _minutes(self) -> int:
        with suppress(Refused):
            if 30 <= (minutes := round(60 * read_points(checked(self)["hours"]))) <= 60 * MOST_HOURS:
                return minutes
        raise Refused(BAD_HOURS(most=MOST_HOURS))

    def _config(self) -> FreezeoutConfig:
        setup, levels = self._basics(), list[Level]()
        for form in self.levels:
            try:
                levels += [] if form.is_blank else [form.read(levels[-1].chip if levels else setup.chip)]
            except Refused as refusal:
                raise Refused(IN_LEVEL(number=form.row + 1, fault=refusal.message)) from None
        setup = replace(setup, levels=tuple(levels))
        setup.check(self.game)
        return setup

    def proposed_rules(self) -> Rules:
        house: ChipRules = self.game.rules_type(open_table=True)
        try:
            return self._config().table_rules(house)
        except Refused:
            return house

    def read(self, rules: Rules) -> dict[str, Any]:
        return self._config().plain()

    def explain(self) -> list[str]:
        chosen, players = self._config(), self.proposal.players
        if players < 2:
            raise Refused(TOO_FEW())
        hours, minutes = divmod(chosen.stages[-1].end // 60, 60)
        count, time = (
            len(chosen.levels),
            _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes},
        )
        length = ngettext(
            "%(count)s level, lasting %(time)s.", "%(count)s levels, lasting %(time)s with the breaks.", count
        )
        sentences = [translate(engine.describe(players, engine.TableLayout(chosen.seats))) + "."]
        sentences.append(length % {"count": count, "time": time})
        if (last := structure.stage_at(chosen.stages, 60 * chosen.minutes - 1).number) < count:
            sentences.append(
                _("Your hours end with level %(number)s, so the rest are spare.") % {"number": last}
            )
        return sentences
