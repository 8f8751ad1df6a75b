"""Setting the fees and prizes, and writing down what is paid. Both can still be done after the end."""

from games.messages import Refused, Text
from scorekeeper.clubs.editor import adopt_currency
from scorekeeper.tournaments.editor import MOVED_ON, TournamentEditor
from scorekeeper.tournaments.models import Entrant
from scorekeeper.tournaments.money.terms import Terms
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.money import format_amount

MAX_PAYMENTS = 100  # for one entrant. Any more are added to the last

OTHER_UNITS = Text(
    "money.other_units", "Payments have been written down in {old}, and cannot be turned into {new}."
)
HAS_PAID = Text(
    "money.has_paid", "They have paid {amount}. Give that back first, so that the takings stay right."
)

LOG_TERMS = Text("log.money_terms", "Changed the fees or the prizes.")
LOG_PAID = Text("log.money_paid", "Noted a payment of {money} from {people}.")
LOG_REPAID = Text("log.money_repaid", "Took {money} off what was paid by {people}.")


def set_terms(editor: TournamentEditor, terms: Terms) -> None:
    """No amount is converted: another currency only changes the symbol."""
    terms.check()
    before = Terms.of(editor.tournament)
    anything_paid = any(entrant.payments for entrant in editor.entrants.values())
    if anything_paid and CURRENCIES[before.currency].digits != CURRENCIES[terms.currency].digits:
        raise Refused(OTHER_UNITS(old=before.currency, new=terms.currency))
    stored = terms.plain() if terms.in_use or anything_paid else {}
    if stored != editor.tournament.money:
        editor.tournament.money = stored
        editor.log(LOG_TERMS())
        if stored:
            adopt_currency(editor.edits, terms.currency)


def set_paid(editor: TournamentEditor, entrant: Entrant, total: int) -> None:
    """A higher total is a new payment. A lower one comes off the latest payments."""
    if not (currency := Terms.of(editor.tournament).currency):
        raise Refused(MOVED_ON())
    if not (change := total - sum(entrant.payments)):
        return
    kept = entrant.payments[: MAX_PAYMENTS - 1]
    while sum(kept) > total:
        kept.pop()
    entrant.payments = [*kept, rest] if (rest := total - sum(kept)) else kept
    logged = LOG_PAID if change > 0 else LOG_REPAID
    editor.log(logged(money=[abs(change), currency], people=entrant.person_ids))


def check_unpaid(editor: TournamentEditor, entrant: Entrant) -> None:
    """Refuse to remove an entrant whose payment would vanish with them."""
    if paid := sum(entrant.payments):
        raise Refused(HAS_PAID(amount=format_amount(paid, Terms.of(editor.tournament).currency)))
