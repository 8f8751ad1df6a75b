"""Forms that can count stacks: the seats and chips of an open table, and the end of a match."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from games import events
from games.counting import check_confirmed, doubt_about, mark_of
from games.form_input import Incomplete
from games.limits import tidy_name
from games.messages import Message, Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import facts
from scorekeeper.matches.log.deal_commands import MATCH_OVER
from scorekeeper.matches.log.editor import LogCommand, LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents, SitDown
from scorekeeper.matches.models import Match
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.players import CHOOSE_PLAYER
from scorekeeper.web.writes import Facts

TYPE_CHIPS = Text("task.type_chips", "Type the number of chips.")
NAME_AND_SEAT = Text("task.name_and_seat", "Type a name and choose a free seat.")
NO_MINUS = Text("task.no_minus", "A number of chips cannot be below zero.")


class CountingTask(TableFormView):
    """A form that can set stacks. A doubtful count is saved only once it is confirmed."""

    for_those_in_charge = True

    def doubt(self, match: Match) -> Message | None:
        action = self.action(match)
        if isinstance(action, AddEvents) and self.game.is_open(match.table.rules):
            return doubt_about(match.table, action.events)
        return None

    def show(self) -> dict[str, Any]:
        with suppress(Refused):
            if doubt := self.doubt(self.visit.match):
                return {"sure": mark_of(doubt)}
        return {}

    def apply(self, editor: LogEditor) -> None:
        doubt = self.doubt(editor.match)
        super().apply(editor)  # its refusals come first, since confirming would not lift them
        check_confirmed(doubt, self.taps)


class EndMatch(CountingTask):
    """Ends the match. An open table also enters its final stacks here."""

    template = "matches/tasks/end.html"

    def depends_on(self, editor: LogEditor) -> Facts:
        return {**super().depends_on(editor), facts.ENTRIES: editor.open_deal.content}

    def stacks(self, match: Match) -> list[tuple[int, str, int]]:
        table = match.table
        seats = table.taken if self.game.is_open(table.rules) else []
        return [(seat, f"stack-{table.seats[seat]}", table.total(seat)) for seat in seats]

    def show(self) -> dict[str, Any]:
        match = self.visit.match
        return super().show() | {
            "stacks": self.stacks(match),
            "unfinished": match.open_deal().has_entries,
        }

    def action(self, match: Match) -> LogCommand:
        if match.over:
            raise Refused(MATCH_OVER())
        counts = [
            events.Count(seat, chips)
            for seat, field, total in self.stacks(match)
            if (chips := _chips(self, field)) not in (None, total) and chips is not None
        ]
        return AddEvents([*counts, events.End()])


class SeatsAndChips(CountingTask):
    template = "matches/tasks/seats.html"

    @property
    def what(self) -> str:
        return self.taps.text("what") or self.visit.request.GET.get("what") or "top_up"

    def free_seats(self, match: Match) -> list[int]:
        return [seat for seat in range(self.game.seats[-1]) if seat not in match.table.taken]

    def show(self) -> dict[str, Any]:
        match = self.visit.match
        table, free = match.table, self.free_seats(match)
        player = self.taps.choice("player", range(len(table.players)))
        seat = self.taps.choice("seat", free)
        choices = [
            ("top_up", _("Top up")),
            ("count", _("Count a stack")),
            ("sit_out", _("Sit out")),
            ("sit_in", _("Come back")),
            ("leave", _("Leave") if self.game.records_hands else _("Cash out")),
            ("sit", _("New player")),
        ]
        seats = table.taken
        if self.what in ("sit_out", "sit_in"):
            seats = [seat for seat in seats if (seat in table.present) == (self.what == "sit_out")]
        # A link may lead straight to one of the choices, which then has the page to itself.
        is_alone = "what" in self.visit.request.GET or self.taps.text("only")
        return super().show() | {
            "what": self.what,
            "choices": choices,
            "only": dict(choices).get(self.what) if is_alone else None,
            "players": [(table.seats[seat], seat, table.total(seat)) for seat in seats],
            "player": player,
            "free_seats": free,
            "seat": next(iter(free), None) if seat is None else seat,
            "name": self.taps.all("name")[-1] if self.taps.all("name") else "",
            "buy_in": (buy_in := self.game.starting_total(table.rules, 0)),
            "usual_top_up": None if self.game.records_hands else buy_in,
        }

    def action(self, match: Match) -> LogCommand:
        if match.over:
            raise Refused(MATCH_OVER())
        if self.what == "sit":
            return self._newcomer(match)
        table = match.table
        player = self.taps.choice("player", [player for player in table.seats if player is not None])
        if player is None:
            raise Incomplete(CHOOSE_PLAYER())
        seat = table.seats.index(player)
        if self.what in ("sit_out", "sit_in"):
            return AddEvents([events.SitOut(seat) if self.what == "sit_out" else events.SitIn(seat)])
        chips = _chips(self, f"chips-{self.what}")
        # Where no hands are recorded, the stack on record is no guide to what a player leaves with.
        if self.what == "leave" and (chips is not None or self.game.records_hands):
            return AddEvents([events.Leave(seat, chips)])
        if chips is None or (chips == 0 and self.what != "count"):
            raise Incomplete(TYPE_CHIPS())
        return AddEvents([events.Count(seat, chips) if self.what == "count" else events.TopUp(seat, chips)])

    def _newcomer(self, match: Match) -> LogCommand:
        seat, chips = self.taps.choice("seat", self.free_seats(match)), _chips(self, "chips-sit")
        if seat is None or not self.taps.text("name"):
            raise Incomplete(NAME_AND_SEAT())
        if not chips:
            raise Incomplete(TYPE_CHIPS())
        if chips % (chip := self.game.smallest_chip(match.table.rules)):
            raise Refused(events.ODD_CHIPS(chips=chips, chip=chip))
        name = tidy_name(self.taps.text("name"))
        earlier = (
            player.person
            for player in MatchNames(match).players
            if player.person.name.casefold() == name.casefold()
        )
        return SitDown(next(earlier, Person(name=name)), seat, chips)


def _chips(task: TableFormView, field: str) -> int | None:
    if (chips := task.taps.number(field)) is not None and chips < 0:
        raise Refused(NO_MINUS())
    return chips
