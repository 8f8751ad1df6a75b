"""The tournament's part of a table's page, which is all of it where no hands are recorded."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.events import Leave, Reseat, Sit
from games.table import Table as TableState
from scorekeeper.matches.hosts import Screen
from scorekeeper.matches.models import Match, Step
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.freezeout import facts
from scorekeeper.tournaments.freezeout.display.levels import Stakes, level_context
from scorekeeper.tournaments.freezeout.match_commands import new_stakes
from scorekeeper.tournaments.freezeout.models import EXITS, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.snapshot import Elimination, SeatedPlayer, Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.writes import Seen, hashed


@dataclass(frozen=True)
class JustOut:
    players: list[Elimination]  # who went out in one hand
    undo_seen: Seen | None  # if one press can bring them back


@dataclass(frozen=True)
class JustMoved:
    """Someone whose move can be undone."""

    entrant: int
    name: str
    where: str
    seen: Seen


@dataclass(frozen=True)
class Name:
    """A button under "Who is out of chips?"."""

    entrant: int
    name: str
    has_left: bool
    may_rebuy: bool


def panel(request: HttpRequest, match: Match, *, player: bool) -> str:
    tournament = get_object_or_404(Tournament, freezeout_tables__match=match.pk)
    return render_to_string("freezeout/panel.html", _context(request, tournament, match, player), request)


def screen(request: HttpRequest, match: Match, *, player: bool) -> Screen | None:
    """None if the table records its hands, or asks for the pad with `?hands` in order to begin."""
    tournament = get_object_or_404(Tournament, freezeout_tables__match=match.pk)
    table = Snapshot.of(tournament).table_with(match)
    if match.game.records_hands and (
        table.records or "hands" in request.GET or match.open_deal().has_entries
    ):
        return None
    context = _context(request, tournament, match, player)
    if (out := context.get("just_out")) and len(out.players) == 1:
        context["rebuy_seen"] = rebuy_seen(context["snapshot"], out.players[0].entrant)
    context |= {"player": player, **_who_is_out(context["snapshot"], context["table"], context)}
    html = render_to_string("freezeout/screen.html", context, request)
    return Screen(_("Table %(number)s") % {"number": table.number}, html)


def _who_is_out(snapshot: Snapshot, table: FreezeoutTable, context: dict[str, Any]) -> dict[str, Any]:
    """Those who have just left are listed too, unseen, since they may come back during an outage."""
    out, moved = context.get("just_out"), context.get("just_moved")
    gone = [each.entrant for each in out.players] if out else [moved.entrant] if moved else []
    everyone = [*table.players, *gone]
    return {
        "names": [Name(pk, snapshot.name(pk), pk in gone, snapshot.may_rebuy(pk)) for pk in everyone],
        "names_seen": hashed(facts.of_players_and_purchases(snapshot, everyone)),
    }


def _context(request: HttpRequest, tournament: Tournament, match: Match, player: bool) -> dict[str, Any]:
    context = level_context(tournament)
    snapshot, now, state = context["snapshot"], context["now"], match.table
    table, open_deal = snapshot.table_with(match), match.open_deal()
    final = [move for move in snapshot.moves if move.reason is Reason.FINAL]
    departures = [left for left in snapshot.departures if left.table_id == table.pk]
    gone = list(
        dict.fromkeys(left.entrant_id for left in reversed(departures) if left.entrant_id not in table.seats)
    )
    seats = snapshot.at(table)
    old_stakes = new_stakes(state, now.level) and not now.resting
    context |= {
        "match": match,
        "table": table,
        "playing": seats and not snapshot.winner and not tournament.finished,
        "token": match.link.token if player and not match.locked else "",
        "organiser": player and request.user.is_authenticated,
        "final": sorted(final, key=lambda move: move.seat),
        "leaving": [] if final else [move for move in snapshot.moves if move.who.table == table.number],
        "coming": [] if final else [[move] for move in snapshot.moves if move.table == table.number],
        "asked": next((move for move in snapshot.open_moves if move.source == table.number), None),
        "awaited": [move for move in snapshot.open_moves if move.table == table.number],
        "in_a_hand": open_deal.has_entries,
        "next_hand_seen": hashed(facts.of_next_hand(open_deal, now)),
        "old_stakes": Stakes.of(match.game, state.rules.stakes) if old_stakes else None,
        "waiting": [seat.name for seat in seats if seat.number - 1 not in state.present],
        "seats": seats,
        "counting": now.resting or now.chip_removed,
    }
    if not seats:
        context["onwards"] = [(snapshot.name(entrant), whereabouts(snapshot, entrant)) for entrant in gone]
    elif departures and _hands_before_last_leave(match) == state.played:
        context["just_out"], last = just_out(snapshot, table), departures[-1]
        context["just_moved"] = just_moved(snapshot, table)
        if last.kind == Departure.Kind.MOVED and not context["just_moved"]:
            context["onwards"] = [(snapshot.name(last.entrant_id), whereabouts(snapshot, last.entrant_id))]
    if table.records:
        context["unsaved_before"] = context["token"] and not open_deal.has_entries and _change_of_seats(match)
        context["uncounted"] = [seat.name for seat in seats if _came_uncounted(snapshot, seat, state)]
    return context


def whereabouts(snapshot: Snapshot, entrant: int | None) -> str:
    if entrant is not None and (seat := snapshot.seated.get(entrant)):
        return _("Table %(table)s, seat %(seat)s") % {"table": seat.table, "seat": seat.number}
    if entrant is not None and entrant in snapshot.exits:
        return _("Out, place %(place)s") % {"place": snapshot.places[entrant]}
    return _("Not playing")


def rebuy_seen(snapshot: Snapshot, entrant: int) -> Seen | None:
    """For a button that gives this player a rebuy. None if they cannot have one."""
    return hashed(facts.of_purchases(snapshot.buy_ins, [entrant])) if snapshot.may_rebuy(entrant) else None


def just_out(snapshot: Snapshot, table: FreezeoutTable) -> JustOut | None:
    """Those who last left the table, if they went out."""
    last = next((left for left in reversed(snapshot.departures) if left.table_id == table.pk), None)
    if last is None or last.kind not in EXITS:
        return None
    if not (same_hand := [out for out in snapshot.out if out.departure.order == last.order]):
        return None
    seen = hashed(facts.of_hand(snapshot.departures, last))
    return JustOut(same_hand, seen if last.unrecorded and not last.corrected else None)


def just_moved(snapshot: Snapshot, table: FreezeoutTable) -> JustMoved | None:
    """Whoever last left the table, if that was a move that can be undone."""
    last = next((left for left in reversed(snapshot.departures) if left.table_id == table.pk), None)
    if last is None or (entrant := last.entrant_id) is None or snapshot.move_to_undo(entrant) is not last:
        return None
    seen = hashed(facts.of_players(snapshot.departures, [entrant]))
    return JustMoved(entrant, snapshot.name(entrant), whereabouts(snapshot, entrant), seen)


def _hands_before_last_leave(match: Match) -> int | None:
    leaves = match.live_steps.filter(is_deal=False, content__type=Leave.type)
    return leaves.values_list("before__played", flat=True).last()


def _change_of_seats(match: Match) -> int | None:
    """The event to insert a hand before, if players were moved before anyone began to enter it."""
    if (last_hand := match.live_steps.filter(is_deal=True).reverse()[1:2].first()) is None:
        return None
    # An event with a lower id was there before that hand, which has therefore been added already.
    since = match.live_steps.filter(position__gt=last_hand.position, pk__gt=last_hand.pk, is_deal=False)
    moves = [step for step in since if step.is_event(Sit, Reseat) or _left_with_chips(match, step)]
    return moves[0].pk if any(not step.is_event(Sit) for step in moves) else None


def _left_with_chips(match: Match, step: Step) -> bool:
    event = step.event(match.game)
    return isinstance(event, Leave) and step.table_before(match.game).total(event.seat) > 0


def _came_uncounted(snapshot: Snapshot, seat: SeatedPlayer, state: TableState[Any]) -> bool:
    """Whether the player has just come from a table that records no hands, with an old stack."""
    left = next((left for left in reversed(snapshot.departures) if left.entrant_id == seat.entrant), None)
    if left is None or left.kind != Departure.Kind.MOVED or left.chips != seat.chips:
        return False
    player = state.seats[seat.number - 1] if seat.number - 1 in state.taken else None
    has_played = player is None or state.players[player].last_deal
    return not has_played and not left.table.records
