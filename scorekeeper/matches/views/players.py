"""Forms for the players of a table: their names and order, and who joins or leaves a game of points."""

from typing import Any

from games import events
from games.form_input import Incomplete
from games.limits import tidy_name
from games.messages import Refused, Text
from scorekeeper.clubs import regulars
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import facts
from scorekeeper.matches.log.deal_commands import MATCH_OVER
from scorekeeper.matches.log.editor import LogCommand, LogEditor
from scorekeeper.matches.log.seat_commands import AddEvents, ChangePlayers, JoinMatch, check_names
from scorekeeper.matches.models import Match
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.corrections import UNCHANGED
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.writes import Facts

CHOOSE_PLAYER = Text("task.choose_player", "Choose a player.")
TYPE_NAME = Text("task.type_name", "Type the newcomer’s name.")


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


def _seated(match: Match) -> list[int]:
    return [player for player in match.seats if player is not None]
