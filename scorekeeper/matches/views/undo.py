"""The pad's Undo and Redo: what each button would do, in words, and the commands that they send."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games import referee
from games.decoding import decode_entry
from games.entries import Depth
from games.messages import Refused
from games.points_pad import pad_for
from scorekeeper.matches.display.history import describe_change, describe_rows
from scorekeeper.matches.log import corrections, facts, rulings
from scorekeeper.matches.log.editor import LogCommand, LogEditor
from scorekeeper.matches.models import Change, LogRow
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.access import TableRequest
from scorekeeper.matches.views.fragments import for_the_table
from scorekeeper.matches.views.pad_commands import PadCommand, open_deal_facts
from scorekeeper.matches.views.sent_deal import ShownDeal
from scorekeeper.web.form_data import FormData
from scorekeeper.web.writes import Answer, Facts

Kind, Verb = Change.Kind, LogRow.Verb


class UndoOrRedo(PadCommand):
    def depends_on(self, editor: LogEditor) -> Facts:
        return {facts.LAST_CHANGE: open_deal_facts(editor)[facts.LAST_CHANGE]}

    def apply(self, editor: LogEditor) -> None:
        super().apply(editor)
        self._left: dict[str, Any] = editor.open_deal.content

    def left_on_the_pad(self) -> dict[str, Any] | None:
        """The deal after this change. The phone knew it in advance from the button: see `_leaves`."""
        return self._left


class UndoFromPad(UndoOrRedo):
    @property
    def label(self) -> str:
        return _("Undo")

    def action(self, editor: LogEditor) -> LogCommand:
        return corrections.Undo(self.form.number("undo") or 0)


class UndoWaitingEntry(UndoFromPad):
    """Takes back the entry that it waited behind, which had no id yet."""

    def action(self, editor: LogEditor) -> LogCommand:
        # An entry that was dropped, or saved in place of another deal, is not there to be taken back.
        if "undone" not in self.basis:
            raise Refused(corrections.NOT_THE_LAST())
        return corrections.Undo(editor.match.changes.get(number=self.basis["change"]).pk)

    def left_on_the_pad(self) -> dict[str, Any] | None:
        return self.basis.get("undone")


class RedoFromPad(UndoOrRedo):
    @property
    def label(self) -> str:
        return _("Redo")

    def action(self, editor: LogEditor) -> LogCommand:
        if (change := editor.match.changes.filter(pk=self.form.number("redo") or 0).first()) is None:
            raise Refused(corrections.NOT_JUST_UNDONE())
        return corrections.Redo(change)


def command_for(visit: TableRequest, form: FormData) -> UndoOrRedo | None:
    if change := form.text("undo"):
        return (UndoWaitingEntry if change == "last" else UndoFromPad)(visit, form)
    return RedoFromPad(visit, form) if form.text("redo") else None


def notice(visit: TableRequest, answer: Answer) -> str | None:
    """What a saved undo or redo did, to show for a moment."""
    change = visit.match.changes.filter(number=answer.get("change", 0)).first()
    return describe_change(visit.match.game, change, visit.names).headline if change else None


@dataclass(frozen=True)
class Button:
    change: int
    subject: str  # a word or two, on the button
    headline: str
    takes_back: str
    phone: str  # that made the change or, for Redo, undid it
    theirs: bool = False


def buttons(visit: TableRequest) -> str:
    """The HTML of Undo and Redo. Each asks first if it would take back another phone's change."""
    if not visit.may_write:
        return ""
    offered = for_the_table(visit, "undo", lambda: _buttons(visit))
    marked = {name: replace(each, theirs=each.phone != visit.author.phone) for name, each in offered.items()}
    theirs = str([each.theirs for each in marked.values()])
    context = {**marked, "playing": not visit.match.over}
    return for_the_table(visit, f"undo {theirs}", lambda: render_to_string("matches/undo.html", context))


def _buttons(visit: TableRequest) -> dict[str, Button]:
    def allowed(change: Change) -> bool:
        return bool(change.phone) and (visit.in_charge or not rulings.is_ruling(change))

    def button(change: Change, phone: str, deals: int) -> Button:
        headline = describe_rows(visit.match.game, change, visit.names).headline
        subject = _subject(change, visit.names) or headline
        takes_back = _takes_back(change, visit.names, deals) | _leaves(visit, change, is_undo=deals > 0)
        return Button(change.pk, subject, headline, json.dumps(takes_back), phone)

    offered = {}
    if (last := corrections.last_change(visit.match)) and allowed(last):
        offered["undo"] = button(last, last.phone, deals=1)
    if last and last.number == visit.match.last_change and not last.redoes_id:
        return offered  # nothing has been undone since, which spares a slow query
    if (undone := corrections.last_undone(visit.match)) and allowed(undone) and allowed(undone.undone_by):
        offered["redo"] = button(undone, undone.undone_by.phone, deals=-1)
    return offered


def _subject(change: Change, names: MatchNames) -> str:
    """The change in a word or two, or "" if its line in the history is as short as any."""
    rows = change.rows_in_order
    match change.kind:
        case Kind.ENTER | Kind.INSERT:
            if whole := next((row for row in rows if row.points), None):
                return names.formatter().say(names.match.game.deal_title(number=whole.number))
            return _entries_subject(rows[-1], names)
        case Kind.CORRECT:
            return _("Correction")
        case Kind.REMOVE:
            return _("Removal")
        case Kind.MISDEAL:
            return _("Misdeal")
        case Kind.ADJUST:
            added = next(row.data for row in rows if row.verb == Verb.ADD and row.data)
            return _("Penalty") if added[0]["points"] < 0 else _("Bonus")
    return ""


def _entries_subject(row: LogRow, names: MatchNames) -> str:
    """What was entered in a deal that is still open: a card, a move, or someone's cards."""
    if row.verb != Verb.ADD:
        return ""
    formatter = names.formatter_for(row.seats)
    entries = [decode_entry(names.match.game, entry) for entry in row.data or ()]
    is_move = Depth.CARDS not in entries[-1].depths
    if (is_move or len(entries) == 1) and (card := getattr(entries[-1], "card", None)):
        return formatter.card(card)
    if is_move:
        return formatter.say(entries[-1].describe())
    seats = {getattr(entry, "seat", None) for entry in entries}
    if len(seats) == 1 and (seat := seats.pop()) is not None and any(hasattr(e, "cards") for e in entries):
        return _("%(name)s’s cards") % {"name": formatter.name(seat)}
    return formatter.say(entries[0].describe())


def _takes_back(change: Change, names: MatchNames, deals: int) -> dict[str, Any]:
    """The deals and each person's points that a button takes off, for a phone's offline totals.

    A redo takes off -1 deal, and the opposite of its points.
    """
    closed = next((row for row in change.rows_in_order if row.verb == Verb.CLOSE), None)
    if closed is None:
        return {"unknown": change.kind != Kind.ENTER}
    people = {each.pk: each.person_id for each in names.participants}
    points = zip(closed.seats, closed.points or (), strict=False)
    return {"deals": deals, "points": {people[who]: won * deals for who, won in points if who}}


def _leaves(visit: TableRequest, change: Change, *, is_undo: bool) -> dict[str, Any]:
    """The pad's fields once a button is pressed, for a phone to go on from. Nothing if the deal is blank."""
    game, rows = visit.match.game, change.rows_in_order
    step, number = visit.open_deal, change.number - 1 if is_undo else change.number
    if change.kind in (Kind.ENTER, Kind.MISDEAL):
        if not is_undo and any(row.verb in (Verb.CLOSE, Verb.REMOVE) for row in rows):
            return {}
        step = next((row.step for row in rows if row.step.is_deal), step)
    with suppress(Refused):
        deal = ShownDeal(step.pk, number, step.before, visit.names.people).deal(visit.match)
        if deal.begun:
            panels = (referee.at_depth(game, deal, depth) for depth in referee.depths_open(game, deal))
            return {
                "begun": True,
                "saved": {each.depth: pad_for(game, each.depth).fields(each) for each in panels},
            }
    return {}
