"""The pad on the table page: drawn after every tap, and saved."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from games import referee
from games.entries import Depth
from games.messages import Refused
from games.taps import Taps
from scorekeeper.matches import recording
from scorekeeper.matches.board import for_offline, row
from scorekeeper.matches.ledger import as_it_was
from scorekeeper.matches.mending import Undo, last_change
from scorekeeper.matches.models import Change
from scorekeeper.matches.playing import Conflict, Enter, Misdeal, deal_so_far
from scorekeeper.matches.preview import pad_context
from scorekeeper.matches.story import tell
from scorekeeper.matches.views.answers import Sent, reason_for, refused, saved
from scorekeeper.matches.views.visits import Visit, visiting


@require_POST
@visiting
def pad(visit: Visit) -> HttpResponse:
    sent = Sent(visit.request)
    if not sent.write:
        return HttpResponse(render_to_string("matches/pad.html", drawn(visit, sent)))
    action = _action(sent)
    try:
        change = recording.record(visit.match, action, visit.author, key=sent.write)
    except Refused as refusal:
        if not isinstance(action, Enter):
            return refused(refusal, visit.cast)
        choice = _choice(visit, action, refusal)
        return refused(refusal, visit.cast, conflict=isinstance(refusal, Conflict), choice=choice)
    return saved(
        deal=change.rows.order_by("pk").values_list("step", flat=True).first(),
        known=for_offline(visit.cast, visit.match.open_deal()),
    )


def drawn(visit: Visit, sent: Sent) -> dict[str, Any]:
    """The pad's context. Taps that were meant for another deal or depth are set aside."""
    match, game = visit.match, visit.match.game
    step = match.open_deal()
    stored = deal_so_far(game, step)
    offered = referee.depths_open(game, stored)
    same_deal, touched = sent.number("deal") == step.pk, bool(sent.text("touched"))
    # A phone that is not being used follows the depth at which the others are entering.
    follows = not same_deal or (not touched and sent.depth("stored") is not stored.depth)
    depth = next((depth for depth in offered if depth is sent.depth("depth") and not follows), stored.depth)
    taps = sent.taps if same_deal and touched and depth is sent.depth("drawn") else Taps()
    context = visit.context() | {
        "step": step,
        "stored": stored,
        "overtaken": touched and not same_deal,
        "narrator": visit.cast.narrator(),
        "undo": _undo(visit),
        "deal_title": game.deal_title(number=step.number),
        "open_table": game.is_open(stored.table.rules) and visit.in_charge,
        "playable": visit.may_write and not match.over and len(game.dealt_in(stored.table)) > 1,
    }
    if context["playable"]:
        deal = referee.at_depth(game, stored, depth)
        context["dropping"] = depth is not stored.depth and offered != list(game.depths)
        context["pad"] = pad_context(game, deal, taps, offered)
    return context


def _undo(visit: Visit) -> tuple[Change, str] | None:
    change = last_change(visit.match) if visit.may_write else None
    return (change, tell(visit.match.game, change, visit.cast).headline) if change and change.phone else None


def _action(sent: Sent) -> recording.Action:
    if (change := sent.number("undo")) is not None:
        return Undo(change)
    deal, depth, seen = sent.number("deal"), sent.depth("drawn"), sent.number("seen")
    if deal is not None and sent.text("misdeal"):
        return Misdeal(deal)
    if deal is None or depth is None or seen is None:
        raise BadRequest
    return Enter(deal, depth, seen, sent.taps, sent.number("ahead") or 0, bool(sent.text("instead")))


def _choice(visit: Visit, mine: Enter, refusal: Refused) -> str:
    """Both sides of a write that could not be taken, for the player to choose between."""
    match, game, cast = visit.match, visit.match.game, visit.cast
    theirs = refusal.step if isinstance(refusal, Conflict) else None
    context: dict[str, Any] = {
        "reason": reason_for(refusal, cast),
        "conflict": isinstance(refusal, Conflict),
        "narrator": cast.narrator(),
        "taps": mine.taps,
        "typed": mine.depth is Depth.POINTS,
        "open_deal": match.open_deal(),
        "next_title": game.deal_title(number=match.table.played + 1),
        "may_follow": not match.over and not (theirs and theirs.is_open),
    }
    if mine.depth is Depth.POINTS:
        context["fields"] = [(seat, f"points-{seat}") for seat in game.dealt_in(match.table)]
        context["may_replace"] = theirs is not None
    elif step := theirs or match.steps.filter(pk=mine.deal, is_deal=True).first():
        with suppress(Refused):
            _, batch = mine.read(game, deal_so_far(game, as_it_was(step, mine.seen)))
            context["mine"] = [entry.told() for entry in batch.add]
            context["may_replace"] = theirs is not None and (theirs.is_open or batch.close)
    if theirs:
        context["theirs"] = row(game, theirs, cast)
        context["their_entries"] = [entry.told() for entry in deal_so_far(game, theirs).entries[-3:]]
    return render_to_string("matches/choice.html", context)
