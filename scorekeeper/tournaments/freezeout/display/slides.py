"""A freezeout on the projector."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scorekeeper.tournaments import clock
from scorekeeper.tournaments.engine.freezeout.balancing import Reason
from scorekeeper.tournaments.freezeout.display.levels import level_context
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import PrizeLine, PrizeList, prize_list, prize_slides
from scorekeeper.tournaments.projector import COLUMN, Slide, SlideLine, paged
from scorekeeper.tournaments.standings import standings, standings_slides, winner_slides
from scorekeeper.web.i18n import translate
from scorekeeper.web.numbers import figure

MOVES_BESIDE_THE_CLOCK = 2
PRIZES_BESIDE_THE_CLOCK = 10
PRIZES_UNDER_THE_WINNER = 10
ROWS_UNDER_THE_BANNER = 10


def slides(tournament: Tournament) -> list[Slide]:
    """While a level is played the clock's page stays, and gives way only to a list of moves.

    The other pages turn before the start and in the breaks. Once play has begun, each has the clock and the
    stakes at its top.
    """
    context = level_context(tournament)
    snapshot, now = context["snapshot"], context["now"]
    if tournament.finished or snapshot.winner:
        return _ending(tournament)
    board = Slide(translate(now.title), partial(_board, tournament), clock=True)
    if not (snapshot.tables and clock.has_begun(tournament)):
        return [*_seats(snapshot, COLUMN), board, *_moves(snapshot)]

    lists = _seats(snapshot, ROWS_UNDER_THE_BANNER)
    if snapshot.exits and len(known := snapshot.known_stacks) == snapshot.left:
        leaders = sorted(snapshot.seats, key=lambda seat: -known[seat.entrant])[:ROWS_UNDER_THE_BANNER]
        lists += paged(_("Most chips"), [SlideLine(seat.name, figure(seat.chips)) for seat in leaders])
    if len(_prize_groups(prize_list(tournament))) > PRIZES_BESIDE_THE_CLOCK:
        lists += prize_slides(tournament, ROWS_UNDER_THE_BANNER)
    banner = render_to_string("freezeout/slides/banner.html", context)
    others = _moves(snapshot) + [replace(page, by_hand=not now.resting) for page in lists]
    return [board, *(replace(page, banner=banner) for page in others)]


def _board(tournament: Tournament) -> str:
    """It is drawn at each request, since it counts down to the next break."""
    context, prizes = level_context(tournament), prize_list(tournament)
    snapshot, now = context["snapshot"], context["now"]
    listed = _are_listed(snapshot)
    big_blind = now.level.stakes["big_blind"] if tournament.game.has_blinds else 0
    context |= {
        "moves": [] if listed else snapshot.moves,
        "open_moves": [] if listed else snapshot.open_moves,
        "listed": listed,
        "paused": clock.has_begun(tournament) and not now.running,
        "final": _is_final(snapshot),
        "moving_from": ", ".join(map(str, _sources(snapshot))),
        "big_blinds": big_blind and round(snapshot.average / big_blind),
        "prizes": _prize_groups(prizes)[:PRIZES_BESIDE_THE_CLOCK],
    }
    return render_to_string("freezeout/slides/clock.html", context)


def _prize_groups(prizes: PrizeList) -> list[tuple[str, PrizeLine]]:
    """Each prize with its places, such as "7–9" for three in a row that win the same."""
    found = []
    for _text, group in groupby(prizes.lines, lambda line: line.text):
        lines = list(group)
        found.append(("–".join(dict.fromkeys((lines[0].place, lines[-1].place))), lines[0]))
    return found


def _is_final(snapshot: Snapshot) -> bool:
    return any(move.reason is Reason.FINAL for move in snapshot.moves)


def _are_listed(snapshot: Snapshot) -> bool:
    """Whether the moves are so many that they need a page of their own."""
    return len(snapshot.moves) + len(snapshot.open_moves) > MOVES_BESIDE_THE_CLOCK


def _sources(snapshot: Snapshot) -> list[int]:
    return sorted({move.who.table for move in snapshot.moves} | {move.source for move in snapshot.open_moves})


def _moves(snapshot: Snapshot) -> list[Slide]:
    if not _are_listed(snapshot):
        return []
    final, size = _is_final(snapshot), ROWS_UNDER_THE_BANNER
    moves = [*sorted(snapshot.moves, key=lambda move: final and move.seat), *snapshot.open_moves]
    return [
        Slide(
            _("The final table") if final else _("Please move"),
            render_to_string("freezeout/slides/moves.html", {"moves": moves[start : start + size]}),
        )
        for start in range(0, len(moves), size)
    ]


def _seats(snapshot: Snapshot, rows: int) -> list[Slide]:
    lines = [
        SlideLine(seat.name, str(seat.table), detail=_("seat %(number)s") % {"number": seat.number})
        for seat in snapshot.seats
    ]
    return paged(_("Seats"), lines, _("Table"), rows)


def _ending(tournament: Tournament) -> list[Slide]:
    """The winner, with the prize list on the same page if it fits there."""
    first, prizes = winner_slides(standings(tournament)), prize_slides(tournament)
    if first and 0 < len(lines := prize_list(tournament).lines) <= PRIZES_UNDER_THE_WINNER:
        html = render_to_string("freezeout/slides/ending.html", {"winner": first[0].html, "prizes": lines})
        first, prizes = [replace(first[0], html=html)], []
    return first + prizes + standings_slides(tournament, _("Final places"))
