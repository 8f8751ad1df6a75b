"""Forms for between deals: the players, their seats and chips, the rules, and the end."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from games import events
from games.counting import check_confirmed, doubt_about, mark_of
from games.decoding import plain
from games.form_input import Incomplete
from games.house_rules import RuleField, read_rules, rule_fields
from games.limits import tidy_name
from games.messages import Message, Refused, Text
from scorekeeper.clubs import regulars
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import facts
from scorekeeper.matches.log.deal_commands import MATCH_OVER
from scorekeeper.matches.log.editor import LogCommand, LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents, ChangePlayers, JoinMatch, SitDown, check_names
from scorekeeper.matches.models import Match
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.corrections import UNCHANGED
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.writes import Facts

CHOOSE_PLAYER = Text("task.choose_player", "Choose a player.")
TYPE_CHIPS = Text("task.type_chips", "Type the number of chips.")
NAME_AND_SEAT = Text("task.name_and_seat", "Type a name and choose a free seat.")
TYPE_NAME = Text("task.type_name", "Type the newcomer’s name.")
NO_MINUS = Text("task.no_minus", "A number of chips cannot be below zero.")


class EditPlayers(TableFormView):
    template = "matches/tasks/players.html"

    def depends_on(self, editor: LogEditor) -> Facts:
        """Only the players and seats. The dealer is left alone unless its field was changed."""
        people = {name: fact for name, fact in facts.of_score(editor).items() if name != facts.SCORE}
        return people | {facts.SEATS: editor.match.seats}

    def order(self, match: Match) -> list[int]:
        """The players at the table, in the order that the form asks for."""
        seated = _seated(match)
        asked = [player for text in self.taps.all("order") if (player := parse_id(text)) is not None]
        order = asked if sorted(asked) == sorted(seated) else seated
        if (place := self.sent.number("edit")) is not None and self.step <= place < len(order):
            order[place - self.step], order[place] = order[place], order[place - self.step]
        return order

    @property
    def step(self) -> int:
        """How many seats a player moves up at once. Partners can only change places with each other."""
        return 2 if self.visit.names.has_partners else 1

    def dealer(self, match: Match) -> int | None:
        chosen = self.taps.choice("dealer", self.order(match))
        return match.table.seats[match.table.dealer] if chosen is None else chosen

    def show(self) -> dict[str, Any]:
        match, names = self.visit.match, self.visit.names.by_player
        typed = {player: self.taps.all(f"name-{player}") or [name] for player, name in enumerate(names)}
        rows = [(player, names[player], typed[player][-1]) for player in self.order(match)]
        table = match.table
        return {
            "players": rows,
            "step": self.step,
            "dealer": self.dealer(match),
            "saved_order": [table.seats[seat] for seat in table.taken],
            "saved_dealer": table.seats[table.dealer],
            "may_join": self.game.may_join(table.rules) and not (match.host or match.over),
        }

    def action(self, match: Match) -> LogCommand:
        table, names = match.table, MatchNames(match).by_player
        renamed = {
            player: name
            for player in range(len(names))
            if not match.host and self.taps.all(f"name-{player}")
            if (name := tidy_name(self.taps.text(f"name-{player}"))) != names[player]
        }
        if renamed:
            check_names([renamed.get(player, name) for player, name in enumerate(names)])
        # Free seats stay where they are.
        moves = dict(zip(table.taken, map(table.seats.index, self.order(match)), strict=True))
        order = tuple(moves.get(seat, seat) for seat in range(len(table.seats)))
        changes: list[events.Event] = [events.Reseat(order)] if list(order) != sorted(order) else []
        if (dealer := self.dealer(match)) != table.seats[table.dealer]:
            changes.append(events.NewDealer(order.index(table.seats.index(dealer))))
        if not (renamed or changes):
            raise Incomplete(UNCHANGED())
        return ChangePlayers(names=renamed, events=changes)


class JoinOrLeave(TableFormView):
    """Someone joins or leaves a casual game of points."""

    template = "matches/tasks/join_or_leave.html"
    for_those_in_charge = True

    @property
    def leaving(self) -> bool:
        return self.taps.text("what") == "leave"

    def returning(self, match: Match) -> int | None:
        return self.taps.choice("back", range(len(match.totals)))

    def neighbour(self, match: Match) -> int:
        """The player whom the newcomer follows, clockwise. By default it is the one in the last seat."""
        chosen = self.taps.choice("neighbour", range(len(match.totals)))
        return _seated(match)[-1] if chosen is None else chosen

    def usual_total(self, match: Match) -> int:
        """A newcomer starts level with whoever is last."""
        rules, totals = match.table.rules, [match.totals[player] for player in _seated(match)]
        last = max(totals) if self.game.lowest_wins(rules) else min(totals)
        return last if (target := self.game.target(rules)) is None else min(last, target - 1)

    def show(self) -> dict[str, Any]:
        match, names = self.visit.match, self.visit.names.by_player
        return {
            "leaving": self.leaving,
            "seated": [(player, names[player]) for player in _seated(match)],
            "gone": [(player, name) for player, name in enumerate(names) if player not in match.seats],
            "player": self.taps.choice("player", _seated(match)),
            "back": self.returning(match),
            "neighbour": self.neighbour(match),
            "name": self.taps.all("name")[-1] if self.taps.all("name") else "",
            "usual_total": self.usual_total(match),
        }

    def describe(self) -> list[str]:
        if self.leaving:
            return super().describe()
        back = self.returning(self.visit.match)
        name = self.taps.text("name") if back is None else self.visit.names.by_player[back]
        return [self.visit.names.naming([name]).say(events.TOLD_JOIN(seat=0))]

    def action(self, match: Match) -> LogCommand:
        if match.host or not self.game.may_join(match.table.rules):
            raise Refused(events.FIXED_PLAYERS())
        if match.over:
            raise Refused(MATCH_OVER())
        player = self.taps.choice("player", _seated(match)) if self.leaving else self.neighbour(match)
        if player is None or player not in match.seats:
            raise Incomplete(CHOOSE_PLAYER())
        seat = match.seats.index(player)
        return AddEvents([events.Quit(seat)]) if self.leaving else self._joining(match, seat + 1)

    def _joining(self, match: Match, seat: int) -> LogCommand:
        names = MatchNames(match)
        if (back := self.returning(match)) is not None:
            return JoinMatch(names.players[back].person, seat)
        if not self.taps.text("name"):
            raise Incomplete(TYPE_NAME())
        name = tidy_name(self.taps.text("name"))
        check_names([*names.by_player, name])
        # Anyone can type a name, so only an organiser's typing puts a match on a regular's page.
        known = regulars.named([name]) if self.visit.author.organiser else {}
        total = (self.taps.number("total") or 0) if self.taps.all("total") else self.usual_total(match)
        return JoinMatch(known.get(name, Person(name=name)), seat, total)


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


def _seated(match: Match) -> list[int]:
    return [player for player in match.seats if player is not None]


def _chips(task: TableFormView, field: str) -> int | None:
    if (chips := task.taps.number(field)) is not None and chips < 0:
        raise Refused(NO_MINUS())
    return chips
