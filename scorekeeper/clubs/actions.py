"""The log of organisers' actions.

An entry holds no player's name and no typed reason. A placeholder whose last word is `person` or `people`
takes the id of a `Person`, or a list of them, and the names are looked up when the log is read. One that is
called `money` takes an amount and its currency. A `stage`, such as the final, is said before the sentence.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import prefetch_related_objects
from django.utils import translation

from games.formatter import Formatter
from games.messages import Message, Text
from scorekeeper.clubs.models import Action, Person
from scorekeeper.web import changes
from scorekeeper.web.money import format_amount

IN_STAGE = Text("log.in_stage", "{round}: {action}")


def record(organiser: User | AnonymousUser | None, message: Message, scope: str = "") -> Action:
    """Log an action. Call it in the transaction that does the action."""
    (action := entry(organiser, message, scope)).save()
    if not scope:
        changes.changed(changes.EVERYTHING)  # as for any other change to the whole club
    return action


def entry(organiser: User | AnonymousUser | None, message: Message, scope: str = "") -> Action:
    """A line for the log that is not saved yet."""
    return Action(
        organiser=organiser if isinstance(organiser, User) else None,
        scope=scope,
        code=message.code,
        params=msgspec.to_builtins(dict(message.params)),
    )


def describe(actions: Iterable[Action]) -> list[tuple[Action, str]]:
    """Each action with its sentence, in the reader's language."""
    actions = list(actions)
    prefetch_related_objects(actions, "organiser")
    mentioned = {person for action in actions for person in people_in(action.params)}
    names = dict(Person.objects.filter(pk__in=mentioned).values_list("pk", "name"))
    nobody = translation.gettext("a former player")
    formatter = Formatter(translations=translation)

    def sentence(action: Action) -> str:
        params = _map_people(action.params, lambda person: names.get(person, nobody))
        if "money" in params:
            params["money"] = format_amount(*params["money"])
        try:
            done, stage = Message(action.code, params), params.get("stage")
            return formatter.say(IN_STAGE(round=stage, action=done) if stage else done)
        except KeyError:  # written by another version, in words that this one lacks
            return action.code

    return [(action, sentence(action)) for action in actions]


def people_in(params: Mapping[str, Any]) -> list[int]:
    """The ids of those whom an action mentions, in order."""
    people: list[int] = []
    _map_people(params, people.append)
    return people


def replace_person(old: int, new: int) -> None:
    """After a merge, make the log name the person who was kept."""
    changed = []
    for action in Action.objects.only("params").iterator():
        params = _map_people(action.params, lambda person: new if person == old else person)
        if params != action.params:
            action.params = params
            changed.append(action)
    Action.objects.bulk_update(changed, ["params"])


def _map_people(value: Any, change: Callable[[int], object], placeholder: str = "") -> Any:
    if isinstance(value, Mapping):
        return {name: _map_people(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_map_people(item, change, placeholder) for item in value]
    is_person = isinstance(value, int) and placeholder.rpartition("_")[2] in ("person", "people")
    return change(value) if is_person else value
