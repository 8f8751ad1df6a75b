"""Commands for between deals: table events, and who the players are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from games.events import End, Event, Join, NewRules, NewWorth, Reseat, Sit
from games.limits import tidy_name
from games.messages import Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import adjustments
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Change, Participant

MID_DEAL = Text("write.mid_deal", "This can only change between deals. Finish this one, or throw it in.")
SAME_NAME = Text("match.same_name", "Two players are called {name}. Add an initial to tell them apart.")


def check_names(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise Refused(SAME_NAME(name=name))


def player_number(editor: LogEditor, person: Person) -> int:
    """The person's index among the match's players. Someone new is added with the next free one."""
    known = len(editor.table.players)
    if (player := next((each.index for each in editor.players if each.person == person), None)) is not None:
        return player
    editor.seat(known, person if person.pk else editor.edits.add(person))
    return known


@dataclass(frozen=True)
class AddEvents:
    kind = Change.Kind.EVENT

    events: Sequence[Event]

    def apply(self, editor: LogEditor) -> None:
        was_over = editor.table.over
        if editor.open_deal.has_entries and not all(_fits_mid_deal(each, was_over) for each in self.events):
            raise Refused(MID_DEAL())
        for event in self.events:
            editor.insert(event, before=editor.open_deal)
        if editor.table.over and not was_over:
            adjustments.keep_at_the_end(editor)


@dataclass(frozen=True)
class SitDown:
    """A newcomer takes a free seat, or someone who left comes back."""

    kind = Change.Kind.EVENT

    person: Person  # saved with this change, if new
    seat: int
    chips: int = 0

    def apply(self, editor: LogEditor) -> None:
        AddEvents([Sit(self.seat, player_number(editor, self.person), self.chips)]).apply(editor)


@dataclass(frozen=True)
class JoinMatch:
    """A newcomer joins a game of points, or someone who quit comes back."""

    kind = Change.Kind.EVENT

    person: Person  # saved with this change, if new
    seat: int
    total: int = 0

    def apply(self, editor: LogEditor) -> None:
        AddEvents([Join(self.seat, player_number(editor, self.person), self.total)]).apply(editor)


@dataclass(frozen=True)
class ChangePlayers:
    """Rename players, or replace the people behind them. The scores stay with the players."""

    kind = Change.Kind.PLAYERS

    names: Mapping[int, str] = field(default_factory=dict)  # by player
    people: Mapping[int, Person] = field(default_factory=dict)
    events: Sequence[Event] = ()

    def apply(self, editor: LogEditor) -> None:
        for player, person in self.people.items():
            editor.players[player].person = person
        for player, name in self.names.items():
            _rename(editor, editor.players[player], tidy_name(name))
        AddEvents(self.events).apply(editor)


def _rename(editor: LogEditor, participant: Participant, name: str) -> None:
    """Rename a player. Someone whom the club knows from elsewhere is replaced by a new person instead."""
    person = participant.person
    if person.regular or person.anonymous or person.participations.count() > 1:
        participant.person = editor.edits.add(Person(name=name))
    else:
        editor.edits.track([person])
        person.name = name


def _fits_mid_deal(event: Event, is_over: bool) -> bool:
    if is_over:  # the deal may still be played on, so its entries must stay with their players
        return not isinstance(event, Reseat)
    return isinstance(event, End | NewWorth) or (isinstance(event, NewRules) and event.only_moves_the_end)
