"""Removes a person's name. Their results stay, so that nobody else's results change."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import models

from games.messages import Text
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Person, SetUp
from scorekeeper.matches.models import Match, Note
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.rounds.models import Adjustment
from scorekeeper.web import changes, writes
from scorekeeper.web.collation import fold

REMOVED = "…"  # in no language, since every reader sees the same reason
LABEL = "Anon."  # stored, so it must read alike in English, French and Polish
SHORTEST_WORD = 3  # shorter parts of a name, such as "de", are ordinary words too
SHORTEST_STEM = 5  # words this long also match with an ending, as in "Kowalskiego"

# Models whose `name` may mention a player. A higher app adds its own when it starts.
TITLED: list[type[models.Model]] = [Tournament]

LOG_ANONYMOUS = Text("action.made_anonymous", "Made a player anonymous, who is now {person}.")


def names_of(people: Sequence[Person]) -> set[str]:
    return {name for person in people for name in (person.name, *person.former_names)}


class Mentions:
    """Finds mentions of people in text: a whole name anywhere, or any part of it where they played."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.names = names_of(people)
        self.wholes = [set(fold(name).split()) for name in self.names]
        self.parts = {word for words in self.wholes for word in words if len(word) >= SHORTEST_WORD}
        self.stems = tuple(word[:-1] for word in self.parts if len(word) >= SHORTEST_STEM)

    def within(self, text: str, *, played: bool) -> bool:
        words = set(fold(text).split())
        if any(whole and whole <= words for whole in self.wholes):
            return True
        if played and (self.parts & words or any(word.startswith(self.stems) for word in words)):
            return True
        # Some scripts put no spaces between words, and a name may have no letters at all.
        return any(name in text for name in self.names if not fold(name).isascii() or not fold(name))


def make_anonymous(people: Sequence[Person], organiser: User | None = None) -> list[str]:
    """Remove the names, and any typed reason that mentions one. Return the reasons that were removed.

    It holds the lock, so that no reason typed meanwhile is missed. A request calls it in `after_save`.
    """
    with writes.editing() as edits:
        edits.changes(changes.EVERYTHING)
        held = edits.track(Person.objects.filter(pk__in=[person.pk for person in people], anonymous=False))
        gone: list[str] = []
        for model, field, found in _mentioning(held):
            model._base_manager.filter(pk__in=found).update(**{field: REMOVED})
            gone += found.values()
        for row, prize in list(_prizes_mentioning(held)):
            gone.append(prize["words"])
            edits.track([row])
            prize["words"] = REMOVED
        for person in held:
            person.name = f"{LABEL} {person.pk}"
            person.former_names, person.regular, person.anonymous = [], False, True
            edits.after_save(partial(actions.record, organiser, LOG_ANONYMOUS(person=person.pk)))
    return list(dict.fromkeys(gone))


def reasons_naming(people: Sequence[Person]) -> list[str]:
    """The typed reasons that `make_anonymous` would remove."""
    reasons = [text for _, _, found in _mentioning(people) for text in found.values()]
    return list(dict.fromkeys(reasons + [prize["words"] for _, prize in _prizes_mentioning(people)]))


def named_after(person: Person) -> list[models.Model]:
    """The tournaments and seasons whose titles mention the person. Only the organiser changes a title."""
    mentions = Mentions([person])
    titled: list[Any] = [each for model in TITLED for each in model._default_manager.only("name")]
    return [each for each in titled if mentions.within(each.name, played=False)]


def tables_with_names() -> list[str]:
    """The database tables that can have held a player's name."""
    holders: list[type[models.Model]] = [Person, Note, Adjustment, Entrant, SetUp, *TITLED]
    return [model._meta.db_table for model in holders]


def _mentioning(people: Sequence[Person]) -> Iterator[tuple[type[models.Model], str, dict[int, str]]]:
    """Each field that holds reasons or pairs' names, with those that mention one of the people, by row."""
    mentions = Mentions(people)
    matches = Match.objects.filter(participants__person__in=people)
    tournaments = Tournament.objects.filter(members__person__in=people)
    theirs: dict[str, models.QuerySet[Any]] = {
        "text": Note.objects.filter(match__in=matches),
        "reason": Adjustment.objects.filter(entrant__tournament__in=tournaments),
        "name": Entrant.objects.filter(members__person__in=people),
    }
    for field, own in theirs.items():
        model, played = own.model, set(own.values_list("pk", flat=True))
        found = {
            pk: text
            for pk, text in model._base_manager.values_list("pk", field)
            if text and mentions.within(text, played=pk in played)
        }
        yield model, field, found


def _prizes_mentioning(people: Sequence[Person]) -> Iterator[tuple[models.Model, dict[str, Any]]]:
    """Each prize whose words mention one of the people, with the tournament or set-up that holds it."""
    mentions = Mentions(people)
    theirs = set(Tournament.with_hidden.filter(members__person__in=people).only("pk"))
    holders: list[Tournament | SetUp] = [*Tournament.with_hidden.only("money"), *SetUp.objects.only("money")]
    for row in holders:
        for prize in row.money.get("prizes", ()):
            if prize["words"] and mentions.within(prize["words"], played=row in theirs):
                yield row, prize
