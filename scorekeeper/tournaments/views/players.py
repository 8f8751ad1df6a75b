"""The list of players, check-in, and one player at the desk."""

from collections.abc import Iterable

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.messages import Refused, Text
from scorekeeper.tournaments import entrants, registration
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.entrants import EntrantInfo
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.money.takings import takings
from scorekeeper.tournaments.money.wording import bill
from scorekeeper.tournaments.views.base import DeskButton
from scorekeeper.tournaments.views.decorators import desk_url, organiser_page
from scorekeeper.web.forms import Form, IdField, NumberField
from scorekeeper.web.writes import Facts, hashed

ENTERED = Text("fact.entered", "who is entered")
NAME = Text("fact.player_name", "the player’s name")


def entrant_of(tournament: Tournament, pk: int) -> Entrant:
    return get_object_or_404(tournament.entrants, pk=pk)


@organiser_page
@require_safe
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    everyone = entrants.players(tournament).values()
    accounts = found.accounts if (found := takings(tournament)) else {}
    context = {
        "players": [(player, accounts.get(player.id)) for player in entrants.alphabetical(everyone)],
        "seen": hashed({ENTERED: _playing(everyone)}),
    }
    return render(request, "tournaments/players.html", tally(tournament) | context)


@organiser_page
@require_safe
def entrant(request: HttpRequest, tournament: Tournament, entrant: int) -> HttpResponse:
    found = entrant_of(tournament, entrant)
    context = {
        "tournament": tournament,
        "entrant": found,
        "player": entrants.players(tournament)[found.pk],
        "people": list(dict.fromkeys(member.person for member in found.roll)),
        "body": format_of(tournament).pages.desk_entrant(request, tournament, found),
        "seen": hashed(_names(found)),
    }
    if (taken := takings(tournament)) and (account := taken.accounts.get(found.pk)):
        context |= {"account": account, "bill": bill(taken.terms, account.bought)}
    return render(request, "tournaments/entrant.html", context)


class PlayersButton(DeskButton):
    def entrant(self, editor: TournamentEditor) -> Entrant:
        return editor.entrant(self.address["entrant"])

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return _names(self.entrant(editor))

    def onwards(self) -> str:
        return desk_url("players", self.tournament)

    def back(self) -> str:
        still_entered = self.tournament.entrants.filter(pk=self.address.get("entrant", 0)).exists()
        return super().back() if still_entered else self.onwards()


class EntrantForm(Form):
    name = forms.CharField(required=False)
    person = IdField()  # which of a pair
    number = NumberField(digits=4)
    here = forms.BooleanField(required=False)


class Rename(PlayersButton):
    form_class = EntrantForm

    def apply(self, editor: TournamentEditor) -> None:
        people = {member.person_id: member.person for member in self.entrant(editor).roll}
        if (person := people.get(self.form.value("person") or min(people))) is None:
            raise Refused(MOVED_ON())
        registration.rename(editor, person, self.form.value("name"))


class NamePair(PlayersButton):
    form_class = EntrantForm

    def apply(self, editor: TournamentEditor) -> None:
        registration.name_pair(
            editor, self.entrant(editor), self.form.value("number"), self.form.value("name") or ""
        )


class StrikeOff(PlayersButton):
    def apply(self, editor: TournamentEditor) -> None:
        registration.remove_entrant(editor, self.entrant(editor))


class CheckInAll(PlayersButton):
    def depends_on(self, editor: TournamentEditor) -> Facts:
        self.playing = _playing(entrants.described(editor.entrants.values()).values())
        return {ENTERED: self.playing}

    def apply(self, editor: TournamentEditor) -> None:
        registration.check_in(editor, set(self.playing))


class CheckIn(PlayersButton):
    form_class = EntrantForm

    def depends_on(self, editor: TournamentEditor) -> Facts:
        return {}  # the button says "here" or "not here", whatever was stored

    def apply(self, editor: TournamentEditor) -> None:
        registration.check_in(editor, [self.entrant(editor).pk], here=self.form.value("here"))


@organiser_page
@require_POST
def check_in(request: HttpRequest, tournament: Tournament, entrant: int) -> HttpResponse:
    saved = CheckIn(request, tournament, entrant=entrant).press()
    if "HX-Request" not in request.headers:
        return redirect(desk_url("players", tournament))
    if not saved:
        return HttpResponseClientRefresh()  # which shows why
    context = tally(tournament) | {"player": entrants.players(tournament).get(entrant)}
    return render(request, "tournaments/checked_in.html", context)


def _names(entrant: Entrant) -> Facts:
    return {NAME: [entrant.number, entrant.name, *(member.person.name for member in entrant.roll)]}


def _playing(everyone: Iterable[EntrantInfo]) -> list[int]:
    return [player.id for player in everyone if not player.withdrawn]


def tally(tournament: Tournament) -> dict[str, object]:
    playing = [player for player in entrants.players(tournament).values() if not player.withdrawn]
    return {
        "tournament": tournament,
        "playing": len(playing),
        "here": sum(player.checked_in for player in playing),
        "takings": takings(tournament),
        "players_url": desk_url("players", tournament),
    }
