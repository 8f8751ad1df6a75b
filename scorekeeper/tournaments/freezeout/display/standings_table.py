"""A freezeout's standings."""

from itertools import compress

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper.tournaments.formats import Standings, StandingsRow
from scorekeeper.tournaments.freezeout.models import BuyIn, Departure
from scorekeeper.tournaments.freezeout.snapshot import Snapshot


def standings_of(snapshot: Snapshot, *, on_record: bool = False) -> Standings:
    """A correction's preview needs every stack `on_record`, since those are what it changes."""
    rows, setup = [], snapshot.setup
    in_use = (True, True, True, setup.rebuy_chips, setup.add_on_chips)
    known, places = snapshot.known_stacks, snapshot.places
    # If play was stopped, the stacks on record decide the places, and so are shown.
    stacks = (
        {seat.entrant: seat.chips for seat in snapshot.seats} if on_record or snapshot.finished else known
    )
    playing = [seat.entrant for seat in snapshot.seats if places[seat.entrant] is None]
    for entrant in dict.fromkeys([*sorted(playing, key=lambda each: -stacks.get(each, 0)), *places]):
        player, place = snapshot.players[entrant], places[entrant]
        buy_in = snapshot.buy_ins.get(entrant) or BuyIn()
        bought = buy_in.entries, buy_in.rebuys, buy_in.add_ons
        figures = tuple(compress((stacks.get(entrant), snapshot.knockouts[entrant], *bought), in_use))
        shared = place in snapshot.shared_places
        rows.append(StandingsRow(entrant, player.name, place, shared, figures, _notes(snapshot, entrant)))
    if snapshot.finished or snapshot.winner:
        caption = _("Final places")
    else:
        caption = ngettext("%(count)s player left", "%(count)s players left", snapshot.left) % {
            "count": snapshot.left
        }
    headings = _("Chips"), _("Knock-outs"), pgettext("in a freezeout", "Entries"), _("Rebuys"), _("Add-on")
    columns = tuple(compress(headings, in_use))
    exact = snapshot.winner or all(table.records for table in snapshot.tables)
    footnote = (
        "" if exact or not stacks else _("Where no hands were recorded, the stacks are as last counted.")
    )
    return Standings(columns, tuple(rows), caption, footnote=footnote, cut_short=snapshot.winner is None)


def _notes(snapshot: Snapshot, entrant: int) -> tuple[str, ...]:
    if (left := snapshot.exits.get(entrant)) is None:
        return ()
    if left.kind == Departure.Kind.RETIRED:
        return (_("Went home"),)
    return (_("Out to %(name)s") % {"name": snapshot.name(left.by_id)},) if left.by_id else ()
