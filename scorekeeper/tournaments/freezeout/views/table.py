"""The freezeout's buttons on a table's page. The table's link in each address authorises the write."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.messages import Refused, Text
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.views.access import TableRequest, table_view
from scorekeeper.matches.views.base import LOCKED, TableCommand
from scorekeeper.matches.views.responses import reason_for
from scorekeeper.tournaments.freezeout import (
    balancing,
    buy_ins,
    chip_counts,
    eliminations,
    facts,
    level_clock,
)
from scorekeeper.tournaments.freezeout.display.table_panel import rebuy_seen, whereabouts
from scorekeeper.tournaments.freezeout.match_hooks import floor_of
from scorekeeper.tournaments.freezeout.models import FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.freezeout.views.base import CHOOSE, needed
from scorekeeper.tournaments.freezeout.views.forms import CountForm, KnockOutForm, MovesForm, PlayerForm
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web import writes
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData
from scorekeeper.web.forms import checked
from scorekeeper.web.numbers import figure
from scorekeeper.web.writes import Facts

NOT_HERE = Text("freezeout.not_here", "{name} is no longer at this table. {where}.")


class PanelButton(TableCommand):
    """One press on a table's page, where any refusal is then shown."""

    methods: ClassVar = ["POST"]

    def __init__(self, visit: TableRequest, **address: int) -> None:
        super().__init__(visit)
        self.address, self.request, self.sent = address, visit.request, FormData(visit.request)
        self.tournament = get_object_or_404(Tournament, freezeout_tables__match=visit.match)

    def open(self, edits: Edits) -> LogEditor:
        log = super().open(edits)
        self.floor, self.table = floor_of(log)
        self.desk = self.floor.editor
        self.desk.organiser = self.visit.author.organiser
        self.desk.check_open()
        self.desk.changed()
        return log

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponse]:
        @require_http_methods(cls.methods)
        @table_view
        def view(visit: TableRequest, **address: int) -> HttpResponse:
            command = cls(visit, **address)
            try:
                return command.respond()
            except Refused as refusal:
                reason = reason_for(refusal, visit.names)
                if command.in_place:
                    return HttpResponse(reason, "text/plain; charset=utf-8", status=422)
                messages.error(visit.request, reason)
                return redirect(command.back)

        return view

    def respond(self) -> HttpResponse:
        writes.execute(self, self.sent.request_id, self.sent.seen)
        return HttpResponse(status=204) if self.in_place else redirect(self.onwards())

    @property
    def in_place(self) -> bool:
        """Whether it was pressed on a page that stays open, and needs only to hear why it was refused."""
        return bool(self.sent.text("in_place"))

    @property
    def back(self) -> str:
        at_desk = self.visit.author.organiser and "desk" in self.request.GET
        return self.tournament.get_absolute_url() if at_desk else self.visit.home

    def onwards(self) -> str:
        """Where to go once it is saved."""
        return self.back


class ConfirmMovesAtTable(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return {}  # a move's row never changes, so its id is enough

    def apply(self, editor: LogEditor) -> None:
        balancing.confirm(self.desk, MovesForm(self.request.POST).value("move"), at=self.table.pk)


class SendBigBlind(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return {}  # a move's row never changes, so its id is enough

    def apply(self, editor: LogEditor) -> None:
        player = needed(PlayerForm(self.request.POST), "player", CHOOSE)
        balancing.send(self.desk, self.address["move"], player, at=self.table.pk)


class Rebuy(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_purchases(self.floor.buy_ins, [self.address["entrant"]])

    def apply(self, editor: LogEditor) -> None:
        buy_ins.rebuy(self.desk, self.address["entrant"], at=self.table.pk)

    def onwards(self) -> str:
        self.tournament.refresh_from_db()
        snapshot = Snapshot.of(self.tournament)
        values = {"name": snapshot.name(self.address["entrant"]), "chips": figure(snapshot.setup.rebuy_chips)}
        messages.success(self.request, _("%(name)s has a rebuy of %(chips)s.") % values)
        return self.back


class DealNow(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_next_hand(editor.open_deal, self.floor.now)

    def apply(self, editor: LogEditor) -> None:
        self.floor.deal_now(self.table)


class NotOutAfterAll(PanelButton):
    def depends_on(self, editor: LogEditor) -> Facts:
        departure, _entrant = eliminations.find(self.floor, self.address["elimination"])
        return facts.of_hand(self.floor.departures, departure)

    def apply(self, editor: LogEditor) -> None:
        eliminations.undo(self.desk, self.address["elimination"], at=self.table.pk)


class TablePage(PanelButton):
    """A button that has a page of its own."""

    methods: ClassVar = ["GET", "HEAD", "POST"]

    @abstractmethod
    def render(self, snapshot: Snapshot, table: FreezeoutTable) -> HttpResponse: ...

    def respond(self) -> HttpResponse:
        if self.visit.match.locked and writes.answer_to(self.sent.request_id) is None:
            raise Refused(LOCKED())
        return super().respond() if self.request.method == "POST" else self.show()

    def show(self) -> HttpResponse:
        self.tournament.refresh_from_db()
        snapshot = Snapshot.of(self.tournament)
        return self.render(snapshot, snapshot.table_with(self.visit.match))


class KnockOut(TablePage):
    """Records who is out. `out` lists them, and the query's `more` ranks their stacks, largest first."""

    def __init__(self, visit: TableRequest) -> None:
        super().__init__(visit)
        asked, self.form = KnockOutForm(self.request.GET), KnockOutForm(self.request.POST)
        self.out, self.ahead = asked.value("out") or self.form.value("out"), asked.value("more")

    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_players(self.floor.departures, self.out)

    def apply(self, editor: LogEditor) -> None:
        level = [entrant for entrant in self.out if entrant not in self.ahead]
        groups = [*([entrant] for entrant in self.ahead), level]
        winner = needed(self.form, "winner", CHOOSE)
        eliminations.knock_out(self.desk, self.table, groups, winner or None, self.visit.author)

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
            "seen": writes.hashed(facts.of_players(snapshot.departures, self.out)),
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
