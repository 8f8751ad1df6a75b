"""The takings and the "paid" ticks, and the form for fees and prizes. Only organisers come here."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.messages import Refused
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.forms import EXPECTED
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money import payments, wording
from scorekeeper.tournaments.money.forms import TermsForm
from scorekeeper.tournaments.money.prizes import PrizeList, list_prizes, prize_list, prizes_under
from scorekeeper.tournaments.money.takings import Takings, in_all, purchases, takings
from scorekeeper.tournaments.money.terms import Item, Purchases, Terms
from scorekeeper.tournaments.views.base import DeskButton, DeskFormView
from scorekeeper.tournaments.views.decorators import desk_url, organiser_page
from scorekeeper.tournaments.views.players import tally
from scorekeeper.web.money import read_amount
from scorekeeper.web.writes import Facts


@organiser_page
@require_safe
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.money:
        return redirect(desk_url("fees", tournament))
    context = _outcome(
        tournament, Terms.of(tournament), in_all(purchases(tournament)), prize_list(tournament)
    )
    return render(request, "tournaments/money/overview.html", tally(tournament) | context)


def _outcome(tournament: Tournament, terms: Terms, bought: Purchases, prizes: PrizeList) -> dict[str, object]:
    warnings = list(wording.prize_warnings(terms, bought, prizes)) if bought else []
    return {
        "currency": terms.currency,
        "bill": wording.bill(terms, bought),
        "prizes": prizes,
        "pool": wording.pool_lines(terms, bought, prizes),
        "warnings": [*wording.fee_warnings(terms, format_of(tournament).on_sale(tournament)), *warnings],
    }


class ChangeTerms(DeskFormView):
    template = "tournaments/money/terms.html"
    moves_results = False

    @cached_property
    def form(self) -> TermsForm:
        return TermsForm(self.request.POST, self.tournament)

    def show(self) -> dict[str, Any]:
        return {"form": self.form}

    def act(self, editor: TournamentEditor) -> list[str]:
        payments.set_terms(editor, terms := TermsForm(self.request.POST, editor.tournament).read())
        if not terms.in_use:
            return [_("There are no fees and no prizes.")]
        # Until anyone is entered, the preview is for a usual number of entries.
        if everyone := purchases(self.tournament):
            prizes = prizes_under(terms, self.tournament)
        else:
            everyone = {entrant: {Item.ENTRY: 1} for entrant in range(EXPECTED)}
            prizes = list_prizes(terms, everyone)
        bought, after = in_all(everyone), Takings.under(terms, self.tournament)
        context = _outcome(self.tournament, terms, bought, prizes) | {"entries": bought[Item.ENTRY]}
        self.outcome = render_to_string("tournaments/money/outcome.html", context)
        return list(wording.unsettled(after)) if after.paid else []

    def onwards(self) -> str:
        self.tournament.refresh_from_db()
        return desk_url("money" if self.tournament.money else "desk", self.tournament)


class SetPaid(DeskButton):
    """The tick at check-in, the button that settles an account, or else a typed total."""

    def depends_on(self, editor: TournamentEditor) -> Facts:
        entrant = editor.entrant(self.address["entrant"])
        # Nothing is edited yet, so the takings that the last tick showed will do, unless they have changed.
        found = takings(Tournament.with_hidden.get(pk=editor.tournament.pk))
        if found is None or entrant.pk not in found.accounts:
            raise Refused(MOVED_ON())
        self.account = found.accounts[entrant.pk]
        return self.account.facts

    def apply(self, editor: TournamentEditor) -> None:
        account, entrant = self.account, editor.entrant(self.address["entrant"])
        match self.request.POST.get("press"):
            case "tick":
                payments.set_paid(editor, entrant, account.after_tick)
                if account.to_pay and not (entrant.withdrawn or editor.tournament.finished):
                    registration.check_in(editor, [entrant.pk])
            case "settle":
                payments.set_paid(editor, entrant, account.due)
            case _:
                typed = self.request.POST.get("paid", "")
                payments.set_paid(editor, entrant, read_amount(typed, account.currency))


@organiser_page
@require_POST
def pay(request: HttpRequest, tournament: Tournament, entrant: int) -> HttpResponseBase:
    button = SetPaid(request, tournament, entrant=entrant)
    saved = button.press()
    if "HX-Request" not in request.headers:
        return redirect(button.back())
    tournament.refresh_from_db()
    if not (saved and (found := takings(tournament)) and (account := found.accounts.get(entrant))):
        return HttpResponseClientRefresh()  # which shows why
    context = tally(tournament) | {"account": account, "player": account.player}
    return render(request, "tournaments/money/ticked.html", context)
