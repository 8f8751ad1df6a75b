"""A freezeout on the desk."""

from dataclasses import dataclass
from itertools import groupby

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.matches.models import Match
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.freezeout import buy_ins, facts
from scorekeeper.tournaments.freezeout.display.levels import level_context
from scorekeeper.tournaments.freezeout.display.table_panel import (
    JustMoved,
    JustOut,
    just_moved,
    just_out,
    rebuy_seen,
)
from scorekeeper.tournaments.freezeout.models import BuyIn, FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import DueMove, Elimination, SeatedPlayer, Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.display.next_action import ActionButton, NextAction
from scorekeeper.web.writes import Seen, hashed

LATEST_OUT = 6


@dataclass(frozen=True)
class MoveGroup:
    """Moves that are confirmed together: one that evens the tables, a broken table, or the final draw."""

    reason: Reason
    moves: list[DueMove]


@dataclass(frozen=True)
class SeatRow:
    seat: SeatedPlayer
    bought: BuyIn
    may_rebuy: bool
    box: str  # the id of its tick, which changes with a rebuy so that a tick from before one is dropped


@dataclass(frozen=True)
class TableCard:
    table: FreezeoutTable
    match: Match
    rows: list[SeatRow]
    seen: Seen
    just_out: JustOut | None
    just_moved: JustMoved | None


@dataclass(frozen=True)
class OutRow:
    out: Elimination
    token: str  # of the table where they went out
    re_entry_seen: Seen | None  # both only if they may
    rebuy_seen: Seen | None


def desk(request: HttpRequest, tournament: Tournament) -> str:
    context = level_context(tournament)
    snapshot = context["snapshot"]
    found = Match.objects.defer("start").select_related("link")
    by_id = found.in_bulk([table.match_id for table in snapshot.all_tables])
    # A match is missing if the seats were taken back a moment ago.
    matches = {
        table.number: by_id[table.match_id] for table in snapshot.all_tables if table.match_id in by_id
    }
    tokens = {number: match.link.token for number, match in matches.items()}
    open_to_entry = buy_ins.may_enter(tournament)
    may_enter = [pk for pk in snapshot.players if snapshot.may_buy_in(pk)] if open_to_entry else []
    seen = _seen_by_player(snapshot, may_enter)
    out = [
        OutRow(out, token, seen.get(out.entrant), rebuy_seen(snapshot, out.entrant))
        for out in snapshot.out
        if (token := tokens.get(out.departure.table.number))
    ]
    context |= {
        "step": None if tournament.finished else _step(tournament, snapshot),
        "cards": [
            _card(snapshot, table, matches[table.number])
            for table in snapshot.tables
            if table.number in matches
        ],
        "broken": [table for table in snapshot.all_tables if not table.players],
        "batches": _batches(snapshot.moves),
        "open_moves": [(move, tokens[move.source]) for move in snapshot.open_moves if move.source in tokens],
        "add_ons": [seat for seat in snapshot.seats if snapshot.may_add_on(seat.entrant)],
        "entry_chips": snapshot.entries * snapshot.setup.stack,
        "rebuy_chips": snapshot.rebuys * snapshot.setup.rebuy_chips,
        "add_on_chips": snapshot.add_ons * snapshot.setup.add_on_chips,
        "all_counted": all(table.records or table.counted for table in snapshot.tables),
        "out": out[:LATEST_OUT],
        "out_earlier": out[LATEST_OUT:],
        "open_to_entry": open_to_entry,
        "unseated": [(player, seen[player.id]) for player in snapshot.unseated if open_to_entry],
        "level_seen": hashed(facts.of_level(context["now"])),
    }
    return render_to_string("freezeout/desk.html", context, request)


def _card(snapshot: Snapshot, table: FreezeoutTable, match: Match) -> TableCard:
    rows = []
    for seat in snapshot.at(table):
        bought = snapshot.buy_ins[seat.entrant]
        box = f"pick-{table.number}-{seat.entrant}-{bought.entries + bought.rebuys}"
        rows.append(SeatRow(seat, bought, snapshot.may_rebuy(seat.entrant), box))
    seen = hashed(facts.of_players_and_purchases(snapshot, table.players))
    out = None if table.records else just_out(snapshot, table)
    return TableCard(table, match, rows, seen, out, just_moved(snapshot, table))


def _seen_by_player(snapshot: Snapshot, players: list[int]) -> dict[int, Seen]:
    known = facts.of_players(snapshot.departures, players)
    return {player: hashed({name: known[name]}) for player, name in zip(players, known, strict=True)}


def _batches(moves: list[DueMove]) -> list[MoveGroup]:
    def together(move: DueMove) -> tuple[Reason, int]:
        return move.reason, {Reason.BALANCE: move.id, Reason.BREAK: move.who.table}.get(move.reason, 0)

    return [MoveGroup(key[0], list(group)) for key, group in groupby(sorted(moves, key=together), together)]


def _step(tournament: Tournament, snapshot: Snapshot) -> NextAction | None:
    """The organiser's next action. None while play goes on, since the moves have their own buttons."""

    def link(label: str, name: str, seen: Seen | None = None) -> ActionButton:
        return ActionButton(label, reverse(name, args=[tournament.pk]), seen)

    add = link(_("Add players"), "tournaments:enter")
    if not snapshot.all_tables:
        drawn = len(buy_ins.to_be_drawn(snapshot.players))
        if len(snapshot.players) < 2:
            return NextAction(
                _("Who is playing?"),
                _("Paste a list, open a file or tick the regulars. Nobody needs a phone."),
                (add,),
            )
        text = ngettext(
            "%(count)s player gets a seat at random.", "%(count)s players get a seat at random.", drawn
        ) % {"count": drawn}
        if drawn < len(snapshot.players):
            text += " " + _("Those who have not checked in can be seated when they come.")
        draw = link(_("Draw the seats"), "freezeout:draw", hashed(facts.of_draw(snapshot.players)))
        return NextAction(
            _("Ready for the draw"), text, (draw, link(_("Check in"), "tournaments:players"), add)
        )
    if snapshot.winner:
        heading = _("%(name)s wins") % {"name": snapshot.winner.name}
        return NextAction(heading, "", (link(_("Finish the tournament"), "tournaments:finish"),))
    if not clock.has_begun(tournament):
        buttons = [link(_("Start the clock"), "tournaments:clock_start", hashed(clock.facts(tournament)))]
        if buy_ins.untouched(tournament):
            buttons.append(link(_("Take the seats back"), "freezeout:take_back"))
        return NextAction(
            _("The seats are drawn"), _("Start the clock when everyone has their chips."), tuple(buttons)
        )
    return None
