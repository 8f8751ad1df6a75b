"""Gives tournaments fees and prizes, and takes payments as the desk does."""

from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.money import payments
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.money.takings import takings
from scorekeeper.tournaments.money.terms import Item, Terms
from tests.access.pages import Page
from tests.tournaments.evenings import create, do, key, next_round, url
from tests.tournaments.windows import Window

FEES = {Item.ENTRY: 1000, Item.RE_ENTRY: 800, Item.REBUY: 500, Item.ADD_ON: 300}
PRIZES = (Prize(5000, words="a ham"), Prize(3000), Prize(2000), Prize(words="=1+1"))
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def charge(tournament, currency="GBP", **terms):
    do(tournament, payments.set_terms, Terms(currency, **{"fees": FEES, "coin": 100, **terms}))
    return tournament


def named(tournament, name):
    return tournament.entrants.get(members__person__name=name)


def pay(tournament, entrant, total):
    do(tournament, lambda editor: payments.set_paid(editor, editor.entrants[entrant], total))


def taken(tournament):
    tournament.refresh_from_db()
    return takings(tournament)


def listed(tournament):
    tournament.refresh_from_db()
    return [(line.place, line.winner, line.text) for line in prize_list(tournament).lines]


def finished(currency="GBP"):
    """Six at one table, of whom Cy and Di share third place."""
    tournament = charge(create(NAMES, table_size=6, rounds=1), currency, prizes=PRIZES, added=50)
    (table,) = next_round(tournament)
    points = dict(zip((named(tournament, name).pk for name in NAMES), (90, 70, 50, 50, 20, 10), strict=True))
    key(table, *(points[entrant] for entrant in table.present))
    do(tournament, lifecycle.set_finished, finished=True)
    return tournament


def tick(client, tournament, entrant):
    """Load the list of players now. The function presses this entrant's "paid" tick, however much later."""
    forms = Page(client.get(url("players", tournament)).text).forms
    form = next(form for form in forms if form.attributes.get("id") == f"account-{entrant}")
    fields = {control.name: control.chosen for control in form.controls}
    return lambda: client.post(form.attributes["hx-post"], fields, headers={"HX-Request": "true"})


def terms_form(client, tournament):
    return Window(client, url("fees", tournament), "currency")


def save_terms(client, tournament, **typed):
    """Type in the form, and save it from its preview. Gives the preview."""
    window = terms_form(client, tournament)
    preview = window.send({name.replace("__", "-"): text for name, text in typed.items()}, _redraw="1")
    if preview.context.get("seen"):
        assert window.save()
    tournament.refresh_from_db()
    return preview
