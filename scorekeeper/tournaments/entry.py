"""Entering players, checking them in, and keeping their names apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from games.limits import MAX_NAME, tidy_name
from games.messages import Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.clubs.rosters.words import fold
from scorekeeper.matches.seating import SAME_NAME
from scorekeeper.tournaments.engine.layout import MAX_PLAYERS, TOO_MANY
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.writing import Desk, people_changed

LOG_ENTERED = Text("log.entered", "Entered {people}.")
LOG_STRUCK_OFF = Text("log.struck_off", "Struck {person} off the list.")
LOG_RENAMED = Text("log.renamed", "Changed the name of {person}.")
LOG_CHECKED_IN = Text("log.checked_in", "Checked in {people}.")
LOG_CHECKED_OUT = Text("log.checked_out", "Took back the check-in of {people}.")


@dataclass(frozen=True)
class Candidate:
    """A name on a list, and who it might be."""

    name: str
    known: Sequence[Person]  # regulars of that name who are not entered yet
    entered: bool  # someone of that name is
    repeated: bool  # it stands higher up the list too


def candidates(tournament: Tournament, names: Iterable[str]) -> list[Candidate]:
    entered = {_key(name) for name in tournament.entrants.values_list("person__name", flat=True)}
    regulars = defaultdict(list)
    for person in Person.objects.filter(regular=True).exclude(entries__tournament=tournament).order_by("pk"):
        regulars[_key(person.name)].append(person)
    found, seen = [], set()
    for name in names:
        key = _key(name)
        found.append(Candidate(name, regulars[key], key in entered, key in seen))
        seen.add(key)
    return found


def enter(desk: Desk, people: Sequence[Person | str]) -> list[Entrant]:
    """A string is a new person, who is numbered if the name is taken. Nobody is entered twice."""
    desk.check_open()
    tournament = desk.tournament
    entered = dict(tournament.entrants.values_list("person_id", "person__name"))
    known = {
        person.pk: person for person in people if isinstance(person, Person) and person.pk not in entered
    }
    names = [tidy_name(name) for name in people if isinstance(name, str)]
    if len(entered) + len(known) + len(names) > MAX_PLAYERS:
        raise Refused(TOO_MANY(most=MAX_PLAYERS))

    # A table's page knows only the person's name, so it is the name itself that must differ.
    taken = {name.casefold() for name in entered.values()}
    for person in known.values():
        if (name := free_name(person.name, taken)) != person.name:
            _set_name(person, name)
    new = Person.objects.bulk_create(Person(name=free_name(name, taken), regular=True) for name in names)

    # A latecomer is standing at the desk. But the first tick would mark everyone else as missing.
    here = bool(tournament.round) and tournament.entrants.filter(checked_in=True).exists()
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, person=person, checked_in=here) for person in [*known.values(), *new]
    )
    if entrants:
        format_of(tournament).admit(tournament, entrants)
        desk.log(LOG_ENTERED(people=[entrant.person_id for entrant in entrants]))
    return entrants


def strike_off(desk: Desk, entrant: Entrant) -> None:
    desk.check_open()
    format_of(desk.tournament).release(desk.tournament, entrant)
    desk.log(LOG_STRUCK_OFF(person=entrant.person_id))
    entrant.delete()


def rename(desk: Desk, entrant: Entrant, typed: str) -> None:
    name = tidy_name(typed)
    others = desk.tournament.entrants.exclude(pk=entrant.pk).values_list("person__name", flat=True)
    if name.casefold() in {other.casefold() for other in others}:
        raise Refused(SAME_NAME(name=name))
    if name != entrant.person.name:
        _set_name(entrant.person, name)
        desk.wake_tables()
        desk.log(LOG_RENAMED(person=entrant.person_id))


def check_in(desk: Desk, entrants: Collection[int], *, here: bool = True) -> None:
    changing = desk.tournament.entrants.filter(pk__in=entrants).exclude(checked_in=here)
    if people := list(changing.values_list("person_id", flat=True)):
        changing.update(checked_in=here)
        desk.log((LOG_CHECKED_IN if here else LOG_CHECKED_OUT)(people=people))


def _key(name: str) -> tuple[str, ...]:
    """Case, accents and the order of first name and surname aside."""
    return tuple(sorted(fold(name).split())) or (name,)


def free_name(name: str, taken: set[str]) -> str:
    free, number = name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name[: MAX_NAME - 7]} ({number})"
    taken.add(free.casefold())
    return free


def _set_name(person: Person, name: str) -> None:
    person.rename(name)
    people_changed([person.pk])
