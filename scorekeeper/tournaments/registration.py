"""Entering players and pairs, renaming them and checking them in."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from games.limits import MAX_NAME, tidy, tidy_name
from games.messages import Refused, Text
from scorekeeper.clubs import regulars
from scorekeeper.clubs.models import Person
from scorekeeper.clubs.namesakes import Numbering
from scorekeeper.matches.log.seat_commands import SAME_NAME
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.engine.table_sizing import MAX_PLAYERS, TOO_MANY
from scorekeeper.tournaments.entrants import described, names_by_person
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import MAX_NUMBER, Entrant
from scorekeeper.tournaments.money.payments import check_unpaid
from scorekeeper.tournaments.recognising import check_chosen_once
from scorekeeper.web import changes
from scorekeeper.web.writes import editing

NOT_TWO = Text("entry.not_two", "Pair {number} must have exactly two players.")
BAD_NUMBER = Text("entry.bad_number", "Give each pair a number from 1 to {most}.")
NUMBER_TAKEN = Text("entry.number_taken", "There is already a pair {number}. Choose another number.")
ENTERED_ALREADY = Text("entry.entered_already", "{name} is already entered in this tournament.")

LOG_PAIR_NAMED = Text("log.pair_named", "Changed the number or the name of the pair of {people}.")
LOG_ENTERED = Text("log.entered", "Entered {people}.")
LOG_STRUCK_OFF = Text("log.struck_off", "Struck {person} off the list.")
LOG_RENAMED = Text("log.renamed", "Changed the name of {person}.")
LOG_CHECKED_IN = Text("log.checked_in", "Checked in {people}.")
LOG_CHECKED_OUT = Text("log.checked_out", "Took back the check-in of {people}.")


@dataclass(frozen=True)
class Entry:
    """Who is to be entered. A string names a new person, who is numbered if the name is taken."""

    people: Sequence[Person | str]
    number: int | None = None  # a pair's
    name: str = ""


def enter(editor: TournamentEditor, people: Sequence[Person | str]) -> list[Entrant]:
    """Enter single players, apart from those who are entered already."""
    entered = names_by_person(described(editor.entrants.values()).values())
    known = {each.pk: each for each in people if isinstance(each, Person) and each.pk not in entered}
    new = [each for each in people if isinstance(each, str)]
    everyone: list[Person | str] = [*known.values(), *new]
    return enter_all(editor, [Entry([each]) for each in everyone])


def enter_all(editor: TournamentEditor, entries: Sequence[Entry]) -> list[Entrant]:
    editor.check_open()
    tournament = editor.tournament
    size = 2 if format_of(tournament).of_pairs(tournament) else 1
    for entry in entries:
        if (size == 2) != bool(entry.number):
            raise Refused(MOVED_ON())
        if len(entry.people) != size:
            raise Refused(NOT_TWO(number=entry.number or 0))
    if size * (len(editor.entrants) + len(entries)) > MAX_PLAYERS:
        raise Refused(TOO_MANY(most=MAX_PLAYERS))
    _check_numbers([*editor.entrants.values(), *entries])
    people = iter(newcomers(editor, [each for entry in entries for each in entry.people]))

    # A latecomer is checked in at once, unless check-in is not in use: the rest would then look absent.
    here = bool(tournament.round) and any(each.checked_in for each in editor.entrants.values())
    entrants = []
    for entry in entries:
        entrant = Entrant(tournament=tournament, number=entry.number, checked_in=here)
        entrant.name = tidy(entry.name, MAX_NAME)
        entrants.append(editor.edits.add(entrant))
        for seat in range(size):
            entrant.add_member(editor.edits, next(people), seat)
    if entrants:
        editor.edits.after_save(lambda: _admit(editor, entrants))
    return entrants


def newcomers(editor: TournamentEditor, people: Sequence[Person | str]) -> list[Person]:
    """These people, with a new regular for each string. Refuses anyone who is entered already."""
    entered = names_by_person(described(editor.entrants.values()).values())
    known = [each for each in people if isinstance(each, Person)]
    check_chosen_once(known)
    if twice := [each for each in known if each.pk in entered]:
        raise Refused(ENTERED_ALREADY(name=twice[0].name))
    numbering = Numbering([*entered.values(), *(each.name for each in known)])
    return [
        each
        if isinstance(each, Person)
        else editor.edits.add(Person(name=numbering.free(tidy_name(each)), regular=True))
        for each in people
    ]


def _check_numbers(pairs: Iterable[Entrant | Entry]) -> None:
    for number, times in Counter(pair.number for pair in pairs if pair.number is not None).items():
        if not 1 <= number <= MAX_NUMBER:
            raise Refused(BAD_NUMBER(most=MAX_NUMBER))
        if times > 1:
            raise Refused(NUMBER_TAKEN(number=number))


def _admit(saved: TournamentEditor, entrants: Sequence[Entrant]) -> None:
    """Seat and log new entrants. It runs after they are saved, since seats and the log need their ids."""
    with editing() as edits:
        editor = TournamentEditor.open(edits, saved.tournament.pk)
        editor.organiser = saved.organiser
        editor.changed()
        format_of(editor.tournament).admit(editor, [editor.entrants[each.pk] for each in entrants])
        editor.log(
            LOG_ENTERED(people=[pk for each in entrants for pk in editor.entrants[each.pk].person_ids])
        )


def remove_entrant(editor: TournamentEditor, entrant: Entrant) -> None:
    editor.check_open()
    format_of(editor.tournament).release(editor, entrant)
    check_unpaid(editor, entrant)
    editor.log(LOG_STRUCK_OFF(person=entrant.person_ids))
    editor.edits.delete(editor.entrants.pop(entrant.pk))


def name_pair(editor: TournamentEditor, pair: Entrant, number: int | None, name: str) -> None:
    if pair.number is None:
        raise Refused(MOVED_ON())
    if (new := (number or 0, tidy(name, MAX_NAME))) != (pair.number, pair.name):
        pair.number, pair.name = new
        _check_numbers(editor.entrants.values())
        editor.log(LOG_PAIR_NAMED(people=pair.person_ids))


def rename(editor: TournamentEditor, person: Person, typed: str) -> None:
    name = tidy_name(typed)
    if name == person.name:
        return
    others = editor.tournament.members.exclude(person=person).values_list("person__name", flat=True)
    if name.casefold() in {other.casefold() for other in others}:
        raise Refused(SAME_NAME(name=name))
    if person.regular:
        regulars.check_free(name, but=person)
    editor.edits.after_save(lambda: person.rename(name))
    editor.edits.changes(changes.EVERYTHING)
    editor.log(LOG_RENAMED(person=person.pk))


def check_in(editor: TournamentEditor, entrants: Collection[int], *, here: bool = True) -> None:
    changing = [each for each in editor.entrants_among(entrants) if each.checked_in != here]
    for entrant in changing:
        entrant.checked_in = here
    if changing:
        editor.log(
            (LOG_CHECKED_IN if here else LOG_CHECKED_OUT)(
                people=[pk for each in changing for pk in each.person_ids]
            )
        )
