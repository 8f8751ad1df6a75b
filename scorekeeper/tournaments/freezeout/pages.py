"""A freezeout on the desk, the public pages and the projector."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.matches.models import Match
from scorekeeper.tournaments import clock, names
from scorekeeper.tournaments.engine.freezeout.tables import Reason
from scorekeeper.tournaments.freezeout import entering, timing
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.models import Departure
from scorekeeper.tournaments.freezeout.overview import Due, Overview
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.rounds.progress import Button, Step
from scorekeeper.tournaments.slides import COLUMN, Line, Slide, paged
from scorekeeper.tournaments.standings import standings_slides
from scorekeeper.tournaments.writing import Desk
from scorekeeper.web.templatetags.cards import figure
from scorekeeper.web.wording import say

LATEST_OUT = 6
MOVES_BESIDE_THE_CLOCK = 2
MOVES_A_SLIDE = 8


@dataclass(frozen=True)
class Batch:
    """Moves that are confirmed together: one that evens the tables, a broken table, or the final draw."""

    reason: Reason
    moves: list[Due]


def desk(request: HttpRequest, tournament: Tournament) -> str:
    context = _context(tournament)
    overview = context["overview"]
    matches = Match.objects.only("now", "updated").in_bulk([table.match_id for table in overview.tables])
    open_to_entry = entering.may_enter(tournament)
    out = [(out, open_to_entry and overview.may_re_enter(out.entrant)) for out in overview.out]
    context |= {
        "step": None if tournament.finished else _step(tournament, overview),
        "cards": [(table, overview.at(table), matches.get(table.match_id)) for table in overview.tables],
        "broken": [table for table in overview.all_tables if not table.players],
        "batches": _batches(overview.moves),
        "out": out[:LATEST_OUT],
        "out_earlier": out[LATEST_OUT:],
        "open_to_entry": open_to_entry,
    }
    return render_to_string("freezeout/desk.html", context, request)


def desk_entrant(request: HttpRequest, tournament: Tournament, entrant: Entrant) -> str:
    context = _player(tournament, entrant) | {
        "open_to_entry": entering.may_enter(tournament),
        "may_re_enter": Overview.of(tournament).may_re_enter(entrant.pk),
        "may_cancel": entering.may_cancel(Floor(Desk(tournament)), entrant.pk),
    }
    return render_to_string("freezeout/entrant.html", context, request)


def seating(tournament: Tournament) -> str:
    context = _context(tournament) | {
        "entered": names.alphabetical(names.players(tournament).values()),
        "players_url": reverse("tournaments:player", args=[tournament.public, 0]).removesuffix("0/"),
    }
    return render_to_string("freezeout/seating.html", context)


def player(tournament: Tournament, entrant: Entrant) -> str:
    return render_to_string("freezeout/player.html", _player(tournament, entrant))


def slides(tournament: Tournament) -> list[Slide]:
    context = _context(tournament)
    overview, now = context["overview"], context["now"]
    if tournament.finished or overview.winner:
        won = [Slide(_("The winner"), render_to_string("freezeout/slides/winner.html", context))]
        return won * bool(overview.winner) + standings_slides(tournament, _("Final places"))

    final = any(move.reason is Reason.FINAL for move in overview.moves)
    moves = sorted(overview.moves, key=lambda move: move.seat) if final else overview.moves
    beside = len(moves) <= MOVES_BESIDE_THE_CLOCK
    html = render_to_string("freezeout/slides/clock.html", context | {"moves": moves if beside else []})
    found = [Slide(say(now.title), html, clock=True)]
    for start in range(0, 0 if beside else len(moves), MOVES_A_SLIDE):
        html = render_to_string(
            "freezeout/slides/moves.html", {"moves": moves[start : start + MOVES_A_SLIDE]}
        )
        found.append(Slide(_("The final table") if final else _("Please move"), html))
    lines = [
        Line(seat.name, str(seat.table), detail=_("seat %(number)s") % {"number": seat.number})
        for seat in overview.seats
    ]
    lists = paged(_("Seats"), lines, _("Table"))
    if overview.exits:
        leaders = sorted(overview.seats, key=lambda seat: -seat.chips)[:COLUMN]
        lists += paged(_("Most chips"), [Line(seat.name, figure(seat.chips)) for seat in leaders])
    # The room looks up for the clock and the moves, so they come round before every list.
    return [slide for page in lists for slide in (*found, page)] or found


def _context(tournament: Tournament) -> dict[str, Any]:
    now = timing.now(tournament)
    return {"tournament": tournament, "overview": Overview.of(tournament), "now": now, "face": now.face}


def _player(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    overview = Overview.of(tournament)
    story = [
        (
            left,
            overview.numbers[left.table_id],
            overview.numbers.get(left.target_id),
            overview.name(left.by_id),
        )
        for left in overview.departures
        if left.entrant_id == entrant.pk
        and left.kind not in (Departure.Kind.RETURNED, Departure.Kind.CANCELLED)
    ]
    seat = overview.seated.get(entrant.pk)
    return {
        "tournament": tournament,
        "overview": overview,
        "entrant": entrant,
        "seat": seat,
        "table": seat and overview.all_tables[seat.table - 1],
        "moves": [move for move in overview.moves if move.who.entrant == entrant.pk],
        "is_out": entrant.pk in overview.exits,
        "story": story,
    }


def _batches(moves: list[Due]) -> list[Batch]:
    def together(move: Due) -> tuple[Reason, int]:
        return move.reason, {Reason.BALANCE: move.id, Reason.BREAK: move.who.table}.get(move.reason, 0)

    return [Batch(key[0], list(group)) for key, group in groupby(sorted(moves, key=together), together)]


def _step(tournament: Tournament, overview: Overview) -> Step | None:
    """Nothing while play goes on, since the moves have their own buttons."""

    def link(label: str, name: str, *, post: bool = False) -> Button:
        return Button(label, reverse(name, args=[tournament.pk]), post)

    add = link(_("Add players"), "tournaments:enter")
    if not overview.all_tables:
        drawn = len(entering.to_be_drawn(tournament))
        if len(overview.players) < 2:
            return Step(
                _("Who is playing?"),
                _("Paste a list, open a file or tick the regulars. Nobody needs a phone."),
                (add,),
            )
        text = ngettext(
            "%(count)s player gets a seat at random.", "%(count)s players get a seat at random.", drawn
        ) % {"count": drawn}
        if drawn < len(overview.players):
            text += " " + _("Those who have not checked in can be seated when they come.")
        return Step(
            _("Ready for the draw"), text, (link(_("Draw the seats"), "freezeout:draw", post=True), add)
        )
    if overview.winner:
        heading = _("%(name)s wins") % {"name": overview.winner.name}
        return Step(heading, "", (link(_("Finish the tournament"), "tournaments:finish"),))
    if not (clock.is_running(tournament) or clock.elapsed(tournament) or tournament.clock_extra):
        buttons = [link(_("Start the clock"), "tournaments:clock_start", post=True)]
        if entering.untouched(tournament):
            buttons.append(link(_("Take the seats back"), "freezeout:take_back"))
        return Step(
            _("The seats are drawn"), _("Start the clock when everyone has their chips."), tuple(buttons)
        )
    return None
