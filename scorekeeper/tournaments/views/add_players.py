"""Adding players: a pasted list, a file, or ticks on the club's regulars."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from games.messages import Refused, Text
from scorekeeper.clubs.models import Person
from scorekeeper.clubs.regulars import in_order
from scorekeeper.clubs.rosters.files import MAX_BYTES
from scorekeeper.clubs.rosters.names import ListedName
from scorekeeper.tournaments import recognising, registration
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.entrants import numbered, players
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.last_time import last_time
from scorekeeper.tournaments.models import MAX_NUMBER, Tournament
from scorekeeper.tournaments.pair_lists import PairedName, paired
from scorekeeper.tournaments.recognising import Candidate
from scorekeeper.tournaments.registration import Entry
from scorekeeper.tournaments.views.base import DeskCommand
from scorekeeper.tournaments.views.decorators import organiser_page
from scorekeeper.tournaments.views.list_preview import NameForm, NameFormSet, UploadedList
from scorekeeper.web import writes
from scorekeeper.web.form_data import FormData, parse_id
from scorekeeper.web.forms import Form, IdsField
from scorekeeper.web.i18n import translate
from scorekeeper.web.uploads import takes_file
from scorekeeper.web.writes import Answer, Facts

AT_THE_DOOR = 4  # more pairs than this at once come from a list

NOTHING = Text("entry.nothing", "Paste some names, choose a file, or tick someone.")
ONE_LIST = Text("entry.one_list", "Add one list at a time: either the pasted names or the file.")
CORRECT = Text("entry.correct", "Correct the names that are marked, or untick them.")
NAMES_READ = Text("fact.names_read", "the names that were read")
NAMES_KNOWN = Text("fact.names_known", "who these names stand for")


class AddPlayersForm(Form):
    regular = IdsField()
    pair = IdsField()  # entrants of last time
    pasted = forms.CharField(required=False)
    do = forms.CharField(required=False)


class AddPlayers(DeskCommand):
    ticked: Sequence[Person] = ()
    uploaded: UploadedList | None = None

    @cached_property
    def of_pairs(self) -> bool:
        return format_of(self.tournament).of_pairs(self.tournament)

    @cached_property
    def lines(self) -> list[PairedName]:
        """The rows of the preview. Regulars who are ticked for pairs are among them, to be given partners."""
        roster = self.uploaded.roster if self.uploaded else None
        if not self.of_pairs:
            return [PairedName(line) for line in roster.lines] if roster else []
        taken = list(self.tournament.entrants.values_list("number", flat=True))
        sheet = self.uploaded.sheets[roster.sheet] if self.uploaded and roster else None
        listed = paired(roster.lines, taken, sheet, roster.roles) if roster else []
        ticked = [ListedName(row, person.name) for row, person in enumerate(self.ticked, 1)]
        return listed + paired(ticked, [*taken, *(each.number for each in listed)])

    @cached_property
    def read(self) -> Facts:
        return {NAMES_READ: [(each.line.name, each.line.taken) for each in self.lines]} if self.lines else {}

    @cached_property
    def names(self) -> list[NameForm]:
        """The table as it was sent, or a new one if the list has just been read in another way."""
        initial = [
            {"name": each.line.name, "add": each.line.taken, "pair": each.number, "title": each.pair_name}
            for each in self.lines
        ]
        sent = NameFormSet(self.request.POST, form_kwargs={"empty_permitted": True})
        if self._was_seen(self.read) and sent.total_form_count() == len(initial):
            return sent.forms
        return NameFormSet(initial=initial).forms

    def depends_on(self, editor: TournamentEditor) -> Facts:
        self.proposals = self._propose(editor.tournament)
        return self._facts(self.proposals)

    def apply(self, editor: TournamentEditor) -> None:
        if not all(form.is_valid() for form in self.names):
            raise Refused(CORRECT())
        answers = self._answers(self.proposals)
        listed = recognising.people(answers)
        if self.of_pairs:
            rows = [form for form, answer in zip(self.names, answers, strict=True) if answer.add]
            self.added = registration.enter_all(editor, _pairs(rows, listed))
            return
        ticked = Person.objects.filter(anonymous=False).in_bulk([person.pk for person in self.ticked])
        self.added = registration.enter(
            editor, [*(each for each in self.ticked if each.pk in ticked), *listed]
        )

    def answer(self, editor: TournamentEditor) -> Answer:
        return {"count": len(self.added), "entrants": [entrant.pk for entrant in self.added]}

    def preview(self) -> dict[str, Any]:
        proposals = self._propose(self.tournament)
        seen = [self._was_seen(_known(index, each)) for index, each in enumerate(proposals)]
        rows = zip(
            (each.line for each in self.lines), self.names, self._answers(proposals), seen, strict=True
        )
        return (self.uploaded.context() if self.uploaded else {}) | {
            "count": sum(each.line.taken for each in self.lines),
            "rows": list(rows),
            "management_form": NameFormSet(initial=[{}] * len(proposals)).management_form,
            "seen": writes.hashed(self._facts(proposals)),
        }

    def _propose(self, tournament: Tournament) -> list[Candidate]:
        names = [form.typed for form in self.names]
        return recognising.candidates(tournament, names, () if self.of_pairs else self.ticked)

    def _answers(self, proposals: Sequence[Candidate]) -> list[Candidate]:
        return [
            form.answer(each, seen=form.is_bound and self._was_seen(_known(index, each)))
            for index, (form, each) in enumerate(zip(self.names, proposals, strict=True))
        ]

    def _facts(self, proposals: Sequence[Candidate]) -> Facts:
        known = (_known(index, each) for index, each in enumerate(proposals))
        return {**self.read, **{name: value for facts in known for name, value in facts.items()}}

    def _was_seen(self, facts: Facts) -> bool:
        return writes.hashed(facts).items() <= self._seen.items()

    @cached_property
    def _seen(self) -> writes.Seen:
        return self.sent.seen


@takes_file(MAX_BYTES)
@organiser_page
def enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    command = AddPlayers(request, tournament)
    form = AddPlayersForm(request.POST)
    entered = set(tournament.members.values_list("person_id", flat=True))
    alike = recognising.regulars_by_spelling().values()
    regulars = in_order({person for group in alike for person in group if person.pk not in entered})
    last = last_time(tournament, parse_id(request.GET.get("like", "")), regulars)
    before = last.entrants if last else {}
    pairs = {each: people for each, people in before.items() if command.of_pairs and len(people) == 2}
    returning = set() if pairs else {person for people in before.values() for person in people}
    # Partners follow each other, which is how the preview pairs them.
    ids = [person.pk for each in form.value("pair") for person in pairs.get(each, ())]
    ids += form.value("regular")
    by_id = {person.pk: person for person in regulars}
    command.ticked = ticked = [by_id[pk] for pk in dict.fromkeys(ids) if pk in by_id]
    context = {
        "tournament": tournament,
        "regulars": regulars,
        "last_time": last and last.tournament,
        "last_pairs": pairs,
        "last_players": [person for person in regulars if person in returning],
        "others": [person for person in regulars if person not in returning],
        "ticked_pairs": form.value("pair"),
        "namesakes": {person for group in alike if len(group) > 1 for person in group},
        "ticked": ticked,
        "of_pairs": command.of_pairs,
        "pasted": form.value("pasted"),
    }
    if request.method != "POST":
        return render(request, "tournaments/enter.html", context)

    page = "tournaments/enter.html"
    try:
        command.uploaded = uploaded = _uploaded(request)
        if uploaded:
            uploaded.of_pairs = command.of_pairs
        if uploaded or command.lines:
            context |= command.preview()
            page = "tournaments/enter_list.html"
            if form.value("do") != "add" or not context["rows"]:
                return render(request, page, context)
        elif not ids:
            raise Refused(NOTHING())
        answer = command.execute()
    except Refused as refusal:
        return render(request, page, context | {"refusal": translate(refusal.message)}, status=422)
    count, seats = answer["count"], format_of(tournament).seats_given(tournament, answer.get("entrants", ()))
    text = ngettext("%(count)s player was added.", "%(count)s players were added.", count)
    if command.of_pairs:
        text = ngettext("%(count)s pair was added.", "%(count)s pairs were added.", count)
        seats = [*_numbers_given(tournament, answer.get("entrants", ())), *seats]
    messages.success(request, " ".join([text % {"count": count}, *seats]))
    return redirect(tournament)


def _numbers_given(tournament: Tournament, entrants: Sequence[int]) -> list[str]:
    """A pair that is entered at the door waits to be told its number."""
    if len(entrants) > AT_THE_DOOR:
        return []
    tournament.refresh_from_db()
    pairs = filter(None, map(players(tournament).get, entrants))
    return [f"{numbered(pair.name, pair.number)}." for pair in pairs]


def _pairs(rows: Sequence[NameForm], people: Sequence[Person | str]) -> list[Entry]:
    """Those who were given the same number are a pair."""
    pairs: dict[int, Entry] = {}
    for row, person in zip(rows, people, strict=True):
        if not (number := row.value("pair")):
            raise Refused(registration.BAD_NUMBER(most=MAX_NUMBER))
        so_far = pairs.get(number, Entry(()))
        pairs[number] = Entry([*so_far.people, person], number, so_far.name or row.value("title") or "")
    return list(pairs.values())


def _known(index: int, candidate: Candidate) -> Facts:
    """A fact for each row, so that editing one name leaves the answers about the others as they are."""
    known = [person.pk for person in candidate.known]
    return {(NAMES_KNOWN, index): (candidate.entered, candidate.repeated and bool(candidate.name), known)}


def _uploaded(request: HttpRequest) -> UploadedList | None:
    if packed := FormData(request).text("list"):
        return UploadedList.unpack(packed, request.POST)
    upload, pasted = request.FILES.get("file"), request.POST.get("pasted", "")
    if upload and pasted.strip():
        raise Refused(ONE_LIST())
    source = upload.read(MAX_BYTES + 1) if upload else pasted
    return UploadedList.open(source) if upload or pasted.strip() else None
