"""What the pad can ask for: an entry, a misdeal or a deal that all pass. Undo and redo are in `undo`."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games import referee
from games.deal import Deal
from games.entries import Depth
from games.events import End
from games.match import DealRecord
from games.messages import Refused, Text
from games.record import dump_step
from scorekeeper.matches.log import corrections, deal_commands, facts
from scorekeeper.matches.log.deal_commands import MATCH_OVER, EnterDeal, deal_so_far
from scorekeeper.matches.log.editor import STEP_GONE, LogCommand, LogEditor
from scorekeeper.matches.log.import_export import with_reasons
from scorekeeper.matches.models import Change, Step
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.access import TableRequest
from scorekeeper.matches.views.base import TableCommand
from scorekeeper.matches.views.sent_deal import TABLE_CHANGED, SentDeal, ShownDeal
from scorekeeper.web import writes
from scorekeeper.web.form_data import FormData
from scorekeeper.web.writes import Answer, FactName, Facts

NOT_YET = Text("write.not_yet", "“{deal}” is not finished yet.")


class PadCommand(TableCommand):
    def __init__(self, visit: TableRequest, form: FormData) -> None:
        super().__init__(visit)
        self.form = form

    @property
    def label(self) -> str:
        """What its button says, for a write that has no entries to list if it is refused."""
        return ""

    @abstractmethod
    def action(self, editor: LogEditor) -> LogCommand: ...

    @cached_property
    def basis(self) -> Answer:
        """The facts, deal and change that this write is based on.

        They come from the form or, if it was queued behind another write, from the answer to that one.
        """
        if after := self.form.after:
            return writes.answer_to(self.request_id(after)) or {}
        # Version 0.1.0 sent `_ahead` for points meant for a later deal than `_deal`.
        deal = None if self.form.number("ahead") else self.form.number("deal")
        return {
            "seen": self.form.seen,
            "deal": deal,
            "change": self.form.number("change") or self.form.number("seen"),
            "reached": self.form.text("reached"),
        }

    def execute(self) -> Answer:
        return writes.execute(self, self.request_id(self.form.write), self.basis.get("seen", {}))

    def apply(self, editor: LogEditor) -> None:
        self.before = writes.hashed(open_deal_facts(editor))
        self.change = editor.run(self.action(editor), self.visit.author)

    def answer(self, editor: LogEditor) -> Answer:
        """The basis for a write queued behind this one.

        Facts that the phone had out of date are left out, so that a write that depends on them is refused.
        """
        seen, now = self.basis.get("seen", {}), writes.hashed(open_deal_facts(editor))
        known = {name for name in now if seen.get(name) == self.before.get(name)} | {facts.LAST_CHANGE.code}
        return {
            "seen": {name: now[name] for name in now if name in known},
            "deal": editor.open_deal.pk,
            "change": self.change.number,
            "reached": _reached(editor, editor.open_deal, self.left_on_the_pad()),
        }

    def left_on_the_pad(self) -> dict[str, Any] | None:
        """The entries that a pad goes on from if it does not wait for the answer. None for a blank deal."""
        return None


class PassFromPad(PadCommand):
    @property
    def label(self) -> str:
        return _("All pass")

    def depends_on(self, editor: LogEditor) -> Facts:
        return _only(editor, facts.DEAL, facts.SEATS, facts.RULES)

    def action(self, editor: LogEditor) -> LogCommand:
        return deal_commands.PassDeal()


class MisdealFromPad(PadCommand):
    @property
    def label(self) -> str:
        return _("Misdeal: throw it in")

    def depends_on(self, editor: LogEditor) -> Facts:
        return _only(editor, facts.DEAL, facts.ENTRIES)

    def action(self, editor: LogEditor) -> LogCommand:
        return deal_commands.Misdeal()


class Enter(PadCommand):
    """Taps or typed points for the open deal."""

    @cached_property
    def sent(self) -> SentDeal:
        return SentDeal(self.visit, self.form, self.basis.get("reached", ""))

    def depends_on(self, editor: LogEditor) -> Facts:
        sent = self.sent
        names: list[FactName] = [facts.DEAL, facts.PLAYERS]
        if sent.depth is not Depth.POINTS:
            names += [facts.SEATS, facts.RULES]
        if editor.game.has_chips:
            # Bets and counts depend on the stacks. Typed gains clash only with a count that has them.
            names.append(facts.WINNINGS if sent.depth is Depth.POINTS and not sent.is_count else facts.TOTALS)
        elif sent.is_whole and not (sent.by_name or self.form.text("unchecked")):
            # The preview showed whether this would end the match.
            names.append(facts.TOTALS)
        if (seats := sent.own_seats) is None:
            return _only(editor, *names, facts.ENTRIES)
        return _only(editor, *names, facts.COMMON_ENTRIES, *((facts.CARDS, seat) for seat in seats))

    def action(self, editor: LogEditor) -> LogCommand:
        enter = EnterDeal(self.content(editor, editor.open_deal))
        if editor.match.over and self.form.text("after"):
            return _EnterAfterTimeLimit(enter, self.basis.get("change") or 0)
        return enter

    def apply(self, editor: LogEditor) -> None:
        self._left = None if self.sent.is_whole else _dumped(self.sent.after)
        super().apply(editor)

    def answer(self, editor: LogEditor) -> Answer:
        """`undone` is what the pad goes back to if it takes this write back while it waits."""
        return super().answer(editor) | {"undone": _dumped(self.sent.before)}

    def left_on_the_pad(self) -> dict[str, Any] | None:
        return self._left

    def content(self, editor: LogEditor, step: Step) -> DealRecord:
        deal = deal_so_far(editor.game, step)
        return self.sent.applied_to(deal, facts.dealt_in(editor.game, deal.table, _people(editor)))


class EnterNext(Enter):
    """An entry for the deal after an unfinished one, which is closed first if it is complete."""

    def depends_on(self, editor: LogEditor) -> Facts:
        deals = [step for step in editor.steps if step.is_deal and (step.has_entries or not step.is_open)]
        return {**_only(editor, facts.PLAYERS), facts.EARLIER_DEAL: deals[-1].pk if deals else None}

    def apply(self, editor: LogEditor) -> None:
        game, step = editor.game, editor.open_deal
        if self.sent.is_count:  # it was taken from stacks that did not have the unfinished hand in them
            raise Refused(TABLE_CHANGED())
        if step.has_entries:
            if not self._is_complete(editor):
                raise Refused(NOT_YET(deal=game.deal_title(number=step.number)))
            editor.run(
                EnterDeal(DealRecord(step.deal(game).depth, step.deal(game).entries)), self.visit.author
            )
        super().apply(editor)
        self.before = self.basis.get("seen", {})  # the phone has now caught up with the deal before

    def _is_complete(self, editor: LogEditor) -> bool:
        with suppress(Refused):
            return not referee.close(editor.game, deal_so_far(editor.game, editor.open_deal)).warnings
        return False


class EnterInstead(Enter):
    """A choice on the conflict screen: this whole deal replaces the one that was saved meanwhile."""

    def depends_on(self, editor: LogEditor) -> Facts:
        return facts.of_score(editor)

    def action(self, editor: LogEditor) -> LogCommand:
        if not (step := self.step(editor)).counts:
            raise Refused(MATCH_OVER())
        content = with_reasons(self.content(editor, step), MatchNames.of(editor))
        assert isinstance(content, DealRecord)
        return corrections.Correct(step.pk, content)

    def answer(self, editor: LogEditor) -> Answer:
        return basis_after(editor, self.step(editor))

    def step(self, editor: LogEditor) -> Step:
        if (step := editor.find(self.form.number("step") or 0)) is None:
            raise Refused(STEP_GONE())
        return step


class EnterEarlier(EnterInstead):
    """A choice on the conflict screen: insert this whole deal before what was saved meanwhile."""

    def answer(self, editor: LogEditor) -> Answer:
        """No facts, so a deal queued behind this one is also put to the player: it may conflict too."""
        reached = self.sent.shown.emptied().signed(editor.match)
        return {"deal": self.basis.get("deal"), "change": self.basis.get("change"), "reached": reached}

    def action(self, editor: LogEditor) -> LogCommand:
        game, step = editor.game, self.step(editor)
        if not step.counts:
            raise Refused(MATCH_OVER())
        blank = referee.begin(game, table := step.table_before(game), self.sent.depth)
        return corrections.Insert(
            step.pk, self.sent.applied_to(blank, facts.dealt_in(game, table, _people(editor)))
        )


@dataclass(frozen=True)
class _EnterAfterTimeLimit:
    """Enters a queued deal although the time limit ended the match when the one before it arrived."""

    kind = Change.Kind.ENTER

    enter: EnterDeal
    earlier_change: int

    def apply(self, editor: LogEditor) -> None:
        rows = editor.match.log_rows.filter(change__number=self.earlier_change)
        brought = set(rows.values_list("step", flat=True))
        for step in editor.steps:
            if step.pk in brought and step.is_event(End):
                editor.remove(step)
        self.enter.apply(editor)


WAYS = {"now": Enter, "instead": EnterInstead, "earlier": EnterEarlier}


def command_for(visit: TableRequest, form: FormData) -> PadCommand:
    if form.text("misdeal"):
        return MisdealFromPad(visit, form)
    if form.text("pass"):
        return PassFromPad(visit, form)
    if way := form.text("way"):
        return WAYS.get(way, Enter)(visit, form)
    return EnterNext(visit, form) if (entry := Enter(visit, form)).sent.skips else entry


def basis_after(editor: LogEditor, deal: Step) -> Answer:
    """The basis for a write that follows this closed deal.

    It has no facts if the next deal has entries too, so that the player is asked what to do.
    """
    following = deal_after(editor, deal)
    is_free = following.is_open and not following.has_entries
    seen = writes.hashed(open_deal_facts(editor)) if is_free else {}
    reached = _reached(editor, following, None)  # as it began, since that is what the phone has
    return {"seen": seen, "deal": following.pk, "change": editor.match.last_change, "reached": reached}


def deal_after(editor: LogEditor, closed: Step) -> Step:
    return next(step for step in editor.steps if step.is_deal and step.position > closed.position)


def _reached(editor: LogEditor, deal: Step, content: dict[str, Any] | None) -> str:
    return ShownDeal(deal.pk, 0, deal.before, _people(editor), content).signed(editor.match)


def _dumped(deal: Deal[Any]) -> dict[str, Any]:
    return dump_step(DealRecord(deal.depth, deal.entries, open=True))


def open_deal_facts(editor: LogEditor) -> Facts:
    return facts.of_open_deal(editor.match, editor.open_deal, _people(editor))


def _only(editor: LogEditor, *names: FactName) -> Facts:
    known = open_deal_facts(editor)
    return {name: known.get(name) for name in names}


def _people(editor: LogEditor) -> list[int]:
    return [each.person_id for each in editor.players]
