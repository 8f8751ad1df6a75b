"""One screen creates a tournament, copies one, or changes its set-up."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.messages import Refused
from scorekeeper.clubs.models import SetUp
from scorekeeper.clubs.rule_fields import rules_context
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.forms import SetupForm
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.takings import takings
from scorekeeper.tournaments.standings import before_edits, changes_html
from scorekeeper.tournaments.views.base import DECIDED, FORM, DeskCommand
from scorekeeper.tournaments.views.decorators import organiser_of, organiser_page
from scorekeeper.tournaments.views.desk import progress
from scorekeeper.tournaments.views.set_ups import COPIED
from scorekeeper.web import writes
from scorekeeper.web.access import organiser_required
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData, parse_id
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import Answer, Command, Facts, Stale


@dataclass
class CreateTournament(Command[Edits]):
    request: HttpRequest
    setup_form: SetupForm

    def open(self, edits: Edits) -> Edits:
        return edits

    def depends_on(self, editor: Edits) -> Facts:
        return {}

    def apply(self, editor: Edits) -> None:
        fields = self.setup_form.read()[0] | {"money": self.setup_form.copied_money}
        self.tournament = lifecycle.create(editor, organiser_of(self.request), **fields)

    def answer(self, editor: Edits) -> Answer:
        return {"tournament": self.tournament.pk}


class ChangeSetup(DeskCommand):
    """It is saved at once, unless it moves the standings. Then it is saved from a preview of those."""

    preview: dict[str, object] = {}

    def depends_on(self, editor: TournamentEditor) -> Facts:
        self.setup_form = SetupForm(self.request.POST, editor.tournament, editing=True)
        return self.setup_form.part.facts() if self.setup_form.part.table_edited else {}

    def apply(self, editor: TournamentEditor) -> None:
        self.before, self.fields = before_edits(editor.tournament), self.setup_form.read()[0]
        lifecycle.set_up(editor, **self.fields)

    def effect(self, editor: TournamentEditor) -> Facts:
        format = format_of(editor.tournament)
        if not self.before.rows or (after := format.edited_standings(editor)) == self.before:
            return {}
        facts: Facts = {FORM: self.fields, DECIDED: format.decided(editor)}
        self.preview = {"moves": changes_html(self.before, after), "previewed": writes.hashed(facts)}
        return facts


@organiser_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    """With `?like=ID` it starts from a tournament's set-up, and with `?setup=ID` from a saved one.

    `?date=` and `?game=` propose those.
    """
    sent, model = FormData(request), _to_copy(request)
    form = SetupForm(request.POST, model, editing=False, asked=request.GET)
    if not _saving(request):
        return _render(request, form, {})
    try:
        answer = writes.execute(CreateTournament(request, form), sent.request_id, sent.seen)
    except Refused as refusal:
        return _render(request, form, {"refusal": translate(refusal.message)})
    query = {"like": model.pk} if model and model.pk else None
    return redirect(reverse("tournaments:enter", args=[answer["tournament"]], query=query))


@organiser_page
def set_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    command, context = ChangeSetup(request, tournament), dict[str, Any]()
    typed: QueryDict = request.POST
    try:
        if _saving(request):
            command.execute()
            messages.success(request, _("Saved."))
            return redirect(tournament)
    except Stale as stale:
        if not (context := command.preview):
            context, typed = {"refusal": translate(stale.message)}, command.setup_form.part.without_table()
    except Refused as refusal:
        context = {"refusal": translate(refusal.message)}
    form = SetupForm(typed, tournament, editing=True)
    # Once the table is edited, keep the facts from when editing began, however often the form is rendered.
    seen = command.sent.seen if form.part.table_edited else writes.hashed(form.part.facts())
    context |= {"tournament": tournament, "seen": seen, "progress": writes.hashed(progress(tournament))}
    context["takings"] = takings(tournament)
    return _render(request, form, context)


def _saving(request: HttpRequest) -> bool:
    return request.method == "POST" and not FormData(request).text("redraw")


def _to_copy(request: HttpRequest) -> Tournament | None:
    saved = SetUp.objects.filter(pk=parse_id(request.GET.get("setup", "")) or 0)
    if fields := saved.values("name", *COPIED).first():
        return Tournament(**fields)
    return Tournament.objects.filter(pk=parse_id(request.GET.get("like", "")) or 0).first()


def _render(request: HttpRequest, form: SetupForm, context: dict[str, Any]) -> HttpResponse:
    context = context | rules_context(form.chosen_game, form.rule_fields) | {"form": form}
    try:
        context["meaning"] = form.read()[1]
    except Refused as refusal:
        context.setdefault("refusal", translate(refusal.message))
    if FormData(request).text("redraw"):
        return render(request, "tournaments/setup_form.html", context)
    refused = request.method == "POST" and "refusal" in context
    return render(request, "tournaments/setup.html", context, status=422 if refused else 200)
