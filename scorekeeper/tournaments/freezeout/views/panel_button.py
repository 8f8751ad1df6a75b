"""What the freezeout's buttons on a table's page share. The table's link in each address authorises them."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from games.messages import Refused
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.views.access import TableRequest, table_view
from scorekeeper.matches.views.base import LOCKED, TableCommand
from scorekeeper.matches.views.conflicts import Way
from scorekeeper.matches.views.responses import reason_for, refused, saved
from scorekeeper.tournaments.freezeout import facts
from scorekeeper.tournaments.freezeout.display.table_panel import whereabouts
from scorekeeper.tournaments.freezeout.match_hooks import floor_of
from scorekeeper.tournaments.freezeout.models import FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web import writes
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData


class PanelButton(TableCommand):
    """One press. It comes as a plain form, from a page that stays open, or from a phone's outbox."""

    methods: ClassVar = ["POST"]

    def __init__(self, visit: TableRequest, **address: int) -> None:
        super().__init__(visit)
        self.address, self.request, self.sent = address, visit.request, FormData(visit.request)
        self.tournament = get_object_or_404(Tournament, freezeout_tables__match=visit.match)
        self.key = self.request_id(self.sent.write) if self.sent.write else self.sent.request_id
        # What the writes that it waited behind have changed, which its page could not show yet.
        earlier = writes.answer_to(self.request_id(after)) if (after := self.sent.after) else None
        self.known: writes.Seen = (earlier or {}).get("known", {})

    @property
    def players(self) -> Sequence[int]:
        """The entrants whom it concerns."""
        return [self.address["entrant"]] if "entrant" in self.address else []

    def open(self, edits: Edits) -> LogEditor:
        log = super().open(edits)
        self.floor, self.table = floor_of(log)
        self.desk = self.floor.editor
        self.desk.organiser = self.visit.author.organiser
        self.desk.check_open()
        self.desk.changed()
        just_left = (left.entrant_id for left in self.floor.departures_from(self.table))
        self.everyone = {*self.table.players, *filter(None, just_left)}
        self.before = self._facts()
        return log

    def answer(self, editor: LogEditor) -> writes.Answer:
        now = self._facts()
        return {"known": self.known | {name: now[name] for name in now if now[name] != self.before[name]}}

    def _facts(self) -> writes.Seen:
        return writes.hashed(facts.of_players_and_purchases(self.floor, self.everyone))

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponse]:
        @require_http_methods(cls.methods)
        @table_view
        def view(visit: TableRequest, **address: int) -> HttpResponse:
            command = cls(visit, **address)
            try:
                return command.respond()
            except Refused as refusal:
                return command.explain(refusal)

        return view

    def respond(self) -> HttpResponse:
        writes.execute(
            self, self.key, self.sent.seen | self.known | writes.from_field(self.sent.text("sure"))
        )
        if self.sent.write:
            return saved(said=self.confirmation())
        if self.in_place:
            return HttpResponse(status=204)
        if said := self.confirmation():
            messages.success(self.request, said)
        return redirect(self.back)

    def confirmation(self) -> str:
        """What to say once it is saved, if the page will not show it."""
        return ""

    def explain(self, refusal: Refused) -> HttpResponse:
        reason = reason_for(refusal, self.visit.names)
        if self.sent.write:
            context = {"reason": " ".join([reason, *self._how_they_stand()]), "ways": self.ways()}
            screen = render_to_string("matches/conflict.html", context | {"mine": [self.sent.text("label")]})
            return refused(refusal, self.visit.names, choice=screen)
        if self.in_place:
            return HttpResponse(reason, "text/plain; charset=utf-8", status=422)
        messages.error(self.request, reason)
        return redirect(self.back)

    def ways(self) -> list[Way]:
        """How a write from the outbox that was refused could still be saved."""
        return self.way(_("Save mine all the same"))

    def way(self, label: str, **fields: object) -> list[Way]:
        """A button that sends it again as it now is, unless that would be refused too."""
        with suppress(Refused):
            return [Way(label, {"_sure": writes.as_field(writes.rehearse(self).seen), **fields})]
        return []

    def _how_they_stand(self) -> list[str]:
        snapshot, lines = self.snapshot(), []
        for entrant in (each for each in self.players if each in snapshot.buy_ins):
            place = whereabouts(snapshot, entrant)
            if count := snapshot.buy_ins[entrant].rebuys:
                place += " · " + ngettext("%(count)s rebuy", "%(count)s rebuys", count) % {"count": count}
            lines.append(_("%(name)s: %(place)s.") % {"name": snapshot.name(entrant), "place": place})
        return lines

    def snapshot(self) -> Snapshot:
        self.tournament.refresh_from_db()
        return Snapshot.of(self.tournament)

    @property
    def in_place(self) -> bool:
        """Whether it was pressed on a page that stays open, and needs only to hear why it was refused."""
        return bool(self.sent.text("in_place"))

    @property
    def back(self) -> str:
        at_desk = self.visit.author.organiser and "desk" in self.request.GET
        return self.tournament.get_absolute_url() if at_desk else self.visit.home


class TablePage(PanelButton):
    """A button that has a page of its own."""

    methods: ClassVar = ["GET", "HEAD", "POST"]

    @abstractmethod
    def render(self, snapshot: Snapshot, table: FreezeoutTable) -> HttpResponse: ...

    def respond(self) -> HttpResponse:
        if self.visit.match.locked and writes.answer_to(self.key) is None:
            raise Refused(LOCKED())
        return super().respond() if self.request.method == "POST" else self.show()

    def show(self) -> HttpResponse:
        snapshot = self.snapshot()
        return self.render(snapshot, snapshot.table_with(self.visit.match))
