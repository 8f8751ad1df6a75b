"""Forms that correct the score: edit, insert or remove a deal, or adjust a total."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse

from games.cards import is_card
from games.entries import Adjust, Depth
from games.events import NewDealer, NewRules
from games.form_input import NOT_UNDERSTOOD, Incomplete, Question, Taps
from games.match import DealRecord
from games.messages import Refused, Text
from games.points_pad import pad_for
from games.record import load_step
from games.referee import NO_REASON
from scorekeeper.matches.display.pad_preview import preview
from scorekeeper.matches.display.panels import PadRenderer
from scorekeeper.matches.display.scoreboard import row
from scorekeeper.matches.log import corrections, facts
from scorekeeper.matches.log.adjustments import NOT_SEATED
from scorekeeper.matches.log.editor import STEP_GONE, LogCommand, LogEditor, RefusedAt
from scorekeeper.matches.log.import_export import with_reasons
from scorekeeper.matches.models import Match, Step
from scorekeeper.matches.views.base import TableFormView
from scorekeeper.matches.views.conflicts import ask, conflict_screen
from scorekeeper.matches.views.deal_draft import Draft
from scorekeeper.matches.views.responses import refused
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import parse_id
from scorekeeper.web.i18n import colon
from scorekeeper.web.writes import Facts, hashed

WHO_AND_HOW_MUCH = Text("task.who_and_how_much", "Choose a player and type the points.")
UNCHANGED = Text("task.unchanged", "Nothing has changed yet.")


class StepFormView(TableFormView):
    @cached_property
    def step(self) -> Step:
        step = self.visit.match.steps.filter(pk=self.step_id).first()
        if step is None:
            raise Http404
        return step

    def depends_on(self, editor: LogEditor) -> Facts:
        step = editor.find(self.step_id)
        return {**super().depends_on(editor), facts.STEP: step and [step.content, step.seats]}


class RemoveStep(StepFormView):
    template = "matches/tasks/remove.html"

    def show(self) -> dict[str, Any]:
        return {"row": row(self.game, self.step, self.visit.names)}

    def action(self, match: Match) -> LogCommand:
        if not (self.step.is_deal or self.visit.in_charge):
            raise Refused(NOT_UNDERSTOOD())
        return corrections.Remove(self.step_id)


class CorrectDeal(StepFormView):
    """Edits a draft of a closed deal on the game's own pad."""

    template = "matches/tasks/correct.html"

    @cached_property
    def original(self) -> DealRecord:
        if not self.step.is_deal:
            raise Http404
        content = with_reasons(self.step.deal(self.game), self.visit.names)
        assert isinstance(content, DealRecord)
        return content

    @cached_property
    def _saved(self) -> Draft:
        return Draft.of(
            self.game, self.step.table_before(self.game), self.original.depth, self.original.entries
        )

    @cached_property
    def draft(self) -> Draft:
        """The entries that the form holds, at the depth of the panel in use."""
        sent, draft, table = self.sent, self._saved, self._saved.deal.table
        if depth := sent.depth("recorded"):
            with suppress(Refused):
                draft = Draft.loads(self.game, table, depth, sent.text("entries"), sent.number("cursor"))
        return self._at_depth(draft, sent.depth("drawn") or draft.deal.depth)

    def _at_depth(self, draft: Draft, depth: Depth) -> Draft:
        if depth is draft.deal.depth or depth not in self.game.depths:
            return draft
        return self._saved if depth is self._saved.deal.depth else draft.at_depth(depth)

    def render(self) -> HttpResponse:
        """The page; or the form again, once a button has changed the draft; or else only the preview."""
        try:
            if edit := self.sent.text("edit"):
                self.draft, self.taps = _edited(self.draft, edit), Taps()
            elif self.sent.text("pressed"):
                batch = pad_for(self.game, self.draft.deal.depth).read(self.draft.deal, self.taps)
                self.draft, self.taps = self.draft.applied(batch), Taps()
            elif self.visit.request.method == "POST":
                return self.respond("matches/tasks/draft_preview.html", self._pad_preview)
        except Refused as refusal:
            return refused(RefusedAt(refusal.message, self.draft.deal.table), self.visit.names)
        return super().render()

    def show(self) -> dict[str, Any]:
        draft, fault = self.draft, self.draft.fault()
        entries = [
            (index, entry, fault[1] if fault and fault[0] == index else None)
            for index, entry in enumerate(draft.entries)
            if draft.deal.depth is not Depth.POINTS or isinstance(entry, Adjust)
        ]
        return {
            "formatter": self._renderer.formatter,
            "step": self.step,
            "deal_title": self.game.deal_title(number=self.step.number),
            "draft": draft,
            "before_cursor": [entry for entry in entries if entry[0] < draft.cursor],
            "after_cursor": [entry for entry in entries if entry[0] >= draft.cursor],
            "depth": draft.deal.depth,
            "panels": self._renderer.panels([self._at_depth(draft, d).deal for d in self.game.depths]),
        }

    def _pad_preview(self) -> dict[str, Any]:
        return {
            "formatter": self._renderer.formatter,
            "pad_preview": self._renderer.preview(self.draft.deal, self.taps),
            "at_moves": self.draft.deal.depth is Depth.MOVES,
        }

    @cached_property
    def _renderer(self) -> PadRenderer:
        names, table = self.visit.names, self.draft.deal.table
        context = self.visit.context() | {"correcting": True}
        return PadRenderer(self.game, names.formatter(table), names.tags_at(table), context)

    def content(self) -> DealRecord:
        draft, taps = self.draft, self.taps
        pending = preview(self.game, draft.deal, taps)
        if pending.question:
            raise pending.question
        if pending.batch and (taps or pending.closes):
            draft = draft.applied(pending.batch)
        elif draft.deal.depth is Depth.POINTS or _has_cards(taps) or taps.text("do"):
            if pending.refusal:
                raise RefusedAt(pending.refusal, draft.deal.table)
            raise Incomplete(pending.hint or UNCHANGED())
        content = DealRecord(draft.deal.depth, draft.entries, self.original.open)
        if content.depth is self.original.depth and _same(content, self.original):
            raise Incomplete(UNCHANGED())
        return content

    def describe(self) -> list[str]:
        try:
            entries = self.content().entries
        except Refused:
            return []
        formatter = self._renderer.formatter
        return [formatter.say(entry.describe()) for entry in entries]

    def action(self, match: Match) -> LogCommand:
        return corrections.Correct(self.step_id, self.content())

    def ask_again(self, refusal: Refused) -> HttpResponse:
        """The fields are by seat, so they cannot be sent again once another person has a player's place."""
        if isinstance(refusal, Question):
            return ask(refusal, self.visit, self._renderer.formatter)
        now = hashed(facts.of_score(LogEditor.open(Edits(), self.visit.match.pk)))
        opened = {name: seen for name, seen in self.sent.seen.items() if name.startswith(facts.PLAYERS.code)}
        if all(now.get(name) == seen for name, seen in opened.items()):
            return super().ask_again(refusal)
        step = self.visit.match.live_steps.filter(pk=self.step_id).first()
        screen = conflict_screen(self.visit, refusal, [], saved=step)
        return refused(refusal, self.visit.names, conflict=True, choice=screen)


class InsertDeal(CorrectDeal):
    template = "matches/tasks/insert.html"

    @cached_property
    def step(self) -> Step:
        """The step to insert the deal before. A dealer chosen for the following deal stays with that deal."""
        place = super().step
        earlier = self.visit.match.live_steps.filter(position__lt=place.position).reverse()
        for step in earlier if place.is_deal and not place.removed else ():
            content = load_step(self.game, step.content)
            if isinstance(content, NewDealer):
                place = step
            elif not isinstance(content, NewRules):
                break
        return place

    @cached_property
    def original(self) -> DealRecord:
        return DealRecord(Depth.POINTS)

    def depends_on(self, editor: LogEditor) -> Facts:
        return {**facts.of_score(editor), facts.STEP: self.step.seats}

    def action(self, match: Match) -> LogCommand:
        return corrections.Insert(self.step.pk, self.content())


class AdjustTotal(TableFormView):
    """Adds a penalty or bonus to the deal in play or, between deals, to the last, so it counts at once."""

    template = "matches/tasks/adjust.html"

    @cached_property
    def deals(self) -> list[Step]:
        current, *closed = self.visit.match.live_steps.filter(is_deal=True).reverse()[:2]
        if self.visit.match.over and closed:
            return closed
        return [current, *closed] if current.has_entries else [*closed, current]

    def show(self) -> dict[str, Any]:
        table, tags = self.visit.match.table, self.visit.names.tags
        players = [table.seats[seat] or 0 for seat, *_ in table.sides]
        return {
            "players": [(player, tags[player].side.name) for player in players],
            "player": self.taps.choice("player", range(len(tags))),
            "deals": [(step, self.game.deal_title(number=step.number)) for step in self.deals],
            "chosen_deal": parse_id(self.taps.text("deal")) or self.deals[0].pk,
            "why": self.taps.all("why")[-1] if self.taps.all("why") else "",
        }

    def describe(self) -> list[str]:
        names = [tag.side.name for tag in self.visit.names.tags]
        player = self.taps.choice("player", range(len(names)))
        points = "−" * bool(self.taps.text("points-minus")) + self.taps.text("points")
        return [] if player is None else [f"{names[player]}{colon()} {points} ({self.taps.text('why')})"]

    def action(self, match: Match) -> LogCommand:
        player = self.taps.choice("player", range(len(match.table.players)))
        points = self.taps.number("points")
        if player is None or not points:
            raise Incomplete(WHO_AND_HOW_MUCH())
        if not self.taps.text("why"):
            raise Incomplete(NO_REASON())
        step = match.live_steps.filter(pk=parse_id(self.taps.text("deal")) or 0).first()
        if step is None:
            raise Refused(STEP_GONE())
        if player not in step.seats:
            raise Refused(NOT_SEATED())
        adjustment = Adjust(step.seats.index(player), points, self.taps.text("why"))
        return corrections.AddAdjustment(step.pk, adjustment)


def _edited(draft: Draft, edit: str) -> Draft:
    verb, _, number = edit.partition("-")
    index = parse_id(number)
    if index is None:
        return draft.moved_to(None)
    if verb == "strike":
        struck = draft.without(index)
        return struck if draft.deal.depth is Depth.MOVES else struck.moved_to(None)
    return draft.cut_at(index) if verb == "cut" else draft.moved_to(index)


def _has_cards(taps: Taps) -> bool:
    return any(is_card(value) for values in taps.fields.values() for value in values)


def _same(one: DealRecord, other: DealRecord) -> bool:
    """Whether two deals have the same entries, ignoring the order of typed points."""
    if one.depth is Depth.POINTS:
        return sorted(map(repr, one.entries)) == sorted(map(repr, other.entries))
    return one.entries == other.entries
