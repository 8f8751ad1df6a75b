"""The form that replaces one of a fixed pair."""

from functools import cached_property
from typing import Any

from django.http import Http404
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.form_input import Incomplete
from games.messages import Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.clubs.namesakes import spelling
from scorekeeper.clubs.regulars import in_order
from scorekeeper.tournaments import recognising
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.entrants import EntrantInfo, described
from scorekeeper.tournaments.rounds import draws
from scorekeeper.tournaments.rounds.display.round_names import from_round
from scorekeeper.tournaments.rounds.replacing import replace_partner
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.rounds.views import forms
from scorekeeper.tournaments.rounds.views.base import SeatsFormView
from scorekeeper.tournaments.views.decorators import desk_url
from scorekeeper.web.forms import checked
from scorekeeper.web.writes import Facts

WHO_FOR_WHOM = Text("replacing.incomplete", "Choose who leaves, and who takes their place.")
ONE_WAY = Text("replacing.one_way", "Either choose a regular or type a name, but not both.")
KNOWN = Text("replacing.known", "{name} is already known. Choose them among the regulars, or add an initial.")
PAIR = Text("fact.pair", "who plays in this pair")


class ReplacePartner(SeatsFormView):
    form_class = forms.ReplacementForm
    template = "tournaments/rounds/tasks/replace_partner.html"
    live = moves_results = False

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.tournament)

    @cached_property
    def pair(self) -> EntrantInfo:
        if not ((pair := self.schedule.players.get(self.address["entrant"])) and pair.number):
            raise Http404
        return pair

    @property
    def rounds(self) -> range:
        """The rounds that have started, and the next if there is one."""
        schedule = self.schedule
        goes_on = (
            not schedule.current
            or schedule.ahead
            or draws.main_rounds_left(schedule)
            or draws.knockout_is_due(schedule)
        )
        return range(1, self.tournament.round + 1 + bool(goes_on))

    @property
    def first(self) -> int:
        """By default the next round, unless the one in play has no scores at all."""
        if (chosen := self.form.value("first")) in self.rounds:
            return int(chosen)
        current = self.schedule.current
        return current.number if current and not self.schedule.has_begun(current) else self.rounds[-1]

    def show(self) -> dict[str, Any]:
        entered = self.schedule.people(self.schedule.playing | {self.pair.id})
        return {
            "player": self.pair,
            "regulars": in_order(Person.objects.filter(regular=True).exclude(pk__in=entered)),
            "rounds": {number: from_round(self.schedule, number) for number in self.rounds},
            "first": self.first,
            "typed": {name: self.form.value(name) for name in ("leaving", "regular")},
        }

    def depends_on(self, editor: TournamentEditor) -> Facts:
        roll = editor.entrant(self.address["entrant"]).roll
        return {**super().depends_on(editor), PAIR: [(each.person_id, each.since) for each in roll]}

    def act(self, editor: TournamentEditor) -> list[str]:
        chosen = checked(self.form)
        leaving = next((member for member in self.pair.members if member.person == chosen["leaving"]), None)
        if not (leaving and (chosen["regular"] or chosen["name"])):
            raise Incomplete(WHO_FOR_WHOM())
        replace_partner(editor, self.pair.id, leaving.seat, self._newcomer(**chosen), self.first)
        was, now = self.schedule.players, described(editor.entrants.values())
        name = now.pop(self.pair.id).name
        values = {"from_round": capfirst(from_round(self.schedule, self.first)), "name": name}
        text = _("Pair %(number)s, which has withdrawn, is now listed as %(name)s.")
        return [
            _("%(from_round)s, the pair is %(name)s. It keeps its seats and results.") % values,
            *(
                text % {"number": other.number, "name": other.name}
                for other in now.values()
                if other.people != was.get(other.id, other).people
            ),
        ]

    def _newcomer(self, regular: int | None, name: str, **_others: object) -> Person | str:
        if regular and name:
            raise Refused(ONE_WAY())
        if name and (known := recognising.regulars_by_spelling()[spelling(name)]):
            raise Refused(KNOWN(name=known[0].name))
        if not (found := name or Person.objects.filter(pk=regular or 0, regular=True).first()):
            raise Refused(MOVED_ON())
        return found

    def onwards(self) -> str:
        return desk_url("entrant", self.tournament, self.address["entrant"])
