"""The part of the set-up form that the formats in rounds share."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.messages import Refused, Text
from games.table import Rules
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.engine import Pairing, RankBy, TieBreak
from scorekeeper.tournaments.engine.pairing.draw import LAPS, PARTNERS_CHANGE
from scorekeeper.tournaments.formats import FormatForm, Proposal
from scorekeeper.tournaments.rounds.config import Partners, RoundsConfig, partners_rule, scored_sizes
from scorekeeper.tournaments.rounds.display.standings_table import RANK_BY, TIE_BREAKS
from scorekeeper.web.forms import NumberField, checked
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import format_points, read_points

MINUTES = 40  # the games propose matches of about half an hour
MOST = {
    "tables": engine.MAX_PLAYERS,
    "rounds": 2000,
    "minutes": 600,
    "finals": engine.MAX_PLAYERS,
    "go_on": 20,
}

PARTNERS = {
    Partners.NONE: gettext_lazy("No partners"),
    Partners.FIXED: gettext_lazy("Fixed pairs"),
    Partners.CHANGING: gettext_lazy("Changing partners"),
}

OUT_OF_RANGE = Text(
    "setup.out_of_range", "{number} will not do here. Choose from 1 to {most}, or leave it empty."
)
OPEN_TABLE = Text("rounds.open_table", "Players cannot come and go at a tournament’s table.")


def in_range(name: str, number: int | None) -> int | None:
    """The number, or None if it is zero or blank. Refuses one out of range."""
    if number and not 1 <= number <= MOST[name]:
        raise Refused(OUT_OF_RANGE(number=number, most=MOST[name]))
    return number or None


def finals_label(partners: Partners) -> str:
    return _("Pairs in the finals") if partners is Partners.FIXED else _("Players in the finals")


class TieBreaksField(forms.Field):
    """Several menus under one name, whose order matters."""

    widget = hidden_widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[TieBreak]:
        return [TieBreak(key) for key in dict.fromkeys(value or ()) if key in TIE_BREAKS]


class RoundsSetupForm(FormatForm):
    template = "tournaments/rounds/setup.html"
    rank_choices, tie_break_choices = RANK_BY, TIE_BREAKS

    partners = forms.CharField(required=False)
    table_size = NumberField(digits=2)
    rounds = NumberField(label=gettext_lazy("Rounds"), digits=4)
    finals = NumberField(digits=4, blank=gettext_lazy("no finals"))
    minutes = NumberField(label=gettext_lazy("Minutes for a round"), digits=3, blank=gettext_lazy("no clock"))
    tables = NumberField(label=gettext_lazy("Number of tables"), digits=4, blank=gettext_lazy("as needed"))
    full_tables = forms.BooleanField(
        label=gettext_lazy("Full tables only: the rest sit out in turn"), required=False
    )
    go_on = NumberField(
        label=gettext_lazy("Going on from each knockout table"),
        digits=2,
        blank=pgettext_lazy("of a table", "half"),
    )
    third_place = forms.BooleanField(label=gettext_lazy("A match for third place"), required=False)
    rank_by = forms.ChoiceField(choices=RANK_BY)
    tie_break = TieBreaksField(required=False)

    def __init__(self, pairing: Pairing, proposal: Proposal) -> None:
        game, model, label = proposal.game, proposal.model, _("Place points at a table of %(size)s")
        listed = scored_sizes(game)
        lists: dict[str, forms.Field] = {
            f"points-{size}": forms.CharField(label=label % {"size": size}, max_length=100, required=False)
            for size in listed
        }
        super().__init__(proposal.sent, lists)
        self.pairing, self.proposal, self.knockout = pairing, proposal, pairing is Pairing.KNOCKOUT
        usual = max(game.table_size, proposal.players if proposal.players in game.seats else 0)
        same_game, custom = model and model.game_key == game.key, game.usual_tournament
        saved = RoundsConfig.read(model.setup) if model else RoundsConfig(usual, minutes=MINUTES)
        if custom.by_totals and not same_game:  # a clock would cost the slow tables their points
            saved = replace(saved, rank_by=RankBy.GAME_POINTS, minutes=None)
        if custom.rounds and not same_game and pairing not in LAPS:
            saved = replace(saved, rounds=custom.rounds)
        offered = [each for each in Partners.possible(game) if each.suits(pairing)]
        self.follow(
            partners=saved.partners if same_game and saved.partners in offered else offered[0],
            table_size=saved.table_size if same_game and not saved.partners.has_partners else usual,
            full_tables=saved.full_tables,
            third_place=saved.third_place,
            rank_by=saved.rank_by,
            tie_break=list(saved.tie_breaks),
            **{name: getattr(saved, name) for name in MOST},
            **{f"points-{size}": _written(saved.place_points.get(str(size), ())) for size in listed},
        )
        self.partner_choices = {each: PARTNERS[each] for each in offered} if len(offered) > 1 else {}
        chosen = self.value("partners")
        self.partnership = Partners(chosen if chosen in offered else self.initial["partners"])
        sizes = range(2, 3) if pairing in LAPS else self.partnership.table_sizes(game)
        self.size_choices = sizes if len(sizes) > 1 else ()
        self.size = next(
            n for n in (self.value("table_size"), self.initial["table_size"], sizes[0]) if n in sizes
        )
        # The numbers of sides that may need place points, largest first.
        sides = self.partnership.side_counts(game)
        self.full = min(self.size, sides[-1])
        self.sizes = range(sides[-1] if self.value("tables") else self.full, max(2, sides[0]) - 1, -1)
        self["finals"].label = finals_label(self.partnership)
        self._show_defaults()

    def _show_defaults(self) -> None:
        scoring = engine.Scoring()
        with suppress(Refused):
            scoring = (setup := self._config()).scoring()
            usual = engine.usual_rounds(self._engine_state(setup), self.pairing)
            self.fields["rounds"].widget.attrs["placeholder"] = usual
        for size, field in zip(self.sizes, self.place_points(), strict=True):
            field.field.widget.attrs["placeholder"] = _written(engine.place_points(size, self.full, scoring))

    def place_points(self) -> list[forms.BoundField]:
        return [self[f"points-{size}"] for size in self.sizes]

    def tie_breaks(self) -> list[str]:
        return [*self.value("tie_break"), *[""] * len(TIE_BREAKS)][: len(TIE_BREAKS)]

    def _config(self) -> RoundsConfig:
        data = checked(self)
        setup = RoundsConfig(
            table_size=self.size,
            partners=self.partnership,
            full_tables=data["full_tables"],
            third_place=data["third_place"] and self.size == 2,
            rank_by=RankBy(data["rank_by"]),
            tie_breaks=tuple(data["tie_break"]),
            place_points={
                str(size): _points(typed) for size in self.sizes if (typed := data[f"points-{size}"])
            },
            **{name: in_range(name, data[name]) for name in MOST},
        )
        if self.knockout:
            setup = replace(setup, rounds=None, finals=None)
        if not setup.partners.has_finals:
            setup = replace(setup, finals=None, go_on=None)
        if setup.table_size == 2:
            setup = replace(setup, go_on=None)
        engine.check_scoring(setup.scoring())
        return setup

    def proposed_rules(self) -> Rules:
        players = RoundsConfig(self.size, partners=self.partnership).players_at(self.size)
        rules: Rules = self.proposal.game.proposed(players, tournament=True)
        return rules

    def fitted(self, rules: Rules) -> Rules:
        key = partners_rule(self.proposal.game)
        decided: dict[str, Any] = {key: self.partnership.has_partners} if key else {}
        return replace(rules, **decided)

    def check_choices(self) -> None:
        asked, possible = self.value("partners"), Partners.possible(self.proposal.game)
        if asked in possible and not Partners(asked).suits(self.pairing):
            raise Refused(PARTNERS_CHANGE())

    def read(self, rules: Rules) -> dict[str, Any]:
        setup = self._config()
        if self.proposal.game.is_open(rules):
            raise Refused(OPEN_TABLE())
        rules.check(setup.players_at(setup.table_size))
        return setup.plain()

    def explain(self) -> list[str]:
        setup = self._config()
        state = self._engine_state(setup)
        players = len(state.players)
        rounds = setup.rounds or engine.usual_rounds(state, self.pairing)
        if self.knockout:
            text = ngettext(
                "%(count)s round leads to a winner.", "%(count)s rounds lead to a winner.", rounds
            )
            return [text % {"count": rounds}]
        if not self.proposal.begun:
            engine.check_rounds(state, self.pairing, rounds)
        sentences = [f"{translate(setup.describe_tables(self.proposal.game, players))}."]
        sentences.append(ngettext("%(count)s round.", "%(count)s rounds.", rounds) % {"count": rounds})
        if setup.finals:
            more = engine.rounds_left(state, Pairing.KNOCKOUT, top=setup.finals) or 0
            text = ngettext(
                "Then the best %(top)s play %(count)s round of finals.",
                "Then the best %(top)s play %(count)s rounds of finals.",
                more,
            )
            sentences.append(text % {"top": setup.finals, "count": more})
        if setup.rank_by is RankBy.PLACE_POINTS:
            full = engine.table_sizes(players, state.layout)[0] if setup.tables else setup.table_size
            full = self.full if setup.partners.has_partners else full
            points = " · ".join(map(format_points, engine.place_points(full, full, state.scoring)))
            sentences.append(_("Places at a full table earn %(points)s.") % {"points": points})
        return sentences

    def _engine_state(self, setup: RoundsConfig) -> engine.TournamentState:
        layout, entrants = setup.layout(self.proposal.game), self.proposal.players // setup.players_at(1)
        return engine.TournamentState(range(entrants), layout, scoring=setup.scoring())


def _written(points: Iterable[Fraction | str]) -> str:
    return " ".join(format_points(Fraction(each)) for each in points)


def _points(typed: str) -> tuple[str, ...]:
    """Such as "4 3 2 1", "4, 3, 2, 1" or "3 1,5 0". A comma separates them only where nothing else does."""
    words = [word.strip(",") for word in typed.replace(";", " ").split()]
    if len(words) == 1:
        words = words[0].split(",")
    return tuple(str(read_points(word)) for word in words if word)
