"""The form for a new target, or new stakes."""

from typing import Any

from games import events
from games.decoding import plain
from games.form_input import Incomplete
from games.house_rules import RuleField, read_rules, rule_fields
from scorekeeper.matches.log.editor import LogCommand
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.models import Match
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.corrections import UNCHANGED


class EditRules(TableFormView):
    template = "matches/tasks/rules.html"
    for_those_in_charge = True

    def fields(self, match: Match) -> list[RuleField]:
        options = [option for option in self.game.options if option.midway]
        return rule_fields(self.game, match.table.rules, self.taps, options)

    def show(self) -> dict[str, Any]:
        return {"fields": self.fields(self.visit.match)}

    def action(self, match: Match) -> LogCommand:
        old = plain(match.table.rules)
        new = plain(read_rules(self.game, match.table.rules, self.fields(match), None))
        if new == old:
            raise Incomplete(UNCHANGED())
        return AddEvents([events.NewRules({key: value for key, value in new.items() if value != old[key]})])
