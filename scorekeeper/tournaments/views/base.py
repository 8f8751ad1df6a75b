"""The two kinds of write at the desk: a button, and a form that is saved from its preview."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, ClassVar
from zlib import crc32

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.form_input import Incomplete
from games.messages import Refused, Text
from scorekeeper.matches.models import Step
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.formats import Format, format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.standings import before_edits, changes_html
from scorekeeper.tournaments.views.decorators import View, organiser_of, organiser_page
from scorekeeper.web import writes
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData
from scorekeeper.web.forms import Form
from scorekeeper.web.i18n import translate
from scorekeeper.web.snapshots import snapshot
from scorekeeper.web.writes import Command, Facts, Stale

FORM = Text("fact.form", "what you typed")
EFFECT = Text("fact.effect", "what this would do")
DECIDED = Text("fact.decided", "who wins or goes on")
LOOSE_END = Text("fact.loose_end", "what is left unfinished")


def warned_of(warnings: list[str]) -> Facts:
    """A fact for each warning, so that a new one makes the save stale but one that has gone does not."""
    return {(LOOSE_END, crc32(warning.encode())): True for warning in warnings}


class DeskCommand(Command[TournamentEditor]):
    format: ClassVar[type[Format]] = Format  # type: ignore[type-abstract]  # other formats get a 404
    form_class: ClassVar[type[Form]] = Form

    def __init__(self, request: HttpRequest, tournament: Tournament, **address: int) -> None:
        if not isinstance(format_of(tournament), self.format):
            raise Http404
        self.request = request
        self.tournament = tournament
        self.address = address
        self.sent = FormData(request)

    @cached_property
    def form(self) -> Form:
        return self.form_class(self.request.POST)

    def open(self, edits: Edits) -> TournamentEditor:
        editor = TournamentEditor.open(edits, self.tournament.pk)
        editor.organiser = organiser_of(self.request)
        editor.changed()
        return editor

    def execute(self) -> writes.Answer:
        return writes.execute(self, self.sent.request_id, self.sent.seen)

    def onwards(self) -> str:
        """Where to go once it is saved."""
        return self.back()

    def back(self) -> str:
        """Where to go if it is refused: the page of the desk that `_back` names, or else the desk itself."""
        desk, asked = self.tournament.get_absolute_url(), self.sent.text("back")
        return asked if asked.startswith(desk) and asked.isascii() and asked.isprintable() else desk


class DeskButton(DeskCommand):
    """A button that saves in one press. Its page must pass its facts to `write_fields`."""

    @classmethod
    def as_view(cls) -> View:
        @organiser_page
        @require_POST
        def view(request: HttpRequest, tournament: Tournament, /, **address: int) -> HttpResponseBase:
            button = cls(request, tournament, **address)
            return redirect(button.onwards() if button.press() else button.back())

        return view

    def press(self) -> bool:
        """Whether it was saved. If not, the next page says why."""
        try:
            self.execute()
        except Refused as refusal:
            messages.error(self.request, translate(refusal.message))
            return False
        return True


class DeskFormView(DeskCommand):
    """A form with a preview. It is saved only if it still makes the same changes as were previewed."""

    template: ClassVar[str]  # it extends `frame`, and fills the blocks `heading`, `fields` and `save`
    live: ClassVar[bool] = True  # previewed at once and after every tap, and not only when asked
    moves_results: ClassVar[bool] = True
    unshown: ClassVar[tuple[str, ...]] = ()  # fields that it may change, and that no preview mentions
    outcome = ""  # HTML that `act` may leave for the preview, to follow its sentences

    def show(self) -> dict[str, Any]:
        """The template's context."""
        return {}

    @abstractmethod
    def act(self, editor: TournamentEditor) -> list[str]:
        """Make the edits, or raise `Refused`. Gives the preview's sentences."""

    def depends_on(self, editor: TournamentEditor) -> Facts:
        """A live form's fields come and go with its previews, so only its effect is compared."""
        typed = {name: values for name, values in self.sent.taps.fields.items() if any(values)}
        return {FORM: {} if self.live else typed}

    def apply(self, editor: TournamentEditor) -> None:
        self.notes = self.act(editor)

    def effect(self, editor: TournamentEditor) -> Facts:
        # Skip steps and change numbers: the totals cover them, and play in an open deal should not count.
        differences = editor.edits.differences(skip={Step, "last_change", *self.unshown})
        return {EFFECT: differences, DECIDED: format_of(editor.tournament).decided(editor)}

    @classmethod
    def as_view(cls) -> View:
        @organiser_page
        def view(request: HttpRequest, tournament: Tournament, /, **address: int) -> HttpResponseBase:
            form = cls(request, tournament, **address)
            try:
                return form.respond()
            except Http404:  # its player or its table has gone since it was opened
                if not form.sent.text("nonce") or form.sent.text("redraw"):
                    raise
                messages.error(request, translate(MOVED_ON()))
                return redirect(tournament)

        return view

    def respond(self) -> HttpResponseBase:
        if not self.sent.seen or self.sent.text("redraw"):
            return self.render()
        try:
            self.execute()
        except Refused as refusal:
            return type(self)(self.request, self.tournament, **self.address).render(refusal)
        messages.success(self.request, _("Saved."))
        return redirect(self.onwards())

    def render(self, not_saved: Refused | None = None) -> HttpResponseBase:
        context = self.show() | {
            "tournament": self.tournament,
            "task": self,
            "frame": f"tournaments/frames/{'task_form' if self.sent.text('redraw') else 'task'}.html",
            "stale": translate(not_saved.message) if isinstance(not_saved, Stale) else "",
        }
        if self.live or self.request.method == "POST":
            try:
                context |= self._preview()
            except Refused as refusal:
                context["hint" if isinstance(refusal, Incomplete) else "refusal"] = translate(refusal.message)
        return render(self.request, self.template, context)

    def _preview(self) -> dict[str, Any]:
        before = before_edits(self.tournament)
        with snapshot():
            rehearsal = writes.rehearse(self)
            editor = rehearsal.editor
            after = format_of(editor.tournament).edited_standings(editor) if self.moves_results else before
        moves = changes_html(before, after) if self.moves_results and (before.rows or after.rows) else ""
        return {"notes": self.notes, "seen": rehearsal.seen, "moves": moves}
