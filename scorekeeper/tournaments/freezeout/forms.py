"""A freezeout's part of the set-up form. The levels follow the proposal until someone edits one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, fields, replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.chips.rules import NOT_IN_CHIPS
from games.messages import Refused, Text
from games.stud.rules import StudRules
from games.table import Rules
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine.freezeout import levels as structure
from scorekeeper.tournaments.engine.freezeout.balancing import SEATS
from scorekeeper.tournaments.engine.freezeout.levels import IN_LEVEL, MAX_LEVELS, Level
from scorekeeper.tournaments.formats import FormatForm, Proposal
from scorekeeper.tournaments.freezeout.buy_ins import TOO_FEW
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.web.forms import NumberField, checked
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import format_points, read_points
from scorekeeper.web.writes import Facts

COLUMNS = [field.name for field in fields(Level)]
MOST_CHIPS = 10_000_000
MOST_HOURS = 24
MOST_RE_ENTRIES = 99

BAD_NUMBER = Text("freezeout.bad_number", "“{label}” must be from {least} to {most}.")
BAD_HOURS = Text("freezeout.bad_hours", "Give the hours as a number from 0.5 to {most}.")
GAP = Text("freezeout.gap", "Fill in its bring-in, its bets and its minutes, or empty the whole row.")
LEVELS = Text("fact.levels", "the levels")


class LevelForm(forms.Form):
    ante = NumberField(label=gettext_lazy("Ante"), digits=13)
    bring_in = NumberField(label=gettext_lazy("Bring-in"), digits=13)
    small_bet = NumberField(label=gettext_lazy("Small bet"), digits=13)
    big_bet = NumberField(label=gettext_lazy("Big bet"), digits=13)
    chip = NumberField(label=gettext_lazy("Smallest chip"), digits=13)
    minutes = NumberField(label=gettext_lazy("Minutes"), digits=13)
    rest = NumberField(label=gettext_lazy("Break after"), digits=13)

    def __init__(self, *args: Any, prefix: str, **kwargs: Any) -> None:
        self.row = int(prefix.rpartition("-")[2])
        kwargs.update(auto_id="%s", empty_permitted=False)
        super().__init__(*args, **kwargs)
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
        if len(numbers := {"ante": 0, "chip": chip, "rest": 0} | typed) < len(COLUMNS):
            raise Refused(GAP())
        return Level(**numbers)


LevelFormSet = forms.formset_factory(LevelForm, max_num=MAX_LEVELS, absolute_max=MAX_LEVELS)
ROWS = "form-TOTAL_FORMS"


class FreezeoutSetupForm(FormatForm):
    template = "freezeout/setup.html"

    hours = forms.CharField(
        label=gettext_lazy("Hours available"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "maxlength": 5}),
    )
    stack = NumberField(label=gettext_lazy("Starting chips"), digits=10)
    chip = NumberField(label=gettext_lazy("Smallest chip"), digits=10)
    late_until = NumberField(label=gettext_lazy("Late entry to the end of level"), digits=10)
    re_entries = NumberField(label=gettext_lazy("Re-entries for each player"), digits=10)

    def __init__(self, proposal: Proposal) -> None:
        super().__init__(proposal.sent)
        self.proposal = proposal
        self.saved = saved = FreezeoutConfig.of(proposal.model) if proposal.model else FreezeoutConfig()
        numbers = {name: getattr(saved, name) for name in self.fields if name != "hours"}
        self.follow(hours=format_points(Fraction(saved.minutes, 60)), **numbers)
        typed, propose = LevelFormSet(self.data), "propose" in self.data
        rows = max((form.row + 1 for form in typed if not form.is_blank), default=0)
        edited = bool(rows and typed.has_changed() and not propose)
        # Proposed levels that replace saved ones count as an edit, or the next tap would bring those back.
        self.table_edited = edited or bool(propose and saved.levels)
        if not edited:
            rows = self._fill(self._offered(propose=propose))
        self.data[ROWS], self.data["form-INITIAL_FORMS"] = str(rows + 1), "0"
        self.levels = LevelFormSet(self.data)

    def _offered(self, *, propose: bool) -> Sequence[Level]:
        """The saved levels, or new ones if asked for, or if the chips or length changed before play began."""
        saved = self.saved
        with suppress(Refused):
            new = self._basics()
            same = (new.stack, new.chip, new.minutes) == (saved.stack, saved.chip, saved.minutes)
            if propose or not saved.levels or not (same or self.proposal.begun):
                return structure.propose(self.proposal.players, new.stack, new.chip, new.minutes)
        return saved.levels

    def _fill(self, levels: Sequence[Level]) -> int:
        """Fill the table with these levels and a blank row. Returns how many levels there are."""
        for row, level in enumerate([*map(asdict, levels), {}]):
            for column in COLUMNS:
                self.data[f"{column}-{row}"] = shown = str(level.get(column) or "")
                self.data[f"initial-{column}-{row}"] = "" if self.table_edited else shown
        return len(levels)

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
        late, again = (
            self._number("late_until", 0, MAX_LEVELS),
            self._number("re_entries", 0, MOST_RE_ENTRIES),
        )
        return FreezeoutConfig((), stack, chip, self._minutes(), late_until=late, re_entries=again)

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
        structure.check(levels)
        if setup.stack % levels[0].chip:
            raise Refused(NOT_IN_CHIPS(chips=setup.stack, chip=levels[0].chip))
        return replace(setup, levels=tuple(levels))

    def proposed_rules(self) -> Rules:
        try:
            return self._config().table_rules(StudRules())
        except Refused:
            return StudRules(open_table=True)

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
        sentences = [translate(engine.describe(players, engine.TableLayout(SEATS))) + "."]
        sentences.append(length % {"count": count, "time": time})
        if (last := structure.stage_at(chosen.stages, 60 * chosen.minutes - 1).number) < count:
            sentences.append(
                _("Your hours end with level %(number)s, so the rest are spare.") % {"number": last}
            )
        return sentences
