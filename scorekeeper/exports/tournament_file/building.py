"""Creates a tournament from a checked file. It stays hidden until the last write."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils import timezone

from games.decoding import plain
from games.messages import Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.exports.tournament_file import staging
from scorekeeper.exports.tournament_file.reading import TournamentFile
from scorekeeper.exports.tournament_file.staging import Staged
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.hidden import write
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.recognising import check_chosen_once
from scorekeeper.web import writes
from scorekeeper.web.edits import Edits

LOG_IMPORTED = Text("log.tournament_imported", "Imported the tournament “{name}” from a file.")

ABANDONED_AFTER = timedelta(hours=1)  # an import that is still hidden then was cut short by a crash


def imported(request: str) -> Tournament | None:
    """The tournament that this request has already imported, if it is being sent again."""
    if (answer := writes.answer_to(request)) is None:
        return None
    if found := Tournament.objects.filter(pk=answer["tournament"]).first():
        return found
    raise Refused(MOVED_ON())


def build(
    file: TournamentFile, regulars: Mapping[str, Person], request: str, organiser: User | None = None
) -> Tournament:
    """Import the file. Players whose names are not in `regulars` are added to the club."""
    check_chosen_once(regulars.values())
    for abandoned in Tournament.with_hidden.filter(hidden_since__lt=timezone.now() - ABANDONED_AFTER):
        staging.discard(abandoned)
    hidden = Tournament.with_hidden.none()
    try:
        staged = write(partial(_begin, file, regulars))
        hidden = Tournament.with_hidden.filter(pk=staged.tournament.pk, hidden_since__isnull=False)
        file.contents.build(staged)
        answer = writes.execute(_Reveal(staged, file.head.finished, organiser), request, {})
    except IntegrityError:  # a chosen regular has been removed or merged meanwhile
        raise Refused(MOVED_ON()) from None
    finally:
        # What is still hidden has failed, or a second copy of the request was quicker.
        for failed in hidden:
            staging.discard(failed)
    return Tournament.objects.get(pk=answer["tournament"])


def _begin(file: TournamentFile, regulars: Mapping[str, Person], edits: Edits) -> Staged:
    head = file.head
    tournament = Tournament(
        name=head.name,
        date=head.date,
        game_key=head.game,
        format=head.format,
        rules=plain(file.check.rules),
        setup=file.contents.setup,
        money=file.money,
        round=file.contents.round,
        clock_banked=head.clock.elapsed,
        clock_extra=head.clock.added,
        hidden_since=timezone.now(),
    )
    edits.add(tournament)
    people = {
        each.name: regulars.get(each.name) or edits.add(Person(name=each.name, anonymous=each.anonymous))
        for each in file.people
    }
    entrants = {}
    for player in file.players:
        entrant = entrants[player.name] = edits.add(Entrant(tournament=tournament))
        entrant.checked_in, entrant.pin = player.checked_in, player.pinned_to
        entrant.withdrawn, entrant.withdrawal_order = player.withdrawn, player.withdrawal_order
        entrant.payments = player.payments
        if player.pair:
            entrant.number, entrant.name = player.pair.number, player.pair.name
        for member in player.members:
            entrant.add_member(edits, people[member.name], member.seat, member.from_round)
    return Staged(tournament, entrants, people)


@dataclass
class _Reveal(writes.Command[TournamentEditor]):
    staged: Staged
    finished: bool
    organiser: User | None

    def open(self, edits: Edits) -> TournamentEditor:
        return TournamentEditor.open(edits, self.staged.tournament.pk)

    def depends_on(self, editor: TournamentEditor) -> writes.Facts:
        return {}

    def apply(self, editor: TournamentEditor) -> None:
        editor.tournament.hidden_since, editor.tournament.finished = None, self.finished
        for person in editor.edits.track(m.person for each in editor.entrants.values() for m in each.roll):
            person.regular = not person.anonymous
        editor.organiser = self.organiser
        editor.log(LOG_IMPORTED(name=editor.tournament.name))
        editor.changed()

    def answer(self, editor: TournamentEditor) -> writes.Answer:
        return {"tournament": editor.tournament.pk}
