"""Merging duplicate records of one person."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from django.db import IntegrityError, models, transaction
from django.utils import timezone
from django.utils.formats import date_format

from games.messages import Refused, Text
from scorekeeper.clubs import actions
from scorekeeper.clubs.editor import ClubEditor
from scorekeeper.clubs.models import Person
from scorekeeper.matches.hosts import HOSTS
from scorekeeper.matches.models import Participant
from scorekeeper.players.anonymity import LABEL, names_of
from scorekeeper.players.naming import named
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import Format, format_of
from scorekeeper.tournaments.models import Entrant, Tournament

SAME_TOURNAMENT = Text(
    "merge.same_tournament",
    "{one} and {other} both have a seat or a result in “{tournament}”. Merging them would change results.",
)
SAME_MATCH = Text(
    "merge.same_match",
    "{one} and {other} sat in the same match on {date}. Merging them would change results.",
)
CLASH = Text("merge.clash", "{one} and {other} both took part in one event, so they cannot be merged.")

LOG_MERGED = Text("action.people_merged", "Merged a duplicate into {person}.")


def merge(editor: ClubEditor, kept_id: int, duplicate_ids: Sequence[int]) -> None:
    """Move the duplicates' results to the kept person and delete them, or raise `Refused`."""
    kept, *duplicates = people = [named(editor, pk) for pk in (kept_id, *duplicate_ids)]
    dropped = _drop_idle_entries(editor, people)
    _unused_seats(people, dropped)
    kept.regular = any(person.regular for person in people)
    kept.former_names = sorted({*kept.former_names, *names_of(duplicates)} - {kept.name})
    editor.log(LOG_MERGED(person=kept.pk))

    def hand_over() -> None:
        # Checked again under the lock, since any table may have seated them meanwhile.
        for seat in _unused_seats(people, ()):
            seat.person = _stand_in()
            seat.save(update_fields=["person"])
        for duplicate in duplicates:
            _hand_over(kept, duplicate)
            actions.replace_person(duplicate.pk, kept.pk)
            duplicate.delete()

    editor.edits.after_save(hand_over)


def _drop_idle_entries(club: ClubEditor, people: list[Person]) -> list[int]:
    """Where duplicates entered one tournament, delete entries that never had a seat. Returns the ids."""
    dropped = []
    entered = Tournament.objects.filter(members__person__in=people)
    for tournament in entered.annotate(times=models.Count("members__person", distinct=True)).filter(
        times__gt=1
    ):
        editor = TournamentEditor.open(club.edits, tournament.pk)
        editor.changed()
        own = {member.person: each for each in editor.entrants.values() for member in each.roll}
        entered_as = [person for person in people if person in own]
        entries = [own[person] for person in entered_as]
        here = any(each.checked_in for each in entries) and not tournament.finished
        payments = [amount for each in entries for amount in each.payments]
        for entrant in entries[::-1]:
            if len(entries) > 1 and _released(editor, entrant):
                entries.remove(entrant)
                dropped.append(entrant.pk)
                editor.edits.delete(editor.entrants.pop(entrant.pk))
        if len(entries) > 1:
            one, other, *_ = (person.name for person in entered_as if own[person] in entries)
            raise Refused(SAME_TOURNAMENT(one=one, other=other, tournament=tournament.name))
        entries[0].checked_in |= here
        entries[0].payments = payments
    return dropped


def _released(editor: TournamentEditor, entrant: Entrant) -> bool:
    if len(entrant.roll) > 1 or entrant.place is not None or entrant.adjustments.exists():
        return False
    try:
        format_of(editor.tournament).release(editor, entrant)  # it refuses before it edits anything
    except Refused:
        return False
    return True


def _unused_seats(people: list[Person], dropped: Sequence[int]) -> list[Participant]:
    """Where duplicates sat in one match, their seats from cancelled freezeout entries. Refuses any other."""
    unused: list[Participant] = []
    theirs = Participant.objects.filter(person__in=people).select_related("match", "person")
    for match, rows in groupby(theirs.order_by("match", "person"), attrgetter("match")):
        # A higher index belongs to someone whose joining the match was undone.
        seats = [each for each in rows if each.index is not None and each.index < len(match.now["players"])]
        if len({each.person for each in seats}) < 2:
            continue
        if isinstance(host := HOSTS[match.host], Format) and host.pooled:
            tournament = host.tables().filter(match=match).values("tournament_pk")
            entries = Entrant.objects.filter(tournament__in=tournament).exclude(pk__in=dropped)
            entered = set(entries.values_list("members__person", flat=True))
            unused += [each for each in seats if each.person_id not in entered]
            seats = [each for each in seats if each.person_id in entered]
        if len(seats) > 1:
            date = date_format(timezone.localdate(match.started), "DATE_FORMAT")
            raise Refused(SAME_MATCH(one=seats[0].person.name, other=seats[1].person.name, date=date))
    return unused


def _stand_in() -> Person:
    """An anonymous person for an unused seat, since one person cannot be two players of a match.

    It has no copy of the name, which would survive if the person were made anonymous later.
    """
    person = Person.objects.create(anonymous=True)
    person.name = f"{LABEL} {person.pk}"
    person.save()
    return person


def _hand_over(kept: Person, duplicate: Person) -> None:
    # Hidden relations include those with no name of their own, and the tables behind many-to-many fields.
    for relation in Person._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            try:
                with transaction.atomic():
                    relation.field.model._base_manager.filter(**{name: duplicate}).update(**{name: kept})
            except IntegrityError:
                raise Refused(CLASH(one=kept.name, other=duplicate.name)) from None
