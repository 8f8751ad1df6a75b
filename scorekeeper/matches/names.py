"""The names and typed reasons of a match, which its log and score lines hold only as ids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any, Self

from django.utils.functional import SimpleLazyObject

from games.formatter import Formatter
from games.table import PARTNERSHIPS, Table
from scorekeeper.clubs.namesakes import told_apart
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.log.editor import LogEditor
from scorekeeper.matches.models import Match, Participant
from scorekeeper.matches.tags import COLOURS, PlayerTag, colours, initials, partnered, short_names
from scorekeeper.web.i18n import formatter


class MatchNames:
    """The names of a match's players. For many matches at once, prefetch `participants__person` first."""

    def __init__(self, match: Match) -> None:
        self.match = match

    @classmethod
    def of(cls, editor: LogEditor) -> Self:
        """The names for a match being edited, including people and reasons that are not saved yet."""
        names = cls(editor.match)
        names.participants, names.reasons = (
            editor.participants,
            {note.key: note.text for note in editor.notes},
        )
        return names

    @cached_property
    def participants(self) -> list[Participant]:
        if "participants" in getattr(self.match, "_prefetched_objects_cache", ()):
            return list(self.match.participants.all())
        return list(Participant.objects.filter(match=self.match.pk).select_related("person"))

    @cached_property
    def players(self) -> list[Participant]:
        """In the order of `Table.players`."""
        return self.match.as_players(self.participants)

    @cached_property
    def people(self) -> list[int]:
        """Their `Person` ids, in that order."""
        return [each.person_id for each in self.players]

    @cached_property
    def names_by_person(self) -> dict[int, str]:
        return {each.person_id: name for each, name in self._named}

    @cached_property
    def names_by_index(self) -> dict[int | None, str]:
        return {each.index: name for each, name in self._named}

    @cached_property
    def by_player(self) -> tuple[str, ...]:
        return tuple(self.names_by_index[each.index] for each in self.players)

    @cached_property
    def tags(self) -> tuple[PlayerTag, ...]:
        """In the order of `by_player`."""
        names = self.by_player
        tags = tuple(map(PlayerTag, names, short_names(names), initials(names), self._colours()))
        return partnered(tags, PARTNERSHIPS) if self.has_partners else tags

    @cached_property
    def has_partners(self) -> bool:
        return bool(self.match.first_table.rules.has_partners)

    def tags_at(self, table: Table[Any]) -> list[PlayerTag | None]:
        """The tag for each seat of `table`, or None for an empty one."""
        return [None if player is None else self.tags[player] for player in table.seats]

    def _colours(self) -> list[int]:
        match, players = self.match, len(self.by_player)
        if players <= COLOURS:
            return list(range(players))
        changes = match.live_steps.filter(is_deal=False).values_list("after__seats", flat=True)
        return colours(players, [match.start["seats"], *changes, match.seats])

    @cached_property
    def hosted(self) -> Mapping[int, str]:
        """What the match's tournament calls its players, by person."""
        return HOSTS[self.match.host].names(self.match)

    @cached_property
    def _named(self) -> list[tuple[Participant, str]]:
        """Each participant's name: the tournament's, if any. Other namesakes are numbered as they came."""
        hosted = self.hosted
        in_order = sorted(
            self.participants,
            key=lambda each: (each.person_id not in hosted, each.index is None, each.pk or inf),
        )
        # Someone whose sitting down was undone, and who then came back, is one person.
        people = [each.person_id or id(each) for each in in_order]
        names = told_apart(
            {who: hosted.get(who, each.person.name) for who, each in zip(people, in_order, strict=True)}
        )
        return [(each, names[who]) for who, each in zip(people, in_order, strict=True)]

    @cached_property
    def reasons(self) -> dict[str, str]:
        return {note.key: note.text for note in self.match.notes.all()}

    def formatter(self, table: Table[Any] | None = None) -> Formatter:
        """A formatter for the seats of `table`, which by default is the current one."""
        names = self.names_by_index
        seats = self.match.seats if table is None else table.seats
        return self.naming([None if player is None else names.get(player) for player in seats])

    def formatter_for(self, participant_ids: Sequence[int | None]) -> Formatter:
        names = {each.pk: name for each, name in self._named}
        return self.naming([None if pk is None else names[pk] for pk in participant_ids])

    def naming(self, names: Sequence[str | None]) -> Formatter:
        """A formatter with these names, one for each seat."""
        reasons: Any = SimpleLazyObject(lambda: self.reasons)  # few pages have one to show
        return replace(formatter(names), reasons=reasons, has_partners=self.has_partners)
