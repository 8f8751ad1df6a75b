"""Edits one match in memory: appends to its log, and keeps its steps and scores up to date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, Protocol

from django.contrib.auth.models import User
from django.db.models import Subquery
from django.dispatch import Signal
from django.utils import timezone

from games import match as engine
from games.decoding import plain, tagged
from games.entries import Adjust, Depth, Entry
from games.events import Event, Join, NewRules, Sit
from games.limits import MAX_DEALS, MAX_EVENTS, MAX_REASON, tidy
from games.match import DealRecord
from games.messages import Message, Refused, Text
from games.record import TOO_MANY_DEALS, TOO_MANY_EVENTS, dump_step, load_step
from games.table import Table
from scorekeeper.clubs.models import Person
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.models import Change, LogRow, Match, Note, Participant, Step, match_topic, read_table
from scorekeeper.web.edits import Edits

LATER_DEAL = Text("write.later_deal", "This would make “{deal}” impossible: {fault}")
LATER_EVENT = Text("write.later_event", "This would make what happened before “{deal}” impossible: {fault}")
STEP_GONE = Text("write.step_gone", "That is no longer in the score.")
RESEATED = Text("write.reseated", "The organiser has just changed who sits at this table. Reload the page.")

# Sent with the `editor` of a finished match whose score has changed. A receiver may add to its edits.
match_finished = Signal()


@dataclass(frozen=True)
class Author:
    """Who makes a change. One with no phone is made by the tournament, and players cannot undo it."""

    phone: str = ""
    organiser: User | None = None
    waited: timedelta = timedelta()  # between being entered on the phone and reaching the server

    @property
    def is_player(self) -> bool:
        return bool(self.phone) and self.organiser is None


BY_HOST = Author()


class LogCommand(Protocol):
    """One change to a match."""

    @property
    def kind(self) -> Change.Kind: ...

    def apply(self, editor: "LogEditor") -> None:
        """Make the edits, or raise `Refused`."""


class RefusedAt(Refused):
    """A refusal whose seats are those of `table`, which need not be the table as it is now."""

    def __init__(self, message: Message, table: Table[Any], *, later: bool = False) -> None:
        super().__init__(message)
        self.table = table
        self.later = later  # the change is valid in itself, but would make a later deal invalid


class LogEditor:
    """Edits one match. It loads earlier steps only when needed, so entries are as quick in a long match."""

    author: Author  # of the change that is being made, or was made last
    change: Change

    def __init__(self, edits: Edits, match: Match, steps: Sequence[Step] | None = None) -> None:
        """Pass all the match's `steps` if they are already loaded."""
        self.edits, self.match, self.game = edits, match, match.game
        self._loaded: list[Step] = list(steps or ())  # removed ones too, since an undo can bring them back
        self._unloaded_below: int | None = None  # the position of the first stored step that is loaded
        self._first_table = match.start  # before the first step that is loaded
        self._unscored: int | None = None  # the first position whose score is out of date
        self._rescored = False
        self._rows: list[LogRow] = []  # of `change`
        self.new_changes: list[Change] = []
        if steps is None:
            last = match.live_steps.reverse().values("position")[:1]
            self._loaded = edits.track(Step.objects.filter(match=match.pk, position__gte=Subquery(last)))
            self._unloaded_below, self._first_table = self.open_deal.position, self.open_deal.before

    @classmethod
    def open(cls, edits: Edits, match_id: int) -> "LogEditor":
        def load() -> "LogEditor":
            edits.reads(match_topic(match_id))
            if not (found := edits.track(Match.objects.filter(pk=match_id))):
                raise Refused(RESEATED())
            return cls(edits, found[0])

        return edits.editor(match_topic(match_id), load)

    @classmethod
    def open_all(cls, edits: Edits, match_ids: Iterable[int]) -> None:
        """Load many matches in a few queries, so that `open` needs none for them."""
        if not (new := [pk for pk in match_ids if not edits.has_editor(match_topic(pk))]):
            return
        edits.reads(*map(match_topic, new))
        steps, participants = defaultdict(list), defaultdict(list)
        for step in edits.track(Step.objects.filter(match__in=new)):
            steps[step.match_id].append(step)
        for each in edits.track(Participant.objects.filter(match__in=new).select_related("person")):
            participants[each.match_id].append(each)
        for match in edits.track(Match.objects.filter(pk__in=new)):
            editor = edits.editor(match_topic(match.pk), partial(cls, edits, match, steps[match.pk]))
            editor.participants = participants[match.pk]

    # The match as it now stands

    @property
    def steps(self) -> list[Step]:
        """In order, without those that were removed."""
        self._load_all()
        return self._live()

    @property
    def open_deal(self) -> Step:
        return self._live()[-1]

    @property
    def table(self) -> Table[Any]:
        self.score()
        return self.match.table

    @cached_property
    def participants(self) -> list[Participant]:
        return self.edits.track(Participant.objects.filter(match=self.match.pk).select_related("person"))

    @property
    def players(self) -> list[Participant]:
        """In the order of `Table.players`."""
        return self.match.as_players(self.participants)

    @cached_property
    def notes(self) -> list[Note]:
        return list(Note.objects.filter(match=self.match.pk))

    def find(self, step_id: int) -> Step | None:
        return next((step for step in self.steps if step.pk == step_id), None)

    # Making a change

    def run(
        self, command: LogCommand, author: Author = BY_HOST, *, reason: str = "", follow: bool = True
    ) -> Change:
        """Apply a command as one change in the log. With `follow`, the tournament is then updated too."""
        match, now = self.match, timezone.now()
        self.author, self._rows = author, []
        change = self.change = Change(
            match=match,
            number=match.last_change + 1,
            kind=command.kind,
            at=now - author.waited,
            phone=author.phone,
            organiser=author.organiser,
            note=self.note(reason),
        )
        self.new_changes.append(self.edits.add(change))
        command.apply(self)
        self.score()
        for row in self._rows:
            self._describe(row)
        change.rows_in_order = self._rows
        match.last_change, match.updated = change.number, now
        self.tell_phones()
        if follow:
            HOSTS[match.host].follow(self, change)
        return change

    def rescore(self) -> None:
        """Work out every step's score again from its entries, as after a fix to the rules."""
        self._score_from(self.steps[0].position)
        self.tell_phones()
        HOSTS[self.match.host].follow(self, None)

    def set_locked(self, *, locked: bool) -> None:
        self.match.locked = locked
        self.tell_phones()

    def tell_phones(self) -> None:
        """Have the table's pages fetch their scoreboard again."""
        if self.match.pk:
            self.edits.changes(match_topic(self.match.pk))

    def finish(self) -> None:
        if self._rescored and self.match.over:
            match_finished.send(None, editor=self)

    # The edits that a command makes

    def put(self, step: Step, content: engine.Step) -> None:
        self._log(step, LogRow.Verb.PUT, dump_step(content))

    def add(self, step: Step, entries: Sequence[Entry]) -> None:
        self._log(step, LogRow.Verb.ADD, [tagged(entry) for entry in entries])

    def close(self, step: Step) -> None:
        self._log(step, LogRow.Verb.CLOSE)

    def remove(self, step: Step) -> None:
        self._log(step, LogRow.Verb.REMOVE)

    def insert(self, content: engine.Step, before: Step) -> Step:
        is_long = isinstance(content, Event) and self.open_deal.position >= MAX_EVENTS
        if is_long and sum(not step.is_deal for step in self.steps) >= MAX_EVENTS:
            raise Refused(TOO_MANY_EVENTS(limit=MAX_EVENTS))
        position = before.position
        for step in self._loaded:
            step.position += step.position >= position
        return self._create(content, position)

    def append(self, content: engine.Step) -> Step:
        """Add a step at the end, once the open deal has been closed or removed."""
        return self._create(content, max((step.position for step in self._loaded), default=-1) + 1)

    def append_scored(self, history: Sequence[engine.Played]) -> None:
        """Add the first steps of a match, which have been scored already."""
        for position, played in enumerate(history):
            self._create(played.step, position).keep_score(played)
        self.match.now, self.match.over = plain(history[-1].after), history[-1].after.over
        self._unscored, self._rescored = None, True

    def begin_deal(self, depth: Depth, entries: Sequence[Entry] = ()) -> None:
        self.append(DealRecord(depth, tuple(entries), open=True))

    def cancel(self, change: Change) -> None:
        """Undo a saved change, by rebuilding its steps from the rest of the log."""
        self.change.undoes = change
        touched = {row.step_id for row in change.rows_in_order}
        rows = LogRow.objects.filter(step__in=touched, change__undone_by=None).exclude(change=change)
        remaining = list(rows.order_by("pk"))
        self._load_all()
        for step in (step for step in self._loaded if step.pk in touched):
            step.removed = True
            for row in (own := [row for row in remaining if row.step_id == step.pk]):
                row.apply_to(step)
            if own:
                self._welcome_back(step, own[-1])
            self._mark_unscored(step)

    def repeat(self, row: LogRow) -> None:
        """Log a row of an undone change again, for the same step."""
        self._load_all()
        step = next(step for step in self._loaded if step.pk == row.step_id)
        if step.removed and row.verb != LogRow.Verb.PUT:
            raise Refused(STEP_GONE())
        self._log(step, LogRow.Verb(row.verb), row.data)
        self._welcome_back(step, row)

    def seat(self, player: int, person: Person) -> None:
        """Link a new player's index to a person. Call it before adding the event in which they sit down."""
        self.participants.append(self.edits.add(Participant(match=self.match, person=person)))
        self._give_number(self.participants[-1], player)

    def note(self, typed: str) -> Note | None:
        if not (text := tidy(typed, MAX_REASON)):
            return None
        if (note := next((note for note in self.notes if note.text == text), None)) is None:
            self.notes.append(note := self.edits.add(Note(match=self.match, text=text)))
        return note

    def note_key(self, typed: str) -> str:
        note = self.note(typed)
        return note.key if note else typed

    def with_note_keys(self, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        """The entries as the log holds them, with each typed reason moved to a note."""
        return tuple(
            replace(entry, reason=self.note_key(entry.reason)) if isinstance(entry, Adjust) else entry
            for entry in entries
        )

    def _load_all(self) -> None:
        if self._unloaded_below is not None:
            earlier = Step.objects.filter(match=self.match.pk, position__lt=self._unloaded_below)
            self._loaded += self.edits.track(earlier)
            self._unloaded_below, self._first_table = None, self.match.start

    def _live(self) -> list[Step]:
        return sorted((step for step in self._loaded if not step.removed), key=lambda step: step.position)

    def _welcome_back(self, step: Step, row: LogRow) -> None:
        """If the step seats a player, give them back their index, which another newcomer may have had."""
        if not step.removed and isinstance(sit := load_step(self.game, step.content), Sit | Join):
            returning = next(each for each in self.participants if each.pk == row.seats[sit.seat])
            self._give_number(returning, sit.player)

    def _give_number(self, participant: Participant, player: int) -> None:
        for other in self.participants:
            other.index = player if other is participant else None if other.index == player else other.index

    def _create(self, content: engine.Step, position: int) -> Step:
        now, is_deal = self.match.now, isinstance(content, DealRecord)
        step = Step(
            match=self.match, position=position, is_deal=is_deal, before=now, after=now, outcome={}, nets=[]
        )
        self._loaded.append(self.edits.add(step))
        self.put(step, content)
        return step

    def _log(self, step: Step, verb: LogRow.Verb, data: Any = None) -> None:
        row = LogRow(change=self.change, step=step, verb=verb, data=data)
        self._rows.append(row)
        row.apply_to(step)
        self._mark_unscored(step)

    def _describe(self, row: LogRow) -> None:
        """Copy the deal's number, seats and points to the row, since later changes may alter them."""
        step, seats = row.step, row.step.seats
        if not step.is_deal:
            before, after = step.table_before(self.game), step.table_after(self.game)
            seats = list(step.event(self.game).table_for_names(before, after).seats)
        elif not (step.removed or step.is_open):
            row.points = list(map(step.score.points, range(len(seats))))
        row.number = step.number
        by_index = {each.index: each for each in self.participants if each.index is not None}
        seated = [None if player is None else by_index.get(player) for player in seats]
        self.edits.add(row, prepare=lambda: setattr(row, "seats", [each and each.pk for each in seated]))

    # Scoring

    def _mark_unscored(self, step: Step) -> None:
        self._unscored = step.position if self._unscored is None else min(self._unscored, step.position)

    def score(self) -> None:
        """Bring the steps' scores up to date with the edits so far, or raise `RefusedAt`."""
        while (position := self._unscored) is not None:
            self._unscored = None
            for reopening in self._score_from(position):
                if self._unscored is None and self.change.undoes is None:
                    self._count_later_deals(reopening)

    def _score_from(self, position: int) -> list[Step]:
        """Replay the steps from `position` on. Returns the events that reopen a finished match."""
        game, steps, reopening = self.game, self._live(), []
        earlier = [step for step in steps if step.position < position]
        table = earlier[-1].table_after(game) if earlier else read_table(game, self._first_table)
        for step in steps[len(earlier) :]:
            try:
                played = engine.play(game, table, load_step(game, step.content))
            except Refused as refusal:
                raise self._explained(refusal, step, table) from None
            if table.over and not played.after.over:
                reopening.append(step)
            if (table := played.after).played > MAX_DEALS:
                raise Refused(TOO_MANY_DEALS(limit=MAX_DEALS))
            step.keep_score(played)
        self.match.now, self.match.over, self._rescored = plain(table), table.over, True
        return reopening

    def _explained(self, refusal: Refused, step: Step, table: Table[Any]) -> RefusedAt:
        """Add the table to a refusal, and the deal's title if the step is not one that was just edited."""
        if any(row.step is step for row in self._rows):
            return RefusedAt(refusal.message, table)
        text = LATER_DEAL if step.is_deal else LATER_EVENT
        deal = self.game.deal_title(number=table.played + 1)
        return RefusedAt(text(deal=deal, fault=refusal.message), table, later=step.is_deal)

    def _count_later_deals(self, reopening: Step) -> None:
        """Raising the target makes later deals count again: move the new rule to before those deals."""
        earlier = [step for step in reversed(self.steps) if step.position <= reopening.position]
        after_the_end = list(takewhile(lambda step: not step.counts, earlier))
        # It goes before the deciding deal too, since a game may have cut that short at the old target.
        deciding = earlier[len(after_the_end)]
        new_ends = [
            (step, event)
            for step in reversed([*after_the_end, deciding])
            if isinstance(event := load_step(self.game, step.content), NewRules) and event.only_moves_the_end
        ]
        if any(step is reopening for step, _ in new_ends) and any(step.is_deal for step in after_the_end):
            for step, event in new_ends:
                self._log(step, LogRow.Verb.REMOVE, step.content)
                self.insert(event, before=deciding)
