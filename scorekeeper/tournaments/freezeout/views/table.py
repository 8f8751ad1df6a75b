"""The freezeout's buttons on a table's page."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.messages import Refused, Text
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.views.access import TableRequest
from scorekeeper.matches.views.conflicts import Way
from scorekeeper.matches.views.responses import reason_for
from scorekeeper.tournaments.freezeout import (
    balancing,
    chip_counts,
    eliminations,
    facts,
    level_clock,
    rebuys,
)
from scorekeeper.tournaments.freezeout.display.table_panel import rebuy_seen, whereabouts
from scorekeeper.tournaments.freezeout.models import FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.freezeout.views.base import CHOOSE, needed
from scorekeeper.tournaments.freezeout.views.forms import CountForm, KnockOutForm, MovesForm, PlayerForm
from scorekeeper.tournaments.freezeout.views.panel_button import PanelButton, TablePage
from scorekeeper.web import writes
from scorekeeper.web.forms import checked
from scorekeeper.web.numbers import figure
from scorekeeper.web.writes import Facts

NOT_HERE = Text("freezeout.not_here", "{name} is no longer at this table. {where}.")


class ConfirmMovesAtTable(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return {}  # a move's row never changes, so its id is enough

    def apply(self, editor: LogEditor) -> None:
        balancing.confirm(self.desk, MovesForm(self.request.POST).value("move"), at=self.table.pk)


class SendBigBlind(PanelButton):
    @property
    def players(self) -> Sequence[int]:
        player = PlayerForm(self.request.POST).value("player")
        return [] if player is None else [player]

    def depends_on(self, editor: LogEditor) -> Facts:
        return {}  # a move's row never changes, so its id is enough

    def apply(self, editor: LogEditor) -> None:
        player = needed(PlayerForm(self.request.POST), "player", CHOOSE)
        balancing.send(self.desk, self.address["move"], player, at=self.table.pk)


class MoveBack(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_players(self.floor.departures, self.players)

    def apply(self, editor: LogEditor) -> None:
        balancing.move_back(self.desk, self.address["entrant"], at=self.table.pk)


class Rebuy(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_purchases(self.floor.buy_ins, self.players)

    def apply(self, editor: LogEditor) -> None:
        rebuys.rebuy(self.desk, self.address["entrant"], self.table.pk, self.visit.author.waited)

    def confirmation(self) -> str:
        snapshot = self.snapshot()
        values = {"name": snapshot.name(self.address["entrant"]), "chips": figure(snapshot.setup.rebuy_chips)}
        return _("%(name)s has a rebuy of %(chips)s.") % values


class DealNow(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_next_hand(editor.open_deal, self.floor.now)

    def apply(self, editor: LogEditor) -> None:
        self.floor.deal_now(self.table)


class NotOutAfterAll(PanelButton):
    """It names the player, since an elimination that still waits on the phone has no id."""

    def depends_on(self, editor: LogEditor) -> Facts:
        if (departure := self.floor.exit_of(self.address["entrant"])) is None:
            raise Refused(eliminations.UNDONE())
        self.departure = departure
        return facts.of_hand(self.floor.departures, departure)

    def apply(self, editor: LogEditor) -> None:
        eliminations.undo(self.desk, self.departure.pk, at=self.table.pk)

    def ways(self) -> list[Way]:
        return []  # it would undo another elimination than the one that was meant


class KnockOut(TablePage):
    """Records who is out. `out` lists them, and the query's `more` ranks their stacks, largest first."""

    def __init__(self, visit: TableRequest) -> None:
        super().__init__(visit)
        asked, self.form = KnockOutForm(self.request.GET), KnockOutForm(self.request.POST)
        self.out, self.ahead = asked.value("out") or self.form.value("out"), asked.value("more")
        self.ahead = self.ahead or self.form.value("more")

    @property
    def players(self) -> Sequence[int]:
        return list(self.out)

    def depends_on(self, editor: LogEditor) -> Facts:
        """A rebuy that the desk entered meanwhile may be for this very hand, and would go to the winner."""
        return facts.of_players_and_purchases(self.floor, self.out)

    def apply(self, editor: LogEditor) -> None:
        level = [entrant for entrant in self.out if entrant not in self.ahead]
        groups = [*([entrant] for entrant in self.ahead if entrant in self.out), level]
        winner = needed(self.form, "winner", CHOOSE)
        eliminations.knock_out(self.desk, self.table, groups, winner or None, self.visit.author)

    def ways(self) -> list[Way]:
        """If the winner has left the table since, the loser can still keep their place."""
        if ways := super().ways():
            return ways
        self.form = KnockOutForm({"winner": "0"})
        return self.way(_("Save mine, and credit nobody"), winner=0)

    def render(self, snapshot: Snapshot, table: FreezeoutTable) -> HttpResponse:
        visit, query = self.visit, self.request.GET
        if gone := [each for each in self.out if each in snapshot.players and each not in table.seats]:
            seat = snapshot.seated.get(gone[0])
            if seat and visit.author.organiser and len(self.out) == 1:
                token = self.tournament.freezeout_tables.get(number=seat.table).match.link.token
                return redirect(reverse("freezeout:out", args=[token], query=query))
            raise Refused(NOT_HERE(name=snapshot.name(gone[0]), where=whereabouts(snapshot, gone[0])))
        seats = snapshot.at(table)
        losers = [seat for seat in seats if seat.entrant in self.out]
        unranked = [seat for seat in losers if seat.entrant not in self.ahead]
        base = [("out", str(seat.entrant)) for seat in losers] + [("desk", "")] * ("desk" in query)
        context = {
            "losers": visit.names.formatter().listed([seat.name for seat in losers]),
            "count": len(losers),
            "loser": losers[0].entrant if losers else None,
            "rebuy_seen": len(losers) == 1 and rebuy_seen(snapshot, losers[0].entrant),
            "seen": writes.hashed(facts.of_players_and_purchases(snapshot, self.out)),
            "others": [seat for seat in seats if seat not in losers],
            "unranked": unranked if len(unranked) > 1 and "level" not in query else [],
            "chosen": urlencode(base),
            "ranked": urlencode(base + [("more", str(entrant)) for entrant in self.ahead]),
        }
        return render(self.request, "freezeout/out.html", visit.context() | context)


class CountChips(TablePage):
    refusal = ""

    def depends_on(self, editor: LogEditor) -> Facts:
        """The stacks that the count would change, since it may predate a hand that was saved meanwhile."""
        # Those who have left have fields too, so that a count of their stack is refused and not dropped.
        gone = [left.entrant_id for left in self.floor.departures_from(self.table) if left.entrant_id]
        typed = checked(CountForm(self.request.POST, [*self.table.players, *gone]))
        self.stacks = {int(entrant): chips for entrant, chips in typed.items() if chips is not None}
        counted = [entrant for entrant in self.table.players if entrant in self.stacks]
        differing = [entrant for entrant in counted if self.stacks[entrant] != self.table.stack_of(entrant)]
        return facts.of_stacks(self.table, differing)

    def apply(self, editor: LogEditor) -> None:
        chip_counts.count(self.desk, self.table, self.stacks, self.visit.author)

    def respond(self) -> HttpResponse:
        try:
            return super().respond()
        except Refused as refusal:
            if self.visit.match.locked:
                raise
            self.refusal = reason_for(refusal, self.visit.names)
            return self.show()

    def render(self, snapshot: Snapshot, table: FreezeoutTable) -> HttpResponse:
        form = CountForm(self.request.POST, table.players)
        context: dict[str, Any] = {
            "now": level_clock.now(self.tournament),
            "rows": zip(snapshot.at(table), form, strict=True),
            "seen": writes.hashed(facts.of_stacks(table, table.players)),
            "refusal": self.refusal,
        }
        status = 422 if self.refusal else 200
        return render(self.request, "freezeout/count.html", self.visit.context() | context, status=status)
